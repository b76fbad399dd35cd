"""Properties that hold for all data, tried on seeded random data. Any warning fails a test."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics.pairwise import manhattan_distances as l1

from kpca_lib import KernelPCA
from kpca_lib.kernels import RBF, Laplacian, Linear

pytestmark = pytest.mark.usefixtures("each_solver")

IGNORING_SHIFTS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 1},
    {"kernel": "rbf", "gamma": 0.3},
    {"kernel": "rbf", "gamma": "scale", "preimage": "gradient"},
    {"kernel": "rbf", "gamma": "median", "preimage": "distance"},
    {"kernel": "laplacian", "gamma": 0.3},
    {"kernel": 0.1 * Linear() + RBF(0.3)},
    {"kernel": RBF(0.1) * Laplacian(0.1)},
]
ALL = IGNORING_SHIFTS + [
    {"kernel": "poly", "degree": 2},
    {"kernel": "sigmoid", "gamma": 1e-3, "coef0": 0, "eigen_solver": "lanczos"},
    {"kernel": "sigmoid", "gamma": 1e-3, "coef0": 0, "eigen_solver": "dense"},
    {"kernel": "cosine"},
    {"kernel": lambda A, B: (A.sum(axis=1).reshape(-1, 1) + B.sum(axis=1).ravel() - l1(A, B)) / 2},
]


def name(options):
    return "-".join(getattr(value, "__name__", str(value)) for value in options.values())


each_kernel = pytest.mark.parametrize("options", ALL, ids=name)


@pytest.fixture(params=range(4))
def data(request):
    """Skewed training and new points, on a grid that float32 and large shifts keep exactly."""
    rng = np.random.default_rng(request.param)
    points = rng.exponential(size=(rng.integers(25, 50), rng.integers(4, 7)))
    points = np.round(64 * points) / 64
    return points[5:], points[:5]


def results(options, X, new):
    model = KernelPCA(3, **options).fit(X)
    Z = model.transform(new)
    return Z, model.reconstruction_error(new), model.denoise(new), model.inverse_transform(Z)


def assert_same(found, expected):
    # Pre-images come from a search, which stops short of rounding error.
    for one, other, tolerance in zip(found, expected, [1e-9, 1e-9, 1e-4, 1e-4], strict=True):
        assert_allclose(one, other, atol=tolerance, rtol=0)


@each_kernel
def test_fit_transform_equals_transform_and_is_uncorrelated(options, data):
    model = KernelPCA(3, **options)
    Z = model.fit_transform(data[0])
    assert_allclose(model.transform(data[0]), Z, atol=1e-10)
    assert_allclose(Z.mean(axis=0), 0, atol=1e-10)
    assert_allclose(Z.T @ Z, np.diag(model.eigenvalues_), atol=1e-9)


@each_kernel
def test_permuting_the_rows(options, data):
    X, new = data
    shuffled = np.random.default_rng(0).permutation(X)
    assert_same(results(options, shuffled, new), results(options, X, new))


@each_kernel
def test_one_row_against_a_batch(options, data):
    X, new = data
    with_outlier = np.vstack([new, 30 * new[0]])
    assert_same(results(options, X, new[2:3]), [r[2:3] for r in results(options, X, with_outlier)])


@pytest.mark.parametrize("options", IGNORING_SHIFTS, ids=name)
def test_shifting(options, data):
    X, new = data
    shift = np.resize([1.7e9, -1000, 0], X.shape[1])
    Z, error, denoised, rebuilt = results(options, X + shift, new + shift)
    assert_same([Z, error, denoised - shift, rebuilt - shift], results(options, X, new))


@pytest.mark.parametrize("unit", [1e-6, 1e6])
@pytest.mark.parametrize(
    "kernel, gamma, power",
    [
        ("rbf", 0.3, 2),
        ("rbf", "scale", 0),
        ("rbf", "median", 0),
        ("poly", 0.1, 2),
        ("laplacian", 0.3, 1),
    ],
)
def test_rescaling_together_with_gamma(kernel, gamma, power, unit, data):
    X, new = data
    rescaled = {"kernel": kernel, "gamma": gamma / unit**power if power else gamma}
    Z, error, denoised, rebuilt = results(rescaled, unit * X, unit * new)
    expected = results({"kernel": kernel, "gamma": gamma}, X, new)
    assert_same([Z, error, denoised / unit, rebuilt / unit], expected)


@each_kernel
@pytest.mark.parametrize("data", [0], indirect=True)  # the container varies, in place of the seed
def test_type_and_container(options, data):
    X, new = (np.ceil(points) for points in data)
    expected = results(options, X, new)
    for convert in [
        np.uint8,
        np.float32,
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        sparse.csr_matrix,
        sparse.coo_array,
        lambda A: sparse.csr_matrix(A).todense(),
    ]:
        assert_same(results(options, convert(X), convert(new)), expected)
