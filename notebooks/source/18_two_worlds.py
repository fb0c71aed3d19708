# %% [markdown]
r"""
# 18 · Two worlds

People still speak of "developed" and "developing" countries, as if there were two kinds. In 2015
two writers at the World Bank argued that this had once been true, and was true no longer. In 1960,
they said, countries fell into two broad groups, with small families and few infant deaths in one,
and large families and many deaths in the other. Since then most had come together. The next year
the Bank dropped the two labels from its main book of statistics. Hans Rosling, who had urged it to,
attacks the same division in *Factfulness*, in a chapter called "The Gap Instinct".

That is a claim about clusters, and it matters: a plan made for "the developing world" assumes that
its countries are alike, and unlike the rest. **Were there two worlds? If so, when did they become
one?**

*About 75 minutes. Needs the cores of lessons [04](04_silhouette.ipynb),
[07](07_randomization_tests.ipynb) and [15](15_stable_and_separated.ipynb).*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import clusterlessons as cl
from clusterlessons import plots
from clusterlessons.exercises import check, hint

plots.use_style()

# %% [markdown]
r"""
## The data

The Bank's writers compared charts of 1960 and 2013. We have Gapminder's figures, many of them
estimates, for 184 or 185 countries a year from 1960 to 2015. Infant deaths are missing for a third
of the countries in 1965, so we use life expectancy in their place. The clustering and the tests are
ours.

`world` is a dictionary that holds a table for each year.
"""

# %%
columns = ["children per woman", "life expectancy (years)"]
rows = cl.datasets.countries().dropna(subset=columns).set_index("country")
world = {year: table[[*columns, "population", "continent"]] for year, table in rows.groupby("year")}

named = ["China", "India", "United States"]
plots.bubbles(world[1965], columns, named, title="In 1965, large families were the rule")
plt.show()

# %% [markdown]
r"""
Each disk is a country, and its area shows the population. The United States and most of
Europe are at the upper left, with small families and long lives. Most of the world's people are on
the right, with about six children per woman. Now follow six countries for fifty years.
"""

# %%
followed = ["Sweden", "South Korea", "China", "India", "Kenya", "Niger"]
paths = {name: rows[rows["year"] >= 1965].loc[name, columns] for name in followed}
plots.journeys(paths, title="From 1965 (rings) to 2015: some countries crossed, and some did not")
plt.show()

# %% [markdown]
r"""
South Korea and China went all the way across. Kenya is halfway, and Niger's families are as large
as before. Six countries chosen by us could support either story, so we need all of them.

## The usual analysis

### Step 1: two clusters in every year

For each year, standardize the two `columns`, find two clusters with `cl.kmeans`, and take the mean
of `cl.silhouette`. Plot it against the year, and draw the clusters of 1965 and 2015. If the two
worlds have merged, what should the curve do? Decide before you look.

Then give the lowest silhouette of any year.
"""

# %% tags=["open"]
# Your analysis and figure
### BEGIN SOLUTION
scaled = {year: cl.standardize(table[columns]) for year, table in world.items()}
found = {year: cl.kmeans(X, 2, rng=0).labels for year, X in scaled.items()}
scores = pd.Series({year: cl.silhouette(scaled[year], found[year]).mean() for year in world})
print(scores[[1965, 2015, scores.idxmin(), scores.idxmax()]].round(2))

*maps, right = plots.panels(3, title="By the silhouette, nothing has changed", height=3.1)
for ax, year in zip(maps, [1965, 2015]):
    larger = world[year]["children per woman"] > 3.5  # only to keep the colors alike
    plots.clusters(world[year][columns], found[year], like=larger, ax=ax, equal=False)
    ax.set(title=str(year), xlim=(1, 8.5), ylim=(28, 86))
right.plot(scores)
right.set(xlabel="year", ylabel="mean silhouette", ylim=(0, 1))
plt.show()
### END SOLUTION

# %%
lowest_silhouette = (
    ### BEGIN SOLUTION
    scores.min()
    ### END SOLUTION
)

# %%
check("lowest_silhouette", lowest_silhouette)

# %% [markdown]
r"""
## Two hills, or one hill with a tail?

An analyst who stopped here would report on the Bank's claim from that curve. But the silhouette
asks whether points are nearer to their own cluster than to the other. That is true of two hills,
and also of one hill and its long tail. "Two worlds" says more: that few countries lie *between*.
It says that there is a **valley**. Data with one hill are called **unimodal**, and data with two
**bimodal**.

So count. We start with children per woman, where the first figure suggests a valley, and sort the
countries into the bins of a histogram. Here is a made-up one.
"""

# %%
example = [8, 20, 11, 5, 9, 13, 3]
ax = plots.panels(title="The lower wall of this valley is 13, and its floor is 5", height=2.6)
ax.bar_label(ax.bar(range(7), example, 0.95, color=plots.COLORS[4]), label_type="center")
ax.hlines(13, 1.5, 4.5, color=plots.INK, ls="--", lw=1)
ax.vlines(3, 5, 13, color=plots.ALERT, lw=3)
ax.set(xlabel="bin", ylabel="count", ylim=(0, 23))
plt.show()

# %% [markdown]
r"""
Take a bin with count $m$. Its two **walls** are the tallest bin anywhere to its left and the
tallest anywhere to its right. Call the *lower* wall $s$. As in lesson 15, the bin's depth is

$$z = \frac{s - m}{\sqrt{\max(s + m,\ 1)}} .$$

Bin 3 has walls of 20 and 13, so $z = (13 - 5)/\sqrt{18} = 1.9$. On the side of a single hill the
lower wall is never above the bin, however long the tail.

### Step 2: the deepest valley

Given an array of counts, return the largest depth of any bin, or 0 if none is above 0. The first
and last bins have only one wall, and cannot be valleys.
"""


# %%
def deepest_dip(counts):
    """The depth z of a histogram's deepest valley, or 0 if it has none."""
    ### BEGIN SOLUTION
    deepest = 0
    for i in range(1, len(counts) - 1):
        wall = min(max(counts[:i]), max(counts[i + 1 :]))
        z = (wall - counts[i]) / np.sqrt(max(wall + counts[i], 1))
        deepest = max(deepest, z)
    return deepest
    ### END SOLUTION


# %%
check("deepest_dip", deepest_dip)

# %% [markdown]
r"""
### Step 3: could chance have dug it?

We picked the deepest of several dips, so we cannot look its $z$ up in a table. We need a null
model with no valley, searched in the same way. A **flat** one is the cautious choice: with no slope
to overcome, chance digs valleys there most easily.

Write the whole test. A null histogram has the same number of bins and of countries as `counts`, and
each country falls into any bin with the same chance. `depth` is a function such as yours. Return
the p-value from `n_resamples` null histograms, by the rule of lesson 07.
"""


# %%
def flat_pvalue(counts, depth, n_resamples, rng):
    """How often a flat histogram has a valley at least as deep as that of counts."""
    ### BEGIN SOLUTION
    observed, as_deep = depth(counts), 0
    for _ in range(n_resamples):
        bins = rng.integers(len(counts), size=counts.sum())
        flat = np.bincount(bins, minlength=len(counts))
        as_deep += depth(flat) >= observed
    return (1 + as_deep) / (1 + n_resamples)
    ### END SOLUTION


# %%
check("flat_pvalue", flat_pvalue)

# %% [markdown]
r"""
### Step 4: when did it close?

`np.histogram(values, 8)[0]` gives the counts in eight equal bins. Draw the histograms of children
per woman in 1965 and 2015. Then test every year, with 499 null histograms each, and plot the
p-values against the year.

With 56 tests, a few may fall below 0.05 by chance. So look for the longest unbroken run of years
with $p \le 0.05$, and give its last year.
"""

# %% tags=["open"]
# Your analysis and figure
### BEGIN SOLUTION
rng = np.random.default_rng(0)


def pvalues(column, bins=8, scale=np.asarray):
    counts = {year: np.histogram(scale(table[column]), bins)[0] for year, table in world.items()}
    return pd.Series({year: flat_pvalue(c, deepest_dip, 499, rng) for year, c in counts.items()})


def longest_run(p):
    runs = p[p <= 0.05].groupby((p > 0.05).cumsum())  # each larger p starts a new run
    return max((run.index.tolist() for _, run in runs), key=len, default=[])


p = pvalues("children per woman")
run = longest_run(p)
print(f"p is {p[1965]:.3f} in 1965 and {p[2015]:.2f} in 2015; longest run {run[0]} to {run[-1]}")

*sides, right = plots.panels(3, title="The valley lasts until the early 1980s", height=3.1)
for ax, year in zip(sides, [1965, 2015]):
    ax.bar_label(ax.hist(world[year]["children per woman"], 8, rwidth=0.95)[2])
    ax.set(title=str(year), xlabel="children per woman", ylabel="countries")
    ax.set(xlim=(1, 8.5), ylim=(0, 70))
right.plot(p, ".")
right.axhline(0.05, color=plots.ALERT, ls="--")
right.set(title="Below the line: a valley", xlabel="year", ylabel="p-value")
plt.show()
### END SOLUTION

# %%
last_valley_year = (
    ### BEGIN SOLUTION
    run[-1]
    ### END SOLUTION
)

# %%
check("last_valley_year", last_valley_year)

# %% [markdown]
r"""
Now try to break your result. We chose the number of bins, the scale and the column. Repeat the
analysis with 6 bins and with 10, with the logarithm of children per woman, and with life
expectancy. Get a second opinion from `cl.valley_test(world[year][columns], rng=seed).separated`,
for a few years and seeds. It is not told which column to look in, and it measures on held-out
countries. Note what survives, and what does not.
"""

# %% tags=["open"]
# Your other choices
### BEGIN SOLUTION
others = {
    "6 bins": pvalues("children per woman", bins=6),
    "10 bins": pvalues("children per woman", bins=10),
    "logarithm": pvalues("children per woman", scale=np.log),
    "life expectancy": pvalues("life expectancy (years)"),
}
print(f"{'':16}1960      1970      1980      1990      2000      2010")
for name, tried in {"8 bins": p, **others}.items():
    print(f"{name:16}{''.join(np.where(tried <= 0.05, '#', '.'))}")

for year in [1965, 1970, 1995, 2015]:
    print(year, [cl.valley_test(world[year][columns], rng=seed).separated for seed in range(4)])
### END SOLUTION

# %% [markdown]
r"""
## Countries, or people?

So far China has counted once, and so has Tonga. The country was our **unit of analysis**: the thing
that one row stands for. That suits a question about governments. But "the world is divided in two"
is usually meant of people.

### Step 5: count people

Make three fixed bands: values below `low`, values from `low` up to but not including `high`, and
the rest. Return the share of the total weight in each, in that order. With the values 2, 4, 6, the
weights 10, 10, 80 and the borders 3 and 5, the shares are 0.1, 0.1 and 0.8.
"""


# %%
def band_shares(values, weights, low, high):
    """The shares of the total weight in the lower, middle and upper bands."""
    ### BEGIN SOLUTION
    bands = [values < low, (low <= values) & (values < high), high <= values]
    return np.array([weights[band].sum() for band in bands]) / weights.sum()
    ### END SOLUTION


# %%
check("band_shares", band_shares)

# %% [markdown]
r"""
### Step 6: when did the middle fill?

Put the borders at 3 and 5 children per woman, on either side of the thin stretch in the first
figure. Plot the three shares against the year, once with a weight of 1 for every country and once
with its population. Find out what causes the jumps, and which countries are still in the upper band
in 2015.

In which year after 1965 does the middle band first hold more than a quarter of the people?
"""


# %% tags=["open"]
# Your analysis and figure
### BEGIN SOLUTION
def shares_by_year(weigh):
    shares = {y: band_shares(t["children per woman"], weigh(t), 3, 5) for y, t in world.items()}
    return pd.DataFrame(shares, index=["under 3", "3 to 5", "5 or more"]).T


by_country = shares_by_year(lambda table: np.ones(len(table)))
by_people = shares_by_year(lambda table: table["population"])
units = {"Countries": by_country, "People": by_people}
print(pd.concat(units, axis=1).loc[[1965, 1971, 1972, 2015]].round(2), end="\n\n")

for name in ["China", "India"]:  # the spike in 1960 and 1961 is China too, during its famine
    children = rows.loc[name].set_index("year").loc[1965:, "children per woman"]
    print(f"{name}: under 5 in {(children < 5).idxmax()}, under 3 in {(children < 3).idxmax()}")
print(world[2015].loc[world[2015]["children per woman"] >= 5, "continent"].value_counts())

axes = plots.panels(2, title="Countries cross one by one, and people in a few jumps", sharey=True)
for ax, (name, shares) in zip(axes, units.items()):
    ax.stackplot(shares.index, shares.T, labels=shares.columns)
    ax.set(title=name, xlabel="year", ylabel="share", xlim=(1960, 2015), ylim=(0, 1))
plots.side_legend(axes[-1], title="children per woman")
plt.show()
### END SOLUTION

# %%
middle_fills = (
    ### BEGIN SOLUTION
    (by_people.loc[1966:, "3 to 5"] > 0.25).idxmax()
    ### END SOLUTION
)

# %%
check("middle_fills", middle_fills)

# %% [markdown]
r"""
Do not put people into your test. It assumes that each one falls into a bin independently, but here
a billion move together, because our table gives them all their country's average. It cannot see
differences inside a country. Even countries are not independent, since neighbors are alike, so read
your p-values as a rough guide.

## Your verdict

An editor asks: "Should we stop writing 'the developing world'? Our analyst ran k-means and still
gets two good clusters." Answer in about 200 words, with numbers. Say whether there were two worlds,
when that ended and how sure you are, and what remains of the division. Point to your figures, and
say what changes when you count people.
"""

# %% [markdown] tags=["written"]
r"""
**Model verdict.** Yes, stop: the words describe the world of fifty years ago. Your analyst's
clusters are no evidence, because the silhouette is 0.61 in both 1965 and 2015, and stays between
0.58 and 0.63 while the shape of the data changes completely. In 1965, family size had two hills, of
24 and 50 countries to a bin, with only 7 at the bottom of the valley (p about 0.004). In 2015
it has one hill and a tail (p about 0.9), and k-means cuts off the tail.

The valley closed in the early 1980s, with 6, 8 or 10 bins. A few later years pass the test, such as
1995, but not under every choice of bins. The old division had limits too: it is weaker on a log
scale, and life expectancy alone shows no lasting valley. `cl.valley_test`, on both columns, finds
the valley in 1965 and 1970, and not in 1995 or 2015. It was a valley, and never an empty gap.

Counted in people, the middle filled sooner. It went from 7% to 29% in 1972, but that jump is China
alone. Between 1965 and 2015, the share of people in countries with under three children per woman
rose from 28% to 83%.

One hill does not mean that all are alike. In 2015, 15 countries, 14 of them in Africa, still had
five or more children per woman, and held 7% of the people. Name those countries, and not half of
the world. We tested two national averages, and not income.

**Rubric**, one mark each:

- The silhouettes of both years are given, with the reason that they cannot settle the question.
- The valley is compared with a null model in both years, and shown in a figure with named axes.
- The closing is dated to a range of years, and stray later years are not taken for a new division.
- Other bins, scales or columns are reported, including one that weakens the result.
- Countries and people are told apart, and the jump is traced to China.
- "No valley" is not read as "no differences": the verdict says who remains in the upper band.
"""

# %% [markdown]
r"""
## Recall cards

Answer each from memory, then open it.

<details><summary>Does a high silhouette at k = 2 show that there are two hills?</summary>

No. Two hills score well, and so does one hill with its tail cut off. Look for a valley.

</details>
<details><summary>Why can the z of the deepest valley not be looked up in a table?</summary>

It is the largest of several. Simulate histograms with no valley, and search each in the same way.

</details>
<details><summary>Why is a flat distribution a cautious null model for a valley?</summary>

Chance digs valleys most easily where there is no slope to overcome.

</details>
<details><summary>Rows are weighted by population. Why is n not the number of people?</summary>

All of a country's people share one value and move together. Weights change the question, and add no
observations.

</details>

## Sources

- T. Khokhar and U. Serajuddin, "Should we continue to use the term 'developing world'?", World Bank
  Data Blog (November 2015); World Bank, *World Development Indicators 2016*.
- H. Rosling, with O. Rosling and A. Rosling Rönnlund, *Factfulness* (2018), chapter 1, and
  Gapminder's notes to it.
- J. A. Hartigan and P. M. Hartigan, "The dip test of unimodality", *Annals of Statistics* 13
  (1985): the standard test of one hill against more. It too has a flat null model, and it needs no
  bins.
- Countries: based on free material from gapminder.org, CC BY 4.0, by way of R. Irizarry's R package
  *dslabs*.
"""
