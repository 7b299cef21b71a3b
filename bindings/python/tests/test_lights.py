"""Lights Out, against a model that tries every set of presses."""

import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import flipsolve as fs

SHAPE = (3, 4)
PLUS = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)]
PRESSES = np.array(list(itertools.product([0, 1], repeat=12)))
CORNER = np.arange(12).reshape(SHAPE) == 0


def toggles(offsets, wrap):
    """A row for each button."""
    rows = np.zeros((*SHAPE, *SHAPE), int)
    for (row, col), (down, right) in itertools.product(np.ndindex(SHAPE), offsets):
        if wrap or (0 <= row + down < 3 and 0 <= col + right < 4):
            rows[row, col, (row + down) % 3, (col + right) % 4] = 1
    return rows.reshape(12, 12)


@pytest.mark.parametrize(
    ("rules", "offsets"),
    [
        ({}, PLUS),
        ({"wrap": True}, PLUS),
        ({"move": "hex"}, [*PLUS, (-1, 1), (1, -1)]),
        ({"move": "11"}, [(0, 0), (0, 1)]),
        ({"move": [[1], [1]]}, [(0, 0), (1, 0)]),
        ({"locked": CORNER}, PLUS),
        ({"ignore": CORNER}, PLUS),
        ({"holes": CORNER}, PLUS),
        ({"target": CORNER}, PLUS),
        ({"ignore": CORNER, "costs": np.arange(12).reshape(SHAPE) ** 2}, PLUS),
    ],
)
def test_the_presses_are_the_fewest_or_a_witness_shows_that_there_are_none(rng, rules, offsets):
    def flat(*names):
        return sum(np.broadcast_to(rules.get(name, 0), SHAPE) for name in names).ravel()

    moves = toggles(offsets, rules.get("wrap")) * (1 - flat("ignore", "holes"))
    allowed = PRESSES[PRESSES @ flat("locked", "holes") == 0]
    for board in rng.integers(2, size=(20, *SHAPE)):
        change = (board.ravel() ^ flat("target")) * (1 - flat("ignore", "holes"))
        solutions = allowed[(allowed @ moves % 2 == change).all(axis=1)]
        if len(solutions):
            totals = solutions @ np.ravel(rules.get("costs", [1] * 12))
            best = fs.lights_out(board, **rules)
            assert_array_equal(best.vector, solutions[totals.argmin()].reshape(SHAPE))
            assert (best.cost, best.optimal) == (totals.min(), True)
            continue
        with pytest.raises(fs.NoSolution) as caught:
            fs.lights_out(board, **rules)
        witness = pickle.loads(pickle.dumps(caught.value)).witness
        assert witness.shape == SHAPE
        assert change @ witness.ravel() % 2 == 1
        assert not (allowed @ moves @ witness.ravel() % 2).any()


@pytest.mark.parametrize(
    ("board", "rules", "presses"),
    [
        ("1001", {"move": "11", "inside": True}, [[1, 1, 1, 0]]),
        ("000", {"target": "on"}, [[0, 1, 0]]),
        ("1_1", {}, [[1, 0, 1]]),
        (["11", "10"], {"locked": ("00", "01")}, [[1, 0], [0, 0]]),
        ("1_1", {"target": "1_0"}, [[0, 0, 1]]),
        ("111", {"holes": "010", "target": "1_0"}, [[0, 0, 1]]),
        (np.ma.array([[1, 1, 1]], mask=[[0, 1, 0]]), {"holes": "001"}, [[1, 0, 0]]),
        ([[1, 1]], {"locked": "01"}, [[1, 0]]),
        ("111", {"graph": np.array([[0, 1], [0, 2]])}, [1, 0, 0]),
        ("111", {"graph": nx.path_graph(3).edges}, [0, 1, 0]),
        ("111", {"graph": zip([0, 1], [1, 2], strict=True)}, [0, 1, 0]),
        ("111", {"graph": nx.Graph([(2, 0), (2, 1)])}, [1, 0, 0]),
        ("111", {"graph": nx.MultiGraph(["ab", "ab", "bb", "bc"])}, [0, 1, 0]),
        ("1" * 9, {"graph": nx.grid_2d_graph(3, 3)}, [1, 0, 1, 0, 1, 0, 1, 0, 1]),
        ([[1, 0, 1]], {"buttons": [[0, 1], {1, 2}, [], [0, 2]], "locked": "0001"}, [1, 1, 0, 0]),
        (np.zeros((0, 3)), {}, []),
    ],
)
def test_other_ways_to_give_the_rules(board, rules, presses):
    assert fs.lights_out(board, **rules).vector.tolist() == presses


def test_a_result_draws_the_board_as_it_was():
    board = np.ones((5, 5))
    best = fs.lights_out(board)
    svg = best._repr_svg_()
    assert "15 presses, proven" in "".join(ElementTree.fromstring(svg).itertext())
    board[:] = 0
    assert pickle.loads(pickle.dumps(best))._repr_svg_() == svg
    assert fs.lights_out(np.ones((5, 5)), move="hex")._repr_svg_() != svg
    assert fs.lights_out(np.ones((0, 5)))._repr_svg_() is None
    assert fs.min_weight([[1]], [1])._repr_svg_() is None


@pytest.mark.parametrize(
    ("board", "rules", "message"),
    [
        ([1, 1], {}, r"board has shape \(2,\)"),
        ([[1, 0.5]], {}, r"board\[0, 1\] is 0.5"),
        ([[0, 2]], {}, r"board\[0, 1\] is 2; .* two states"),
        ("11", {"locked": [[-1, 0]]}, r"locked\[0, 0\] is -1"),
        ("11", {"graph": nx.DiGraph([(0, 1)])}, "graph is directed"),
        ("11", {"graph": nx.path_graph(3)}, "2 entries, but graph has 3 nodes"),
        ("11/1", {}, "board:2"),
        ("11", {"move": "rook"}, "expected a move"),
        ("11", {"locked": [[1], [0]]}, r"locked has shape \(2, 1\); expected \(1, 2\)"),
        ("11", {"costs": [[1], [0]]}, r"costs has shape \(2, 1\)"),
        ("11", {"graph": [(0, 2)]}, "edge 0 names cell 2"),
        ("11", {"graph": [(0, 1, 1)]}, r"graph\[0\] has length 3"),
        ("11", {"buttons": [[0], [-1]]}, r"buttons\[1\] is -1"),
        ("111", {"buttons": np.eye(3, dtype=int)}, r"buttons\[0\] names a cell twice"),
        ("111", {"holes": "0_0"}, r"holes\[0, 1\] is a hole, which the board does not have"),
        ("1_1", {"target": "0__"}, r"target\[0, 2\] is a hole"),
        (["1o", "11"], {}, "board:1:2"),
        ("11", {"buttons": [[0]], "wrap": True}, "a list of buttons has its own moves"),
        ("11", {"buttons": [[0]], "graph": []}, "exclude each other"),
    ],
)
def test_wrong_rules_are_named(board, rules, message):
    with pytest.raises(ValueError, match=message):
        fs.lights_out(board, **rules)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"graph": {0: [1]}}, r"graph is \{0: \[1\]\}; expected edges"),
        ({"graph": [0, 1]}, r"graph\[0\] is 0; graph takes edges"),
        ({"buttons": nx.grid_2d_graph(1, 2)}, "expected lists of cells"),
        ({"buttons": 2}, "buttons is 2; expected lists of cells"),
        ({"buttons": [[True, False]]}, r"buttons\[0\] is True; expected an integer"),
        ({"executor": 4}, "executor is 4"),
        ({"executor": ThreadPoolExecutor}, "expected a running one"),
    ],
)
def test_rules_of_a_wrong_type_are_named(rules, message):
    with pytest.raises(TypeError, match=message):
        fs.lights_out("11", **rules)


def test_costs_may_be_fractions():
    cheap = fs.lights_out("11", costs=[[0.25, 1.5]])
    assert (cheap.vector.tolist(), cheap.cost, cheap.lower_bound) == ([[1, 0]], 0.25, 0.25)
    assert fs.lights_out("11", costs=[[0.5, 0.4]], enough=0.45).cost == 0.4
    with pytest.raises(ValueError, match=r"costs\[0, 1\] is -0.5; expected a cost from 0"):
        fs.lights_out("11", costs=[[1, -0.5]])
