"""A button that brings a file from the browser. Nothing else knows how an upload arrives."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from clusterlessons.tables.sources import MAX_BYTES, TOO_LARGE


class Upload(NamedTuple):
    """A file's name and size in the browser, and as much of it as arrived."""

    name: str
    size: int
    content: bytes

    def open(self) -> io.BytesIO:
        if len(self.content) != self.size:
            raise ValueError(TOO_LARGE if self.size > MAX_BYTES else "Upload the file again.")
        file = io.BytesIO(self.content)
        file.name = self.name
        return file


class UploadButton(anywidget.AnyWidget):
    """Calls `receive` with each upload, which is never written to disk."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, receive: Callable[[Upload], None]) -> None:
        super().__init__()
        self._receive, self._pieces = receive, list[bytes]()
        self.on_msg(self._on_piece)

    def _on_piece(self, _: Any, piece: dict[str, Any], buffers: list[bytes]) -> None:
        self._pieces = buffers if piece["first"] else self._pieces + buffers
        if piece["last"]:
            content, self._pieces = b"".join(self._pieces), []
            self._receive(Upload(piece["name"], piece["size"], content))
