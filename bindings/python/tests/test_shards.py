"""Searches on executors give what they give alone."""

import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np
import pytest
from distributed import Client, LocalCluster
from scipy import sparse

import flipsolve as fs


def searches():
    rng = np.random.default_rng(5)
    a, b, costs = rng.integers(2, size=(45, 80)), rng.integers(2, size=45), rng.integers(9, size=80)
    ring = np.eye(6) + np.roll(np.eye(6), 1, axis=0)
    across, down = np.kron(ring, np.eye(6)), np.kron(np.eye(6), ring)
    return {
        "lightest": partial(fs.min_weight, a, b),
        "cheapest": partial(fs.min_weight, sparse.csr_array(a[:, :70]), b, costs=costs[:70]),
        "factored": lambda **options: fs.factor(a).min_weight(b, **options),
        "checks": partial(fs.distance, a),
        "generators": partial(fs.distance, a, generator=True),
        "toric": partial(fs.distance, np.hstack([across, down]), css=np.hstack([down.T, across.T])),
        "board": partial(fs.lights_out, np.ones((30, 30))),
        "tiny board": partial(fs.lights_out, "11/11", locked="00/00"),
    }


SEARCHES = searches()


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        yield executor


@pytest.fixture(scope="module")
def dask():
    # The scheduler serves HTTP even without a dashboard, so that gets an address on loopback too.
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["processes", "dask"])
def executor(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("name", SEARCHES)
def test_shards_prove_what_the_whole_search_does(executor, name):
    whole = SEARCHES[name](time_limit=None)
    merged = SEARCHES[name](time_limit=None, executor=executor, shards=3)
    assert (merged.cost, merged.optimal) == (whole.cost, True)
    # A distance leaves open which word shows it.
    assert merged == whole or name in ("checks", "generators", "toric")


def test_errors_and_empty_answers_come_back(executor):
    with pytest.raises(fs.NoSolution) as caught:
        fs.lights_out("10", executor=executor, shards=2)
    assert caught.value.witness.tolist() == [[1, 1]]
    assert fs.distance(np.eye(3), executor=executor) is None


def die_once(marker, work, *arguments):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return work(*arguments)


def test_dask_survives_a_worker_that_is_killed_on_the_way(dask, tmp_path, monkeypatch):
    submit = dask.submit

    def submit_with_a_trap(work, task, number, *arguments, **options):
        work = partial(die_once, tmp_path / "died", work) if number == 4 else work
        return submit(work, task, number, *arguments, **options)

    monkeypatch.setattr(dask, "submit", submit_with_a_trap)
    merged = SEARCHES["lightest"](time_limit=None, executor=dask, shards=8)
    assert (tmp_path / "died").exists()
    assert merged == SEARCHES["lightest"](time_limit=None)


class Stalled:
    """An executor that never starts a task."""

    def __init__(self):
        self.futures = []

    def submit(self, *_):
        self.futures.append(Future())
        return self.futures[-1]


def test_the_time_limit_cancels_the_shards_and_proves_nothing_false(rng):
    h, stalled = rng.integers(2, size=(200, 400)), Stalled()
    with ThreadPoolExecutor(2) as threads:
        for executor in threads, stalled:
            best = fs.distance(h, time_limit=0.2, executor=executor, shards=5)
            assert not best.optimal
            assert not (h @ best.vector % 2).any()
    assert [future.cancelled() for future in stalled.futures] == [True] * 5


def test_a_stopped_shard_gives_its_vector_but_not_its_bound(rng):
    h = rng.integers(2, size=(200, 400))
    h[:, 0] = h[:, 1:41].sum(axis=1) % 2  # lighter than any that a short search finds
    word = (np.arange(400) < 41).astype(np.uint8)
    stopped = Future()
    stopped.set_result(([(word, 41, 41, 41)], None))
    best = fs.distance(h, time_limit=1e-9, executor=SimpleNamespace(submit=lambda *_: stopped))
    assert (best.vector.tolist(), best.optimal) == (word.tolist(), False)


def test_an_error_of_the_executor_is_raised():
    failed = Future()
    failed.set_exception(TimeoutError("no answer from the worker"))
    with pytest.raises(TimeoutError, match="no answer"):
        fs.distance([[1, 1]], executor=SimpleNamespace(submit=lambda *_: failed))


def test_the_bar_counts_shards(processes, capsys):
    SEARCHES["board"](time_limit=None, executor=processes, shards=3, progress=True)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shards": 2}, "shards needs an executor"),
        ({"executor": Stalled(), "shards": 0}, "shards is 0"),
        ({"executor": Stalled(), "enough": 3}, "enough does not go with an executor"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fs.distance([[1, 1]], **options)
