"""Elimination and products."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._decoding import decode
from ._operands import Bits, MatrixLike, Operand, as_operand, packed
from ._search import USUAL_LIMIT, Settings
from ._shards import Executor


def rank(a: MatrixLike) -> int:
    """The number of independent rows.

    >>> rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    2
    """
    return _core.rank(as_operand("a", a))


@overload
def rref(a: MatrixLike, transform: Literal[False] = False) -> Bits: ...
@overload
def rref(a: MatrixLike, transform: Literal[True]) -> tuple[Bits, Bits]: ...
def rref(a: MatrixLike, transform: bool = False) -> Bits | tuple[Bits, Bits]:
    """The reduced row echelon form, with its zero rows at the bottom.

    With `transform`, a pair: that form, and an invertible t with ``matmul(t, a)`` equal to it.

    >>> rref([[0, 1, 1], [1, 1, 0], [1, 0, 1]])
    array([[1, 0, 1],
           [0, 1, 1],
           [0, 0, 0]], dtype=uint8)
    """
    matrix = as_operand("a", a)
    return _core.rref_with_transform(matrix) if transform else _core.rref(matrix)


def null_space(a: MatrixLike) -> Bits:
    """A matrix whose rows are a basis of the x with ``a @ x = 0``. Which basis is unspecified.

    >>> null_space([[1, 1, 0], [0, 1, 1]])
    array([[1, 1, 1]], dtype=uint8)
    """
    return _core.null_space(as_operand("a", a))


def inverse(a: MatrixLike) -> Bits:
    """The inverse. A singular matrix raises ``numpy.linalg.LinAlgError``, which is a `ValueError`.

    >>> inverse([[1, 1], [1, 0]])
    array([[0, 1],
           [1, 1]], dtype=uint8)
    """
    matrix = as_operand("a", a)
    if matrix.shape[0] != matrix.shape[1]:
        raise np.linalg.LinAlgError(f"a has shape {matrix.shape}; expected a square matrix")
    return _core.inverse(matrix)


def matmul(a: MatrixLike, b: MatrixLike) -> Bits:
    """The product ``a @ b``. As in numpy, either may be a vector.

    >>> matmul([[1, 1, 0], [0, 1, 1]], [1, 1, 0])
    array([0, 1], dtype=uint8)
    """
    left, right = as_operand("a", a, (2, 1)), as_operand("b", b, (2, 1))
    if left.shape[-1] != right.shape[0]:
        raise ValueError(
            f"a has shape {left.shape} and b has shape {right.shape}; "
            "b needs a row for each column of a"
        )
    product = _core.matmul(left, right).reshape(left.shape[:-1] + right.shape[1:])
    return product if product.ndim else product[()]


def solve(a: MatrixLike, b: MatrixLike) -> Bits:
    """One x with ``a @ x = b``, where b is a vector or has a right-hand side in each column.

    If there is none it raises `NoSolution`, with a witness for the first column that fails.

    >>> solve([[1, 1], [0, 1]], [0, 1])
    array([1, 1], dtype=uint8)
    """
    matrix = as_operand("a", a)
    sides = _right_hand_sides(b, matrix)
    return _core.solve(matrix, sides).reshape(matrix.shape[1:] + sides.shape[1:])


def _right_hand_sides(b: MatrixLike, a: Operand) -> Operand:
    sides = as_operand("b", b, (1, 2))
    if sides.shape[0] != a.shape[0]:
        raise ValueError(
            f"a has shape {a.shape} and b has shape {sides.shape}; b needs a row for each row of a"
        )
    return sides


def factor(a: MatrixLike) -> Factorization:
    """Eliminates once, to answer many questions about one matrix.

    >>> factored = factor([[1, 1, 0], [0, 1, 1]])
    >>> factored.rank, factored.nullity
    (2, 1)
    >>> factored.min_weight([1, 1]).vector
    array([0, 1, 0], dtype=uint8)
    """
    return Factorization(a)


class Factorization:
    """A matrix after elimination, as `factor` returns it.

    Threads can share it. It keeps a packed copy of the matrix, which is what pickle stores and what
    an executor is sent.
    """

    def __init__(self, a: MatrixLike) -> None:
        self.__setstate__(packed(as_operand("a", a)))

    def __getstate__(self) -> Operand:
        return self._matrix

    def __setstate__(self, matrix: Operand) -> None:
        self._matrix = matrix
        self._factors = _core.Factors(matrix)

    def __repr__(self) -> str:
        return f"<Factorization of shape {self._matrix.shape}, rank {self.rank}>"

    @property
    def rank(self) -> int:
        """The number of independent rows."""
        return self._factors.rank()

    @property
    def nullity(self) -> int:
        """The dimension of the null space: columns minus rank."""
        return self._matrix.shape[1] - self.rank

    @cached_property
    def pivots(self) -> list[int]:
        """The columns that are independent of those before them, by a dense elimination."""
        return _core.pivots(self._matrix)

    def solve(self, b: MatrixLike) -> Bits:
        """As `flipsolve.solve`."""
        sides = _right_hand_sides(b, self._matrix)
        return self._factors.solve(sides).reshape(self._matrix.shape[1:] + sides.shape[1:])

    def null_space(self) -> Bits:
        """As `flipsolve.null_space`."""
        return self._factors.null_space()

    def min_weight(
        self,
        b: MatrixLike,
        *,
        costs: ArrayLike | None = None,
        time_limit: float | None = USUAL_LIMIT,
        enough: float | None = None,
        progress: bool = False,
        executor: Executor | None = None,
        shards: int | None = None,
    ) -> Any:
        """As `flipsolve.min_weight`. What one search prepares is kept for the next."""
        settings = Settings(time_limit, enough, progress, executor, shards)
        return decode(self._matrix, self._factors, b, costs, settings)
