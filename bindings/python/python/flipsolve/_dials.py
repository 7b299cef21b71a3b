"""What `lights_out` needs for cells of more than two states."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _core
from ._boards import BoardLike, as_mask, parsed
from ._operands import Shape, as_array, as_count, as_states
from ._results import NoSolution, Result, caption
from ._shards import Options, Outcome

if TYPE_CHECKING:
    from ._lights import Game


class Dials(NamedTuple):
    """The states of a board, as Rust takes them. A `Game` has its shape and its rules."""

    states: int
    cells: bytes
    # A state for each cell or for all of them, or None for any one state.
    target: bytes | int | None


def split(name: str, value: BoardLike, states: int, ndims: Shape) -> tuple[Any, Any]:
    """The states of a board, and a dark board of its shape and with its holes."""
    value = parsed(name, value, ndims, states)
    if not isinstance(value, np.ma.MaskedArray):
        cells = as_states(name, as_array(name, value), states)
        return cells, np.zeros_like(cells)
    cells = as_states(name, value.filled(0), states)
    return cells, np.ma.MaskedArray(np.zeros_like(cells), np.ma.getmaskarray(value))


def goal(target: BoardLike | int | None, game: Game, states: int) -> bytes | int | None:
    """The `target` of `Dials`."""
    if target is None or isinstance(target, numbers.Integral):
        return as_count("target", 0 if target is None else int(target), 0, states - 1)
    if isinstance(target, str) and target in ("off", "on", "same"):
        if target == "on":
            raise ValueError('target "on" does not say which state is meant; pass one, such as 1')
        return 0 if target == "off" else None
    shape = game.board.shape
    cells, blank = split("target", target, states, (len(shape),))
    # Its shape and its holes have to fit the board.
    as_mask("target", blank, shape, game.holes)
    return bytes(cells.tobytes())


def solve(game: Game, dials: Dials, options: Options) -> Outcome:
    vector, counts = _core.solve_dials(game, dials, options)
    if counts is None:
        raise NoSolution(
            "no solution: with the weights in `witness`, no press changes the sum of the states "
            f"mod {dials.states}, but the target has another sum",
            vector,
        )
    weight, lower_bound = counts
    return [(vector, weight, weight, lower_bound)], None


def draw(game: Game, dials: Dials, result: Result) -> str | None:
    return _core.draw_dials(game, dials, result.vector.tobytes(), caption(result))
