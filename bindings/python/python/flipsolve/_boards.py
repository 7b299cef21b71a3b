"""Boards and masks as users give them, and as the readers return them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._operands import Bits, Dense, MatrixLike, Shape, as_dense, entry_name, first_place

BoardLike: TypeAlias = MatrixLike | str | Sequence[str]


class FlipBoard(np.ndarray[Any, np.dtype[np.uint8]]):
    """A board of Simon Tatham's Flip, with the cells that each of its `buttons` toggles.

    A copy keeps them, and so does arithmetic. What may have moved the cells, such as a slice or a
    transpose, has `None`.
    """

    buttons: list[list[int]] | None = None

    def copy(self, order: Any = "C") -> Any:
        return _flip_board(np.array(self, order=order), self.buttons)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _flip_board, (np.asarray(self), self.buttons)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if not array.ndim:
            # A sum of the cells is a number, not a board.
            return array[()]
        is_cell_by_cell = context and not context[0].signature and array.shape == self.shape
        return _flip_board(array, self.buttons if is_cell_by_cell else None)


def _flip_board(lights: Bits, buttons: list[list[int]] | None) -> FlipBoard:
    board = lights if isinstance(lights, FlipBoard) else lights.view(FlipBoard)
    board.buttons = buttons
    return board


def board_array(lights: Bits, holes: Bits | None, buttons: list[list[int]] | None) -> Bits:
    """One array that holds all that a reader found."""
    if buttons is not None:
        return _flip_board(lights, buttons)
    return lights if holes is None else np.ma.MaskedArray(lights, holes == 1, fill_value=0)


def parsed(name: str, value: BoardLike, ndims: Shape, states: int = 2) -> Any:
    """Text, or a list of rows of text, as an array, and anything else as it is."""
    if isinstance(value, list | tuple) and value and all(isinstance(it, str) for it in value):
        value = "/".join(map(str, value))
    if not isinstance(value, str):
        return value
    if states == 2:
        board = board_array(*_core.parse_board(name, value))
    else:
        shape, digits, holes = _core.parse_dials(name, value, states)
        board = board_array(digits, holes, None).reshape(shape)
    return board.reshape(-1) if 2 not in ndims and 1 in board.shape else board


def as_board(name: str, value: BoardLike, ndims: Shape) -> tuple[Dense, Dense | None]:
    """The lit cells, and the holes if there are any."""
    cells, holes = parsed(name, value, ndims), None
    if isinstance(cells, np.ma.MaskedArray):
        cells, holes = cells.filled(0), np.ma.getmaskarray(cells).astype(np.uint8)
    given = as_dense(name, cells, ndims)
    lights = Dense(name, _core.unpack(given).reshape(given.shape))
    return lights, None if holes is None else Dense(name, holes)


def as_mask(name: str, value: BoardLike | None, shape: Shape, holes: Dense | None) -> Dense | None:
    """A mark for each cell. Only the board's own `holes` may go without one."""
    if value is None:
        return None
    mask, gaps = as_board(name, value, (len(shape),))
    if mask.shape != shape:
        raise ValueError(f"{name} has shape {mask.shape}; expected {shape}")
    allowed = holes.array if holes is not None and holes.shape == shape else 0
    if gaps is not None and (place := first_place(gaps.array > allowed)) is not None:
        raise ValueError(
            f"{entry_name(name, place)} is a hole, which the board does not have; expected 0 or 1"
        )
    return mask
