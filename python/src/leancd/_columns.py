"""A frame's columns as numbers and text, and the way back."""

import datetime
import unicodedata
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

Column: TypeAlias = "pd.Series[Any]"
Floats: TypeAlias = NDArray[np.float64]

GAP = "?"
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_LARGEST_EXACT = 2**53


def typed(column: Column) -> Column:
    """The column, with a proper dtype if it holds objects that are all of one kind."""
    if isinstance(column.dtype, pd.SparseDtype):
        return pd.Series(column.to_numpy(), column.index, name=column.name)
    if types.is_complex_dtype(column):
        raise ValueError(f"Complex data not supported, as in column {column.name!r}; give real numbers.")
    if column.dtype != object:
        return column
    kind = types.infer_dtype(column, skipna=True)
    if kind == "boolean":
        return column.astype("boolean")
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
        numbers: Column = pd.to_numeric(column.where(column.notna(), np.nan))
        return numbers
    if kind in ("date", "datetime", "datetime64"):
        return pd.to_datetime(column)
    for cell in column if kind.startswith(("mixed", "unknown")) else ():
        if not types.is_scalar(cell):
            raise TypeError(
                f"Column {column.name!r} holds a {type(cell).__name__}, but each cell of the argument must be a "
                "string, a date or a number."
            )
    return column


def is_number(column: Column) -> bool:
    """Whether a float holds each cell."""
    if types.is_integer_dtype(column):
        return not (column.abs() >= _LARGEST_EXACT).any()
    return types.is_numeric_dtype(column) or types.is_timedelta64_dtype(column)


def numbers(column: Column) -> Floats:
    own = column.dt.total_seconds() if types.is_timedelta64_dtype(column) else column
    return np.asarray(own.to_numpy(np.float64, na_value=np.nan))


def spell(value: object) -> str:
    """A cell as LCD keeps it."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    if isinstance(value, datetime.timedelta):
        return spell(value.total_seconds())
    return unicodedata.normalize("NFC", value.decode() if isinstance(value, bytes) else str(value)).strip()


def coded(column: Column) -> tuple[Floats, list[str]]:
    """Each cell's place among the column's different texts, or NaN for a gap; and those texts."""
    codes, values = pd.factorize(column)
    # An index of dates leaves out the time if none has one.
    words = list(values.astype(str)) if isinstance(values, pd.DatetimeIndex) else [spell(value) for value in values]
    return np.where(codes < 0, np.nan, codes), words


def restored(values: Floats, texts: NDArray[np.object_] | None, dtype: Any) -> Column:
    """A column of the model's cells, of the given dtype if that can hold them."""
    if texts is not None and types.is_bool_dtype(dtype) and not isinstance(dtype, pd.CategoricalDtype):
        values = np.where(np.isnan(values), pd.Series(texts).str.lower().map(_TRUTHS).to_numpy(np.float64), values)
    if isinstance(dtype, pd.CategoricalDtype):
        return _categories(pd.Series(values) if texts is None else _words(texts), dtype)
    if types.is_datetime64_any_dtype(dtype):
        moments = pd.to_datetime(pd.Series(np.round(values * 1e6)), unit="us", utc=True)
        dates: Column = moments.dt.tz_convert(getattr(dtype, "tz", None)).astype(dtype)
        return dates
    if types.is_timedelta64_dtype(dtype):
        return pd.to_timedelta(pd.Series(values), unit="s")
    if texts is None or types.is_numeric_dtype(dtype):
        return _numbers(values, texts, dtype)
    words = _words(texts)
    return words.astype(dtype) if isinstance(dtype, pd.StringDtype | pd.PeriodDtype) else words


def filled(original: Column, gaps: NDArray[np.bool_], own: Column) -> Column:
    """The user's cells, with those of ``own`` in their gaps. Both are numbered from 0."""
    if gaps.all():
        return own
    if original.dtype != object and is_number(original):
        return own.where(gaps, original.astype(own.dtype))
    objects = original.astype(object)
    if original.dtype != object:
        return own.where(gaps, objects)
    if types.infer_dtype(original) == "date":
        own = own.dt.date
    known = {spell(cell): cell for cell in original[~gaps].unique()}
    return objects.where(
        ~gaps, pd.Series([known.get(spell(cell), cell) for cell in own[gaps]], own.index[gaps], object)
    )


def holds(dtype: Any, values: Floats) -> bool:
    """Whether a dtype of numbers loses nothing of these that matters."""
    if types.is_float_dtype(dtype) or not types.is_numeric_dtype(dtype):
        return types.is_float_dtype(dtype)
    plain = np.dtype(getattr(dtype, "numpy_dtype", dtype))
    known = values if isinstance(dtype, np.dtype) else values[~np.isnan(values)]
    with np.errstate(invalid="ignore"):
        return bool((known.astype(plain) == known).all())


def guessed(values: Floats, texts: NDArray[np.object_] | None, kind: str) -> Any:
    """The dtype for a column that Python has never seen, from what LCD took it for."""
    if texts is None:
        return np.dtype(np.float64)
    if kind == "yes/no" and set(texts) <= {"True", "False", GAP}:
        return np.dtype(bool)
    if kind == "category" or (np.isnan(values) & (texts != GAP)).any():
        return np.dtype(object)
    return np.dtype("datetime64[us]" if kind == "date" else np.int64)


def _numbers(values: Floats, texts: NDArray[np.object_] | None, dtype: Any) -> Column:
    column = pd.Series(values)
    if texts is not None and (words := np.isnan(values) & (texts != GAP)).any():
        return column.astype(object).where(~words, pd.Series(texts, dtype=object))
    if texts is not None and types.is_integer_dtype(dtype) and (np.abs(values) >= _LARGEST_EXACT).any():
        whole = pd.Series([None if text == GAP else int(text) for text in texts], dtype=object)
        return whole.astype(dtype) if holds(dtype, values) else whole
    return column.astype(dtype) if holds(dtype, values) else column


def _words(texts: NDArray[np.object_]) -> Column:
    return pd.Series(np.where(texts == GAP, np.nan, texts), dtype=object)


def _categories(cells: Column, dtype: pd.CategoricalDtype) -> Column:
    own = {spell(category): category for category in dtype.categories}
    values = cells.map(lambda cell: own.get(spell(cell), cell), na_action="ignore")
    others = [value for value in values.dropna().unique() if value not in dtype.categories]
    return values.astype(pd.CategoricalDtype([*dtype.categories, *others], dtype.ordered) if others else dtype)
