"""The fast solvers against a slow, obvious one, at a size where they stop short of rounding."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import eigh, eigvalsh
from scipy.spatial.distance import cdist
from threadpoolctl import ThreadpoolController, threadpool_limits

from kpca_lib import KernelPCA, KernelPCAWarning, NystromKernelPCA
from kpca_lib import _blocks as blocks
from kpca_lib.datasets import make_rings
from kpca_lib.feature_maps import polynomial_features

N, GAMMA = 2050, 0.7
FAST = ["lanczos", "low_rank"]


def skewed(n, d, seed=0):
    points = np.random.default_rng(seed).gamma(2.0, size=(n, d)) * np.linspace(1, 0.4, d)
    points[:, 1] += 0.1 * points[:, 0] ** 2
    return points


def rbf(A, B, gamma=GAMMA):
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def centered(K):
    return K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()


X = skewed(N, 2)
NEW = np.vstack([skewed(20, 2, seed=1), [[-1.5, 0], [3, -1.2], [60, 60]]])


@cache
def exact():
    mu, U = eigh(centered(rbf(X, X)), driver="evd")
    return mu[::-1], U[:, ::-1]


@cache
def fitted(solver, request=12):
    return KernelPCA(request, kernel="rbf", gamma=GAMMA, eigen_solver=solver).fit(X)


def assert_within_promise(found, mu):
    assert np.all(np.abs(found - mu[: len(found)]) <= 1e-6 * mu[: len(found)] + 1e-12 * mu[0])


@pytest.mark.parametrize("solver", FAST)
@pytest.mark.parametrize("q", [1, 12, 90])
def test_eigenvalues_and_scores(solver, q):
    (mu, U), model = exact(), fitted(solver, q)
    assert model.eigen_solver_ == solver and model.n_components_ == q
    assert_within_promise(model.eigenvalues_, mu)
    assert_allclose(np.abs(model.eigenvectors_.T @ U[:, :q]), np.eye(q), atol=1e-5)
    assert_allclose(model.explained_variance_ratio_, mu[:q] / mu.sum(), rtol=2e-6)
    Z = model.eigenvectors_ * np.sqrt(model.eigenvalues_)
    assert_allclose(model.transform(X), Z, atol=1e-6)


@pytest.mark.parametrize("solver", FAST)
def test_new_points_near_and_far_and_their_preimages(solver):
    model, dense = fitted(solver), fitted("dense")
    assert_allclose(model.transform(NEW), dense.transform(NEW), atol=1e-6)
    assert_allclose(model.reconstruction_error(NEW), dense.reconstruction_error(NEW), atol=1e-6)
    assert_allclose(model.denoise(NEW), dense.denoise(NEW), atol=1e-4)
    Z = dense.transform(NEW)
    assert_allclose(model.inverse_transform(Z), dense.inverse_transform(Z), atol=1e-4)


@pytest.mark.parametrize("solver", FAST)
@pytest.mark.parametrize("fraction", [0.3, 0.995])
def test_a_fraction_of_variance(solver, fraction):
    mu = exact()[0]
    model = fitted(solver, fraction)
    assert model.n_components_ == np.argmax(np.cumsum(mu) >= fraction * mu.sum()) + 1
    assert_within_promise(model.eigenvalues_, mu)


@pytest.mark.parametrize("q", [1, 12, 90])
def test_the_certificate_bounds_the_error(q):
    model, mu = fitted("low_rank", q), exact()[0]
    shortfall = mu[:q] - model.eigenvalues_
    assert np.all(shortfall > -1e-10) and shortfall.max() <= model.error_bound_
    assert model.error_bound_ <= 1e-6 * mu[q - 1] + 1e-12 * mu[0]


@pytest.mark.parametrize("q", [1, 12, 40])  # with many more, the residual is rounding error
def test_the_certificate_is_the_residual_trace(q):
    model = fitted("low_rank", q)
    S = model._projection.points + model._origin
    F = np.linalg.solve(np.linalg.cholesky(rbf(S, S)), rbf(S, X))
    rounding = 10 * N * np.finfo(float).eps  # the bound allows for it
    assert model.error_bound_ - rounding == pytest.approx((1 - (F**2).sum(axis=0)).sum(), rel=1e-2)
    assert fitted("lanczos", q).error_bound_ is None


@pytest.mark.parametrize("solver", FAST)
def test_thirty_copies_of_one_eigenvalue(solver):
    """Far-apart copies of one cluster: more ties than a block of Lanczos has vectors."""
    cluster = 0.5 * skewed(9, 2)
    points = np.vstack([cluster + [100 * i, 0] for i in range(31)])
    mu = eigvalsh(centered(rbf(points, points)))[::-1]
    assert mu[29] == pytest.approx(mu[0]) and mu[30] < 0.9 * mu[0]
    model = KernelPCA(34, kernel="rbf", gamma=GAMMA, eigen_solver=solver).fit(points)
    assert_within_promise(model.eigenvalues_, mu)
    assert_allclose(model.eigenvectors_.T @ model.eigenvectors_, np.eye(34), atol=1e-9)


@pytest.mark.parametrize("solver", FAST)
def test_tied_pairs_give_the_same_plane_and_the_same_output(solver):
    ring, _ = make_rings([1], N, noise=0, even=True)
    first, second = (
        KernelPCA(2, kernel="rbf", gamma=2, eigen_solver=solver).fit_transform(ring) for _ in "ab"
    )
    assert_array_equal(first, second)
    assert_allclose(ring @ np.linalg.lstsq(ring, first)[0], first, atol=1e-6)  # cos θ and sin θ


def test_a_crowded_spectrum_takes_restarts():
    points = np.linspace(0, 600, 900)[:, None]
    model = KernelPCA(3, kernel="rbf", gamma=GAMMA, eigen_solver="lanczos").fit(points)
    assert_allclose(model.eigenvalues_, eigvalsh(centered(rbf(points, points)))[:-4:-1], rtol=1e-11)


def test_lanczos_takes_the_largest_positive_eigenvalues_of_an_indefinite_kernel():
    points = X - X.mean(axis=0)
    mu = eigvalsh(centered(np.tanh(points @ points.T + 1)))
    assert -mu[0] > mu[-4]
    with pytest.warns(KernelPCAWarning, match="not positive semidefinite"):
        model = KernelPCA(4, kernel="sigmoid", gamma=1).fit(points)
    assert model.eigen_solver_ == "lanczos"
    assert_within_promise(model.eigenvalues_, mu[::-1])


@pytest.mark.parametrize("solver", FAST)
@pytest.mark.parametrize("kernel", ["precomputed", rbf])
def test_a_users_kernel(solver, kernel):
    given = rbf(X, X) if kernel == "precomputed" else X
    model = KernelPCA(12, kernel=kernel, eigen_solver=solver).fit(given)
    assert_within_promise(model.eigenvalues_, exact()[0])
    Z = model.transform(rbf(NEW, X) if kernel == "precomputed" else NEW)
    assert_allclose(Z, fitted("dense").transform(NEW), atol=1e-6)


@pytest.mark.parametrize("solver", FAST)
def test_strings(solver):
    def shared_letters(words, others):
        return [[len(set(word) & set(other)) for other in others] for word in words]

    words = ["listen", "silent", "banana", "nab", "kernel", "lantern", "bask"]
    found, wanted = (
        KernelPCA(3, kernel=shared_letters, eigen_solver=name).fit(words).transform(["tin", "zoo"])
        for name in (solver, "dense")
    )
    assert_allclose(found, wanted, atol=1e-10)


@pytest.mark.parametrize("model", [KernelPCA(5, kernel="poly"), NystromKernelPCA(5, kernel="poly")])
def test_a_polynomial_kernel_on_heavy_tails(model):
    """The first pivots span all the features, but extrapolate badly to the largest rows."""
    points = np.random.default_rng(0).standard_t(2, size=(30_000, 2))
    Phi = polynomial_features(points, degree=3, gamma=0.5)
    mu = np.linalg.svd(Phi - Phi.mean(axis=0), compute_uv=False) ** 2
    assert_within_promise(model.fit(points).eigenvalues_, mu)


def test_low_rank_refuses_a_matrix_whose_diagonal_hides_its_invalidity():
    with pytest.raises(ValueError, match="not positive semidefinite"):
        KernelPCA(2, kernel="precomputed", eigen_solver="low_rank").fit(-(cdist(NEW, NEW) ** 2) / 2)


@pytest.mark.parametrize("solver, n", [("lanczos", N), ("low_rank", 60_000)])
def test_two_threads_give_what_one_does(solver, n, monkeypatch):
    pools, found = [], []

    def noted(size, **options):
        pools.append(size)
        return ThreadPoolExecutor(size, **options)

    monkeypatch.setattr(blocks, "ThreadPoolExecutor", noted)
    for threads in (1, 2):
        with threadpool_limits(threads):
            model = KernelPCA(4, kernel="rbf", gamma=0.1, eigen_solver=solver)
            found.append(model.fit_transform(skewed(n, 2)))
    assert pools.count(2) > 2
    assert_allclose(*found, atol=1e-12)
    assert_allclose(found[1].T @ found[1], np.diag(model.eigenvalues_), atol=1e-6)


def test_each_worker_limits_its_own_blas(monkeypatch):
    """MKL and OpenMP keep one limit for each thread."""
    limited, limit = set(), ThreadpoolController.limit

    def noted(self, **options):
        limited.add(threading.get_ident())
        return limit(self, **options)

    with threadpool_limits(2):
        monkeypatch.setattr(ThreadpoolController, "limit", noted)
        workers = set(blocks.map_blocks(lambda _: threading.get_ident(), range(8)))
    assert threading.get_ident() not in workers and workers <= limited


def test_all_cores_work_where_the_blas_cannot_be_seen(monkeypatch):
    monkeypatch.setattr(blocks, "_blas", lambda: ThreadpoolController().select(user_api="none"))
    with blocks.one_blas_thread() as threads:
        assert threads == os.cpu_count()


@pytest.mark.filterwarnings("ignore:The kernel matrix is nearly the identity")
@pytest.mark.parametrize("solver", [*FAST, "dense"])
@pytest.mark.parametrize("request_", [199, None, 100, 0.99])
@pytest.mark.parametrize("gamma", [1, 0.5, 10])
def test_a_spectrum_of_near_ties_loses_no_component(solver, request_, gamma):
    points = np.random.default_rng(0).normal(size=(200, 30))
    mu = eigvalsh(centered(rbf(points, points, gamma)))[::-1]
    model = KernelPCA(request_, kernel="rbf", gamma=gamma, eigen_solver=solver).fit(points)
    assert model.n_components_ == {None: 199, 0.99: 198}.get(request_, request_)
    assert_within_promise(model.eigenvalues_, mu)
    assert_allclose(
        model.eigenvectors_.T @ model.eigenvectors_, np.eye(model.n_components_), atol=1e-9
    )


def test_small_negative_eigenvalues_get_one_count_and_a_warning_from_every_solver():
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.gamma(0.5, 10, (2, 40)).repeat(300, axis=0))
    K = -(cdist(counts, counts, "braycurtis") ** 2) / 2
    mu = eigvalsh(centered(K))[::-1]
    assert -0.01 * mu[0] < mu[-1]
    for solver in ("dense", "lanczos"):
        with pytest.warns(KernelPCAWarning, match="small negative eigenvalues make up"):
            model = KernelPCA(0.9, kernel="precomputed", eigen_solver=solver).fit(K)
        assert model.n_components_ == np.argmax(np.cumsum(mu) >= 0.9 * mu.sum()) + 1


@pytest.mark.parametrize("seed", range(12))
def test_random_small_problems_to_rounding_error(seed):
    rng = np.random.default_rng(seed)
    n, gamma = rng.integers(3, 400), 10 ** rng.uniform(-3, 0)
    points, q = skewed(n, rng.integers(2, 6), seed), rng.integers(1, min(n, 15))
    mu = eigvalsh(centered(rbf(points, points, gamma)))[::-1]
    for solver in FAST:
        model = KernelPCA(q, kernel="rbf", gamma=gamma, eigen_solver=solver).fit(points)
        assert_allclose(model.eigenvalues_, mu[:q], rtol=1e-11, atol=1e-11)


@pytest.mark.parametrize("n, gamma", [(100, 0.25), (400, 4)])
def test_low_rank_is_exact_where_the_rank_runs_into_rounding(n, gamma):
    """On a line, pivots that miss the outermost points leave those a negative leftover."""
    for seed in range(60):
        X = np.random.default_rng(seed).normal(size=(n, 1))
        K = np.exp(-gamma * (X - X.T) ** 2)
        exact = np.linalg.eigvalsh(K - K.mean(0) - K.mean(1)[:, None] + K.mean())[:-4:-1]
        model = KernelPCA(3, kernel="rbf", gamma=gamma, eigen_solver="low_rank").fit(X)
        assert_allclose(model.eigenvalues_, exact, rtol=2e-12)
