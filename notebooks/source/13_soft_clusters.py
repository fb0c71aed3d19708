# %% [markdown]
r"""
# 13 · Soft clusters

Two archers shoot 200 arrows each at one target. One is an expert, the other a beginner, and both
aim at the middle. **Can we tell from the holes who shot which arrow, and say how sure we are?**

So far every point has had one label and no doubts. A **soft** clustering shares each point among
the clusters. By the end of this lesson you can

- write fuzzy memberships, and say why they are not probabilities;
- write the EM algorithm for a Gaussian mixture, and find a group inside another;
- choose the number of components by BIC, and explain why a component need not be a group.

*About 55 minutes for the core, and 25 on your own. Needs lessons [04](04_silhouette.ipynb)
(adjusted Rand index), [06](06_clusters_in_noise.ipynb) (likelihood) and
[08](08_parametric_bootstrap.ipynb) (covariance matrices).*
"""

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score

import clusterlessons as cl
from clusterlessons import plots, widgets
from clusterlessons.exercises import check, hint

plots.use_style()

# %% [markdown]
r"""
## A group inside another

We simulate the target: a tight **core** of holes in a wide **halo**. The adjusted Rand index (ARI)
judges each attempt, with 1 for the true groups and about 0 for unrelated labels. Where will k-means
put its border?
"""

# %%
holes, archer = cl.datasets.core_and_halo(rng=0)
hard = cl.kmeans(holes, 2, rng=0)
print(f"k-means: ARI {adjusted_rand_score(archer, hard.labels):.1f}")

left, right = plots.panels(2, title="No straight border separates a core from its halo")
plots.clusters(holes, archer, ax=left, title="The two archers")
plots.clusters(holes, hard.labels, hard.centers, like=archer, ax=right, title="k-means")
plt.show()

# %% [markdown]
r"""
k-means slices off one side of the halo, for an ARI of 0.1. It has two faults here. It is certain of
every point, though a hole near the middle could be either archer's. And it describes a cluster by
its center alone, though these groups have the same center. We repair one fault at a time.

## Sharing a point: fuzzy c-means

Give point $i$ a **membership** $u_{ij}$ in each cluster $j$: shares between 0 and 1 that sum to 1.
**Fuzzy c-means** (its $c$ is our $k$) seeks centers and memberships with a low

$$\text{cost} = \sum_i \sum_j u_{ij}^m \, \lVert x_i - c_j \rVert^2 .$$

The power $m$ is the **fuzziness**. At $m = 1$ it is cheapest to give the whole point to its nearest
center, and we have k-means. Above 1, sharing pays: at $m = 2$, two halves count $1/4 + 1/4$, not 1.
The cheapest memberships are then in proportion to a closeness $g$:

$$u_{ij} = \frac{g_{ij}}{g_{i,0} + \dots + g_{i,k-1}},
\qquad g_{ij} = \left( \frac{1}{\lVert x_i - c_j \rVert^2} \right)^{1/(m-1)} .$$

Put centers at 0 and 4 on a line, and a point at 1. Its squared distances are 1 and 9. With $m = 2$
the closenesses are 1 and 1/9, and the memberships 0.9 and 0.1. With $m = 3$ we take square
roots, 1 and 1/3, and get 0.75 and 0.25.

### Exercise 1: memberships

Return the table of memberships, with a row for each point and a column for each center. No point
lies exactly on a center. To divide each row of a table `g` by its sum, write
`g / g.sum(axis=1, keepdims=True)`: `keepdims` leaves the sums as a column, which broadcasts.
"""


# %%
def soft_memberships(X, centers, m):
    """Each point's share in each cluster, at fuzziness m."""
    ### BEGIN SOLUTION
    squared_distances = ((X[:, None, :] - centers) ** 2).sum(axis=2)
    g = (1 / squared_distances) ** (1 / (m - 1))
    return g / g.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %%
check("soft_memberships", soft_memberships)

# %% [markdown]
r"""
That replaces Lloyd's assign step. The update moves each center to a **weighted mean** of all the
points, in which each counts by $u_{ij}^m$:

$$c_j = \frac{\sum_i u_{ij}^m \, x_i}{\sum_i u_{ij}^m} .$$

`cl.fuzzy_cmeans` alternates the two. Here it is on the penguins of lesson 01. The paler a point,
the more evenly it is shared.
"""

# %%
measurements, species = cl.datasets.penguins()
penguins = cl.standardize(measurements[["bill length (mm)", "flipper length (mm)"]])
penguins.columns = ["bill length (z-score)", "flipper length (z-score)"]

axes = plots.panels(3, title="The fuzziness decides how sure it sounds", height=3.1, sharey=True)
for ax, m in zip(axes, [1.2, 2, 4]):
    fuzzy = cl.fuzzy_cmeans(penguins, 3, fuzziness=m, rng=0)
    print(f"m = {m}: largest membership {fuzzy.memberships.max(axis=1).mean():.2f} on average")
    bottom_to_top = fuzzy.centers[:, 1].argsort()  # so that the colors match across panels
    plots.shared_points(penguins, fuzzy.memberships[:, bottom_to_top], ax=ax, title=f"m = {m}")
plt.show()

# %% [markdown]
r"""
At the usual $m = 2$, the birds between clumps are pale, which is useful to know. But the average
bird's largest membership is 0.99, 0.81 or 0.53, depending only on our choice of $m$. So memberships
are **weights that sum to 1**, and not probabilities: nothing makes 0.8 come true 80% of the time.
Now back to the archers.
"""

# %%
fuzzy = cl.fuzzy_cmeans(holes, 2, rng=0)
print(f"fuzzy c-means: ARI {adjusted_rand_score(archer, fuzzy.labels):.1f}")

# %% [markdown]
r"""
No better. A point's largest membership is still at its nearest center, so the border is blurred
but straight. We need clusters that know their own spread.

## Clusters with a spread: Gaussian mixtures

Tell a story of how each point was made. First one of $k$ **components** is picked, component $j$
with a chance $w_j$, its **weight**. Then the point is drawn from that component's Gaussian, which
has a mean $c_j$ and a covariance matrix, the table of variances and covariances that sets its width
and tilt. This is a **Gaussian mixture**. (Its components have nothing to do with principal
components.) If $f_j(x)$ is the density of component $j$, the height of its bell at $x$, the density
of the whole is $w_0 f_0(x) + \dots + w_{k-1} f_{k-1}(x)$.

Which component made a point is a **latent variable**: part of the story, but never seen. So run the
story backward. Given a point, the chance that component $j$ made it is that component's part of the
sum. This is Bayes' rule, and the result is called a **responsibility**, or **posterior**
probability:

$$u_{ij} = \frac{w_j \, f_j(x_i)}{w_0 f_0(x_i) + \dots + w_{k-1} f_{k-1}(x_i)} .$$

Take a core and a halo on a line, both with mean 0 and weight 0.5, and with variances 1 and 9.
SciPy's `multivariate_normal(mean, covariance).pdf(X)` gives the density at each point of `X`.
"""

# %%
x = np.linspace(-8, 8, 201)
core, halo = (0.5 * multivariate_normal(0, variance).pdf(x) for variance in (1, 9))

left, right = plots.panels(2, title="The core claims the middle, the halo both sides", height=3)
for name, height, line in [("halo", halo, "--"), ("core", core, "-")]:
    left.plot(x, height, line, label=name)
    right.plot(x, height / (core + halo), line, label=name)
left.set(xlabel="x", ylabel="weight × density")
right.set(xlabel="x", ylabel="responsibility")
plots.side_legend(right)
plt.show()

# %% [markdown]
r"""
At $x = 0$ the densities are 0.399 for the core and 0.133 for the halo, so the core's responsibility
is $0.5 \cdot 0.399 / (0.5 \cdot 0.399 + 0.5 \cdot 0.133) = 0.75$. At $x = 3$ they are 0.004 and
0.081, and it is 0.05. The halo wins on *both* sides, which no nearest-center rule could arrange.

### Exercise 2: a rare core

Suppose the core has weight 0.2 and the halo 0.8. What is the core's responsibility for a point at
0, to two decimals?
"""

# %%
rare_core = (
    ### BEGIN SOLUTION
    0.43
    ### END SOLUTION
)

# %%
check("rare_core", rare_core)

# %% [markdown]
r"""
### Exercise 3: responsibilities

`X` has shape $(n, d)$. Component `j` has the weight `weights[j]`, the mean `means[j]` and the
covariance matrix `covariances[j]`. Return the $(n, k)$ table of responsibilities.
`np.column_stack` makes a table from a list of columns.
"""


# %%
def responsibilities(X, weights, means, covariances):
    """For each point, the chance that each component made it."""
    ### BEGIN SOLUTION
    densities = [multivariate_normal(c, cov).pdf(X) for c, cov in zip(means, covariances)]
    heights = weights * np.column_stack(densities)
    return heights / heights.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %%
check("responsibilities", responsibilities)

# %% [markdown]
r"""
We do not know the components, so we guess them and alternate, as Lloyd did. The **E step**
(expectation) computes responsibilities. The **M step** (maximization) refits each component to all
the points, counting each by its responsibility $r_i$ for that component. On a line,

$$w = \frac{\sum_i r_i}{n}, \qquad c = \frac{\sum_i r_i x_i}{\sum_i r_i}, \qquad
\text{variance} = \frac{\sum_i r_i (x_i - c)^2}{\sum_i r_i} .$$

Points 0, 3, 9 with responsibilities 1, 0.5, 0 count as 1.5 points. So $w = 0.5$, $c = 1.5/1.5 = 1$
and the variance is $(1 + 0.5 \cdot 4)/1.5 = 2$. With more columns, each covariance is averaged in
the same way.

### Exercise 4: the M step

`x` and `r` are flat arrays: points on a line, and one component's responsibility for each. Return
its new weight, mean and variance, in that order.
"""


# %%
def refit_component(x, r):
    """The weight, mean and variance of a component whose responsibilities are r."""
    ### BEGIN SOLUTION
    mean = (r * x).sum() / r.sum()
    return r.mean(), mean, (r * (x - mean) ** 2).sum() / r.sum()
    ### END SOLUTION


# %%
check("refit_component", refit_component)

# %% [markdown]
r"""
Repeating the two steps is the **EM algorithm**. No iteration lowers the **log-likelihood**
$\log L$, the sum over the points of the log of the mixture's density, which says how well the model
explains the data.

scikit-learn's `GaussianMixture` runs EM from a k-means start, and its `predict_proba` is your E
step. We stop it after 1, 10 and 40 iterations. The ellipses lie two standard deviations from each
mean.
"""

# %%
from sklearn.mixture import GaussianMixture

axes = plots.panels(3, title="EM turns a k-means split into a core and a halo", sharey=True)
for ax, steps in zip(axes, [1, 10, 40]):
    with warnings.catch_warnings(action="ignore"):  # it warns that we stopped it early
        mixture = GaussianMixture(2, max_iter=steps, tol=0, random_state=0).fit(holes)
    widest_first = (-mixture.covariances_[:, 1, 1]).argsort()  # so that the halo is blue again
    chances = mixture.predict_proba(holes)[:, widest_first]
    plots.shared_points(holes, chances, ax=ax, title=f"After iteration {steps}")
    plots.component_outlines(mixture.means_, mixture.covariances_, ax)
plt.show()

# %% [markdown]
r"""
One component shrinks onto the core while the other widens to take the halo. With other seeds, about
one run in twenty sticks at a local optimum and misses the core. Restarts, such as `n_init=5`,
rescue most of those.

The mixture also says how often it will be wrong: a point whose largest responsibility is 0.9 should
be misplaced one time in ten. Add up those chances, and compare with the truth.
"""

# %%
labels = chances.argmax(axis=1)
misplaced = len(holes) - pd.crosstab(archer, labels).max().sum()  # all but each cluster's majority
print(f"mixture: ARI {adjusted_rand_score(archer, labels):.1f}")
print(f"misplaced: {(1 - chances.max(axis=1)).sum():.0f} expected, {misplaced} in fact")

# %% [markdown]
r"""
The ARI is 0.8, with 17 of 400 arrows misplaced where the model expected 21. No method could get
them all, since a beginner's lucky shot looks like an expert's. So we can tell who shot most arrows,
and how sure to be. Responsibilities *are* probabilities, as far as the story behind them is true.

## How many components?

The best likelihood can only rise with $k$, as the best k-means cost can only fall. The **Bayesian
information criterion** charges for each of the $q$ **parameters**, the numbers that were fitted:

$$\text{BIC} = -2 \log L + q \log n .$$

Lower is better, and the logarithms are natural. A component has $d$ numbers in its mean and
$d(d+1)/2$ in its covariance matrix, which is symmetric. The weights add $k - 1$, since the last
follows from the rest. Three components for the penguins have $q = 3 \cdot (2 + 3) + 2 = 17$ and
$\log L = -761$, so BIC is $1522 + 17 \log 342 = 1621$.

scikit-learn stops EM when an iteration raises $\log L$ by less than `tol` per point. The default,
0.001, can stop it before a core has appeared, so we use a smaller one.
"""


# %%
def mixtures(X):
    """Fits with 1 to 6 components."""
    options = {"tol": 1e-4, "max_iter": 1000, "random_state": 0}
    return [GaussianMixture(k, **options).fit(X) for k in range(1, 7)]


axes = plots.panels(2, title="BIC finds two archers and three species", height=3)
for ax, (name, X) in zip(axes, {"Archers": holes, "Penguins": penguins}.items()):
    bics = [fit.bic(X) for fit in mixtures(X)]
    print(f"{name}: lowest BIC {min(bics):.0f}, at k = {np.argmin(bics) + 1}")
    plots.curve(range(1, 7), bics, names=("components k", "BIC"), ax=ax, title=name)
plt.show()

# %% [markdown]
r"""
BIC is lowest at 2 for the archers and 3 for the penguins. Unlike the silhouette it has a value at
$k = 1$, so it can answer "one group".

But it takes for granted that **every group is Gaussian**. We try it on five data sets of each of
four kinds, two that keep to that assumption and two that break it. Only the first kind has more
than one group. What do you expect for the square?
"""

# %%
kinds = {  # each lambda is a small function, from a seed to 300 points
    "Three Gaussians": lambda seed: cl.datasets.gaussian_groups(3, 100, rng=seed)[0],
    "One Gaussian": lambda seed: cl.datasets.single_group("gaussian", 300, rng=seed),
    "Uniform square": lambda seed: cl.datasets.single_group("uniform", 300, rng=seed),
    "One skewed group": lambda seed: cl.datasets.single_group("exponential", 300, rng=seed),
}
axes = plots.panels(2, 2, title="BIC counts Gaussians, whether or not they are groups", height=3.1)
for ax, (name, make), truth in cl.progress(zip(axes, kinds.items(), [3, 1, 1, 1]), 4):
    samples = [make(seed) for seed in range(5)]
    best = [min(mixtures(X), key=lambda fit: fit.bic(X)) for X in samples]  # lowest BIC of each
    hits = sum(fit.n_components == truth for fit in best)
    print(f"{name}: BIC gives the number of groups in {hits} of 5")
    plots.clusters(samples[0], best[0].predict(samples[0]), ax=ax, title=name, equal=False)
    plots.component_outlines(best[0].means_, best[0].covariances_, ax)
plt.show()

# %% [markdown]
r"""
On Gaussian groups BIC is right every time here. On the square and the skewed group it is never
right: it covers each with several components. That is no error, for several Gaussians do describe
these shapes better than one.

The archers' target is itself a single heap with no gap in it. We read its two components as two
groups because we know of two archers; one archer who is sometimes distracted could leave the same
holes. [Lesson 15](15_stable_and_separated.ipynb) asks the stricter question of whether there is a
valley between clusters.

### Question 1: three components

For a table of incomes and spending, BIC is lowest at three components, and 80 lower there than at
two. What may you conclude?

**(a)** Three Gaussians describe the data clearly better than two.<br>
**(b)** There are three kinds of people, with gaps between them.<br>
**(c)** There is more than one group, though perhaps not three.<br>
**(d)** Nothing yet, since a third component always raises the likelihood.
"""

# %%
three_components = (
    ### BEGIN SOLUTION
    "a"
    ### END SOLUTION
)

# %%
check("three_components", three_components)

# %% [markdown]
r"""
## All of it

### Exercise 5: EM from nothing

Fit a Gaussian mixture to `X`, with NumPy, `multivariate_normal` and your own functions. Start from
`u`, an $(n, k)$ table of guessed responsibilities. An iteration refits the components, and then
finds their log-likelihood and new responsibilities. Stop once $\log L$ has risen by less than `tol`
since the iteration before, in total and not per point.

Return the last weights, means and covariance matrices, and a list of $\log L$ from every iteration.
`np.cov(X.T, aweights=r, bias=True)` is a covariance matrix in which the rows count by `r`.
"""


# %%
def em_mixture(X, u, tol):
    """Run EM. Return the weights, means, covariances and the list of log-likelihoods."""
    ### BEGIN SOLUTION
    history = []
    while True:
        weights, means, covariances, heights = u.mean(axis=0), [], [], []
        for weight, r in zip(weights, u.T):
            means.append(r @ X / r.sum())
            covariances.append(np.cov(X.T, aweights=r, bias=True))
            heights.append(weight * multivariate_normal(means[-1], covariances[-1]).pdf(X))
        density = np.sum(heights, axis=0)
        history.append(np.log(density).sum())
        u = np.transpose(heights / density)
        if len(history) > 1 and history[-1] - history[-2] < tol:
            return weights, np.array(means), np.array(covariances), history
    ### END SOLUTION


# %%
check("em_mixture", em_mixture)

# %% [markdown]
r"""
## What to remember

- Fuzzy c-means shares each point by its distances to the centers. Its memberships are weights, not
  probabilities.
- A Gaussian mixture gives each cluster a weight, a mean and a covariance matrix, so it can find a
  group inside another.
- EM alternates responsibilities and weighted refits. Responsibilities are probabilities if the
  model is right.
- BIC charges $\log n$ for each parameter. It counts Gaussians, and one group of another shape takes
  several.

## On your own

A health survey measured 5,175 adults in the United States. Men are taller than women on average,
yet a histogram of all the heights is one broad heap. **Can a mixture recover the two groups from
height alone?**

Compare one component with two by BIC. Then uncover `sex`. How close are the components to the real
groups? A fitted mixture has `weights_`, `means_` and `covariances_`. How many people are placed
rightly, and how many did the responsibilities lead you to expect? Draw the components over the
histogram.
"""

# %%
adults, sex = cl.datasets.heights()
heights = adults[["height (cm)"]]  # double brackets keep it a table, as scikit-learn needs
heights.describe().round(1).T

# %% tags=["open"]
# Your analysis
### BEGIN SOLUTION
one, two = (GaussianMixture(k, tol=1e-4, random_state=0).fit(heights) for k in (1, 2))
means, sds = two.means_.ravel(), np.sqrt(two.covariances_.ravel())
print(f"BIC falls by {one.bic(heights) - two.bic(heights):.0f}")
print(pd.DataFrame({"weight": two.weights_, "mean": means, "sd": sds}).round(2))
print(heights.groupby(sex).agg(["mean", "std"]).round(1))

right = (two.predict(heights) == means.argmax()) == (sex == "male")
expected = two.predict_proba(heights).max(axis=1).mean()
best_cut = max(np.mean((adults["height (cm)"] > cut) == (sex == "male")) for cut in range(150, 190))
print(f"placed rightly: {right.mean():.0%}, expected {expected:.0%}, best cut {best_cut:.0%}")
### END SOLUTION

# %% tags=["open"]
# Your figure
### BEGIN SOLUTION
ax, cm = plots.panels(title="One heap, made of two overlapping bells"), np.linspace(135, 200, 200)
ax.hist(adults["height (cm)"], bins=32, density=True, color="0.85", label="all adults")
for j, name, line in zip(means.argsort(), ["shorter component", "taller component"], ["-", "--"]):
    bell = two.weights_[j] * multivariate_normal(means[j], sds[j] ** 2).pdf(cm)
    ax.plot(cm, bell, line, label=name)
ax.set(xlabel="height (cm)", ylabel="density")
plots.side_legend(ax)
plt.show()
### END SOLUTION

# %% [markdown]
r"""
To see whether you are on track, give the BIC of one component minus the BIC of two.
"""

# %%
heights_bic_drop = (
    ### BEGIN SOLUTION
    one.bic(heights) - two.bic(heights)
    ### END SOLUTION
)

# %%
check("heights_bic_drop", heights_bic_drop)

# %% [markdown]
r"""
Answer the question in three or four sentences, with numbers. Keep apart what the mixture recovers
about the groups, and about each person. Could BIC alone have shown that there are two groups?
"""

# %% [markdown] tags=["written"]
r"""
**Model answer.** It recovers the groups well: BIC falls by 95 with a second component, and the two
means lie within about a centimeter of the true ones, 159.6 cm for women and 173.4 cm for men. It
cannot recover every person, since the groups overlap: 83% are placed rightly, and the best cut in
height does no better. The mixture knew this, for it expected 84%. So real groups need not leave a
valley, though only the column `sex` could show that these two bells are groups, and not one group
of another shape.

**Rubric**, one mark each:

- One component is compared with two by BIC, and the fitted means with the true ones.
- The share placed rightly is compared with the share that the responsibilities predict.
- The figure has named axes, and shows the components over the data.
- The conclusion puts the errors down to overlap, and does not take BIC alone as proof of groups.
"""

# %% [markdown]
r"""
## Going further

### Question 2: a stray bird

A typing error puts a new penguin a hundred standard deviations from all three centers. At $m = 2$,
its fuzzy memberships are

**(a)** all nearly 0;<br>
**(b)** nearly 1 for the nearest center, and nearly 0 for the others;<br>
**(c)** all nearly 1/3;<br>
**(d)** in proportion to the sizes of the clusters.
"""

# %%
far_from_every_center = (
    ### BEGIN SOLUTION
    "c"
    ### END SOLUTION
)

# %%
check("far_from_every_center", far_from_every_center)

# %% [markdown]
r"""
### Try it: weights against probabilities

Both methods are fitted to the same two groups. The points show the true groups, the shading shows
the blue cluster's share of each place, and the line is where that share is one half.

1. With equal groups, drag the star from the middle of the blue group to the far left. Which method
   grows less sure? Move the fuzziness: does the line move?
2. Choose "wide beside tight". Which points does fuzzy c-means misplace? Put the star at the far
   right, beyond the orange group, and explain the mixture's answer.
3. Choose "one inside another". Does any fuzziness help?
"""

# %%
widgets.ShareProbe(rng=0)

# %% [markdown]
r"""
<details><summary>What you should find</summary>

Far to the left the membership sinks toward one half, while the responsibility stays at 1. The
fuzziness changes the shading and hardly moves the line. With unequal spreads, fuzzy c-means gives
the near side of the wide group to the tight one. The mixture draws a ring around the tight group,
and at the far right it answers blue: only the wide group could throw a point so far. With one
group inside the other, no fuzziness helps.

</details>

### When the centers collapse

With many columns all distances are much alike, so the memberships are too, and every weighted mean
drifts to the mean of all the data. Here are ten centers for handwritten digits, of 8 × 8 pixels.
"""

# %%
digits, _ = cl.datasets.digits()

axes = plots.panels(1, 2, title="At m = 2 the ten centers become one", height=1.2)
for ax, m in zip(axes, [1.1, 2]):
    with warnings.catch_warnings(action="ignore"):  # it warns of a collapse; we print that instead
        fuzzy = cl.fuzzy_cmeans(digits, 10, fuzziness=m, rng=0)
    print(f"m = {m}: collapsed {fuzzy.collapsed}, largest membership {fuzzy.memberships.max():.1f}")
    ax.imshow(np.hstack(fuzzy.centers.reshape(10, 8, 8)), cmap="gray_r")  # ten images in a row
    ax.set(title=f"m = {m}", xticks=[], yticks=[])
plt.show()

# %% [markdown]
r"""
At $m = 2$ the centers have **collapsed** into one. If that happens, lower $m$. Given no
`fuzziness`, `cl.fuzzy_cmeans` does so itself: it starts at 2, and goes halfway to 1 until the
centers stay apart.

### The shapes of components

A Gaussian's density falls with the **Mahalanobis distance** from its mean,
$\sqrt{(x - c) \cdot \Sigma^{-1} (x - c)}$, which counts standard deviations. If two unrelated
columns have standard deviations 1 and 3, a step of (2, 3) has length $\sqrt{2^2 + 1^2} = 2.2$.
Our ellipses lie at a Mahalanobis distance of 2.

In 64 columns, one covariance matrix $\Sigma$ has 2,080 parameters. A simpler **covariance type**
needs fewer rows: round (`"spherical"`), not tilted (`"diag"`), or the same for all (`"tied"`).
"""

# %%
as_matrices = {  # each type stores only the numbers that it needs
    "spherical": lambda stored: stored[:, None, None] * np.eye(2),
    "diag": lambda stored: stored[:, :, None] * np.eye(2),
    "tied": lambda stored: [stored] * 3,
    "full": lambda stored: stored,
}
axes = plots.panels(2, 2, title="For the penguins, one shared shape is enough", height=3.1)
for ax, (kind, expand) in zip(axes, as_matrices.items()):
    fit = GaussianMixture(3, covariance_type=kind, tol=1e-4, random_state=0).fit(penguins)
    print(f"{kind}: BIC {fit.bic(penguins):.0f}")
    plots.clusters(penguins, fit.predict(penguins), like=species, ax=ax, title=kind)
    plots.component_outlines(fit.means_, expand(fit.covariances_), ax)
plt.show()

# %% [markdown]
r"""
BIC prefers `"tied"`: the species are tilted alike, so one matrix does the work of three. With equal
weights and one tiny round spread, responsibilities become 0 or 1, and EM *is* k-means.

### Exercise 6: BIC

Return the BIC of `k` components of the type `"full"`, fitted to `n` points in `d` columns.
"""


# %%
def mixture_bic(log_likelihood, n, d, k):
    """The Bayesian information criterion of a Gaussian mixture."""
    ### BEGIN SOLUTION
    q = k * (d + d * (d + 1) / 2) + k - 1
    return -2 * log_likelihood + q * np.log(n)
    ### END SOLUTION


# %%
check("mixture_bic", mixture_bic)

# %% [markdown]
r"""
### Why EM cannot lower the likelihood

Take one point, and write $h_j = w_j f_j(x)$. The log of a mean is at least the mean of the logs
(**Jensen's inequality**). So for any shares $u_j$ that sum to 1,

$$\log \sum_j h_j = \log \sum_j u_j \frac{h_j}{u_j} \ \ge \ \sum_j u_j \log \frac{h_j}{u_j} .$$

For $h = (0.3, 0.1)$ the left side is −0.92, and equal shares give −1.06 on the right. The
responsibilities, 0.75 and 0.25, make both ratios 0.4, and the two sides equal.

Summed over the points, the right side is a floor under $\log L$. The E step lifts the floor until
it touches $\log L$. The M step picks the components that make the floor highest, and $\log L$ stays
above it. Higher is not always better: a component that shrinks onto one point sends $\log L$ to
infinity. Distrust a component with very few points.

### A p-value for one more component

Use the parametric bootstrap of lesson 08. The null model is the fitted mixture of $k$ components,
and the **likelihood-ratio statistic** is $T = 2 \, (\log L_{k+1} - \log L_k)$. For many models $T$
follows a chi-square distribution, but for mixtures it does not. So `cl.mixture_lr_test` draws null
data sets, and fits both mixtures to each. In R, `mixtools::boot.comp` runs the same test.
"""

# %%
axes = plots.panels(2, title="A third component gains far more than chance would give", height=3)
for ax, k in zip(axes, [2, 3]):
    test = cl.mixture_lr_test(penguins, k, n_resamples=39, rng=0)
    beats_all = test.statistic > test.null_distribution.max()
    print(f"{k} against {k + 1}: the penguins gain more than all 39 null data sets: {beats_all}")
    plots.null_histogram(test, ax=ax, name="T", title=f"{k} against {k + 1}: p = {test.pvalue:.3f}")
plt.show()

# %% [markdown]
r"""
The third component gains far more than in any null data set, so $p$ is the lowest that 39 draws
allow. The fourth gains no more than chance can give. Its p-value ran from 0.05 to 0.6 over seven
seeds, partly because EM finds different local optima. That is no clear case for a fourth, so we
keep three, as BIC does. Like BIC, this test counts Gaussians: it rejects one component for the
square and the skewed group too.

## Recall cards

Answer each from memory, then open it.

<details><summary>Why are fuzzy memberships not probabilities?</summary>

They come from ratios of distances and a chosen fuzziness, with no model of how the data arose.

</details>
<details><summary>What does fuzzy c-means do at a fuzziness near 1, and at a high one?</summary>

Near 1 it is k-means. At a high one the memberships even out, and the centers can collapse.

</details>
<details><summary>What is the Mahalanobis distance?</summary>

The distance from a Gaussian's mean, counted in its standard deviations in that direction.

</details>
<details><summary>What is a mixture component's responsibility for a point?</summary>

The posterior probability that it made the point: its weight times its density there, over the sum
of that product for all components.

</details>
<details><summary>What are the two steps of EM for a Gaussian mixture?</summary>

E: compute the responsibilities. M: refit each weight, mean and covariance matrix, counting each
point by its responsibility.

</details>
<details><summary>How can a Gaussian mixture find a group inside another?</summary>

Each component has its own spread, so a tight one wins near a shared center and a wide one all
around it.

</details>
<details><summary>What is BIC?</summary>

$-2 \log L + q \log n$, for likelihood $L$, $q$ parameters and $n$ points. Lower is better.

</details>
<details><summary>How do you test k mixture components against k + 1?</summary>

Simulate from the fitted $k$ components, fit both mixtures to each data set, and compare the real
gain in log-likelihood with theirs.

</details>
<details><summary>Why does BIC choose several components for one skewed group?</summary>

It judges how well Gaussians describe the density, and a skewed shape takes several.

</details>

## Sources

- J. C. Dunn, *Journal of Cybernetics* 3 (1973), 32–57, and J. C. Bezdek, *Pattern Recognition with
  Fuzzy Objective Function Algorithms* (1981), for fuzzy c-means.
- A. P. Dempster, N. M. Laird and D. B. Rubin, "Maximum likelihood from incomplete data via the EM
  algorithm", *Journal of the Royal Statistical Society B* 39 (1977), 1–38.
- G. Schwarz, "Estimating the dimension of a model", *Annals of Statistics* 6 (1978), 461–464.
- G. J. McLachlan, "On bootstrapping the likelihood ratio test statistic for the number of
  components in a normal mixture", *Applied Statistics* 36 (1987), 318–324.
- Heights: National Center for Health Statistics, NHANES 2017–2018, for statistical reporting and
  analysis only.
- Digits: E. Alpaydin and C. Kaynak, from scikit-learn's data sets. Penguins: as in lesson 01.
"""
