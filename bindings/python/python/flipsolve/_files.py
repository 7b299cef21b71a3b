"""Matrices and boards from files, through the command's own readers."""

from __future__ import annotations

import os
import warnings
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._boards import board_array
from ._operands import Bits

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Format: TypeAlias = Literal["plain", "mtx", "alist", "sms", "qc", "integers", "positions"]


@overload
def read_matrix(
    path: Path,
    *,
    format: Format | None = None,
    mod2: bool = False,
    sparse: Literal[False] = False,
    transpose: bool = False,
    assume_clean: bool = False,
) -> Bits: ...
@overload
def read_matrix(
    path: Path,
    *,
    format: Format | None = None,
    mod2: bool = False,
    sparse: bool,
    transpose: bool = False,
    assume_clean: bool = False,
) -> Any: ...
def read_matrix(
    path: Path,
    *,
    format: Format | None = None,
    mod2: bool = False,
    sparse: bool = False,
    transpose: bool = False,
    assume_clean: bool = False,
) -> Any:
    """The matrix in a file: plain rows, CSV, JSON, MatrixMarket, alist, numpy's and more.

    A mistake in the file is a `ValueError` with its line. What is skipped gets a warning.

    Args:
        format: The format, where the content does not show it.
        mod2: Takes any whole numbers mod 2. Otherwise a 2 in plain rows or a numpy file is refused.
        sparse: Returns a ``scipy.sparse.csr_array``, and never makes a sparse file dense.
        transpose: Exchanges rows and columns, as for an alist that the ldpc package saved.
        assume_clean: Takes a file with two readings as it stands: words are titles, and blanks
            are spacing. Otherwise it is refused.

    >>> read_matrix("samples/hamming.alist").shape
    (3, 7)
    """
    entries, notes = _core.read_matrix(
        os.fsdecode(path), format, bool(mod2), bool(sparse), bool(transpose), bool(assume_clean)
    )
    _warn(notes)
    return entries if isinstance(entries, np.ndarray) else sparse_array(*entries)


def sparse_array(shape: tuple[int, int], places: NDArray[np.uint64]) -> Any:
    """A ``csr_array`` from the row and then the column of each one."""
    from scipy.sparse import csr_array

    rows, cols = places.astype(np.int64).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.uint8), (rows, cols)), shape=shape)


def read_board(path: Path, *, symbols: str | None = None, assume_clean: bool = False) -> Bits:
    """The board in a file, ready for `lights_out`.

    A board with holes is a masked array. A game of Simon Tatham's Flip is an array that carries its
    own `buttons`. Errors, warnings and `assume_clean` are as for `read_matrix`.

    Args:
        symbols: The dark and the lit character, where they are not the usual ones.

    >>> import flipsolve
    >>> flipsolve.lights_out(read_board("samples/heart.txt")).weight
    18
    """
    level, notes = _core.read_board(os.fsdecode(path), symbols, bool(assume_clean))
    _warn(notes)
    return board_array(*level)


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
