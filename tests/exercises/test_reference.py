"""The reference of the checks, against what it stands in for."""

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn.decomposition import PCA

from kpca_book import reference
from kpca_lib import KernelPCA, centering, datasets, feature_maps, kernels

X, Y = np.split(np.random.default_rng(0).gamma(2.0, size=(17, 3)) * [0.8, 0.4, 0.1], [11])
K, K_NEW = kernels.RBF(0.5)(X), kernels.RBF(0.5)(Y, X)


@pytest.mark.parametrize(
    "original, arguments",
    [
        *((distance.cdist, [Y, X, metric]) for metric in ["sqeuclidean", "cityblock"]),
        (distance.cdist, [Y, X]),
        (distance.pdist, [X]),
        (distance.pdist, [X, "sqeuclidean"]),
        (centering.center_gram, [K]),
        (centering.center_rows, [K_NEW, K.mean(axis=0)]),
        *((feature_maps.polynomial_features, [X, *rest]) for rest in [(), (3, 0.7, 2), (2, 1, 0)]),
        *((feature_maps.taylor_features, [X, *rest]) for rest in [(), (0.3, 4)]),
        (feature_maps.taylor_features, [X[:, :1], 1, 32]),
    ],
)
def test_function(original, arguments):
    found, expected = getattr(reference, original.__name__)(*arguments), original(*arguments)
    np.testing.assert_allclose(found, expected, atol=1e-12, strict=True)


@pytest.mark.parametrize(
    "name, settings",
    [
        *((name, []) for name in ["Linear", "Polynomial", "RBF", "Laplacian", "Sigmoid", "Cosine"]),
        ("Polynomial", [3, 0.7, 2]),
        ("RBF", [0.3]),
        ("Laplacian", [0.3]),
        ("Sigmoid", [0.3, -2]),
    ],
)
def test_kernel(name, settings):
    pairs = [(getattr(module, name)(*settings), module) for module in (reference, kernels)]
    (ours, _), (theirs, _) = pairs
    assert np.allclose(ours(X), theirs(X)) and np.allclose(ours(Y, X), theirs(Y, X))
    assert np.allclose(ours.diagonal(Y), theirs.diagonal(Y))
    assert np.allclose(*((2 * k * module.Linear() + k + 1)(Y, X) for k, module in pairs))


@pytest.mark.parametrize("settings", [{}, {"radii": (1, 2, 5), "even": True, "random_state": 3}])
def test_rings(settings):
    ours, theirs = reference.make_rings(**settings), datasets.make_rings(**settings)
    assert np.allclose(ours[0], theirs[0]) and np.array_equal(ours[1], theirs[1])


def test_principal_axes():
    (variance, V, Z), model = reference.principal_axes(X), PCA().fit(X)
    assert np.allclose(variance, model.transform(X).var(axis=0))
    assert np.allclose(np.abs(model.components_ @ V), np.eye(3))
    assert np.allclose(Z, (X - model.mean_) @ V)


def test_centered_eigenpairs():
    (mu, U), model = reference.centered_eigenpairs(K, 4), KernelPCA(4, kernel="precomputed").fit(K)
    assert np.allclose(mu, model.eigenvalues_) and np.allclose(U, model.eigenvectors_)


def test_a_flat_list_of_numbers_is_no_table():
    with pytest.raises(ValueError, match="a row for each point"):
        reference.RBF()(np.arange(3))
