"""What a student calls in a homework sheet. Nothing here knows a right answer."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display

ANSWER_TYPE = "application/vnd.clusterlessons.answer+json"


def my_tables(student_id: Any) -> Path:
    """The folder, beside the notebook, that holds one student's tables."""
    folder = tables_folder(str(student_id).strip())
    if not folder.parent.is_dir():
        raise ValueError("There is no folder called tables here. Unzip the whole bundle.")
    if not folder.is_dir():
        raise ValueError(
            f"There are no tables for the id {student_id!r}. Type it in quotes, exactly as the "
            "class list has it. If you joined late, ask for the newest bundle."
        )
    return folder


def tables_folder(student_id: str) -> Path:
    """Not named by the id itself, since everyone gets the bundle and it should list nobody."""
    return Path("tables", hashlib.sha256(student_id.encode()).hexdigest()[:16])


def hand_in(name: str, answer: Any) -> None:
    """Show what will be marked. Whether it is right is known only to the lecturer's key."""
    if os.getenv("NBGRADER_EXECUTION") == "autograde" and not os.getenv("CLUSTERLESSONS_MARKING"):
        # nbgrader alone gives a cell its marks for any answer that raises no error.
        raise RuntimeError("This answer was not marked. Run clusterlessons grade on the course.")
    if answer is ...:
        print(f"Not attempted yet. Give {name} a value above, and run both cells.")
        return
    values = np.asarray(
        sorted(answer) if isinstance(answer, set) else getattr(answer, "labels", answer)
    )
    try:
        text = json.dumps(values.tolist(), default=lambda number: number.item())
    except AttributeError:
        raise ValueError(f"{name} must be text, a number or an array, not {answer!r}.") from None
    shown = f"an array of shape {values.shape}" if values.size > 8 else text
    display({"text/plain": f"Recorded as {name}: {shown}", ANSWER_TYPE: {"json": text}}, raw=True)
