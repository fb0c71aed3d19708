from .audits import audit_picture as audit_picture
from .grids import table_cells as table_cells, tally_grid as tally_grid
from .lessons.lesson01 import (
    color_cloud as color_cloud,
    name_points as name_points,
    photo as photo,
    trails as trails,
)
from .lessons.lesson02 import chance_disks as chance_disks, run_strips as run_strips
from .lessons.lesson03 import (
    split_bars as split_bars,
    vrc_curve as vrc_curve,
    wcss_bars as wcss_bars,
)
from .lessons.lesson04 import (
    bar_places as bar_places,
    silhouette_map as silhouette_map,
    silhouette_plot as silhouette_plot,
)
from .lessons.lesson06 import (
    scree_plot as scree_plot,
    segment_map as segment_map,
    split_bells as split_bells,
)
from .lessons.lesson07 import (
    false_alarm_bars as false_alarm_bars,
    formula_curve as formula_curve,
    group_strips as group_strips,
    tail_shares as tail_shares,
)
from .lessons.lesson08 import (
    cost_pairs as cost_pairs,
    gap_curve as gap_curve,
    pvalues_by_k as pvalues_by_k,
)
from .lessons.lesson09 import outline_cells as outline_cells, swap_links as swap_links
from .lessons.lesson10 import (
    accuracy_by_k as accuracy_by_k,
    center_weights as center_weights,
    covering_grid as covering_grid,
    digit_tiles as digit_tiles,
    rival_centers as rival_centers,
    roc_curves as roc_curves,
    score_map as score_map,
)
from .lessons.lesson11 import (
    clock as clock,
    cost_of_center as cost_of_center,
    vote_table as vote_table,
)
from .lessons.lesson12 import (
    digit_columns as digit_columns,
    digit_map as digit_map,
    directions as directions,
    distance_histograms as distance_histograms,
)
from .lessons.lesson13 import shared_points as shared_points
from .lessons.lesson14 import (
    k_against as k_against,
    reach_circles as reach_circles,
    weighted_disks as weighted_disks,
)
from .lessons.lesson15 import (
    data_gallery as data_gallery,
    tube_windows as tube_windows,
    valley_map as valley_map,
    window_histogram as window_histogram,
)
from .lessons.lesson16 import column_histograms as column_histograms, middle_halves as middle_halves
from .lessons.lesson17 import branch_tree as branch_tree, neighbor_graph as neighbor_graph
from .lessons.lesson18 import bubbles as bubbles, journeys as journeys
from .lessons.lesson19 import class_shapes as class_shapes, duration_fits as duration_fits
from .lessons.lesson21 import extra_variance as extra_variance, gene_maps as gene_maps
from .lessons.lesson22 import distances_by_year as distances_by_year
from .lines import curve as curve, elbow_curve as elbow_curve
from .null_distributions import null_histogram as null_histogram
from .number_lines import arcs as arcs, number_line as number_line
from .points import (
    clusters as clusters,
    component_outlines as component_outlines,
    frame as frame,
    mark_centers as mark_centers,
    spokes as spokes,
    voronoi as voronoi,
)
from .style import (
    ALERT as ALERT,
    COLORS as COLORS,
    GRAY as GRAY,
    INK as INK,
    look as look,
    panels as panels,
    side_legend as side_legend,
    use_style as use_style,
)
from .trees import dendrogram as dendrogram
