# %% [markdown]
r"""
# 00 · Start here

A clustering method sorts the rows of a table into groups, with no labels to go on. Ask it for
three groups and it returns three, whatever the table holds. **So how would you know whether they
are real?**

This course teaches you to find clusters, to doubt them and to use them, and you write
each method yourself. In this first lesson you

- make sure that your setup works;
- try to tell real groups from noise by eye;
- learn how the exercises work, and choose a route through the course.

*About 10 minutes. Needs some NumPy, and from lesson 07 on, a first course in statistics.*

## Does the setup work?

Click the next cell and press **Shift + Enter**, which runs it and moves on. The very first run may
take several seconds, while the course compiles its fast loops.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

import clusterlessons as cl
from clusterlessons import plots, widgets
from clusterlessons.exercises import check, hint

plots.use_style()
fit = cl.kmeans(np.array([[0], [2], [10], [12]]), k=2, rng=0)
print("The numbers 0, 2, 10, 12 cluster around", sorted(fit.centers[:, 0].tolist()))

# %% [markdown]
r"""
If you see 1.0 and 11.0, all is well. If you see `ModuleNotFoundError`, JupyterLab was started
from another Python: close it, and start it with the command in the course's README.

## Six clusterings

Here are six sets of points. In each, the best-known clustering method, k-means, has been asked
for three clusters, and each cluster has its own color and marker.
"""

# %%
scatters = cl.datasets.six_scatters(rng=0)

axes = plots.panels(3, 2, title="Six data sets, three clusters each", height=2.9)
for ax, (name, X) in zip(axes, scatters.items()):
    plots.clusters(X, cl.kmeans(X, k=3, rng=0).labels, ax=ax, title=name)
    ax.set_adjustable("datalim")
plt.show()

# %% [markdown]
r"""
All six look tidy. Yet some were made from a single cloud of random numbers, with no groups in it.
We call such data **noise**.

### Exercise 1: which are noise?

An exercise is a pair of cells. In the first, replace the `...` with your answer: here, the letters
of the plots that you take for noise, in quotes, such as `"AB"`. Run it, and then run the second,
which checks it. A wrong guess costs nothing.
"""

# %%
only_noise = (
    ### BEGIN SOLUTION
    "ADF"
    ### END SOLUTION
)

# %%
check("only_noise", only_noise)

# %% [markdown]
r"""
Now look at the same points without the colors.
"""

# %%
axes = plots.panels(3, 2, title="Without color, only some borders remain", height=2.9)
for ax, (name, X) in zip(axes, scatters.items()):
    plots.clusters(X, ax=ax, title=name)
    ax.set_adjustable("datalim")
plt.show()

# %% [markdown]
r"""
Where there are groups, the points thin out between them, though you may have to look twice. In the
other plots the borders were drawn by the method alone. Here your eyes can overrule it, because
there are only two columns. A table with twenty gives you no such picture, and you will need a test.

### Try it: pull the groups apart

Most lessons have a live picture, whose controls appear when you run its cell. Move the slider
slowly to the right, and watch the gray panel. At what separation would you first swear that there
are three groups? Does the colored panel ever admit that there is only one?
"""

# %%
widgets.SeparationSlider(rng=0)

# %% [markdown]
r"""
<details><summary>What you should find</summary>

Gaps begin to show at a separation of about 4. Below that the groups exist but overlap, and at 0
they do not exist at all. The colored panel shows three neat clusters throughout.

</details>

## Writing a function

Most exercises ask for a short function, which `check` tries on several inputs.

### Exercise 2: squared distance

`x` and `y` are NumPy arrays of equal length: two points. Return their **squared distance**, the
sum of their squared differences. For (1, 1) and (4, 5) that is $3^2 + 4^2 = 25$.

Get it wrong first, to see what happens: replace the `...` with `return (x - y) ** 2`, run both
cells and read the feedback. Then mend it.
"""


# %%
def squared_distance(x, y):
    """The sum of the squared differences between two points."""
    ### BEGIN SOLUTION
    return ((x - y) ** 2).sum()
    ### END SOLUTION


# %%
check("squared_distance", squared_distance)

# %% [markdown]
r"""
When you are stuck, press **+** in the toolbar for a new cell and ask for a hint, like this. Full
answers are in the `solutions` folder beside the lessons.
"""

# %%
hint("squared_distance")

# %% [markdown]
r"""
Four habits will help.

- **Predict before you run.** Where a lesson asks what you expect, commit to an answer. A wrong
  prediction teaches more than a plot that you only nod at.
- **Skip and come back.** Answers such as `squared_distance` are yours, and names that begin with
  `cl.` are the course's. Later cells use only ours, so a blank exercise holds nothing up.
- **Change things.** Every `rng=0` is a seed for the random numbers. Try another, and see whether
  the conclusion survives. To read any of our functions, run its name with `??` after it.
- **After a break, run what is above.** A saved notebook keeps your answers, but Python forgets them
  when JupyterLab stops, and a cell then fails with `NameError`. Click the cell where you left off,
  and choose *Run > Run All Above Selected Cell*.

## The map

A lesson has three parts. Its **core** is all that later lessons need. **On your own** then asks a
question about a real table, and leaves the method to you. **Going further** is optional. The case
studies at the end each test a claim about clusters. If you forget a word, see the
[glossary](glossary.md).

| | Lesson | The question |
|---|---|---|
| **Find** | [01 Lloyd's algorithm](01_lloyds_algorithm.ipynb) | How does k-means work? |
| | [02 k-means++](02_kmeans_plus_plus.ipynb) | Where should it start? |
| | [03 Inertia, BCSS and VRC](03_inertia_bcss_vrc.ipynb) | How good is a clustering? |
| | [04 The silhouette](04_silhouette.ipynb) | Is each point in the right cluster? |
| | [05 Hierarchical clustering](05_hierarchical_clustering.ipynb) | What if groups have subgroups? |
| **Doubt** | [06 Clusters in noise](06_clusters_in_noise.ipynb) | How does an analyst get fooled? |
| | [07 Randomization tests](07_randomization_tests.ipynb) | Could chance have done this? |
| | [08 The parametric bootstrap](08_parametric_bootstrap.ipynb) | Is one more cluster needed? |
| | [09 Swap randomization](09_swap_randomization.ipynb) | What is chance, for a yes/no table? |
| **Use** | [10 Cluster distance features](10_cluster_distance_features.ipynb) | Can unreal clusters be useful? |
| **Widen** | [11 Distance and scaling](11_distance_and_scaling.ipynb) | What should "near" mean? |
| | [12 Shapes and dimensions](12_shapes_and_dimensions.ipynb) | What if groups are not round? |
| | [13 Soft clusters](13_soft_clusters.ipynb) | What if groups overlap? |
| | [14 Letting k grow](14_letting_k_grow.ipynb) | Can the method do the counting? |
| | [15 Stable and separated](15_stable_and_separated.ipynb) | Is there a gap between the groups? |
| | [16 Your own data](16_your_own_data.ipynb) | Are there clusters in my table? |
| | [17 Neighbors and density](17_neighbors_and_density.ipynb) | What if groups are crowds of any shape? |
| **Case studies** | [18 Two worlds](18_two_worlds.ipynb) | Are countries either developed or developing? |
| | [19 Gamma-ray bursts](19_gamma_ray_bursts.ipynb) | Are there two classes, or three? |
| | [20 Customer segments](20_customer_segments.ipynb) | Do customers come in kinds? |
| | [21 Blood cells](21_blood_cells.ipynb) | Is a new cell type more than noise? |
| | [22 State of the Union](22_state_of_the_union.ipynb) | When did the addresses turn modern? |

| If you have | Take |
|---|---|
| One long lab | The cores of 01 and 04: a method, a score, and doubts |
| Four labs of two hours | 01 and 04; then 07; then 15; then 16, with a project on your own table |
| One week, with two lessons a day | 01 to 10 |
| One term | 01 to 17, with 17 after 12, and then a case study or two |
"""
