"""Whole-number weights equal repeated rows, in every estimator and solver."""

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from kpca_lib import KernelPCA, NystromKernelPCA, RandomFourierKernelPCA

COUNTS = np.random.default_rng(0).choice([0, 1, 1, 2, 7], 60)
KERNELS = [
    {"kernel": "rbf", "gamma": "scale"},
    {"kernel": "rbf", "gamma": "median", "preimage": "distance"},
    {"kernel": "laplacian", "gamma": "scale"},
    {"kernel": "poly", "degree": 2},
    {"kernel": rbf_kernel},
]
EXACT = [
    KernelPCA(2),
    KernelPCA(0.9, kernel="rbf"),
    *(KernelPCA(3, eigen_solver=s, **k) for s in ("dense", "lanczos", "low_rank") for k in KERNELS),
]
APPROXIMATE = [
    NystromKernelPCA(3, gamma="median"),
    NystromKernelPCA(3, n_landmarks=12, gamma="scale"),
    NystromKernelPCA(2, kernel="linear"),
    RandomFourierKernelPCA(3, n_features=200, gamma="scale"),
]


@pytest.mark.parametrize("model", EXACT + APPROXIMATE)
def test_whole_weights_equal_repeated_rows(model, lopsided):
    X, new = lopsided
    weighted, repeated = clone(model), clone(model).fit(X.repeat(COUNTS, axis=0))
    Z = weighted.fit_transform(X, sample_weight=COUNTS)
    assert_allclose(Z, repeated.transform(X), atol=1e-7)
    assert weighted.gamma_ == pytest.approx(repeated.gamma_)
    for name in ("eigenvalues_", "explained_variance_", "explained_variance_ratio_"):
        assert_allclose(getattr(weighted, name), getattr(repeated, name))
    assert_allclose(weighted.score_samples(new), repeated.score_samples(new), atol=1e-7)
    if hasattr(model, "denoise") and model.preimage != "distance":  # whose neighbors would repeat
        assert_allclose(weighted.denoise(new), repeated.denoise(new), atol=1e-4)


@pytest.mark.parametrize("solver", ["dense", "lanczos", "low_rank"])
def test_any_weights_give_the_pca_of_weighted_features(solver):
    rng = np.random.default_rng(1)
    X = rng.gamma(2.0, size=(300 if solver == "dense" else 2600, 2))
    w = rng.lognormal(0, 2, len(X)) / 1000
    Phi = np.column_stack([X**2, np.sqrt(2) * X.prod(axis=1)])
    variances = np.linalg.eigvalsh(np.cov(Phi.T, aweights=w, bias=True))[::-1]
    model = KernelPCA(3, kernel="poly", degree=2, gamma=1, coef0=0, eigen_solver=solver)
    Z = model.fit_transform(X, sample_weight=w)
    assert_allclose(model.explained_variance_, variances, rtol=1e-6)
    assert_allclose(np.cov(Z.T, aweights=w, bias=True), np.diag(variances), atol=1e-6)
    assert_allclose(model.transform(X), Z, atol=1e-6)


@pytest.mark.parametrize("solver", ["dense", "lanczos", "low_rank"])
@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
def test_weights_on_a_precomputed_matrix(solver, convert, lopsided):
    X, new = lopsided
    model = KernelPCA(3, kernel="precomputed", eigen_solver=solver)
    model.fit(convert(rbf_kernel(X)), sample_weight=COUNTS)
    expected = KernelPCA(3, kernel="rbf").fit(X.repeat(COUNTS, axis=0)).transform(new)
    assert_allclose(model.transform(convert(rbf_kernel(new, X))), expected, atol=1e-8)


@pytest.mark.parametrize(
    "model", [KernelPCA(2, kernel="rbf", gamma="scale"), *APPROXIMATE], ids=repr
)
def test_a_row_of_weight_zero_has_no_say(model, lopsided):
    X, new = lopsided
    wild = np.where(COUNTS[:, None] == 0, 1e12, X)
    first, second = (clone(model).fit(A, sample_weight=COUNTS) for A in (X, wild))
    assert_allclose(first.transform(new), second.transform(new), atol=1e-9)


@pytest.mark.parametrize("model", [APPROXIMATE[0], APPROXIMATE[3]], ids=repr)
def test_weights_in_a_stream_and_on_dask(model, lopsided):
    X, model = lopsided[0], clone(model).set_params(gamma=0.5)
    expected = clone(model).fit(X.repeat(COUNTS, axis=0)).eigenvalues_
    lazy = clone(model).fit(da.from_array(X, chunks=(25, 3)), sample_weight=COUNTS)
    for rows in np.split(np.arange(60), 3):
        model.partial_fit(X[rows], sample_weight=COUNTS[rows])
    assert_allclose(lazy.eigenvalues_, expected)
    assert_allclose(model.eigenvalues_, expected, rtol=1e-3)


@pytest.mark.parametrize("model", [KernelPCA(), NystromKernelPCA(), RandomFourierKernelPCA()])
@pytest.mark.parametrize("w", [-COUNTS, COUNTS * np.nan, 0 * COUNTS, COUNTS[1:], COUNTS + np.inf])
def test_bad_weights_are_refused(model, w, lopsided):
    with pytest.raises(ValueError, match="sample_weight must be 60 finite numbers"):
        model.fit(lopsided[0], sample_weight=w)


def test_rows_of_vanishing_weight_keep_their_scores(lopsided):
    X, w = lopsided[0], np.exp(-np.arange(60.0))
    model = KernelPCA(2, kernel="rbf")
    assert_allclose(model.fit_transform(X, sample_weight=w), model.transform(X))


def test_weights_in_another_order_than_the_rows_are_refused(lopsided):
    with pytest.raises(ValueError, match="same order"):
        KernelPCA(2).fit(pd.DataFrame(lopsided[0]), sample_weight=pd.Series(COUNTS).sort_values())


def test_the_public_attributes_give_the_scores(lopsided):
    X, new = lopsided
    model = KernelPCA(3, kernel="rbf").fit(X + 50, sample_weight=COUNTS)
    assert_array_equal(model.X_fit_, X[COUNTS > 0] + 50)
    w, K, K_new = (
        COUNTS[COUNTS > 0],
        *(model.kernel_(A, model.X_fit_) for A in (model.X_fit_, new + 50)),
    )
    alpha = w[:, None] * model.eigenvectors_ / np.sqrt(model.eigenvalues_)
    assert_allclose((K_new - w @ K / w.sum()) @ alpha, model.transform(new + 50), atol=1e-9)


@pytest.mark.parametrize(
    "step",
    [KernelPCA(8, kernel="rbf"), NystromKernelPCA(8, n_landmarks=30), RandomFourierKernelPCA(8)],
)
def test_novelty_scores_through_a_pipeline(step, lopsided):
    X, new = lopsided
    new = np.vstack([new, [[9, 9, 9]]])  # far from every landmark, so that all of it is missed
    exact = make_pipeline(StandardScaler(), KernelPCA(8, kernel="rbf")).fit(X)
    errors = exact[-1].reconstruction_error(exact[0].transform(new))
    found = make_pipeline(StandardScaler(), step).fit(X).score_samples(new)
    assert found.argmin() == 15 and errors[15] > 1
    assert_allclose(-found, errors, atol=0.15)
