"""Lets Java read and write NumPy's memory in place."""

import ctypes
from dataclasses import dataclass
from typing import Any

import jpype
import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._jvm import java, to_java

_PIECE_BYTES = 1 << 30
_NATIVE = tuple(np.dtype(name) for name in ("u1", "i1", "i4", "i8", "f4", "f8"))


@dataclass(frozen=True)
class Shared:
    """A Java object, and the arrays that must live for as long as it is used.

    Java gets only their addresses: if it held them, they would stay until its next full collection.
    """

    java: Any
    arrays: tuple[NDArray[Any], ...]


def _native(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype == bool:
        array = array.view(np.uint8)
    small = array.dtype.itemsize <= 2
    dtype = array.dtype if array.dtype in _NATIVE else np.float32 if small else np.float64
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def flat(array: NDArray[Any]) -> Any:
    """Java's view of a contiguous array, in pieces of whole rows."""
    row_bytes = max(1, array[:1].nbytes)
    step = max(1, _PIECE_BYTES // row_bytes) * row_bytes
    pieces = [
        jpype.nio.convertToDirectBuffer(
            (ctypes.c_char * min(step, array.nbytes - offset)).from_address(array.ctypes.data + offset)
        )
        for offset in range(0, array.nbytes, step)
    ]
    return java("python.internal.Flat")(f"{array.dtype.kind.upper()}{array.dtype.itemsize}", pieces)


def table(cells: Any, names: list[str] | None = None, words: list[list[str]] | None = None) -> Shared:
    """A ``MemoryTable`` of a matrix, dense or CSR. ``words`` has the texts that each column's cells number."""
    shape_and_names = (*cells.shape, to_java(names or []))
    if isinstance(cells, np.ndarray):
        cells = _native(cells)
        return Shared(java("python.internal.DenseTable")(flat(cells), *shape_and_names, to_java(words or [])), (cells,))
    arrays = tuple(_native(part) for part in (cells.indptr, cells.indices, cells.data))
    return Shared(java("python.internal.SparseTable")(*map(flat, arrays), *shape_and_names), arrays)


def unit_rows(cells: Any) -> Shared:
    """A ``DataSet`` of a matrix whose cells need no preprocessing."""
    shared = table(cells)
    return Shared(java("python.internal.UnitRows").of(shared.java), shared.arrays)


def collect(rows: Any, shape: tuple[int, int], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """An array of a Java stream of rows, or of predictions."""
    array = np.empty(shape, dtype)
    java("python.internal.Results").fill(flat(array), rows)
    return array


def features(inference: Any, rows: Any, width: int, dtype: DTypeLike) -> NDArray[Any]:
    """An array of the features of a ``DataSet``."""
    array = np.empty((rows.rows(), width), dtype)
    inference.transform(rows, java("python.internal.Results").into(flat(array)))
    return array
