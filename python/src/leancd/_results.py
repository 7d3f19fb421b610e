"""A model's rows in the data's own units, as arrays and frames like the user's."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from . import _columns
from ._buffers import flat
from ._columns import Column, Floats
from ._jvm import from_java, java
from ._model import Model
from ._sources import Source


@dataclass(frozen=True)
class Layout:
    """The rows in memory that a model was fitted to, without their cells."""

    columns: list[Hashable]
    dtypes: list[Any]
    modelled: list[int]
    is_frame: bool

    @classmethod
    def of(cls, source: Source, data: Any) -> Self:
        modelled = [position - 1 for position in from_java(data.columnPositions())]
        if source.frame is None:
            return cls(list(range(source.shape[1])), [source.matrix.dtype] * source.shape[1], modelled, False)
        return cls(list(source.frame.columns), list(source.frame.dtypes), modelled, source.index is not None)

    @property
    def modelled_columns(self) -> list[Hashable]:
        return [self.columns[place] for place in self.modelled]

    @property
    def other_columns(self) -> list[Hashable]:
        modelled = set(self.modelled)
        return [name for place, name in enumerate(self.columns) if place not in modelled]


@dataclass(frozen=True)
class Rows:
    """A column for each that the model has."""

    model: Model
    numbers: Floats
    texts: list[NDArray[np.object_]]
    """Empty under a model of numbers."""

    labels: NDArray[np.object_] | None

    @classmethod
    def written(cls, model: Model, count: int, write: Callable[[Any], None], labelled: bool = False) -> Self:
        """Those that ``write`` gives to a Java ``DataWriter``."""
        numbers = np.empty((count, len(model.columns)))
        codes = np.empty((count, model.has_states * len(model.columns) + labelled))
        sink = java("python.internal.Results")(flat(numbers), flat(codes), labelled)
        write(java("datasets.DataWriter").into(sink))
        texts = [np.array(words, object)[codes[:, at].astype(int)] for at, words in enumerate(from_java(sink.words()))]
        labels = texts.pop() if labelled else None
        return cls(model, numbers, texts, labels)

    def like(self, layout: Layout | None, index: "pd.Index[Any] | None" = None) -> pd.DataFrame | NDArray[Any]:
        """As the training rows were. A column that is not modelled is left out of a frame, and NaN in an array."""
        if layout is None:
            plain = not self.model.is_named and not self.model.has_states and index is None
            return self.numbers if plain else self._frame(list(self.model.columns), None, index)
        names, dtypes = layout.modelled_columns, [layout.dtypes[place] for place in layout.modelled]
        if layout.is_frame or index is not None:
            return self._frame(names, dtypes, index)
        if not all(map(types.is_numeric_dtype, layout.dtypes)):
            return self._frame(names, dtypes, None).reindex(columns=layout.columns).to_numpy()
        array = np.full((len(self.numbers), len(layout.columns)), np.nan)
        array[:, layout.modelled] = self.numbers
        same = len(set(layout.dtypes)) == 1 and _columns.holds(layout.dtypes[0], array)
        return array.astype(layout.dtypes[0], copy=False) if same else array

    def filling(self, source: Source, modelled: list[int], layout: Layout | None) -> pd.DataFrame | NDArray[Any]:
        """A copy of the rows in memory, with their gaps filled from these."""
        if source.frame is None and not np.isnan(self.numbers).any():
            array: NDArray[Any] = source.matrix.astype(np.float32 if source.matrix.dtype == np.float32 else np.float64)
            array[:, modelled] = np.where(np.isnan(array[:, modelled]), self.numbers, array[:, modelled])
            return array
        original = pd.DataFrame(source.given).reset_index(drop=True)
        typed = original if source.frame is None else source.frame.reset_index(drop=True)
        columns = dict(original.items())
        for column, place in enumerate(modelled):
            name = typed.columns[place]
            trained = None if layout is None else layout.dtypes[layout.modelled[column]]
            columns[name] = self._filled(columns[name], typed.iloc[:, place], column, trained)
        filled = pd.concat(columns.values(), axis=1).set_axis(original.columns, axis=1)
        return filled.to_numpy() if source.index is None else filled.set_axis(source.index)

    def _filled(self, original: Column, typed: Column, column: int, trained_dtype: Any) -> Column:
        gaps = typed.isna().to_numpy()
        # An empty column's dtype says nothing of what it is for.
        dtype = trained_dtype if gaps.all() else typed.dtype
        if not _columns.is_number(typed) and not types.is_datetime64_any_dtype(typed):
            # LCD hands a known cell back as it was, so one that changed was a word for a gap.
            spelled = typed.astype(object).map(_columns.spell)
            changed = spelled != self.texts[column] if self.texts else pd.to_numeric(spelled, errors="coerce").isna()
            gaps = gaps | changed.to_numpy()
        if not gaps.any():
            return original
        own = self._column(column, dtype)
        if dtype is not None and types.is_bool_dtype(dtype) and types.is_float_dtype(own):
            own = own.round().astype(dtype)
        return _columns.filled(original, gaps, own)

    def _frame(self, names: list[Hashable], dtypes: list[Any] | None, index: "pd.Index[Any] | None") -> pd.DataFrame:
        frame = pd.concat([self._column(at, dtypes and dtypes[at]) for at in range(len(names))], axis=1)
        frame = frame.set_axis(pd.Index(names), axis=1)
        return frame if index is None else frame.set_axis(index)

    def _column(self, column: int, dtype: Any) -> Column:
        numbers, texts = self.numbers[:, column], self.texts[column] if self.texts else None
        if dtype is None:
            dtype = _columns.guessed(numbers, texts, self.model.kinds[column] if self.model.kinds else "")
        return _columns.restored(numbers, texts, dtype)
