"""Our steps among nbgrader's. It keeps the gradebook, counts the marks and writes feedback."""

import copy
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from traitlets import default, import_item
from traitlets.config import Config, LazyConfigValue

from clusterlessons.grading.marks import UNWRITTEN, mark_cells, role
from clusterlessons.grading.matching import fingerprint, match
from clusterlessons.homework.marking import lay_out_tables, mark_answers

FIRST = "__import__('clusterlessons.grading.kernel').grading.kernel.prepare()"
# Before each check, since a student may have used these names for something else.
OUR_NAMES = (
    "from clusterlessons.exercises import check; from clusterlessons.homework import hand_in"
)
MOST_RESTARTS = 3


def configure(c: Config) -> None:
    """Add our steps to nbgrader's, or to those that a lecturer has set. Twice does no harm."""
    c.ClearSolutions.setdefault("text_stub", UNWRITTEN)
    c.ExportApp.setdefault("plugin_class", "clusterlessons.grading.export.Export")
    generate = _steps(c, GenerateAssignment, "preprocessors")
    sanitize = _steps(c, Autograde, "sanitize_preprocessors")
    autograde = _steps(c, Autograde, "autograde_preprocessors")
    c.GenerateAssignment.preprocessors = list(dict.fromkeys([MarkCells, *generate]))
    c.Autograde.sanitize_preprocessors = list(dict.fromkeys([Match, *sanitize]))
    c.Autograde.autograde_preprocessors = [Run if step is Execute else step for step in autograde]


def _steps(c: Config, converter: Any, setting: str) -> list[Any]:
    """The classes in one of nbgrader's lists of steps, however the settings give them."""
    usual = getattr(converter, setting).default()
    steps = c[converter.__name__].get(setting, usual)
    if isinstance(steps, LazyConfigValue):  # what a setting's .append(...) leaves
        steps = steps.get_value(usual)
    return [import_item(step) if isinstance(step, str) else step for step in steps]


def remarks(notebook: NotebookNode) -> list[str]:
    """What the lecturer should know about a graded notebook. Add to the list to say more."""
    return notebook.metadata.setdefault("grading", NotebookNode(remarks=[]))["remarks"]


class MarkCells(NbGraderPreprocessor):
    """Marks the exercises that a lecturer has added to a lesson."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        mark_cells(nb.cells)
        return nb, resources


class Match(NbGraderPreprocessor):
    """Puts the course's checks into a submission."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if Run not in _steps(self.config, Autograde, "autograde_preprocessors"):
            raise ValueError(
                "Autograde.autograde_preprocessors has lost the step that marks. List nbgrader's "
                "own Execute in it, and make configure(c) the last line of nbgrader_config.py."
            )
        about, course = resources["nbgrader"], CourseDirectory(config=self.config)
        folder = course.format_path(course.source_directory, ".", about["assignment"])
        source = nbformat.read(Path(folder, f"{about['notebook']}.ipynb"), as_version=4)
        mark_cells(source.cells)
        nb.metadata["grading"] = {"submission": fingerprint(nb), "remarks": []}
        remarks(nb).extend(match(nb, source))
        return nb, resources


class Run(Execute):
    """Runs a submission so that a cell that fails, hangs or kills the kernel harms no other."""

    @default("iopub_timeout")
    def _allow_for_a_busy_machine(self) -> int:
        return 20

    @default("extra_arguments")
    def _keep_the_kernel_quiet(self) -> list[str]:
        return ["--log-level=CRITICAL"]

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        about, course = resources["nbgrader"], Path(CourseDirectory(config=self.config).root)
        lay_out_tables(course, about["student"], about["assignment"], resources["metadata"]["path"])
        nb = self._run_without_fatal_cells(nb, resources)
        remarks(nb).extend(mark_answers(nb, course, about["student"], about["assignment"]))
        for remark in remarks(nb):
            self.log.warning("%s, %s: %s", about["student"], about["assignment"], remark)
        return nb, resources

    def _run_without_fatal_cells(self, nb: NotebookNode, resources: Any) -> NotebookNode:
        self.fatal: list[int] = []
        while len(self.fatal) <= MOST_RESTARTS:
            try:
                return super().preprocess(copy.deepcopy(nb), resources)[0]
            except (DeadKernelError, CellTimeoutError):  # the second, if an interrupt is ignored
                self.fatal.append(self.running)
        raise ValueError(f"It stopped the kernel {len(self.fatal)} times, in different cells.")

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if index == 0:
            self._quietly(FIRST)
        if cell.cell_type != "code":
            return cell, resources
        line = cell.source.strip().partition("\n")[0][:40]
        if index in self.fatal:
            cell.outputs = [nbformat.v4.new_output("error", ename="KernelStopped", evalue="")]
            cell.outputs[0].traceback = ["This cell stopped the kernel, and was left out."]
            remarks(self.nb).append(f"The cell '{line}' stopped the kernel, and was left out.")
            return cell, resources
        if role(cell).get("grade"):
            self._quietly(OUR_NAMES)
        self.running = index
        super().preprocess_cell(cell, resources, index)
        self._quietly("")  # a kernel that is dying, or that ignored an interrupt, shows it here
        for output in cell.outputs:
            if output.get("ename") == "CellTimeoutError":
                remarks(self.nb).append(f"The cell '{line}' ran out of time.")
            if output.get("name") == "stderr":  # nbgrader takes a warning or a bar for a failure
                output.name = "stdout"
        return cell, resources

    def _quietly(self, code: str) -> None:
        if not self.wait_for_reply(self.kc.execute(code, silent=True, stop_on_error=False)):
            raise DeadKernelError("The kernel does not answer.")
