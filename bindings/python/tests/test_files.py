"""Reading matrices and boards."""

import copy
import gzip
import pickle

import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_array_equal
from scipy import sparse

import flipsolve as fs

WRITERS = {
    "a.txt": lambda path, a: np.savetxt(path, a, "%d"),
    "a.csv.gz": lambda path, a: np.savetxt(path, a, "%d", ","),
    "a.npy": np.save,
    "a.npz": lambda path, a: sparse.save_npz(path, sparse.csr_array(a)),
    "a.mtx": lambda path, a: scipy.io.mmwrite(path, sparse.coo_array(a)),
}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "saved").write_text(text, encoding="utf-8")
        return tmp_path / "saved"

    return save


@pytest.mark.parametrize("name", WRITERS)
def test_what_numpy_and_scipy_save_is_read(rng, tmp_path, name):
    a = rng.integers(2, size=(5, 70), dtype=np.uint8)
    WRITERS[name](tmp_path / name, a)
    assert_array_equal(fs.read_matrix(tmp_path / name), a, strict=True)
    assert_array_equal(
        fs.read_matrix(bytes(tmp_path / name), sparse=True).toarray(), a, strict=True
    )


def test_a_vast_sparse_file_is_read_only_as_sparse(saved):
    path = saved("%%MatrixMarket matrix coordinate pattern general\n1000000 1000000 1\n5 7\n")
    assert fs.rank(fs.read_matrix(path, sparse=True)) == 1
    with pytest.raises(MemoryError):
        fs.read_matrix(path)


def test_advice_names_the_keyword_that_helps(saved):
    with pytest.raises(ValueError, match=r"saved:2:3: .*mod2=True"):
        fs.read_matrix(saved("1 0\n0 3\n"))
    assert fs.read_matrix(saved("1 0\n0 3\n"), mod2=True).tolist() == [[1, 0], [0, 1]]
    with pytest.raises(ValueError, match="symbols="):
        fs.read_board(saved("ab\nba\n"))
    assert fs.read_board(saved("ab\nba\n"), symbols="ab").tolist() == [[0, 1], [1, 0]]


def test_a_format_can_be_named(saved):
    assert fs.read_matrix(saved("1 1 2\n1\n"), format="qc").tolist() == [[0, 1], [1, 0]]
    with pytest.raises(ValueError, match="expected one of plain"):
        fs.read_matrix(saved("1"), format="xlsx")


def test_what_is_skipped_gets_a_warning(tmp_path):
    (tmp_path / "level.gz").write_bytes(gzip.compress(b"My level\r\n#;.\r\n"))
    with pytest.warns(UserWarning, match="skipped the title `My level`"):
        assert fs.read_board(tmp_path / "level.gz").tolist() == [[1, 0]]


@pytest.mark.parametrize("read", [fs.read_matrix, fs.read_board])
def test_a_file_that_does_not_open_is_an_os_error(tmp_path, read):
    with pytest.raises(FileNotFoundError, match=r"No such file or directory: .*absent"):
        read(tmp_path / "absent")
    with pytest.raises(IsADirectoryError):
        read(tmp_path)


def test_a_file_with_two_readings_names_the_keyword_that_chooses(saved):
    rows_first = saved("1 2\n2 1\n2\n1 1\n1 2\n1\n1\n")
    with pytest.raises(ValueError, match="transpose=True"):
        fs.read_matrix(rows_first)
    assert fs.read_matrix(rows_first, transpose=True).tolist() == [[1, 1]]
    assert fs.read_matrix(rows_first, format="alist").tolist() == [[1], [1]]
    for read in fs.read_matrix, fs.read_board:
        with pytest.raises(ValueError, match="assume_clean=True"):
            read(saved("1,1\n,\n1,1\n"))
        assert read(saved("1,1\n,\n1,1\n"), assume_clean=True).shape == (2, 2)


def test_holes_are_masked(saved):
    board = fs.read_board(saved("#_#\n"))
    assert board.tolist() == [[1, None, 1]]
    assert fs.lights_out(board).vector.tolist() == [[1, 0, 1]]


def test_a_game_of_flip_keeps_its_buttons(saved):
    # Each of the four buttons toggles its own cell alone, and the first two cells are wrong.
    board = fs.read_board(saved("2x2:8421,c\n"))
    board ^= 0
    copies = board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))
    for same in board, 1 - (board ^ 1), *copies:
        assert fs.lights_out(same).vector.tolist() == [[1, 1], [0, 0]]
    assert isinstance(board.sum(), np.integer)
    assert fs.lights_out("1x1:8,8", target="on").weight == 1
    with pytest.raises(ValueError, match="a game of Flip has its own moves"):
        fs.lights_out(board, wrap=True)


@pytest.mark.parametrize(
    "moved", [np.transpose, np.flipud, lambda it: it.T.copy(), lambda it: it[[1, 0]] ^ 1]
)
def test_the_buttons_of_flip_are_not_used_on_cells_that_have_moved(saved, moved):
    board = fs.read_board(saved("2x2:c421,8\n"))
    with pytest.raises(ValueError, match="may no longer fit"):
        fs.lights_out(moved(board))
    assert fs.lights_out(moved(board), buttons=board.buttons).optimal
