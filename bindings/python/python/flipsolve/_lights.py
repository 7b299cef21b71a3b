"""Lights Out, under any rules."""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from numpy.typing import ArrayLike

from . import _core, _dials
from ._boards import BoardLike, FlipBoard, as_board, as_mask, parsed
from ._operands import Dense, Shape, as_costs, as_count, is_of
from ._results import NoSolution, Result, caption
from ._search import USUAL_LIMIT, Settings, search
from ._shards import Executor


class Game(NamedTuple):
    """A board and its rules, as Rust takes them: in copies, for a picture to keep."""

    board: Dense
    move: str | None
    wrap: bool
    inside: bool
    graph: list[tuple[int, ...]] | None
    buttons: list[tuple[int, ...]] | None
    is_flip: bool
    holes: Dense | None
    locked: Dense | None
    ignore: Dense | None
    # Or whether every light is to be on.
    target: Dense | bool


def lights_out(
    board: BoardLike,
    *,
    states: int = 2,
    move: ArrayLike = "plus",
    wrap: bool = False,
    inside: bool = False,
    graph: Iterable[Any] | None = None,
    buttons: Iterable[Iterable[int]] | None = None,
    holes: BoardLike | None = None,
    locked: BoardLike | None = None,
    ignore: BoardLike | None = None,
    target: BoardLike | int | None = None,
    costs: ArrayLike | None = None,
    time_limit: float | None = USUAL_LIMIT,
    enough: float | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result:
    """The fewest presses that turn every light off; of several, the first in reading order.

    The result's `vector` has the board's shape, and a notebook draws it on the board. The board and
    each mask is an array, text such as ``"110/101/011"``, or a list of such rows. The options from
    `time_limit` on are those of `min_weight`.

    Args:
        states: How many states a cell has, up to 36. A press adds 1, the last state comes round to
            0, and `vector` says how often to press. More than two, like ``target="same"``, go with
            neither `costs`, `enough` nor `executor`.
        move: ``"plus"``, ``"x"``, ``"square"``, ``"knight"``, ``"lines"``, ``"hex"``, or a drawing
            of what a press toggles, centred on the pressed cell.
        wrap: The edges wrap around.
        inside: Only presses whose whole move lies within the grid.
        graph: In place of a move, edges between nodes that count from 0, or a networkx graph. The
            board is a vector with an entry for each node, in networkx in the order of
            ``list(graph)``. A press toggles a node and its neighbours, each once.
        buttons: The cells that each button toggles, counted from 0 in reading order, in place of a
            move. Unless there are as many buttons as cells, the presses are a vector.
        holes: Places with no light and no button. The masked cells of a masked array are holes too.
        locked: Buttons that cannot be pressed.
        ignore: Cells whose final state does not matter.
        target: The board to reach instead, or ``"on"`` or ``"off"``. Either wins a game of Flip.
            ``"same"`` is any one state for all cells. With more states, a number is that state.
        costs: A cost of 0 or more for each button, in the shape of the presses. Fractions are
            rounded as in `min_weight`.

    Raises:
        NoSolution: With a witness in the board's shape.
        Unproven: As `min_weight` does.

    >>> lights_out([[1, 1, 0], [1, 0, 1], [0, 1, 1]]).vector
    array([[1, 0, 0],
           [0, 0, 0],
           [0, 0, 1]], dtype=uint8)
    >>> lights_out([1, 1, 1], graph=[(0, 1), (1, 2)]).vector
    array([0, 1, 0], dtype=uint8)
    """
    states = as_count("states", states, 2, 36)
    has_dials = states > 2 or (isinstance(target, str) and target == "same")
    for name, given in {"costs": costs, "enough": enough, "executor": executor}.items():
        if has_dials and given is not None:
            raise ValueError(f'{name} does not go with more than two states, or target="same"')
    if states > 2:
        digits, board = _dials.split("board", board, states, (2,) if graph is None else (1,))
    aim = None if has_dials else target
    game, pressed = game_of(board, move, wrap, inside, graph, buttons, holes, locked, ignore, aim)
    lights, shape = game.board, game.board.shape
    prices = as_costs(costs, pressed, is_signed=False)
    problem, draw = partial(_core.lights_out, game, prices), partial(_draw, game)
    if has_dials:
        start = digits if states > 2 else lights.array.astype("uint8")
        dials = _dials.Dials(states, start.tobytes(), _dials.goal(target, game, states))
        problem, draw = partial(_dials.solve, game, dials), partial(_dials.draw, game, dials)
    is_drawn = pressed == shape and lights.array.size

    def on_board(best: Result) -> Result:
        return replace(best, vector=best.vector.reshape(pressed), _draw=draw if is_drawn else None)

    settings = Settings(time_limit, enough, progress, executor, shards)
    try:
        best = search(problem, prices, settings, on_board)
    except NoSolution as error:
        error.witness = error.witness.reshape(shape)
        raise
    return cast(Result, best)


def game_of(
    board: BoardLike,
    move: ArrayLike = "plus",
    wrap: bool = False,
    inside: bool = False,
    graph: Iterable[Any] | None = None,
    buttons: Iterable[Iterable[int]] | None = None,
    holes: BoardLike | None = None,
    locked: BoardLike | None = None,
    ignore: BoardLike | None = None,
    target: BoardLike | int | None = None,
) -> tuple[Game, Shape]:
    """The checked game of two states, and the shape of its presses."""
    board = parsed("board", board, (2,) if graph is None else (1,))
    is_flip = isinstance(board, FlipBoard)
    if isinstance(board, FlipBoard) and buttons is None and (buttons := board.buttons) is None:
        raise ValueError(
            "board was made from a game of Flip, whose buttons may no longer fit its cells; "
            "pass buttons=, or np.asarray(board) for a grid's move"
        )
    step = move if isinstance(move, str) else _drawing(move)
    if graph is not None and buttons is not None:
        raise ValueError("graph and buttons, such as those of a game of Flip, exclude each other")

    ndims = (1,) if graph is not None else (2,) if buttons is None else (2, 1)
    lights, gaps = as_board("board", board, ndims)
    shape, cells = lights.shape, _buttons(buttons)
    pressed = shape if cells is None or len(cells) == lights.array.size else (len(cells),)
    if (listed := as_mask("holes", holes, shape, gaps)) is not None:
        gaps = listed if gaps is None else Dense("holes", gaps.array | listed.array)
    named = target if isinstance(target, str) and target in ("off", "on") else None
    drawn = None if named else cast("BoardLike | None", target)
    game = Game(
        board=lights,
        move=None if step == "plus" else step,
        wrap=bool(wrap),
        inside=bool(inside),
        graph=_edges(graph, lights.array.size),
        buttons=cells,
        is_flip=is_flip,
        holes=gaps,
        locked=as_mask("locked", locked, pressed, gaps),
        ignore=as_mask("ignore", ignore, shape, gaps),
        target=named == "on" if named else as_mask("target", drawn, shape, gaps) or False,
    )
    return game, pressed


def _drawing(move: ArrayLike) -> str:
    drawing, _ = as_board("move", move, (2,))
    return "/".join("".join(map(str, row)) for row in drawing.array.tolist())


def _edges(graph: Any, nnodes: int) -> list[tuple[int, ...]] | None:
    if graph is None:
        return None
    if is_of(graph, "networkx", "Graph"):
        if graph.is_directed():
            raise ValueError(
                "graph is directed; pass graph.to_undirected() if presses reach both ways, or else "
                "buttons= with the nodes that each press toggles"
            )
        if len(graph) != nnodes:
            raise ValueError(f"board has {nnodes} entries, but graph has {len(graph)} nodes")
        place = {node: index for index, node in enumerate(graph)}
        return [(place[a], place[b]) for a, b in graph.edges()]
    edges = _cell_lists("graph", graph, "edges, such as [(0, 1), (1, 2)], or a networkx graph")
    for index, edge in enumerate(edges):
        if len(edge) != 2:
            raise ValueError(f"graph[{index}] has length {len(edge)}; expected an edge's 2 nodes")
    return edges


def _buttons(buttons: Iterable[Iterable[int]] | None) -> list[tuple[int, ...]] | None:
    if buttons is None:
        return None
    lists = _cell_lists("buttons", buttons, "lists of cells, such as [[0, 1], [2]]")
    for index, cells in enumerate(lists):
        # Otherwise a matrix of zeros and ones would pass for lists of the first two cells.
        if len(set(cells)) < len(cells):
            raise ValueError(
                f"buttons[{index}] names a cell twice; expected the numbers of the cells that it "
                "toggles, which np.flatnonzero gives for a row of zeros and ones"
            )
    return lists


def _cell_lists(name: str, lists: Iterable[Iterable[int]], expected: str) -> list[tuple[int, ...]]:
    # A dict would give its keys alone. A view of networkx's edges is a mapping too, but also a set.
    is_dict = isinstance(lists, Mapping) and not isinstance(lists, Set)
    if is_dict or is_of(lists, "networkx", "Graph") or not isinstance(lists, Iterable):
        raise TypeError(f"{name} is {reprlib.repr(lists)}; expected {expected}")
    checked = []
    for index, cells in enumerate(lists):
        if isinstance(cells, Mapping) or not isinstance(cells, Iterable):
            raise TypeError(f"{name}[{index}] is {reprlib.repr(cells)}; {name} takes {expected}")
        checked.append(
            tuple(as_count(f"a cell of {name}[{index}]", it, 0, sys.maxsize) for it in cells)
        )
    return checked


def _draw(game: Game, result: Result) -> str | None:
    return _core.draw(game, Dense("vector", result.vector), caption(result))
