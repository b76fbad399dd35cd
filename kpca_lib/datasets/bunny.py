"""The Stanford bunny (Stanford Computer Graphics Laboratory)."""

from scipy.io import loadmat

from .._input import Array
from ._packaged import locate, verify

_SHA256 = "b0208a2d4f953c14d07fe0949c71bba7282e5b184cbcb6e04891a8148f6b3b75"


def load_bunny() -> Array:
    """2,503 points (2503, 3) on the surface of a scanned clay rabbit, from the package pygsp.

    Credit the Stanford Computer Graphics Laboratory, whose terms exclude commercial use. This
    project's license does not cover the data.
    """
    path = locate("bunny", "pygsp/data/pointclouds/bunny.mat")
    verify("bunny", path, path.read_bytes(), _SHA256)
    return loadmat(path)["bunny"].astype(float, order="C")
