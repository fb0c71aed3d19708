# %% [markdown]
r"""
# 02 · k-means++

Sixteen groups lie on a grid, so far apart that a child could circle them. Start Lloyd's algorithm
from sixteen random points, and about 99 times in 100 it gets them wrong. **Where should the
centers start, when we do not know where the groups are?**

Choosing the starting centers is called **initialization**, or **seeding** (no relation to the seed
of a random generator). By the end of this lesson you can

- say why random starts fail more often as $k$ grows, and how far restarts help;
- write all of k-means++, which spreads the centers out and still leaves each to chance;
- compare four seeding rules over hundreds of runs, and say where each wins.

*About 55 minutes for the core, and 25 on your own. Needs [lesson 01](01_lloyds_algorithm.ipynb).*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import clusterlessons as cl
from clusterlessons import plots, widgets
from clusterlessons.exercises import check, hint

plots.use_style()

# %% [markdown]
r"""
## Bad starts

Each group has 30 simulated points. `rng` is a NumPy random generator, and we use it to draw 16
different rows of `X`. Given those as `init`, `cl.kmeans` runs Lloyd's algorithm from them, once.
"""

# %%
X, groups = cl.datasets.grid_of_groups(16, rng=0)
rng = np.random.default_rng(0)
start = rng.choice(X, 16, replace=False)
fit = cl.kmeans(X, 16, init=start)

left, right = plots.panels(2, title="A random start misses groups, and so does the end", height=4.4)
plots.clusters(X, ax=left, title="The start")
plots.mark_centers(start, left, hollow=True)
plots.clusters(X, fit.labels, fit.centers, ax=right, title=f"The end: cost {fit.cost:.0f}")
plt.show()

# %% [markdown]
r"""
Some groups drew several centers and others none. Lloyd's algorithm repairs a little of that, but
ends with some groups split, while elsewhere one center sits between two. A spare center will not
cross empty ground to where it is needed.

The ideal start has one center in each group. With two equal groups, the second draw lands in the
other group about half the time. With three, the chance is
$\frac33 \cdot \frac23 \cdot \frac13 = 0.22$, and with sixteen it is about one in a million. Let us
count how often a run recovers, calling it a **success** if its cost is within 1% of the lowest we
know. Here that is the cost of a run from the true groups' means. With `init="random"` and
`n_init=1`, `cl.kmeans` makes one run from a random start.
"""

# %%
successes = {}
for k in (2, 4, 6, 9, 12, 16):
    grid, truth = cl.datasets.grid_of_groups(k, rng=0)
    lowest = cl.kmeans(grid, k, init=[grid[truth == j].mean(axis=0) for j in range(k)]).cost
    runs = [cl.kmeans(grid, k, init="random", n_init=1, rng=rng) for _ in range(500)]
    successes[k] = 100 * np.mean([run.cost < 1.01 * lowest for run in runs])
print(", ".join(f"k = {k}: {percent:.0f}%" for k, percent in successes.items()))

ax = plots.panels(title="The more groups, the rarer a successful random start", height=3)
plots.curve(list(successes), list(successes.values()), names=("k", "successes (%)"), ax=ax)
plt.show()

# %% [markdown]
r"""
Two groups are found every time, four in more than half the runs, and sixteen about once in 100.

The first remedy is **restarts**: run from several starts and keep the cheapest result. If one run
succeeds with chance $q$, at least one of $r$ runs does with chance $1 - (1 - q)^r$. For $q = 0.6$,
ten runs give 0.9999. For $q = 0.01$ they give 0.10, and it takes about 300 runs to reach 0.95.
Restarts make a fair rule reliable, but a poor rule needs a great many of them.

### Exercise 1: restarts

`starts` is a list of arrays, each a set of starting centers. Run Lloyd's algorithm from each with
`cl.kmeans(X, len(start), init=start)`, and return the final `.centers` of the run with the lowest
`.cost`.
"""


# %%
def best_restart(X, starts):
    """The final centers of the cheapest run."""
    ### BEGIN SOLUTION
    fits = [cl.kmeans(X, len(start), init=start) for start in starts]
    return fits[np.argmin([fit.cost for fit in fits])].centers
    ### END SOLUTION


# %%
check("best_restart", best_restart)

# %% [markdown]
r"""
### Question 1: ten runs

On some new data, nine of ten restarts end at a cost of 455, and one at 410. You want the lowest
cost. What should you do?

**(a)** Keep a run at 455, since nine runs agree on it and the tenth may be luck.<br>
**(b)** Keep the run at 410, which is now known to be the global optimum.<br>
**(c)** Average the centers of all ten runs.<br>
**(d)** Keep the run at 410: the others are certainly not the best.<br>
**(e)** Keep none of them, since runs that disagree tell you nothing yet.
"""

# %%
ten_runs = (
    ### BEGIN SOLUTION
    "d"
    ### END SOLUTION
)

# %%
check("ten_runs", ten_runs)

# %% [markdown]
r"""
## Spread the centers out

Random starts fail because each draw ignores the earlier ones. So choose the centers one at a
time, and write $D(x)$ for the distance from a point $x$ to the **nearest** center chosen so far.
A large $D$ marks a point that no center serves yet.

**Farthest-point seeding** takes a random point first, and after that always the point with the
largest $D$. We try it on the grid, and again after adding four **outliers**, stray points far from
all the rest (`np.vstack` stacks rows). How much harm can 4 points among 484 do?
"""

# %%
with_outliers = np.vstack([X, [[-12, 3], [8, 44], [43, 24], [27, -13]]])

axes = plots.panels(2, title="Farthest-point seeding is perfect, until outliers come", height=4.4)
for ax, data in zip(axes, [X, with_outliers]):
    start = cl.farthest_point(data, 16, rng=0)
    fit = cl.kmeans(data, 16, init=start)
    plots.clusters(data, fit.labels, ax=ax, title=f"From the rings to a cost of {fit.cost:.0f}")
    plots.mark_centers(start, ax, hollow=True)
    plots.frame(with_outliers, ax)
plt.show()

# %% [markdown]
r"""
On the clean grid it puts one ring in each group. That is not luck. If a group has a center, its
points lie within about 6 units of it. The groups are 10 apart, so the farthest point is in one that
has none. On the right, each outlier takes a center and keeps it, which leaves twelve centers for
sixteen groups. The rule asks how far away a point is, and never how many others are there with it.

## Draw in proportion to D²

**k-means++** asks both. It draws the first center with equal chances for all points. It draws each
later one at random too, but gives each point a chance in proportion to $D^2$. This is called
**$D^2$ sampling**:

$$\text{chance that } x_i \text{ is next} = \frac{D(x_i)^2}{D(x_1)^2 + \dots + D(x_n)^2} .$$

Take three points on a line, with the first center at 0.

| Point | 0 | 1 | 3 |
|---|---|---|---|
| $D^2$ | 0 | 1 | 9 |
| Chance of being next | 0 | 0.1 | 0.9 |

Why the square? The denominator is the cost of the centers so far, so **a point's chance is its
share of the cost**. An outlier at distance 20 has weight 400. A group of 30 points at distance 10
has weight $30 \cdot 100 = 3000$, and is 7.5 times as likely to get the next center.

### Exercise 2: the chances

Return an array with one number for each row of `X`: its chance of being the next center. `centers`
has a row for each center so far. You may use `cl.assign`, or broadcast as in lesson 01.
"""


# %%
def next_chances(X, centers):
    """Each point's chance of being the next center."""
    ### BEGIN SOLUTION
    d_squared = ((X - centers[cl.assign(X, centers)]) ** 2).sum(axis=1)
    return d_squared / d_squared.sum()
    ### END SOLUTION


# %%
check("next_chances", next_chances)

# %% [markdown]
r"""
### Try it: be the seeding rule

Here are four groups and one outlier. On the left, the area of a point's orange disk is its chance
of being next, and the percentages add those up by group. Click a point to make it a center, or let
**Draw the next** choose. The right panel shows where Lloyd's algorithm ends from your centers.

1. The lower left group has a center. Click the middle of the upper left and lower right groups.
   Which single point is now the likeliest? Where will the fourth center probably go?
2. The slider puts another power in place of the 2 in $D^2$. Try 0 and 10. Which rules do you get?
3. Put the fourth center on the outlier and note the cost. Undo, and put it in the empty group.
"""

# %%
four, in_four = cl.datasets.grid_of_groups(4, rng=0)
widgets.CenterPicker(np.vstack([four, [-13, -13]]), [*in_four, "outlier"])

# %% [markdown]
r"""
<details><summary>What you should find</summary>

The outlier is the likeliest single point, at about 10%, but the 30 points of the empty group hold
about 85% between them. Power 0 gives all the remaining points equal chances, which is the random
start, and the empty group falls to 25%. At power 10 the outlier takes most of the chance: high
powers approach farthest-point seeding. A center on the outlier ends at about three times the cost
of one in the empty group.

</details>

### Exercise 3: the seeding

Return an array of `k` rows of `X`, chosen by k-means++. `rng.choice(len(X))` draws a row number
with equal chances, and `rng.choice(len(X), p=chances)` draws one with the chances you give. You may
call your `next_chances`. The check runs your function many times and counts what comes up.
"""


# %%
def seed_centers(X, k, rng):
    """k starting centers, drawn by the D² rule."""
    ### BEGIN SOLUTION
    rows = [rng.choice(len(X))]
    while len(rows) < k:
        d_squared = ((X[:, None, :] - X[rows]) ** 2).sum(axis=2).min(axis=1)
        rows.append(rng.choice(len(X), p=d_squared / d_squared.sum()))
    return X[rows]
    ### END SOLUTION


# %%
check("seed_centers", seed_centers)

# %% [markdown]
r"""
### Question 2: what is random?

Two runs of k-means++ with $k = 5$ happen to draw the same first center. What follows?

**(a)** Any of the other four centers may still differ.<br>
**(b)** The other four agree, since each is the farthest point from those before it.<br>
**(c)** The second center may differ, and it then fixes the last three.<br>
**(d)** The second center agrees, but the last three may differ.
"""

# %%
what_is_random = (
    ### BEGIN SOLUTION
    "a"
    ### END SOLUTION
)

# %%
check("what_is_random", what_is_random)

# %% [markdown]
r"""
Arthur and Vassilvitskii proved that, on any data, the cost of these starting centers averages at
most $8(\ln k + 2)$ times the global optimum. For $k = 16$ the factor is 38, which is a weak
promise, but random starts come with no such limit at all.

### Several candidates for each center

A draw can still be unlucky, above all near the end, when the many points that are already served
together outweigh the last empty group. **Greedy k-means++** draws several **candidates** by the
$D^2$ rule, and keeps the one that leaves the lowest cost. The usual number is $2 + \ln k$, rounded
down: 4 candidates for $k = 16$. The proof does not cover this version, so we will test it.

Say the points are −7, 0, 4, 5 and 6, with a center at 0. The candidate −7 is the farthest, but
leaves a cost of $16 + 25 + 36 = 77$. The candidate 5 leaves $49 + 1 + 1 = 51$, and wins.
"""

# %% [markdown]
r"""
## Four rules, 300 starts each

One run says little about a random rule. `race` gives each rule 300 starts (`n_trials` counts the
greedy rule's candidates, and `algorithm` is for "Going further"), runs Lloyd's algorithm from each,
and returns a table with a row for each run. `summary` reduces it to a row for each rule:
`groupby("rule")` gathers a rule's runs, and `agg` takes their median cost, their mean number of
iterations and their share of successes, now judged against the cheapest run of the race.
"""


# %%
def race(X, k, algorithm="lloyd"):
    rng, runs = np.random.default_rng(0), []
    for _ in range(300):
        starts = {
            "random": rng.choice(X, k, replace=False),
            "farthest-point": cl.farthest_point(X, k, rng=rng),
            "k-means++": cl.kmeans_plus_plus(X, k, rng=rng),
            "greedy k-means++": cl.kmeans_plus_plus(X, k, n_trials=4, rng=rng),
        }
        for rule, start in starts.items():
            fit = cl.kmeans(X, k, init=start, algorithm=algorithm)
            runs.append({"rule": rule, "cost": fit.cost, "iterations": fit.n_iter})
    return pd.DataFrame(runs).set_index("rule")


# %%
def summary(runs):
    runs = runs.copy()
    runs["success"] = runs["cost"] < 1.01 * runs["cost"].min()
    how = {"cost": "median", "iterations": "mean", "success": "mean"}
    table = runs.groupby("rule", sort=False).agg(how)
    return table.round({"cost": 0, "iterations": 1, "success": 2})


# %% [markdown]
r"""
Rank the four rules before you run the race on the clean grid. Each dot is one run.
"""

# %%
clean = race(X, 16)

axes = plots.panels(2, title="Clean groups: farthest-point seeding wins", height=3, sharey=True)
plots.run_strips(clean, "cost", ax=axes[0])
plots.run_strips(clean, "iterations", ax=axes[1])
plt.show()
summary(clean)

# %% [markdown]
r"""
The costs come in steps, one for each group left without a center of its own. Plain k-means++
succeeds in about a third of the runs, far more than random starts and far from always. The greedy
version nearly always does, and farthest-point seeding does every time. Good starts also need fewer
iterations, one or two against about six, which repays some of the work of choosing them.

Now add the four outliers.
"""

# %%
strays = race(with_outliers, 16)

axes = plots.panels(2, title="Four outliers: greedy k-means++ wins", height=3, sharey=True)
plots.run_strips(strays, "cost", ax=axes[0])
plots.run_strips(strays, "iterations", ax=axes[1])
plt.show()
summary(strays)

# %% [markdown]
r"""
Farthest-point seeding goes from first to last, behind even the random start, and restarts cannot
save it, since every run goes for the same outliers. Plain k-means++ suffers too. The greedy version
still succeeds in most runs: it may draw an outlier as a candidate, but a candidate from an empty
group saves more. Since we seldom know which kind of data we have, `cl.kmeans` uses greedy
k-means++ (`init="k-means++"`) with ten restarts (`n_init=10`) unless told otherwise.

This result depends on where we put the outliers. Move them three times as far from the middle of
the grid, and giving each its own center really is cheapest. Good seeding finds a low cost. It
cannot help when the lowest cost is not what you want.

## All of it

### Exercise 4: greedy k-means++ with restarts

Write what `cl.kmeans` does. Make `n_restarts` runs, each from its own start of `k` rows of `X`.
Choose each start by greedy k-means++, with `n_candidates` candidates for every center after the
first. The candidates are separate draws, so the same point may come up twice among them. Judge each
where it stands, and move no center until the start is complete.

Take every random number from `rng`. You may call your own functions, and run Lloyd's algorithm with
`cl.kmeans(X, k, init=start)`. Return two things: the list of all the starts, and the final centers
of the cheapest run.
"""


# %%
def seeded_k_means(X, k, n_candidates, n_restarts, rng):
    """Greedy k-means++ with restarts. Return the list of starts, and the best final centers."""

    ### BEGIN SOLUTION
    def d_squared(rows):
        return ((X[:, None, :] - X[rows]) ** 2).sum(axis=2).min(axis=1)

    starts, fits = [], []
    for _ in range(n_restarts):
        rows = [rng.choice(len(X))]
        while len(rows) < k:
            weights = d_squared(rows)
            candidates = rng.choice(len(X), n_candidates, p=weights / weights.sum())
            costs = [d_squared(rows + [candidate]).sum() for candidate in candidates]
            rows.append(candidates[np.argmin(costs)])
        starts.append(X[rows])
        fits.append(cl.kmeans(X, k, init=X[rows]))
    return starts, fits[np.argmin([fit.cost for fit in fits])].centers
    ### END SOLUTION


# %%
check("seeded_k_means", seeded_k_means)

# %% [markdown]
r"""
Try it on the grid: `seeded_k_means(X, 16, 4, 10, rng)` finds the sixteen groups. But we told it to
look for sixteen. The next lesson asks whether the cost can tell us that number too.

## What to remember

- Random starts leave groups without a center, more often as $k$ grows.
- Restart, and keep the lowest cost. It is the best found, and may not be the best there is.
- If one run succeeds with chance $q$, the best of $r$ runs does with chance $1 - (1 - q)^r$.
- Farthest-point seeding is ideal for clean, separate groups, and wastes centers on outliers.
- k-means++ draws every center at random, the later ones in proportion to $D^2$. The greedy version
  keeps the best of several draws, and is a sound default.

## On your own

The US Geological Survey recorded 1,679 earthquakes in one week of 2018. You want to sum up where
they happened by 12 centers. **How much does the start matter here, and how many restarts are
enough?**

Degrees are not distances, so the next cell turns each place into a point on the globe, with three
columns in thousands of kilometers. Cluster `globe` with $k = 12$, from at least 300 random starts
and 300 greedy k-means++ starts. For each rule, find the share of runs that end within 1% of the
lowest cost that you saw. With the better rule, how many restarts would give you a 95% chance of
such a run? Draw a figure that shows why the two rules differ. `plots.clusters(places, labels)` puts
a run's clusters on a map.
"""

# %%
quakes = cl.datasets.earthquakes()
places = quakes[["longitude (deg)", "latitude (deg)"]]  # for drawing a map
east, north = np.radians(places.to_numpy().T)
directions = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
globe = 6.371 * np.column_stack(directions)  # the Earth's radius is 6,371 km
quakes.head(3)

# %% tags=["open"]
# Your analysis
### BEGIN SOLUTION
rng = np.random.default_rng(0)
rules = {"Random": "random", "Greedy k-means++": "k-means++"}
quake_runs = {
    name: [cl.kmeans(globe, 12, init=init, n_init=1, rng=rng) for _ in range(1000)]
    for name, init in rules.items()
}
ends = pd.DataFrame({name: [run.cost for run in runs] for name, runs in quake_runs.items()})
cheapest = ends.min(axis=None)
shares = (ends < 1.01 * cheapest).mean()
print(pd.DataFrame({"lowest": ends.min(), "median": ends.median(), "within 1%": shares}).round(3))

q = shares["Greedy k-means++"]
print(f"ten greedy restarts succeed with chance {1 - (1 - q) ** 10:.2f}")
print(f"restarts for a chance of 0.95: {np.ceil(np.log(0.05) / np.log(1 - q)):.0f}")
crowded = quakes["place"].str.endswith(("CA", "California", "Nevada", "Alaska"))
print(f"in California, Nevada or Alaska: {crowded.mean():.0%}")
### END SOLUTION

# %% tags=["open"]
# Your figure
### BEGIN SOLUTION
axes = plots.panels(1, 2, title="Random starts spend their centers in North America", height=3)
for ax, (name, runs) in zip(axes, quake_runs.items()):
    typical = runs[ends[name].argsort()[len(runs) // 2]]
    x, y, z = typical.centers.T
    on_map = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]).T
    title = f"{name}, the median run: cost {typical.cost:.0f}"
    plots.clusters(places, typical.labels, on_map, ax=ax, title=title)
plt.show()
### END SOLUTION

# %% [markdown]
r"""
To see whether you are on track, give the lowest cost that you found.
"""

# %%
lowest_quake_cost = (
    ### BEGIN SOLUTION
    cheapest
    ### END SOLUTION
)

# %%
check("lowest_quake_cost", lowest_quake_cost)

# %% [markdown]
r"""
Answer the question in three or four sentences, with numbers. Say why the two rules differ on these
data, and whether the usual ten restarts are enough.
"""

# %% [markdown] tags=["written"]
r"""
**Model answer.** The start matters a great deal: the median random start ends at more than twice
the lowest cost, 678, and none of 1,000 came within 1% of it. Three quarters of the recorded
earthquakes are in California, Nevada and Alaska, so random starts put most centers there and leave
a few to cover the rest of the world, where the $D^2$ rule sends them. The median greedy run is less
than 10% above the lowest cost, but only 4% come within 1%. Ten restarts therefore
succeed about a third of the time, and a 95% chance takes about 70; even then, 678 is only the
lowest cost that was found.

**Rubric**, one mark each:

- Both rules are compared over hundreds of runs, by a typical cost and by the share of successes.
- The number of restarts follows from that share, by $1 - (1 - q)^r$ or by simulation.
- The failure of random starts is traced to the crowding of the points in a few places.
- The figure has named axes, and shows how the two rules differ.
"""

# %% [markdown]
r"""
## Going further

### Seeding without wasted work

Measuring from every point to every center, for each new candidate, repeats a great deal. A
candidate changes a point's $D^2$ only if it is nearer than all the old centers. So keep the array
of $D^2$, measure from each point to the candidate alone, and take the smaller of the two numbers.

For the points −7, 0, 4, 5 and 6 with a center at 0, the values of $D^2$ are 49, 0, 16, 25 and 36.
The squared distances to the candidate 5 are 144, 25, 1, 0 and 1. The smaller of each pair are 49,
0, 1, 0 and 1, which add up to 51, as before. Done this way, plain k-means++ measures no more
distances than one iteration of Lloyd's algorithm.

### Exercise 5: judge the candidates

Return one number for each row of `candidates`: the cost if that row alone is added to `centers`,
and every point goes to its nearest center. Move no center. Try to measure to the old centers only
once. `np.minimum(a, b)` keeps the smaller value at each position of two arrays.
"""


# %%
def candidate_costs(X, centers, candidates):
    """For each candidate, the cost once it has joined the centers."""
    ### BEGIN SOLUTION
    d_squared = ((X[:, None, :] - centers) ** 2).sum(axis=2).min(axis=1)
    to_candidates = ((candidates[:, None, :] - X) ** 2).sum(axis=2)
    return np.minimum(d_squared, to_candidates).sum(axis=1)
    ### END SOLUTION


# %%
check("candidate_costs", candidate_costs)

# %% [markdown]
r"""
### After Lloyd stops: Hartigan's moves

We can improve the end of a run as well as its start. Take the points 0, 6 and 10, in the clusters
{0, 6} and {10}. The centers are 3 and 10, and the cost is $9 + 9 + 0 = 18$. The point 6 is nearer
to 3 than to 10, so Lloyd's algorithm has converged. Move it anyway.
"""

# %%
line = np.array([[0, 0], [6, 0], [10, 0]], dtype=float)

axes = plots.panels(1, 2, title="A move to the farther center lowers the cost", height=1.6)
for ax, algorithm in zip(axes, ["lloyd", "hartigan"]):
    fit = cl.kmeans(line, 2, init=line[1:], algorithm=algorithm)
    title = f"{algorithm.title()} stops at cost {fit.cost:g}"
    plots.clusters(line, fit.labels, fit.centers, ax=ax, title=title)
    plots.spokes(line, fit.centers[fit.labels], ax)
    plots.frame(line, ax, margin=0.06)
plt.show()

# %% [markdown]
r"""
A point alone in its cluster is hidden under its cross. The cost falls to 8, because both centers
move as well: the old one goes back to 0, and the new one comes to meet the point. The assign step
never sees this, as it holds the centers still.

Let $x$ join a cluster of $m$ points with mean $c$. At first that adds $\lVert x - c \rVert^2$.
The new mean then lies $1/(m+1)$ of the way from $c$ to $x$, and moving the center there removes
lesson 01's penalty for standing away from the mean: the size times the squared distance, or
$(m + 1) \cdot \lVert x - c \rVert^2 / (m+1)^2$. What remains is the first formula below, and the
same argument run backward gives the second. In each, $m$ and $c$ are that cluster's size and mean
before the move.

$$\text{joining adds } \frac{m}{m+1} \lVert x - c \rVert^2 , \qquad
\text{leaving saves } \frac{m}{m-1} \lVert x - c \rVert^2 .$$

For the point 6, joining {10} adds $\frac12 \cdot 16 = 8$, and leaving {0, 6} saves
$\frac21 \cdot 9 = 18$. **Hartigan's method** visits the points in turn, moves one whenever leaving
saves more than joining adds, and stops when no point can gain. A point alone in its cluster stays.

### Exercise 6: a move by hand

Lesson 01 left Lloyd's algorithm stuck on a rectangle, at a cost of 100. One cluster is (0, 0) and
(10, 0), and the other is (0, 1) and (10, 1). Move (0, 0) to the other cluster, and let both
centers follow. What is the cost after this one move, to one decimal place?
"""

# %%
cost_after_move = (
    ### BEGIN SOLUTION
    67.3
    ### END SOLUTION
)

# %%
check("cost_after_move", cost_after_move)

# %% [markdown]
r"""
Leaving saves more than the squared distance, and joining adds less, so any point that Lloyd would
move, Hartigan would move too. The reverse is false, most of all in small clusters, where the two
factors are far from 1.

For a real test take 178 wines, with 13 standardized chemical measurements each, and ask for ten
small clusters. With `algorithm="hartigan"`, each run goes on from where Lloyd's algorithm stopped.
The table gives the median costs.
"""

# %%
wines = cl.standardize(cl.datasets.wine()[0]).to_numpy()
ends = {algorithm: race(wines, 10, algorithm) for algorithm in ("lloyd", "hartigan")}

title = "On the wines, Hartigan's moves improve on every seeding rule"
axes = plots.panels(2, title=title, height=3.2, sharex=True, sharey=True)
plots.run_strips(ends["lloyd"], "cost", ax=axes[0], title="Lloyd alone")
plots.run_strips(ends["hartigan"], "cost", ax=axes[1], title="Then Hartigan's moves")
plt.show()
pd.DataFrame({algorithm: summary(runs)["cost"] for algorithm, runs in ends.items()})

# %% [markdown]
r"""
The wines have no ten separate groups to hit or miss, and the rules' median costs differ by only
about 3%, with farthest-point seeding slightly ahead. Hartigan's moves lower them all, so that even
a random start typically beats the best rule under Lloyd alone. That compares single runs: ten
restarts of Lloyd's algorithm gain about as much, and the two together gain more. And on the grid,
where a whole center is in the wrong place, moving single points hardly helps.

### The same job in scikit-learn

`KMeans` seeds with greedy k-means++ by default, but then makes **only one run**, so ask for
restarts with `n_init`. It has no Hartigan moves; R's `kmeans` uses a version of them by default.
"""

# %%
from sklearn.cluster import KMeans

model = KMeans(n_clusters=16, n_init=10, random_state=0).fit(X)
print(f"cost: scikit-learn {model.inertia_:.0f}, ours {cl.kmeans(X, 16, rng=0).cost:.0f}")

# %% [markdown]
r"""
## Recall cards

Answer each from memory, then open it.

<details><summary>Why do random starts for k-means get worse as k grows?</summary>

It becomes ever less likely that each group draws a center, and Lloyd's algorithm seldom carries a
spare center across a gap.

</details>
<details><summary>A k-means run succeeds with chance q. What about the best of r?</summary>

$1 - (1 - q)^r$.

</details>
<details><summary>How does k-means++ choose its centers?</summary>

The first is a point drawn with equal chances. Each later one is drawn with a chance in proportion
to $D^2$, the squared distance to the nearest center so far.

</details>
<details><summary>When does farthest-point seeding win, and when does it lose?</summary>

It wins on clean groups with wide gaps between them. It loses when outliers take the centers.

</details>
<details><summary>What does greedy k-means++ add to k-means++?</summary>

It draws several candidates for each center, and keeps the one that leaves the lowest cost.

</details>
<details><summary>How can moving a point to a farther center lower the k-means cost?</summary>

Both centers move too. Leaving a cluster of $m$ points saves $m/(m-1)$ times the squared distance to
its center, and joining one adds only $m/(m+1)$ times.

</details>

## Sources

- D. Arthur and S. Vassilvitskii, "k-means++: the advantages of careful seeding", *Symposium on
  Discrete Algorithms* (2007), 1027–1035, which also mentions the greedy version.
- T. F. Gonzalez, "Clustering to minimize the maximum intercluster distance", *Theoretical Computer
  Science* 38 (1985), 293–306, for the farthest-point rule.
- J. A. Hartigan and M. A. Wong, "Algorithm AS 136: a k-means clustering algorithm", *Applied
  Statistics* 28 (1979), 100–108.
- Earthquakes: US Geological Survey, 31 January to 7 February 2018, public domain. Small ones are
  recorded mainly where its instruments stand.
- Wines: M. Forina and others, from the UCI Machine Learning Repository by way of scikit-learn.
"""
