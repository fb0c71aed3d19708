"""Data for lesson 01, Lloyd's algorithm."""

import pandas as pd

from clusterlessons.arrays import Floats


def breast_cancer() -> tuple[pd.DataFrame, pd.Series]:
    """Thirty measurements of cell nuclei from 569 breast masses (Wolberg et al.), and diagnoses."""
    from sklearn.datasets import load_breast_cancer

    data = load_breast_cancer(as_frame=True)
    return data.data, pd.Series(data.target_names[data.target], name="diagnosis")


def photograph() -> Floats:
    """A pagoda by a lake: 214 x 320 pixels, each with red, green and blue from 0 to 1.

    By Flickr user danielbuechele (CC BY 2.0), from scikit-learn, here at half its size.
    """
    from sklearn.datasets import load_sample_image

    return load_sample_image("china.jpg")[::2, ::2] / 255
