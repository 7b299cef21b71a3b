"""Lightest solutions and distances, against enumeration."""

import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import flipsolve as fs

# In reading order.
WORDS = np.array(list(itertools.product([0, 1], repeat=12)))


@pytest.mark.parametrize("form", [np.asarray, sparse.csc_array])
@pytest.mark.parametrize("has_costs", [False, True])
def test_the_lightest_solution_is_the_first_of_the_least(rng, form, has_costs):
    for nrows in range(13):
        a = rng.integers(2, size=(nrows, 12))
        b = a @ rng.integers(2, size=12) % 2
        costs = rng.integers(4, size=12) * (2**30) if has_costs else None
        solutions = WORDS[(b == WORDS @ a.T % 2).all(axis=1)]
        totals = solutions @ costs if has_costs else solutions.sum(axis=1)
        best = fs.min_weight(form(a), b, costs=costs)
        assert_array_equal(best.vector, solutions[totals.argmin()].astype(np.uint8), strict=True)
        assert best.weight == best.vector.sum()
        assert (best.cost, best.lower_bound, best.optimal) == (totals.min(), totals.min(), True)
        assert fs.factor(form(a)).min_weight(b[:, None], costs=costs, time_limit=None) == [best]


def test_the_distance_is_the_least_weight_of_a_word(rng):
    for nrows in range(12):
        h = rng.integers(2, size=(nrows, 12))
        words = WORDS[1:][~(WORDS[1:] @ h.T % 2).any(axis=1)]
        generated = fs.distance(fs.null_space(h), generator=True)
        for best in fs.distance(h), fs.distance(sparse.csr_array(h)), generated:
            assert (best.weight, best.optimal) == (words.sum(axis=1).min(), True)
            assert best.vector.tolist() in words.tolist()


def test_a_code_of_dimension_zero_has_no_distance():
    assert fs.distance(np.eye(4)) is None
    assert fs.distance(np.zeros((2, 4)), generator=True) is None
    assert fs.distance([[1, 1]], css=[[1, 1]]) is None


def test_a_css_code_has_two_sides():
    # Shor's construction, with 5 blocks of 3 qubits.
    chain = {size: (np.eye(size) + np.eye(size, k=1))[:-1] for size in (3, 5)}
    hx, hz = np.kron(chain[5], np.ones(3)), np.kron(np.eye(5), chain[3])
    best = fs.distance(hx, css=sparse.csr_array(hz))
    assert [side.weight for side in best.sides] == [5, 3]
    assert (best.weight, best.lower_bound, best.optimal) == (3, 3, True)
    assert not (hz @ best.vector % 2).any()
    assert pickle.loads(pickle.dumps(best)) == best != best.sides[0]


def test_a_search_that_is_cut_short_says_so(rng):
    h = rng.integers(2, size=(200, 400))
    for options in {"time_limit": 1e-9}, {"time_limit": 0.05}, {"enough": 80, "time_limit": None}:
        best = fs.distance(h, **options)
        assert not best.optimal
        assert 0 < best.lower_bound < best.weight == best.vector.sum() <= options.get("enough", 400)
        assert not (h @ best.vector % 2).any()


def test_a_limit_that_the_caller_did_not_choose_raises(rng):
    h, usual = rng.integers(2, size=(200, 400)), type(fs._search.USUAL_LIMIT)(1)
    with ThreadPoolExecutor(1) as executor:
        for shape, call in [
            ((400,), lambda **limit: fs.distance(h, enough=3, **limit)),
            ((400,), lambda **limit: fs.factor(h).min_weight(h[:, :150].sum(1) % 2, **limit)),
            ((400,), lambda **limit: fs.distance(h, executor=executor, shards=2, **limit)),
            ((159, 159), lambda **limit: fs.lights_out(np.ones((159, 159)), **limit)),
        ]:
            with pytest.raises(fs.Unproven, match="time_limit=None") as caught:
                call(time_limit=usual)
            copy = pickle.loads(pickle.dumps(caught.value))
            assert (str(copy), copy.best) == (str(caught.value), caught.value.best)
            assert (copy.best.vector.shape, copy.best.optimal) == (shape, False)


def test_a_bar_is_shown_only_if_asked(rng, capsys):
    h = rng.integers(2, size=(200, 400))
    fs.distance(h, time_limit=0.1)
    assert capsys.readouterr() == ("", "")
    best = fs.distance(h, time_limit=0.3, progress=True)
    assert f"best {best.weight}, lower bound {best.lower_bound}" in capsys.readouterr().err


def test_no_solution_has_a_witness():
    with pytest.raises(fs.NoSolution) as caught:
        fs.min_weight([[1, 1], [1, 1]], [1, 0])
    assert caught.value.witness.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"b": [1, 1]}, r"b has shape \(2,\)"),
        ({"costs": [1]}, r"costs has shape \(1,\); expected \(2,\)"),
        ({"costs": [1, -np.inf]}, r"costs\[1\] is -inf"),
        ({"costs": np.array([1, 2**32], np.float32)}, r"costs\[1\] is 4\.?29496"),
        ({"costs": [10**30, 1]}, r"costs\[0\] is 1000"),
        ({"costs": [1, np.nan]}, r"costs\[1\] is nan"),
        ({"time_limit": 0}, "time_limit is 0; .* None"),
        ({"time_limit": -1}, "time_limit is -1"),
        ({"time_limit": np.nan}, "time_limit is nan"),
        ({"enough": -1}, "enough is -1"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fs.min_weight(**{"a": [[1, 1]], "b": [1], **options})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"css": [[1, 1], [1, 0]]}, "row 0 of the first matrix and row 1 of the second"),
        ({"css": [[1, 1, 0]]}, r"css has shape \(1, 3\)"),
        ({"css": [[1, 1]], "generator": True}, "does not go with generator"),
    ],
)
def test_wrong_css_codes_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fs.distance([[1, 1]], **options)
