"""Keep compiled code on disk where that works. Where it fails, just compile again."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache


class ForgivingCache(FunctionCache):
    """Numba's own cache raises on a damaged file or a full disk, and takes the result with it."""

    def __init__(self, loop: Any) -> None:
        super().__init__(loop)
        # Numba watches only the loop's own file, but its code includes the loops that it calls.
        files = sorted(Path(loop.__code__.co_filename).parent.glob("*.py"))
        self.edition = zlib.crc32(b"".join(map(Path.read_bytes, files)))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            return self._forget()

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:  # the index is written first, and may now point at older code
            self._forget()

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), self.edition

    def _forget(self) -> None:
        with suppress(OSError):
            self.flush()


def keep_on_disk(loop: Any) -> None:
    """What njit(cache=True) does, but with a forgiving cache."""
    with suppress(RuntimeError):  # Numba found no folder that it may write to
        loop._cache = ForgivingCache(loop.py_func)
