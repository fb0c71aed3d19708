"""Wherever a frame meets centers, labels, weights or a fitted null, its names count."""

import numpy as np
import pandas as pd
import pytest

import clusterlessons as cl

POINTS, GROUPS = cl.datasets.blobs([[0, 9], [9, 0]], 6, rng=0)
NAMES = list("abcdefghijkl")
TABLE, LABELS = pd.DataFrame(POINTS, NAMES, ["u", "v"]), pd.Series(GROUPS, NAMES)
CENTERS = TABLE.iloc[[LABELS.argmin(), LABELS.argmax()]]
SHUFFLE = np.random.default_rng(0).permutation(12)


def drawn(ax):
    marks = [line.get_xydata() for line in ax.lines] + [c.get_offsets() for c in ax.collections]
    return np.vstack(marks).ravel().tolist() + [text.get_text() for text in ax.texts]


WITH_CENTERS = {
    "assign": cl.assign,
    "update": lambda X, c: cl.update(X, [0] * 12, c),
    "lloyd_steps": lambda X, c: next(cl.lloyd_steps(X, c)).centers,
    "kmeans": lambda X, c: cl.kmeans(X, 2, init=c).centers,
    "fuzzy_memberships": cl.fuzzy_memberships,
    "assign_or_open": lambda X, c: cl.assign_or_open(X, c, 50)[0],
    "mismatches": cl.mismatches,
    "clusters": lambda X, c: drawn(cl.plots.clusters(X, centers=c)),
    "center_weights": lambda X, c: drawn(cl.plots.center_weights(X, c, [1, -1])),
    "rival_centers": lambda X, c: drawn(cl.plots.rival_centers(X, c, c)),
}
WITH_LABELS = {
    "update": lambda X, labels: cl.update(X, labels, CENTERS),
    "wcss": cl.wcss,
    "bcss": cl.bcss,
    "vrc": cl.vrc,
    "silhouette": cl.silhouette,
    "cluster_medians": cl.cluster_medians,
    "kernel_distances": lambda X, labels: cl.kernel_distances(X @ X.T, labels),
    "weighted_kmeans": lambda X, labels: cl.weighted_kmeans(X, labels + 1, 1).centers,
    "gaussian_clusters": lambda X, labels: cl.gaussian_clusters(X, labels)(X, 0),
    "stability": lambda X, labels: cl.stability(X, lambda X, _: X["u"] > 4, labels=labels, rng=0),
    "clusters": lambda X, labels: drawn(cl.plots.clusters(X, labels)),
    "number_line": lambda X, labels: drawn(cl.plots.number_line(X[["u"]], NAMES, labels)),
    "silhouette_plot": lambda X, labels: drawn(cl.plots.silhouette_plot(X["u"] / 20, labels)),
    "clock": lambda X, labels: drawn(cl.plots.clock(X["u"], labels)),
    "vote_table": lambda X, labels: (
        cl.plots.vote_table((X > 4).map({True: "y", False: "n"}.get), labels).images[0].get_array()
    ),
    "center_weights": lambda X, labels: drawn(cl.plots.center_weights(X, X, labels - 0.5)),
    "segment_map": lambda X, labels: [p.center for p in cl.plots.segment_map(X, labels).patches],
    "silhouette_map": lambda X, labels: (
        cl.plots.silhouette_map(X, labels).collections[0].get_array()
    ),
    "shared_points": lambda X, labels: drawn(cl.plots.shared_points(X, pd.get_dummies(labels))),
}


@pytest.mark.parametrize("call", WITH_CENTERS.values(), ids=WITH_CENTERS)
def test_centers_are_matched_by_column_name(call):
    assert np.array_equal(call(TABLE, CENTERS[["v", "u"]]), call(TABLE, CENTERS.to_numpy()))
    with pytest.raises(ValueError, match="'w' in its columns where X has 'v'"):
        call(TABLE, CENTERS.rename(columns={"v": "w"}))


@pytest.mark.parametrize("call", WITH_LABELS.values(), ids=WITH_LABELS)
def test_labels_are_matched_by_index(call):
    assert np.array_equal(call(TABLE, LABELS.iloc[SHUFFLE]), call(TABLE, GROUPS))
    with pytest.raises(ValueError, match="'z' in its index where X has 'a'"):
        call(TABLE, LABELS.rename({"a": "z"}))


def test_fresh_numbers_beside_a_filtered_frame_go_by_position():
    kept = pd.DataFrame(POINTS, columns=["u", "v"]).drop([0, 5])
    groups = np.delete(GROUPS, [0, 5])
    right = cl.wcss(kept.to_numpy(), groups)
    assert cl.wcss(kept, pd.Series(groups)) == right
    assert cl.wcss(kept.reset_index(drop=True), pd.Series(groups, kept.index)) == right
    assert cl.assign(kept, pd.DataFrame(CENTERS.to_numpy())).tolist() == groups.tolist()


def test_fresh_numbers_beside_a_shuffled_frame_could_mean_either():
    shuffled, labels = pd.DataFrame(POINTS).iloc[SHUFFLE], pd.Series(GROUPS)
    with pytest.raises(ValueError, match=r"labels.loc\[X.index\].*labels.to_numpy\(\)"):
        cl.wcss(shuffled, labels)
    assert cl.wcss(shuffled, labels.loc[shuffled.index]) == pytest.approx(cl.wcss(POINTS, GROUPS))


def test_a_repeated_index_must_agree_row_for_row():
    table, labels = TABLE.set_axis(list("ab") * 6), LABELS.set_axis(list("ab") * 6)
    assert cl.wcss(table, labels) == cl.wcss(POINTS, GROUPS)
    with pytest.raises(ValueError, match="one to one"):
        cl.wcss(table, labels.sort_index())


def test_a_fitted_null_follows_the_names():
    null, moved = cl.gaussian_clusters(TABLE, LABELS), TABLE.iloc[SHUFFLE, ::-1]
    assert null(moved, 0).equals(null(TABLE, 0).iloc[SHUFFLE, ::-1])
    with pytest.raises(ValueError, match="fitted to"):
        null(TABLE.rename(columns={"v": "w"}), 0)


def test_stability_matches_the_series_that_its_method_returns():
    assert cl.stability(TABLE, lambda X, _: (X["u"] > 4).sort_values(), rng=0).min() == 1
    by_name = cl.stability(TABLE, lambda X, _: X["u"][::-1] > 4, labels=GROUPS, rng=0)
    assert by_name.min() == 1
