"""Which solver "auto" picks, and how much memory the work takes."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_circles
from sklearn.decomposition import PCA

from kpca_lib import KernelPCA, NystromKernelPCA
from kpca_lib.kernels import RBF, Laplacian


def cloud(n, d):
    return np.random.default_rng(0).exponential(size=(n, d)) * np.linspace(1, 0.5, d)


def count_entries(kind, monkeypatch):
    """The sizes of all the blocks of a kernel that get computed from now on."""
    sizes, matrix = [], kind.matrix
    monkeypatch.setattr(
        kind, "matrix", lambda k, X, Y: sizes.append(len(X) * len(Y)) or matrix(k, X, Y)
    )
    return sizes


@pytest.fixture
def entries(monkeypatch):
    return count_entries(Laplacian, monkeypatch)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "options, shape, solver",
    [
        ({"n_components": 2, "kernel": "rbf"}, (100, 3), "dense"),
        ({"n_components": 200, "kernel": "rbf"}, (600, 30), "dense"),
        ({"n_components": 0.95, "kernel": "rbf"}, (600, 30), "dense"),
        ({"n_components": 5, "kernel": "rbf"}, (2500, 30), "lanczos"),
        ({"n_components": 2, "kernel": "rbf", "gamma": 0.1}, (4000, 2), "low_rank"),
        ({"kernel": "poly", "degree": 2}, (4000, 3), "low_rank"),
        ({"eigen_solver": "dense"}, (100, 3), "linear"),
        ({}, (3, 100), "dense"),
    ],
)
def test_choice(options, shape, solver):
    assert KernelPCA(**options).fit(cloud(*shape)).eigen_solver_ == solver


def test_all_components_of_a_large_problem():
    assert KernelPCA(kernel="poly", degree=2).fit(cloud(50_000, 3)).n_components_ == 9


def test_a_hopeless_low_rank_attempt_is_cheap(entries):
    KernelPCA(5, kernel="laplacian", gamma=0.03).fit(cloud(3000, 30))
    assert 0.5 < sum(entries) / 3000**2 < 0.58  # the triangle, and little else


@pytest.mark.parametrize("budget", [0.5, 1, 3])
def test_a_hopeless_fit_is_refused_early_and_with_a_true_size(entries, budget):
    with pytest.raises(ValueError, match="at least.*Lanczos would need about 40.6 GB.*Nystrom"):
        KernelPCA(2, kernel="laplacian", max_memory_gb=budget).fit(cloud(100_000, 10))
    assert 8 * sum(entries) / 1e9 < 0.15


def test_a_flat_spectrum_that_ends_is_not_refused():
    X = np.tile(3 * cloud(400, 30), (50, 1))
    assert KernelPCA(2, kernel="rbf", max_memory_gb=0.12).fit(X).eigen_solver_ == "low_rank"


def test_a_polynomial_kernel_of_high_but_finite_rank_is_not_refused():
    model = KernelPCA(2, kernel="poly", max_memory_gb=0.5).fit(cloud(15_000, 14))  # rank 680
    assert model.eigen_solver_ == "low_rank"


def test_a_low_rank_fit_does_not_hold_its_factor():
    X, model = cloud(200_000, 2), KernelPCA(2, kernel="rbf")
    assert peak_megabytes(lambda: model.fit(X)) < 60  # a factor of rank 100 takes 160


def test_a_long_linear_fit_takes_little_more_than_its_copy_of_the_points():
    X, model = cloud(200_000, 50), KernelPCA(2, max_memory_gb=0.04)
    assert peak_megabytes(lambda: model.fit(X)) < 40 + X.nbytes / 1e6
    assert_allclose(model.eigenvalues_, PCA(2).fit(X).singular_values_ ** 2)
    assert_allclose(
        model.denoise(X[:9]), (pca := PCA(2).fit(X)).inverse_transform(pca.transform(X[:9]))
    )


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_new_points_are_converted_a_block_at_a_time(kernel):
    pixels = np.random.default_rng(0).integers(256, size=(30_000, 400), dtype=np.uint8)
    model = KernelPCA(2, kernel=kernel, gamma="scale" if kernel == "rbf" else None)
    model.fit(pixels[:500])
    assert peak_megabytes(lambda: model.transform(pixels)) < 8 * pixels.size / 1e6 / 3


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    "options", ["200, kernel='rbf'", "kernel='laplacian'", "2, kernel='sigmoid'"]
)
def test_the_dense_solver_takes_no_more_than_its_guard_says(options):
    """By the process's peak, since tracemalloc does not see LAPACK's workspace."""
    program = f"""
import re, warnings
import numpy as np
from kpca_lib import KernelPCA

def peak():
    return 1024 * int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])

warnings.simplefilter("ignore")
X = np.random.default_rng(0).normal(size=(2200, 5))
KernelPCA({options}, eigen_solver="dense").fit(X[:500])
before = peak()
KernelPCA({options}, eigen_solver="dense").fit(X)
print((peak() - before) / len(X) ** 2)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 16 < float(run.stdout) < 32


def test_the_linear_kernel_needs_no_gram_matrix():
    X, model = cloud(100_000, 4) + 1000, KernelPCA(3)
    assert peak_megabytes(lambda: model.fit(X).denoise(X)) < 50
    pca = PCA(3, svd_solver="full").fit(X)
    assert_allclose(np.abs(model.transform(X)), np.abs(pca.transform(X)), atol=1e-8)
    assert_allclose(model.denoise(X), pca.inverse_transform(pca.transform(X)))


def test_lanczos_holds_one_triangle():
    model = KernelPCA(3, kernel="rbf", eigen_solver="lanczos")
    assert peak_megabytes(lambda: model.fit(cloud(4000, 5))) < 0.65 * 8 * 4000**2 / 1e6


@pytest.mark.parametrize("preimage", ["fixed_point", "learned"])
def test_memory_does_not_grow_with_new_points_times_training_points(preimage):
    X = cloud(13_000, 2)
    model = KernelPCA(8, kernel="rbf", gamma=0.05, preimage=preimage).fit(X[:1000])
    whole_matrix = 8 * 13_000 * 1000 / 1e6
    assert peak_megabytes(lambda: model.denoise(X)) < whole_matrix / 2


def test_a_large_certified_fit_transforms_without_the_training_rows(monkeypatch):
    X, ring = make_circles(100_000, noise=0.05, factor=0.3, random_state=0)
    model = KernelPCA(2, kernel="rbf", gamma=8, max_memory_gb=0.4)
    Z = model.fit_transform(X)
    assert model.error_bound_ < 1e-6 * model.eigenvalues_[-1]
    assert np.mean((Z[:, 0] > 0) == ring) in (
        pytest.approx(0, abs=1e-3),
        pytest.approx(1, abs=1e-3),
    )
    sizes = count_entries(RBF, monkeypatch)
    assert_allclose(model.transform(X[:5000]), Z[:5000], atol=1e-6)
    assert sum(sizes) < 5000 * len(X) / 100
    with pytest.raises(ValueError, match="learned pre-image map.*preimage='gradient'"):
        model.set_params(preimage="learned").denoise(X[:2])


def test_a_low_rank_attempt_stops_at_the_budget():
    X, model = cloud(20_000, 8), KernelPCA(2, kernel="rbf", max_memory_gb=0.05)

    def refused():
        with pytest.raises(ValueError, match="GB of memory.*NystromKernelPCA"):
            model.fit(X)

    assert peak_megabytes(refused) < 60


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_under_a_memory_cap():
    program = """
import resource
import numpy as np
from kpca_lib import KernelPCA

resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
X = np.random.default_rng(0).normal(size=(30_000, 20))
for budget in (1, 8):
    try:
        KernelPCA(2, kernel="rbf", eigen_solver="lanczos", max_memory_gb=budget).fit(X)
    except (ValueError, MemoryError) as error:
        print(type(error).__name__, error)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    told, untold = run.stdout.splitlines()
    assert told.startswith("ValueError") and "needs about 3.7 GB" in told
    assert "MemoryError" in untold


def test_nystrom_memory_does_not_grow_with_the_rows():
    X = cloud(300_000, 40).astype(np.float32)
    model = NystromKernelPCA(n_landmarks=50, gamma="scale")
    assert peak_megabytes(lambda: model.fit_transform(X)) < X.nbytes / 1e6


@pytest.mark.parametrize("progress", [False, True])
@pytest.mark.parametrize(
    "model, label",
    [
        (KernelPCA(2, kernel="rbf", eigen_solver="lanczos"), "Lanczos products"),
        (KernelPCA(2, kernel="rbf", eigen_solver="low_rank"), "rounds of pivots"),
        (NystromKernelPCA(), "blocks of rows"),
    ],
)
def test_progress_bars_only_when_asked_for(model, label, progress, capsys):
    model.set_params(progress=progress).fit(cloud(200, 2))
    printed = capsys.readouterr()
    assert printed.out == "" and (label in printed.err if progress else printed.err == "")
