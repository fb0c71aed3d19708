"""Copy the lessons out of the installation, into folders where people work on them."""

import json
from pathlib import Path

import nbformat

from clusterlessons.files import write_missing

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
PAGES = ("glossary.md", "recall_cards.txt")


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons, solutions and pages that a folder lacks, and return the files added."""
    missing = [name for name in _notebooks() if not (folder / name).exists()]
    texts = {folder / name: without_outputs(NOTEBOOKS / name) for name in missing}
    texts |= {folder / name: (NOTEBOOKS / name).read_text(encoding="utf-8") for name in PAGES}
    return write_missing(texts)


def outdated(folder: Path) -> list[Path]:
    """The notebooks in a folder that were copied from another edition than the installed one."""
    editions = {name: _edition(folder / name) for name in _notebooks()}
    return [name for name, own in editions.items() if own not in (None, _edition(NOTEBOOKS / name))]


def _notebooks() -> list[Path]:
    paths = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]
    return sorted(path.relative_to(NOTEBOOKS) for path in paths)


def _edition(path: Path) -> str | None:
    """The mark that the build left in a notebook, which editing keeps. None if it is unreadable."""
    try:
        metadata = json.loads(path.read_bytes())["metadata"]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return metadata.get("clusterlessons", {}).get("edition", "")


def without_outputs(path: Path) -> str:
    """A notebook's text with its outputs cleared, so that no prediction is spoiled."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook) + "\n"


def report_added(added: list[Path], folder: Path) -> None:
    files = "file" if len(added) == 1 else "files"
    print(f"Added {len(added)} {files} to {folder}. Nothing was overwritten.", flush=True)
