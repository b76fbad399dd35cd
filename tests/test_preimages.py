from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.kernel_ridge import KernelRidge

from kpca_lib import KernelPCA, preimages
from kpca_lib.datasets import load_mnist, load_orl_faces, make_rings
from kpca_lib.feature_maps import polynomial_features
from kpca_lib.kernels import RBF, Laplacian

METHODS = ["fixed_point", "gradient", "distance", "learned"]


def test_weights_rebuild_the_projection_of_explicit_features(lopsided):
    X, new = lopsided
    Phi, Phi_new = polynomial_features(X), polynomial_features(new)
    pca = decomposition.PCA(3).fit(Phi)
    model = KernelPCA(3, kernel="poly", degree=2, gamma=1).fit(X)
    alpha = model.eigenvectors_ / np.sqrt(model.eigenvalues_)
    W = preimages.expansion_weights(model.transform(new), alpha)
    assert_allclose(W @ Phi, pca.inverse_transform(pca.transform(Phi_new)), atol=1e-9)


@pytest.mark.parametrize("preimage, tolerance", [("auto", 1e-11), ("gradient", 1e-5)])
@pytest.mark.parametrize("q", [1, 3])
def test_linear_kernel_gives_the_reconstruction_of_pca(preimage, tolerance, q, lopsided):
    X, new = (points + [10, -20, 0] for points in lopsided)
    pca, model = decomposition.PCA(q).fit(X), KernelPCA(q, preimage=preimage).fit(X)
    expected = pca.inverse_transform(pca.transform(new))
    assert_allclose(model.inverse_transform(model.transform(new)), expected, atol=tolerance, rtol=0)
    assert_allclose(model.denoise(new), expected, atol=tolerance, rtol=0)
    assert model.score(new) == pytest.approx(-np.mean((new - expected) ** 2), abs=tolerance)


@pytest.mark.parametrize("method", METHODS)
def test_with_all_components_training_points_come_back(method, lopsided):
    X = lopsided[0][:25]
    model = KernelPCA(kernel="rbf", gamma=1, preimage=method, ridge=1e-10)
    Z = model.fit_transform(X)
    assert_allclose(model.inverse_transform(Z), X, atol=1e-5)


def test_new_points_come_back_when_the_polynomial_features_are_spanned(lopsided):
    X, new = lopsided
    model = KernelPCA(kernel="poly", degree=2, gamma=1).fit(X)
    assert_allclose(model.inverse_transform(model.transform(new)), new, atol=1e-4)


@pytest.mark.parametrize("search", [preimages.fixed_point_preimages, preimages.gradient_preimages])
@pytest.mark.parametrize(
    "w, start", [([0.6, 0.5, -0.1], 1.2), ([2.0, -1.4, 0.4], 0.1), ([-0.1, 0.2, 0.9], 80)]
)
def test_searches_end_where_a_fine_grid_does(search, w, start):
    X, grid = np.array([[0.0], [0.5], [2.5]]), np.linspace(-2, 4, 60001)[:, None]
    best = grid[np.argmax(np.exp(-((grid - X.T) ** 2)) @ w)]
    assert_allclose(search(RBF(1), X, np.array([w]), np.array([[start]]))[0], best, atol=1e-4)


def test_fixed_point_does_not_overshoot_from_a_small_denominator():
    # The plain step from 0.6 lands near −5, where the overlap is all but zero.
    X, W = np.array([[0.0], [1.0]]), np.array([[2.0, -1.5]])
    grid = np.linspace(-2, 2, 40001)[:, None]
    best = grid[np.argmax(np.exp(-((grid - X.T) ** 2)) @ W[0])]
    found = preimages.fixed_point_preimages(RBF(1), X, W, np.array([[0.6]]))
    assert_allclose(found[0], best, atol=1e-4)


def test_the_functions_take_lists_and_name_a_wrong_shape():
    X = [[0], [2]]
    assert_allclose(preimages.fixed_point_preimages(RBF(1), X, [[0, 1]], [[1]]), [[2]])
    with pytest.raises(ValueError, match=r"W must have shape \(1, 2\), not \(1, 1\)"):
        preimages.gradient_preimages(RBF(1), X, [[1]], [[1]])
    with pytest.raises(ValueError, match=r"start must have shape \(1, 1\)"):
        preimages.fixed_point_preimages(RBF(1), X, [[0, 1]], [[1, 1]])
    with pytest.raises(ValueError, match="feature_distances must have shape"):
        preimages.distance_preimages(RBF(1), X, [[1]])


def test_true_distances_locate_a_point_exactly(lopsided):
    X, new = lopsided
    squared = 2 - 2 * np.exp(-0.5 * ((new[:, None] - X) ** 2).sum(axis=2))
    assert_allclose(preimages.distance_preimages(RBF(0.5), X, squared), new, atol=1e-9)


def test_learned_map_is_kernel_ridge_regression(lopsided):
    X, new = lopsided
    model = KernelPCA(4, kernel="laplacian", ridge=0.05)
    Z = model.fit_transform(X)
    ridge = KernelRidge(alpha=0.05, kernel="rbf", gamma=1 / Z.var(axis=0).sum())
    expected = ridge.fit(Z, X - X.mean(axis=0)).predict(model.transform(new)) + X.mean(axis=0)
    assert_allclose(model.inverse_transform(model.transform(new)), expected, atol=1e-10)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shift, unit", [(1000, 1), (0, 1e-4), (-3e6, 1e4)])
def test_preimages_move_and_scale_with_the_data(method, shift, unit, lopsided):
    X, new = lopsided
    expected = KernelPCA(6, kernel="rbf", gamma=1, preimage=method).fit(X).denoise(new)
    moved = KernelPCA(6, kernel="rbf", gamma=unit**-2, preimage=method).fit(unit * X + shift)
    assert_allclose((moved.denoise(unit * new + shift) - shift) / unit, expected, atol=1e-5)


@pytest.mark.parametrize("method", ["fixed_point", "gradient"])
def test_a_far_point_returns_to_the_data(method):
    X, _ = make_rings([1], 200)
    model = KernelPCA(12, kernel="rbf", gamma=5, preimage=method).fit(X)
    assert_allclose(np.linalg.norm(model.denoise([[50, 0], [0, -1e6]]), axis=1), 1, atol=0.15)


def test_fixed_point_has_a_third_of_the_error_of_scikit_learn_on_eleven_gaussians():
    rng = np.random.default_rng(0)
    centers = rng.uniform(-1, 1, size=(11, 10))
    X, clean = np.repeat(centers, 100, axis=0), np.repeat(centers, 33, axis=0)
    X, noisy = X + rng.normal(0, 0.2, X.shape), clean + rng.normal(0, 0.2, clean.shape)
    ours = np.mean((KernelPCA(10, kernel="rbf", gamma=1).fit(X).denoise(noisy) - clean) ** 2)

    def theirs(gamma, q, alpha):
        rival = decomposition.KernelPCA(
            q, kernel="rbf", gamma=gamma, alpha=alpha, fit_inverse_transform=True, random_state=0
        ).set_params(eigen_solver="arpack")
        return np.mean((rival.fit(X).inverse_transform(rival.transform(noisy)) - clean) ** 2)

    # The rival is tuned on the test points themselves, which can only flatter it.
    grid = product([0.03, 0.1, 0.3, 1], [8, 10, 12], [0.01, 0.1, 1, 10])
    assert 3 * ours <= min(theirs(*setting) for setting in grid)


@pytest.mark.parametrize("shrink", [1, 0.3, 1e-4])
def test_rescaling_undoes_any_shrinking_of_a_point_of_the_subspace(shrink, lopsided):
    K = RBF(0.5)(lopsided[0])
    model = KernelPCA(4, kernel="precomputed").fit(K)
    alpha, Z = model.eigenvectors_ / np.sqrt(model.eigenvalues_), model.transform(K[:5])
    rows = shrink * preimages.expansion_weights(Z, alpha) @ K
    found = preimages.rescaled_scores(
        model.transform(rows), rows.mean(axis=1), alpha, K.mean(axis=0)
    )
    assert_allclose(found, Z, atol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_heavy_noise_in_many_dimensions_does_not_pull_images_to_the_mean(method):
    faces = np.random.default_rng(0).permutation(load_orl_faces((32, 32))[0].reshape(400, -1))
    X, clean = faces[:380], faces[380:]
    noisy = clean + np.random.default_rng(1).normal(0, 0.3, clean.shape)
    model = KernelPCA(100, kernel="rbf", gamma=0.01, preimage=method).fit(X)
    plain = np.mean((model.inverse_transform(model.transform(noisy)) - clean) ** 2)
    assert np.mean((model.denoise(noisy) - clean) ** 2) < 0.8 * plain


class Renamed(RBF):
    pass


@pytest.fixture(scope="module")
def noisy_digits():
    images = np.random.default_rng(0).permutation(load_mnist()[0].reshape(5000, -1))
    X, clean = images[:500], images[500:530]
    return X, clean, clean + np.random.default_rng(1).normal(0, 0.5, clean.shape)


@pytest.mark.parametrize(
    "kernel", [RBF(0.01) * RBF(0.01), 3 * RBF(0.02), RBF(0.02) + 1, Renamed(0.02)], ids=repr
)
def test_the_rbf_kernel_in_any_spelling_has_one_way_back(kernel, noisy_digits):
    X, _, noisy = noisy_digits
    found, expected = (KernelPCA(60, kernel=k).fit(X).denoise(noisy) for k in (kernel, RBF(0.02)))
    assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("kernel", [RBF(0.02) + RBF(0.04), RBF(0.01) * Laplacian(0.002)], ids=repr)
def test_sums_and_products_denoise_about_as_well_as_one_rbf(kernel, noisy_digits):
    X, clean, noisy = noisy_digits
    found, single = (KernelPCA(60, kernel=k).fit(X).denoise(noisy) for k in (kernel, RBF(0.02)))
    assert np.linalg.norm(found - clean) < 1.1 * np.linalg.norm(single - clean)


def test_the_fixed_point_of_a_sum_is_the_best_point_on_a_fine_grid():
    X, grid = np.array([[0.0], [0.5], [2.5]]), np.linspace(-2, 4, 60001)[:, None]
    w, kernel = np.array([0.7, 0.2, 0.3]), RBF(0.2) + 2 * RBF(3)
    best = grid[np.argmax((np.exp(-0.2 * (D := (grid - X.T) ** 2)) + 2 * np.exp(-3 * D)) @ w)]
    assert_allclose(preimages.fixed_point_preimages(kernel, X, [w], [[0.4]])[0], best, atol=1e-4)


@pytest.mark.parametrize("gamma", [None, "scale", 2])
def test_a_small_clean_cluster_stays_where_it_is(gamma):
    centers = np.repeat([[0, 0], [5, 0], [0, 5]], [300, 300, 15], axis=0)
    X = centers + np.random.default_rng(0).normal(0, 0.3, centers.shape)
    found = KernelPCA(4, kernel="laplacian", gamma=gamma).fit(X).denoise(X[-15:])
    assert np.linalg.norm(found - [0, 5], axis=1).max() < 1


@pytest.mark.parametrize("decimals", [1, 2, 3, 5])
def test_the_distance_method_does_not_magnify_rounding_across_a_flat(decimals):
    t, rng = np.linspace(0, 2 * np.pi, 30, endpoint=False), np.random.default_rng(0)
    r = 1 + rng.normal(size=(400, 3)) * [0.3, 0.2, 0.1] @ np.cos(np.outer([2, 3, 4], t))
    X, new = np.split(np.hstack([r * np.cos(t), r * np.sin(t)]).round(decimals), [300])
    found = KernelPCA(5, kernel="rbf", gamma="scale", preimage="distance").fit(X).denoise(new)
    assert np.sum((found - new) ** 2) < 0.5 * np.sum((X.mean(axis=0) - new) ** 2)


@pytest.mark.parametrize("solver", ["dense", "lanczos", "low_rank"])
def test_the_linear_way_back_with_more_columns_than_points(solver, lopsided):
    X = lopsided[0].T + 5
    assert_allclose(KernelPCA(eigen_solver=solver).fit(X).denoise(X), X)
