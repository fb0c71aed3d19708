"""Real data. Sources and licenses are in tables/SOURCES.md."""

from pathlib import Path

import numpy as np
import pandas as pd

from clusterlessons.arrays import Floats, Labels

TABLES = Path(__file__).with_name("tables")


def penguins() -> tuple[pd.DataFrame, pd.Series]:
    """Four measurements of 342 penguins from the Palmer Archipelago, and each one's species.

    Collected by Kristen Gorman and Palmer Station LTER; published by Horst, Hill and Gorman (CC0).

    >>> measurements, species = penguins()
    >>> list(measurements)
    ['bill length (mm)', 'bill depth (mm)', 'flipper length (mm)', 'body mass (g)']
    """
    table = pd.read_csv(TABLES / "penguins.csv", encoding="utf-8")
    return table.drop(columns="species"), table["species"]


def iris() -> tuple[pd.DataFrame, pd.Series]:
    """Four measurements of 150 iris flowers (Anderson 1935, Fisher 1936), and their species."""
    from sklearn.datasets import load_iris  # slow to import, and most lessons start without it

    data = load_iris(as_frame=True)
    return data.data, pd.Series(data.target_names[data.target], name="species")


def wine() -> tuple[pd.DataFrame, pd.Series]:
    """Thirteen chemical measurements of 178 Italian wines (Forina et al.), and their cultivars."""
    from sklearn.datasets import load_wine

    data = load_wine(as_frame=True)
    return data.data, pd.Series(np.array(["A", "B", "C"])[data.target], name="cultivar")


def southern_women() -> pd.DataFrame:
    """Which of 18 women went to which of 14 social events (Davis, Gardner and Gardner 1941)."""
    return pd.read_csv(TABLES / "southern_women.csv", index_col="woman", encoding="utf-8")


def digits() -> tuple[Floats, Labels]:
    """1,797 handwritten digits of 8 x 8 pixels (Alpaydin and Kaynak 1998), and what each shows."""
    from sklearn.datasets import load_digits

    return load_digits(return_X_y=True)


def health_survey() -> pd.DataFrame:
    """Six measurements and six categories for 5,265 US adults, with some cells missing.

    From the NHANES survey of 2017-2018, for statistical reporting and analysis only. An age of 80
    means 80 or over. The survey oversamples some groups, so these rows do not mirror the country.

    >>> health_survey()["diet"].value_counts().index.tolist()
    ['good', 'fair', 'very good', 'excellent', 'poor']
    """
    return pd.read_csv(TABLES / "health_survey.csv.gz")


def heights() -> tuple[pd.DataFrame, pd.Series]:
    """Height, weight and age of the adults in `health_survey` who have all three, and their sex.

    >>> measurements, sex = heights()
    >>> measurements["height (cm)"].groupby(sex).mean().round().to_dict()
    {'female': 160.0, 'male': 173.0}
    """
    table = health_survey()[["height (cm)", "weight (kg)", "age (years)", "sex"]]
    table = table.dropna(ignore_index=True)
    return table.drop(columns="sex"), table["sex"]


def earthquakes() -> pd.DataFrame:
    """The 1,679 earthquakes that the US Geological Survey listed in the week to 7 February 2018.

    Its instruments are densest in the United States, so small quakes elsewhere are missing.

    >>> list(earthquakes())
    ['longitude (deg)', 'latitude (deg)', 'depth (km)', 'magnitude', 'place']
    """
    return pd.read_csv(TABLES / "earthquakes.csv.gz")


def airport_wildlife() -> tuple[pd.DataFrame, pd.Series]:
    """Which of 31 species aircraft struck at which of 50 US airports, and each airport's state.

    From an extract of the Federal Aviation Administration's reports of 1990 to 2002: a 0 means
    only that the extract has no such report.

    >>> struck, state = airport_wildlife()
    >>> state[struck["Zebra dove"] == 1].tolist()
    ['Hawaii', 'Hawaii']
    """
    table = pd.read_csv(TABLES / "airport_wildlife.csv.gz", index_col="airport")
    return table.drop(columns="state"), table["state"]
