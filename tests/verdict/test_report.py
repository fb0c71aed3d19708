"""The report as its reader meets it: does it point to the right rows, columns and view?"""

import io

import numpy as np
import pandas as pd

import clusterlessons as cl
from clusterlessons.verdict.describe import flat_view, gap_columns
from clusterlessons.verdict.report import sections

GROUPS = np.repeat([0, 1], [120, 80])


def noise(d):
    return np.random.default_rng(0).normal(size=(len(GROUPS), d))


def test_rows_are_named_as_the_file_numbers_them_and_listed_once():
    table = pd.DataFrame(noise(6), columns=list("abcdef"))
    table.loc[4, "b":] = np.nan
    table.loc[9, "a"] = 12_345_678
    text = "Spring survey\n\n" + table.to_csv(index=False)
    assert text.splitlines()[13 - 1].startswith("12345678") and text.splitlines()[8 - 1][-1] == ","
    verdict, *_, used = sections(cl.audit(io.BytesIO(text.encode()), rng=0))
    assert "12,345,678 in row 13 of column 'a'" in " ".join(verdict.paragraphs)
    assert used.rows == [["1 row: 8", "missing value in 'b', 'c', 'd' and 2 more"]]


def test_a_flag_marks_a_group_by_its_share_even_if_the_medians_agree():
    table = pd.DataFrame({"x": noise(1)[:, 0] + 12 * GROUPS, "smokes": np.arange(200) >= 164})
    groups = sections(cl.audit(table, k=2, rng=0))[1]
    in_second = cl.audit(table, k=2, rng=0).labels == 1
    assert f"smokes: {table.smokes[in_second].mean():.0%} of its rows" in groups.rows[1][-1]
    assert table.smokes[in_second].median() == table.smokes[~in_second].median()


def test_the_steps_of_a_flag_are_explained_when_the_picture_shows_them():
    table = pd.DataFrame({"x": noise(1)[:, 0], "flag": GROUPS})
    assert "are not gaps" in " ".join(sections(cl.audit(table, rng=0))[0].paragraphs)
    assert "are not gaps" not in " ".join(sections(cl.audit(noise(2), rng=0))[0].paragraphs)


def test_the_headline_names_neither_a_bystander_nor_a_rating():
    valleys, X = cl.valley_test(noise(3), rng=0), noise(3)
    X[:, 1] += 9 * GROUPS
    assert gap_columns(X, GROUPS, valleys).tolist() == [1]
    X[:, 1] = 2 * GROUPS + np.arange(200) % 2
    assert gap_columns(X, GROUPS, valleys).tolist() == []


def test_the_picture_takes_the_components_in_which_the_groups_differ():
    first, second = noise(2).T
    X = noise(12)[:, ::-1] / 9 + np.column_stack([first] * 6 + [second] * 4 + [2 * GROUPS] * 2)
    view = flat_view(pd.DataFrame(X), np.zeros(12, bool), GROUPS)
    assert view.shape[1] == 2 and view.columns[1].startswith("component 3 ")
    assert abs(np.corrcoef(view.iloc[:, 1], GROUPS)[0, 1]) > 0.95
