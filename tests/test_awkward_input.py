"""Input that gets a right answer, a warning, or an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import load_wine
from sklearn.exceptions import NotFittedError
from sklearn.preprocessing import scale

from kpca_lib import KernelPCA, KernelPCAWarning
from kpca_lib.datasets import make_rings
from kpca_lib.kernels import RBF, Linear

pytestmark = pytest.mark.usefixtures("each_solver")

POINTS = np.random.default_rng(0).integers(0, 256, size=(12, 3))
MILLION = np.zeros((10**6, 1))


@pytest.mark.parametrize(
    "options, expected",
    [
        ({"kernel": "rbf", "gamma": 0.1}, [4.63, 3.79]),
        ({"kernel": "linear"}, [665]),
        ({"kernel": 2 * Linear()}, [1330]),
    ],
)
def test_timestamps(options, expected):
    t = 1.7e9 + np.arange(20)[:, None]
    assert_allclose(KernelPCA(len(expected), **options).fit(t).eigenvalues_, expected, atol=0.005)


def test_float32_with_an_offset_has_its_true_rank():
    X = np.random.default_rng(0).normal(size=(100, 3)).astype(np.float32) + 1000
    assert KernelPCA().fit_transform(X).shape == (100, 3)


@pytest.mark.parametrize("convert", [np.asarray, pd.DataFrame, sparse.csr_array])
def test_a_float32_gram_matrix_has_its_true_rank(convert):
    X = np.random.default_rng(0).normal(2, 1, size=(100, 3)).astype(np.float32)
    model = KernelPCA(kernel="precomputed").fit(convert(X @ X.T))
    assert_allclose(model.eigenvalues_, KernelPCA().fit(X).eigenvalues_, rtol=1e-5)


@pytest.mark.parametrize("kernel", ["poly", lambda A, B: A @ B.T])
def test_an_offset_that_drowns_the_variance_is_named(kernel):
    with pytest.warns(KernelPCAWarning, match="large offset"):
        KernelPCA(1, kernel=kernel).fit(1.7e10 + np.arange(20)[:, None])


def test_tied_eigenvalues_give_the_same_output_on_every_run():
    X, _ = make_rings([1], 40, noise=0, even=True)
    first, second = (KernelPCA(4, kernel="rbf").fit(X.copy()) for _ in range(2))
    assert first.eigenvalues_[0] == pytest.approx(first.eigenvalues_[1])
    assert_array_equal(first.transform(X), second.transform(X))


@pytest.mark.parametrize("n", [5, 300])
def test_identity_kernel(n):
    with pytest.warns(KernelPCAWarning, match="nearly the identity.*gamma"):
        model = KernelPCA(3, kernel="rbf").fit(100.0 * np.arange(n)[:, None])
    assert_allclose(model.eigenvalues_, [1, 1, 1])


def test_wine_warns_until_it_is_standardized():
    with pytest.warns(KernelPCAWarning, match="Standardize"):
        KernelPCA(2, kernel="rbf").fit(load_wine().data)
    assert KernelPCA(2, kernel="rbf").fit(scale(load_wine().data)).eigenvalues_[0] > 10


@pytest.mark.parametrize("distinct, q, columns", [(1, 2, 2), (4, 8, 8), (4, 50, 12), (1, None, 0)])
@pytest.mark.parametrize("gamma", ["scale", "median"])
def test_columns_beyond_the_rank_are_zero(distinct, q, columns, gamma):
    X = np.tile(POINTS[:distinct] / 7, (12 // distinct, 1))
    model = KernelPCA(q, kernel="rbf", gamma=gamma)
    with pytest.warns(KernelPCAWarning, match=f"rank {distinct - 1}"):
        Z = model.fit_transform(X)
    assert Z.shape == (12, columns)
    assert_array_equal(Z.any(axis=0), np.arange(columns) < distinct - 1)
    assert_allclose(model.transform(X), Z, atol=1e-12)
    assert_allclose(model.inverse_transform(Z), X, atol=1e-6)


def test_indefinite_kernel_keeps_its_largest_positive_eigenvalues(lopsided, each_solver):
    X, _ = lopsided
    if each_solver == "low_rank":  # its certificate would be void
        with pytest.raises(ValueError, match="not positive semidefinite.*'lanczos'"):
            KernelPCA(2, kernel="sigmoid", gamma=1).fit(X)
        return
    H = np.eye(60) - 1 / 60
    mu = np.linalg.eigvalsh(H @ np.tanh(X @ X.T + 1) @ H)
    assert -mu[0] > mu[-2]
    with pytest.warns(KernelPCAWarning, match="not positive semidefinite"):
        model = KernelPCA(2, kernel="sigmoid", gamma=1).fit(X)
    assert_allclose(model.eigenvalues_, mu[:-3:-1])
    with pytest.raises(ValueError, match="fraction of variance has no meaning"):
        KernelPCA(0.9, kernel="sigmoid", gamma=1).fit(X)


def test_unused_gamma():
    with pytest.warns(KernelPCAWarning, match="unused by the linear kernel"):
        KernelPCA(gamma=8).fit(POINTS)


def test_unused_degree():
    with pytest.warns(KernelPCAWarning, match="degree is unused by the rbf kernel"):
        KernelPCA(2, kernel="rbf", gamma="scale", degree=5).fit(POINTS)


def test_a_degree_from_a_grid_of_floats():
    whole, float_ = (KernelPCA(2, kernel="poly", degree=p).fit_transform(POINTS) for p in (2, 2.0))
    assert_array_equal(whole, float_)


@pytest.mark.parametrize("unit", [1e-200, 1e-16, 1e200])
def test_the_cosine_kernel_in_any_unit(unit):
    expected = KernelPCA(2, kernel="cosine").fit_transform(POINTS)
    assert_allclose(KernelPCA(2, kernel="cosine").fit_transform(unit * POINTS), expected)


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
@pytest.mark.parametrize("rule", ["scale", "median"])
def test_a_rule_for_gamma_gives_the_same_scores_in_any_unit(kernel, rule):
    model = KernelPCA(2, kernel=kernel, gamma=rule)
    assert_allclose(model.fit_transform(POINTS / 255), model.fit_transform(POINTS))
    if rule == "median":
        assert np.median(model.kernel_(POINTS)[np.triu_indices(12, 1)]) == pytest.approx(
            1 / np.e, 1e-3
        )


def test_distances_in_place_of_their_kernel_are_refused_later_too():
    D = cdist(POINTS, POINTS)
    model = KernelPCA(2, kernel="precomputed", eigen_solver="dense").fit(-(D**2) / 2)
    with pytest.raises(ValueError, match="look like distances"):
        model.transform(D[:3])


def test_the_kernel_suggested_for_distances_is_pca(each_solver):
    K = -cdist(POINTS, POINTS, "sqeuclidean") / 2
    solver = each_solver.replace("low_rank", "dense")  # K is indefinite, though K_c is not
    model = KernelPCA(kernel="precomputed", eigen_solver=solver)
    assert_allclose(model.fit_transform(K), KernelPCA().fit_transform(POINTS))


@pytest.mark.parametrize(
    "options, X, cause",
    [
        ({}, [[1, 2], [3, np.nan]], r"NaN\) in row 1, column 1"),
        ({}, [[np.inf, 2], [3, 4]], "infinity in row 0, column 0"),
        ({}, pd.DataFrame({"a": [1, 2], "age": [3, None]}), "row 1, column 'age'"),
        ({}, pd.DataFrame({"age": pd.array([3, None], "Int64")}), "row 1, column 'age'"),
        ({}, pd.DataFrame({"a": [1, 2], "city": ["Oslo", "Rome"]}), "Column 'city'"),
        ({}, pd.DataFrame({"day": pd.to_datetime(["2020-01-01", "2021-01-01"])}), "Column 'day'"),
        ({}, np.ma.masked_equal([[1, 2], [-999, 4]], -999), r"NaN\) in row 1, column 0"),
        ({}, sparse.csr_matrix([[1, 0], [0, np.inf]]), "infinity in row 1, column 1"),
        ({}, np.array([["2020-01-01"], ["NaT"]], "datetime64[s]"), "dates into numbers"),
        ({}, np.array([[1, 2], [pd.NA, 4]], object), "pd.NA"),
        ({}, pd.DataFrame(POINTS, columns=["a", 1, "c"]), "names are of mixed types"),
        ({"kernel": "poly", "degree": 2.5}, POINTS, "degree must"),
        ({"kernel": RBF(), "degree": 5}, POINTS, "degree cannot reach"),
        ({}, [[1, 2]], "1 sample"),
        ({}, [1, 2, 3], "Expected 2D array"),
        ({}, np.ones((4, 8, 8)), "dim 3"),
        ({"n_components": 0}, POINTS, "n_components must"),
        ({"n_components": 2.0}, POINTS, "n_components must"),
        ({"n_components": True}, POINTS, "n_components must"),
        ({"kernel": "gaussian"}, POINTS, "Unknown kernel 'gaussian'.*rbf"),
        ({"kernel": RBF}, POINTS, r"such as RBF\(\)"),
        ({"kernel": "rbf", "gamma": 0}, POINTS, "gamma must"),
        ({"kernel": "rbf", "gamma": "auto"}, POINTS, "gamma must"),
        ({"kernel": "poly", "degree": 200}, POINTS, "overflows"),
        ({"eigen_solver": "arpack"}, POINTS, "Unknown eigen_solver"),
        ({"preimage": "exact"}, POINTS, "Unknown preimage"),
        ({"preimage": "fixed_point"}, POINTS, "RBF kernel only"),
        ({"ridge": -1}, POINTS, "ridge must"),
        ({"kernel": RBF(), "gamma": 1}, POINTS, "Put it inside"),
        ({"kernel": lambda x, y: np.sum(x * y)}, POINTS, r"shape \(\).*lambda X, Y"),
        ({"kernel": lambda x, y: x @ y}, POINTS, "lambda X, Y"),
        ({"kernel": lambda X, Y: X @ Y.T + X[:, :1]}, POINTS, "not symmetric"),
        ({"kernel": "precomputed"}, POINTS, "must be square"),
        ({"kernel": "precomputed"}, POINTS[:3], "not symmetric"),
        ({"kernel": "precomputed"}, cdist(POINTS, POINTS), "−D²/2"),
        (
            {"kernel": "rbf", "eigen_solver": "dense"},
            MILLION,
            "32,000.0 GB.*max_memory_gb.*Nystrom",
        ),
        ({"kernel": "rbf", "eigen_solver": "lanczos"}, MILLION, "4,007.1 GB.*NystromKernelPCA"),
        ({"kernel": "rbf", "max_memory_gb": 1e-6}, POINTS, "max_memory_gb is 1e-06"),
        ({"max_memory_gb": 1e-7}, POINTS, "max_memory_gb is 1e-07"),
        ({}, 1e200 * POINTS, "overflows"),
    ],
)
def test_a_refused_fit_names_the_cause_and_leaves_no_model(options, X, cause):
    model = KernelPCA(**options)
    with pytest.raises(ValueError, match=cause):
        model.fit(X)
    with pytest.raises(NotFittedError):
        model.transform(POINTS)


def test_a_failed_refit_keeps_the_earlier_model():
    model = KernelPCA(2, kernel="poly")
    Z = model.fit_transform(POINTS)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(np.full((3, 5), 1e200))
    assert_allclose(model.transform(POINTS), Z)


@pytest.mark.parametrize("kernel", ["rbf", "poly", lambda A, B: A @ B.T])
def test_the_model_neither_changes_nor_shares_its_input(kernel, lopsided):
    X, new = lopsided
    given = X.copy()
    model = KernelPCA(2, kernel=kernel).fit(given)
    model.denoise(given)
    assert_array_equal(given, X)
    before = model.transform(new)
    given[:] = 0
    assert_array_equal(model.transform(new), before)


def test_wrong_shapes_after_fitting():
    with pytest.raises(ValueError, match="Z has 3 columns, but the model has 2"):
        KernelPCA(2).fit(POINTS).inverse_transform(POINTS)
    with pytest.raises(ValueError, match="5 features, but KernelPCA is expecting 12"):
        KernelPCA(2, kernel="precomputed").fit(POINTS @ POINTS.T).transform(np.eye(5))
