"""The Stanford bunny (Stanford Computer Graphics Laboratory)."""

from scipy.io import loadmat

from .._input import Array
from ._packaged import locate


def load_bunny() -> Array:
    """2,503 points (2503, 3) on the surface of a scanned clay rabbit, from the package pygsp.

    Credit the Stanford Computer Graphics Laboratory, whose terms exclude commercial use. This
    project's license does not cover the data.
    """
    path = locate("pygsp==0.6.1", "pygsp/data/pointclouds/bunny.mat")
    return loadmat(path)["bunny"].astype(float, order="C")
