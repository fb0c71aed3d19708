# %% [markdown]
r"""
# 17 · Neighbors and density

Two curved groups lie among 60 stray points. Your eye finds them at once, and leaves the strays out.
k-means cannot bend, and single linkage is fooled by the strays. **Can a method follow any shape,
and also say that a point belongs to no cluster?**

The methods of this lesson have no centers. They ask only which points are near each other. By the
end you can

- write DBSCAN, and say why one radius cannot serve groups of different density;
- work out which branches of a tree HDBSCAN keeps, and say why it finds clusters in noise;
- write spectral clustering, from the neighbor graph to the eigenvectors of its Laplacian.

*About 55 minutes for the core, and 25 on your own. Needs single linkage from
[lesson 05](05_hierarchical_clustering.ipynb) and eigenvectors from
[lesson 12](12_shapes_and_dimensions.ipynb).*
"""

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, HDBSCAN, SpectralClustering

import clusterlessons as cl
from clusterlessons import plots, widgets
from clusterlessons.exercises import check, hint

plots.use_style()

# %%
littered, moon = cl.datasets.littered_moons(rng=0)
results = {
    "k-means": cl.kmeans(littered, 2, rng=0).labels,
    "Single linkage": cl.cut(cl.agglomerative(littered, "single"), 2),
}
axes = plots.panels(2, title="Asked for two clusters, both methods miss the moons", height=3.2)
for ax, (name, labels) in zip(axes, results.items()):
    plots.clusters(littered, labels, ax=ax, title=name)
plt.show()

# %% [markdown]
r"""
## Crowds: DBSCAN

Single linkage spends a cluster on a stray or two. Cutting its tree lower helps only if no chain of
strays joins the moons, since it lets any point be a link. The repair is to let only points in a
crowd be links.

Choose a radius $\varepsilon$ (epsilon) and a count $m$. A point's **neighborhood** is all the
points at a distance of at most $\varepsilon$, itself included. The size of the neighborhood
measures **density**, or how crowded that place is. There are then three kinds of point:

- a **core point** has at least $m$ points in its neighborhood;
- a **border point** is not a core point, but has one in its neighborhood;
- a **noise point** is neither. It gets the label −1, for no cluster.

Two core points are in the same cluster if you can walk from one to the other in steps of at most
$\varepsilon$, stepping on core points only. A border point joins the cluster of a core point in its
neighborhood. That is all of **DBSCAN** (density-based spatial clustering of applications with
noise). It needs no $k$.

Take eight points on a line, with $\varepsilon = 1$ and $m = 3$. Cover the last three rows, and work
them out first.

| Point | 0 | 1 | 2 | 3 | 6 | 9 | 10 | 11 |
|---|---|---|---|---|---|---|---|---|
| Neighborhood's size | 2 | 3 | 3 | 2 | 1 | 2 | 3 | 2 |
| Kind | border | core | core | border | noise | border | core | border |
| Label | 0 | 0 | 0 | 0 | −1 | 1 | 1 | 1 |

### Exercise 1: all of DBSCAN

Return an array with a label for each row of `X`: 0, 1, 2 and so on for the clusters, in any order,
and −1 for noise. A border point that touches two clusters may join either. Use NumPy and
`cdist(X, X)`, the table of distances between rows. `np.flatnonzero(mask)` lists the positions at
which an array of booleans is true.
"""


# %%
def dbscan(X, eps, m):
    """A label for each row: the number of its cluster, or -1 for a noise point."""
    ### BEGIN SOLUTION
    near = cdist(X, X) <= eps
    is_core = near.sum(axis=1) >= m
    labels = np.full(len(X), -1)
    for first in np.flatnonzero(is_core):
        if labels[first] == -1:
            labels[first] = labels.max() + 1
            to_visit = [first]
            while to_visit:
                reached = np.flatnonzero(near[to_visit.pop()] & (labels == -1))
                labels[reached] = labels[first]
                to_visit.extend(reached[is_core[reached]])  # a border point leads no further
    return labels
    ### END SOLUTION


# %%
check("dbscan", dbscan)

# %% [markdown]
r"""
### Try it: turn the dial

The widget runs DBSCAN. Click a point to draw its neighborhood. The second data set has three groups
of 100 points: two tight ones close together, and a wide one.

1. On the moons, keep $m = 10$. For which $\varepsilon$ are the two moons found? What goes wrong
   below that range, and above it?
2. On the uneven groups, find an $\varepsilon$ that keeps the tight groups apart. Then find one that
   puts 80 points of the wide group in one cluster.
3. Can you do both at once? Try other values of $m$ too.
"""

# %%
uneven, _ = cl.datasets.uneven_groups(rng=0)
widgets.EpsilonDial({"moons": littered, "uneven groups": uneven})

# %% [markdown]
r"""
<details><summary>What you should find</summary>

The moons are found from about 0.15 to 0.29. Below that they break into pieces, and above it they
join. The tight groups stay apart up to about 0.1, where the whole wide group is noise. The wide
group needs about 0.3, and by then the tight groups are one cluster. No $m$ repairs that.

</details>

## Every radius at once: HDBSCAN

One $\varepsilon$ sets one density for the whole table. But the gap between the tight groups is
narrower than the usual gaps inside the wide one.
**HDBSCAN** (hierarchical DBSCAN) tries every $\varepsilon$, and takes each cluster from the radius
that suits it. It has three steps.

**Build the tree.** A point's **core distance** is the smallest $\varepsilon$ that makes it a core
point: the distance to its $m$-th nearest point, counting itself. Two points are linked once both
are core points and each is in the other's neighborhood. That happens when $\varepsilon$ reaches
their **mutual reachability**,

$$\max\bigl(\operatorname{core}(x), \operatorname{core}(y), \operatorname{dist}(x, y)\bigr) .$$

For the points 0, 1, 2, 6 and $m = 3$, the core distances are 2, 1, 2, 5. The stray at 6 lies 4 from
its neighbor, but their mutual reachability is $\max(2, 5, 4) = 5$. Now run single linkage on these
numbers. A cut at height $\varepsilon$ gives DBSCAN's clusters, without their border points.

**Simplify it.** Choose a smallest cluster size (`min_cluster_size`), and go down the tree by
shrinking $\varepsilon$. When a part below that size breaks off, we say only that the **branch** has
lost some points. A branch ends when it splits into two parts that are large enough, its children,
or when no such part is left. The result is the **condensed tree**.

**Choose branches.** Call $1/\varepsilon$ the **level**: a high level means a high density. A
branch's **mass** adds up, over its points, the level at which the point leaves it minus the level
at which the branch began. (It is also called its *stability*.) So a branch is heavy if it holds
many points for a long time.

Begin by keeping the branches that have no children, and work upward. At each parent, add up the
masses of the branches kept so far below it. If the parent is at least as heavy as that sum, keep it
in their place. In the end each kept branch is a cluster, with all the points that it began with.
The other points are noise.

Here are nine points, with $m = 2$ and a smallest size of 3. With $m = 2$, mutual reachability is
plain distance. We use scikit-learn, which calls $m$ `min_samples`. Its methods take their settings
first, and `.fit_predict(X)` then returns the labels. (`copy=True` protects the data from change.)
"""

# %%
nine = np.array([0, 1, 2, 6, 7, 8, 18, 20, 22], dtype=float)[:, None]
labels = HDBSCAN(min_cluster_size=3, min_samples=2, copy=True).fit_predict(nine)

title = "Two children outweigh their parent"
top, bottom = plots.panels(1, 2, title=title, height=2.2, height_ratios=[1, 5])
plots.number_line(nine, "ABCDEFGHI", labels, ax=top)
plots.branch_tree(nine, labels, m=2, smallest=3, ax=bottom)
plt.show()

# %% [markdown]
r"""
Each block is a branch, in color if it is kept. Its width is its number of points, so its area is
its mass, which is written on it. The whole table, the **root**, begins at level 0 and splits at
$\varepsilon = 10$, which is level 0.1. The branch A to F lasts until $\varepsilon = 4$, level 0.25,
so its mass is $6 \times (0.25 - 0.1) = 0.9$. Its children both last until $\varepsilon = 1$, and
each has $3 \times (1 - 0.25) = 2.25$. Together they outweigh their parent, so they are kept. G to I
has no children, and is kept too.

### Exercise 2: weigh a branch

Move D to I to the left, so that the points are 0, 1, 2, 3.25, 4.25, 5.25, 15.25, 17.25, 19.25. On
paper, find the masses again, and choose the branches. What is the total mass of those that are
kept?
"""

# %%
kept_mass = (
    ### BEGIN SOLUTION
    5.4
    ### END SOLUTION
)

# %%
check("kept_mass", kept_mass)

# %% [markdown]
r"""
Now the two data sets of the widget, with the same settings for both, and a third: a square of
uniform noise. How many clusters do you expect there? `**options` passes on any further settings.
"""


# %%
def hdbscan(X, **options):
    return HDBSCAN(min_cluster_size=20, min_samples=10, copy=True, **options).fit_predict(X)


cases = {"Moons": littered, "Uneven groups": uneven, "Noise": cl.datasets.uniform_noise(360, rng=0)}
axes = plots.panels(3, 2, title="HDBSCAN finds the groups, and splits noise too", height=2.7)
for above, below, (name, X) in zip(axes[:3], axes[3:], cases.items()):
    plots.clusters(X, hdbscan(X), ax=above, title=name)
    plots.branch_tree(X, hdbscan(X), m=10, smallest=20, ax=below)
plt.show()

# %% [markdown]
r"""
It finds the moons, and leaves the distant strays gray. It finds all three uneven groups: the wide
one ends at a level where the tight ones have not yet parted, so no single cut holds all three.

It also finds clusters in the uniform square, and the tree shows why. The root is far heavier than
its children, but by default **the root may not be kept**. `allow_single_cluster=True` lifts that
rule. We count how often each setting returns a single cluster, in 20 new samples.
"""

# %%
samples = {
    "noise": [cl.datasets.uniform_noise(360, rng=seed) for seed in range(1, 21)],
    "moons": [cl.datasets.littered_moons(rng=seed)[0] for seed in range(1, 21)],
}
for allowed in (False, True):
    for name, tables in samples.items():
        single = sum(hdbscan(X, allow_single_cluster=allowed).max() == 0 for X in tables)
        print(f"root allowed: {allowed}, {name}: one cluster in {single} of 20")

# %% [markdown]
r"""
With the root allowed, the noise is one cluster every time, but so are the moons in most samples.
One setting invents groups and the other hides them. A method that chooses its own $k$ is not a test
of whether there are groups.

## Cutting a graph: spectral clustering

There is another way to adapt to density: give every point the same *number* of neighbors. Link two
points if either is among the $m$ nearest to the other, this time not counting itself. The points
and links are the **neighbor graph**. We store it as a table $W$, the **adjacency matrix**, with 1
for a link and 0 elsewhere. A point's number of links is its **degree**. We want to cut this graph
into large pieces, and break few links.

Give each point a number $v_i$, and add up $(v_i - v_j)^2$ over the links. Call that the *roughness*
of $v$. If $v$ is 1 on one side of a cut and 0 on the other, the roughness counts the broken links.
So we look for a smooth $v$. Multiplying out the squares shows that the roughness is $v \cdot Lv$,
where the **Laplacian** $L$ has the degrees on its diagonal, −1 for each link, and 0 elsewhere. For
two points and one link, $v \cdot Lv = v_1 (v_1 - v_2) + v_2 (v_2 - v_1) = (v_1 - v_2)^2$.

In lesson 12, the eigenvectors with the largest eigenvalues were the directions of most variance.
Here the eigenvectors of $L$ with the *smallest* eigenvalues are the smoothest $v$ of length 1, each
at right angles to those before it. An eigenvalue is the roughness of its eigenvector. Try two
triangles, ABC and DEF, joined by one link from C to D.
"""

# %%
laplacian = [
    [2, -1, -1, 0, 0, 0],
    [-1, 2, -1, 0, 0, 0],
    [-1, -1, 3, -1, 0, 0],
    [0, 0, -1, 3, -1, -1],
    [0, 0, 0, -1, 2, -1],
    [0, 0, 0, -1, -1, 2],
]
values, vectors = np.linalg.eigh(laplacian)
print("eigenvalues:", values.round(2) + 0)  # adding 0 turns -0 into 0
smoothest = vectors[:, :2] * np.sign(vectors[0, :2])  # either sign is right: make A positive
pd.DataFrame(smoothest.T, index=["first", "second"], columns=list("ABCDEF")).round(2)

# %% [markdown]
r"""
The first eigenvector is constant, with a roughness of 0. The second is positive on one triangle and
negative on the other: it has found the cut. Without the link from C to D its roughness would be 0
too, since a graph has one zero eigenvalue for each separate piece.

**Spectral clustering** takes the first $k$ eigenvectors as new columns, and runs k-means on them.
Linked points have similar values there, whatever shape their group had.

### Exercise 3: all of spectral clustering

Cluster the rows of `X` into $k$ clusters, using the graph of $m$ neighbors. Return the labels, and
all the eigenvalues of the Laplacian, smallest first. You may use `cl.kmeans`. `.argsort(axis=1)`
gives the positions that would sort each row of a table, and `np.diag` puts an array on the diagonal
of a matrix.
"""


# %%
def spectral(X, k, m):
    """Spectral clustering. Return the labels, and the Laplacian's eigenvalues."""
    ### BEGIN SOLUTION
    nearest = cdist(X, X).argsort(axis=1)[:, 1 : m + 1]  # column 0 is the point itself
    W = np.zeros((len(X), len(X)))
    for i, neighbors in enumerate(nearest):
        W[i, neighbors] = W[neighbors, i] = 1
    L = np.diag(W.sum(axis=1)) - W
    eigenvalues, eigenvectors = np.linalg.eigh(L)
    return cl.kmeans(eigenvectors[:, :k], k, rng=0).labels, eigenvalues
    ### END SOLUTION


# %%
check("spectral", spectral)

# %% [markdown]
r"""
scikit-learn's version differs a little: it weights the links and divides by the degrees, which
gives the **normalized Laplacian**. We try it on the uneven groups, and on three versions of the
moons. Gray lines are links.
"""


# %%
def cut_graph(X, k):
    warnings.filterwarnings("ignore", "Graph is not fully")  # separate pieces are what we hope for
    options = {"affinity": "nearest_neighbors", "n_neighbors": 11}  # it counts the point itself
    return SpectralClustering(k, random_state=0, **options).fit_predict(X)


crowded = DBSCAN(0.15, min_samples=10).fit_predict(littered) >= 0
cases = {
    "Uneven groups": (uneven, 3),
    "Moons without strays": (littered[moon >= 0], 2),  # a stray's group is -1
    "With strays": (littered, 2),
    "Without DBSCAN's noise points": (littered[crowded], 2),
}
axes = plots.panels(2, 2, title="The cut finds the groups, unless strays link them", height=2.9)
for ax, (name, (X, k)) in zip(axes, cases.items()):
    plots.neighbor_graph(X, cut_graph(X, k), m=10, ax=ax, title=name)
plt.show()

# %% [markdown]
r"""
Neither uneven density nor a curve troubles it. But it needs $k$, and it has no label for noise.
Each stray gets its ten links however far away it is, and these tie the moons together. Removing the
noise points first repairs the cut.

## What to remember

- DBSCAN links core points, which have $m$ points within $\varepsilon$. Border points join them,
  and the rest are noise. One $\varepsilon$ means one density.
- HDBSCAN builds the tree of all $\varepsilon$, and keeps its heaviest branches. By default it never
  answers "one cluster".
- Spectral clustering runs k-means on the smoothest eigenvectors of a neighbor graph's Laplacian.
- All three follow any shape, and all need thinly filled space between the groups.

## On your own

The US Geological Survey listed 1,679 earthquakes around the world in one week of 2018. **Where do
they crowd together, and could we throw away the noise points as unimportant?**

Run `DBSCAN(eps, min_samples=10)` with a radius of 100 km along the Earth's surface. Degrees are not
kilometers: a degree of longitude is 111 km at the equator, and half that in Alaska. With
`metric="haversine"`, DBSCAN takes two columns, latitude and then longitude, in radians
(`np.radians`), and measures in units of the Earth's radius, 6,371 km.

Draw a map, and compare the magnitudes, or strengths, in the clusters with those of the noise
points. Where do the strong earthquakes go, of magnitude 4.5 or more? What would you have lost by
treating degrees as a flat grid, with 111 km to every degree?
"""

# %%
quakes = cl.datasets.earthquakes()
quakes.head(3)

# %% tags=["open"]
# Your analysis
### BEGIN SOLUTION
degrees = quakes[["latitude (deg)", "longitude (deg)"]]
zone = DBSCAN(100 / 6371, min_samples=10, metric="haversine").fit_predict(np.radians(degrees))
flat_zone = DBSCAN(100 / 111, min_samples=10).fit_predict(degrees)
lost = degrees[(zone >= 0) & (flat_zone == -1)]
print(f"noise points: {(zone == -1).sum()}, and on a flat grid {(flat_zone == -1).sum()}")
print(f"lost on a flat grid: {len(lost)}, at a median latitude of {lost.iloc[:, 0].median():.0f}")

named = quakes.assign(
    region=quakes["place"].str.split(", ").str[-1], strong=quakes.magnitude >= 4.5
)
named.groupby(zone).agg(
    quakes=("region", "size"),
    region=("region", lambda names: names.mode()[0]),
    median_magnitude=("magnitude", "median"),
    strong=("strong", "sum"),
)
### END SOLUTION

# %% tags=["open"]
# Your figure
### BEGIN SOLUTION
places = quakes[["longitude (deg)", "latitude (deg)"]]
ax = plots.clusters(places, zone, title="Most strong earthquakes (rings) are noise points (gray)")
ax.plot(*places[named["strong"]].to_numpy().T, "o", ms=7, mfc="none", mec=plots.INK, mew=0.5)
plt.show()
### END SOLUTION

# %% [markdown]
r"""
To see whether you are on track, give the number of noise points.
"""

# %%
lone_quakes = (
    ### BEGIN SOLUTION
    222
    ### END SOLUTION
)

# %%
check("lone_quakes", lone_quakes)

# %% [markdown]
r"""
Answer the question in three or four sentences, with numbers. Say what else, besides the Earth
itself, may decide where this table is dense.
"""

# %% [markdown] tags=["written"]
r"""
**Model answer.** There are 11 clusters, nearly all in or near the United States, and the largest
holds 982 mostly tiny earthquakes around California. The 222 noise points are far from unimportant:
their median magnitude is 3.4, against 0.8 in that cluster, and they include 64 of the 85
earthquakes of magnitude 4.5 or more. Tiny earthquakes are listed only where the Survey has
instruments close by, so the density shows where it listens as well as where the ground shakes. A
flat grid stretches east-west distances in the north, and turns 54 more earthquakes into noise, most
of them there.

**Rubric**, one mark each:

- Distances are in kilometers on the globe, and the effect of a flat grid is measured.
- The map has named axes, and tells noise points from clusters.
- The magnitudes are compared in numbers, and most strong earthquakes are found to be noise points.
- The answer sees that density depends on how the table was collected.
"""

# %% [markdown]
r"""
## Going further

### HDBSCAN in code

Lesson 05 built the single-linkage tree. Here are the step before it and the step that ends the
method.

### Exercise 4: mutual reachability

From an $n \times n$ table of distances and $m$, return the $n \times n$ table of mutual
reachabilities. Use the formula on the diagonal too. `np.sort(distances, axis=1)` sorts each row,
and `np.maximum(a, b)` takes the larger of two arrays entry by entry, with broadcasting. For three
arrays, use it twice.
"""


# %%
def mutual_reachability(distances, m):
    """Each distance, raised to the core distances of its two points if they are larger."""
    ### BEGIN SOLUTION
    core = np.sort(distances, axis=1)[:, m - 1]
    return np.maximum(distances, np.maximum(core[:, None], core))
    ### END SOLUTION


# %%
check("mutual_reachability", mutual_reachability)

# %% [markdown]
r"""
### Exercise 5: choose the branches

The branches of a condensed tree are numbered, with 0 for the root, and a child always has a higher
number than its parent. `masses[b]` is the mass of branch `b`, and `children[b]` lists its children,
if any. For the nine points, `masses` is `[0.9, 0.9, 1.2, 2.25, 2.25]` and `children` is
`[[1, 2], [3, 4], [], [], []]`. Return a list of the branches that HDBSCAN keeps by default, in any
order: here 2, 3 and 4.
"""


# %%
def choose_branches(masses, children):
    """The numbers of the branches that become clusters. The root is never one."""
    ### BEGIN SOLUTION
    kept = {}  # for each branch, the best choice among it and all that lies below it
    for branch in reversed(range(len(masses))):
        below = [b for child in children[branch] for b in kept[child]]
        if branch > 0 and masses[branch] >= sum(masses[b] for b in below):
            kept[branch] = [branch]
        else:
            kept[branch] = below
    return kept[0]
    ### END SOLUTION


# %%
check("choose_branches", choose_branches)

# %% [markdown]
r"""
This rule is called **excess of mass**. Of all the ways to choose branches so that none lies inside
another, it finds the one with the largest total mass.

### Question 1: three zeros

The smallest eigenvalues of a neighbor graph's Laplacian are exactly 0, 0, 0, and then 0.4. What
follows?

**(a)** The graph has exactly three separate pieces.<br>
**(b)** The data were drawn from three groups.<br>
**(c)** Any other number of neighbors would give three zeros too.<br>
**(d)** Nothing yet: the eigenvalues must first be compared with those of noise.
"""

# %%
three_zeros = (
    ### BEGIN SOLUTION
    "a"
    ### END SOLUTION
)

# %%
check("three_zeros", three_zeros)

# %% [markdown]
r"""
When a few links join the pieces, the zeros become small numbers, as 0.44 was for the triangles. A
common guide to $k$ is then the number of eigenvalues before a large jump, the **eigengap**.

### The spectral start

In lesson 12, kernel k-means seldom found the moons from k-means++ starts. So by default
`cl.kernel_kmeans` starts from the labels of a spectral clustering. How much is then left for the
kernel to do?
"""

# %%
from sklearn.metrics import adjusted_rand_score

shapes = {"rings": cl.datasets.rings(rng=0), "moons": cl.datasets.moons(rng=0)}
for name, (X, groups) in shapes.items():
    fit = cl.kernel_kmeans(X, 2, rng=0)
    print(f"{name}: ARI {adjusted_rand_score(groups, fit.labels):.2f}, iterations {fit.n_iter}")

# %% [markdown]
r"""
Nothing: the first iteration moves no point. The two methods are close relatives. With a suitable
kernel and weights, the cost of kernel k-means is the one that the normalized Laplacian's
eigenvectors make small.

### Real groups

Simulated groups have clean gaps. Here are two real tables from earlier lessons, scored by the
adjusted Rand index (ARI) of [lesson 04](04_silhouette.ipynb). HDBSCAN's ARI counts only the points
that it puts in a cluster, so we also give the share that it leaves out.
"""

# %%
measurements, species = cl.datasets.penguins()
real = {"penguins": (cl.standardize(measurements), species), "digits": cl.datasets.digits()}
for name, (X, groups) in real.items():
    k, found = len(set(groups)), hdbscan(X)
    scores = {
        "k-means": adjusted_rand_score(groups, cl.kmeans(X, k, rng=0).labels),
        "spectral": adjusted_rand_score(groups, cut_graph(X, k)),
        "HDBSCAN": adjusted_rand_score(groups[found >= 0], found[found >= 0]),
    }
    print(f"{name}:", ", ".join(f"{method} {ari:.1f}" for method, ari in scores.items()))
    print(f"    HDBSCAN: {found.max() + 1} clusters, share left out {(found < 0).mean():.1f}")

# %% [markdown]
r"""
Adélie and Chinstrap penguins touch, so HDBSCAN sees one crowd there, and two clusters in all.
Methods that are told $k = 3$ do better. On the digits, following neighbors beats k-means, as lesson
12 suggested that it would. HDBSCAN's clusters there are nearly pure, but it leaves out about half
of the digits. Always report that share: a score on the easy points alone cannot be compared with a
score on all of them.

## Recall cards

Answer each from memory, then open it.

<details><summary>What are core, border and noise points in DBSCAN?</summary>

A core point has at least $m$ points within $\varepsilon$, itself included. A border point is not
core, but lies within $\varepsilon$ of a core point. The rest are noise.

</details>
<details><summary>On what data does every radius fail DBSCAN?</summary>

Two tight groups close together, and a wide one. A radius that holds the wide group joins the
others.

</details>
<details><summary>How does HDBSCAN keep stray points from joining two groups?</summary>

It uses mutual reachability: the largest of two points' distance and their core distances. A stray
has a large core distance, so it is far from everything.

</details>
<details><summary>How does HDBSCAN choose between a branch and the branches below it?</summary>

By mass: the sum, over a branch's points, of how long each stays in it, measured in $1/\varepsilon$.
The branch wins if it is at least as heavy as the best choice below it.

</details>
<details><summary>Why does HDBSCAN, by default, find clusters in uniform noise?</summary>

It may not keep the root, so it keeps lighter branches that chance has made.

</details>
<details><summary>What is a graph's Laplacian, and what do its zero eigenvalues count?</summary>

The degrees on the diagonal, minus the adjacency matrix. They count the graph's separate pieces.

</details>
<details><summary>What are the steps of spectral clustering?</summary>

Link near neighbors. Take the $k$ eigenvectors of the Laplacian with the smallest eigenvalues. Run
k-means with those as the columns.

</details>

## Sources

- M. Ester, H.-P. Kriegel, J. Sander and X. Xu, "A density-based algorithm for discovering
  clusters in large spatial databases with noise", *KDD* (1996), 226–231, for DBSCAN.
- R. J. G. B. Campello, D. Moulavi and J. Sander, "Density-based clustering based on hierarchical
  density estimates", *PAKDD* (2013), 160–172, for HDBSCAN.
- U. von Luxburg, "A tutorial on spectral clustering", *Statistics and Computing* 17 (2007),
  395–416.
- I. S. Dhillon, Y. Guan and B. Kulis, "Kernel k-means, spectral clustering and normalized cuts",
  *KDD* (2004), 551–556.
- Earthquakes: US Geological Survey, the week to 7 February 2018, public domain.
"""
