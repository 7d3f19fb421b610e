"""scikit-learn's BernoulliRBM on LCD's engine."""

import time
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, assert_all_finite, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _buffers, _settings
from ._buffers import Shared
from ._estimators import RBM
from ._feeding import Feeding
from ._jobs import run
from ._jvm import java
from ._messages import LCDWarning, Spelling, warn
from ._model import Layer, Model

_METHOD = {
    "trainer": "pcd",
    "k": 1,
    "step-size": "constant",
    "momentum": 0,
    "centering": False,
    "init.visible-bias": "zero",
}
_ROWS_TO_WARM_UP = 16_384
_MOST_IN_A_BATCH = 65_535
_SPELLING = Spelling({**_settings.PARAMETERS, "chains": "batch_size"})


class BernoulliRBM(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """A drop-in for :class:`sklearn.neural_network.BernoulliRBM`, trained as it is, by PCD-1 at a constant rate.

    It differs in three ways: the random draws are LCD's, the rows are shuffled in each epoch, and cells outside 0..1
    are clipped with a warning. :class:`RBM` has defaults that give better models, and checks them.

    Parameters
    ----------
    n_components : int, default=256
        Hidden units.
    learning_rate : float, default=0.1
    batch_size : int, default=10
        Rows in each update of ``fit``, and persistent chains.
    n_iter : int, default=10
        Passes of ``fit`` over the rows.
    verbose : int, default=0
        Above 0, print the pseudo-likelihood after each pass.
    random_state : int, RandomState or None, default=None

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    intercept_hidden_ : ndarray of shape (n_components,)
    intercept_visible_ : ndarray of shape (n_features,)
        These three are the model, and may be changed.
    h_samples_ : ndarray of shape (batch_size, n_components)
    n_features_in_ : int
    feature_names_in_ : ndarray of str, if ``X`` had names
    """

    def __init__(
        self,
        n_components: int = 256,
        *,
        learning_rate: float = 0.1,
        batch_size: int = 10,
        n_iter: int = 10,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_components = n_components
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.n_iter = n_iter
        self.verbose = verbose
        self.random_state = random_state

    def fit(self, X: Any, y: object = None) -> Self:
        """Train a new model on rows of 0 and 1, or of probabilities."""
        values = self._values(self.batch_size) | {"seed": _settings.seed(self.random_state)}
        X, rows = self._rows(X, reset=True)
        dtype = _result_type(X)
        self._feeding: Feeding | None = None
        if self.n_iter == 0:
            self._adopt(run(lambda _: self._training(rows, values | {"epochs": 0}).run(), _SPELLING), dtype)
            return self
        monitor = java("python.internal.Listener")()
        feeding = run(lambda _: Feeding(self._training(rows, values), monitor, values, rows.java, rows), _SPELLING)
        for iteration in range(1, self.n_iter + 1):
            began = time.time()
            self._adopt(run(lambda _: feeding.feed(rows.java), _SPELLING, False, monitor), dtype)
            if iteration == 1 and X.shape[0] > _ROWS_TO_WARM_UP:
                # Java then compiles transform during the other passes; cold, it takes three times as long.
                self._features(_buffers.unit_rows(X[:_ROWS_TO_WARM_UP]), dtype)
            if self.verbose:
                seconds = time.time() - began
                score = self._pseudo_likelihood(X, rows).mean()
                print(
                    f"[{type(self).__name__}] Iteration {iteration}, pseudo-likelihood = {score:.2f}, "
                    f"time = {seconds:.2f}s"
                )
        return self

    def partial_fit(self, X: Any, y: object = None) -> Self:
        """Do one update on these rows, or one for each 65,535 of them."""
        first = not hasattr(self, "components_")
        X, rows = self._rows(X, reset=first, copy=True)
        start = None if first else self._model()
        feeding = self.__dict__.pop("_feeding", None)
        room = max(self.batch_size, min(X.shape[0], _MOST_IN_A_BATCH), getattr(self, "_room", 0))
        values = self._values(room)
        if feeding is None or not feeding.takes(values, rows.java):
            seeded = values | {"seed": _settings.seed(self._generator())}
            monitor = java("python.internal.Listener")()
            feeding = run(
                lambda _: Feeding(self._training(rows, seeded, start), monitor, values, rows.java, rows), _SPELLING
            )
        dtype = np.dtype(np.float64) if first else self.components_.dtype
        self._adopt(run(lambda _: feeding.feed(rows.java), _SPELLING, False, feeding.monitor), dtype)
        self._feeding, self._room = feeding, room
        return self

    def transform(self, X: Any) -> NDArray[np.floating[Any]]:
        """Compute each row's hidden probabilities, P(h=1|v)."""
        check_is_fitted(self)
        X, rows = self._rows(X, reset=False)
        return self._features(rows, np.result_type(_result_type(X), self.components_))

    def gibbs(self, v: Any) -> NDArray[np.bool_]:
        """Take one Gibbs step from each row, or from a single one."""
        check_is_fitted(self)
        single = np.ndim(v) == 1
        v, rows = self._rows(np.reshape(v, (1, -1)) if single else v, reset=False)
        inference = self._inference().startingFrom(rows.java).sampleSteps(1).seed(_settings.seed(self._generator()))
        states = run(
            lambda monitor: _buffers.collect(inference.monitor(monitor).sampleLazily(rows.java.rows()), v.shape, "f4"),
            verbose=False,
        )
        return (states[0] if single else states).astype(bool)

    def score_samples(self, X: Any) -> NDArray[np.float64]:
        """Estimate each row's pseudo-likelihood from one of its cells, chosen at random."""
        check_is_fitted(self)
        return self._pseudo_likelihood(*self._rows(X, reset=False))

    def to_rbm(self) -> RBM:
        """Give the same model as an :class:`RBM`, which can ``check``, ``score``, ``sample`` and ``save`` it."""
        check_is_fitted(self)
        return RBM._holding(self._model())

    @property
    def h_samples_(self) -> NDArray[np.floating[Any]]:
        """Hidden states drawn from the model. The training's own chains stay in the engine."""
        check_is_fitted(self)
        inference = self._inference().sampleSteps(1000)
        means = np.array(run(lambda _: inference.transform(inference.sample(self.batch_size))))
        return np.asarray(np.random.default_rng(0).random(means.shape) < means, self.components_.dtype)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_known"}

    def _values(self, batch: int) -> dict[str, Any]:
        for name, least in (("n_components", 1), ("batch_size", 1), ("n_iter", 0)):
            if not isinstance(value := getattr(self, name), Integral) or int(value) < least:
                raise ValueError(f"{name} is {value!r}; give a whole number of at least {least}.")
        if not isinstance(self.learning_rate, Real):
            raise ValueError(f"learning_rate is {self.learning_rate!r}; give a number above 0.")
        own = {"hidden": self.n_components, "rate": self.learning_rate, "batch": batch, "chains": self.batch_size}
        return _METHOD | own | _settings.threads(None)

    def _training(self, rows: Shared, values: dict[str, Any], start: Model | None = None) -> Any:
        training = java("core.Training").on(rows.java).settings(_settings.as_java(values))
        return training if start is None else training.startingFrom(start.java)

    def _rows(self, X: Any, reset: bool, copy: bool = False) -> tuple[Any, Shared]:
        X = validate_data(self, X, accept_sparse="csr", ensure_all_finite=False, reset=reset, copy=copy)
        rows = _buffers.unit_rows(X)
        if rows.java.isBinary() or (X.min() >= 0 and X.max() <= 1):
            return X, rows
        assert_all_finite(X, input_name="X", estimator_name=type(self).__name__)
        message = (
            f"X spans {X.min()}..{X.max()}, but binary units take 0..1, so it is clipped; scale it, as MinMaxScaler "
            "does, or use leancd.RBM, which has Gaussian units too."
        )
        warn(LCDWarning(message, "clipped"))
        X = X.maximum(0).minimum(1) if sparse.issparse(X) else np.clip(X, 0, 1)
        return X, _buffers.unit_rows(X)

    def _features(self, rows: Shared, dtype: np.dtype[Any]) -> NDArray[np.floating[Any]]:
        inference, width = self._inference(), self._n_features_out
        return run(
            lambda monitor: _buffers.features(inference.monitor(monitor), rows.java, width, dtype), verbose=False
        )

    def _pseudo_likelihood(self, X: Any, rows: Shared) -> NDArray[np.float64]:
        count, width = X.shape
        cells = (np.arange(count), check_random_state(self.random_state).randint(0, width, count))
        flips = sparse.csr_array((1 - 2 * np.asarray(X[cells], np.float32).ravel(), cells), shape=X.shape)
        flipped = _buffers.unit_rows(sparse.csr_array(X) + flips if sparse.issparse(X) else X + flips.toarray())
        inference = self._inference()
        before, after = run(
            lambda monitor: [np.array(inference.monitor(monitor).freeEnergy(own.java)) for own in (rows, flipped)],
            verbose=False,
        )
        return np.asarray(-width * np.logaddexp(0, before - after))

    def _generator(self) -> np.random.RandomState:
        if not hasattr(self, "random_state_"):
            self.random_state_: np.random.RandomState = check_random_state(self.random_state)
        return self.random_state_

    def _adopt(self, trained: Any, dtype: np.dtype[Any]) -> None:
        self._known = Model(trained)
        self.components_, self.intercept_visible_, self.intercept_hidden_ = (
            part.astype(dtype) for part in self._known.layers[0]
        )

    def _model(self) -> Model:
        """The engine's copy of the attributes, made again if they were changed."""
        layer = Layer(self.components_, self.intercept_visible_, self.intercept_hidden_)
        if not hasattr(self, "_known") or not all(map(np.array_equal, layer, self._known.layers[0])):
            self._known, self._feeding = Model.of(layer), None
        return self._known

    def _inference(self) -> Any:
        return self._model().inference.settings(_settings.as_java(_settings.threads(None)))


def _result_type(X: Any) -> np.dtype[Any]:
    return np.dtype(np.float32 if X.dtype == np.float32 else np.float64)
