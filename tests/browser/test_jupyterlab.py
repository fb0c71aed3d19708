"""The lessons in real JupyterLab."""

import re
import urllib.error
import urllib.request

import lab
import pytest
from playwright.sync_api import expect

from tools.lesson_forms import SOURCES


def test_the_server_wants_its_token(info):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{info['url']}api/contents")


def test_the_server_opens_on_the_first_lesson(info, chromium):
    page = chromium.new_page()
    page.goto(f"{info['url']}?token={info['token']}")
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
    page.close()


@pytest.mark.slow
def test_stepping_and_dragging_a_center(info, chromium):
    with lab.notebook(chromium, info, "01_lloyds_algorithm.ipynb") as page:
        lab.run_all(page)
        picture = page.locator(lab.PICTURE)
        expect(picture).to_have_attribute("alt", re.compile("ends at cost 157.8"))
        with lab.new_picture(page):
            lab.slide(page, page.locator(".widget-slider", has_text="step"), 0)
        first = picture.get_attribute("alt")
        assert first.startswith("Each point goes to its nearest starting center")
        still = picture.screenshot()
        with lab.new_picture(page):
            lab.drag(page, picture, (0.22, 0.55), (0.4, 0.2))
        assert picture.get_attribute("alt") != first
        assert picture.screenshot() != still


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
@pytest.mark.slow
def test_run_all_and_both_ends_of_every_slider(source, info, chromium):
    with lab.notebook(chromium, info, f"{source.stem}.ipynb") as page:
        lab.run_all(page)
        if "widgets." in source.read_text(encoding="utf-8"):  # a case study has none
            expect(page.locator(lab.PICTURE).first).to_be_visible()
        widgets = page.locator(".jp-OutputArea-output", has=page.locator(lab.PICTURE))
        for number, widget in enumerate(widgets.all()):
            for slider in widget.locator(".widget-slider:visible").all():
                lab.slide(page, slider, 1)
                lab.settle(page)
                for end in (0, 1):
                    with lab.new_picture(page, number):
                        lab.slide(page, slider, end)
        problems = "[data-mime-type='application/vnd.jupyter.stderr'], mjx-merror"
        assert page.locator(problems).all_inner_texts() == []
        assert "model not found" not in page.locator(".jp-Notebook").inner_text()
