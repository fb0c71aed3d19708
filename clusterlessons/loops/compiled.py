"""How the hot loops are compiled, and the layout in which they take their data."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, typeof

from clusterlessons.arrays import Floats
from clusterlessons.loops.cache import keep_on_disk
from clusterlessons.loops.threads import job

Loop = TypeVar("Loop", bound=Callable[..., Any])

LONG = 5e8  # steps of arithmetic that take a few tenths of a second


def compiled(loop: Loop, steps: Callable[..., float] | None = None) -> Loop:
    """The loop in machine code, to be called from Python or from another compiled loop."""
    # No fastmath: it reorders sums, and results would then differ from one processor to the next.
    options: Any = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    fast: Any = njit(**options)(loop)  # the wrapper for callers in C would only add compile time
    keep_on_disk(fast)

    @wraps(loop)
    def call(*arguments: Any) -> Any:
        if job.abandoned.is_set():
            raise KeyboardInterrupt
        try:
            return (loop if steps and steps(*arguments) > LONG else fast)(*arguments)
        except SystemError as error:
            # Ctrl-C is noticed while Numba hands back the arrays, and comes out wrapped in this.
            cause: BaseException = error
            while isinstance(cause, SystemError) and cause.__cause__:
                cause = cause.__cause__
            raise cause from None

    vars(call).update(fast=fast, _numba_type_=typeof(fast))  # other loops call `fast` directly
    return cast(Loop, call)


def inlined(loop: Loop) -> Loop:
    """`compiled`, but copied into a compiled caller. Numba would compile it alone and then again
    inside each loop above it, which a first call has to wait for.
    """
    call = compiled(loop)
    vars(call).update(py_func=loop, targetoptions={"inline": "always"})  # what Numba looks for
    return call


def compiled_if_short(steps: Callable[..., float]) -> Callable[[Loop], Loop]:
    """For an outer loop, whose work is all done by the compiled loops that it calls.

    Machine code cannot be interrupted. So if `steps`, a function of the same arguments, says that
    the run may be long, the outer loop runs as plain Python, which notices Ctrl-C between calls.
    """
    return partial(compiled, steps=steps)


def by_column(X: Floats) -> Floats:
    """X transposed, so that a loop down a column reads neighboring memory.

    Always a fresh array of the same kind, so that no input causes a second compilation.
    """
    return np.array(X.T, order="C")
