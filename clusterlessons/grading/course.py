"""An nbgrader course on disk: its settings, its gradebook and its students."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from clusterlessons.grading.steps import configure

QUIET = logging.Logger("nbgrader", logging.CRITICAL)  # its causes of failure go into the notes


def open_course(folder: Path, **which: str) -> dict[str, Any]:
    """What nbgrader's converters take: the course's settings, with our steps among them."""
    if not (folder / "nbgrader_config.py").is_file():
        raise ValueError(f"{folder} is no course: it has no nbgrader_config.py.")
    config: Config = PyFileConfigLoader("nbgrader_config.py", str(folder)).load_config()
    configure(config)
    config.CourseDirectory.merge(Config(root=str(folder), **which))
    return {"coursedir": CourseDirectory(config=config), "config": config, "log": QUIET}


def open_gradebook(folder: Path) -> Gradebook:
    course = open_course(folder)["coursedir"]
    return Gradebook(course.db_url, course.course_id)


def release(folder: Path, assignment: str) -> None:
    """Have nbgrader make the students' copy of an assignment, unless it is there."""
    GenerateAssignment(**open_course(folder, assignment_id=assignment)).start()


def enroll(folder: Path, roster: Mapping[str, Mapping[str, str]]) -> None:
    with open_gradebook(folder) as book:
        for student, details in roster.items():
            book.update_or_create_student(student, **details)
    print(f"The roster has {len(roster)} students, such as {next(iter(roster))}.", flush=True)
