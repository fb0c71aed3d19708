"""Lesson 16's widgets in real JupyterLab: upload a file, audit it, and save the labels."""

import re
from pathlib import Path

import lab
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ERRORS = "[data-mime-type='application/vnd.jupyter.stderr']"
VALUES = np.random.default_rng(0).normal([[20, 5]] * 70 + [[30, 15]] * 50).round(2)
CELL = """import clusterlessons as cl
cl.widgets.FileAuditor(cl.datasets.example_file("penguins.csv"))"""


@pytest.fixture(scope="module")
def page(info, chromium):
    with lab.notebook(chromium, info, lab.write_notebook(info, "own.ipynb", CELL)) as page:
        lab.run_all(page)
        expect(caption(page)).to_contain_text("Read from penguins.csv")
        yield page
        assert page.locator(ERRORS).all_inner_texts() == []


def caption(page):
    return page.locator(".clusterlessons-caption")


def upload(page, path, content):
    path.write_bytes(content)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(path)
    expect(caption(page)).to_contain_text(path.name)
    lab.settle(page)


def saved(info, pattern):
    return sorted(Path(info["root_dir"]).glob(pattern))


def test_a_messy_upload_survives_run_all_and_a_double_click_saves_it_once(page, info, tmp_path):
    rows = [f"{i};{a};{b};Zoë".replace(".", ",") for i, (a, b) in enumerate(VALUES, 1)]
    lines = ["Relevé de mai", "", "id;durée;<b>coût</b> ($);nom", *rows, "Source: simulated"]
    upload(page, tmp_path / "relevé.csv", "\r\n".join(lines).encode("cp1252"))
    with lab.new_picture(page):
        lab.run_all(page)
    expect(caption(page)).to_contain_text(re.compile("relevé.csv.*Relevé de mai.*2 found"))
    expect(page.locator(".clusterlessons-widget pre")).to_contain_text("'<b>coût</b> ($)'")
    assert not saved(info, "relevé*")

    page.get_by_role("button", name="Save the groups").dblclick()
    expect(page.get_by_text("Saved the groups")).to_be_visible()
    lab.settle(page)
    expect(page.get_by_text("Saved the groups")).to_be_visible()
    (path,) = saved(info, "relevé*")
    groups = ["", "", "group", *"0" * 70, *"1" * 50, ""]
    written = [line.rsplit(";", 1) for line in path.read_text(encoding="utf-8-sig").splitlines()]
    assert [(cells.rstrip(";"), group) for cells, group in written] == list(zip(lines, groups))


def test_a_failed_second_file_saves_nothing_until_an_option_settles_it(page, info, tmp_path):
    upload(page, tmp_path / "unclear.csv", b"mass;length\n1,234;5\n2,345;6\n3,456;9\n")
    expect(caption(page)).to_contain_text(re.compile("^No result.*Pass decimal=','"))
    page.get_by_role("button", name="Save the groups").click()
    expect(page.get_by_text("Not saved")).to_be_visible()
    assert not saved(info, "unclear*")
    page.get_by_label("options").fill("decimal=','")
    page.get_by_label("options").press("Enter")
    expect(caption(page)).to_contain_text("3 of 3 rows")


def test_uploads_over_10_mb_arrive_and_one_over_the_limit_is_refused(page, tmp_path):
    upload(page, tmp_path / "vast.csv", b"1,2\n" * 13_000_000)
    expect(caption(page)).to_contain_text("too large")
    table = pd.DataFrame(VALUES).add_prefix("x").assign(essay="word " * 20_000)
    upload(page, tmp_path / "large.csv", table.to_csv(index=False).encode())
    assert (tmp_path / "large.csv").stat().st_size > 11e6
    expect(caption(page)).to_contain_text("120 of 120 rows")


def test_japanese_names_and_a_change_of_menus_reach_the_saved_files(page, info, tmp_path):
    table = pd.DataFrame(VALUES, columns=["長さ", "幅"])
    upload(page, tmp_path / "調査.csv", table.to_csv(index=False).encode())
    expect(caption(page)).to_contain_text("Column 1 is 長さ")
    with lab.new_picture(page):
        page.get_by_label("groups", exact=True).select_option("3")
    for what in ("groups", "report"):
        page.get_by_role("button", name=f"Save the {what}").click()
        expect(page.get_by_text(f"Saved the {what}")).to_be_visible()
        lab.settle(page)
    groups, report = saved(info, "調査*")
    assert set(pd.read_csv(groups)["group"]) == {0, 1, 2}
    assert "調査.csv" in report.read_text(encoding="utf-8")


def test_the_menus_solve_a_mystery(info, chromium):
    cell = """import clusterlessons as cl
cl.widgets.TableAuditor({"B": cl.read_table(cl.datasets.example_file("mystery_b.csv"))})"""
    with lab.notebook(chromium, info, lab.write_notebook(info, "mystery.ipynb", cell)) as page:
        lab.run_all(page)
        for column, scale in {2: "log", 3: "log", 4: "log"}.items():
            with lab.new_picture(page):
                page.locator(".clusterlessons-widget select").nth(column).select_option(scale)
        expect(caption(page)).to_contain_text(re.compile("2 found.*tried on this table: 4"))
