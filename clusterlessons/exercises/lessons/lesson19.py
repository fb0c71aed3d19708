"""Checks for case study 19, gamma-ray bursts."""

from typing import Any

import numpy as np
from scipy import stats

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.datasets.case_studies import gamma_ray_bursts
from clusterlessons.exercises.agreement import agrees_with
from clusterlessons.exercises.attempt import Attempt
from clusterlessons.exercises.compare import as_floats, close, wrong_form
from clusterlessons.exercises.exercise import Exercise, function, labeling, number
from clusterlessons.exercises.wording import NotYet, describe, returned, show
from clusterlessons.scaling import standardize


def _raw() -> Floats:
    columns = gamma_ray_bursts()[["T90 (s)", "fluence 3 (erg/cm2)", "fluence 2 (erg/cm2)"]]
    duration, high, low = columns[(columns > 0).all(axis=1)].to_numpy().T
    return np.column_stack([duration, high / low])


def _two(X: Floats) -> Labels:
    return kmeans(X, 2, rng=0).labels


def _pair(answer: Any) -> Floats:
    if as_floats(answer).shape != (2,):
        raise NotYet(f"Give a list of two numbers, duration alone first. You gave {show(answer)}.")
    return as_floats(answer)


def _judge_components(answer: Any) -> None:
    for k, right, columns in zip(_pair(answer), (2, 3), ("duration alone", "both columns")):
        if k != right:
            raise NotYet(
                f"For {columns} it is not {k:g}. Use the given function mixture on the logs, and "
                "take the k with the lowest BIC. A list's first entry is at position 0, not 1."
            )


def _judge_gains(answer: Any) -> None:
    gains, right = _pair(answer), np.array([-10, 21.5])
    if (np.abs(gains - right) <= 3).all():
        return
    advice = "Fit to X[early], and score X[~early]."
    if (np.abs(gains + right) <= 3).all():
        advice = "The signs are reversed. Subtract the log-likelihood of two from that of three."
    elif (np.abs(1159 * gains - right) <= 3).all():
        advice = "Those are means for one burst. Add up over the later bursts."
    raise NotYet(f"They are not {show(gains)}. {advice}")


def _densities(X: Floats, classes: Floats) -> Floats:
    """Indexed by the column of X, the row of X and the class."""
    shapes = classes.T[1:]
    return np.array([stats.skewnorm.pdf(X[:, :1], *shapes[:3]), stats.t.pdf(X[:, 1:], *shapes[3:])])


def _mixed(X: Floats, classes: Floats) -> Floats:
    return np.asarray(_densities(X, classes).prod(axis=0) @ classes[:, 0])


_CLASSES = np.array(
    [[0.2, 4, -20, 1, 3, 30, 0.5], [0.5, -3, 0, 2, 2, 0, 1], [0.3, 0, 20, 0.5, 9, -30, 2]]
)
_NEAR = np.array([[0.25, 2, 0, 1, 3, 1, 0.5], [0.75, -1, 2, 0.5, 8, 0, 2]])

LIKELIHOOD = agrees_with(
    lambda X, classes: np.log(_mixed(X, classes)).sum(),
    [
        {"X": np.array([[0.0, 1], [2, 0.5], [1, -1]]), "classes": _NEAR},
        {"X": np.array([[-19.0, 29], [-1, 2], [0, 0], [21, -28]]), "classes": _CLASSES},
    ],
    {
        lambda X, classes: np.log(_mixed(X, classes)).mean(): "Add the logs; do not average them.",
        lambda X, classes: -np.log(_mixed(X, classes)).sum(): "Leave out the minus sign.",
        lambda X, classes: np.log10(_mixed(X, classes)).sum(): "Use the natural log, np.log.",
        lambda X, classes: np.log(_mixed(X, classes).sum()): (
            "Take the log of each burst's density first, and then add up."
        ),
        lambda X, classes: np.log(_densities(X, classes).prod(axis=0) * classes[:, 0]).sum(): (
            "You took a log for each class. Add up a burst's weighted densities first."
        ),
        lambda X, classes: np.log(_densities(X, classes).prod(axis=0).sum(axis=1)).sum(): (
            "Multiply each class's density by its weight."
        ),
        lambda X, classes: np.log(_densities(X, classes).sum(axis=0) @ classes[:, 0]).sum(): (
            "You added the two columns' densities. For independent columns, multiply them."
        ),
        lambda X, classes: np.log(_densities(X, classes) @ classes[:, 0]).sum(): (
            "You mixed each column on its own. A burst has one class for both: multiply, then mix."
        ),
    },
)


def _unlike_its_class(X: Floats) -> str:
    """How draws from _CLASSES, which lie far apart in duration, fail to follow them, if so."""
    classes = np.digitize(X[:, 0], [-10, 10])
    for j, (weight, *shape) in enumerate(_CLASSES):
        own = X[classes == j]
        if abs(len(own) / len(X) - weight) > 0.03:
            return (
                f"{len(own) / len(X):.0%} of the rows have a first column near {shape[1]:g}, "
                f"where class {j} has its durations. Its weight is {weight:.0%}."
            )
        laws = {"durations": stats.skewnorm(*shape[:3]), "hardnesses": stats.t(*shape[3:])}
        for values, (name, law) in zip(own.T, laws.items()):
            if not stats.kstest(values, law.cdf).pvalue > 1e-6:
                return (
                    f"the {name} of class {j} do not follow stats.{law.dist.name} with the numbers "
                    f"{show(law.args)}. Draw both of a burst's values from its own class."
                )
    return ""


def _judge_draws(attempt: Attempt) -> None:
    rng = np.random.default_rng(0)

    def draw(classes: Floats, n: int) -> Floats:
        got = attempt(classes=classes, n=n, rng=rng)
        if fault := wrong_form(got, np.zeros((n, 2))):
            raise NotYet(f"{returned({'classes': classes, 'n': n}, got)}\n{fault}")
        return as_floats(got)

    draw(_NEAR, 5)
    if fault := _unlike_its_class(draw(_CLASSES, 6000)):
        raise NotYet(f"For\n{describe({'classes': _CLASSES, 'n': 6000})}\n{fault}")
    if close(np.ptp([np.sum(draw(_CLASSES, 50)[:, 0] < -10) for _ in range(8)]), 0):
        raise NotYet("A class has the same size in every catalog. Leave the sizes to chance too.")


EXERCISES = [
    labeling(
        "burst_labels",
        lambda: _two(np.log10(_raw())),
        {
            lambda: _two(_raw()): (
                "Those come from the raw values. The silhouette is high, but is the cut in a gap?"
            ),
            lambda: _two(standardize(np.log10(_raw()))): (
                "Those come from standardized logs. Both columns already count powers of ten."
            ),
        },
        praise="The raw values have the higher silhouette, only because a tail lies far out.",
        hints=[
            "`plots.clusters(X, labels, equal=False)` draws the clusters.",
            "Which cut passes between two crowds, and which through the thin end of one?",
        ],
    ),
    Exercise(
        "burst_components",
        _judge_components,
        praise="The count depends on the columns. Keep the BICs, to compare with later.",
        hints=["`{k: mixture(X, k).bic(X) for k in range(1, 5)}` holds the BICs for one table."],
    ),
    Exercise(
        "later_gains",
        _judge_gains,
        praise="The bump in duration did not come back. With hardness, something did.",
        hints=[
            "`X[early]` holds the early rows, and `X[~early]` the later ones.",
            "One log-likelihood is `mixture(X[early], k).score_samples(X[~early]).sum()`.",
        ],
    ),
    function(
        "rival_log_likelihood",
        LIKELIHOOD,
        praise="It is a Gaussian mixture's likelihood, with other curves in place of the bells.",
        hints=[
            "Loop over the rows of `classes`, and build up an array with one density for each "
            "burst. Take logs only after the loop.",
            "For one class, `row[0]` is the weight, and `stats.skewnorm.pdf(X[:, 0], *row[1:4])` "
            "gives the densities of all the durations.",
        ],
    ),
    number(
        "rival_bic",
        4835.7,
        {
            4843.3: "You counted 14 numbers. The weights add up to 1, so only one is free.",
            4828.1: "You counted 12 numbers. One of the weights is free too.",
            4780.0: "Use the natural logarithm of n, np.log.",
            4737.2: "That is -2 log L. Add the price of the free numbers.",
        },
        within=2,
        praise="That is lower than any number of Gaussians reached, with only two classes.",
        hints=[
            "`fit_rival(rival_log_likelihood, logs)` returns the table of classes. Give that table "
            "back to your function to get log L.",
            "Each class has six numbers for its shape. How many of the weights are free?",
        ],
    ),
    function(
        "draw_bursts",
        _judge_draws,
        praise="Now you can make catalogs in which you know the number of classes.",
        hints=[
            "`rng.multinomial(n, classes[:, 0])` draws the number of bursts in each class.",
            "For each class, draw that many durations and hardnesses, and set them side by side "
            "with `np.column_stack`. `np.vstack` joins the classes.",
        ],
    ),
    number(
        "false_thirds",
        14,
        {0: "Fit both columns, and count the catalogs where three have the lower BIC."},
        within=6,
        praise="Two classes went in, and again and again three Gaussians came out.",
        hints=["For each catalog `X`, compare `mixture(X, 3, n_init=1).bic(X)` with that of two."],
    ),
]
