"""The manual covers what exists, and its links lead somewhere. pytest runs its examples."""

import csv
import re
from pathlib import Path

import pytest

import clusterlessons as cl
from tools.build_lessons import CARDS, recall_cards
from tools.lesson_forms import SOURCES, prose_of

ROOT = Path(__file__).resolve().parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_api_page_has_every_public_name():
    assert [name for name in cl.__all__ if not re.search(f"`{name}[`(]", read("docs/api.md"))] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https://)([^)#\s]+)", read(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_the_readme_and_the_misconceptions_have_each_lesson(source):
    title = re.search(r"# (.+)", prose_of(source))[1]
    assert f"notebooks/{source.stem}.ipynb" in read("README.md")
    assert f"## {title}\n" in read("docs/misconceptions.md")


def test_the_anki_file_is_in_step_and_has_every_card():
    text = read(CARDS)
    assert text == recall_cards(), "run: python tools/build_lessons.py 00"
    cards = list(csv.reader((line for line in text.splitlines() if line[0] != "#"), delimiter="\t"))
    written = [prose_of(source).partition("## Recall cards")[2] for source in SOURCES]
    assert len(cards) == "".join(written).count("<summary>") == len({front for front, *_ in cards})
    assert all(len(card) == 3 and all(card) for card in cards)
    assert "$" not in text and r"\(\sum_i \lVert x_i - c_{\ell_i} \rVert^2\)" in text
