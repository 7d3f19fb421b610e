"""What belongs to no one estimator."""

from collections.abc import Sequence

import pandas as pd

from . import _settings
from ._classifier import RBMClassifier
from ._estimators import DBM, DBN, RBM
from ._jobs import run
from ._jvm import java
from ._model import Model, PathLike


def load(path: PathLike) -> RBM | RBMClassifier | DBN | DBM:
    """Open a model file, or the folder of a run of ``lcd train``, as the estimator that suits it."""
    model = Model.load(path)
    if model.classes:
        return RBMClassifier._holding(model)
    if model.kind == "RBM":
        return RBM._holding(model)
    return DBN._holding(model) if model.kind == "DBN" else DBM._holding(model)


def fetch(name: str) -> None:
    """Download a named data set, such as ``"mnist"``, whose name then serves as ``X``."""
    run(lambda monitor: java("datasets.NamedSets").from_(java("java.lang.System").getenv()).fetch(name, monitor))


def known_settings(plugins: Sequence[PathLike] = ()) -> pd.DataFrame:
    """List the keys that an estimator's ``settings`` may have, with those of the jars in some folders."""
    found = run(lambda _: _settings.catalogue(tuple(map(str, plugins))))
    rows = {
        str(setting.key()): (
            _settings.PARAMETERS.get(str(setting.key()), ""),
            str(setting.defaultValue().orElse("")),
            str(setting.help()),
            str(setting.expected()),
        )
        for setting in found.all
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["parameter", "default", "meaning", "values"])


def backend() -> str:
    """Name the kernels in use, such as ``"vector-256"`` or ``"scalar"``. All give the same bits."""
    return str(java("core.Lcd").backend())
