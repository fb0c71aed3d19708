"""Are the homework sheets equally hard for all? Simulated students answer many draws of each.

python -m benchmarks.homework [DRAWS]      the share of the automatic marks that each kind earns
python -m benchmarks.homework --grading    the time to draw and to grade a class of 120

Students can read this file, so it holds no worked answer. The answers that earn full marks are
found in the tables, but the key makes every choice that a sheet leaves to the student.
"""

import contextlib
import io
import json
import sys
import tempfile
import time
import warnings
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

import clusterlessons as cl
from clusterlessons import cli
from clusterlessons.homework.course import as_json, draw_for, secret_of
from clusterlessons.homework.sheet import SETUP, Draw, Sheet
from clusterlessons.homework.sheets import SHEETS

AUDIT_ONLY = {
    "1_find": """
a, b, c = (cl.audit(table, rng=0) for table in (shoppers, farms, leaks))
n_boxes, box_labels, district_labels, pipe_labels = a.k, a.labels, b.labels, c.labels
""",
    "2_doubt": """
group_counts = [cl.audit(table, rng=0).k for table in fields.values()]
with_groups = [name for name, k in zip("ABCD", group_counts) if k > 1]
""",
    "3_use": """
found = cl.audit(homes, rng=0)
risks, lockers, n_neighborhoods = cl.audit(new_wells, rng=0).labels, found.profile, found.k
""",
    "4_project": """
found = [cl.audit(table, rng=0) for table in (north, south)]
kind_counts, kind_labels = [a.k for a in found], max(found, key=lambda a: a.k).labels
""",
}
# Guesses that are as good as they can be for someone who knows the ranges, but not the tables.
GUESSES = {
    "1_find": "n_boxes, box_labels, district_labels = 4, np.arange(300) % 4, np.arange(360) % 6",
    "2_doubt": "with_groups, group_counts, null_mean, p_value = 'AC', [3, 1, 3, 1], 25, 0.05",
    "3_use": "risks, lockers, n_neighborhoods = np.arange(600), homes[:9], 2",
    "4_project": "kind_counts, kind_labels = [1, 4], np.arange(400) % 4",
}


def telling_view(table: pd.DataFrame, truth: np.ndarray) -> np.ndarray:
    """Of all mixes of the columns, their logs and categories, those that the key's groups favor."""
    numbers = table.select_dtypes("number")
    numbers = numbers.where(numbers > 0, numbers.median(), axis=1)
    categories = table.select_dtypes(exclude="number").loc[:, lambda text: text.nunique() < 10]
    parts = [numbers, np.log(numbers), *(pd.get_dummies(categories[name]) for name in categories)]
    return LinearDiscriminantAnalysis().fit_transform(np.hstack(parts).astype(float), truth)


def count(table: pd.DataFrame, truth: np.ndarray) -> int:
    """The silhouette's k in that view. A table in which nothing was planted has no such view."""
    if not truth.any():
        return 1
    return int(cl.sweep_k(telling_view(table, truth), range(2, 9), rng=0)["silhouette"].idxmax())


def nearest_clustering(X: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Of the course's first methods, the one that comes nearest to the key."""
    k = truth.max() + 1
    trees = (cl.agglomerative(X, linkage) for linkage in ("single", "complete", "average", "ward"))
    found = [cl.kmeans(X, k, rng=0).labels, *(cl.cut(tree, k) for tree in trees)]
    return max(found, key=lambda labels: adjusted_rand_score(truth, labels))


def nearest_test(table: pd.DataFrame, pair: list[str], mean: float) -> tuple[float, float]:
    """Of the course's null models for a 0/1 table, the one that comes nearest to the key."""
    places = table.columns.get_indexer(pair)
    tests = [
        cl.randomization_test(table.to_numpy(), lambda A: A[:, places].all(1).sum(), null, rng=0)
        for null in (cl.shuffle_columns, cl.swap_randomize)
    ]
    best = min(tests, key=lambda test: abs(test.null_mean - mean))
    return best.null_mean, best.pvalue


def with_the_key(sheet: Sheet, drawn: Draw) -> dict[str, object]:
    """Answers that the tables yield to someone whom the key guides."""
    tables = [cl.read_table(io.StringIO(text)) for text in drawn.files.values()]
    groups, key = [np.asarray(labels) for _, labels in drawn.views.values()], drawn.truth
    if sheet.name == "1_find":
        views = [telling_view(tables[0], groups[0]), *tables[1:]]
        found = [count(tables[0], groups[0]), *map(nearest_clustering, views, groups)]
    elif sheet.name == "2_doubt":
        counts = list(map(count, tables, groups))
        found = ["".join(name for name, k in zip("ABCD", counts) if k > 1), counts]
        found += nearest_test(tables[-1], ["tea", "honey"], key["null_mean"]["value"])
    elif sheet.name == "3_use":
        risks = cross_val_predict(KNeighborsRegressor(10), tables[1], groups[0], cv=10)
        lockers = cl.kmeans(tables[2], key["lockers"]["k"], n_init=50, rng=0).centers
        found = [risks, lockers, count(tables[2], groups[1])]
    else:
        table, truth = max(zip(tables, groups), key=lambda pair: pair[1].max())
        found = [list(map(count, tables, groups))]
        found += [nearest_clustering(telling_view(table, truth), truth)]
    return {q.name: np.asarray(answer).tolist() for q, answer in zip(sheet.questions, found)}


def as_code(given: dict[str, object]) -> str:
    return "\n".join(f"{name} = {answer!r}" for name, answer in given.items())


def answers(sheet: Sheet, drawn: Draw, code: str) -> dict[str, object]:
    """What some code answers, when it is given one student's tables."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in drawn.files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        names = {"folder": Path(folder)}
        setup = SETUP.partition("plots.use_style")[0]
        exec("\n".join([setup, *(part.load for part in sheet.parts), code]), names)
    return {q.name: np.asarray(names[q.name]).tolist() for q in sheet.questions if q.name in names}


def share_earned(sheet: Sheet, drawn: Draw, given: dict[str, object]) -> float:
    truth, earned = json.loads(as_json(drawn.truth)), 0
    for name, marks, _, fault in sheet.questions:
        with contextlib.suppress(KeyError, ValueError):
            earned += marks * (not fault(given[name], truth[name]))
    return earned / sum(question.marks for question in sheet.questions)


def simulate(sheet: Sheet, n_draws: int, n_audits: int) -> pd.DataFrame:
    """The share of the marks in each draw (a row) for each kind of student (a column)."""
    draws = [draw_for(str(number), sheet, "no secret") for number in range(n_draws)]
    guided = [with_the_key(sheet, drawn) for drawn in draws]
    kinds = {
        "guided": guided,
        "copies": guided[1:] + guided[:1],
        "guesses": [answers(sheet, drawn, GUESSES[sheet.name]) for drawn in draws],
        "audit only": [answers(sheet, drawn, AUDIT_ONLY[sheet.name]) for drawn in draws[:n_audits]],
    }
    shares = {
        kind: map(share_earned, [sheet] * n_draws, draws, each) for kind, each in kinds.items()
    }
    return pd.DataFrame({kind: pd.Series(list(each)) for kind, each in shares.items()})


def submit(course: Path, student: str, sheet: str, code: str, typed_id: str = "") -> None:
    """Hand in the released sheet with some code before its first answer, and no blanks."""
    notebook = nbformat.read(course / "release" / sheet / f"{sheet}.ipynb", as_version=4)
    setup = "\n".join([*(part.load for part in SHEETS[sheet].parts), code])
    notebook.cells[1].source = SETUP.replace("type your student id here", typed_id or student)
    notebook.cells = [cell for cell in notebook.cells if not cell.source.endswith(" = ...")]
    notebook.cells.insert(2, nbformat.v4.new_code_cell(setup))
    folder = course / "submitted" / student / sheet
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{sheet}.ipynb")


def time_a_class(size: int = 120, sheet: str = "1_find") -> None:
    with tempfile.TemporaryDirectory() as folder:
        course, students = Path(folder), [f"s{number:03}" for number in range(size)]
        (course / "roster.csv").write_text("\n".join(["id", *students]), encoding="utf-8")
        began = time.perf_counter()
        cli.main(["homework", folder, "--students", str(course / "roster.csv")])
        print(f"Drawn in {time.perf_counter() - began:.0f} s")
        print(f"The bundle has {(course / 'bundle.zip').stat().st_size / 1e6:.1f} MB")
        for student in students:
            drawn = draw_for(student, SHEETS[sheet], secret_of(course))
            submit(course, student, sheet, as_code(with_the_key(SHEETS[sheet], drawn)))
        began = time.perf_counter()
        cli.main(["grade", folder])
        print(f"Graded in {time.perf_counter() - began:.0f} s")
        print(pd.read_csv(course / "marks.csv")["score"].value_counts(dropna=False))


def main(option: str = "120") -> None:
    warnings.simplefilter("ignore")  # the reader's notes on the titles of the project's files
    if option == "--grading":
        return time_a_class()
    for name, sheet in SHEETS.items():
        shares = simulate(sheet, int(option), n_audits=20)
        means = ", ".join(f"{kind} {share:.0%}" for kind, share in shares.mean().items())
        print(f"{name}: {means}. Guided work has full marks in {(shares['guided'] == 1).sum()}.")
        print(f"  half or more: {(shares >= 0.5).sum().to_dict()}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
