"""Whatever users pass as a matrix or a vector, in the few forms that Rust takes.

An array of an ordinary dtype goes through untouched, whatever its strides, and Rust checks its
entries while it packs them. Everything rarer is checked here, by numpy.
"""

from __future__ import annotations

import numbers
import operator
import reprlib
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeGuard, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

T = TypeVar("T")
Bits: TypeAlias = NDArray[np.uint8]
Shape: TypeAlias = tuple[int, ...]
Costs: TypeAlias = NDArray[np.float64] | None


class SparseLike(Protocol):
    """A matrix or an array of ``scipy.sparse``."""

    @property
    def shape(self) -> Shape: ...

    @property
    def format(self) -> str: ...

    def toarray(self) -> NDArray[Any]: ...


MatrixLike: TypeAlias = ArrayLike | SparseLike

_PACKED_BY_RUST = frozenset(map(np.dtype, "?bBhHiIlLqQfd"))
_KINDS = {1: "a vector", 2: "a matrix"}
LONGEST_SPARSE_SIDE = 2**32 - 1
_MATRICES = ("a", "b", "h", "css", "observables")
_OTHER_ROWS = (
    "Rows that are integers go through from_ints, and lists of columns through from_positions"
)
_LARGEST_COST = 2**32 - 1


class Dense(NamedTuple):
    name: str
    array: NDArray[Any]

    @property
    def shape(self) -> Shape:
        return self.array.shape


class Sparse(NamedTuple):
    """The places of the ones. Rust refuses a place that comes twice."""

    name: str
    shape: Shape
    rows: NDArray[np.uint32]
    cols: NDArray[np.uint32]


class Packed(NamedTuple):
    shape: Shape
    words: NDArray[np.uint64]


Operand: TypeAlias = Dense | Sparse | Packed


class Matrix:
    """A packed or sparse matrix from `from_ints` or `from_positions`, which every call takes."""

    def __init__(self, operand: Sparse | Packed) -> None:
        self._operand = operand

    def __repr__(self) -> str:
        return f"<Matrix of shape {self.shape}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.toarray(), dtype)

    @property
    def shape(self) -> Shape:
        """The numbers of rows and columns."""
        return self._operand.shape

    @property
    def T(self) -> Matrix:
        """The transpose."""
        operand, shape = self._operand, self.shape[::-1]
        if isinstance(operand, Sparse):
            return Matrix(Sparse(operand.name, shape, operand.cols, operand.rows))
        return Matrix(Packed(shape, _core.pack_columns(operand)))

    def toarray(self) -> Bits:
        """A ``uint8`` array with the same entries."""
        return _core.unpack(self._operand)


def as_operand(name: str, value: MatrixLike, ndims: Shape = (2,)) -> Operand:
    """The argument `name`, which has one of these numbers of axes. A sparse matrix stays sparse."""
    if type(value) is Matrix:
        return value._operand
    if type(value) is not np.ndarray and _is_sparse(value) and len(value.shape) > 1:
        _check_axes(name, value.shape, ndims)
        return _sparse(name, value)
    return as_dense(name, value, ndims)


def as_dense(name: str, value: MatrixLike, ndims: Shape) -> Dense:
    array = value if type(value) is np.ndarray else as_array(name, value)
    _check_axes(name, array.shape, ndims)
    if array.dtype in _PACKED_BY_RUST and array.flags.aligned:
        return Dense(name, array)
    if array.dtype.kind in "biuf" and array.dtype.itemsize <= 8:
        # The other byte order, an odd address, or half precision.
        dtype = np.float32 if array.dtype.char == "e" else array.dtype.newbyteorder("=")
        return Dense(name, array.astype(dtype))
    if (place := first_place(_are_no_bits(array))) is not None:
        raise not_a_bit(name, place, array[place])
    return Dense(name, _remainders(array))


def mod2(a: MatrixLike) -> Any:
    """Whole numbers, however large or negative, as 0 if even and 1 if odd.

    A sparse matrix comes back in its own format, and anything else as a ``uint8`` array.

    >>> mod2([[3, 2], [-1, 4]])
    array([[1, 0],
           [1, 0]], dtype=uint8)
    """
    if not _is_sparse(a):
        return _parities("a", as_array("a", a))
    entries = _summed(a)
    remainders = _remainders(entries.data)
    if (at := first_place(remainders > 1)) is not None:
        raise _not_whole("a", (entries.row[at], entries.col[at]), entries.data[at])
    entries.data = remainders
    entries.eliminate_zeros()
    return entries.asformat(a.format)


def as_vector(name: str, value: MatrixLike, length: int) -> Dense:
    """A vector with an entry for each of so many equations. One row or one column will do."""
    vector = as_dense(name, value, (1, 2))
    if vector.shape not in [(length,), (length, 1), (1, length)]:
        raise ValueError(
            f"{name} has shape {vector.shape}; expected a vector with an entry for each of the "
            f"{length} rows of a"
        )
    return Dense(name, vector.array.reshape(length))


def packed(value: T) -> T | Packed:
    """A dense matrix as a copy in an eighth of the room, and anything else as it is."""
    if isinstance(value, Dense) and len(value.shape) == 2:
        return Packed(value.shape, _core.pack_words(value))
    return value


def as_costs(value: ArrayLike | None, shape: Shape, is_signed: bool) -> Costs:
    """Costs of this shape, in reading order. They may be fractions."""
    if value is None:
        return None
    costs = as_array("costs", value)
    if costs.shape != shape:
        raise ValueError(f"costs has shape {costs.shape}; expected {shape}")
    least = -_LARGEST_COST if is_signed else 0
    if costs.dtype.kind in "biuf":
        # The limit is exact as a double, where a float32 would round it up.
        real = costs.astype(np.float64)
        fits = (least <= real) & (real <= _LARGEST_COST)
    else:
        reals: Any = (it if isinstance(it, numbers.Real) else np.nan for it in costs.flat)
        fits = np.fromiter((least <= it <= _LARGEST_COST for it in reals), bool).reshape(shape)
    if (place := first_place(~fits)) is not None:
        raise ValueError(
            f"{_entry_is('costs', place, costs[place])}; "
            f"expected a cost from {least} to {_LARGEST_COST}"
        )
    return costs.astype(np.float64).ravel()


def as_states(name: str, array: NDArray[Any], states: int) -> Bits:
    """Whole numbers below `states`, as bytes."""
    _parities(name, array)
    real = array if array.dtype.kind == "O" else array.real
    if (place := first_place((real < 0) | (real >= states))) is not None:
        raise ValueError(
            f"{_entry_is(name, place, array[place])}; expected a state from 0 to {states - 1}"
        )
    return real.astype(np.uint8)


def as_count(name: str, value: int, least: int, most: int) -> int:
    """A whole number within these bounds."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is {reprlib.repr(value)}; expected an integer")
    if not least <= (count := operator.index(value)) <= most:
        raise ValueError(f"{name} is {count}; expected {least} to {most}")
    return count


def as_array(name: str, value: Any) -> NDArray[Any]:
    """A plain array with exactly the numbers of `value`."""
    if _is_sparse(value):
        return np.asarray(value.toarray())
    if isinstance(value, np.ndarray):
        _check_subclass(name, value)
        return np.asarray(value)
    if isinstance(value, list | tuple):
        _check_rows(name, value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangle of numbers: {error}") from None
    # To give mixed entries one dtype, numpy rounds large integers, or makes text of them all.
    is_rounded = array.dtype.kind in "fc" and bool((abs(array) >= 2.0**53).any())
    return np.asarray(value, dtype=object) if is_rounded or array.dtype.kind in "SU" else array


def not_a_bit(name: str, place: Shape, entry: object) -> ValueError:
    """The error for an entry other than 0 and 1. Rust calls this too."""
    message = f"{_entry_is(name, place, entry)}; expected 0 or 1"
    if name in ("board", "target"):
        message += ", unless states= says that lights have more than two states"
    if name == "h" and _remainder(entry) < 2 and entry in (2, 3):
        message += ". If 0 to 3 stand for I, X, Y and Z, pass a list of Pauli strings, not an array"
    if _remainder(entry) < 2:
        message += f". If only even or odd matters, pass flipsolve.mod2({name})"
        if name in _MATRICES:
            message += f". {_OTHER_ROWS}"
    return ValueError(message)


def repeated_one(name: str, rows: NDArray[np.uint32], cols: NDArray[np.uint32]) -> ValueError:
    """The error for a place that comes twice. Rust calls this."""
    places, counts = np.unique(np.c_[rows, cols], axis=0, return_counts=True)
    return not_a_bit(name, tuple(places[counts.argmax()]), counts.max())


def _not_whole(name: str, place: Shape, entry: object) -> ValueError:
    return ValueError(f"{_entry_is(name, place, entry)}; expected a whole number")


def _entry_is(name: str, place: Shape, entry: object) -> str:
    shown = str(entry) if isinstance(entry, np.number) else reprlib.repr(entry)
    return f"{entry_name(name, place)} is {shown}"


def entry_name(name: str, place: Shape) -> str:
    return f"{name}[{', '.join(map(str, place))}]" if place else name


def first_place(marks: NDArray[np.bool_]) -> Shape | None:
    return tuple(map(int, np.unravel_index(marks.argmax(), marks.shape))) if marks.any() else None


def _check_axes(name: str, shape: Shape, ndims: Shape) -> None:
    if len(shape) not in ndims:
        found = f"has shape {shape}" if shape else "is a single value"
        kinds = " or ".join(_KINDS[ndim] for ndim in ndims)
        advice = f". {_OTHER_ROWS}" if len(shape) == 1 and name in _MATRICES else ""
        raise ValueError(f"{name} {found}; expected {kinds}{advice}")


def _check_rows(name: str, rows: Sequence[Any]) -> None:
    """Names the row that numpy would only call inhomogeneous, or would strip of its meaning."""
    if not rows or not (isinstance(rows[0], list | tuple) or getattr(rows[0], "ndim", 0) == 1):
        return
    for index, row in enumerate(rows):
        if isinstance(row, np.ndarray):
            _check_subclass(f"{name}[{index}]", row)
        if (length := operator.length_hint(row, -1)) != len(rows[0]):
            found = "is a single value" if length < 0 else f"has length {length}"
            message = f"{name}[{index}] {found}, but {name}[0] has length {len(rows[0])}"
            raise ValueError(f"{message}. {_OTHER_ROWS}" if name in _MATRICES else message)


def _check_subclass(name: str, array: Any) -> None:
    if is_of(array, "galois", "FieldArray") and type(array).order != 2:
        raise ValueError(f"{name} is over {type(array).name}; expected GF(2)")
    if np.ma.is_masked(array) and (place := first_place(np.ma.getmaskarray(array))) is not None:
        raise ValueError(f"{entry_name(name, place)} is masked; expected a number")


def is_of(value: object, module: str, *classes: str) -> bool:
    """``isinstance`` for a module that is no dependency. Whoever has such a value imported it."""
    found = sys.modules.get(module)
    return found is not None and isinstance(value, tuple(getattr(found, it) for it in classes))


def _is_sparse(value: object) -> TypeGuard[SparseLike]:
    module = sys.modules.get("scipy.sparse")
    return module is not None and bool(module.issparse(value))


def _sparse(name: str, matrix: Any) -> Sparse:
    if max(matrix.shape) > LONGEST_SPARSE_SIDE:
        raise ValueError(
            f"{name} has shape {matrix.shape}; a sparse side is at most {LONGEST_SPARSE_SIDE}"
        )
    entries = matrix.tocoo()
    # Adding up is slow, so it is left out where a repeated one can only be a mistake.
    if entries.dtype.kind == "b" or _are_no_bits(entries.data).any():
        entries = _summed(matrix)
        if (at := first_place(_are_no_bits(entries.data))) is not None:
            raise not_a_bit(name, (entries.row[at], entries.col[at]), entries.data[at])
    rows, cols = (it[entries.data == 1].astype(np.uint32) for it in (entries.row, entries.col))
    return Sparse(name, tuple(map(int, matrix.shape)), rows, cols)


def _summed(matrix: Any) -> Any:
    """A copy as coordinates, with repeated entries added up as scipy means them."""
    entries = matrix.tocoo(copy=True)
    if entries.dtype.kind in "iu" and entries.dtype.itemsize < 8:
        # A sum must not wrap around to 0 or 1.
        entries.data = entries.data.astype(np.int64)
    entries.sum_duplicates()
    return entries


def _are_no_bits(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind in "biufc":
        return np.asarray((array != 0) & (array != 1))
    if array.dtype.kind == "O":
        marks = (_remainder(entry) > 1 or entry not in (0, 1) for entry in array.flat)
        return np.fromiter(marks, bool).reshape(array.shape)
    return np.ones(array.shape, bool)


def _parities(name: str, array: NDArray[Any]) -> Bits:
    remainders = _remainders(array)
    if (place := first_place(remainders > 1)) is not None:
        raise _not_whole(name, place, array[place])
    return remainders


def _remainders(array: NDArray[Any]) -> Bits:
    """0 or 1 for each whole number, and 2 for anything else."""
    if array.dtype.kind in "biu":
        return array.astype(np.uint8) & np.uint8(1)
    if array.dtype.kind in "fc":
        with np.errstate(invalid="ignore"):
            remainders = abs(np.fmod(array.real, 2))
        is_whole = ((remainders == 0) | (remainders == 1)) & (array.imag == 0)
        return np.where(is_whole, remainders, 2).astype(np.uint8)
    if array.dtype.kind == "O":
        return np.fromiter(map(_remainder, array.flat), np.uint8, array.size).reshape(array.shape)
    return np.full(array.shape, 2, np.uint8)


def _remainder(entry: Any) -> int:
    try:
        whole = int(entry.real)
        return whole & 1 if whole == entry else 2
    except (AttributeError, TypeError, ValueError, ArithmeticError):
        return 2
