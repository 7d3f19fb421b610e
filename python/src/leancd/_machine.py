"""The methods of a fitted model."""

from collections.abc import Hashable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_array

from . import _columns, _settings
from ._base import Estimator
from ._columns import Floats
from ._findings import Likelihood, Verdict
from ._interpreting import Interpreting
from ._messages import LCDWarning, warn
from ._model import PathLike
from ._results import Rows

Table: TypeAlias = pd.DataFrame | NDArray[Any]


class Imputing(Estimator):
    def impute(self, X: Any, *, draw: bool | None = None, random_state: Any = None) -> Table:
        """Fill each missing cell, given the rest of its row. The other cells stay as they are.

        A gap gets its mean, its likeliest category or its bins' median. With ``draw``, a row's gaps get one joint
        draw, which ``random_state`` decides, or else the estimator's. For a file, the result has the modelled columns,
        and any ids as its index. A DBN cannot impute.
        """
        source = self._later(X)
        self._require_dense(source.matrix)
        seed = self._seed(random_state) if draw or random_state is not None else None
        keywords = {"impute.draw": ("draw", draw), "seed": ("random_state", seed)}
        rows, modelled, ids = self._use(lambda use: use.filled(source), keywords)
        if source.path is not None:
            return rows.like(None, None if ids is None else pd.Index(ids, name="id"))
        layout = self._fitted.layout
        filled = rows.filling(source, modelled, layout)
        left = pd.DataFrame(filled).filter([] if layout is None else layout.other_columns).isna().any()
        if left.any() and not self._PREDICTS:
            message = f"Column {left.idxmax()!r} is not modelled, so its gaps stay; drop it, or fill it in another way."
            warn(LCDWarning(message, "gaps-left"))
        return filled

    def check(
        self, X: Any, y: Any = None, sample_weight: Any = None, *, X_val: Any = None, synthetic: Any = None
    ) -> Verdict:
        """Judge the model against real rows, at more length than ``fit`` does, and warn of what is wrong.

        ``X`` are best the training rows. ``X_val`` are held-out ones, which give the likelihood and show overfitting.
        ``synthetic`` are samples to judge in place of the model's own. ``y`` is for a classifier.
        """
        real = self._later(X, y)
        held_out, samples = (None if rows is None else self._later(rows) for rows in (X_val, synthetic))
        return self._use(lambda use: use.verdict(real, sample_weight, held_out, samples))

    @staticmethod
    def _require_dense(X: Any) -> None:
        if sparse.issparse(X):
            raise TypeError("Sparse data have no room for what is filled in; give X.toarray().")

    def _seed(self, random_state: Any) -> int:
        return _settings.seed(self.random_state if random_state is None else random_state)


class Machine(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Imputing, Interpreting):
    def transform(self, X: Any) -> Table:
        """Compute each row's hidden probabilities or means; in a stack, the top layer's. Gaps are summed out."""
        source = self._later(X)
        dtype = np.float32 if getattr(source.given, "dtype", None) == np.float32 else np.float64
        features = self._use(lambda use: use.features(source, dtype))
        if source.index is None:
            return features
        return pd.DataFrame(features, source.index, self.get_feature_names_out(), copy=False)

    def inverse_transform(self, X: Any) -> Table:
        """Turn hidden probabilities or states into rows in the data's own units: means, or the likeliest categories."""
        features = check_array(X, input_name="X")
        rows = self._use(lambda use: use.reconstructions(features))
        return rows.like(self._fitted.layout, X.index if isinstance(X, pd.DataFrame) else None)

    def free_energy(self, X: Any) -> Floats:
        """Compute each row's free energy, which ranks rows as ``-score_samples`` does, without the cost of log Z."""
        source = self._later(X)
        return self._use(lambda use: use.free_energies(source))

    def score_samples(self, X: Any) -> Floats:
        """Compute each row's log-probability in nats, or for Gaussian units its log density in the data's units.

        The first call finds log Z: exactly if a binary layer has at most 25 units, and else by annealing. A table's
        numbers count as their bins. For a stack, and for binary units with cells between 0 and 1, it is a lower bound.
        """
        source = self._later(X)
        return self._use(lambda use: use.log_probabilities(source))

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Compute the mean of ``score_samples``, by which ``GridSearchCV`` then ranks models."""
        return float(np.average(self.score_samples(X), weights=sample_weight))

    def evaluate(self, X: Any, y: Any = None, sample_weight: Any = None, *, method: str | None = None) -> Likelihood:
        """Measure the mean log-likelihood with its uncertainty, as ``lcd evaluate`` does.

        ``method`` is the way to log Z: ``"exact"``, ``"ais"``, or ``"raise"`` for reverse AIS.
        """
        source = self._later(X, y)
        return self._use(lambda use: use.likelihood(source, sample_weight), {"method": ("method", method)})

    def sample(
        self,
        n_samples: int = 1,
        *,
        given: Mapping[Any, Any] | None = None,
        hidden: Mapping[str | int, float] | None = None,
        start: Any = None,
        steps: int | None = None,
        temperature: float | None = None,
        gaps: bool = False,
        random_state: Any = None,
    ) -> Any:
        """Draw new rows, in a frame or an array as the training rows were. A classifier gives ``(X, y)``.

        Parameters
        ----------
        n_samples : int
        given : dict, optional
            Cells that every sample has, by the name of their column, or its place from 0.
        hidden : dict, optional
            Hidden units of an RBM that are held in a state, by a name such as "h3", or their place from 0.
        start : rows, optional
            Rows at which the chains begin, in turn.
        steps : int, optional
            Plain Gibbs steps. Without them, sampling runs until it has mixed, or warns.
        temperature : float, optional
            Below 1, samples are more probable and less diverse.
        gaps : bool
            Leave cells missing as the training rows did.
        random_state : optional
            In place of the estimator's.
        """
        if not isinstance(n_samples, Integral) or not 0 < int(n_samples) < 2**31:
            raise ValueError(f"n_samples is {n_samples!r}; give a whole number from 1 to {2**31 - 1}.")
        if self._model.kinds and "sample.hold" in self._values():
            raise ValueError("settings['sample.hold'] would keep only the bin of a table's number; use given.")
        known = {column: value for column, value in (given or {}).items() if not pd.isna(value)}
        names = self._column_names()
        cells = {names.get(column, str(column)): self._cell(value) for column, value in known.items()}
        source = None if start is None else self._later(start)
        held = [
            f"{unit if isinstance(unit, str) else f'h{unit + 1}'}={state:g}" for unit, state in (hidden or {}).items()
        ]
        keywords = {
            "sample.hidden": ("hidden", held or None),
            "sample.steps": ("steps", steps),
            "sample.temperature": ("temperature", temperature),
            "seed": ("random_state", self._seed(random_state)),
        }
        return self._drawn(self._use(lambda use: use.samples(int(n_samples), cells, source, gaps), keywords))

    def write(self, X: Any, path: PathLike) -> None:
        """Write rows, such as samples, in the format that the path ends in: .fasta, .vcf, .vcf.gz, .csv or .npy.

        An index of text gives the rows' names.
        """
        if isinstance(X, pd.DataFrame) and pd.api.types.is_string_dtype(X.index) and "id" not in X:
            X = X.reset_index(names="id")
        source = self._later(X)
        self._use(lambda use: use.write(source, path))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    @property
    def _n_features_out(self) -> int:
        return self._model.features(self._values())

    def _drawn(self, rows: Rows) -> Any:
        return rows.like(self._fitted.layout)

    def _column_names(self) -> dict[Hashable, str]:
        """The model's own name for each column, by its label and by its place."""
        layout, names = self._fitted.layout, self._model.columns
        own = range(len(names)) if layout is None else layout.modelled_columns
        places = range(len(names)) if layout is None else layout.modelled
        return dict(zip([*places, *own], names * 2, strict=True))

    def _cell(self, value: object) -> str:
        truth = isinstance(value, bool | np.bool_) and not self._model.has_states
        return _columns.spell(int(bool(value)) if truth else value)


class OneLayer(Estimator):
    @property
    def components_(self) -> NDArray[np.float32]:
        """The weights, with a row for each hidden unit and a column for each of ``unit_names_``. Read-only."""
        return self.layers_[0].components

    @property
    def intercept_visible_(self) -> NDArray[np.float32]:
        return self.layers_[0].intercept_visible

    @property
    def intercept_hidden_(self) -> NDArray[np.float32]:
        return self.layers_[0].intercept_hidden

    @property
    def potential_(self) -> dict[str, NDArray[np.float32]]:
        """Continuous hidden units' own parameters: gamma, or gamma_plus, gamma_minus and delta."""
        return dict(self._model.potential)

    def _values(self) -> dict[str, Any]:
        if np.size(self.n_components) > 1 or self.trainer in ("dbn", "dbm"):
            raise ValueError(f"{type(self).__name__} has one layer; give n_components one number, or use DBN or DBM.")
        return super()._values()
