"""Nyström landmarks grow to cover rare groups and sorted streams, or say that they cannot."""

import dask.array as da
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import eigvalsh
from scipy.sparse.linalg import eigsh
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import pairwise_kernels, rbf_kernel
from sklearn.preprocessing import KernelCenterer, scale

from kpca_lib import KernelPCAWarning, NystromKernelPCA


def exact(X, gamma, q):
    return np.sort(eigsh(KernelCenterer().fit_transform(rbf_kernel(X, gamma=gamma)), q)[0])[::-1]


def streamed(model, X, first, size):
    for batch in np.split(X, range(first, len(X), size)):
        model.partial_fit(batch)
    return model


@pytest.fixture(scope="module")
def rare_group():
    rng = np.random.default_rng(0)
    return np.vstack([rng.normal(0, 0.1, (5970, 2)), rng.normal(5, 0.1, (30, 2))])


@pytest.fixture(scope="module")
def ordered():
    X = np.random.default_rng(0).normal(size=(2500, 2))
    return X[np.argsort(X[:, 0])]


def test_no_seed_misses_a_rare_group(rare_group):
    models = [NystromKernelPCA(gamma=0.2, random_state=seed) for seed in range(50)]
    assert_allclose([model.fit(rare_group).eigenvalues_[0] for model in models], 59.29, atol=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_group_among_rows_that_are_all_covered_poorly(seed):
    digits = load_digits().data / 16
    X = np.vstack([digits, 1 - digits[:1] + np.random.default_rng(0).normal(0, 0.02, (25, 64))])
    model = NystromKernelPCA(20, n_landmarks=40, gamma=0.1, random_state=seed).fit(X)
    Z = model.transform(X[-25:])
    assert (Z**2).sum(axis=1).min() > 0.9


def test_dask_adds_the_same_landmarks(rare_group):
    local, lazy = (
        NystromKernelPCA(n_landmarks=20, gamma=0.2).fit(X)
        for X in (rare_group, da.from_array(rare_group, chunks=(700, 2)))
    )
    assert local.eigenvalues_[0] > 59
    assert_allclose(lazy.eigenvalues_, local.eigenvalues_)


@pytest.mark.parametrize("first, size", [(300, 10), (300, 500), (10, 10), (4, 97)])
def test_a_sorted_stream(ordered, first, size):
    model, mu = (
        streamed(NystromKernelPCA(3, gamma=0.5), ordered, first, size),
        exact(ordered, 0.5, 3),
    )
    assert_array_equal(mu.round(), [376, 363, 246])
    assert_allclose(model.eigenvalues_, mu, rtol=1e-3)
    assert np.abs(model.eigenvalues_ - mu).max() < model.error_bound_
    assert_allclose((model.transform(ordered) ** 2).sum(axis=0), mu, rtol=1e-3)


def test_a_stream_that_outgrows_its_landmarks_does_as_well_as_one_fit(ordered):
    batches = [0.1 * ordered[::10], 3 * ordered]
    model = NystromKernelPCA(3, n_landmarks=20, gamma=5)
    whole = model.fit(np.vstack(batches)).eigenvalues_
    assert np.all(model.fit(batches[0]).partial_fit(batches[1]).eigenvalues_ > 0.95 * whole)


@pytest.mark.parametrize("m", [10, 100])
def test_a_shuffled_stream_with_heavy_tails_is_not_refused(m):
    X = np.random.default_rng(0).standard_t(3, size=(1500, 4))
    model = streamed(NystromKernelPCA(n_landmarks=m, gamma=0.1), X, 100, 7)
    assert_allclose(model.eigenvalues_, exact(X, 0.1, 2), rtol=3 / m)


@pytest.mark.parametrize("n, size, drift", [(2000, 200, 3), (2000, 200, 10), (6000, 1000, 5)])
def test_a_drifting_stream_does_as_well_as_one_fit(n, size, drift):
    rng = np.random.default_rng(0)
    X = scale(rng.normal(size=(n, 20)) + np.outer(np.linspace(0, drift, n), rng.normal(size=20)))
    model = streamed(NystromKernelPCA(3, gamma="scale"), X, size, size)
    whole = NystromKernelPCA(3, gamma=model.gamma_).fit(X)
    assert_allclose(model.eigenvalues_, whole.eigenvalues_, rtol=0.05)


def test_a_rare_group_early_in_a_long_stream_survives_a_new_draw():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6000, 6)) + np.linspace(0, 8, 6000)[:, None] * np.eye(6)[0]
    X[100:140] = rng.normal(-9, 0.05, (40, 6))
    model = streamed(NystromKernelPCA(60, n_landmarks=60, gamma=0.2), X, 500, 500)
    assert (model.transform(X[100:140]) ** 2).sum(axis=1).min() > 0.9


def test_given_landmarks_stay_as_they_are(ordered):
    S = ordered[:300:10]
    model = NystromKernelPCA(3, landmarks=S, gamma=0.5).partial_fit(ordered[:300])
    with pytest.warns(KernelPCAWarning, match="Is the stream sorted"):
        model.partial_fit(ordered[300:])
    C = rbf_kernel(S, ordered, gamma=0.5)
    F = np.linalg.solve(np.linalg.cholesky(rbf_kernel(S, gamma=0.5)), C)
    assert_allclose(model.eigenvalues_, eigvalsh(2500 * np.cov(F, bias=True))[:-4:-1], rtol=1e-5)


@pytest.mark.parametrize("q", [2, None])
@pytest.mark.parametrize("kernel", ["cosine", "rbf"])
def test_a_stream_that_begins_with_a_silent_sensor(kernel, q):
    X = np.vstack([np.zeros((400, 4)), np.random.default_rng(0).normal(size=(60, 4))])
    model = NystromKernelPCA(q, kernel=kernel)
    with pytest.warns(KernelPCAWarning, match="rank 0"):
        model.partial_fit(X[:400])
    mu = eigvalsh(KernelCenterer().fit_transform(pairwise_kernels(X, metric=kernel)))
    assert_allclose(model.partial_fit(X[400:]).eigenvalues_[:2], mu[:-3:-1])
