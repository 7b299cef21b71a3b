"""Everything that people pass as a matrix."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import flipsolve as fs

REAL = "bBhHiIlLqQefdg"


def as_read(a):
    return fs.matmul(np.eye(np.shape(a)[0], dtype=bool), a)


def unaligned(a):
    copy = np.zeros(a.shape, [("pad", "u1"), ("entry", a.dtype)])["entry"]
    copy[...] = a
    return copy


def read_only(a):
    a.flags.writeable = False
    return a


LAYOUTS = {
    "rows": read_only,
    "columns": np.asfortranarray,
    "reversed": lambda a: a[::-1, ::-1],
    "strided": lambda a: a[1::2, ::3],
    "strided columns": lambda a: a.T[::-2, 1::3],
    "one column": lambda a: a[:, 5:6],
    "one row": lambda a: a.T[5:6],
    "repeated row": lambda a: np.broadcast_to(a[0], a.shape),
    "repeated column": lambda a: np.broadcast_to(a[:, :1], a.shape),
    "windows": lambda a: np.lib.stride_tricks.sliding_window_view(a[0], 70),
    "swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", "?" + REAL + "FD")
def test_every_dtype_and_layout_is_read_and_left_alone(rng, dtype, layout):
    for read, least, end in (as_read, 0, 2), (fs.mod2, -100, 100):
        a = LAYOUTS[layout](rng.integers(least, end, size=(67, 131)).astype(dtype))
        before = a.copy()
        assert_array_equal(read(a), (a.real % 2).astype(np.uint8), strict=True)
        assert_array_equal(a, before, strict=True)


@pytest.mark.parametrize("dtype", REAL + "FDO")
@pytest.mark.parametrize("entry", [2, 3, -1, 256, 257, 2**16, 2**32 + 1, -(2**63)])
def test_a_whole_number_is_no_bit(entry, dtype):
    a = np.zeros((3, 70), np.int64)
    a[2, 66] = entry
    with np.errstate(over="ignore"):
        a = a.astype(dtype)
    if a[2, 66] in (0, 1, np.inf, -np.inf):
        return
    for form in [a, a.T.copy().T] + [sparse.csc_array(a) for _ in dtype.strip("eO")]:
        with pytest.raises(ValueError, match=r"^a\[2, 66\] is .*flipsolve.mod2\(a\)"):
            fs.rank(form)


@pytest.mark.parametrize("length", [8191, 8192, 8193, 2**20 + 1])
def test_long_rows_cross_the_pieces_whole(rng, length):
    a = rng.integers(2, size=(2, length), dtype=np.uint8)
    assert_array_equal(as_read(a), a)
    floats = a.astype(np.float32)
    floats[1, -1] = 0.25
    with pytest.raises(ValueError, match=rf"a\[1, {length - 1}\] is 0.25"):
        fs.rank(floats)


@pytest.mark.parametrize("dtype", REAL)
def test_the_ends_of_each_range_keep_their_parity(dtype):
    if np.dtype(dtype).kind == "f":
        odd = np.dtype(dtype).type(2) ** (np.finfo(dtype).nmant + 1) - 1
        entries = [np.finfo(dtype).max, odd, -odd, -0.0]
    else:
        entries = [np.iinfo(dtype).min, np.iinfo(dtype).max, np.iinfo(dtype).min + 1, 0]
    assert fs.mod2(np.array([entries], dtype)).tolist() == [[0, 1, 1, 0]]


def test_any_byte_but_zero_is_true():
    assert as_read(np.array([[0, 1, 2, 254]], np.uint8).view(bool)).tolist() == [[0, 1, 1, 1]]


@pytest.mark.parametrize(
    "row",
    [
        [2**63 + 1, -2],
        [2**53 + 1, 2.0],
        [-(10**400) - 1, 10**400],
        [np.uint64(2**64 - 1), np.int64(-2)],
        [Fraction(6, 2), Decimal(4)],
        (True, np.False_),
        range(1, 3),
    ],
)
def test_python_numbers_are_exact(row):
    assert fs.mod2([row]).tolist() == fs.mod2(np.array([row], object)).tolist() == [[1, 0]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", "efdgDO")
@pytest.mark.parametrize("entry", [0.5, -1.5, np.nan, np.inf, -np.inf])
def test_what_is_not_whole_is_named_with_its_place(entry, dtype, order):
    a = np.ones((5, 70), dtype, order)
    a[3, 66] = entry
    for call in fs.rank, fs.mod2:
        with pytest.raises(ValueError, match=rf"^a\[3, 66\] is \(?{entry}"):
            call(a)
    with pytest.raises(ValueError, match=r"^b\[66\] is"):
        fs.solve(np.eye(70), a[3])


@pytest.mark.parametrize("dtype", "efdg")
def test_the_least_fractions_are_not_rounded_away(dtype):
    for entry in np.finfo(dtype).smallest_subnormal, 1 + np.finfo(dtype).eps:
        for sign in 1, -1:
            with pytest.raises(ValueError, match=r"a\[0, 0\]"):
                fs.rank(np.array([[sign * entry]], dtype))


@pytest.mark.parametrize(
    ("a", "message"),
    [
        ([1, 0], r"a has shape \(2,\); expected a matrix"),
        (np.ones((1, 1, 1)), r"a has shape \(1, 1, 1\)"),
        (sparse.coo_array([1, 0]), r"a has shape \(2,\)"),
        (None, "a is a single value"),
        ("110", "a is a single value"),
        ([[1, 0], [1]], r"a\[1\] has length 1, but a\[0\] has length 2"),
        ([[1, 0], 1], r"a\[1\] is a single value"),
        ([1, [1, 0]], "a is not a rectangle"),
        ([[1, None]], r"a\[0, 1\] is None"),
        ([[1, "1"]], r"a\[0, 1\] is '1'"),
        ([[1, 1j]], r"a\[0, 1\] is 1j"),
        ([[1, Fraction(1, 2)]], r"a\[0, 1\] is Fraction"),
        (np.zeros((1, 1), "datetime64[s]"), r"a\[0, 0\]"),
        (np.ma.array([[1, 0]], mask=[[0, 1]]), r"a\[0, 1\] is masked"),
        (sparse.csr_array([[1, 0], [0, 0.5]]), r"a\[1, 1\] is 0.5"),
        (sparse.coo_array((2, 2**32)), "a sparse side is at most"),
    ],
)
def test_what_is_no_matrix_is_refused(a, message):
    with pytest.raises(ValueError, match=message):
        fs.rank(a)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_subclasses_give_plain_arrays(gf2):
    for form in np.matrix, np.ma.array, gf2, lambda a: list(gf2(a)):
        reduced = fs.rref(form([[1, 1], [1, 0]]))
        assert (type(reduced), reduced.tolist()) == (np.ndarray, [[1, 0], [0, 1]])


def test_another_field_is_refused():
    import galois

    ternary = galois.GF(3, compile="python-calculate")([[1, 2]])
    for a in ternary, list(ternary):
        with pytest.raises(ValueError, match=r"is over GF\(3\)"):
            fs.rank(a)


@pytest.mark.parametrize("dtype", "?bld")
@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("layout", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
def test_every_sparse_format(rng, layout, kind, dtype):
    a = rng.integers(-2, 3, size=(6, 8)).astype(dtype)
    form = getattr(sparse, f"{layout}_{kind}")
    assert_array_equal(as_read(form(a % 2)), a % 2)
    assert type(fs.mod2(form(a))) is form
    assert_array_equal(as_read(fs.mod2(form(a))), a % 2)


@pytest.mark.parametrize(
    "data", [[1, 1, 3], [0.5, 0.5, 0.0], [True, True, False], np.array([127, 127, 0], np.int8)]
)
def test_repeated_sparse_entries_mean_what_scipy_means(data):
    coo = sparse.coo_array((data, ([0, 0, 0], [1, 1, 0])), shape=(1, 2))
    csr = sparse.csr_array((data, [1, 1, 0], [0, 3]), shape=(1, 2))
    for a in coo, csr:
        assert_array_equal(as_read(fs.mod2(a)), a.toarray() % 2)
        assert_array_equal(a.data, data)


@pytest.mark.parametrize("count", [2, 3, 256])
def test_repeated_ones_are_no_bit(count):
    a = sparse.coo_array((np.ones(count, np.uint8), ([0] * count, [1] * count)))
    with pytest.raises(ValueError, match=rf"a\[0, 1\] is {count};"):
        fs.rank(a)
