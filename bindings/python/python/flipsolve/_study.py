"""A game as a whole: its census, its hardest board, and its table for chasing lights."""

from __future__ import annotations

import math
import numbers
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._boards import BoardLike, board_array
from ._lights import Game, game_of
from ._operands import Bits, as_count
from ._results import Unproven
from ._search import USUAL_LIMIT, is_own_limit, seconds_of
from ._shards import Options

# A shape, or a board for its shape and holes.
Layout: TypeAlias = int | tuple[int, ...] | BoardLike


@dataclass(frozen=True, eq=False)
class Hardest:
    """The hardest board that a search found, and what it proved.

    Attributes:
        count: The board's fewest presses, which are proven.
        upper_bound: No solvable board needs more.
        optimal: Whether the two are equal.
        board: The lights, with any holes masked.
    """

    count: int
    upper_bound: int
    optimal: bool = field(init=False)
    board: Bits

    def __post_init__(self) -> None:
        object.__setattr__(self, "optimal", self.count == self.upper_bound)


def census(shape: Layout, **rules: Any) -> list[int]:
    """How many solvable boards need 0, 1, 2 ... presses, for a game of rank 32 at most.

    Args:
        shape: A tuple such as ``(5, 5)``, the number of a graph's nodes, or a board of which only
            the shape and the holes count.
        rules: The options of `lights_out` from `move` to `target`.

    >>> census((4, 4))
    [1, 16, 120, 560, 1387, 1440, 540, 32]
    """
    return _core.census(_game(shape, rules), Options())


def hardest(
    shape: Layout, *, seed: int = 0, time_limit: float | None = USUAL_LIMIT, **rules: Any
) -> Hardest:
    """A board that needs the most presses.

    `seed` chooses among such boards. The other arguments are those of `census`.

    Raises:
        Unproven: If a harder board is not ruled out in the usual 10 seconds. A caller who gives
            `time_limit` in seconds gets the hardest board so far instead.

    >>> found = hardest((9, 9))
    >>> found.count, found.optimal
    (37, True)
    """
    game, seed = _game(shape, rules), as_count("seed", seed, 0, 2**64 - 1)
    lights, count, upper_bound = _core.hardest(game, seed, Options(seconds_of(time_limit)))
    holes = None if game.holes is None else np.asarray(game.holes.array, np.uint8)
    board = board_array(lights.reshape(game.board.shape), holes, None)
    best = Hardest(count, upper_bound, board)
    if best.optimal or is_own_limit(time_limit):
        return best
    raise Unproven(
        f"not proven: a board needs {count} presses, upper bound {upper_bound}. This error's "
        "`best` is the result so far, which a call with time_limit=SECONDS returns",
        best,
    )


def chase_table(shape: Layout, **rules: Any) -> dict[str, str]:
    """For each bottom row that chasing a solvable board can leave lit, the top row's presses.

    To chase is to press below each light, from the top down. After those presses in the top row, a
    second chase clears the board. The arguments are those of `census`.

    >>> chase_table((5, 5))["00111"]
    '00010'
    """
    return dict(_core.chase_table(_game(shape, rules), Options()))


def _game(shape: Any, rules: dict[str, Any]) -> Game:
    sizes = (shape,) if isinstance(shape, numbers.Integral) else shape
    if isinstance(sizes, tuple) and all(isinstance(it, numbers.Integral) for it in sizes):
        sizes = tuple(as_count("shape", it, 0, 2**32) for it in sizes)
        _core.check_memory(math.prod(sizes))
        shape = np.zeros(sizes, np.uint8)
    return game_of(shape, **rules)[0]
