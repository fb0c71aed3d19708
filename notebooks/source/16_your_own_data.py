# %% [markdown]
r"""
# 16 · Your own data

Until now the data came clean, and someone knew the answer. Your spreadsheet has a title row, a
column of ID numbers and a few odd values, and nobody can mark your result. **Are there groups in
it, and what could you say to someone who doubts you?**

We take one file from start to finish, and then you bring your own. By the end of this
lesson you can

- choose the columns and scales of a messy table to suit a purpose, and prepare it;
- run the course's checks in one call, and read the report;
- write a verdict that you can defend, "there is no evidence of groups" included.

*About 55 minutes for the core, and 50 for the project on your own. Needs lessons
[07](07_randomization_tests.ipynb) and [15](15_stable_and_separated.ipynb).*
"""

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np

import clusterlessons as cl
from clusterlessons import plots, widgets
from clusterlessons.exercises import check, hint

plots.use_style()

# %% [markdown]
r"""
## State the purpose

A bike-share service has one price plan for its 400 members. Before opening its (simulated)
file, we write down what we want from it:

> Do members fall into separate kinds **by how they ride**? If so, each kind could get a plan of
> its own. If not, one plan with a sliding price will do.

A good purpose says what a row is, what makes two rows alike, and what you would do after either
answer. You may not need groups at all. To share the members among three advisers you need only
**slices**, convenient pieces of one cloud, which k-means cuts from anything. We are claiming
*kinds*, and that needs evidence.

## Read the file

Here are the first lines and the last, as a European spreadsheet would save them.
"""

# %%
file = cl.datasets.example_file("riders.csv")
lines = file.read_text(encoding="utf-8").splitlines()
print(*lines[:5], "...", *lines[-2:], sep="\n")

# %% [markdown]
r"""
Semicolons separate the values, and the decimal mark is a comma. A title stands above the table and
a total below it, which would pass for a member with 41,664 rides. `cl.read_table` works all this
out, for text files and Excel workbooks.
"""

# %%
with warnings.catch_warnings(action="ignore"):  # we print its notes instead
    riders = cl.read_table(file)
print(*riders.attrs["notes"], sep="\n")
print(f"{len(riders)} rows; mean minutes per ride: {round(riders['minutes per ride'].mean())}")

plots.column_histograms(riders, title="One column counts the rows, and one holds the impossible")
plt.show()

# %% [markdown]
r"""
The average ride takes no time at all. Always look at each column.
`member no` is flat, as IDs are. `minutes per ride` has a small pile at −999, a **code for
missing**: a number that someone typed to mean "not recorded". Left in, it would make the best
separated cluster in the table. We replace it with NaN, "not a number", which stands for missing.

## Choose the columns and the scale

The purpose chooses the columns. Give a reason for each.

| Column | Use it? | Why |
|---|---|---|
| `rides` in a year, `minutes per ride`, `weekend %` | yes | They say how a member rides |
| `member no` | no | An ID measures nothing |
| `age` | no | It says who rides, and not how |
| `renewed`, yes or no | no | It says what a member decided, and not how they ride |

Next, the scale. Take three members with 4, 40 and 400 rides. As recorded, the first two are 36
apart and the last two 360, and z-scores keep that proportion. Yet each rides ten times as often as
the one before. Their logarithms to base 10 are 0.6, 1.6 and 2.6: on a **log scale**, equal ratios
are equal distances. It suits positive amounts that are **skewed**, with a long tail to the right,
and that you would compare by saying "twice as much". For counts that can be 0, use
$\log_{10}(1 + x)$.

### Exercise 1: a clean log scale

`values` is one column, as an array of floats, and `code` is its code for missing. All its other
values are positive. Return an array of the same length, with NaN (`np.nan`) where the code stood
and the `np.log10` of each other value.
"""


# %%
def log_scale(values, code):
    """Base-10 logarithms, with NaN in place of the code for missing."""
    ### BEGIN SOLUTION
    return np.log10(np.where(values == code, np.nan, values))
    ### END SOLUTION


# %%
check("log_scale", log_scale)

# %% [markdown]
r"""
We add the logarithms as new columns, to keep the originals.
"""

# %%
riders = riders.replace(-999, np.nan)
riders["log rides"] = np.log10(riders["rides"])
riders["log minutes"] = np.log10(riders["minutes per ride"])

left, right = plots.panels(2, title="A log scale opens up the crowded corner")
complete = riders.dropna()  # only the rows without a NaN
plots.clusters(complete[["rides", "minutes per ride"]], ax=left, equal=False, title="As recorded")
plots.clusters(complete[["log rides", "log minutes"]], ax=right, equal=False, title="Logarithms")
plt.show()

# %% [markdown]
r"""
As recorded, the heaviest users take up most of the picture, and many members are squeezed into one
corner. On the log scale there seem to be three clouds of similar spread.

## Fill missing cells

Twelve members now lack a ride length, and a distance needs every column. We could drop them, but
then they get no label, and in a wide table few rows are complete. Filling in a guess is called
**imputation**. The column's mean is a poor guess here, since it may lie in a valley. A better one
is the value of the most similar row.

Say that a row reads (1.0, NaN), and the complete rows are (0.8, 2.0) and (−1.0, −2.0). In the
column that it has, it is nearer to the first, so it becomes (1.0, 2.0). The mean, 0, would have put
it where no row lies.

### Exercise 2: prepare a whole table

`X` is an array of floats, in which a missing cell holds NaN or `code`. `logged` is a list of the
numbers of the columns that belong on a log scale. Return two things: a table `Z` that is ready for
clustering, and an array `used` with a True or False for each row of `X`.

- A row is used if more than half of its cells are known. `Z` has only those rows, in order.
- The `logged` columns become logarithms. Every column is standardized by its known cells in `Z`.
- Each missing cell is then filled from the nearest complete row of `Z`, judged by the columns that
  both have. You may assume that there is one.

Leave `X` unchanged. `np.isnan` finds the NaNs, and `np.nanmean`, `np.nanstd` and `np.nansum` skip
them.
"""


# %%
def prepare_table(X, code, logged):
    """The usable rows, scaled and filled in; and for each row of X, whether it was used."""
    ### BEGIN SOLUTION
    Z = X.copy()
    Z[np.isin(Z, code)] = np.nan
    used = np.isnan(Z).mean(axis=1) < 0.5
    Z = Z[used]
    Z[:, logged] = np.log10(Z[:, logged])
    Z = (Z - np.nanmean(Z, axis=0)) / np.nanstd(Z, axis=0)
    complete = Z[~np.isnan(Z).any(axis=1)]
    for row in Z:  # row is part of Z, so filling it fills Z
        nearest = complete[np.nansum((complete - row) ** 2, axis=1).argmin()]
        missing = np.isnan(row)
        row[missing] = nearest[missing]
    return Z, used
    ### END SOLUTION


# %%
check("prepare_table", prepare_table)

# %% [markdown]
r"""
## Run the audit, and read it

`cl.audit` prepares a table much as you just did, and lets lesson 15's valley test give the verdict.
Only if there is a gap does it draw groups, one for each hill.
"""

# %% tags=["nbval-ignore-output"]
how_they_ride = ["log rides", "log minutes", "weekend %"]
result = cl.audit(riders, columns=how_they_ride, rng=0)
result

# %% [markdown]
r"""
Read the report from the bottom up, so that you know what was judged before you hear the judgment.

1. **What was used.** Are these the rows and columns that you meant? Without `columns`, the audit
   guesses, and lists here what it took for an ID or a code.
2. **What other rules say.** These come from other lessons, and have no vote. Each can find groups
   in a single cloud.
3. **The groups.** Is each stable, and marked out by something that matters?
4. **The picture** shows the columns that hold the gap, if two are enough. Otherwise it shows two
   **principal components**, directions in which the rows vary much, chosen to show any groups.
5. **The verdict** is one of three: evidence of separate groups, no evidence, or too few rows to
   tell. It also names any **wild cell**, a value far from all others, which may be a typing error.

A doubter will ask whether the result depends on our choices. Repeating an analysis with other
reasonable ones is a **sensitivity check**.
"""

# %%
as_recorded = ["rides", "minutes per ride", "weekend %"]
choices = {
    "no logs": as_recorded,
    "without weekend": ["log rides", "log minutes"],
    "without minutes": ["log rides", "weekend %"],
}
for name, columns in choices.items():
    other = cl.audit(riders, columns=columns, rng=0)
    print(f"{name:16} gap: {other.clustered}, groups: {other.k}")

# %% [markdown]
r"""
Every choice finds a gap. Our logarithms were not decisive, and the audit tries them by itself on
columns with a long tail. But without the ride lengths, two of the groups merge. **The number of
groups is less sure than the verdict.**

Never try choices until one shows a gap: that is multiple testing. Choose first, and report every
try.

## Describe the groups

Nobody can design a price plan for "−0.9 in standardized log minutes". Go back to the original
units. Give the median and the **quartiles**, the 25th and 75th percentiles, between which the
middle half of a group lies. In pandas, `groupby` does this for all the groups at once.
"""

# %%
labels = result.labels
groups = riders.groupby(labels)

title = "One group rides often, one long and on weekends, and one briefly"
axes = plots.panels(3, title=title, height=2.5, sharey=True)
for ax, name in zip(axes, as_recorded):
    plots.middle_halves(groups[name].quantile([0.25, 0.5, 0.75]).unstack(), name, ax=ax)
axes[0].set_ylabel("group")
plt.show()
groups[as_recorded].median().round().astype(int).assign(members=groups.size())

# %% [markdown]
r"""
Now the groups can have names. The *commuters* take about 200 short rides a year, mostly on
weekdays. The *weekend riders* take about 14 rides of over an hour. The *errand riders* take about
25 very short ones. The names are our reading: the file does not say why anyone rides.

### Question 1: more evidence

Which of these findings would tell the doubter something new about our clusters?

**(a)** A t test shows that two of them differ in rides, with $p < 0.001$.<br>
**(b)** Randomization tests show that all three differ both in rides and in minutes.<br>
**(c)** Three centers have a much lower cost than two.<br>
**(d)** They differ in the share of members who renewed.
"""

# %%
fresh_evidence = (
    ### BEGIN SOLUTION
    "d"
    ### END SOLUTION
)

# %%
check("fresh_evidence", fresh_evidence)

# %% [markdown]
r"""
Testing clusters on the columns that made them is circular. An **outside check** uses a column that
the clustering never saw, so lesson 07's shuffle is a fair null for it. Our statistic, the spread,
is the highest renewal rate among the groups minus the lowest.
"""


# %%
def spread(renewed):
    rates = [renewed[labels == j].mean() for j in range(result.k)]
    return max(rates) - min(rates)


renewed = (riders["renewed"] == "yes").to_numpy()
test = cl.randomization_test(renewed, spread, lambda data, rng: rng.permutation(data), rng=0)
print("renewed:", *[f"{renewed[labels == j].mean():.0%}" for j in range(result.k)])
print(f"spread {test.statistic:.2f}, p = {test.pvalue:.3f}")

# %% [markdown]
r"""
Commuters renew far more often than weekend riders, and none of 999 shuffles gives so large a
spread. So the groups are *useful*: they tell us something that we did not put in. This does not
show that they are *separate*, since slices of a smooth trend would pass too.

## Two mystery tables

Both are simulated. One holds separate groups, and the other is a single cloud.

- **A** lists shops: floor area (m²), yearly sales and stock (in thousands), and years open. Are
  there kinds of shop, by size and trade?
- **B** lists wells: nitrate, iron and chloride in the water (mg/L), and depth (m). Are there kinds
  of water, by chemistry?

### Try it: solve the mysteries

1. From each purpose, write down your columns and scales *before* you touch the menus.
2. Set them below. The widget audits after every change, and plots each valley score on the right.
   Which table has groups, and which two columns hold the gap? Is either enough alone?
3. Run a sensitivity check on the other table. Does any choice cross the dashed line?
"""

# %%
mysteries = {n: cl.read_table(cl.datasets.example_file(f"mystery_{n.lower()}.csv")) for n in "AB"}
widgets.TableAuditor(mysteries)

# %% [markdown]
r"""
<details><summary>What you should find</summary>

Each table has an ID, three skewed columns, and −999 in its last column.

**A is a single cloud**, with or without logarithms. While `years open` is used, the headline says
"unless −999 is a real value". The audit tells you when a guess of its own decides the verdict.

**B has two groups**, one rich in nitrate and the other in iron. Neither column shows a gap alone,
because the gap runs on a slant.

</details>

### Question 2: when there is no gap

One of the tables showed no gap. Which sentence can you defend?

**(a)** "These columns give no evidence of separate groups."<br>
**(b)** "We have shown that the rows are all of one kind."<br>
**(c)** "There are three groups, though the silhouette shows that they are weak."<br>
**(d)** "The analysis failed, and there is nothing to report."
"""

# %%
verdict_without_a_gap = (
    ### BEGIN SOLUTION
    "a"
    ### END SOLUTION
)

# %%
check("verdict_without_a_gap", verdict_without_a_gap)

# %% [markdown]
r"""
## Write the verdict

The audit's verdict is one line. Your own **verdict** is a short text from which a doubter could
repeat your work. Here is ours for the riders.

> **Purpose.** We asked whether members fall into separate kinds by how they ride, to decide
> between one price plan and several.
>
> **Data.** We used all 400 members; 12 had −999 for ride length, which was filled from the most
> similar member. Before clustering we chose rides and minutes per ride, both skewed and so on a log
> scale, and weekend share. We left out member number and age, and held back renewal.
>
> **Evidence.** There is evidence of separate groups: the course's valley score is about 5, against
> a threshold of 1. The audit drew three groups, each with a stability above 0.9.
>
> **Groups.** Typically, about 160 commuters take 210 rides a year, of 14 minutes; 130 weekend
> riders take 14, of 70 minutes; and 110 errand riders take 24, of 8 minutes. Renewal was 88%, 44%
> and 66% (permutation test, $p = 0.001$).
>
> **Limits.** We tried three other choices, and all showed a gap. Without logarithms or weekend
> share there were three groups; without ride lengths, two. Kinds that overlap would go unseen.
>
> **Decision.** Separate plans are worth a trial, first for the weekend riders. These data cannot
> say whether a new plan would make anyone renew.

## What to remember

- Write the purpose first. It chooses the rows, the columns and the scale.
- Look at every column. IDs and codes for missing make false groups.
- The verdict is surer than the number of groups. Check both under other reasonable choices.
- Describe groups in original units, and check them on a column that did not make them.
- Every try is another chance of a false alarm. Report them all.
- "No evidence of separate groups" is a result, and is not proof that there are none.

## On your own

This is the course's project. **Are there separate groups in a table that you care about?** It needs
at least 50 rows. Write down your purpose first, and choose a column to hold back.

With no table of your own, use the health survey of 5,265 US adults that is loaded further down. A
clinic asks: **do adults fall into kinds by blood pressure, cholesterol and weight,** so that each
kind could get its own advice? Use the systolic pressure, and hold back age.

### Open your file

Press **Upload a table**, or put your file's path in the next cell. Use a path for work that must
run again another day: an upload lasts until the kernel restarts. An upload goes to the computer
that runs this notebook, so keep confidential data off public services such as Binder. Until you
choose a file, the penguins of lesson 01 stand in.
"""

# %% tags=["your-table"]
mine = widgets.FileAuditor(cl.datasets.example_file("penguins.csv"))  # or "survey.xlsx"
mine

# %% [markdown]
r"""
1. **Check the reading.** Compare the count of rows, and the first rows, with your spreadsheet. If
   the file could mean two things, as `1,234` can, a sentence names the value and an option. Type
   that option in the box and press Enter.
2. **Look at the columns** for IDs, codes and skew: run `plots.column_histograms(mine.study.table);`
   in a new cell.
3. **Set the menus** from your purpose. They start at the audit's own guess. Then show the full
   report, and read it from the bottom up.
4. **Keep the lines of code** under the picture. They repeat the result without the widget.

Ask yourself what a row is. Repeated rows of one person are lesson 15's near-copies. The audit
averages them if it recognizes the column that names the person, and says so. If it does not,
average them yourself: `table.groupby("person").mean(numeric_only=True)`.

**Save the groups** writes a new file beside this notebook: your own rows and cells, with one more
column, `group`, in which −1 marks a row that was left out. **Save the report** writes a page that
opens in any browser. Neither replaces a file. In a script, `result.save("my_groups.csv")` does the
same.

### Analyze it

Audit your table or the survey, run a sensitivity check, and draw a figure of your own. "No
evidence" is not the end: the report then says whether two overlapping groups describe the rows
better than one, which a single skewed group can also cause. If you need slices, ask for their
number, as in `k=3`, and check them against the column that you held back.
"""

# %%
survey = cl.datasets.health_survey()
survey.head(3)

# %% tags=["open"]
# Your analysis
### BEGIN SOLUTION
risks = ["systolic pressure (mmHg)", "cholesterol (mg/dL)", "weight (kg)"]
adults = cl.audit(survey, columns=risks, rng=0)
print(f"used {(adults.labels >= 0).sum()} rows; complete {len(survey[risks].dropna())}")
print(f"gap: {adults.clustered}, score {adults.valleys.score:.1f}")
print(survey[risks].quantile([0.25, 0.5, 0.75]).round())

others = {"logarithms": np.log10(survey[risks]), "complete rows": survey[risks].dropna()}
for name, table in others.items():
    print(f"{name}: gap: {cl.audit(table, rng=0).clustered}")

slices = cl.audit(survey, columns=risks, k=3, rng=0).labels
print(survey[[*risks, "age (years)"]].groupby(slices).median().loc[0:].round())
### END SOLUTION

# %% tags=["open"]
# Your figure
### BEGIN SOLUTION
axes = plots.panels(3, title="Each pair of columns shows one cloud", height=3)
for ax, pair in zip(axes, [risks[:2], risks[1:], risks[::2]]):
    plots.clusters(survey[pair].dropna(), ax=ax, equal=False)
plt.show()
### END SOLUTION

# %% [markdown]
r"""
No check can know your own table, so test your method on the survey, which takes one line. Give the
audit's `labels` for the clinic's question: one for each of the 5,265 adults, with no `k` asked for.
"""

# %%
clinic_labels = (
    ### BEGIN SOLUTION
    adults.labels
    ### END SOLUTION
)

# %%
check("clinic_labels", clinic_labels)

# %% [markdown]
r"""
### Your verdict

Write your verdict in about 200 words, in these six parts. **Finding groups earns nothing**: "no
evidence" and "too few rows to tell" can each earn all 12 marks.

| Part | One mark for | One more for |
|---|---|---|
| Purpose | What a row is, and what makes rows alike | What depends on the answer |
| Data | The rows used and left out, counted | A reason for each column and scale |
| Evidence | The audit's verdict, in plain words | Its score or row count; stability of any groups |
| Groups | Their sizes, or that all rows stay together | Typical values, in original units |
| Limits | Every choice tried, with its result | What the test or the data cannot show |
| Decision | An answer to the purpose | Claiming no more than was shown |

Give at most 6 in all if the groups rest on an ID, a code for missing or a circular test, or if
slices are presented as kinds.
"""

# %% [markdown] tags=["written"]
r"""
**Model answer**, for the survey.

*Purpose.* We asked whether adults fall into kinds by three health risks, so that each kind could
get its own advice.

*Data.* We used 5,178 of 5,265 adults; the others lacked two or more of the three values. A single
missing value was filled from the most similar adult. Systolic pressure, cholesterol and weight are
the risks that the clinic named. They are only mildly skewed, so we just standardized them. We held
back age.

*Evidence.* There is no evidence of separate groups: the course's valley score is about 0.5, against
a threshold of 1.

*Groups.* All rows stay together. The middle half has a pressure of 112 to 138 mmHg, cholesterol of
160 to 213 mg/dL, and a weight of 67 to 95 kg.

*Limits.* Logarithms gave no gap either, nor did the complete rows alone. We also cut three slices,
and the one with high pressure is the oldest (a median of about 60, against 45 to 51). Kinds that
overlap are not ruled out. Medicine may have lowered some values, and without its weights the survey
does not mirror the population.

*Decision.* Advice should follow each person's values, and not a type. If the clinic needs three
leaflets, the slices will serve, but their borders are a convenience.

**Rubric**, one mark each:

- Purpose: what a row is, and what makes rows alike.
- Purpose: what depends on the answer.
- Data: the rows used and left out are counted.
- Data: each column and scale has a reason.
- Evidence: the audit's verdict, in plain words.
- Evidence: its score or row count, and the stability of any groups.
- Groups: their sizes, or that all rows stay together.
- Groups: typical values, in original units.
- Limits: every choice tried, with its result.
- Limits: what the test or the data cannot show.
- Decision: it answers the purpose.
- Decision: it claims no more than was shown.
"""

# %% [markdown]
r"""
## Going further

### The price of asking again

Five columns, each used as recorded, logged or left out, allow over 200 analyses.

### Exercise 3: twenty tries

Suppose that a table has no groups, and that each choice of columns has a 3% chance of a false
alarm, independently of the others. You try 20 choices. What is the chance of at least one alarm?
Give a number between 0 and 1, to two decimals.
"""

# %%
twenty_tries = (
    ### BEGIN SOLUTION
    0.46
    ### END SOLUTION
)

# %%
check("twenty_tries", twenty_tries)

# %% [markdown]
r"""
Choices that share columns are not independent, so the real chance is usually lower, but it grows
with every try. Trust a narrow pass only when new rows repeat it.

### The same job in scikit-learn

scikit-learn has no audit. Here is a common recipe, on the two mysteries: standardize every numeric
column, ask k-means for a few clusters, quote the silhouette, and draw two principal components.
"""

# %%
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

axes = plots.panels(2, title="The recipe finds clusters in both tables", sharex=True, sharey=True)
for ax, (name, table) in zip(axes, mysteries.items()):
    X = StandardScaler().fit_transform(table)
    found = KMeans(3, n_init=20, random_state=0).fit_predict(X)
    print(f"{name}: silhouette above 0.4: {silhouette_score(X, found) > 0.4}")
    names = ("component 1", "component 2")
    plots.clusters(PCA(2).fit_transform(X), found, ax=ax, names=names, title=f"Table {name}")
plt.show()

# %% [markdown]
r"""
Each table gives three clusters and a silhouette above 0.4, so the recipe cannot tell them apart. In
both, one cluster is the rows with −999. Outside the audit, the preparation is your job, and so are
the next two steps.

### Exercise 4: a group's middle half

Five rides of 1, 2, 3, 4 and 90 minutes have quartiles 2 and 4 around a median of 3. Their mean, 20,
describes none of them.

`values` is one column, and `labels` gives each row's group, from 0 to $k - 1$, or −1 for a row that
was left out. Return an array of shape $(k, 3)$ whose row `j` holds the 25th, 50th and 75th
percentiles of group `j`. Some values may be NaN: `np.nanpercentile` is `np.percentile` that skips
them.
"""


# %%
def group_quartiles(values, labels):
    """For each group, the lower quartile, the median and the upper quartile."""
    ### BEGIN SOLUTION
    groups = range(labels.max() + 1)
    return np.array([np.nanpercentile(values[labels == j], [25, 50, 75]) for j in groups])
    ### END SOLUTION


# %%
check("group_quartiles", group_quartiles)

# %% [markdown]
r"""
### Exercise 5: back on their rows

Drop 12 of 400 rows, cluster the rest, and
paste the 388 labels into the spreadsheet: from the first dropped row on they sit beside the wrong
members, and nothing warns you.

`used` has a True or False for every row of a table, and `labels` has an entry for each True, in
order. Return an array with a label for every row, and −1 for those not used. `np.full(n, -1)`
makes an array of $n$ minus ones.
"""


# %%
def put_back(used, labels):
    """A label for every row of the table: -1 where the row was left out."""
    ### BEGIN SOLUTION
    full = np.full(len(used), -1)
    full[used] = labels
    return full
    ### END SOLUTION


# %%
check("put_back", put_back)

# %% [markdown]
r"""
## Recall cards

Answer each from memory, then open it.

<details><summary>What should the purpose of a clustering state?</summary>

What a row is, what makes two rows alike, and what you would do after either answer.

</details>
<details><summary>What does a code for missing, such as −999, do to a clustering?</summary>

It puts its rows far from all others, where they form a well-separated but meaningless cluster.

</details>
<details><summary>When should a column go on a log scale before clustering?</summary>

When it is a positive, skewed amount, and equal ratios should count as equal distances.

</details>
<details><summary>Why fill a missing cell from a similar row, and not with the mean?</summary>

The mean may lie between the groups, and so fill the valley that you are looking for.

</details>
<details><summary>Why is a t test on a column that made the clusters no evidence?</summary>

They were drawn so as to differ in it. Slices of a single cloud pass too.

</details>
<details><summary>Clusters differ in a column that was held back. What does that show?</summary>

That they are useful for predicting it. They may still be slices of a smooth trend.

</details>
<details><summary>Why do repeated measurements of each subject fool the valley test?</summary>

Each subject is a small clump, present in both halves of the rows. Use one row for each subject.

</details>
<details><summary>The valley test finds no gap. What may you conclude?</summary>

That these columns, on these scales, give no evidence of separate groups. Groups that overlap are
not ruled out.

</details>

## Sources

- C. Hennig, "What are the true clusters?", *Pattern Recognition Letters* 64 (2015), 53–62, on how
  the purpose defines a cluster.
- L. L. Gao, J. Bien and D. Witten, "Selective inference for hierarchical clustering", *Journal of
  the American Statistical Association* 119 (2024), 332–342, on testing clusters with the data that
  made them.
- A. Gelman and E. Loken, "The statistical crisis in science", *American Scientist* 102 (2014), on
  choices made after seeing the data.
- Survey: National Center for Health Statistics, NHANES 2017–2018.
- The riders, shops and wells are simulated for this course. Penguins: K. Gorman and Palmer Station
  LTER, published by A. Horst, A. Hill and K. Gorman as *palmerpenguins* (2020), CC0.
"""
