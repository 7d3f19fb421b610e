"""Whatever a user may give as rows, on its way to LCD's loader."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types
from scipy import sparse
from sklearn.utils import check_array

from . import _buffers, _columns
from ._buffers import Shared
from ._jvm import java, located
from ._messages import LCDWarning, warn

_MOST_COLUMNS_OF_A_TABLE = 64
_SETTINGS_THAT_DECIDE = ("visible", "data.range", "data.scale-by", "data.alphabet")


class Data:
    """Rows with options for reading them, to be given in place of ``X``.

    Parameters
    ----------
    source : path, name of a data set, array, sparse matrix or frame
    **options
        LCD's ``data.*`` settings, without the prefix and with underscores. Positions count from 1.

    Examples
    --------
    >>> test_rows = Data("digits.mat", variable="testdata", pixel_order="columns")
    """

    def __init__(self, source: Any, **options: Any) -> None:
        self.source = source
        self.options = options

    def __repr__(self) -> str:
        return f"Data({', '.join([repr(self.source), *(f'{key}={value!r}' for key, value in self.options.items())])})"


@dataclass(frozen=True)
class Source:
    """A file, a matrix of numbers or a frame."""

    given: Any
    options: dict[str, Any] = field(default_factory=dict)
    path: str | None = None
    matrix: Any = None
    frame: pd.DataFrame | None = None
    labels: "pd.Series[Any] | None" = None

    @classmethod
    def of(cls, rows: Any) -> Self:
        if isinstance(rows, cls):
            return rows
        if isinstance(rows, Data):
            options = {f"data.{key.replace('_', '-')}": value for key, value in rows.options.items()}
            return replace(cls.of(rows.source), options=options)
        if isinstance(rows, str | os.PathLike):
            return cls(rows, path=located(rows))
        if isinstance(rows, pd.DataFrame):
            return cls(rows, frame=_typed(rows))
        if isinstance(rows, np.ma.MaskedArray):
            rows = np.where(np.ma.getmaskarray(rows), np.nan, rows.data.astype(np.result_type(rows, np.float32)))
        array = check_array(rows, accept_sparse="csr", dtype=None, ensure_all_finite=False, input_name="X")
        if array.dtype.kind in "biuf":
            return cls(array, matrix=array)
        # In a list of words and numbers, NumPy makes words of all.
        array = np.asarray(rows, object) if isinstance(rows, list | tuple) else array
        return cls(array, frame=_typed(pd.DataFrame(array)))

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = (self.matrix if self.frame is None else self.frame).shape
        return rows, columns

    @property
    def names(self) -> list[str]:
        """Those of a frame's columns, if all are text."""
        columns = [] if self.frame is None else list(self.frame.columns)
        return columns if all(isinstance(name, str) for name in columns) else []

    @property
    def index(self) -> "pd.Index[Any] | None":
        """That of a frame, whose results are frames too."""
        return self.given.index if isinstance(self.given, pd.DataFrame) else None

    def copy(self) -> Self:
        """One that the user cannot change. A frame's cells are copied whenever they are shared."""
        return self if self.matrix is None else replace(self, matrix=self.matrix.copy())

    def aligned(self, columns: list[Hashable], needed: list[Hashable]) -> Self:
        """A frame with its columns in a training frame's order, since LCD knows only names that are trimmed text."""
        assert self.frame is not None
        own: list[Hashable] = list(self.frame.columns)
        if own == columns:
            return self
        if absent := [name for name in needed if name not in self.frame.columns]:
            if self.names or own == list(range(len(own))):
                return self
            raise ValueError(f"X lacks the model's column {absent[0]!r}; rename or add it, or give X.to_numpy().")
        if not self.names:
            return replace(self, frame=self.frame.reindex(columns=columns))
        first = self.frame.columns.get_indexer(pd.Index(columns))
        order = dict.fromkeys([*first[first >= 0], *range(len(own))])
        return replace(self, frame=self.frame.iloc[:, list(order)])

    def defaults(self, given: dict[str, Any]) -> dict[str, Any]:
        """The settings that the dtypes and values of cells in memory suggest, beside the given ones."""
        if self.path is not None:
            return {}
        scaled = given.get("data.scale") or given.get("data.binarize", "none") != "none"
        undecided = not scaled and given.keys().isdisjoint(_SETTINGS_THAT_DECIDE)
        visible = self._visible() if undecided else given.get("visible")
        if visible != "table":
            return {"visible": visible} if visible else {}
        return {"visible": visible} | self._categories(given)

    def _visible(self) -> str:
        if not self._is_numbers():
            return "table"
        cells: Any = self.matrix if self.frame is None else self._cells(False)[0]
        values: Any = cells.data if sparse.issparse(cells) else cells
        if np.fmin.reduce(values, None, initial=0) >= 0 and np.fmax.reduce(values, None, initial=0) <= 1:
            return "binary"
        if not sparse.issparse(cells) and _are_spins(values):
            return "binary"
        if self.shape[1] <= _MOST_COLUMNS_OF_A_TABLE:
            whole = _is_whole(cells.toarray() if sparse.issparse(cells) else cells)
            return "table" if whole.all(axis=0).any() else "gaussian"
        if _is_whole(values[:10_000] if values.ndim == 1 else values[:100]).all():
            message = (
                "X holds whole numbers beyond 0..1, which are taken for measurements; visible='gaussian' confirms "
                "that. For grey levels add scale=True or binarize='threshold', and for codes visible='categorical'."
            )
            warn(LCDWarning(message, "whole-numbers"))
        return "gaussian"

    def _categories(self, given: dict[str, Any]) -> dict[str, Any]:
        """The columns whose dtype says that they are categories, unless the settings speak of them."""
        named = [given.get(key, []) for key in ("data.categories", "data.numbers", "data.dates")]
        lists = [own.split(",") if isinstance(own, str) else np.atleast_1d(own).tolist() for own in named]
        taken = {str(item).strip() for items in lists for item in items}
        places = [
            f"{place}-{place}"
            for place, (name, dtype) in enumerate({} if self.frame is None else self.frame.dtypes.items(), 1)
            if isinstance(dtype, pd.CategoricalDtype) and taken.isdisjoint((str(name), str(place)))
        ]
        return {"data.categories": [*lists[0], *places]} if places else {}

    def share(self, as_states: bool) -> Shared:
        """The cells as a ``MemoryTable``. ``as_states`` keeps True and False as the words that a file has."""
        if self.frame is None:
            shared = _buffers.table(self.matrix)
        else:
            cells, words = self._cells(as_states)
            shared = _buffers.table(cells, self.names, words if any(words) else None)
        if self.labels is None:
            return shared
        codes, classes = _columns.coded(self.labels)
        labels = _buffers.table(codes[:, np.newaxis], [str(self.labels.name)], [classes])
        return Shared(java("python.internal.LabelledTable")(shared.java, labels.java), shared.arrays + labels.arrays)

    def _is_numbers(self) -> bool:
        return self.frame is None or all(_columns.is_number(column) for _, column in self.frame.items())

    def _cells(self, as_states: bool) -> tuple[NDArray[Any], list[list[str]]]:
        assert self.frame is not None
        if not as_states and _is_plain(self.frame):
            return np.array(self.frame.to_numpy(np.result_type(*set(self.frame.dtypes))), order="C"), []
        cells = np.empty(self.frame.shape)
        words: list[list[str]] = []
        for place, (_, column) in enumerate(self.frame.items()):
            plain = _columns.is_number(column) and not (as_states and types.is_bool_dtype(column))
            cells[:, place], own = (_columns.numbers(column), []) if plain else _columns.coded(column)
            words.append(own)
        return cells, words


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    if frame.empty:
        raise ValueError(f"X has the shape {frame.shape}; give at least one row and one column.")
    if frame.columns.has_duplicates:
        raise ValueError(f"X has several columns named {frame.columns[frame.columns.duplicated()][0]!r}; rename them.")
    if len({isinstance(name, str) for name in frame.columns}) > 1:
        raise TypeError("Only some of the names of X's columns are text; use X.rename(columns=str).")
    if _is_plain(frame):
        return frame
    plain = frame.reset_index(drop=True)
    return pd.concat([_columns.typed(column) for _, column in plain.items()], axis=1).set_axis(frame.columns, axis=1)


def _is_plain(frame: pd.DataFrame) -> bool:
    return all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in set(frame.dtypes))


def _are_spins(cells: Any) -> bool:
    """The first row settles most arrays, without a copy of all."""
    return all(((part == 1) | (part == -1) | np.isnan(part)).all() for part in (cells[:1], cells))


def _is_whole(cells: NDArray[Any]) -> NDArray[np.bool_]:
    return np.ones(cells.shape, bool) if cells.dtype.kind != "f" else np.isnan(cells) | (cells == np.round(cells))


class Loading:
    """Gives a job's sources to a Java ``DataLoader``, and keeps their memory alive."""

    def __init__(self, plugins: Any, monitor: Any, as_states: bool) -> None:
        self.loader = java("datasets.DataLoader").create(plugins, monitor)
        self._as_states = as_states
        self._shared: list[Shared] = []

    def add(self, name: str, source: Source) -> str:
        """Return what a setting should call the source."""
        if source.path is not None:
            return source.path
        self._shared.append(source.share(self._as_states))
        self.loader = self.loader.withTable(name, self._shared[-1].java)
        return name

    def settings(self, name: str, source: Source, sample_weight: Any = None) -> dict[str, Any]:
        """Return the settings that name the source and its weights."""
        settings = {"data.path": self.add(name, source)}
        if sample_weight is not None:
            weights = np.asarray(sample_weight, np.float64)
            if weights.ndim != 1:
                raise ValueError(f"sample_weight has the shape {weights.shape}; give one number for each row.")
            settings["data.weight-file"] = self.add("sample_weight", Source.of(weights[:, np.newaxis]))
        return settings
