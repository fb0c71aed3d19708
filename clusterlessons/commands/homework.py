"""`clusterlessons homework`: an nbgrader course in which every student has tables of their own."""

import argparse
from pathlib import Path
from typing import Any

import nbformat

from clusterlessons.commands.assignments import CONFIG, add_roster_options, require_nbgrader
from clusterlessons.commands.handout import report_added
from clusterlessons.files import write_missing, write_numbered


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "homework",
        help="write four homework sheets, with tables of their own for each student",
        description="Write an nbgrader course of four sheets, each student's tables and keys, and "
        "one bundle to hand out. No file is replaced, so run it again to add students.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    add_roster_options(parser, required=True)
    parser.set_defaults(run=homework)


def homework(command: argparse.Namespace) -> None:
    require_nbgrader()
    from joblib import Parallel, delayed

    from clusterlessons.grading.course import enroll, release
    from clusterlessons.grading.roster import read_roster
    from clusterlessons.homework.course import add_student, bundle, secret_of
    from clusterlessons.homework.sheets import SHEETS

    folder, roster = (
        command.folder.expanduser().resolve(),
        read_roster(command.students, command.id),
    )
    config = folder / "nbgrader_config.py"
    if config.exists() and b"configure(c)" not in config.read_bytes():
        raise ValueError(
            f"{config} lacks the steps that mark homework. Use a new folder, or add this line at "
            "its end: from clusterlessons.grading.steps import configure; configure(c)"
        )
    files = {config: CONFIG}
    for name, sheet in SHEETS.items():
        files[folder / "source" / name / f"{name}.ipynb"] = nbformat.writes(sheet.notebook())
    added, secret = write_missing(files), secret_of(folder)
    for name in SHEETS:
        release(folder, name)
    enroll(folder, roster)
    print("Drawing their tables. A class of 100 takes about a minute.", flush=True)
    for paths in Parallel(-1)(delayed(add_student)(folder, student, secret) for student in roster):
        added += paths
    report_added(added, folder)
    everyone = [path.name for path in (folder / "keys").iterdir() if path.is_dir()]
    print(f"Hand out {write_numbered(folder / 'bundle.zip', bundle(folder, everyone))}")
    print(f"Keep the rest to yourself: the answers and the secret are in {folder / 'keys'}")
