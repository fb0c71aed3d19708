"""Under the course's style, Matplotlib's formulas work and a user's dollar signs stay text."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from clusterlessons import plots

PRICE = r"from $\\to$ or $5_$"  # no formula that Matplotlib could read


def test_log_ticks_are_formulas_and_names_are_not():
    with plt.rc_context():
        plots.use_style()
        table = pd.DataFrame(np.eye(2), columns=[PRICE, "y"])
        axes = plots.panels(5, title=PRICE)
        plots.clusters(table, [PRICE, "b"], ax=axes[0], title=PRICE, legend=True)
        plots.shared_points(table, np.eye(2), ax=axes[1])
        plots.table_cells(table, ax=axes[2], names=(PRICE, PRICE))
        plots.tally_grid(table.set_axis([PRICE, "b"]), 1, ax=axes[3])
        plots.curve([1, 2], [1, 1000], names=(PRICE, PRICE), ax=axes[4]).set_yscale("log")
        axes[0].figure.canvas.draw()
        assert all(tick.get_parse_math() for tick in axes[4].get_yticklabels())
    plt.close()


def test_a_figure_of_its_own_is_no_thin_strip():
    by_year = [[1800, -0.3], [1900, 0.1], [2000, 0.4]]
    assert plots.clusters(by_year).get_aspect() == "auto"
    assert plots.clusters(by_year, equal=True).get_aspect() == 1
    assert plots.clusters(by_year, ax=plots.panels(title="A panel keeps them")).get_aspect() == 1
    assert plots.clusters([[0, 0], [10, 1]]).get_aspect() == 1
