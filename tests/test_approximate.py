"""The Nyström and Fourier estimators: oracles, streams, Dask and awkward input."""

import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from dask.callbacks import Callback
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.linalg import subspace_angles
from sklearn.datasets import load_digits, load_wine, make_blobs
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.kernel_approximation import Nystroem
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils.estimator_checks import check_estimator

from kpca_lib import KernelPCA, KernelPCAWarning, NystromKernelPCA, RandomFourierKernelPCA
from kpca_lib.solvers.linear import Moments
from kpca_lib.streaming.fourier import Waves

X = np.random.default_rng(0).gamma(2.0, size=(900, 3)) * [0.5, 0.2, 0.35] + [0.4, -1.0, 0.1]


def nystrom(q=3, **options):
    return NystromKernelPCA(q, **({"n_landmarks": 60, "gamma": 0.5} | options))


def fourier(q=3, **options):
    return RandomFourierKernelPCA(q, **({"n_features": 200, "gamma": 0.5} | options))


both = pytest.mark.parametrize("make", [nystrom, fourier])


def assert_same_up_to_sign(A, B, atol=1e-9):
    assert_allclose(A * np.sign((A * B).sum(axis=0)), B, atol=atol)


def test_nystrom_equals_scikit_learns_pipeline_on_the_same_landmarks():
    features = Nystroem(gamma=0.5, n_components=40, random_state=0).fit(X[:800])
    pca = PCA(3, svd_solver="full").fit(features.transform(X[:800]))
    model = nystrom(landmarks=features.components_).fit(X[:800])
    assert_allclose(model.eigenvalues_, pca.singular_values_**2)
    assert_same_up_to_sign(model.transform(X[800:]), pca.transform(features.transform(X[800:])))


@pytest.mark.parametrize(
    "options",
    [
        {"kernel": "rbf", "gamma": "scale"},
        {"kernel": "laplacian", "gamma": "median"},
        {"kernel": "poly", "degree": 2},
        {"kernel": "linear"},
        {"kernel": lambda A, B: (A @ B.T) ** 2},
    ],
)
def test_with_every_point_a_landmark_nystrom_is_exact(options, lopsided):
    points, new = lopsided
    model, exact = NystromKernelPCA(3, **options).fit(points), KernelPCA(3, **options).fit(points)
    assert model.gamma_ == pytest.approx(exact.gamma_)
    assert_allclose(model.eigenvalues_, exact.eigenvalues_)
    assert_allclose(model.explained_variance_ratio_, exact.explained_variance_ratio_)
    assert_same_up_to_sign(model.transform(new), exact.transform(new), atol=1e-7)


@pytest.mark.parametrize("m", [5, 20, 80])
def test_the_nystrom_bound(m):
    model = nystrom(landmarks=X[:m]).fit(X)
    shortfall = KernelPCA(3, kernel="rbf", gamma=0.5).fit(X).eigenvalues_ - model.eigenvalues_
    assert 0 < shortfall.min() and shortfall.max() < model.error_bound_
    C = rbf_kernel(X[:m], X, gamma=0.5)
    assert model.error_bound_ == pytest.approx(900 - (C * np.linalg.solve(C[:, :m], C)).sum())


def test_fourier_products_average_to_the_kernel():
    D = 20_000
    F = Waves.draw(3, 0.5, D // 2, np.random.default_rng(0))(X[:40])
    assert F.shape == (40, D)
    assert_allclose(F @ F.T, rbf_kernel(X[:40], gamma=0.5), atol=4 / np.sqrt(D))


def test_fourier_eigenvalues_are_on_the_exact_scale():
    exact = KernelPCA(3, kernel="rbf", gamma=0.5).fit(X)
    model = fourier(n_features=1000).fit(X)
    assert_allclose(model.eigenvalues_, exact.eigenvalues_, rtol=0.15)
    Z = model.transform(X)
    assert_allclose(Z.T @ Z, np.diag(model.eigenvalues_), atol=1e-9)
    assert abs(np.corrcoef(Z[:, 0], exact.transform(X)[:, 0])[0, 1]) > 0.98


@pytest.mark.parametrize("seed", range(3))
def test_fourier_features_find_the_plane_of_the_digits(seed):
    digits = load_digits().data / 16
    exact, model = KernelPCA(2, kernel="rbf"), RandomFourierKernelPCA(random_state=seed)
    angles = subspace_angles(exact.fit_transform(digits), model.fit_transform(digits))
    assert np.cos(angles).min() > 0.99
    assert_allclose(model.eigenvalues_, exact.eigenvalues_, rtol=0.04)


@pytest.mark.filterwarnings("ignore:The kernel matrix is nearly the identity")
def test_fourier_features_refuse_to_report_their_own_noise():
    def blobs(spread):
        return make_blobs(2000, 50, centers=4, cluster_std=spread, random_state=0)[0]

    for spread in (1.8, 2.5):
        with pytest.raises(ValueError, match="as much noise as signal.*lower gamma"):
            RandomFourierKernelPCA(3).fit(blobs(spread))
    found = RandomFourierKernelPCA(3).fit(blobs(1)).eigenvalues_
    assert_allclose(found, KernelPCA(3, kernel="rbf").fit(blobs(1)).eigenvalues_, rtol=0.1)


def test_moments_add_up_without_cancellation():
    F = X + 1e8
    first, second, third = (Moments.of(part, np.ones(len(part))) for part in np.split(F, [1, 500]))
    total = first + second + third
    assert_allclose(total.scatter, 900 * np.cov(X.T, bias=True), atol=1e-4)


@both
def test_batches_in_any_size_give_the_same_fit(make):
    options = {"landmarks": X[::20]} if make is nystrom else {}
    stream, whole = make(**options), make(**options).fit(X)
    for batch in np.split(X, [70, 71, 400]):
        stream = pickle.loads(pickle.dumps(stream.partial_fit(batch)))
    assert stream.n_samples_seen_ == 900
    assert_allclose(stream.eigenvalues_, whole.eigenvalues_)
    assert_same_up_to_sign(stream.transform(X), whole.transform(X))
    assert stream.fit(X[:100]).n_samples_seen_ == 100


@both
def test_a_stream_keeps_its_gamma_and_survives_a_bad_batch(make):
    model = make(1, gamma="scale").partial_fit(X[:100])
    for batch in np.split(X[100:], 16):
        model.partial_fit(batch)
    assert model.gamma_ == pytest.approx(1 / X[:100].var(axis=0).sum())
    before = model.transform(X)
    for bad, cause in [([[1, np.nan, 2]], "NaN"), (X[:, :2], "2 features")]:
        with pytest.raises(ValueError, match=cause):
            model.partial_fit(bad)
    assert_array_equal(model.transform(X), before)


@both
def test_a_component_does_not_flip_while_the_stream_turns_it(make):
    """Each batch is stretched a little further round, so the axis makes over half a turn."""
    rng, model, earlier = np.random.default_rng(0), make(1, gamma=0.02), None
    probe = rng.normal(size=(200, 2))
    for step in range(14):
        angle = 0.35 * step
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        model.partial_fit(rng.normal(size=(int(100 * 1.7**step), 2)) * [1, 0.3] @ turn)
        scores = model.transform(probe)[:, 0]
        assert earlier is None or np.corrcoef(earlier, scores)[0, 1] > 0.7
        earlier = scores


def test_fourier_ratios_do_not_depend_on_the_seed():
    points = np.random.default_rng(0).normal(size=(1000, 3))
    for seed in range(10):
        model = fourier(None, n_features=101, gamma=0.001, random_state=seed).fit(points)
        assert model.explained_variance_ratio_.sum() == pytest.approx(1)
        assert_allclose(model.explained_variance_ratio_[:2], [0.35, 0.33], atol=0.15)


@both
@pytest.mark.parametrize("gamma, passes", [(0.5, 2), ("scale", 3), ("median", 3)])
def test_how_often_a_dask_chunk_is_read(make, gamma, passes):
    reads = []

    def read(chunk, block_id=None):
        reads.append(block_id[0])
        return chunk

    lazy = da.from_array(X, chunks=(300, 3)).map_blocks(read, meta=X[:0])
    make(gamma=gamma, **({"landmarks": X[:60]} if make is nystrom else {})).fit(lazy)
    assert reads.count(2) == passes


def test_a_bar_for_dask(capsys):
    nystrom(progress=True).fit(da.from_array(X, chunks=300))
    assert "chunks: 100%" in capsys.readouterr().err


def test_repeated_landmarks_change_nothing():
    once = nystrom(landmarks=X[:30]).fit(X)
    repeated = nystrom(landmarks=np.vstack([X[:30], X[:30], X[:30] + 1e-13])).fit(X)
    assert_allclose(repeated.eigenvalues_, once.eigenvalues_)
    assert_same_up_to_sign(repeated.transform(X), once.transform(X))


@both
@pytest.mark.parametrize("gamma", [0.5, "scale", "median"])
def test_offsets_types_and_containers(make, gamma):
    grid = np.round(64 * X) / 64
    expected = make(gamma=gamma).fit_transform(grid)
    for convert in [lambda A: A + 1.7e9, np.float32, pd.DataFrame, sparse.coo_array, list]:
        assert_same_up_to_sign(make(gamma=gamma).fit_transform(convert(grid)), expected, atol=1e-7)


def test_columns_in_unlike_units_keep_their_small_components():
    points = X * [1e5, 1, 1]
    found = NystromKernelPCA(3, kernel="linear").fit(points).eigenvalues_
    assert_allclose(found, np.linalg.svd(points - points.mean(axis=0))[1] ** 2, rtol=1e-4)


@both
@pytest.mark.parametrize("distinct", [1, 4])
def test_columns_beyond_the_rank_are_zero(make, distinct):
    with pytest.warns(KernelPCAWarning, match=f"rank {distinct - 1}"):
        Z = make(8, gamma="scale").fit_transform(np.tile(X[:distinct], (40, 1)))
    assert_array_equal(Z.any(axis=0), np.arange(8) < distinct - 1)


@pytest.mark.parametrize("estimator", [NystromKernelPCA, RandomFourierKernelPCA])
def test_unscaled_wine_warns(estimator):
    with pytest.warns(KernelPCAWarning, match="nearly the identity"):
        estimator().fit(load_wine().data)


def test_a_fraction_counts_against_the_whole_variance():
    exact = KernelPCA(0.8, kernel="rbf", gamma=0.5).fit(X)
    assert nystrom(0.8).fit(X).n_components_ == exact.n_components_
    with pytest.warns(KernelPCAWarning, match="not the 99.0% asked for"):
        nystrom(0.99, n_landmarks=5).fit(X)


LONG = np.vstack([np.tile(X, (20, 1)), [[0, np.nan, 0]]])


@pytest.mark.parametrize(
    "model, points, cause",
    [
        (nystrom(), LONG, "row 18000, column 1"),
        (nystrom(), LONG[-30:], "row 29, column 1"),
        (fourier(), da.from_array(LONG, chunks=5000), "row 18000, column 1"),
        (nystrom(), pd.DataFrame({"a": [1, 2], "city": ["Oslo", "Rome"]}), "Column 'city'"),
        (nystrom(), X[:1], "1 sample"),
        (nystrom(), da.ones(10), "2D Dask array"),
        (nystrom(), (lazy := da.from_array(X))[lazy[:, 0] > 1], "compute_chunk_sizes"),
        (nystrom(n_landmarks=0), X, "n_landmarks must"),
        (nystrom(landmarks=X[:5, :2]), X, "landmarks have 2 columns"),
        (nystrom(kernel="sigmoid"), X, "not positive semidefinite"),
        (nystrom(kernel="precomputed", gamma=None), X, "Pass it to KernelPCA"),
        (nystrom(0), X, "n_components must"),
        (fourier(gamma=-1), X, "gamma must"),
        (fourier(n_features=1.5), X, "n_features must"),
        (fourier(n_features=10**6), X, "1,000,000 features needs about .* GB"),
    ],
)
def test_a_refused_fit_names_the_cause_and_leaves_no_model(model, points, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(points)
    with pytest.raises(NotFittedError):
        model.transform(X)


@both
def test_dask_transform_is_lazy(make):
    model, computations = make().fit(X), []
    with Callback(start=computations.append):
        Z = model.transform(da.from_array(X, chunks=((300, 0, 1, 599), 2)))
        assert not computations and Z.shape == (900, 3)
        assert_allclose(Z.compute(), model.transform(X), atol=1e-10)
    assert len(computations) == 1


def test_on_a_cluster_of_two_processes():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster):
        lazy = da.from_array(X + 1e6, chunks=(130, 2))
        for make in (nystrom, fourier):
            model, local = make(gamma="scale").fit(lazy), make(gamma="scale").fit(X + 1e6)
            assert_allclose(model.eigenvalues_, local.eigenvalues_)
            assert_allclose(model.transform(lazy).compute(), local.transform(X + 1e6), atol=1e-8)


@pytest.mark.parametrize(
    "model", [NystromKernelPCA(), NystromKernelPCA(1, kernel="linear"), fourier(2)], ids=repr
)
def test_scikit_learn_estimator_checks(model):
    results = check_estimator(model, on_skip=None)
    others = [result for result in results if result["check_name"] != "check_array_api_input"]
    assert {result["status"] for result in others} == {"passed"}
