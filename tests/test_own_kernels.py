"""A user's kernel gives the result of its whole matrix at the time of `fit`, or a refusal."""

import pickle
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.gaussian_process.kernels import Matern
from sklearn.metrics.pairwise import cosine_similarity, rbf_kernel

from kpca_lib import KernelPCA, NystromKernelPCA
from kpca_lib.kernels import NAMED, RBF, Kernel

pytestmark = pytest.mark.usefixtures("each_solver")

RNG = np.random.default_rng(0)
X = RNG.gamma(2.0, size=(40, 3))
TABLE = pd.DataFrame({"age": X[:, 0], "city": RNG.choice(["Oslo", "Rome", "Lima"], 40)})


def pairwise(k):
    return lambda A, B: [[k(a, b) for b in B] for a in A]


def gower(A, B):
    rows = (np.asarray(part, dtype=object) for part in (A, B))
    return pairwise(lambda a, b: 1 - abs(a[0] - b[0]) / 20 + (a[1] == b[1]))(*rows)


def by_column_name(A, B):
    return np.equal.outer(A["city"].to_numpy(), B["city"].to_numpy()) + np.outer(A.age, B.age)


def ignoring_gaps(A, B):
    return np.nan_to_num(A) @ np.nan_to_num(B).T


BROUGHT = {
    "ragged series": (
        [X[: 5 + i, 0] for i in range(30)],
        pairwise(lambda a, b: a.sum() * b.sum() + min(len(a), len(b))),
    ),
    "multichannel series": (X.reshape(20, 2, 3), lambda A, B: np.einsum("itc,jtc->ij", A, B)),
    "graphs": ([{(0, i % 4), (1, i % 7)} for i in range(30)], pairwise(lambda a, b: len(a & b))),
    "counters": ([Counter(f"{i**3}") for i in range(30)], pairwise(lambda a, b: (a & b).total())),
    "a series of strings": (
        pd.Series([f"{i**3}" for i in range(30)], range(50, 80)),
        pairwise(lambda a, b: len(set(a) & set(b))),
    ),
    "a mixed table": (TABLE, gower),
    "mixed rows in lists": (TABLE.to_numpy().tolist(), gower),
    "columns by name": (TABLE, by_column_name),
    "64-bit codes": (
        2**60 + np.arange(30)[:, None] ** 2,
        pairwise(lambda a, b: int(a[0] & b[0]).bit_count()),
    ),
    "fractions": ([Fraction(i, 7) for i in range(30)], pairwise(min)),
    "complex signals": (X[:, :2] + 1j * X[:, 1:], lambda A, B: np.abs(A @ B.conj().T) ** 2),
    "gaps": (np.where(X > 3, np.nan, X), ignoring_gaps),
    "sparse rows": (sparse.csr_array(X * (X > 1.5)), lambda A, B: A @ B.T),
    "a Gaussian process kernel": (X, Matern(2.0)),
}


@pytest.mark.parametrize("name", BROUGHT)
def test_points_of_any_type_give_the_result_of_the_whole_matrix(name):
    points, kernel = BROUGHT[name]
    K = kernel(points, points)
    K = K.toarray() if sparse.issparse(K) else np.array(K, dtype=float)
    H = np.eye(len(K)) - 1 / len(K)
    mu, U = np.linalg.eigh(H @ K @ H)
    model = KernelPCA(2, kernel=kernel).fit(points)
    assert_allclose(model.eigenvalues_, mu[:-3:-1])
    Z = model.transform(points[3:9])
    assert_allclose(Z @ Z.T, (U[3:9, -2:] * mu[-2:]) @ U[3:9, -2:].T, atol=1e-8 * mu[-1])


@pytest.mark.parametrize("estimator", ["exact", "nystrom"])
@pytest.mark.parametrize(
    "kernel",
    [
        lambda A, B: np.exp(-(D := cdist(A, B, "sqeuclidean")) / np.median(D)),
        lambda A, B: rbf_kernel(A, B, gamma=1 / A.var()),
        lambda A, B: (A - A.mean(axis=0)) @ (B - B.mean(axis=0)).T,
        lambda A, B: np.triu(A @ B.T),
        lambda A, B: (K := A @ B.T) / K.max(),
    ],
)
def test_a_kernel_that_depends_on_the_batch_is_refused(kernel, estimator):
    points = np.sort(RNG.normal(size=(1000, 2)), axis=0)
    with pytest.raises(ValueError, match="depends on the batch"):
        (KernelPCA if estimator == "exact" else NystromKernelPCA)(2, kernel=kernel).fit(points)


@pytest.mark.parametrize("estimator", ["exact", "nystrom"])
def test_a_kernel_in_float32_has_its_true_rank(estimator):
    points = RNG.normal(1, 1, size=(200, 8))
    make = KernelPCA if estimator == "exact" else NystromKernelPCA
    model = make(None, kernel=lambda A, B: np.float32(A) @ np.float32(B).T).fit(points)
    assert_allclose(
        model.eigenvalues_, np.linalg.svd(points - points.mean(axis=0))[1] ** 2, rtol=1e-3
    )


def test_the_model_keeps_the_kernel_and_the_points_as_they_were_at_fit():
    class Overlap:
        def __init__(self):
            self.weight = 2.0

        def __call__(self, A, B):
            return [[self.weight * len(a & b) for b in B] for a in A]

    points, kernel, new = [{i % 3, i % 5 + 3} for i in range(14)], Overlap(), [{0, 4}, {1, 2}]
    model = KernelPCA(2, kernel=kernel).fit(points)
    before = model.transform(new)
    kernel.weight = 5.0
    points[0].add(1)
    assert_array_equal(model.transform(new), before)


def test_a_function_whose_variable_has_changed_is_refused():
    gamma = 0.5
    model = KernelPCA(2, kernel=lambda A, B: rbf_kernel(A, B, gamma=gamma)).fit(X)
    gamma = 0.6
    with pytest.raises(ValueError, match="other values than it did at fit"):
        model.transform(X)


def test_a_function_may_work_in_place_and_reuse_its_result():
    buffer = np.empty(10_000)

    def thrifty(A, B):
        K = buffer[: len(A) * len(B)].reshape(len(A), len(B))
        K[:] = cosine_similarity(A, B)
        A[:], B[:] = 0, 0
        return K

    given = X.copy()
    Z = KernelPCA(2, kernel=thrifty).fit(given).transform(given)
    assert_allclose(Z, KernelPCA(2, kernel="cosine").fit_transform(X), atol=1e-10)
    assert_array_equal(given, X)


class Cauchy(Kernel):
    def matrix(self, X, Y):
        return 1 / (1 + cdist(X, Y, "sqeuclidean"))


def test_a_subclass_of_kernel_gets_dense_floats_and_can_be_pickled():
    model = pickle.loads(pickle.dumps(KernelPCA(2, kernel=Cauchy()).fit(sparse.csr_array(X))))
    assert type(model.kernel_) is Cauchy
    expected = KernelPCA(2, kernel="precomputed").fit_transform(Cauchy()(X))
    assert_allclose(model.transform(X), expected, atol=1e-10)


def test_a_subclass_with_a_new_formula_inherits_nothing_of_the_old():
    class Tilted(RBF):
        def matrix(self, X, Y):
            return super().matrix(X, Y) * (1 + X @ Y.T)

    kernel, h = Tilted(0.5), 1e-6 * np.eye(3)
    assert_allclose(kernel.diagonal(X), 1 + (X**2).sum(axis=1))
    slopes = (kernel(X[0] + h, X) - kernel(X[0] - h, X)).T / 2e-6
    assert_allclose(kernel.gradient(X[0], X), slopes, atol=1e-5)
    expected = KernelPCA(2, kernel="precomputed").fit_transform(kernel(X))
    assert_allclose(KernelPCA(2, kernel=kernel).fit_transform(X), expected, atol=1e-9)
    with pytest.raises(ValueError, match="RBF kernel only"):
        KernelPCA(2, kernel=kernel, preimage="fixed_point").fit(X)


def test_a_named_kernel_is_one_class(monkeypatch):
    monkeypatch.setitem(NAMED, "cauchy", None)  # so that the name is removed afterward

    @dataclass(frozen=True, kw_only=True)
    class Named(Kernel, name="cauchy"):
        gamma: float
        top: float = 1.0

        def matrix(self, X, Y):
            return self.top / (1 + self.gamma * cdist(X, Y, "sqeuclidean"))

    K = 1 / (1 + cdist(X, X, "sqeuclidean") / X.var(axis=0).sum())
    expected = KernelPCA(2, kernel="precomputed").fit_transform(K)
    assert_allclose(KernelPCA(2, kernel="cauchy", gamma="scale").fit_transform(X), expected)
    for gamma in (-1, np.ones(3)):
        with pytest.raises(ValueError, match="gamma must be a positive"):
            KernelPCA(2, kernel="cauchy", gamma=gamma).fit(X)


def test_series_of_one_length_at_fit_and_of_others_later():
    kernel = pairwise(lambda a, b: np.exp(-((np.mean(a) - np.mean(b)) ** 2)))
    series, others = list(RNG.normal(size=(30, 20))), [RNG.normal(size=n) for n in (7, 7, 25)]
    model = KernelPCA(2, kernel=kernel).fit(series)
    matrix = KernelPCA(2, kernel="precomputed").fit(kernel(series, series))
    for new in (others, others[:2]):
        assert_allclose(model.transform(new), matrix.transform(kernel(new, series)), atol=1e-9)


def test_bits_reach_a_function_as_floats_so_that_products_count():
    bits = RNG.random((30, 8)) < 0.5
    found = KernelPCA(2, kernel=lambda A, B: A @ B.T).fit(bits)
    assert_allclose(found.eigenvalues_, KernelPCA(2).fit(bits).eigenvalues_)
