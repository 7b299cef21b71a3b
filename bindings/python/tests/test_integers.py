"""Rows as integers and positions, the XOR basis, and symbolic words."""

import binascii
import pickle
import random
from functools import reduce
from operator import xor

import numpy as np
import pytest

import flipsolve as fs


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (0, 3), (5, 7), (9, 64), (70, 130)])
def test_every_call_takes_integers_and_positions(shape):
    a = np.random.default_rng(0).integers(0, 2, shape)
    ints = [sum(int(bit) << col for col, bit in enumerate(row)) for row in a]
    positions = [np.flatnonzero(row) for row in a]
    for made in fs.from_ints(ints, shape[1]), fs.from_positions(positions, shape[1]):
        matrix = pickle.loads(pickle.dumps(made))
        assert matrix.shape == shape and np.array_equal(matrix, a)
        assert np.array_equal(matrix.T, a.T)
        assert fs.to_ints(matrix) == fs.to_ints(a) == ints
        assert fs.rank(matrix) == fs.factor(matrix).rank == fs.rank(a)
        reduced, transform = fs.rref(matrix, transform=True)
        assert np.array_equal(reduced, fs.rref(a))
        assert np.array_equal(fs.matmul(transform, matrix), reduced)
        assert fs.rank(transform) == shape[0]
        assert fs.factor(matrix).pivots == [row.argmax() for row in reduced if row.any()]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: fs.from_ints([3, -5]), ValueError, r"rows\[1\] is negative"),
        (lambda: fs.from_ints([3, 1.0]), TypeError, r"rows\[1\] is 1.0"),
        (lambda: fs.from_ints([3, 8], cols=3), ValueError, r"rows\[1\] has 4 bits"),
        (lambda: fs.from_ints([1], cols=10**15), MemoryError, "limit"),
        (lambda: fs.from_positions([[0], [1, -1]]), ValueError, r"rows\[1\]\[1\] is negative"),
        (lambda: fs.from_positions([[1, 1]]), ValueError, "twice"),
        (lambda: fs.from_positions([1, 2]), TypeError, "a list"),
        (lambda: fs.from_positions([[3]], cols=3), ValueError, "position 3"),
        (lambda: fs.from_positions([[10**30]]), MemoryError, "limit"),
        (lambda: fs.rank([[9], [8]]), ValueError, "from_ints.*from_positions"),
        (lambda: fs.rank([12, 10, 6]), ValueError, "from_ints"),
        (lambda: fs.XorBasis([1]).nth(2), IndexError, "outside"),
        (lambda: fs.XorBasis([1]).subset(2), ValueError, "no subset"),
    ],
)
def test_a_mistake_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_basis_agrees_with_all_subsets():
    rng = random.Random(1)
    for _ in range(100):
        basis, ints, values = fs.XorBasis(), [], {0}
        for _ in range(6):
            ints.append(rng.getrandbits(rng.choice([0, 2, 3, 64, 65, 300])))
            assert basis.add(ints[-1]) == (ints[-1] not in values)
            values |= {value ^ ints[-1] for value in values}
            assert [basis.nth(k) for k in range(2**basis.rank)] == sorted(values)
            assert basis.max() == pickle.loads(pickle.dumps(basis)).max() == max(values)
            assert all(reduce(xor, (ints[i] for i in basis.subset(v)), 0) == v for v in values)
            assert all((v in basis) == (v in values) for v in [-1, 5, 1 << 999, *ints])


def test_operators_do_what_they_do_to_integers():
    system, value = fs.Equations(), 0xC0FFEE
    x = system.word(24)
    system.require(x, value)
    solution = system.solve()
    for expression in [
        lambda x: 0xF0F0 & x | 5,
        lambda x: np.uint32(7) ^ x,
        lambda x: x & ~0xFF,
        lambda x: ~x & 0xFFFFFF,
        lambda x: (x << 5 | x >> 19) & 0xFFFFFF,
        lambda x: x << 70 & (1 << 100) - 1 ^ 1 << 200,
        lambda x: -(x >> 1 & 1) & 0xABC,
        lambda x: ~x & (1 << 40) - 1,
        lambda x: -(x >> 1 & 1) & 0xEDB88320,
        lambda x: x << 24 | x,
        lambda x: 99 * (x >> 1 & 1),
    ]:
        assert solution[expression(x)] == expression(value)
    assert [solution[it] for it in (x[0], x[-1], x[4:12], x[::-1])] == [0, 1, 0xFE, 0x77FF03]
    assert solution[x.rotl(4)] == solution[x.rotr(20)] == solution[x.rotr(-4)] == 0x0FFEEC
    assert solution[x << 4] == 0x0FFEE0


def test_nothing_that_is_not_linear_passes():
    system = fs.Equations()
    x, y = system.word(8), system.word(8)
    for call in [
        lambda: x & y,
        lambda: x | y,
        lambda: x * 3,
        lambda: x[0] * y,
        lambda: x + 1,
        lambda: -x,
        lambda: 1 << x,
        lambda: x ^ 1.0,
        lambda: bool(x & 1),
        lambda: x == 1,
        lambda: x != y,
        lambda: [0, 1][x[0]],
    ]:
        with pytest.raises(TypeError):
            call()
    other = fs.Equations().word(8)
    for call in [
        lambda: system.require(x, 256),
        lambda: system.require(x, -1),
        lambda: system.require(other, 0),
        lambda: x ^ other,
        lambda: system.solve()[other],
        lambda: x << -1,
        lambda: (x ^ x << 4) ^ 0xFFFF,
        lambda: system.word(0),
    ]:
        with pytest.raises(ValueError):
            call()
    with pytest.raises(MemoryError):
        system.word(10**12)


def test_a_solution_knows_what_is_determined():
    system = fs.Equations()
    a, b = system.word(2), system.word(2)
    system.require(a ^ b, 3)
    solution = system.solve()
    with pytest.raises(fs.Undetermined):
        solution[a]
    assert (solution.nullity, solution[a ^ b], solution.any(a) ^ solution.any(b)) == (2, 3, 3)
    assert sorted((one[a], one[b]) for one in solution) == [(0, 3), (1, 2), (2, 1), (3, 0)]
    system.require(a, 1)
    system.require(a[0], b[0])
    with pytest.raises(fs.NoSolution) as caught:
        system.solve()
    assert caught.value.witness.tolist() == [1, 0, 1]


@pytest.mark.parametrize("start", [0, 0x1D0F, 0xFFFF])
def test_a_forged_crc_is_what_the_library_computes(start):
    system, crc = fs.Equations(), start
    tail = [system.word(8), system.word(8)]
    for byte in tail:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (crc >> 15 & 1) * 0x1021) & 0xFFFF
    system.require(crc, 0xBEEF)
    solution = system.solve()
    assert binascii.crc_hqx(bytes(solution[byte] for byte in tail), start) == 0xBEEF
