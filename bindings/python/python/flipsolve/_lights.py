"""Lights Out, under any rules."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._operands import Bits, Dense, MatrixLike, Shape, as_costs, as_count, as_dense
from ._results import NoSolution, Result
from ._search import search
from ._shards import Executor


class FlipBoard(np.ndarray[Any, np.dtype[np.uint8]]):
    """A board of Simon Tatham's Flip, with the cells that each of its `buttons` toggles."""

    buttons: list[list[int]] | None

    def __array_finalize__(self, source: Any) -> None:
        self.buttons = getattr(source, "buttons", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # A sum of the cells is a number, not a board.
        return super().__array_wrap__(array, context) if array.ndim else array[()]

    def __reduce__(self) -> tuple[Any, ...]:
        return board_array, (np.asarray(self), None, self.buttons)


def board_array(lights: Bits, holes: Bits | None, buttons: list[list[int]] | None) -> Bits:
    """One array that holds all that a reader found."""
    if buttons is None:
        return lights if holes is None else np.ma.MaskedArray(lights, holes == 1, fill_value=0)
    board = lights.view(FlipBoard)
    board.buttons = buttons
    return board


class Game(NamedTuple):
    """A board and its rules, as Rust takes them: in copies, for a picture to keep."""

    board: Dense
    move: str
    wrap: bool
    inside: bool
    graph: list[tuple[int, ...]] | None
    buttons: list[tuple[int, ...]] | None
    holes: Dense | None
    locked: Dense | None
    ignore: Dense | None
    target: Dense | None


def lights_out(
    board: MatrixLike | str,
    *,
    move: ArrayLike = "plus",
    wrap: bool = False,
    inside: bool = False,
    graph: Iterable[Iterable[int]] | None = None,
    buttons: Iterable[Iterable[int]] | None = None,
    holes: MatrixLike | str | None = None,
    locked: MatrixLike | str | None = None,
    ignore: MatrixLike | str | None = None,
    target: MatrixLike | str | None = None,
    costs: ArrayLike | None = None,
    time_limit: float | None = 10,
    enough: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result:
    """The fewest presses that turn every light off; of several, the first in reading order.

    The result's `vector` has the board's shape, and a notebook draws it on the board. The board and
    each mask is an array, or text such as ``"110/101/011"``. The options from `time_limit` on are
    those of `min_weight`.

    Args:
        move: ``"plus"``, ``"x"``, ``"square"``, ``"knight"``, ``"lines"``, ``"hex"``, or a drawing
            of what a press toggles, centred on the pressed cell.
        wrap: The edges wrap around.
        inside: Only presses whose whole move lies within the grid.
        graph: Edges between nodes, counted from 0, in place of a move. The board is a vector with
            an entry for each node, and a press toggles a node and its neighbours.
        buttons: The cells that each button toggles, counted from 0 in reading order, in place of a
            move. Unless there are as many buttons as cells, the presses are a vector.
        holes: Places with no light and no button. The masked cells of a masked array are holes too.
        locked: Buttons that cannot be pressed.
        ignore: Cells whose final state does not matter.
        target: The board to reach instead, or ``"on"`` or ``"off"``.
        costs: A cost for each button, in the shape of the presses.

    Raises:
        NoSolution: With a witness in the board's shape.

    >>> lights_out([[1, 1, 0], [1, 0, 1], [0, 1, 1]]).vector
    array([[1, 0, 0],
           [0, 0, 0],
           [0, 0, 1]], dtype=uint8)
    >>> lights_out([1, 1, 1], graph=[(0, 1), (1, 2)]).vector
    array([0, 1, 0], dtype=uint8)
    """
    if isinstance(board, str):
        board = _typed("board", board, (2,) if graph is None else (1,))
    is_flip = isinstance(board, FlipBoard) and board.buttons is not None
    if isinstance(board, FlipBoard) and buttons is None:
        buttons = board.buttons
    step = move if isinstance(move, str) else _drawing(move)
    has_grid_rules = step != "plus" or wrap or inside
    if sum(map(bool, [has_grid_rules, graph is not None, buttons is not None])) > 1:
        source = "a game of Flip has its own buttons, and " if is_flip else ""
        raise ValueError(
            f"{source}graph, buttons and a grid's move, wrap or inside exclude each other"
        )

    ndims = (1,) if graph is not None else (2,) if buttons is None else (2, 1)
    lights, gaps = _board("board", board, ndims)
    shape, cells = lights.shape, _cell_lists("buttons", buttons)
    pressed = shape if cells is None or len(cells) == lights.array.size else (len(cells),)
    if (listed := _mask("holes", holes, shape)) is not None:
        gaps = listed if gaps is None else Dense("holes", gaps.array | listed.array)
    if isinstance(target, str) and target in ("off", "on"):
        target = np.full(shape, target == "on")
    game = Game(
        board=lights,
        move=step,
        wrap=bool(wrap),
        inside=bool(inside),
        graph=_cell_lists("graph", graph, length=2),
        buttons=cells,
        holes=gaps,
        locked=_mask("locked", locked, pressed),
        ignore=_mask("ignore", ignore, shape),
        target=_mask("target", target, shape),
    )
    problem, prices = partial(_core.lights_out, game), as_costs(costs, pressed)
    try:
        [found] = search(problem, prices, time_limit, enough, progress, executor, shards)
    except NoSolution as error:
        error.witness = error.witness.reshape(shape)
        raise
    draw = partial(_draw, game, is_flip) if pressed == shape and lights.array.size else None
    return replace(found, vector=found.vector.reshape(pressed), _draw=draw)


def _typed(name: str, rows: str, ndims: Shape) -> Bits:
    board = board_array(*_core.parse_board(name, rows))
    return board.reshape(-1) if 2 not in ndims and len(board) == 1 else board


def _board(name: str, value: MatrixLike | str, ndims: Shape) -> tuple[Dense, Dense | None]:
    """The lit cells, and the holes if there are any."""
    holes = None
    if isinstance(value, str):
        value = _typed(name, value, ndims)
    if isinstance(value, np.ma.MaskedArray):
        value, holes = value.filled(0), np.ma.getmaskarray(value).astype(np.uint8)
    given = as_dense(name, value, ndims)
    lights = Dense(name, _core.parities(given).reshape(given.shape))
    return lights, None if holes is None else Dense(name, holes)


def _mask(name: str, value: MatrixLike | str | None, shape: Shape) -> Dense | None:
    if value is None:
        return None
    mask, _ = _board(name, value, (len(shape),))
    if mask.shape != shape:
        raise ValueError(f"{name} has shape {mask.shape}; expected {shape}")
    return mask


def _drawing(move: ArrayLike) -> str:
    drawing, _ = _board("move", move, (2,))
    return "/".join("".join(map(str, row)) for row in drawing.array.tolist())


def _cell_lists(
    name: str, lists: Iterable[Iterable[int]] | None, length: int | None = None
) -> list[tuple[int, ...]] | None:
    if lists is None:
        return None
    checked = []
    for index, cells in enumerate(lists):
        checked.append(
            tuple(as_count(f"a cell of {name}[{index}]", it, 0, sys.maxsize) for it in cells)
        )
        if length not in (None, len(checked[-1])):
            raise ValueError(f"{name}[{index}] has length {len(checked[-1])}; expected {length}")
    return checked


def _draw(game: Game, is_flip: bool, result: Result) -> str | None:
    if is_flip:
        # As in the game itself, a set bit is a dark square.
        game = game._replace(board=Dense("board", game.board.array ^ 1))
    count = f"{result.weight} press{'' if result.weight == 1 else 'es'}"
    cost = "" if result.cost == result.weight else f" at a cost of {result.cost}"
    proof = "proven optimal" if result.optimal else f"lower bound {result.lower_bound}"
    return _core.draw(game, Dense("vector", result.vector), f"{count}{cost}, {proof}")
