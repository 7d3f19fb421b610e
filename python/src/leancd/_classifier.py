"""An RBM with a target."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import assert_all_finite, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from ._columns import Floats, spell
from ._fitting import Fitted, Fitting
from ._jvm import from_java
from ._machine import Machine, OneLayer
from ._messages import LCDWarning, warn
from ._results import Rows
from ._sources import Source


class RBMClassifier(ClassifierMixin, OneLayer, Machine):
    """An RBM of the rows together with their class, which it predicts exactly, also from rows with gaps.

    It has the parameters, attributes and methods of :class:`RBM`, but for ``partial_fit``, and ``classes_``.
    ``settings={"objective": "generative"}`` makes a model for ``sample`` and ``impute`` as much as for ``predict``.
    """

    classes_: NDArray[Any]

    _PREDICTS = True

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None, *, X_val: Any = None, y_val: Any = None) -> Self:
        """Train a model, as :meth:`RBM.fit` does.

        ``y`` has a class for each row. Or it names a column of the frame or file, in which a gap is a row without a
        label; ``"label"`` stands for the labels of a named data set.
        """
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        source = _labelled(Source.of(X), y, getattr(y, "name", None))
        held_out = None if X_val is None else Source.of(X_val)
        if held_out is not None and source.labels is not None:
            if y_val is None:
                raise ValueError("X_val needs its labels; give y_val.")
            held_out = _labelled(held_out, y_val, source.labels.name)
        self._adopt(self._fit(source, sample_weight, held_out))
        if source.labels is not None:
            self._appends_labels = True
            self._name_classes(np.unique(column_or_1d(y)))
        elif source.frame is not None and y in source.frame.columns:
            own = [label for label in source.frame[y].dropna().unique() if spell(label) in self._model.classes]
            self._name_classes(np.unique(own))
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Compute the probability of each of ``classes_``, for each row."""
        source = self._later(X)
        own = self._use(lambda use: use.probabilities(source))
        probabilities = np.zeros((len(own), len(self.classes_)))
        probabilities[:, self._places] = own
        return probabilities

    def predict(self, X: Any) -> NDArray[Any]:
        """Give each row's likeliest class."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Compute the share of the labelled rows that is predicted rightly. ``y`` is as for ``fit``."""
        if y is None or np.isscalar(y):
            source = self._later(X, y)
            return self._use(lambda use: use.accuracy(source, sample_weight))
        return float(accuracy_score(y, self.predict(X), sample_weight=sample_weight))

    @property
    def target_(self) -> str:
        """The name under which ``sample(given=...)`` takes the class."""
        return self._model.target

    def _accept(self, fitting: Fitting) -> None:
        """LCD reads labels as a file's, in which NA is a gap, and Yes a slip for yes."""
        if not fitting.has_own_labels:
            return
        labels = set(from_java(fitting.rows.labels()[-1].values()))
        if lost := sorted(labels - set(from_java(fitting.rows.preprocessing().classes()))):
            raise ValueError(
                f"LCD takes the class {lost[0]!r} for a gap, or for another's spelling; rename it, or encode y as "
                "LabelEncoder does."
            )

    def _adopt(self, fitted: Fitted) -> None:
        super()._adopt(fitted)
        self._appends_labels = False
        self.classes_, self._places = np.unique(_parsed(fitted.model.classes), return_inverse=True)

    def _name_classes(self, classes: NDArray[Any]) -> None:
        """Take the user's own labels, of which the model may have only some."""
        spelled = [spell(label) for label in classes]
        self.classes_, self._places = classes, np.array([spelled.index(label) for label in self._model.classes])

    def _later(self, X: Any, y: Any = None) -> Source:
        source = super()._later(X)
        if y is not None:
            return _labelled(source, y, self.target_)
        if self._appends_labels and source.path is None and not source.names and source.shape[1] == self.n_features_in_:
            # Without names, LCD knows the columns by their places among as many as it was trained on.
            return replace(source, labels=pd.Series(np.full(source.shape[0], np.nan)))
        return source

    def _drawn(self, rows: Rows) -> Any:
        assert rows.labels is not None
        labels = self.classes_[self._places][pd.Index(self._model.classes).get_indexer(pd.Index(rows.labels))]
        return super()._drawn(rows), labels


def _labelled(source: Source, y: Any, name: object) -> Source:
    if np.isscalar(y):
        return replace(source, options=source.options | {"data.target": _column(source, y)})
    if source.path is not None:
        raise ValueError("For a file, y names its column of classes, as in y='income' or y='last'.")
    labels = column_or_1d(y, warn=True)
    assert_all_finite(labels, input_name="y")
    check_classification_targets(labels)
    if len(labels) != source.shape[0]:
        raise ValueError(f"X has {source.shape[0]} rows, but y has {len(labels)} labels; give one for each.")
    if source.frame is not None and name in source.names and source.frame[name].tolist() == labels.tolist():
        message = f"X has the column {name!r}, which gives y away; drop it, or give its name as y."
        warn(LCDWarning(message, "target-in-rows"))
    name = name if isinstance(name, str) else "label"
    while name in source.names:
        name += "_"
    return replace(source, labels=pd.Series(labels, name=name))


def _column(source: Source, y: Any) -> str:
    """The target as LCD's settings name a column."""
    if source.path is not None or y == "last":
        return str(y)
    columns = list(range(source.shape[1]) if source.frame is None else source.frame.columns)
    if y not in columns:
        raise ValueError(f"X has no column {y!r}; give as y one of {columns[:10]}, or a label for each row.")
    return f"{columns.index(y) + 1}-{columns.index(y) + 1}"


def _parsed(classes: list[str]) -> NDArray[Any]:
    """A file's classes, as truths or numbers unless they are codes such as 007."""
    if classes == ["False", "True"]:
        return np.array([False, True])
    texts = pd.Series(classes, dtype=object)
    numbers = pd.to_numeric(texts, errors="coerce")
    plain = numbers.notna().all() and numbers.is_unique and not texts.str.match(r"0\d").any()
    return (numbers if plain else texts).to_numpy()
