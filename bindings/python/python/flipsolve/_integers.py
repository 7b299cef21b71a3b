"""Rows as integers or as lists of positions, and the XOR sums of some integers."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from . import _core
from ._operands import LONGEST_SPARSE_SIDE, Matrix, MatrixLike, Packed, Sparse, as_count, as_operand

_WIDEST = 2**63 - 1


def from_ints(rows: Iterable[int], cols: int | None = None) -> Matrix:
    """A row for each integer, with bit j in column j. It stays packed, and every call takes it.

    Args:
        cols: The width. By default the longest integer sets it.

    >>> import flipsolve
    >>> flipsolve.rank(from_ints([12, 10, 6, 7]))
    3
    """
    numbers = _naturals("rows", rows)
    width = max(numbers, default=0).bit_length()
    ncols = width if cols is None else as_count("cols", cols, 0, _WIDEST)
    if width > ncols:
        index = next(index for index, row in enumerate(numbers) if row >> ncols)
        raise ValueError(
            f"rows[{index}] has {numbers[index].bit_length()} bits, but cols is {cols}"
        )
    size = (ncols + 63) // 64 * 8
    _core.check_memory(max(1, len(numbers)) * size)
    words = np.empty(len(numbers) * size // 8, "<u8")
    view = words.view(np.uint8).data
    for index, row in enumerate(numbers):
        view[index * size : (index + 1) * size] = row.to_bytes(size, "little")
    return Matrix(Packed((len(numbers), ncols), words.astype(np.uint64, copy=False)))


def from_positions(rows: Iterable[Iterable[int]], cols: int | None = None) -> Matrix:
    """A row for each list of the columns of its ones, from 0. It stays sparse.

    Args:
        cols: The width. By default the last position sets it.

    >>> from_positions([[0, 2], [1]]).toarray()
    array([[1, 0, 1],
           [0, 1, 0]], dtype=uint8)
    """
    lists = [_naturals(f"rows[{index}]", row) for index, row in enumerate(rows)]
    width = max(chain.from_iterable(lists), default=-1) + 1
    ncols = width if cols is None else as_count("cols", cols, 0, _WIDEST)
    for index, row in enumerate(lists):
        if width > ncols and max(row, default=-1) >= ncols:
            raise ValueError(f"rows[{index}] has position {max(row)}, but cols is {cols}")
        if len(set(row)) < len(row):
            raise ValueError(f"rows[{index}] has a position twice")
    _core.check_memory(min(ncols, _WIDEST) // 8)
    as_count("the width", ncols, 0, LONGEST_SPARSE_SIDE)
    owners = np.repeat(np.arange(len(lists), dtype=np.uint32), list(map(len, lists)) or 0)
    positions = np.fromiter(chain.from_iterable(lists), np.uint32, len(owners))
    return Matrix(Sparse("rows", (len(lists), ncols), owners, positions))


def to_ints(a: MatrixLike) -> list[int]:
    """An integer for each row, with column j as bit j. A vector is one row.

    >>> to_ints([[1, 0, 1], [0, 1, 0]])
    [5, 2]
    """
    matrix = as_operand("a", a, (2, 1))
    nrows, ncols = (1, *matrix.shape)[-2:]
    size, data = (ncols + 63) // 64 * 8, _core.pack_words(matrix).astype("<u8", copy=False)
    view = data.view(np.uint8).data
    return [int.from_bytes(view[row * size : (row + 1) * size], "little") for row in range(nrows)]


class XorBasis:
    """The values that XOR makes of some integers of any length. ``value in basis`` tests one.

    >>> basis = XorBasis([9, 5, 12, 2])
    >>> basis.rank, basis.max(), basis.nth(2), 1 in basis
    (3, 14, 5, False)
    >>> basis.subset(14)
    [0, 1, 3]
    """

    def __init__(self, ints: Iterable[int] = ()) -> None:
        self._span = _core.Span()
        # The numbers so far, and the indices of the independent ones.
        self._ints: list[int] = []
        self._kept: list[int] = []
        for value in _naturals("ints", ints):
            self.add(value)

    def __repr__(self) -> str:
        return f"<XorBasis of rank {self.rank}>"

    def __reduce__(self) -> tuple[type[XorBasis], tuple[list[int]]]:
        return XorBasis, (self._ints,)

    def __contains__(self, value: int) -> bool:
        return operator.index(value) >= 0 and self._span.contains(operator.index(value))

    def add(self, value: int) -> bool:
        """Takes one more integer, and says whether the earlier ones could not make it."""
        if is_new := self._span.add(number := _natural("value", value)):
            self._kept.append(len(self._ints))
        # A dependent one only holds its place.
        self._ints.append(number if is_new else 0)
        return is_new

    @property
    def rank(self) -> int:
        """The number of independent integers. They make ``2 ** rank`` values."""
        return len(self._kept)

    def max(self) -> int:
        """The greatest value."""
        return self.nth((1 << self.rank) - 1)

    def nth(self, k: int) -> int:
        """The value that has `k` smaller ones. ``nth(0)`` is 0, the XOR of nothing."""
        if (index := operator.index(k)) < 0 or (value := self._span.nth(index)) is None:
            raise IndexError(f"k is outside 0 to 2**{self.rank} - 1")
        return value

    def subset(self, value: int) -> list[int]:
        """The indices of some integers whose XOR is `value`, counting all that were added."""
        if (chosen := self._span.subset(_natural("value", value))) is None:
            raise ValueError("no subset has this XOR")
        return [self._kept[index] for index in chosen]


def _naturals(name: str, values: Any) -> list[int]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} is {reprlib.repr(values)}; expected a list of integers")
    return [
        value if type(value) is int and value >= 0 else _natural(f"{name}[{index}]", value)
        for index, value in enumerate(values)
    ]


def _natural(name: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {reprlib.repr(value)}; expected an integer") from None
    if number < 0:
        raise ValueError(f"{name} is negative; expected an integer from 0")
    return number
