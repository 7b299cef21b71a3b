"""A game as a whole."""

import itertools

import numpy as np
import pytest

import flipsolve
from flipsolve import _search

RING = [(node, (node + 1) % 6) for node in range(6)]


@pytest.mark.parametrize(
    ("shape", "rules"),
    [
        ((2, 3), {}),
        ((3, 3), {"wrap": True, "target": "on"}),
        ((3, 3), {"move": "square", "locked": "100/000/000"}),
        (6, {"graph": RING}),
        (4, {"buttons": [[0, 1], [1, 2], [0, 2], [3], [2, 3]]}),
    ],
)
def test_the_census_and_the_hardest_board_match_solving_every_board(shape, rules):
    counts = []
    for cells in itertools.product([0, 1], repeat=int(np.prod(shape))):
        try:
            counts.append(flipsolve.lights_out(np.reshape(cells, shape), **rules).weight)
        except flipsolve.NoSolution:
            continue
    assert flipsolve.census(shape, **rules) == np.bincount(counts).tolist()
    found = flipsolve.hardest(shape, **rules)
    assert (found.count, found.upper_bound, found.optimal) == (max(counts), max(counts), True)
    assert flipsolve.lights_out(found.board, **rules).weight == found.count


def test_a_board_gives_its_holes():
    found = flipsolve.hardest("_11_/1111/_11_")
    assert found.board.mask.sum() == 4
    assert flipsolve.lights_out(found.board).weight == found.count


def test_only_a_caller_who_gave_a_limit_gets_an_open_bound():
    assert not flipsolve.hardest((19, 19), time_limit=0.05).optimal
    with pytest.raises(flipsolve.Unproven) as raised:
        flipsolve.hardest((19, 19), time_limit=_search._UsualLimit(1))
    assert raised.value.best.count < raised.value.best.upper_bound


def test_what_is_out_of_reach_is_refused():
    with pytest.raises(ValueError, match="rank 345"):
        flipsolve.census((19, 19))
    with pytest.raises(ValueError, match="the cell above it"):
        flipsolve.chase_table((5, 5), wrap=True)
    with pytest.raises(TypeError, match="states"):
        flipsolve.census((3, 3), states=3)
