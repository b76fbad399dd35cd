"""A pickle holds no private class, and the models of version 0.1 can be upgraded.

The fixtures are pipelines as chapter 13 saved them, on made-up rows: format 1 from commit 8d699b4,
format 2 from 9c335b5, and format 3 from version 0.2.0. Beside each is what it computed then.
"""

import io
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics.pairwise import rbf_kernel

import kpca_lib
from kpca_lib import KernelPCA, NystromKernelPCA, RandomFourierKernelPCA, kernels, upgrade
from kpca_lib.kernels import RBF, Linear

FIXTURES = Path(__file__).parent / "fixtures"
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("kpca_lib") or name in kpca_lib.__all__ + kernels.__all__
        return super().find_class(module, name)


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    "model",
    [
        KernelPCA(2),
        KernelPCA(2, kernel="rbf", eigen_solver="low_rank"),
        KernelPCA(2, kernel=2 * RBF() + Linear(), eigen_solver="lanczos"),
        KernelPCA(2, kernel=rbf_kernel),
        NystromKernelPCA(n_landmarks=20),
        NystromKernelPCA(kernel="linear"),
        RandomFourierKernelPCA(n_features=100),
    ],
)
def test_a_pickle_names_only_public_classes(model, convert, lopsided):
    X, new = lopsided
    copy = PublicOnly(io.BytesIO(pickle.dumps(model.fit(convert(X))))).load()
    assert_allclose(copy.transform(new), model.transform(new), atol=1e-12)
    assert_allclose(copy.score_samples(new), model.score_samples(new), atol=1e-12)


def test_a_later_format_is_refused(lopsided):
    state = KernelPCA(2).fit(lopsided[0]).__getstate__()
    with pytest.raises(ValueError, match="another format"):
        KernelPCA().__setstate__(state | {"format": state["format"] + 1})


def run_upgrade(monkeypatch, *paths):
    monkeypatch.setattr(sys, "argv", ["upgrade", *map(str, paths)])
    upgrade.main()


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_saved_model_gives_what_it_gave_then(number, tmp_path, monkeypatch):
    file = FIXTURES / f"model_format_{number}.pickle"
    then = json.loads(file.with_suffix(".json").read_text("utf-8"))
    if number < 3:
        old, file = file, tmp_path / "new model.pickle"
        before = old.read_bytes()
        run_upgrade(monkeypatch, old, file)
        assert old.read_bytes() == before
    model = PublicOnly(io.BytesIO(file.read_bytes())).load()
    rows, last = pd.DataFrame(then["rows"], dtype=float), model[-1]
    assert_allclose(model.transform(rows), then["scores"], atol=1e-12)
    assert_allclose(-model.score_samples(rows), then["errors"], atol=1e-12)
    assert_allclose(last.explained_variance_ratio_, then["ratios"])
    assert_allclose(last.inverse_transform(then["scores"]), then["round trip"], atol=1e-6)
    assert last.gamma == "scale" and last.X_fit_.shape == (25, 3)


@pytest.mark.parametrize(
    "content, target, cause",
    [
        ((FIXTURES / "model_format_1.pickle").read_bytes(), "old", "exists already"),
        ((FIXTURES / "model_format_2.pickle").read_bytes()[:900], "new", "was not upgraded"),
        (b"row,PC1\n1,0.5\n", "new", "was not upgraded"),
        (pickle.dumps(KernelPCA()), "new", "needs no upgrade"),
        (pickle.dumps(NystromKernelPCA()), "new", "Only a KernelPCA"),
    ],
    ids=["same file", "cut off", "no pickle", "current", "Nyström"],
)
def test_a_refused_upgrade_writes_nothing(content, target, cause, tmp_path, monkeypatch, capsys):
    (tmp_path / "old").write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        run_upgrade(monkeypatch, tmp_path / "old", tmp_path / target)
    assert cause in capsys.readouterr().err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]
