"""One line that shows how far the running loops have come, and goes when they end."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import Any, TypeVar

from tqdm import tqdm

from clusterlessons import jupyter

Step = TypeVar("Step")

PATIENCE = 2.0  # seconds of work before the bar appears
PAUSE = 0.2  # seconds between one look of the bar and the next
_bars: list[tqdm] = []  # the outermost loop's, while there is one


def progress(
    steps: Iterable[Step], total: int | None = None, unit: str = "round"
) -> Iterator[Step]:
    """The steps of a loop, unchanged, with a progress bar once they have taken two seconds.

    Give `total` if the steps have no length. Loops inside the loop share its bar. It shows only
    in a notebook or a terminal, and not if TQDM_DISABLE is set. Taught in lesson 07.

    >>> [n**2 for n in progress(range(4))]
    [0, 1, 4, 9]
    """
    if not (line := _place_to_show()):
        yield from steps
        return
    if outermost := not _bars:
        timing = {"delay": PATIENCE, "mininterval": PAUSE, "miniters": 0, "smoothing": 0}
        total = total or length_hint(steps) or None
        _bars.append(tqdm(total=total, unit=unit, file=line, leave=False, disable=False, **timing))
    bar = _bars[0]
    try:
        for step in steps:
            yield step
            bar.update(int(outermost))  # an inner loop only keeps the clock running
    finally:
        if outermost and _bars and _bars[0] is bar:
            _clear()


class _CellLine:
    """A line under a cell. It is text, since a saved notebook would lose a widget and say so."""

    encoding = "utf-8"
    output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self.output:
            self.output.update(shown, raw=True)
        elif shown:
            self.output = display(shown, raw=True, display_id=True)


def _place_to_show() -> Any:
    if os.environ.get("TQDM_DISABLE") or threading.current_thread() is not threading.main_thread():
        return None
    if jupyter.request():
        return None if jupyter.answering_a_widget() else _CellLine()  # a widget has no cell
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None


def _clear(*_: Any) -> None:
    if _bars:
        _bars.pop().close()


if jupyter.shell():
    # A traceback keeps an interrupted comprehension alive, so its loop would never end.
    jupyter.shell().events.register("pre_run_cell", _clear)
    jupyter.shell().events.register("post_run_cell", _clear)
