"""The estimators that learn from rows alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _settings
from ._base import Estimator
from ._feeding import Feeding
from ._fitting import Fitted, Fitting
from ._jobs import run
from ._machine import Imputing, Machine, OneLayer, Table
from ._messages import Spelling
from ._sources import Source


class Unsupervised(Estimator):
    def fit(self, X: Any, y: object = None, sample_weight: Any = None, *, X_val: Any = None) -> Self:
        """Train a model, check it briefly, and warn of what is wrong with it.

        Parameters
        ----------
        X : array, sparse matrix, frame, path, name of a data set, or :class:`Data`
            The rows. NaN and None are missing cells.
        y : ignored
        sample_weight : array of shape (n_samples,), optional
            The number of copies that each row counts as.
        X_val : as ``X``, optional
            Rows that are measured after each epoch, and never trained on.
        """
        self._adopt(self._fit(Source.of(X), sample_weight, None if X_val is None else Source.of(X_val)))
        return self


class RBM(Unsupervised, OneLayer, Machine):
    """A restricted Boltzmann machine of binary cells, measurements, categories or a mixed table.

    LCD chooses each parameter that is None to suit the rows, and ``settings_`` shows what it chose.

    Parameters
    ----------
    n_components : int, optional
        Hidden units; 128 unless set.
    hidden_type : {"binary", "gaussian", "relu", "drelu"}, optional
        Binary unless set. The others are continuous, and need cells that are not Gaussian.
    visible : {"auto", "binary", "gaussian", "categorical", "table"}
        What the cells are. For rows in memory, "auto" takes "binary" if all lie within 0..1 or are spins of -1
        and +1; "table" if a column holds words, dates or categories, or one of at most 64 holds whole numbers; and
        else "gaussian".
    symmetric : bool, default=False
        Make a row of bits or spins exactly as probable as its opposite.
    trainer : str, optional
        "ptt", "renewed", "pcd", "cd", "ml", or a plugin's name.
    n_iter : int, optional
        Epochs.
    batch_size : int, optional
    learning_rate : float, optional
    k : int, optional
        Gibbs steps in each update.
    momentum : float, optional
    weight_decay : float, optional
    scale : bool, default=False
        Map the cells to 0..1, and take them for probabilities.
    binarize : {"threshold", "sample"}, optional
        Scale the cells, then cut them at 0.5 or draw each once.
    validation_fraction : float, optional
        The share of the rows to hold out, and to measure after each epoch.
    settings : dict, optional
        Any other of :func:`known_settings`, such as ``{"l1": 0.001, "data.drop": ["id"]}``.
    warm_start : bool, default=False
        Have ``fit`` go on from the model that was fitted or loaded.
    check_fit : bool, default=True
        End ``fit`` with the brief check, which also makes ``report_``.
    random_state : int, RandomState, Generator or None
        A whole number gives the bits of the command line's ``--seed``.
    n_jobs : int, optional
        Threads, which change no result; all processors, or as many as OMP_NUM_THREADS says, unless set.
    verbose : int, optional
        Unless set, a long job shows a progress bar in a terminal or a notebook. 0 hides it, and 1 adds LCD's notes.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_units)
    intercept_visible_, intercept_hidden_, sigma_ : ndarray
        With the weights, they describe the units after preprocessing.
    potential_ : dict of ndarray
    unit_names_ : list of str
    settings_ : dict
    history_ : DataFrame
    report_ : Report
    n_features_in_ : int
    feature_names_in_ : ndarray of str, if the columns had names

    Examples
    --------
    >>> rows = [[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]] * 50
    >>> rbm = RBM(4, random_state=1).fit(rows)
    >>> rbm.impute([[1, 1, None, 0, 0, None]]).round().tolist()
    [[1.0, 1.0, 1.0, 0.0, 0.0, 0.0]]
    """

    def partial_fit(self, X: Any, y: object = None, sample_weight: Any = None) -> Self:
        """Go once over these rows, from where the last call ended, or from the model that was fitted or loaded.

        The first rows decide the preprocessing, so they should be typical. The rate is constant. The chains and the
        optimizer start afresh after ``fit``, unpickling or a change of parameters, and are then centred on that call's
        rows. There is no check: call ``check``.
        """
        going_on = self.__sklearn_is_fitted__()
        source = (self._later(X) if going_on else Source.of(X)).copy()
        terms = {"step-size": "constant"} | self._values()
        values = terms | source.options | {"seed": _settings.seed(self.random_state)}
        start = self._start(values, warm=True)
        values |= self._defaults(values, source, start)
        if start is not None and terms == getattr(self, "_terms", None):
            # If the training has to begin again, it keeps what the first rows chose.
            values = start.settings | values
        feeding: Feeding | None = self.__dict__.pop("_feeding", None)

        def feed(monitor: Any) -> tuple[Fitted, Feeding]:
            fitting = Fitting(values, source, sample_weight, None, start, monitor)
            self._accept(fitting)
            return fitting.feed(feeding, terms)

        fitted, feeding = run(feed, Spelling(self._PARAMETERS), self.verbose, feeding and feeding.monitor)
        self._adopt(replace(fitted, layout=self._fitted.layout) if going_on else fitted)
        self._feeding, self._terms = feeding, terms
        return self


class RBMImputer(OneToOneFeatureMixin, TransformerMixin, Unsupervised, OneLayer, Imputing):
    """Fills missing cells with an RBM that learns from the rows as they are, gaps and all.

    It has the parameters and attributes of :class:`RBM`.
    """

    def fit(self, X: Any, y: object = None, sample_weight: Any = None, *, X_val: Any = None) -> Self:
        """Train the model, as :meth:`RBM.fit` does."""
        self._require_dense(X)
        return super().fit(X, y, sample_weight, X_val=X_val)

    def transform(self, X: Any) -> Table:
        """Fill each gap with its mean, its likeliest category or its bins' median. Other cells stay as they are."""
        check_is_fitted(self)
        source = Source.of(X)
        if source.path is None:
            # A pipeline would give columns in another order the wrong names.
            validate_data(self, source.given, reset=False, skip_check_array=True)
        return self.impute(source)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


@dataclass(repr=False, eq=False)
class Stack(Unsupervised, Machine):
    n_components: Any = (128, 64)

    _PARAMETERS: ClassVar[Mapping[str, str]] = {
        "stack.trainer" if key == "trainer" else key: name for key, name in _settings.PARAMETERS.items()
    }

    def _values(self) -> dict[str, Any]:
        values = super()._values()
        if "trainer" in values:
            raise ValueError(f"A {self._KIND} is its own trainer; give that of its layers as the parameter trainer.")
        return values | {"trainer": self._KIND.lower()}


class DBN(Stack):
    """A deep belief network: RBMs that are trained one upon another.

    It has the parameters of :class:`RBM`, but ``n_components`` has a size for each layer, and ``trainer`` is that of
    each layer. ``settings={"layers.1.rate": 0.01}`` sets one layer's own, and ``{"transform.layer": 0}`` has
    ``transform`` give the lowest. The weights are in ``layers_``.
    """

    _KIND = "DBN"


class DBM(Stack):
    """A deep Boltzmann machine: layers that are pretrained as those of a :class:`DBN` are, and then trained together.

    It has the same parameters, and ``settings={"joint.epochs": 50}`` and the like are for the joint training.
    """

    _KIND = "DBM"
