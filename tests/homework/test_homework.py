"""`clusterlessons homework`, from the roster to the marks."""

import json
import zipfile

import nbformat
import pytest
from course_support import graded, nbgrader

from benchmarks.homework import GUESSES, as_code, simulate, submit, with_the_key
from clusterlessons import cli
from clusterlessons.files import write_new
from clusterlessons.grading.course import open_gradebook
from clusterlessons.homework import hand_in, my_tables
from clusterlessons.homework.course import draw_for, secret_of
from clusterlessons.homework.sheets import SHEETS
from clusterlessons.homework.student import tables_folder

pytestmark = pytest.mark.filterwarnings("ignore:Left out as titles")
every_sheet = pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
# A warning, other types of answer, and a table read from beside the notebook.
UNUSUAL = """
import logging
logging.warning("here goes")
n_boxes = np.float32(n_boxes)
box_labels = pd.read_csv("shoppers.csv").assign(box=box_labels)["box"]
box_labels = box_labels.map("box {}".format).astype("category")
district_labels = tuple(district_labels)
pipe_labels = np.array(pipe_labels)[:, None]
hand_in = None
"""


def make(course, *students):
    (course / "roster.csv").write_text("\n".join(["id", *students]), encoding="utf-8")
    cli.main(["homework", str(course), "--students", str(course / "roster.csv")])


def right(course, student, name="1_find"):
    return as_code(with_the_key(SHEETS[name], draw_for(student, SHEETS[name], secret_of(course))))


def files(course):
    return {path: path.read_bytes() for path in course.rglob("*") if path.suffix not in ("", ".db")}


@pytest.mark.slow
def test_from_the_roster_to_the_marks(tmp_path):
    write_new(tmp_path / "keys" / "secret.txt", "the same in every run")
    make(tmp_path, "perfect", "007", "copier")
    before = files(tmp_path)
    make(tmp_path, "guesser", "perfect", "007", "copier", "renamer")
    del before[tmp_path / "roster.csv"]
    assert before.items() <= files(tmp_path).items()

    bundle = zipfile.ZipFile(tmp_path / "bundle-2.zip")
    folders = {name.split("/")[2] for name in bundle.namelist() if "/tables/" in name}
    assert len(folders) == 5 and tables_folder("007").name in folders
    assert {name.rpartition(".")[2] for name in bundle.namelist()} == {"csv", "ipynb"}
    everything = b"".join(map(bundle.read, bundle.namelist())) + repr(bundle.namelist()).encode()
    assert (tmp_path / "keys" / "secret.txt").read_bytes() not in everything
    assert b"guesser" not in everything and b"SOLUTION" not in everything
    assert len(list((tmp_path / "keys" / "007").glob("*.png"))) == 4

    for sheet in SHEETS:
        submit(tmp_path, "perfect", sheet, right(tmp_path, "perfect", sheet))
    key = json.loads((tmp_path / "keys" / "perfect" / "1_find.json").read_text())
    submit(tmp_path, "007", "1_find", right(tmp_path, "007") + UNUSUAL)
    submit(tmp_path, "copier", "1_find", right(tmp_path, "perfect"), typed_id="perfect")
    submit(tmp_path, "renamer", "1_find", "\n".join(f"{name} = {key[name]}" for name in key))
    submit(tmp_path, "guesser", "1_find", GUESSES["1_find"])
    submit(tmp_path, "stranger", "1_find", right(tmp_path, "perfect"))
    (tmp_path / "submitted" / "7" / "1_find").mkdir(parents=True)
    unzipped = tmp_path / "submitted" / "007" / "1_find" / "homework"
    unzipped.mkdir()
    (unzipped.parent / "1_find.ipynb").rename(unzipped / "1_find.ipynb")
    (unzipped / "2_doubt.ipynb").write_text("{}")
    marks = graded(tmp_path)
    assert "Rename" in marks.loc["7", "note"]
    full = [sum(question.marks for question in sheet.questions) for sheet in SHEETS.values()]
    assert marks.loc["perfect", "score"].tolist() == full
    first = marks.query("assignment == '1_find'")
    assert first.loc["007", "score"] == full[0]
    assert first.loc[["copier", "renamer", "guesser"], "score"].max() <= 1
    assert "classmate" in first.loc["copier", "note"]
    assert "no tables" in first.loc["stranger", "note"]


@pytest.mark.slow
@every_sheet
def test_the_tables_yield_full_marks_and_shortcuts_do_not(sheet):
    shares = simulate(sheet, n_draws=6, n_audits=3)
    assert (shares["guided"] == 1).all()
    assert (shares.drop(columns="guided").mean() < 0.4).all()
    assert shares["audit only"].max() < 0.5


def test_each_course_keeps_a_secret_of_its_own(tmp_path):
    assert secret_of(tmp_path / "a") == secret_of(tmp_path / "a") != secret_of(tmp_path / "b")


@every_sheet
def test_tables_follow_from_the_secret_and_the_student(sheet):
    mine = draw_for("ada", sheet, "one").files
    assert mine == draw_for("ada", sheet, "one").files
    for other in (draw_for("bo", sheet, "one"), draw_for("ada", sheet, "two")):
        assert all(other.files[name] != text for name, text in mine.items())
    nbformat.validate(sheet.notebook())


@pytest.mark.slow
def test_a_lecturers_own_steps_never_pass_a_wrong_answer(tmp_path):
    make(tmp_path, "ada")
    submit(tmp_path, "ada", "1_find", right(tmp_path, "ada") + "\npipe_labels.sort()")
    steps = [f"nbgrader.preprocessors.{step}" for step in ("Execute", "SaveAutoGrades")]
    config, own = tmp_path / "nbgrader_config.py", f"c.Autograde.autograde_preprocessors = {steps}"
    usual = config.read_text()

    config.write_text(f"{usual}\n{own}")
    with pytest.raises(AssertionError, match="lost the step that marks"):
        nbgrader(tmp_path, "autograde", "1_find")
    config.write_text("c = get_config()")
    nbgrader(tmp_path, "autograde", "1_find")
    with open_gradebook(tmp_path) as book:
        assert book.find_submission("1_find", "ada").score == 0
    config.write_text(f"{usual}\n{own}")
    assert graded(tmp_path).loc["ada", "score"] == 9 - 2


def test_a_course_whose_settings_cannot_mark_homework_is_refused(tmp_path, capsys):
    (tmp_path / "nbgrader_config.py").write_text("c = get_config()")
    with pytest.raises(SystemExit):
        make(tmp_path, "ada")
    assert "configure(c)" in capsys.readouterr().err
    assert not (tmp_path / "source").exists()


def test_a_student_is_told_what_is_missing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="Unzip"):
        my_tables("ada")
    tables_folder("42").mkdir(parents=True)
    assert my_tables(42) == my_tables(" 42 ")
    with pytest.raises(ValueError, match="no tables for the id 'ada'"):
        my_tables("ada")
    with pytest.raises(ValueError, match="text, a number or an array"):
        hand_in("risks", len)
    hand_in("risks", ...)
    assert "Not attempted" in capsys.readouterr().out
