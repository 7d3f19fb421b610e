"""What LCD's own estimators share: their parameters, fitting, files and attributes."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _settings
from ._findings import Report
from ._fitting import Fitted, Fitting, Searching
from ._jobs import run
from ._messages import Spelling
from ._model import Layer, Model, PathLike
from ._sources import Source
from ._using import Use

T = TypeVar("T")

# With these, the results would not line up with the rows.
_CHOOSING_ROWS = ("data.rows", "data.shuffle", "data.distinct")


@dataclass(repr=False, eq=False)
class Estimator(BaseEstimator):
    """:class:`RBM` describes the parameters."""

    n_components: Any = None
    _: KW_ONLY
    hidden_type: str | None = None
    visible: str = "auto"
    symmetric: bool = False
    trainer: str | None = None
    n_iter: int | None = None
    batch_size: int | None = None
    learning_rate: float | None = None
    k: int | None = None
    momentum: float | None = None
    weight_decay: float | None = None
    scale: bool = False
    binarize: str | None = None
    validation_fraction: float | None = None
    settings: Mapping[str, Any] | None = None
    warm_start: bool = False
    check_fit: bool = True
    random_state: int | np.random.RandomState | np.random.Generator | None = None
    n_jobs: int | None = None
    verbose: int | None = None

    _KIND: ClassVar[str] = "RBM"
    _PREDICTS: ClassVar[bool] = False
    _PARAMETERS: ClassVar[Mapping[str, str]] = _settings.PARAMETERS

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``settings__KEY`` sets one key of ``settings``, so that a search can range over it."""
        own = {name: params.pop(name) for name in list(params) if name.startswith("settings__")}
        super().set_params(**params)
        if own:
            changed = {name.removeprefix("settings__").replace("_", "-"): value for name, value in own.items()}
            self.settings = _settings.flattened(self.settings) | changed
        return self

    def save(self, path: PathLike) -> None:
        """Write the model as a safetensors file, which the command line and every later release can open."""
        self._model.save(path)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open a model file, or the folder of a run of ``lcd train``."""
        model = Model.load(path)
        if (model.kind, bool(model.classes)) != (cls._KIND, cls._PREDICTS):
            suited = "RBMClassifier" if model.classes else model.kind
            raise ValueError(f"{path} holds no {cls.__name__}; open it with {suited}.load or leancd.load.")
        return cls._holding(model)

    @property
    def layers_(self) -> tuple[Layer, ...]:
        """Each RBM's weights and biases, from the bottom up."""
        return self._model.layers

    @property
    def unit_names_(self) -> list[str]:
        """The visible units: a column's name, or for each of its states ``column=state``."""
        return self._model.unit_names

    @property
    def sigma_(self) -> NDArray[np.float64]:
        """Each visible unit's standard deviation given the hidden ones, after standardising; 1 unless Gaussian."""
        return self._model.sigmas()

    @property
    def settings_(self) -> dict[str, Any]:
        """The settings that the training had, with those that LCD chose."""
        return dict(self._model.settings)

    @property
    def history_(self) -> pd.DataFrame:
        """The figures of each epoch of ``fit``."""
        check_is_fitted(self)
        return pd.DataFrame(list(self._fitted.history))

    @property
    def report_(self) -> Report:
        """The verdict, learning curves, weights and samples of ``fit``."""
        check_is_fitted(self)
        if self._fitted.report is None:
            raise AttributeError("Only fit, with check_fit=True, makes a report; check(X) judges any model.")
        return self._fitted.report

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = True
        return tags

    @property
    def _model(self) -> Model:
        check_is_fitted(self)
        return self._fitted.model

    @classmethod
    def _holding(cls, model: Model) -> Self:
        estimator = cls(model.sizes if len(model.sizes) > 1 else model.sizes[0])
        estimator._adopt(Fitted(model, None))
        return estimator

    def _adopt(self, fitted: Fitted) -> None:
        self._fitted = fitted
        for name in ("_feeding", "_terms", "feature_names_in_"):
            self.__dict__.pop(name, None)
        model, layout = fitted.model, fitted.layout
        columns = list(model.columns if layout is None else layout.columns)
        self.n_features_in_ = len(columns)
        if model.is_named if layout is None else isinstance(columns[0], str):
            self.feature_names_in_ = np.array(columns, object)

    def _values(self) -> dict[str, Any]:
        """The parameters as LCD's settings, but for the seed."""
        values = _settings.flattened(self.settings)
        for key, name in self._PARAMETERS.items():
            if key in values:
                raise ValueError(f"settings[{key!r}] has a parameter of its own; give it as {name}.")
        own = {key: getattr(self, name) for key, name in self._PARAMETERS.items() if key not in ("seed", "threads")}
        own["visible"] = None if self.visible == "auto" else self.visible
        given = {key: value for key, value in own.items() if value is not None and value is not False}
        return values | given | _settings.threads(self.n_jobs)

    def _fit(self, source: Source, sample_weight: Any, held_out: Source | None) -> Fitted:
        values = self._values() | source.options | {"seed": _settings.seed(self.random_state)}
        if held_out is not None and held_out.frame is not None and source.index is not None:
            held_out = held_out.aligned(list(source.given.columns), list(source.given.columns))
        start = self._start(values, self.warm_start)
        values |= self._defaults(values, source, start)
        # A Tuner leaves this for one fit, so that each kind of estimator reads its rows as it always does.
        searching: Searching | None = self.__dict__.pop("_searching", None)
        names = {**self._PARAMETERS, **_settings.OF_A_SEARCH}
        spelling = Spelling({**names, "data.target": "y"} if self._PREDICTS else names)

        def train(monitor: Any) -> Fitted:
            fitting = Fitting(values, source, sample_weight, held_out, start, monitor, searching is not None)
            self._accept(fitting)
            if searching is not None:
                return fitting.search(searching, type(self).__name__, spelling, self.check_fit)
            return fitting.train(type(self).__name__, spelling, self.check_fit)

        return run(train, spelling, self.verbose)

    def _accept(self, fitting: Fitting) -> None:
        """Refuse loaded rows that this kind of estimator cannot serve."""
        if fitting.rows.classes() > 0:
            raise ValueError(f"{type(self).__name__} takes no target; use RBMClassifier.")

    @staticmethod
    def _defaults(values: dict[str, Any], source: Source, start: Model | None) -> dict[str, Any]:
        if start is None:
            return source.defaults(values)
        # A model's units do not show that they are a table's, which has defaults of its own.
        return {"visible": "table"} if start.kinds and "visible" not in values else {}

    def _start(self, values: Mapping[str, Any], warm: bool) -> Model | None:
        if warm and self.__sklearn_is_fitted__():
            return self._model
        return Model.load(values["init.model"]) if "init.model" in values else None

    def _later(self, X: Any, y: Any = None) -> Source:
        """Rows for the fitted model. LCD finds a frame's columns by name, in any order and among others."""
        check_is_fitted(self)
        source = Source.of(X)
        if source.path is None and (choice := next((key for key in _CHOOSING_ROWS if key in source.options), None)):
            raise ValueError(f"Data(X, {choice.removeprefix('data.')}=...) is for fit and for files; index X itself.")
        layout = self._fitted.layout
        if source.path is not None or layout is None or source.options:
            return source
        if layout.is_frame and source.index is not None:
            source = source.aligned(layout.columns, layout.modelled_columns)
            if source.names or (source.shape[1] == len(layout.columns) and not hasattr(self, "feature_names_in_")):
                return source
        if not source.shape[1] == len(layout.modelled) < len(layout.columns):
            validate_data(self, source.given, reset=False, skip_check_array=True)
        return source

    def _use(self, job: Callable[[Use], T], keywords: Mapping[str, tuple[str, Any]] = {}) -> T:
        """Run a job with the fitted model. ``keywords`` has a method's own name and value for some keys."""
        model = self._model
        values = {"seed": model.settings.get("seed", 1)} | self._values()
        values |= {key: value for key, (_, value) in keywords.items() if value is not None}
        names = {key: name for key, (name, _) in keywords.items()}
        spelling = Spelling({**self._PARAMETERS, **names}, later_data=True)
        return run(lambda monitor: job(Use(model, values, spelling, monitor)), spelling, self.verbose)
