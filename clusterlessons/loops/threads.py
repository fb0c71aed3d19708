"""Share independent jobs among the cores. Results never depend on how many there are."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from multiprocessing import parent_process
from typing import Any

from threadpoolctl import ThreadpoolController

LARGE = 2e6  # steps in one pass over the data, from which it pays to prepare for speed

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


class Job(threading.local):
    abandoned = threading.Event()  # Ctrl-C reaches only the main thread, which then sets this


job = Job()


def thread_count(steps: float) -> int:
    """The cores, or fewer if the environment or threadpoolctl sets a limit.

    One for small work, and in a worker of any kind, whose fellows are using the other cores.
    """
    if steps < LARGE or parent_process():
        return 1
    if threading.current_thread() is not threading.main_thread():
        return 1
    from joblib import cpu_count  # slow to load, but it knows a container's share of the cores

    limits = [library["num_threads"] for library in _blas().info()]
    asked = [os.environ.get(f"{name}_NUM_THREADS", "") for name in ("OMP", "NUMBA")]
    return max(1, min([cpu_count(), *limits, *map(int, filter(str.isdecimal, asked))]))


@contextmanager
def threads(count: int) -> Iterator[Map]:
    """Gives a `map` that runs on this many threads. None outlives the block, so forks are safe."""
    if count == 1:
        yield map
        return
    abandoned = threading.Event()

    def begin() -> None:
        job.abandoned = abandoned
        _blas().limit(limits=1)  # some libraries keep a limit for each thread

    def spread(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        futures = [pool.submit(function, item) for item in items]
        while futures:
            if wait(futures[:1], timeout=0.1).done:  # on Windows, Ctrl-C cannot end a wait
                yield futures.pop(0).result()

    with _blas().limit(limits=1), ThreadPoolExecutor(count, initializer=begin) as pool:
        try:
            yield spread
        finally:
            abandoned.set()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
