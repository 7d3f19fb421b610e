"""An estimator's parameters as LCD's settings, and which job each is for."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from sklearn.utils import check_random_state

from ._jvm import java, java_path, located, to_java

PARAMETERS = {
    "hidden": "n_components",
    "hidden-type": "hidden_type",
    "visible": "visible",
    "symmetric": "symmetric",
    "trainer": "trainer",
    "k": "k",
    "epochs": "n_iter",
    "batch": "batch_size",
    "rate": "learning_rate",
    "momentum": "momentum",
    "weight-decay": "weight_decay",
    "data.scale": "scale",
    "data.binarize": "binarize",
    "data.validation-fraction": "validation_fraction",
    "seed": "random_state",
    "threads": "n_jobs",
}

OF_A_SEARCH = {"tune.minutes": "minutes", "tune.trials": "trials", "tune.seeds": "seeds"}

_OF_STAGES = ("layers.", "joint.")
_FILES = ("data.validation", "data.label-file", "data.weight-file")
_OF_FOLDERS = ("out", "report")


def as_java(values: Mapping[str, Any]) -> Any:
    files = {key: located(values[key]) for key in _FILES if isinstance(values.get(key), str | os.PathLike)}
    return java("api.Settings").of(to_java({**values, **files}))


def flattened(settings: Mapping[str, Any] | None, prefix: str = "") -> dict[str, Any]:
    """Nested dicts as dotted keys, without those whose value is None."""
    if not isinstance(settings, Mapping | None):
        raise ValueError(f"settings is {settings!r}; give a dict, such as {{'l1': 0.001}}.")
    flat = {}
    for name, value in (settings or {}).items():
        key = prefix + str(name).replace("_", "-")
        flat.update(flattened(value, key + ".") if isinstance(value, Mapping) else {key: value})
    return {key: value for key, value in flat.items() if value is not None}


def seed(random_state: Any) -> int:
    """A whole number is the command line's seed; anything else gives one."""
    if isinstance(random_state, Integral):
        return int(random_state)
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31 - 1))
    try:
        return int(check_random_state(random_state).randint(2**31 - 1))
    except ValueError:
        raise ValueError(f"random_state is {random_state!r}; give a whole number, a generator or None.") from None


def threads(n_jobs: Any) -> dict[str, Any]:
    """Unless told otherwise, keep to the limit that joblib sets in its workers."""
    if n_jobs is None:
        limit = os.environ.get("OMP_NUM_THREADS", "")
        return {"threads": int(limit)} if limit.isdigit() and int(limit) > 0 else {}
    return {"threads": effective_n_jobs(n_jobs) if isinstance(n_jobs, Integral) and int(n_jobs) < 0 else n_jobs}


@dataclass(frozen=True)
class Catalogue:
    """Some plugins, and the settings that each kind of job takes with them."""

    plugins: Any
    all: Any
    keys: dict[str, frozenset[str]]

    def check(self, values: Mapping[str, Any]) -> None:
        """Refuse unknown keys and bad values. The engine checks a stage's own."""
        for key in _OF_FOLDERS:
            if key in values:
                raise ValueError(
                    f"settings[{key!r}] is for the command line's folder; leave it out, and call save() or "
                    "report_.save()."
                )
        own = as_java({key: value for key, value in values.items() if not key.startswith(_OF_STAGES)})
        own.requireKnown(self.all)
        own.resolve(self.all)

    def of(self, job: str, values: Mapping[str, Any]) -> Any:
        """Those of the values that are for one kind of job."""
        stages = _OF_STAGES if job == "training" else ()
        return as_java({key: value for key, value in values.items() if key in self.keys[job] or key.startswith(stages)})


def catalogue_for(values: Mapping[str, Any]) -> Catalogue:
    folders = values.get("plugins", ())
    return catalogue(tuple(map(str, [folders] if isinstance(folders, str | os.PathLike) else folders)))


@cache
def catalogue(folders: tuple[str, ...]) -> Catalogue:
    plugins = java("api.spi.Plugins").withJarsIn(java("java.util.ArrayList")([java_path(folder) for folder in folders]))
    text = java("api.Setting").text
    jobs = {
        "training": java("core.Training").knownSettings(plugins),
        "data": java("datasets.DataLoader").create(plugins, java("api.Monitor").SILENT).knownSettings(),
        "inference": java("core.Inference").knownSettings(plugins),
        "evaluation": java("core.Evaluation").knownSettings(),
        "check": java("core.Check").knownSettings(plugins),
        "report": java("cli.Report").knownSettings(),
        "python": [
            text("init.model", "A model file or a run's folder, whose weights and preprocessing fit starts from"),
            text("plugins", "Folders of plugin jars").list(),
        ],
    }
    return Catalogue(
        plugins,
        java("java.util.ArrayList")([setting for settings in jobs.values() for setting in settings]),
        {job: frozenset(str(setting.key()) for setting in settings) for job, settings in jobs.items()},
    )
