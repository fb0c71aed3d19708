"""Lesson 16: choose a table's columns and scales; for a file of one's own, also save the result."""

import ast
import html
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as ipw
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from clusterlessons import plots
from clusterlessons.arrays import Seed
from clusterlessons.inputs import as_seed
from clusterlessons.plots.audits import number_foreign_names
from clusterlessons.tables.file import TableFile
from clusterlessons.verdict.audit import Audit, audit
from clusterlessons.verdict.prepare import prepare
from clusterlessons.verdict.report import headline
from clusterlessons.verdict.suspects import missing_codes
from clusterlessons.widgets.canvas import Canvas
from clusterlessons.widgets.explorer import Explorer, menu, paragraph
from clusterlessons.widgets.upload import Upload, UploadButton

AS_RECORDED, LEFT_OUT, LOG, LOG_OF_COUNT = "as recorded", "left out", "log", "log(1 + x)"
AS_FOUND = "as found"
MOST_COLUMNS = 100

# Run All makes a new widget, which must not go back to its path behind the learner's back.
_uploads: dict[Path, Upload] = {}


class Study:
    """One table, a menu for each of its columns, and the score of every choice tried."""

    def __init__(self, source: pd.DataFrame | TableFile, seed: int) -> None:
        self.source, self.seed = source, seed
        self.table = source.table if isinstance(source, TableFile) else source.copy()
        if self.table.shape[1] > MOST_COLUMNS or not self.table.columns.is_unique:
            raise ValueError(
                f"The menus take up to {MOST_COLUMNS} columns, with different names. Call "
                "cl.audit on this table instead."
            )
        guess = []
        with suppress(ValueError):  # the learner may find a use for columns that it would not
            guess = prepare(self.table).sources
        numbers = self.table.select_dtypes("number").astype(float)
        self.codes = {
            name: [code for code in missing_codes(x[np.isfinite(x)].to_numpy()) if code]
            for name, x in numbers.items()
        }
        self.menus = {
            name: menu("", [AS_RECORDED, *self._logs(name), LEFT_OUT]) for name in self.table
        }
        for name, control in self.menus.items():
            control.value = AS_RECORDED if name in guess else LEFT_OUT
        # A menu's own label would read $...$ as a formula.
        self.boxes = [ipw.VBox([ipw.HTML(html.escape(str(n))), m]) for n, m in self.menus.items()]
        self.tries: dict[tuple[str, ...], tuple[float, bool]] = {}
        self._last: dict[Any, Audit] = {}

    @property
    def choice(self) -> tuple[str, ...]:
        return tuple(control.value for control in self.menus.values())

    def audit(self, k: int | None) -> Audit:
        """The audit of the present choice."""
        if (key := (self.choice, k)) not in self._last:
            if not (used := self.used()):
                raise ValueError("Every column is left out. Choose at least one.")
            logs = {
                new: np.log10(self._known(name).astype(float) + (scale == LOG_OF_COUNT))
                for new, (name, scale) in used.items()
                if scale != AS_RECORDED
            }
            source = self.source
            table = (
                source.assign(logs) if isinstance(source, TableFile) else self.table.assign(**logs)
            )
            self._last = {key: audit(table, columns=list(used), k=k, rng=self.seed)}
        result = self._last[key]
        self.tries[self.choice] = (result.valleys.score, result.clustered)
        return result

    def code(self, k: int | None) -> list[str]:
        """The lines that do what `audit` does, given a TableFile called `file`."""
        lines = []
        for new, (name, scale) in self.used().items():
            if scale != AS_RECORDED:
                known = f".replace({self.codes[name]}, np.nan)" if self.codes[name] else ""
                column = f"{'1 + ' * (scale == LOG_OF_COUNT)}file.table[{name!r}]{known}"
                lines.append(f"file = file.assign({{{new!r}: np.log10({column})}})")
        options = f"k={k}, " * (k is not None) + f"rng={self.seed}"
        return [*lines, f"result = cl.audit(file, columns={list(self.used())}, {options})"]

    def _known(self, name: Hashable) -> pd.Series:
        """A column without its codes for missing, which a logarithm would disguise."""
        return self.table[name].mask(self.table[name].isin(self.codes[name]))

    def _logs(self, name: Hashable) -> list[str]:
        lowest = self._known(name).astype(float).min() if name in self.codes else -1
        return [LOG] if lowest > 0 else [LOG_OF_COUNT] if lowest == 0 else []

    def used(self) -> dict[Any, tuple[Hashable, str]]:
        """For each column that the audit is given, the one it comes from and the scale."""
        used = {}
        for name, scale in zip(self.menus, self.choice):
            new = {LOG: f"log {name}", LOG_OF_COUNT: f"log(1 + {name})"}.get(scale, name)
            while scale in (LOG, LOG_OF_COUNT) and new in self.menus:
                new = f"{new}_"
            if scale != LEFT_OUT:
                used[new] = (name, scale)
        return used


class TableAuditor(Explorer):
    """A menu for each column of the chosen table, and a record of every choice tried.

    `result` is the audit on screen, or None if there is none.
    """

    def __init__(self, tables: Mapping[str, pd.DataFrame], *, rng: Seed = 0) -> None:
        self.seed, self.tables = as_seed(rng), dict(tables)
        self.studies: dict[Any, Study] = {}
        self.study: Study | None = None
        self.result: Audit | None = None
        self.chosen = menu("table", list(tables))
        self.bar = ipw.HBox(layout={"flex_flow": "row wrap", "width": "100%"})
        super().__init__([*self._controls(), self.bar], columns=2)

    def draw(self) -> str:
        self.study = self.result = None
        try:
            self.study = study = self._open()
            result = study.audit(self._k())
        except (ValueError, OSError, TypeError, LookupError) as problem:  # as bad options raise
            for ax in self.axes:
                ax.set_axis_off()
            self._canvas.figure.set_figheight(0.3)  # so that the sentence is next to the controls
            return f"No result for {self.chosen.value}. {problem}"
        finally:
            self.bar.children = self.study.boxes if self.study else []
        plane, record = self.axes
        if (result.labels >= 0).any():
            plots.audit_picture(result, ax=plane)
        _draw_record(study, result.valleys.threshold, record)
        self.result = result
        return " ".join([*_findings(result, study), *number_foreign_names(result, plane)])

    def _controls(self) -> Sequence[ipw.Widget]:
        return [self.chosen]

    def _k(self) -> int | None:
        return None

    def _key(self) -> Hashable:
        return self.chosen.value

    def _read(self) -> pd.DataFrame | TableFile:
        return self.tables[self.chosen.value]

    def _open(self) -> Study:
        if self._key() not in self.studies:
            study = Study(self._read(), self.seed)
            for control in study.menus.values():
                control.observe(lambda _: self.refresh(), "value")
            self.studies[self._key()] = study
        return self.studies[self._key()]

    def _render(self) -> None:
        # The next picture may be of another kind, with other ticks and shape: start afresh.
        self._canvas = Canvas(2, 3.8, width_ratios=(5, 3))
        self.axes = self._canvas.axes
        super()._render()


def _findings(result: Audit, study: Study) -> list[str]:
    """The verdict, all that the menus do not show of what was used, and the count of tries."""
    score, used = result.valleys.score, (result.labels >= 0).sum()
    unused = {n: why for n, why in result.left_out_columns.items() if n in study.used()}
    subject = result.prepared.subject
    return [
        f"{headline(result)}.",
        *[f"Valley score {score:.1f}."] * bool(np.isfinite(score)),
        f"Used {used:,} of {len(result.labels):,} rows.",
        *[f"Each {subject!r} counts once, by the mean of its rows."] * (subject is not None),
        *(f"Left out {len(rows):,}: {why}." for why, rows in result.left_out_rows.items()),
        *(f"Could not use {name!r}: {why}." for name, why in unused.items()),
        f"Choices tried on this table: {len(study.tries)}, of which "
        f"{sum(clustered for _, clustered in study.tries.values())} showed a gap.",
    ]


def _draw_record(study: Study, threshold: float, ax: Axes) -> None:
    scores = np.array([score for score, _ in study.tries.values()])
    ax.axhline(threshold, color=plots.INK, ls="--", lw=1)
    ax.text(0.99, threshold + 0.2, "threshold", ha="right", transform=ax.get_yaxis_transform())
    for number, (tried, score) in enumerate(zip(study.tries, scores), 1):
        color, size = (plots.ALERT, 10) if tried == study.choice else (plots.GRAY, 6)
        ax.plot(number, score, "o", color=color, ms=size)
    scores = scores[np.isfinite(scores)]
    ax.set(xlim=(0.3, max(len(study.tries), 10) + 0.7))
    ax.set(ylim=(min([*scores - 0.5, 0]), max([*scores + 0.5, 8])))
    ax.set(xlabel="choice", ylabel="valley score", title="Every choice you have tried")
    ax.locator_params(axis="x", integer=True)


class FileAuditor(TableAuditor):
    """The file at `path`, or one uploaded in its place: its audit, the code for it, and saving.

    An upload stays in memory until the kernel restarts. Files are saved in the working folder.
    """

    def __init__(self, path: str | PathLike[str], *, rng: Seed = 0) -> None:
        self.path, self.upload = Path(path).expanduser(), UploadButton(self.receive)
        self.options = ipw.Text(placeholder='such as decimal=","', continuous_update=False)
        self.options.description = "options"
        self.groups = menu("groups", [AS_FOUND, *map(str, range(2, 13))])
        self.full = ipw.Checkbox(False, description="show the full report", indent=False)
        self.status, self.details, self.code = ipw.HTML(), ipw.HTML(), ""
        self._saved: dict[str, Path] = {}
        super().__init__(dict.fromkeys(self._names()), rng=rng)
        self.save_groups = self.button(
            "Save the groups", lambda: self._save("groups", ".csv"), needs_picture=True
        )
        self.save_report = self.button(
            "Save the report", lambda: self._save("report", ".html"), needs_picture=True
        )
        buttons = ipw.HBox([self.save_groups, self.save_report])
        self.children: tuple[ipw.Widget, ...] = (*self.children, buttons, self.status, self.details)

    def receive(self, upload: Upload) -> None:
        """Turn to an uploaded file."""
        with self.changing():
            _uploads[self.path] = upload
            self.studies.clear()
            self.chosen.options = self._names()
            self.chosen.index = 0
            self._start_over()

    def draw(self) -> str:
        self.details.value = self.code = ""
        before, text = self.result, super().draw()
        if self.result is not before:
            self._saved, self.status.value = {}, ""
        if not self.study or not isinstance(file := self.study.source, TableFile):
            return text
        rows = self.study.table.head().to_html(border=0, index=False, col_space=90, justify="left")
        parts = [_folded("The first rows, as they were read", rows)]
        if self.result:
            path = file.name if self._uploaded() else str(self.path)
            arguments = [repr(path), *(f"{k}={value!r}" for k, value in self._options().items())]
            lines = [f"file = cl.TableFile({', '.join(arguments)})", *self.study.code(self._k())]
            self.code = "\n".join(lines)
            shown = f'<pre style="white-space: pre-wrap">{html.escape(self.code)}</pre>'
            parts.insert(0, paragraph("These lines repeat this result:") + shown)
            parts += [self.result._repr_html_()] if self.full.value else []
        self.details.value = f'<div style="line-height: 1.4">{"".join(parts)}</div>'
        return f"{file.describe()} {text}"

    def _controls(self) -> Sequence[ipw.Widget]:
        self.chosen.observe(lambda _: self._start_over(), "value")
        return [self.upload, self.chosen, self.options, self.groups, self.full]

    def _start_over(self) -> None:
        """One file's options could misread the next without a word."""
        self.options.value, self.groups.value = "", AS_FOUND

    def _names(self) -> list[str]:
        upload = _uploads.get(self.path)
        return [f"{upload.name} (uploaded)", self.path.name] if upload else [self.path.name]

    def _uploaded(self) -> bool:
        return self.chosen.value != self.path.name

    def _k(self) -> int | None:
        return None if self.groups.value == AS_FOUND else int(self.groups.value)

    def _key(self) -> Hashable:
        return self.chosen.value, self.options.value

    def _read(self) -> TableFile:
        return TableFile(
            _uploads[self.path].open() if self._uploaded() else self.path, **self._options()
        )

    def _options(self) -> dict[str, Any]:
        """What was typed in the box, read as a call's arguments but never run."""
        with suppress(SyntaxError, ValueError):
            match ast.parse(f"read({self.options.value})", mode="eval").body:
                case ast.Call(func=ast.Name(), args=[], keywords=typed):
                    return {str(word.arg): ast.literal_eval(word.value) for word in typed}
        raise ValueError('Write options as in Python: decimal=",", skiprows=2')

    def _save(self, what: str, suffix: str) -> None:
        """Save under the first free name. A second click finds the work already done."""
        if not self.result or not self.result.file:
            self.status.value = paragraph("Not saved: there is no result.")
            return
        stem = f"{Path(self.result.file.name).stem}_{what}"
        paths = (Path(stem + f"_{n}" * (n > 1) + suffix) for n in count(1))
        try:
            if what not in self._saved or not self._saved[what].exists():
                self._saved[what] = self.result.save(next(p for p in paths if not p.exists()))
        except OSError as problem:
            self.status.value = paragraph(f"Not saved: {problem}.")
        else:
            self.status.value = paragraph(f"Saved the {what} to {self._saved[what].absolute()}.")


def _folded(title: str, content: str) -> str:
    return f'<details style="overflow-x: auto"><summary>{title}</summary>{content}</details>'
