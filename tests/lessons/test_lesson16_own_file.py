"""Lesson 16's widget for a file of one's own: what it shows, repeats and saves is one result."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import clusterlessons as cl
from clusterlessons.widgets.lessons import lesson16
from clusterlessons.widgets.upload import Upload

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

normal = np.random.default_rng(0).normal
TWO = pd.DataFrame(normal([[20, 20], [30, 30]] * 50).round(2), columns=["$x_$", "group"])
TABLES = {
    "two groups": (TWO, 2),
    "no groups": (pd.DataFrame(normal(size=(90, 7))).add_prefix("q").assign(town="Ely"), 1),
    "one column": (pd.DataFrame({"mass": normal([0, 12] * 50)}), 2),
    "too few rows": (pd.DataFrame(normal(size=(6, 2)), columns=["a", "b"]), 1),
    "no whole row": (
        pd.DataFrame({"a": [1.5, 2, 4, *[None] * 3], "b": [None] * 3 + [1.5, 2, 4]}),
        1,
    ),
    "Japanese": (TWO.set_axis(["長さ", "幅"], axis=1), 2),
}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lesson16, "_uploads", {})


def widget_for(table):
    table.to_csv("mine.csv", index=False)
    return cl.widgets.FileAuditor("mine.csv")


def upload(widget, name, text):
    widget.receive(Upload(name, len(text.encode()), text.encode()))


def saved(name="mine_groups.csv"):
    return pd.read_csv(name).iloc[:, -1].tolist()


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("name", TABLES)
def test_any_table_is_audited_and_saved_only_on_request(name):
    table, k = TABLES[name]
    widget = widget_for(table)
    assert widget.result.k == k and files() == ["mine.csv"]
    widget.save_groups.click()
    widget.save_report.click()
    assert saved() == widget.result.labels.tolist()
    assert files() == ["mine.csv", "mine_groups.csv", "mine_report.html"]


def test_names_that_the_font_lacks_move_to_the_caption():
    assert "Column 1 is 長さ. Column 2 is 幅." in widget_for(TABLES["Japanese"][0]).caption.value


def test_the_code_repeats_the_result():
    table = TWO.assign(n=np.arange(100) % 17 * 3, **{"log group": normal(size=100)})
    table.loc[3, "group"] = -999
    widget = widget_for(table)
    with widget.changing():
        widget.options.value, widget.groups.value = "nrows=90", "3"
    widget.study.menus["group"].value, widget.study.menus["n"].value = "log", "log(1 + x)"
    exec(widget.code, names := {"cl": cl, "np": np})
    repeated = names["result"]
    assert (repeated.k, len(repeated.labels)) == (3, 90)
    assert repeated.columns == widget.result.columns and "log group_" in repeated.columns
    assert repeated.table["log group_"].isna().sum() == 1
    pd.testing.assert_frame_equal(repeated.labeled(), widget.result.labeled())


def test_each_result_is_saved_once_under_a_free_name():
    widget = widget_for(TWO)
    widget.save_groups.click()
    widget.save_groups.click()
    assert "Saved" in widget.status.value and len(files()) == 2
    widget.groups.value = "4"
    assert widget.status.value == ""
    widget.save_groups.click()
    assert (set(saved()), set(saved("mine_groups_2.csv"))) == ({0, 1}, {0, 1, 2, 3})


def test_a_failed_file_leaves_nothing_of_the_one_before():
    widget = widget_for(TWO)
    widget.options.value = 'decimal="."'
    upload(widget, "unclear.csv", "a;b\n1,234;5\n2,345;6\n3,456;9\n")
    assert "No result for unclear.csv" in widget.caption.value and "Pass" in widget.caption.value
    assert (widget.result, widget.code, widget.bar.children) == (None, "", ())
    widget.save_groups.click()
    assert "Not saved" in widget.status.value and files() == ["mine.csv"]
    widget.options.value = 'decimal=","'
    assert widget.result.table["a"].tolist() == [1.234, 2.345, 3.456]


def test_an_upload_outlasts_run_all_and_gives_way_to_a_corrected_one():
    upload(widget_for(TWO), "new.csv", TWO[:70].to_csv(index=False))
    widget = cl.widgets.FileAuditor("mine.csv")
    assert len(widget.result.labels) == 70
    upload(widget, "new.csv", TWO[:80].to_csv(index=False))
    assert len(widget.result.labels) == 80
    widget.chosen.value = "mine.csv"
    assert len(widget.result.labels) == 100


def test_the_menus_and_the_caption_tell_all_that_was_used():
    spent = normal(100, 10, 100) * (np.arange(100) >= 20)
    widget = widget_for(TWO.assign(spent=spent, same=7))
    widget.study.menus["spent"].value = widget.study.menus["same"].value = "as recorded"
    assert "100 of 100 rows" in widget.caption.value and "spent" in widget.result.columns
    assert "Could not use &#x27;same&#x27;" in widget.caption.value


@pytest.mark.parametrize(
    "typed", ["decimal=,", "print(1)", "nrows=open('x', 'w')", "rows=1", "encoding='x'", "dtype=5"]
)
def test_a_bad_option_gets_a_sentence(typed):
    widget = widget_for(TWO[:6])
    widget.options.value = typed
    assert "No result for mine.csv" in widget.caption.value and files() == ["mine.csv"]


def test_a_wrong_path_is_pointed_out():
    assert "There is no file" in cl.widgets.FileAuditor("typo.csv").caption.value


def test_a_save_that_fails_says_why(monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    widget = widget_for(TWO[:6])
    monkeypatch.setattr(Path, "open", refuse)
    widget.save_groups.click()
    assert "Not saved" in widget.status.value and "Permission denied" in widget.status.value


def test_the_menus_start_at_the_audits_own_result_and_say_who_counts_once():
    who = np.repeat(np.arange(60), 3)
    table = pd.DataFrame(TWO.to_numpy()[who] + normal(0, 0.1, (180, 2)), columns=["a", "b"])
    widget = widget_for(table.assign(pers=who))
    assert widget.result.labels.tolist() == cl.audit("mine.csv", rng=0).labels.tolist()
    assert "Each 'pers' counts once" in widget.draw()
