"""The search for settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import pandas as pd
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone
from sklearn.utils import Tags, get_tags

from . import _settings
from ._base import Estimator
from ._fitting import Searching
from ._model import PathLike


@dataclass(repr=False, eq=False)
class Tuner(MetaEstimatorMixin, BaseEstimator):
    """Searches for an estimator's best settings, as ``lcd tune`` does. Once fitted, it has the best one's methods.

    Parameters
    ----------
    estimator : RBM, RBMClassifier, RBMImputer, DBN or DBM
        Its parameters that are set stay as they are, unless ``vary`` names them. Its ``random_state`` seeds the search.
    minutes : float, optional
        The time for the search; 5 unless this or ``trials`` is set.
    trials : int, optional
        The settings to try, in place of a time. The seed then decides the outcome, whatever ``n_jobs`` is.
    vary : dict, optional
        For parameters or keys of LCD's settings, a list of values, a range such as ``"0.01..1"``, or ``"auto"``.
        Unless set, LCD varies the size, rate, penalties, Gibbs steps, batch and optimizer.
    seeds : list of int, optional
        Each trial's score is the mean over these.
    folder : path, optional
        Keeps the trials and the best model. A search that was stopped goes on from there, if ``random_state`` is the
        same whole number.

    Attributes
    ----------
    best_estimator_ : estimator
        It was trained without the held-out rows.
    best_params_ : dict
    best_score_ : float
        The held-out log-likelihood or, for a classifier, accuracy.
    trials_ : DataFrame
        The best first.
    summary_ : str

    Examples
    --------
    >>> from leancd import RBM
    >>> rows = [[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]] * 50
    >>> tuner = Tuner(RBM(4, n_iter=300, random_state=1), trials=2, vary={"learning_rate": [1e-5, 0.5]}).fit(rows)
    >>> tuner.best_params_["learning_rate"]
    0.5
    """

    estimator: Estimator
    _: KW_ONLY
    minutes: float | None = None
    trials: int | None = None
    vary: Mapping[str, Any] | None = None
    seeds: Sequence[int] | None = None
    folder: PathLike | None = None

    def fit(self, X: Any, y: Any = None, **params: Any) -> Self:
        """Search. ``params`` go to the estimator's ``fit``; without ``X_val``, a fifth of the rows is held out."""
        if not isinstance(self.estimator, Estimator):
            raise ValueError(f"estimator is {self.estimator!r}; give an RBM, RBMClassifier, RBMImputer, DBN or DBM.")
        if not isinstance(self.vary, Mapping | None):
            raise ValueError(f"vary is {self.vary!r}; give a dict, such as {{'n_components': [16, 64]}}.")
        best: Any = clone(self.estimator)
        names = self.estimator._PARAMETERS
        keys = {name: key for key, name in names.items()}
        axes = {
            keys.get(name, name.removeprefix("settings__").replace("_", "-")): _values(values)
            for name, values in (self.vary or {}).items()
        }
        budget = {key: getattr(self, name) for key, name in _settings.OF_A_SEARCH.items()}

        def as_parameters(settings: Mapping[str, Any]) -> dict[str, Any]:
            return {names.get(key, f"settings__{key}"): _single(value) for key, value in settings.items()}

        best.set_params(**as_parameters({key: None for key in axes if key != "seed"}))
        best._searching = Searching(_settings.flattened(budget | {"tune.vary": axes}), self.folder)
        found = best.fit(X, y, **params)._fitted.search
        self.best_params_ = as_parameters(found["best"])
        self.best_estimator_ = best.set_params(**self.best_params_, **as_parameters(found["repeat"]))
        score = found["trials"][0][found["measure"]]
        self.best_score_ = 1 - score if found["measure"] == "class_error" else score
        rows = [
            {name: value if name == "faults" else _single(value) for name, value in row.items()}
            for row in found["trials"]
        ]
        self.trials_ = pd.DataFrame(rows).rename(columns=names).set_index("trial")
        self.summary_ = found["summary"]
        return self

    def __getattr__(self, name: str) -> Any:
        """The methods and fitted attributes of ``best_estimator_``."""
        if name.startswith("_") or name.startswith(("fit", "partial_fit", "set_")) or "estimator" not in self.__dict__:
            raise AttributeError(name)
        return getattr(self.__dict__.get("best_estimator_", clone(self.estimator)), name)

    def __sklearn_is_fitted__(self) -> bool:
        return "best_estimator_" in self.__dict__

    def __sklearn_tags__(self) -> Tags:
        return get_tags(self.estimator)


def _values(given: Any) -> Any:
    """A stack's sizes are one value."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return given
    return [",".join(map(str, item)) if isinstance(item, list | tuple) else item for item in given]


def _single(value: Any) -> Any:
    return (value[0] if len(value) == 1 else tuple(value)) if isinstance(value, list) else value
