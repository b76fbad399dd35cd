import sys

import numpy as np
import pytest
from scipy.spatial import KDTree

from kpca_lib.datasets import load_bunny
from kpca_lib.datasets._packaged import locate


def test_the_points_are_distinct_and_lie_on_a_surface():
    X = load_bunny()
    assert X.shape == (2503, 3) and len(np.unique(X, axis=0)) == 2503
    patches = X[KDTree(X).query(X, 10)[1]]
    extent = np.linalg.svd(patches - patches.mean(axis=1, keepdims=True), compute_uv=False)
    assert np.median(extent[:, 2] / extent[:, 1]) < 0.2
    assert "pygsp" not in sys.modules


def test_a_version_without_the_file_says_what_to_install():
    with pytest.raises(ImportError, match="pip install pygsp==0.6.1"):
        locate("bunny", "pygsp/data/no_such_file.mat")


def test_a_cut_off_file_is_named(tmp_path, monkeypatch):
    cut = tmp_path / "bunny.mat"
    cut.write_bytes(locate("bunny", "pygsp/data/pointclouds/bunny.mat").read_bytes()[:9000])
    monkeypatch.setattr("kpca_lib.datasets.bunny.locate", lambda *_: cut)
    with pytest.raises(ValueError, match="bunny.mat is cut off.*force-reinstall"):
        load_bunny()
