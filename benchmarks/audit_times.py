"""Seconds and peak memory of the audit and its report, on the three tables of docs/audit.md."""

import resource
import time

import numpy as np

import clusterlessons as cl


def five_groups(n: int, d: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    return rng.normal(0, 2, (5, d))[rng.integers(5, size=n)] + rng.normal(size=(n, d))


TABLES = {  # from the least memory to the most, since the peak is that of the whole process
    "Five Gaussian groups, 1,000 x 10": lambda: five_groups(1_000, 10),
    "One Gaussian group, 1,000 x 10": lambda: cl.datasets.single_group(
        "gaussian", 1_000, 10, rng=0
    ),
    "The blood cells, 700 x 765": lambda: cl.datasets.blood_cells()[0],
    "Five Gaussian groups, 100,000 x 20": lambda: five_groups(100_000, 20),
}


def main() -> None:
    cl.audit(five_groups(300, 5), rng=0)._repr_html_()  # loads the libraries
    print("| Table | `audit` | Its report | Peak memory |\n|---|---:|---:|---:|")
    for name, make in TABLES.items():
        table, start = make(), time.perf_counter()
        result, audited = cl.audit(table, rng=0), time.perf_counter()
        result._repr_html_()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        times = f"{audited - start:.1f} s | {time.perf_counter() - audited:.1f} s"
        print(f"| {name} | {times} | {peak:.1f} GB |")


if __name__ == "__main__":
    main()
