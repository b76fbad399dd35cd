"""Kernel PCA through a few landmarks (chapter 14)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _input
from .._blocks import Table, one_blas_thread
from .._input import Array, Points, Request
from .._saving import record
from ..centering import center_gram
from ..solvers.gram import require_gram
from ..solvers.landmarks import Landmarks, require_valid
from ..solvers.linear import Moments, explicit, linear_axes
from ..spectrum import count_components, keep_largest
from ..warning import warn
from .one_pass import PREVIEW, OnePassPCA, Sample

FAR_WORSE = 10  # a row is uncovered if the landmarks explain it this many times worse than most
MATTERS = 0.001  # such rows get landmarks if they miss this share of an eigenvalue asked for


@record("landmark sums")
class LandmarkSums:
    cover: Landmarks
    moments: Moments
    uncovered: float = 0
    usual: float = 0  # the mean leftover when the landmarks were drawn
    estimated: float = 0  # what was missed of the rows for which a sample has stood in

    def projection(self, V: Array) -> Any:
        model = self.cover.projection(V, self.moments.mean)
        is_explicit = model.kernel.is_linear and isinstance(model.points, np.ndarray)
        return explicit(model) if is_explicit else model

    def carried(self, new: Landmarks, sample: Sample) -> "LandmarkSums":
        """The sums of the same rows in new features.

        T turns old features into new ones, as far as the old landmarks reach. The sample supplies
        the rest: its own moments in the new features, corrected by its error in the old ones.
        """
        old, exact, table = self.cover, self.moments, Table(sample.rows, sample.weights)
        after = new.pass_over(table).moments
        if np.all(sample.weights == 1):  # it still holds every row
            return replace(self, cover=new, moments=after, uncovered=0)
        T, before = new.features(old.points)[0].T @ old.inverse.T, old.pass_over(table).moments
        scatter = after.scatter + T @ (exact.scatter - before.scatter) @ T.T
        moments = Moments(exact.n, after.mean + T @ (exact.mean - before.mean), scatter)
        moments.missed = max(exact.kernel_trace - moments.kernel_trace, 0)
        return LandmarkSums(new, moments, 0, self.usual, max(self.estimated, exact.missed))


@dataclass(eq=False, repr=False, kw_only=True)
class NystromKernelPCA(OnePassPCA):
    """Approximate kernel PCA for long tables and streams, by comparing rows with a few landmarks.

    It is PCA of f(x) = W^(−1/2) k(S, x), for landmarks S with Gram matrix W. It also has the
    parameters and attributes of `KernelPCA`, but for `eigenvectors_`, `X_fit_` and the solver.

    Parameters:
        n_landmarks: How many rows to draw at random. Up to as many again are added where the
            draw leaves rows uncovered, as with a rare group or a sorted stream.
        landmarks: The landmarks themselves (m, d), in place of a draw. They stay as they are.
        kernel: It must be positive semidefinite, and work on rows of numbers.
        random_state: Seeds the draw.

    Attributes:
        n_samples_seen_: The number of rows fitted so far.
    """

    n_landmarks: int = 300
    landmarks: Any = None
    kernel: Any = "rbf"
    degree: int = 3
    coef0: float = 1

    @property
    def error_bound_(self) -> float:
        """How much higher an exact μ_j can be. After a long stream, read it as plus or minus."""
        moments, estimated = self._sums.moments, self._sums.estimated
        doubt = estimated + 2 * np.sqrt(self.eigenvalues_.max(initial=0) * estimated)
        return moments.missed + doubt + 100 * self._kernel.precision * moments.kernel_trace

    def _sample_size(self) -> int:
        m = _input.as_count("n_landmarks", self.n_landmarks)
        return max(10 * m, PREVIEW) if self.landmarks is None else PREVIEW

    def _first_sums(self, X: Any, table: Table, kernel: Any, sample: Sample) -> LandmarkSums:
        m, d, q = int(self.n_landmarks), table.X.shape[1], _input.as_request(self.n_components)
        most = 2 * m if self.landmarks is None else 0
        self._require_room(min(table.X.shape[0], most) or _input.count(self.landmarks))
        if not most:
            left, right = (getattr(points, "columns", None) for points in (self.landmarks, X))
            _input.require_same_order(left, right, "The columns of the landmarks and of X")
            if (given := _input.as_table(self.landmarks, "landmarks")).shape[1] != d:
                raise ValueError(f"The landmarks have {given.shape[1]} columns, but X has {d}.")
            cover = _drawn(kernel, _input.from_origin(given, table.origin), None)
        elif kernel.is_linear and d <= m:  # with the unit vectors as landmarks, f(x) = x
            units = _input.from_origin(np.eye(d), 0 * table.origin)
            cover = Landmarks(kernel, units, np.eye(d), negligible=0, limit=1)
        else:
            cover = _drawn(kernel, sample.rows[:m], q)
        cover, found = _covering(cover, table, q, most)
        return LandmarkSums(cover, found.moments, usual=found.moments.missed / found.moments.n)

    def _more_sums(self, table: Table, sample: Sample) -> LandmarkSums:
        old, m, q = self._sums, int(self.n_landmarks), _input.as_request(self.n_components)
        most, small = 2 * m if self.landmarks is None else 0, _what_matters(old.moments, q)

        def with_batch(cover: Landmarks) -> LandmarkSums:
            cover, batch = _covering(cover, table, q, most, small)
            sums = old if cover is old.cover else old.carried(cover, self._sample)
            uncovered = sums.uncovered + batch.uncovered
            return replace(sums, moments=sums.moments + batch.moments, uncovered=uncovered)

        new = with_batch(old.cover)
        rise = new.moments.missed / new.moments.n - old.usual
        if most and rise > 0.05 * max(old.usual, small / MATTERS):
            # The first rows were not typical. Draw again from all, but keep the rare groups.
            fresh = _drawn(self._kernel, sample.rows[:m], q)
            new = with_batch(fresh.grown(old.cover.points, small, 3 * m // 2))
            new.usual = new.moments.missed / new.moments.n
        return new

    def _axes(self, sums: LandmarkSums, q: Request, origin: Points, n: int) -> tuple[Array, ...]:
        moments, trace = sums.moments, sums.moments.centered_trace
        if sums.cover.kernel.is_linear:
            mu, V = linear_axes(moments, q, sums.cover.features(origin)[0])
        else:
            floor = sums.cover.kernel.precision * moments.kernel_trace
            mu, V = keep_largest(*np.linalg.eigh(moments.scatter), q, trace, floor)
        if sums.uncovered > max(0.05 * trace, moments.missed / 2):
            given = "Is the stream sorted? Shuffle it, or pass landmarks from all over the data."
            advice = "Raise n_landmarks." if self.landmarks is None else given
            warn(f"The landmarks do not cover these rows. {advice}")
        if isinstance(q, float) and mu.sum() < (1 - 1e-9) * q * trace:
            warn(f"The landmarks explain {mu.sum() / trace:.1%}, not the {q:.1%} asked for.")
        return mu, V


def _drawn(kernel: Any, rows: Points, q: Request) -> Landmarks:
    with one_blas_thread():  # or idle ones would compete with the threads of the pass
        W = kernel.matrix(rows, rows)
        if not kernel.is_valid:
            require_gram(W, kernel.precision)
            require_valid(W, kernel.precision, "Nyström needs a valid kernel; use KernelPCA.")
        # A landmark that adds this little would only magnify rounding errors, or cost time.
        mu_q = np.linalg.eigvalsh(center_gram(W))[-q] if isinstance(q, int) and q < len(W) else 0
        negligible = max(100 * kernel.precision * W.diagonal().max(), 1e-7 * mu_q / len(W))
        # 1/(W⁻¹)_ii is what the other rows miss of row i: a preview of new rows.
        missed = np.median(1 / np.linalg.inv(W + (negligible or 1) * np.eye(len(W))).diagonal())
        explained = max(np.median(W.diagonal()) - missed, 1e-30 * missed)
        return Landmarks.among(kernel, rows, negligible, FAR_WORSE * missed / explained)


def _covering(S: Landmarks, table: Table, q: Request, most: int, small: float = 0) -> Any:
    """The pass over a table, repeated with up to `most` landmarks while uncovered rows matter."""
    for rounds_left in range(9, -1, -1):
        found = S.pass_over(table)
        small = max(small, _what_matters(found.moments, q)) if found.uncovered else 0
        matter = rounds_left and found.uncovered > small * found.moments.n
        if (grown := S.grown(found.candidates, small, most) if matter else S) is S:
            return S, found
        S = grown


def _what_matters(moments: Moments, q: Request) -> float:
    """For each row. A variance counts as at least a thousandth of the first."""
    mu = np.linalg.eigvalsh(moments.scatter)[::-1]
    smallest = mu[: max(count_components(mu, q, moments.centered_trace, 0), 1)][-1]
    return MATTERS * max(smallest, 1e-3 * abs(mu[0])) / moments.n
