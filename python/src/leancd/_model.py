"""A Java model that can be pickled, and what is worked out from it once."""

import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import jpype
import numpy as np
from numpy.typing import NDArray

from ._jobs import run
from ._jvm import from_java, java, java_path

PathLike: TypeAlias = str | os.PathLike[str]


class Layer(NamedTuple):
    """One RBM's parameters, as read-only arrays."""

    components: NDArray[np.float32]
    """The weights, with a row for each hidden unit."""

    intercept_visible: NDArray[np.float32]
    intercept_hidden: NDArray[np.float32]


class Model:
    def __init__(self, model: Any) -> None:
        vars(self)["java"] = model
        self.log_z: dict[str, tuple[float, str]] = {}
        """Its value and any warning, by the settings that found it."""

    @classmethod
    def load(cls, path: PathLike) -> Self:
        file = Path(path).expanduser()
        file = file / "model.safetensors" if file.is_dir() else file
        if not file.exists():
            raise FileNotFoundError(f"There is no {file}; name a model file, or the folder of a finished run.")
        return cls(run(lambda _: java("core.ModelFiles").load(java_path(file))))

    @classmethod
    def of(cls, layer: Layer) -> Self:
        """A binary RBM."""
        weights, visible, hidden = (
            jpype.JArray.of(np.ascontiguousarray(part, np.float32)) for part in (layer[0].T, layer[1], layer[2])
        )
        units = java("api.Units").binary(len(visible))
        return cls(run(lambda _: java("api.Model").of(java("api.Rbm")(units, weights, visible, hidden))))

    def save(self, path: PathLike) -> None:
        run(lambda _: java("core.ModelFiles").save(self.java, java_path(Path(path))))

    def __getstate__(self) -> dict[str, Any]:
        return {"content": self.content, "log_z": self.log_z}

    # Each of these two is made from the other, so that unpickling does not start Java.
    @cached_property
    def java(self) -> Any:
        return run(lambda _: java("core.ModelFiles").read(java("java.io.ByteArrayInputStream")(self.content)))

    @cached_property
    def content(self) -> bytes:
        stream = java("java.io.ByteArrayOutputStream")()
        java("core.ModelFiles").write(self.java, stream)
        return bytes(memoryview(stream.toByteArray()))

    @cached_property
    def inference(self) -> Any:
        return java("core.Inference").of(self.java)

    @cached_property
    def preprocessing(self) -> Any:
        return java("datasets.Preprocessing").of(self.java)

    @cached_property
    def kind(self) -> str:
        return str(self.java.kind())

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(int(layer.hiddenSize()) for layer in self.java.layers())

    def features(self, values: Mapping[str, Any]) -> int:
        """The units of the layer that these settings have ``transform`` give."""
        return self.sizes[int(values.get("transform.layer", -1))]

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(
            Layer(_frozen(rbm.weights()).T, _frozen(rbm.visibleBias()), _frozen(rbm.hiddenBias()))
            for rbm in self.java.layers()
        )

    @cached_property
    def potential(self) -> dict[str, NDArray[np.float32]]:
        rbm = self.java.bottom()
        names = (str(name).removeprefix("hidden_") for name in rbm.hiddenType().parameters())
        return dict(zip(names, map(_frozen, rbm.potential()), strict=True))

    def sigmas(self) -> NDArray[np.float64]:
        return np.array(java("python.internal.Results").sigmas(self.java.bottom().visible()))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Those that it was trained with, if it says."""
        return dict(json.loads(str(self.java.metadata().getOrDefault("settings", "{}"))))

    @cached_property
    def columns(self) -> list[str]:
        return list(from_java(self.preprocessing.columnNames()))

    @property
    def unit_names(self) -> list[str]:
        return list(from_java(self.preprocessing.unitNames()))

    @cached_property
    def is_named(self) -> bool:
        return self.columns != [f"v{place + 1}" for place in range(len(self.columns))]

    @cached_property
    def kinds(self) -> list[str]:
        """What each column of a table was taken for."""
        return list(from_java(self.preprocessing.kinds()))

    @cached_property
    def classes(self) -> list[str]:
        return list(from_java(self.preprocessing.classes()))

    @cached_property
    def target(self) -> str:
        return str(self.preprocessing.target().orElse(""))

    @cached_property
    def has_states(self) -> bool:
        """Whether its columns are categories or a table's, and not numbers."""
        return not self.java.bottom().visible().categories().isEmpty()

    @cached_property
    def log_jacobian(self) -> float:
        """What turns a log density of Gaussian units into one in the data's own units."""
        gaussian = self.java.bottom().visible().isContinuous()
        return float(self.preprocessing.logJacobian().orElse(0.0)) if gaussian else 0.0


def _frozen(array: Any) -> NDArray[np.float32]:
    copy = np.array(array, np.float32)
    copy.flags.writeable = False
    return copy
