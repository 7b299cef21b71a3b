"""Elimination and products, against galois."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import flipsolve as fs

SHAPES = [(1, 1), (1, 70), (70, 1), (16, 16), (63, 65), (130, 64), (257, 300)]
EMPTY = [(0, 0), (0, 5), (5, 0)]
forms = pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])


def product(a, b):
    return (a.astype(float) @ b.astype(float) % 2).astype(np.uint8)


def low_rank(rng, shape):
    inner = 2 * min(shape) // 3 + 1
    return product(rng.integers(2, size=(shape[0], inner)), rng.integers(2, size=(inner, shape[1])))


@forms
@pytest.mark.parametrize("shape", SHAPES)
def test_rank_reduced_form_and_null_space_match_galois(rng, gf2, shape, form):
    a = low_rank(rng, shape)
    assert fs.rank(form(a)) == fs.factor(form(a)).rank == np.linalg.matrix_rank(gf2(a))
    assert_array_equal(fs.rref(form(a)), np.asarray(gf2(a).row_reduce()), strict=True)
    expected = np.asarray(gf2(a).null_space())
    for basis in fs.null_space(form(a)), fs.factor(form(a)).null_space():
        assert_array_equal(fs.rref(basis), expected, strict=True)
    assert fs.factor(form(a)).nullity == len(expected)


@forms
@pytest.mark.parametrize("size", [1, 64, 100])
def test_inverse_matches_galois(rng, gf2, size, form):
    lower, upper = (np.tril(rng.integers(2, size=(size, size)), -1) + np.eye(size) for _ in "LU")
    a = product(lower, upper.T)[::-1]
    assert_array_equal(fs.inverse(form(a)), np.asarray(np.linalg.inv(gf2(a))), strict=True)


@forms
def test_only_a_regular_square_has_an_inverse(form):
    with pytest.raises(np.linalg.LinAlgError, match="its rank is 1"):
        fs.inverse(form(np.ones((3, 3))))
    with pytest.raises(ValueError, match=r"shape \(2, 3\)"):
        fs.inverse(form(np.ones((2, 3))))


@forms
@pytest.mark.parametrize("right", [np.asarray, sparse.coo_array])
@pytest.mark.parametrize("shape", SHAPES + EMPTY)
def test_products_have_numpy_shapes(rng, shape, form, right):
    a, b = rng.integers(2, size=shape), rng.integers(2, size=(shape[1], 67))
    x, y = rng.integers(2, size=shape[1]), rng.integers(2, size=shape[0])
    assert_array_equal(fs.matmul(form(a), right(b)), product(a, b), strict=True)
    assert_array_equal(fs.matmul(form(a), x), product(a, x), strict=True)
    assert_array_equal(fs.matmul(y, right(a)), product(y, a), strict=True)
    assert fs.matmul(x, x) == np.uint8(x.sum() % 2)
    assert isinstance(fs.matmul(x, x), np.uint8)


@forms
@pytest.mark.parametrize("columns", [(), (0,), (1,), (3,), (70,)])
@pytest.mark.parametrize("shape", SHAPES + EMPTY)
def test_solutions_solve(rng, shape, columns, form):
    a = low_rank(rng, shape)
    b = product(a, rng.integers(2, size=shape[1:] + columns))
    for x in fs.solve(form(a), b), fs.factor(form(a)).solve(form(b)):
        assert (x.shape, x.dtype) == (shape[1:] + columns, np.uint8)
        assert_array_equal(product(a, x), b)


@forms
def test_a_witness_proves_that_there_is_no_solution(rng, form):
    a = low_rank(rng, (90, 60))
    b = product(a, rng.integers(2, size=(60, 20)))
    b[:, 13] = rng.integers(2, size=90)
    for sides, name in (b, r"b\[:, 13\]"), (b[:, 13], "b:"):
        with pytest.raises(fs.NoSolution, match=name) as caught:
            fs.solve(form(a), sides)
        error = pickle.loads(pickle.dumps(caught.value))
        assert isinstance(error, ValueError)
        assert str(error) == str(caught.value)
        assert not product(error.witness, a).any()
        assert product(error.witness, b[:, 13]) == 1


@forms
@pytest.mark.parametrize("shape", EMPTY)
def test_empty_shapes_are_matrices(shape, form):
    a = form(np.zeros(shape))
    assert fs.rank(a) == 0
    assert fs.rref(a).shape == shape
    assert_array_equal(fs.null_space(a), np.eye(shape[1], dtype=np.uint8), strict=True)


@pytest.mark.parametrize("shape", [(10**15, 0), (0, 10**15)])
def test_an_empty_matrix_costs_nothing_however_long(shape):
    a = np.zeros(shape, np.uint8)
    assert fs.rank(a) == fs.factor(a).rank == 0
    assert fs.rref(a).shape == shape
    assert fs.matmul(a, np.zeros((shape[1], 0))).shape == (shape[0], 0)
    assert fs.distance(a, generator=True) is None


@forms
def test_a_factorization_pickles_and_outlives_its_matrix(rng, form):
    a = low_rank(rng, (40, 70))
    given = form(a.copy())
    factored = fs.factor(given)
    given *= 0
    assert_array_equal(pickle.loads(pickle.dumps(factored)).null_space(), fs.null_space(form(a)))


def test_a_sparse_matrix_stays_sparse(rng):
    size = 300_000  # 11 GB as bits
    ring = sparse.eye_array(size) + sparse.eye_array(size, k=1) + sparse.eye_array(size, k=1 - size)
    b = fs.matmul(ring, rng.integers(2, size=size))
    assert fs.rank(ring) == size - 1
    assert_array_equal(ring @ fs.solve(ring, b) % 2, b)
    assert_array_equal(fs.null_space(ring), np.ones((1, size)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fs.matmul(np.ones((2, 3)), np.ones((2, 3))), r"\(2, 3\) and b has shape \(2, 3\)"),
        (lambda: fs.solve(np.ones((2, 3)), [1, 1, 1]), r"b has shape \(3,\)"),
        (lambda: fs.factor(np.ones((2, 3))).solve(np.ones((3, 2))), r"b has shape \(3, 2\)"),
        (lambda: fs.solve([[1]], 1), "b is a single value"),
    ],
)
def test_shapes_must_agree(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_class_of_a_factorization_takes_a_matrix_too():
    assert fs.Factorization([[1, 1, 0], [1, 1, 0]]).nullity == 2
