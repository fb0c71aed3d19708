"""Lesson 16: feedback, the widgets, the cells for any table, and conclusions under other seeds."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from support import accepts, feedback, pixels

import clusterlessons as cl
from tools import simulate_tables

SEEDS = range(1, 3)
MYSTERIES = {n: cl.read_table(cl.datasets.example_file(f"mystery_{n.lower()}.csv")) for n in "AB"}


def quartiles(summary=lambda x: np.nanpercentile(x, [25, 50, 75]), groups=lambda g: set(g) - {-1}):
    return lambda values, labels: [summary(values[labels == j]) for j in sorted(groups(labels))]


def filled_with(other):
    def put_back(used, labels):
        rest = iter(labels)
        return [next(rest) if is_used else other for is_used in used]

    return put_back


def prepare_with_pandas(X, code, logged):
    table = pd.DataFrame(X).replace(code, np.nan)
    used = table.count(axis=1) > X.shape[1] / 2
    table = table[used].apply(lambda x: np.log(x) if x.name in logged else x)
    table = (table - table.mean()) / table.std(ddof=0)
    complete = table.dropna()
    rows = [
        row.fillna(complete.loc[((complete - row) ** 2).sum(axis=1).idxmin()])
        for _, row in table.iterrows()
    ]
    return pd.DataFrame(rows), used


def prepare_with_n_minus_1(X, code, logged):
    Z, used = prepare_with_pandas(X, code, logged)
    n = (np.isfinite(X) & ~np.isin(X, code))[used].sum(axis=0)
    return Z * np.sqrt((n - 1) / n), used


def blanks_in_place(values, code):
    values[values == code] = np.nan
    return np.log10(values)


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("log_scale", blanks_in_place, "changed its argument values"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    def with_pandas(values, labels):
        return pd.Series(values).groupby(labels).quantile([0.25, 0.5, 0.75]).unstack().loc[0:]

    assert accepts("log_scale", lambda x, code: np.where(x == code, np.nan, np.log10(x)))
    assert accepts("log_scale", lambda x, code: np.log10(pd.Series(x).replace(code, np.nan)))
    assert accepts("group_quartiles", with_pandas)
    assert accepts("group_quartiles", quartiles())
    assert accepts("prepare_table", prepare_with_pandas)
    assert accepts("prepare_table", prepare_with_n_minus_1)
    assert accepts("put_back", filled_with(-1))


def test_the_bundled_files_come_from_their_script():
    for name, text in simulate_tables.files().items():
        assert cl.datasets.example_file(name).read_text(encoding="utf-8") == text
    with pytest.raises(ValueError, match="Choose from.*riders.csv"):
        cl.datasets.example_file("riders")


def audited(table, columns, logs, seed):
    data = table[columns].replace(-999, np.nan)
    data[logs] = np.log10(data[logs])
    return cl.audit(data, columns=columns, rng=seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_other_riders_give_three_stable_groups_that_differ_in_renewal(seed):
    riders = simulate_tables.riders(np.random.default_rng(seed))
    columns = ["rides", "minutes per ride", "weekend %"]
    result = audited(riders, columns, columns[:2], seed)
    assert result.k == audited(riders, columns, [], seed).k == 3
    assert result.valleys.score > 3 and result.stability.min() > 0.9
    assert np.ptp((riders["renewed"] == "yes").groupby(result.labels).mean().loc[0:]) > 0.3


@pytest.mark.parametrize("seed", SEEDS)
def test_two_groups_of_the_bundled_riders_merge_without_ride_lengths(seed):
    riders = simulate_tables.riders(np.random.default_rng(0))
    columns = ["rides", "minutes per ride", "weekend %"]
    assert audited(riders, columns[:2], columns[:2], seed).k == 3
    assert audited(riders, columns[::2], ["rides"], seed).k == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_the_mysteries_keep_their_answers(seed):
    shops, wells = MYSTERIES.values()
    sizes, chemicals = list(shops)[1:4], list(wells)[1:4]
    assert not any(audited(shops, sizes, logs, seed).clustered for logs in ([], sizes))
    for logs in ([], chemicals):
        result = audited(wells, chemicals, logs, seed)
        assert result.k == 2 and set(result.gap_columns) == {"nitrate", "iron"}
        assert result.profile["nitrate"].idxmax() == result.profile["iron"].idxmin()
    assert not any(audited(wells, [name], [name], seed).clustered for name in chemicals)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_survey_has_no_kinds_and_its_slices_differ_in_age(seed):
    survey = cl.datasets.health_survey()
    risks = ["systolic pressure (mmHg)", "cholesterol (mg/dL)", "weight (kg)"]
    for table in (survey, np.log10(survey[risks])):
        assert accepts("clinic_labels", cl.audit(table, columns=risks, rng=seed).labels)
    labels = cl.audit(survey, columns=risks, k=3, rng=seed).labels
    slices = survey[[risks[0], "age (years)"]].groupby(labels).median().loc[0:]
    assert slices.idxmax().nunique() == 1


@pytest.mark.parametrize(("name", "seed"), list(product("AB", SEEDS)))
def test_the_recipe_makes_a_cluster_of_the_code(name, seed):
    X, coded = cl.standardize(MYSTERIES[name]), MYSTERIES[name].iloc[:, -1] == -999
    labels = KMeans(3, n_init=20, random_state=seed).fit_predict(X)
    assert cl.silhouette(X, labels).mean() > 0.4
    assert max(((labels == j) == coded).mean() for j in range(3)) > 0.98


def choose(widget, *scales):
    with widget.changing():
        for control, scale in zip(widget.study.menus.values(), scales):
            control.value = scale
    return widget.caption.value


def test_the_widget_solves_the_mysteries_and_counts_each_choice_once():
    widget = cl.widgets.TableAuditor(MYSTERIES)
    first = pixels(widget)
    assert "No evidence of separate groups, unless -999" in widget.caption.value
    widget.chosen.value = "B"
    assert "There is evidence" in widget.caption.value
    assert "There is evidence" in choose(widget, "left out", "log", "log", "log")
    assert "2 found" in choose(widget, "left out", "log", "log", "left out", "left out")
    assert widget.axes[0].get_xlabel() == "log nitrate"
    assert "Choose at least one" in choose(widget, *["left out"] * 5)
    assert "3, of which 3 showed" in choose(widget, "left out", "log", "log", "log", "as recorded")
    widget.chosen.value = "A"
    assert np.array_equal(pixels(widget), first)


def test_no_choice_of_the_shops_sizes_shows_a_gap():
    sizes = list(MYSTERIES["A"])[1:4]
    for columns in [*combinations(sizes, 1), *combinations(sizes, 2)]:
        for logs in ([], list(columns)):
            assert not audited(MYSTERIES["A"], list(columns), logs, 0).clustered


def test_the_widget_offers_only_logarithms_that_exist():
    table = pd.DataFrame({"$a$": [0, 1.5, 7], "b": [-2.5, 1, 4], "c": [1.5, 2, 9], "d": "text"})
    widget = cl.widgets.TableAuditor({"mine": table})
    offered = [control.options[1:-1] for control in widget.study.menus.values()]
    assert offered == [("log(1 + x)",), (), ("log",), ()]
    assert "Too few rows" in choose(widget, "log(1 + x)")
    assert "No result" in cl.widgets.TableAuditor({"mine": table[["d"]]}).caption.value
