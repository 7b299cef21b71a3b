"""Threads, forks, Ctrl-C and the memory limit."""

import multiprocessing
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse

import flipsolve as fs

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="forks, or reads /proc")


def run_script(text):
    """What a fresh interpreter prints. The timeout only ends a hang."""
    prelude = "import numpy as np, flipsolve as fs\nrng = np.random.default_rng(1)\n"
    command = [sys.executable, "-c", prelude + textwrap.dedent(text)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@on_linux
@pytest.mark.parametrize(
    "call",
    [
        "fs.distance(big[:200, :400], time_limit=None)",
        "fs.lights_out(np.ones((99, 99)), ignore=big[:99, :99], time_limit=None)",
        "fs.rank(big)",
        "fs.matmul(big, big)",
    ],
)
def test_ctrl_c_ends_the_call_and_leaves_no_thread(call):
    # The other thread can send the signal only while the call has released the GIL.
    printed = run_script(f"""
        import os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        entries = rng.integers(2, size=600_000, dtype=np.uint8)
        big = np.lib.stride_tricks.as_strided(entries, (20_000, 20_000), (29, 1))

        def threads():
            return len(os.listdir("/proc/self/task"))

        def interrupt():
            while threads() <= before + 1:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        fs.set_threads(1)
        before = threads()
        threading.Thread(target=interrupt).start()
        try:
            {call}
        except KeyboardInterrupt:
            while threads() > before:
                time.sleep(0.01)
            print("stopped", fs.rank(np.eye(300)))
    """)
    assert printed == ["stopped", "300"]


def rank_and_distance(a):
    sides = [256, len(a)]
    return [fs.rank(a[:side, :side]) for side in sides], fs.distance(a[:40, :80]).weight


@on_linux
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_computes_after_its_parent_used_threads(rng):
    a = rng.integers(2, size=(4096, 4096), dtype=np.uint8)
    old = fs.set_threads(2)
    expected = rank_and_distance(a)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(rank_and_distance, [a, a]).get(300) == [expected] * 2
    assert fs.set_threads(old) == 2


def test_threads_share_a_factorization(rng):
    a, errors = rng.integers(2, size=(30, 60)), np.eye(60, dtype=int)
    factored = fs.factor(a)
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(lambda error: factored.min_weight(a @ error), errors)
    assert [result.vector.tolist() for result in results] == errors.tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda: fs.null_space(np.ones((1, 10**6), np.uint8)),
        lambda: fs.matmul(np.ones((10**6, 1)), np.ones((1, 10**6))),
        lambda: fs.rref(sparse.coo_array((10**6, 10**6))),
        lambda: fs.inverse(sparse.eye_array(10**6)),
        lambda: fs.solve(np.ones((1, 10**6)), np.ones((1, 10**6))),
        lambda: fs.rank(np.broadcast_to(True, (10**9, 10**9))),
        lambda: fs.lights_out(np.broadcast_to(True, (10**6, 10**6))),
        lambda: fs.null_space(np.ones((0, 10**15))),
        lambda: fs.distance(np.ones((0, 10**15))),
        lambda: fs.min_weight(np.ones((0, 10**15)), []),
    ],
)
def test_a_vast_result_is_a_memory_error(call):
    with pytest.raises(MemoryError, match="past the limit"):
        call()


def test_the_limit_counts_a_byte_for_each_entry_of_a_result():
    old = fs.set_memory_limit(2**20)
    try:
        assert fs.rref(np.eye(1024)).size == 2**20
        with pytest.raises(MemoryError, match="set_memory_limit"):
            fs.rref(np.eye(1025))
    finally:
        fs.set_memory_limit(old)


@on_linux
@pytest.mark.parametrize("spare_mebibytes", [1, 40, 300])
def test_ulimit_is_a_memory_error_too(spare_mebibytes):
    printed = run_script(f"""
        import resource
        wide, checks = np.ones((1, 40_000), np.uint8), rng.integers(2, size=(200, 400))
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + {spare_mebibytes} * 2**20,) * 2)
        try:
            fs.null_space(wide)
        except MemoryError:
            print("refused", fs.rank(checks), fs.distance(checks, time_limit=0.3).optimal)
    """)
    assert printed == ["refused", "200", "False"]


def test_numpy_is_the_only_import():
    printed = run_script("""
        import sys
        fs.lights_out([[1]]), fs.distance([[1, 1]])
        print(*{"dask", "distributed", "galois", "scipy", "tqdm"} & set(sys.modules))
    """)
    assert printed == []


@pytest.mark.parametrize("setter", [fs.set_memory_limit, fs.set_threads])
def test_a_limit_is_a_positive_integer(setter):
    with pytest.raises(ValueError, match="is 0; expected 1 to"):
        setter(0)
    with pytest.raises(TypeError, match="expected an integer"):
        setter("4G")
