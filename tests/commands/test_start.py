"""`clusterlessons start`."""

from unittest import mock

import nbformat
import pytest

from clusterlessons import cli
from clusterlessons.commands import start
from tools.lesson_forms import SOURCES


def test_start_copies_every_lesson_without_outputs(tmp_path):
    folder = tmp_path / "travaux dirigés"
    cli.main(["start", str(folder), "--copy-only"])
    for source in SOURCES:
        cells = nbformat.read(folder / f"{source.stem}.ipynb", as_version=4).cells
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
        assert (folder / "solutions" / f"{source.stem}.ipynb").exists()
    assert (folder / "glossary.md").exists()


def test_a_second_start_adds_what_is_missing_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cli.main(["start", "--copy-only"])
    mine, lost, *_ = sorted((tmp_path / "my-lessons").glob("*.ipynb"))
    mine.write_text("my work")
    lost.unlink()
    with mock.patch("nbformat.read", wraps=nbformat.read) as read:
        cli.main(["start", "--copy-only"])
    assert read.call_count == 1
    assert mine.read_text() == "my work" and lost.exists()
    assert "Added 1 file " in capsys.readouterr().out


def test_start_names_the_lessons_with_a_newer_edition_and_leaves_them_alone(tmp_path, capsys):
    def edit(name, change):
        notebook = nbformat.read(tmp_path / f"{name}.ipynb", as_version=4)
        change(notebook)
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")

    def start_again():
        cli.main(["start", str(tmp_path), "--copy-only"])
        return capsys.readouterr().out

    start_again()
    edit(SOURCES[1].stem, lambda notebook: notebook.cells.pop())  # the learner's own changes
    assert "newer edition" not in start_again()
    edit(SOURCES[2].stem, lambda notebook: notebook.metadata.pop("clusterlessons"))
    edit(
        f"solutions/{SOURCES[4].stem}", lambda old: old.metadata.clusterlessons.update(edition="a")
    )
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")}
    assert "solutions: 02, 04." in start_again()
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")}
    (tmp_path / f"{SOURCES[2].stem}.ipynb").rename(tmp_path / "02 mine.ipynb")
    assert "solutions: 04." in start_again()


@pytest.mark.parametrize(
    ("words", "folder", "passed"),
    [
        ("--port 9000", "my-lessons", "--port 9000"),
        ("labs --port=9000 --no-browser", "labs", "--port=9000 --no-browser"),
        ("--no-browser labs", "labs", "--no-browser"),
        ("--port 9000 labs", "labs", "--port 9000"),
    ],
)
def test_other_options_go_to_jupyterlab(words, folder, passed, tmp_path, monkeypatch):
    launches = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start.LabApp, "launch_instance", launches.append)
    cli.main(["start", *words.split()])
    assert " ".join(launches[0]).endswith(passed)
    assert f"--ServerApp.root_dir={tmp_path / folder}" in launches[0]


def test_a_file_in_the_way_is_an_error_and_is_kept(tmp_path, capsys):
    (tmp_path / "labs").write_text("notes")
    with pytest.raises(SystemExit, match="1"):
        cli.main(["start", str(tmp_path / "labs"), "--copy-only"])
    assert "Choose a folder" in capsys.readouterr().err
    assert (tmp_path / "labs").read_text() == "notes"
