from .case_studies import (
    blood_cells as blood_cells,
    countries as countries,
    gamma_ray_bursts as gamma_ray_bursts,
    state_of_the_union as state_of_the_union,
    wholesale as wholesale,
)
from .lessons.lesson00 import six_scatters as six_scatters
from .lessons.lesson01 import breast_cancer as breast_cancer, photograph as photograph
from .lessons.lesson06 import hotel_campaign as hotel_campaign
from .lessons.lesson09 import (
    binary_gradient as binary_gradient,
    sparse_and_dense as sparse_and_dense,
)
from .lessons.lesson10 import spirals as spirals
from .lessons.lesson11 import (
    arrival_hours as arrival_hours,
    house_votes as house_votes,
    parcels as parcels,
)
from .lessons.lesson12 import word_counts as word_counts
from .lessons.lesson14 import (
    late_arrivals as late_arrivals,
    stream_of_groups as stream_of_groups,
    tight_and_wide as tight_and_wide,
)
from .lessons.lesson15 import (
    scoreboard as scoreboard,
    scoreboard_data as scoreboard_data,
    scoreboard_names as scoreboard_names,
)
from .lessons.lesson16 import example_file as example_file
from .lessons.lesson17 import littered_moons as littered_moons, uneven_groups as uneven_groups
from .one_group import one_group_shapes as one_group_shapes, single_group as single_group
from .real import (
    airport_wildlife as airport_wildlife,
    digits as digits,
    earthquakes as earthquakes,
    health_survey as health_survey,
    heights as heights,
    iris as iris,
    penguins as penguins,
    southern_women as southern_women,
    wine as wine,
)
from .shapes import core_and_halo as core_and_halo, moons as moons, rings as rings
from .simulated import (
    binary_groups as binary_groups,
    blobs as blobs,
    gaussian_groups as gaussian_groups,
    grid_of_groups as grid_of_groups,
    uniform_noise as uniform_noise,
)
from .travelers import hotels as hotels
