"""One call of a fitted estimator's method, on Java's side."""

import os
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _buffers, _settings
from ._columns import Floats
from ._findings import Likelihood, Verdict
from ._jvm import from_java, java, java_path, to_java
from ._messages import Spelling
from ._model import Model, PathLike
from ._results import Rows
from ._sources import Loading, Source


class Use:
    def __init__(self, model: Model, values: Mapping[str, Any], spelling: Spelling, monitor: Any) -> None:
        self._model, self._values, self._spelling, self._monitor = model, values, spelling, monitor
        self._catalogue = _settings.catalogue_for(values)
        self._catalogue.check(values)
        self._loading = Loading(self._catalogue.plugins, monitor, model.has_states)
        self._inference = self._configured("inference", model.inference)

    def features(self, source: Source, dtype: DTypeLike) -> NDArray[Any]:
        rows = self._load("forModel", source)
        # This checks the layer's number.
        self._inference.resolve()
        return _buffers.features(self._inference, rows, self._model.features(self._values), dtype)

    def reconstructions(self, features: NDArray[Any]) -> Rows:
        shared = _buffers.unit_rows(features)
        return self._new_rows(len(features), self._inference.reconstructLazily(shared.java))

    def probabilities(self, source: Source) -> Floats:
        rows = self._load("forModel", source)
        return _buffers.collect(self._inference.predict(rows), (rows.rows(), len(self._model.classes)))

    def accuracy(self, source: Source, sample_weight: Any) -> float:
        error = self._inference.predict(self._load("forEvaluation", source, sample_weight)).error()
        if error.isEmpty():
            raise ValueError("No row has a label that the model knows; give y.")
        return 1 - float(error.getAsDouble())

    def free_energies(self, source: Source) -> Floats:
        return np.array(self._inference.freeEnergy(self._load("forModel", source)))

    def log_probabilities(self, source: Source) -> Floats:
        return -self.free_energies(source) - self._log_z() + self._model.log_jacobian

    def likelihood(self, source: Source, sample_weight: Any) -> Likelihood:
        rows = self._load("forEvaluation", source, sample_weight)
        return Likelihood._of(self._evaluation().logLikelihood(rows), self._model.log_jacobian)

    def verdict(self, real: Source, sample_weight: Any, held_out: Source | None, synthetic: Source | None) -> Verdict:
        check = self._configured("check", java("core.Check").against(self._load("forEvaluation", real, sample_weight)))
        if held_out is not None:
            check = check.heldOut(self._load("forEvaluation", held_out, name="X_val"))
        samples = [] if synthetic is None else [self._load("forModel", synthetic, name="synthetic")]
        return Verdict._of(check.judge(self._model.java, *samples), self._spelling)

    def samples(self, count: int, given: Mapping[str, str], start: Source | None, gaps: bool) -> Rows:
        inference = self._inference
        if start is not None:
            inference = inference.startingFrom(self._load("forModelWithMissing", start, name="start"))
        if given:
            rows = inference.sampleGivenLazily(self._model.preprocessing.prepareSome(to_java(given)), count)
        else:
            rows = inference.sampleLazily(count)
        return self._new_rows(count, rows, given, gaps)

    def filled(self, source: Source) -> tuple[Rows, list[int], list[str] | None]:
        """The modelled columns with their gaps filled, their places in the source, and the rows' ids."""
        data = self._load("forModelWithMissing", source)
        units = java("python.internal.Results").inOrder(self._inference.imputeLazily(data))
        rows = Rows.written(self._model, data.rows(), lambda writer: writer.writeFilled(data, units))
        ids = from_java(data.ids()[0].values()) if data.ids() else None
        return rows, [position - 1 for position in from_java(data.columnPositions())], ids

    def write(self, source: Source, path: PathLike) -> None:
        writer = java("datasets.DataWriter").to(java_path(path))
        data = self._load("forModel", source)
        writer.writeFilled(data, java("python.internal.Results").asTheyAre(data))

    def hidden_units(self, source: Source, sample_weight: Any) -> Any:
        return self._inference.hiddenUnits(self._load("forEvaluation", source, sample_weight))

    def contacts(self, source: Source, sample_weight: Any) -> Any:
        return self._inference.contacts(self._load("forEvaluation", source, sample_weight))

    def reference(self, source: Source, name: str | int | PathLike) -> Any:
        data, kind = self._load("forModel", source), java("datasets.Reference")
        if isinstance(name, str | os.PathLike):
            return kind.find(data, os.fspath(name), lambda file: self._load("forModel", Source.of(str(file))))
        if not isinstance(name, Integral) or not 0 <= name < data.rows():
            raise ValueError(f"reference is {name}; give a name, or a row from 0 to {data.rows() - 1}.")
        return kind.at(data, int(name))

    def log_odds(self, mutations: Any, reference: Any) -> Floats:
        return np.array(java("python.internal.Results").logOdds(mutations, reference, self._inference, self._monitor))

    def _new_rows(self, count: int, units: Any, given: Mapping[str, str] = {}, gaps: bool = False) -> Rows:
        results, model = java("python.internal.Results"), self._model

        def write(writer: Any) -> None:
            writer = writer.holding(results.held(to_java([given.get(name, "") for name in model.columns])))
            writer = writer.withGaps(self._values["seed"]) if gaps else writer
            writer.writeSamples(model.preprocessing, count, results.inOrder(units))

        return Rows.written(model, count, write, labelled=bool(model.classes))

    def _log_z(self) -> float:
        """Found without rows, so that a row's score does not depend on the others."""
        evaluation = self._evaluation()
        key = str(evaluation.resolve().filter(lambda name: name != "threads"))
        if key not in self._model.log_z:
            found = evaluation.logZ()
            self._model.log_z[key] = float(found.value()), str(found.warning().orElse(""))
        elif self._model.log_z[key][1]:
            self._monitor.warning("log-z-unsure", self._model.log_z[key][1])
        return self._model.log_z[key][0]

    def _evaluation(self) -> Any:
        return self._configured("evaluation", java("core.Evaluation").of(self._model.java))

    def _configured(self, kind: str, job: Any) -> Any:
        settings = self._catalogue.of(kind, self._values)
        return job.settings(settings).plugins(self._catalogue.plugins).monitor(self._monitor)

    def _load(self, purpose: str, source: Source, sample_weight: Any = None, name: str = "X") -> Any:
        settings = _settings.as_java(source.options | self._loading.settings(name, source, sample_weight))
        return getattr(self._loading.loader, purpose)(self._model.java, settings)
