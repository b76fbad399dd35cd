"""Tables and matrices as people hold them: with labels, in any container, or with few digits."""

from types import SimpleNamespace

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics.pairwise import cosine_similarity, rbf_kernel
from sklearn.neighbors import kneighbors_graph

from kpca_lib import KernelPCA, NystromKernelPCA, RandomFourierKernelPCA
from kpca_lib.centering import center_gram, center_rows
from kpca_lib.diagnostics import sensitivity
from kpca_lib.kernels import RBF

X = np.random.default_rng(0).gamma(2.0, size=(30, 3))
K = rbf_kernel(X)
LABELS = {
    "text": lambda n: [f"c{i}" for i in range(n)],
    "positions": range,
    "years": lambda n: range(1990, 1990 + n),
    "dates": lambda n: pd.date_range("2020-01-01", periods=n),
    "pairs": lambda n: pd.MultiIndex.from_product([["a"], range(n)]),
}


def matrix_model():
    return KernelPCA(2, kernel="precomputed")


@pytest.mark.parametrize("kind", LABELS)
def test_labels_in_another_order_are_refused_wherever_they_can_be_given(kind):
    table = pd.DataFrame(X, columns=LABELS[kind](3))
    gram = pd.DataFrame(K, LABELS[kind](30), LABELS[kind](30))
    model = KernelPCA(2, kernel="rbf").set_output(transform="pandas").fit(table)
    uses = [
        (table, model.transform),
        (table, model.denoise),
        (table, model.score),
        (table, model.score_samples),
        (table, lambda A: sensitivity(model, A)),
        (model.transform(table), model.inverse_transform),
        (table, KernelPCA(2, kernel=rbf_kernel).fit(table).transform),
        (table, NystromKernelPCA().fit(table).partial_fit),
        (table, RandomFourierKernelPCA(n_features=100).fit(table).transform),
        (table, NystromKernelPCA(landmarks=table[:9]).fit),
        (table, lambda A: RBF()(A, table)),
        (gram, matrix_model().fit),
        (gram, matrix_model().fit(gram).transform),
        (gram, center_gram),
        (gram, lambda A: center_rows(A, gram.mean())),
    ]
    for given, use in uses:
        use(given)
        with pytest.raises(ValueError, match="same order"):
            use(given.iloc[:, ::-1])


class OnlyAnArray(SimpleNamespace):
    def __array__(self, dtype=None, copy=None):
        return self.values


@pytest.mark.parametrize("solver", ["dense", "lanczos", "low_rank"])
@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.ma.array,
        pd.DataFrame,
        sparse.dok_array,
        sparse.coo_matrix,
        memoryview,
        da.from_array,
        lambda A: A.astype(object),
        lambda A: sparse.csr_matrix(A).todense(),
        lambda A: pd.DataFrame(A).convert_dtypes(),
        lambda A: OnlyAnArray(values=A),
    ],
)
def test_a_matrix_in_any_container(convert, solver):
    model = matrix_model().set_params(eigen_solver=solver).fit(convert(K))
    assert_allclose(model.transform(convert(K[:4])), matrix_model().fit_transform(K)[:4], atol=1e-9)


@pytest.mark.parametrize("solver", ["dense", "lanczos"])
def test_a_share_of_variance_from_a_float16_matrix(solver):
    cosines = cosine_similarity(np.random.default_rng(0).normal(0.3, 1, (600, 200)))
    mu = np.linalg.eigvalsh(center_gram(cosines))[::-1]
    model = KernelPCA(0.95, kernel="precomputed", eigen_solver=solver).fit(np.float16(cosines))
    assert model.n_components_ == np.argmax(np.cumsum(mu) >= 0.95 * mu.sum()) + 1


def test_a_share_that_rounding_hides_is_refused():
    wide = rbf_kernel(np.random.default_rng(0).normal(size=(600, 200)), gamma=2e-5)
    with pytest.raises(ValueError, match="told from rounding error"):
        KernelPCA(0.95, kernel="precomputed").fit(np.float16(wide))


def test_the_sample_that_spoils_a_matrix_is_named():
    shares = np.where(np.arange(30)[:, None] == 17, np.nan, X / X.sum(axis=1, keepdims=True))
    with pytest.raises(ValueError, match="in row 17,"):
        matrix_model().fit(-(cdist(shares, shares, "braycurtis") ** 2) / 2)


@pytest.mark.parametrize(
    "matrix, cause",
    [
        (kneighbors_graph(X, 5), "graph of neighbors, whose links run one way"),
        ((G := kneighbors_graph(X, 5)) + G.T, "lacks each point's similarity to itself"),
        (np.triu(K), "only one triangle"),
        (pdist(X), "squareform"),
    ],
)
def test_a_matrix_of_another_kind_gets_its_likely_cause(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        matrix_model().fit(matrix)
