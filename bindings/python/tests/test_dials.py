"""Lights of more than two states."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import flipsolve as fs

# What each of five dials in a row turns.
ROW = np.eye(5, dtype=int) + np.eye(5, k=1, dtype=int) + np.eye(5, k=-1, dtype=int)


@pytest.mark.parametrize("states", [3, 4, 6])
@pytest.mark.parametrize("target", [None, 2, "same", [[0, 1, 2, 2, 1]]])
def test_answers_agree_with_a_search_of_every_play(states, target):
    plays = np.array(list(itertools.product(range(states), repeat=5)))
    for board in np.random.default_rng(states).integers(states, size=(12, 1, 5)):
        ends = (board + plays @ ROW) % states
        wins = plays[(ends == (ends[:, :1] if target == "same" else target or 0)).all(axis=1)]
        if len(wins):
            best = fs.lights_out(board, states=states, target=target)
            assert_array_equal(best.vector, [wins[wins.sum(axis=1).argmin()]])
            assert best.optimal and best.weight == best.vector.sum()
        else:
            with pytest.raises(fs.NoSolution) as caught:
                fs.lights_out(board, states=states, target=target)
            weights = caught.value.witness[0]
            assert weights.any() and not (ROW @ weights % states).any()


def test_boards_come_in_every_form():
    for board in ["1_2", ["1_2"], np.ma.masked_equal([[1.0, 9, 2]], 9)]:
        assert_array_equal(fs.lights_out(board, states=3).vector, [[2, 0, 1]])
    assert_array_equal(fs.lights_out("22", states=3, graph=[(0, 1)]).vector, [0, 1])
    assert_array_equal(fs.lights_out([1, 0], states=3, buttons=[[0, 1], [1]]).vector, [2, 1])
    assert fs.lights_out("#.#/.../#.#", target="same").weight == 1
    assert ">+2<" in fs.lights_out([[1]], states=3)._repr_svg_()


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ([[0, 3]], {}, r"board\[0, 1\] is 3; expected a state from 0 to 2"),
        ([[-1]], {}, "is -1"),
        ([[0.5]], {}, "whole number"),
        ("013", {}, "1:3: expected a state"),
        ([[0]], {"target": 3}, "target is 3"),
        ([[0]], {"target": "_"}, "hole"),
        ([[0]], {"costs": [[1]]}, "costs does not go with"),
        ([[0]], {"states": 37}, "states is 37"),
    ],
)
def test_refusals_name_their_cause(board, options, message):
    with pytest.raises(ValueError, match=message):
        fs.lights_out(board, **{"states": 3, **options})
