"""One call of ``fit`` or ``partial_fit``, on Java's side."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from . import _settings
from ._feeding import Feeding
from ._findings import Report, Verdict
from ._jvm import from_java, java, java_path
from ._messages import Spelling
from ._model import Model, PathLike
from ._results import Layout
from ._sources import Loading, Source

_SPLIT = ("data.validation-fraction", "data.validation-copies")


@dataclass(frozen=True)
class Fitted:
    model: Model
    layout: Layout | None
    """None unless the rows were in memory."""

    history: tuple[dict[str, Any], ...] = ()
    report: Report | None = None
    search: dict[str, Any] | None = None
    """What a search found, if one chose the model."""


@dataclass(frozen=True)
class Searching:
    """A search in place of one training."""

    settings: dict[str, Any]
    folder: PathLike | None


class Fitting:
    """Loads the rows as ``lcd train`` would, and describes their training."""

    def __init__(
        self,
        values: dict[str, Any],
        source: Source,
        sample_weight: Any,
        held_out: Source | None,
        start: Model | None,
        monitor: Any,
        searching: bool = False,
    ) -> None:
        self._catalogue = _settings.catalogue_for(values)
        self._catalogue.check(values)
        as_states = values.get("visible") in ("table", "categorical") or "data.alphabet" in values
        self._loading = Loading(self._catalogue.plugins, monitor, as_states if start is None else start.has_states)
        values = values | self._loading.settings("X", source, sample_weight)
        if held_out is not None:
            values |= self._held_out(held_out)
        self.has_own_labels = source.labels is not None
        if self.has_own_labels:
            values["data.target"] = f"{source.shape[1] + 1}-{source.shape[1] + 1}"
        loader, settings = self._loading.loader, _settings.as_java(values)
        if searching and start is not None:
            raise ValueError("A search trains each model from its beginning; remove settings['init.model'].")
        load = loader.forTuning if searching else loader.forTraining
        self.data = load(settings) if start is None else load(start.java, settings)
        self.rows = self.data.training()
        self._layout = None if source.path is not None else Layout.of(source, self.rows)
        self._values, self._monitor = values, monitor
        training = java("core.Training").on(self.rows).settings(self._catalogue.of("training", values))
        training = training.plugins(self._catalogue.plugins)
        training = training if start is None else training.startingFrom(start.java)
        validation = self.data.validation()
        self._training = training.validation(validation.get()) if validation.isPresent() else training

    def _held_out(self, source: Source) -> dict[str, Any]:
        options = dict(source.options)
        settings = {"data.validation": self._loading.add("X_val", source)}
        if "data.variable" in options:
            settings["data.validation-variable"] = options.pop("data.variable")
        if options:
            raise ValueError("X_val is read with the options of X, but for its variable; leave its others out.")
        return settings

    def train(self, name: str, spelling: Spelling, checked: bool) -> Fitted:
        training = self._training.monitor(self._monitor)
        resolved = training.resolve()
        return self._concluded(training.run(), resolved, name, spelling, checked)

    def search(self, searching: Searching, name: str, spelling: Spelling, checked: bool) -> Fitted:
        tuning = java("core.tuning.Tuning").on(self.rows).validation(self.data.validation().get())
        tuning = tuning.settings(self._catalogue.of("training", self._values))
        tuning = tuning.settings(_settings.as_java(searching.settings))
        tuning = tuning.plugins(self._catalogue.plugins).monitor(self._monitor)
        if searching.folder is not None:
            Path(searching.folder).expanduser().mkdir(parents=True, exist_ok=True)
            tuning = tuning.folder(java_path(searching.folder))
        search = tuning.run()
        split = from_java(self.data.settings().asMap())
        found = {
            "summary": str(search.summary()),
            "measure": str(search.measure()),
            "best": from_java(search.best().settings().asMap()),
            "trials": [from_java(trial.figures()) for trial in search.trials()],
            "repeat": {key: split[key] for key in _SPLIT if key in split}
            | {"seed": from_java(search.settings().asMap())["seed"]},
        }
        return replace(self._concluded(search.model(), search.settings(), name, spelling, checked), search=found)

    def _concluded(self, model: Any, resolved: Any, name: str, spelling: Spelling, checked: bool) -> Fitted:
        history = tuple(from_java(self._monitor.history()))
        if not checked:
            return Fitted(Model(model), self._layout, history)
        settings = resolved.overriddenBy(self._catalogue.of("report", self._values))
        epochs, plugins = self._monitor.epochs(), self._catalogue.plugins
        try:
            found = java("cli.Report").of(name, model, self.data, settings, epochs, plugins, self._monitor)
            report = Report(str(found.html(spelling.__call__)), Verdict._of(found.verdict(), spelling))
        except (java("api.LcdException"), java("java.lang.OutOfMemoryError")) as failure:
            self._monitor.warning("no-report", f"The model is fitted, but not checked. {failure.getMessage()}")
            report = None
        return Fitted(Model(model), self._layout, history, report)

    def feed(self, feeding: Feeding | None, terms: object) -> tuple[Fitted, Feeding]:
        """Go once over the rows, in a training that has begun if it can take them."""
        if feeding is None or not feeding.takes(terms, self.rows):
            feeding = Feeding(self._training, self._monitor, terms, self.rows, self._loading)
        return Fitted(Model(feeding.feed(self.rows)), self._layout), feeding
