from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from scipy.stats import chisquare

import clusterlessons as cl
from clusterlessons.significance import cooccurrence
from clusterlessons.significance.swaps import free_blocks

LOWER = "100001100 100110001 010011000 011001001 000010100 000110100"
SPARSE = "110010011 111100100 110001011 110110101 110100001 111010010 " + LOWER
DENSE = "111111111 111111111 110111111 111111111 111111011 111111111 " + LOWER


@settings(derandomize=True, deadline=None, database=None)
@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8)), st.sampled_from([None, 0, 50])
)
def test_margins_hold_and_the_input_stays(M, n_swaps):
    before = M.copy()
    drawn = cl.swap_randomize(M, 0, n_swaps=n_swaps)
    assert all(np.array_equal(drawn.sum(axis), M.sum(axis)) for axis in (0, 1))
    assert np.array_equal(M, before) and drawn.dtype == M.dtype


def test_free_blocks_hold_exactly_the_cells_that_can_change():
    by_margins = defaultdict(list)
    for cells in product([False, True], repeat=12):
        M = np.reshape(cells, (4, 3))
        by_margins[*M.sum(0), *M.sum(1)].append(M)
    for tables in by_margins.values():
        free = np.zeros((4, 3), bool)
        for block in free_blocks(tables[0]):
            free[np.ix_(*block)] = True
        assert np.array_equal(free, np.any(tables, axis=0) & ~np.all(tables, axis=0))


@pytest.mark.parametrize(
    "M, n_tables",
    [
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], 5),
        ([[1, 0], [0, 1]], 2),
        (1 - np.eye(3, dtype=int), 6),
        ([[1, 1, 1, 0], [1, 1, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0]], 4),
    ],
)
def test_every_table_is_equally_likely(M, n_tables):
    counts = Counter(cl.swap_randomize(M, seed).tobytes() for seed in range(3000))
    assert len(counts) == n_tables
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("rows, exact", [(SPARSE, 0.3432), (DENSE, 0.9076)])
def test_exact_pvalues_counted_over_all_tables(rows, exact):
    M = np.array([list(row) for row in rows.split()], dtype=int)
    test = cl.randomization_test(
        M, lambda M: M[:, 0] @ M[:, 1], cl.swap_randomize, n_resamples=4999, rng=0
    )
    assert test.pvalue == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("chances", [0.03, 0.9, np.tile([[0.95], [0.05]], (30, 1))])
def test_the_default_forgets_the_start(chances):
    M = np.random.default_rng(0).random((60, 40)) < chances
    draws = np.array([cl.swap_randomize(M, seed) for seed in range(200)])
    from_start, from_each_other = (draws != M).mean(), (draws[1:] != draws[:-1]).mean()
    assert from_start == pytest.approx(from_each_other, rel=0.03)


@pytest.mark.parametrize("M", [[[1, 1], [1, 0]], np.tri(60)])
def test_a_table_without_swaps(M):
    assert np.array_equal(cl.swap_randomize(M, 0), M)
    assert cl.swap_test(M, 2, n_init=1, rng=0).pvalue == 1


def test_a_large_table_with_almost_no_swaps_is_refused():
    with pytest.raises(ValueError, match="too few to randomize"):
        cl.swap_randomize(np.tri(400, k=1) - np.eye(400), 0)


def test_failed_attempts_count():
    changed = [cl.swap_randomize(np.eye(2), seed, n_swaps=1)[0, 1] for seed in range(400)]
    assert np.mean(changed) == pytest.approx(0.5, abs=0.1)


def test_southern_women():
    women = cl.datasets.southern_women()
    test = cl.swap_test(women, 2, algorithm="hartigan", rng=0)
    assert (round(test.statistic, 1), test.pvalue) == (31.3, 0.01)
    assert test.null_mean == pytest.approx(39.5, abs=0.5) and test.z < -6
    assert cl.swap_randomize(women, 0).sum(axis=1).equals(women.sum(axis=1))


def test_draws_may_have_fewer_distinct_rows_than_k():
    M = [[1, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1]]
    assert cl.swap_test(M, 4, rng=0).pvalue == 1


def test_only_zeros_and_ones():
    with pytest.raises(
        ValueError, match="M must hold only 0 and 1, but has 2 in row 1, column 'b'"
    ):
        cl.swap_test(pd.DataFrame({"a": [0, 1], "b": [1, 2]}), 2)
    with pytest.raises(ValueError, match="missing value"):
        cl.swap_randomize([[0, np.nan]])
    with pytest.raises(ValueError, match="n_swaps must"):
        cl.swap_randomize([[0, 1]], n_swaps=-1)


@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing()),
    st.sampled_from([None, 300]),
    st.sampled_from([sparse.csr_array, sparse.csc_matrix, sparse.coo_array, sparse.lil_matrix]),
    st.sampled_from([bool, np.int8, float]),
)
def test_a_sparse_table_gives_the_draw_that_a_dense_one_does(M, n_swaps, form, dtype):
    stored = form(M.astype(dtype))
    drawn = cl.swap_randomize(stored, 0, n_swaps=n_swaps)
    assert np.array_equal(drawn.toarray(), cl.swap_randomize(M, 0, n_swaps=n_swaps))
    assert (type(drawn), drawn.dtype) == (type(stored.tocsr()), dtype)
    assert np.array_equal(stored.toarray(), M)


def test_a_table_of_ten_billion_cells_is_never_made_dense():
    M = sparse.random_array((10**5, 10**5), density=2e-6, rng=0) > 0
    drawn = cl.swap_randomize(M, 0)
    assert all(np.array_equal(drawn.sum(axis), M.sum(axis)) for axis in (0, 1))
    assert (drawn * M).nnz < 5 and cl.frequent_pairs(M, 1) == sparse.triu(M.T @ M, 1).nnz
    assert cl.swap_test(M, 2, n_resamples=2, n_init=1, rng=0).statistic < M.nnz


@pytest.mark.parametrize("form", [np.array, sparse.coo_matrix])
@pytest.mark.parametrize("least", [1, 3])
def test_frequent_pairs_counted_a_few_columns_at_a_time(form, least, monkeypatch):
    monkeypatch.setattr(cooccurrence, "PAIRS_AT_ONCE", 50)
    counts = np.random.default_rng(0).poisson(0.3, (40, 30))
    together = np.triu(np.sign(counts).T @ np.sign(counts), 1)
    assert cl.frequent_pairs(form(counts), least) == (together >= least).sum()


def test_a_sparse_swap_test_agrees_with_the_dense_one():
    M = cl.datasets.binary_groups(rng=0)[0]
    dense, stored = (cl.swap_test(A, 4, n_resamples=19, rng=0) for A in (M, sparse.csr_array(M)))
    assert stored.statistic == pytest.approx(dense.statistic) and stored.pvalue == 0.05
    assert stored.null_mean == pytest.approx(dense.null_mean, rel=0.01)
    assert cl.swap_test(sparse.csr_array(np.tri(6)), 2, n_resamples=3, rng=0).pvalue == 1


def test_bad_sparse_tables():
    twice = sparse.coo_array(([1, 1, 0], ([1, 1, 0], [2, 2, 0])))  # and a stored zero
    with pytest.raises(ValueError, match="has 2 in row 1, column 2"):
        cl.swap_randomize(twice)
    assert cl.swap_randomize(twice / 2).nnz == 1
    with pytest.raises(ValueError, match="A has nan in row 0, column 1"):
        cl.frequent_pairs(sparse.csr_array([[0, np.nan]]))
    with pytest.raises(ValueError, match="rows and columns"):
        cl.swap_randomize(sparse.coo_array([1, 0]))
    with pytest.raises(ValueError, match="only 2 distinct rows"):
        cl.swap_test(sparse.csr_array([[1, 0], [0, 1], [1, 0]]), 3)
    with pytest.raises(ValueError, match="needs a dense table"):
        cl.swap_test(sparse.eye_array(3), 2, algorithm="hartigan")
