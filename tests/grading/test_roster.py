"""Class lists, as platforms and spreadsheets save them."""

import pytest

from clusterlessons import cli
from clusterlessons.grading.course import open_gradebook
from clusterlessons.grading.roster import read_roster

PLATFORM = 'Student,ID,SIS User ID\n  Points Possible,,\n"Öz, Bo",1101,007\n'


@pytest.mark.parametrize(
    "text",
    [
        "id,last_name\n007,Öz\nNA,\n",
        "\ufeffID;Last_Name\r\n007 ;Öz\r\nNA;\r\n;\r\n",
        '"Last name","ID number",Institution\nÖz,007,U\n,NA,U\n',
        "Spring class list;\n;\nStudent ID;Surname\n007;Öz\nNA\n",
        "Spring class list\n\nUsername\tFamily name\n007\tÖz\nNA\t\n",
    ],
)
def test_a_roster_is_read_as_text(text, tmp_path):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    assert read_roster(tmp_path / "roster.csv") == {"007": {"last_name": "Öz"}, "NA": {}}


def test_labs_take_a_roster_and_its_column_of_ids_can_be_chosen(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text(PLATFORM, encoding="cp1252")
    roster = ["--students", str(tmp_path / "roster.csv"), "--id", "sis user id"]
    cli.main(["assignments", str(tmp_path), "01", *roster])
    assert "no id: Points Possible" in capsys.readouterr().out
    with open_gradebook(tmp_path) as book:
        assert [(each.id, each.last_name) for each in book.students] == [("007", "Öz, Bo")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nAda\n", "column called id"),
        ("id\nada\nAda\n", "'Ada' twice"),
        ("id\n../ada\n", "cannot name a folder"),
        ("id,email\n,a@example.org\n", "no ids under 'id'"),
        (PLATFORM, '--id "ID" or --id "SIS User ID"'),
    ],
)
def test_a_faulty_roster_writes_nothing(text, cause, tmp_path, capsys):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit):
        cli.main(["homework", str(tmp_path / "course"), "--students", str(tmp_path / "roster.csv")])
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "course").exists()
