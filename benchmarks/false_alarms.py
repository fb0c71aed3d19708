"""How often the audit says "clustered" of data with one group, and of real data with several.

Prints the false-alarm table of docs/audit.md. Every run is seeded.
"""

import argparse

import numpy as np
from scipy.stats import binom

import clusterlessons as cl
from clusterlessons import datasets

COLUMNS = (2, 5, 1, 3, 10)  # the runs take these in turn
# A curve's shadow on fewer columns is another shape, and that of a ring has two hills.
FEWEST_COLUMNS = {"ring": 2, "horseshoe": 2, "banana": 2, "wave": 2, "shell": 3}


def alarms(shape: str, n: int, runs: int, seed: int) -> int:
    """How many of several tables of one shape are called clustered."""
    count = 0
    for run in range(runs):
        rng = np.random.default_rng([seed, n, run, *shape.encode()])
        d = max(COLUMNS[run % len(COLUMNS)], FEWEST_COLUMNS.get(shape, 1))
        count += cl.audit(datasets.single_group(shape, n, d, rng=rng), rng=rng).clustered
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 400, 2000])
    parser.add_argument("--runs", type=int, nargs="+", default=[60, 40, 20], help="for each size")
    parser.add_argument("--shapes", nargs="+", default=datasets.one_group_shapes())
    parser.add_argument("--real", nargs="*", default=["penguins", "iris", "wine", "house_votes"])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if len(options.runs) != len(options.sizes):
        parser.error("give one number of --runs for each of the --sizes")
    cells, failures = list(zip(options.sizes, options.runs)), []
    print("| One group |", *(f"n = {n:,}, of {runs} |" for n, runs in cells))
    print("|---|" + "---:|" * len(cells))
    for shape in options.shapes:
        counts = [alarms(shape, n, runs, options.seed) for n, runs in cells]
        print(f"| {shape} |", *(f"{count} |" for count in counts), flush=True)
        failures += [shape] * bool((counts > binom.ppf(0.99, options.runs, 0.05)).any())
    for name in options.real:
        table, _ = getattr(datasets, name)()
        found = sum(cl.audit(table, rng=options.seed + run).clustered for run in range(10))
        print(f"{name}: clustered with {found} of 10 seeds", flush=True)
        failures += [name] * (found < 9)
    if failures:
        raise SystemExit(f"Missed the target on: {', '.join(failures)}")


if __name__ == "__main__":
    main()
