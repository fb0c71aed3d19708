import numpy as np
import pandas as pd
import pytest

from clusterlessons.verdict.prepare import prepare
from clusterlessons.verdict.suspects import missing_codes, suspicion

RNG = np.random.default_rng(0)
N = 200
HEIGHTS = RNG.normal(170, 10, N)
TABLE = pd.DataFrame({"height": HEIGHTS, "mass": RNG.normal(70, 10, N)})


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("x", RNG.permutation(N), "an ID"),
        ("x", np.repeat(np.arange(50), 4), "an ID"),
        ("x", np.r_[500:600, 2000:2100], "an ID"),
        ("x", 17_001 + 2 * np.r_[0:100, 500:598, 7, 7], "an ID"),
        ("Year", np.tile([1990, 2020], N // 2), "dates"),
        ("x", ["[98]"] * 30 + [f"1.{i}" for i in range(N - 30)], "text, such as '[98]'"),
        ("patientID", RNG.choice(10**5, N, replace=False), "an ID"),
        ("zip code", RNG.integers(10_000, 99_999, N), "codes"),
        ("countrycode2", np.repeat([2, 20, 200, 710], N // 4), "codes"),
        ("x", RNG.choice(["red", "blue"], N), "categories"),
        ("x", 0.1, "constant"),
        ("x", np.where(np.arange(N) < 20, HEIGHTS, np.nan), "mostly empty"),
        ("x", None, "mostly empty"),
        ("x", [f"no. {i}" for i in range(N)], "text, such as 'no. 0'"),
        ("x", pd.date_range("2020-01-01", periods=N), "dates"),
        ("x", pd.Categorical(RNG.integers(5, size=N)), "categories"),
    ],
)
def test_a_column_that_measures_nothing_is_left_out_with_its_reason(name, column, reason):
    prepared = prepare(TABLE.assign(**{name: column}))
    assert list(prepared.data) == ["height", "mass"] and len(prepared.rows) == N
    assert reason in prepared.left_out_columns[name]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("number of visits", RNG.poisson(20, N)),
        ("income", RNG.lognormal(10, 1, N).round()),
        ("humid", RNG.choice(10**6, N, replace=False)),
        ("price", np.sort(RNG.choice(10**6, N, replace=False)) + 2 * 10**6),
        ("hours", RNG.choice([18, 20, 38, 40], N)),
        ("age", np.sort(RNG.integers(18, 80, N))),
    ],
)
def test_whole_number_measurements_are_kept(name, values):
    assert suspicion(name, values.astype(float)) is None


@pytest.mark.parametrize("codes", [[-999], [999], [-1], [-999.9], [-999, -998], [-99, 9999]])
def test_codes_for_missing_are_found(codes):
    assert missing_codes(np.r_[HEIGHTS, np.repeat(codes, 10)]) == codes


@pytest.mark.parametrize(
    "values",
    [
        RNG.integers(40, 100, 2000),
        RNG.integers(-1, 10, 2000),
        np.r_[HEIGHTS, 5000],
        np.r_[HEIGHTS, np.zeros(40)],
        np.r_[RNG.poisson(0.5, N), 9],
        RNG.normal([-6, 6] * N).round(),
    ],
)
def test_real_values_are_not_taken_for_codes(values):
    assert missing_codes(values.astype(float)) == []


@pytest.mark.parametrize("n", [30, 100, 400, 3_000])
def test_measurements_are_not_taken_for_counters_however_densely_they_lie(n):
    rng = np.random.default_rng(n)
    for width in n * np.geomspace(0.05, 50, 60):
        for values in (rng.normal(0, width, n), rng.uniform(0, width, n)):
            assert suspicion("x", values.round()) is None


@pytest.mark.parametrize("columns", [None, ["a", "b"]])
def test_a_subject_with_uneven_visits_is_found_under_any_name(columns):
    rng = np.random.default_rng(0)
    who = np.repeat(np.arange(150), rng.choice([2, 3, 3, 4], 150))
    table = pd.DataFrame(rng.normal(0, 3, (150, 2))[who] + rng.normal(size=(len(who), 2)))
    prepared = prepare(table.set_axis(["a", "b"], axis=1).assign(pers=7_000 + who), columns)
    assert prepared.subject == "pers" and prepared.sources == ["a", "b"]


def test_each_row_left_out_has_a_reason():
    table = TABLE.astype({"mass": "Float64"})
    table.loc[3, "mass"], table.loc[5, "height"], table.loc[7, "height"] = pd.NA, np.inf, -999
    prepared = prepare(table)
    assert {why: at.tolist() for why, at in prepared.left_out_rows.items()} == {
        "missing value in 'height', 'mass'": [3, 5, 7]
    }
    assert len(prepared.rows) == N - 3


def test_named_columns_are_used_without_guessing():
    prepared = prepare(TABLE.assign(id=range(N)), ["id", "mass"])
    assert list(prepared.data) == ["mass", "id"] and list(prepared.left_out_columns) == ["height"]


def test_objects_that_are_numbers_and_names_that_repeat():
    table = pd.DataFrame([[1.5, 2], [None, 3.5], [2.5, pd.NA], [4.5, 7], [3, 1]], dtype=object)
    prepared = prepare(table.set_axis(["a", "a"], axis=1))
    assert prepared.data.to_dict("list") == {"a": [1.5, 4.5, 3], "a (again)": [2, 7, 1]}


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        (TABLE, ["heigth"], "'heigth', which the table lacks"),
        (TABLE, [], "columns is empty"),
        (TABLE.assign(name=[f"row {i}" for i in range(N)]), ["name"], "holds text"),
        (pd.DataFrame({"name": ["a", "b"]}), None, "no column of measurements"),
        (TABLE[:0], None, "no rows"),
        ([1, 2, 3], None, "reshape"),
        (np.zeros((3, 30_000)), None, "transposed"),
    ],
)
def test_bad_input_is_explained(table, columns, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, columns)


def test_a_word_among_numbers_is_a_gap_that_the_most_similar_row_fills():
    table = TABLE.assign(twice=2 * HEIGHTS, again=HEIGHTS.astype(object))
    table.loc[0, "again"] = "n.d."
    prepared = prepare(table.drop(columns="mass"))
    assert np.isnan(prepared.data.loc[0, "again"])
    assert prepared.numbers[0, 2] == pytest.approx(HEIGHTS[0], abs=0.5)


@pytest.mark.parametrize(
    ("name", "sd", "subject"), [("who", 0.1, "who"), ("region", 1, None), ("patient", 1, "patient")]
)
def test_only_a_subject_keeps_its_rows_together(name, sd, subject):
    rng, who = np.random.default_rng(0), np.arange(N) // 5
    table = pd.DataFrame(rng.normal(0, 1.3, (40, 3))[who] + rng.normal(0, sd, (N, 3)))
    table = table.assign(**{name: [f"no. {i}" for i in who], "tags": [["a"]] * N})
    assert prepare(table).subject == subject
