"""What the three estimators share: four parameters, reading and scoring points, and saving."""

from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _input, _saving
from ._blocks import Table
from ._input import Array, Points
from .gamma import gamma_by_rule
from .kernels import NAMED, Facts, Kernel
from .own_kernel import OwnKernel, tried_out
from .warning import warn

_SETTINGS: dict[str, Any] = {"gamma": None, "degree": 3, "coef0": 1}  # with their defaults


def has_kernel_function(model: Any) -> bool:
    return getattr(model, "kernel_", model.kernel) not in (None, "precomputed")


def unused_settings(model: Any) -> list[str]:
    """A message for each of `gamma`, `degree` and `coef0` that is set and has no effect."""
    kernel, names, messages = model.kernel, [*NAMED, "precomputed"], []
    if isinstance(kernel, type):
        raise ValueError(f"kernel is a class; pass an instance, such as {kernel.__name__}().")
    if not (callable(kernel) or (isinstance(kernel, str) and kernel in names)):
        raise ValueError(f"Unknown kernel {kernel!r}. Pass a callable, or one of {names}.")
    for name, default in _SETTINGS.items():
        if np.array_equal(getattr(model, name), default):
            continue
        if callable(kernel):
            raise ValueError(f"{name} cannot reach a callable kernel. Put it inside the kernel.")
        if kernel not in NAMED or name not in signature(NAMED[kernel]).parameters:
            other = "rbf" if name == "gamma" else "poly"
            messages.append(f"{name} is unused by the {kernel} kernel. Try kernel={other!r}.")
    return messages


@dataclass(eq=False, repr=False, kw_only=True)
class Transformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    gamma: float | str | None = None
    random_state: int | None = 0
    max_memory_gb: float = 8
    progress: bool = False
    _takes_any_points = False  # such as strings, for a user's function

    def transform(self, X: Points) -> Array:
        """z_j(x) = Σ_i α_ij k_c(x, x_i): scores (m, q) of the points X (m, d) (chapter 6).

        With a precomputed kernel, X is the (m, n) matrix of new against training points.
        """
        new, projection = self._read(X), self._projection
        return new.map_rows(projection.scores, len(projection.coefficients), self.n_components_)

    @available_if(has_kernel_function)
    def reconstruction_error(self, X: Points) -> Array:
        """k_c(x, x) − Σ_j z_j(x)²: each row's squared distance to the subspace (chapter 9).

        It includes the part of φ(x) outside the span of the training points or landmarks.
        """
        new, projection = self._read(X), self._projection
        return new.map_rows(projection.errors, len(projection.coefficients), 1)[:, 0]

    @available_if(has_kernel_function)
    def score_samples(self, X: Points) -> Array:
        """Minus `reconstruction_error`, so lower is more unusual. A pipeline passes it on."""
        return -self.reconstruction_error(X)

    def _read_training(self, X: Any, sample_weight: Any) -> tuple[Table, Any]:
        """The checked points, and the kernel object, which is None for a precomputed matrix."""
        _input.require_number("max_memory_gb", self.max_memory_gb, positive=True)
        for message in unused_settings(self):
            warn(message)
        table, kernel = self._as_table(X, is_new=False), self.kernel
        n = _input.count(table.X)
        if sample_weight is not None:
            table.weights = _input.as_weights(sample_weight, X, n)
        if kernel == "precomputed":
            return table, None
        rows = range(n) if table.weights is None else np.flatnonzero(table.weights)
        step = 1 if hasattr(X, "dask") else len(rows) // 30 + 1  # that spares Dask a pass
        sample = _input.take(table.X, np.array(rows[::step][:30]))
        facts = NAMED[kernel] if isinstance(kernel, str) else kernel
        if not isinstance(kernel, str | Kernel):  # a user's function, of which nothing is known
            if self._takes_any_points:
                return table, tried_out(kernel, sample)
            facts = Facts
        table.origin = _input.origin_among(table.X, sample, may_be_sparse=facts.is_built_in)
        if isinstance(kernel, str):  # such as "rbf", which becomes RBF(gamma)
            used = {s: getattr(self, s) for s in _SETTINGS if s in signature(facts).parameters}
            if used.get("gamma", 1) is None:
                used["gamma"] = 1 / table.X.shape[1]
            elif isinstance(used.get("gamma"), str):
                used["gamma"] = gamma_by_rule(used["gamma"], table, facts.distance_power)
            kernel = facts = NAMED[kernel](**used)
        if not facts.ignores_shift:
            table.origin *= 0
        if not facts.is_built_in:
            kernel = tried_out(kernel, _input.from_origin(sample, table.origin))
        return table, kernel

    def _read(self, X: Any) -> Table:
        """New points, checked against the training points and measured from the same origin."""
        check_is_fitted(self)
        labels = getattr(X, "columns", None)
        _input.require_same_order(labels, self._labels, "The columns here and at fit")
        if isinstance(self._kernel, OwnKernel):
            self._kernel.require_unchanged()
        table = self._as_table(X, is_new=True)
        validate_data(self, X, reset=False, skip_check_array=True)
        table.origin = self._origin
        return table

    def _keep_setting(self, X: Any, table: Table, kernel: Any) -> None:
        validate_data(self, X, skip_check_array=True)
        if isinstance(X, list | tuple) and kernel and table.origin is None:
            self.__dict__.pop("n_features_in_", None)  # new series may be of any length
        self._labels = list(map(str, X.columns)) if hasattr(X, "columns") else None
        self._origin, self._kernel = table.origin, kernel
        given = getattr(kernel, "function", None)
        self.kernel_ = given if isinstance(given, Kernel) else kernel
        self.gamma_ = getattr(self.kernel_, "gamma", None) if isinstance(self.kernel, str) else None

    def _keep_axes(self, projection: Any, mu: Array, trace: float, n: float) -> None:
        self._projection, self.eigenvalues_, self.explained_variance_ = projection, mu, mu / n
        self.explained_variance_ratio_ = mu / trace if trace > 0 else np.zeros_like(mu)
        self.n_components_ = self._n_features_out = len(mu)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.input_tags.pairwise = True, self.kernel == "precomputed"
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return {"format": _saving.FORMAT} | {k: _saving.plain(v) for k, v in vars(self).items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("format") != _saving.FORMAT:
            raise ValueError("This model is in another format. See python -m kpca_lib.upgrade.")
        self.__dict__.update({k: _saving.restored(v) for k, v in state.items() if k != "format"})
