"""Sparse rows stay sparse, and columns in unlike units keep their components."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics.pairwise import pairwise_kernels

from kpca_lib import KernelPCA, NystromKernelPCA, RandomFourierKernelPCA
from kpca_lib.diagnostics import diagnose, sensitivity
from kpca_lib.kernels import Cosine


def documents(n, d, words=50):
    rng = np.random.default_rng(0)
    columns = rng.zipf(1.3, n * words) % d * 7919 % d
    return sparse.csr_array(
        (rng.random(n * words) / 9, (np.arange(n * words) // words, columns)), (n, d)
    )


@pytest.mark.parametrize("estimator", [KernelPCA, NystromKernelPCA])
@pytest.mark.parametrize("kernel", ["cosine", "rbf", "linear", "laplacian", "poly"])
def test_hashed_text_stays_sparse(kernel, estimator):
    X = documents(300, 2**20)
    settings = {} if kernel in ("cosine", "linear") else {"gamma": 0.2}
    tracemalloc.start()
    model = estimator(3, kernel=kernel, **settings).fit(X)
    Z, peak = model.transform(X), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # the dense rows would take 2,500 MB
    X = sparse.csr_array((X.data, np.int32(X.indices), np.int32(X.indptr)), X.shape)
    X.sum_duplicates()
    H = np.eye(300) - 1 / 300
    mu = np.linalg.eigvalsh(H @ pairwise_kernels(X, metric=kernel, **settings) @ H)[:-4:-1]
    assert_allclose(Z.T @ Z, np.diag(mu), atol=1e-7)


@pytest.mark.parametrize(
    "model",
    [
        KernelPCA(3),
        KernelPCA(3, kernel="rbf", gamma="scale"),
        KernelPCA(3, kernel="rbf", gamma="median", eigen_solver="low_rank"),
        KernelPCA(3, kernel="laplacian", gamma="scale", eigen_solver="lanczos"),
        KernelPCA(3, kernel="laplacian", gamma="median"),
        NystromKernelPCA(3, n_landmarks=30, gamma="scale"),
        NystromKernelPCA(3, kernel="linear", n_landmarks=400),
        RandomFourierKernelPCA(3, n_features=400, gamma="scale"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("n", [80, 500])
def test_sparse_and_dense_rows_agree_even_beside_a_column_of_timestamps(model, n):
    X = documents(n, 400, words=12).toarray()
    X[:, 1] = 1.7e9 + np.arange(n) % 4 / 8
    stored = sparse.csr_array(X)
    expected = model.fit(X).transform(X[:9])
    rebuilt = model.denoise(X[:3]) if hasattr(model, "denoise") else None
    model.fit(stored)
    for new in (stored[:9], X[:9]):
        assert_allclose(model.transform(new), expected, atol=1e-5)
    if rebuilt is not None:
        assert_allclose(model.denoise(stored[:3]), rebuilt, atol=1e-5, rtol=0)
        assert_allclose(sensitivity(model, stored[:3]), sensitivity(model.fit(X), X[:3]), atol=1e-5)


def test_a_diagnosis_of_sparse_rows():
    X = documents(60, 5000)
    assert repr(diagnose(X, gamma="scale")) == repr(diagnose(X.toarray(), gamma="scale"))


def test_the_cosine_diagonal_needs_no_pairs(monkeypatch):
    monkeypatch.delattr(Cosine, "matrix")
    assert Cosine().diagonal([[3, 4], [0, 0], [-1e-200, 0]]).tolist() == [1, 0, 1]


@pytest.mark.parametrize("model", [KernelPCA(), NystromKernelPCA(None, kernel="linear")], ids=repr)
def test_an_income_does_not_drown_the_other_columns(model):
    rng, n = np.random.default_rng(0), 100_000
    X = np.column_stack([rng.lognormal(11, 1.5, n), rng.normal(size=n), 0.3 * rng.random(n)])
    variances = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / n
    assert_allclose(variances, [3.3e11, 1, 0.0075], rtol=0.02)
    assert_allclose(model.fit(X).explained_variance_, variances, rtol=1e-7)
    assert_allclose(model.transform(X).var(axis=0), variances, rtol=1e-7)
    # A total, a constant and a constant up to rounding add no direction of their own.
    more = np.column_stack([X, X.sum(axis=1), np.full(n, 7.1), (X[:, 2] + 0.3) - X[:, 2]])
    assert model.fit(more).n_components_ == 3


@pytest.mark.parametrize("model", [KernelPCA(3), NystromKernelPCA(3, kernel="linear")], ids=repr)
def test_linear_errors_beside_a_column_of_timestamps(model):
    rng = np.random.default_rng(0)
    X = np.column_stack([1.7e9 + rng.uniform(0, 3e7, 500), rng.normal(size=(500, 3)) * [3, 2, 1]])
    U, roots, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    assert_allclose(model.fit(X).reconstruction_error(X), (U[:, 3] * roots[3]) ** 2, atol=1e-6)
