"""Plant faults in a copy of the library, one at a time: python -m booktools.mutants

Each must be caught by a file of unit tests and, separately, by a chapter.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from .notebook import ROOT


class Mutant(NamedTuple):
    fault: str
    file: str  # in kpca_lib
    right: str
    wrong: str
    tests: str  # in tests
    chapter: int

    @property
    def witnesses(self) -> list[str]:
        (notebook,) = ROOT.glob(f"notebooks/{self.chapter:02}_*.ipynb")
        return [f"tests/{self.tests}", f"notebooks/{notebook.name}"]


# fmt: off
MUTANTS = [
    Mutant("a dropped centering term", "centering.py",
           "np.average(means, weights=weights) - means", "-means",
           "test_centering.py", 6),
    Mutant("test rows centered on themselves", "projection.py",
           "K_new @ self.coefficients - self.offset",
           "(K_new - K_new.mean(axis=0)) @ self.coefficients",
           "test_estimator.py", 6),
    Mutant("μ for √μ", "solvers/dense.py",
           "/ np.sqrt(np.where(", "/ (np.where(",
           "test_estimator.py", 6),
    Mutant("γ for 2γ", "_pairwise.py",
           "[2 * gamma * X, -a,", "[gamma * X, -a,",
           "solvers/test_agreement.py", 7),
    Mutant("ascending eigenvalues", "spectrum.py",
           "mu, U = mu[::-1], U[:, ::-1]", "mu, U = mu[:], U[:, :]",
           "test_estimator.py", 6),
    Mutant("a lost √2 in the quadratic map", "feature_maps.py",
           "unit[:, axis] * np.sqrt(m / power)", "unit[:, axis]",
           "test_feature_maps.py", 2),
    Mutant("a wrong Taylor coefficient", "feature_maps.py",
           "powers(sqrt(2 * gamma) * points", "powers(sqrt(gamma) * points",
           "test_feature_maps.py", 3),
    Mutant("the fixed point without its centering term", "preimages.py",
           "B + (1 - B.sum(axis=1, keepdims=True)) *", "B + 0 *",
           "test_preimages.py", 9),
    Mutant("a halved Fourier bandwidth", "streaming/fourier.py",
           "2 * gamma * rng.chisquare", "gamma / 2 * rng.chisquare",
           "test_approximate.py", 14),
    Mutant("variance ratios over the kept components", "transformer.py",
           "mu / trace if", "mu / mu.sum() if",
           "test_estimator.py", 5),
    Mutant("unrepaired faces", "datasets/orl.py",
           r'content.startswith(b"P5\r\n")', "False",
           "datasets/test_orl.py", 12),
    Mutant("a low-rank bound that is too small", "solvers/low_rank.py",
           "moments.missed + gram.floor", "moments.missed / moments.n + gram.floor",
           "solvers/test_agreement.py", 14),
    Mutant("a Nyström bound that is too small", "streaming/nystrom.py",
           "moments.missed + doubt", "moments.missed / 2 + doubt",
           "test_approximate.py", 14),
    Mutant("landmarks that never grow", "streaming/nystrom.py",
           "FAR_WORSE = 10 ", "FAR_WORSE = 1e300 ",
           "test_landmarks.py", 14),
    Mutant("noisy scores left shrunk", "preimages.py",
           "(Z + b) / c[:, None] - b", "(Z + b) - b",
           "test_preimages.py", 9),
]
# fmt: on


def mutated(mutant: Mutant) -> str:
    source = (ROOT / "kpca_lib" / mutant.file).read_text("utf-8")
    if source.count(mutant.right) != 1:
        raise ValueError(f"{mutant.file} must hold {mutant.right!r} exactly once.")
    return source.replace(mutant.right, mutant.wrong)


def fails(witness: str, mutant: Mutant | None = None) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        clutter = shutil.ignore_patterns(".*", "_build", "figures", "solutions")
        shutil.copytree(ROOT, folder, ignore=clutter, dirs_exist_ok=True)
        if mutant:
            Path(folder, "kpca_lib", mutant.file).write_text(mutated(mutant), "utf-8")
        # PYTHONPATH makes a notebook's kernel import the copy too.
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "--exitfirst", witness],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            encoding="utf-8",
        )
    if run.returncode not in (0, 1):
        raise RuntimeError(f"{witness} could not run:\n{run.stdout}{run.stderr}")
    return run.returncode == 1


def main() -> None:
    trials = [(witness, mutant) for mutant in MUTANTS for witness in mutant.witnesses]
    witnesses, missed = sorted({witness for witness, _ in trials}), 0
    with ThreadPoolExecutor(2) as pool:
        for witness, failed in zip(witnesses, pool.map(fails, witnesses), strict=True):
            if failed:
                sys.exit(f"{witness} fails without any planted fault.")
        results = pool.map(lambda trial: fails(*trial), trials)
        for (witness, mutant), caught in zip(trials, results, strict=True):
            print(f"{'caught' if caught else 'MISSED'}  {mutant.fault:44}{witness}", flush=True)
            missed += not caught
    sys.exit(f"{missed} of {len(trials)} trials missed their fault." if missed else 0)


if __name__ == "__main__":
    main()
