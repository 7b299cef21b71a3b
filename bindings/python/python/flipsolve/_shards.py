"""A search in shards, on a Dask client or any executor of ``concurrent.futures``.

Each task gets the whole problem and the number of its shard, and returns a line of text: the record
of what it found and ruled out. The caller merges the records. Scheduling, transport and retries are
the executor's.
"""

from __future__ import annotations

import concurrent.futures
import math
import pickle
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, as_completed
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._operands import Bits, packed
from ._results import Result

# After the deadline, running shards get these seconds to send what they have found.
_TIME_TO_REPORT = 1.0
# Even when the time is up, the merge gets these seconds to make an answer of the records.
_LEAST_TIME_TO_MERGE = 0.2

# What Rust found: the vector, its weight, its cost and the lower bound.
Found: TypeAlias = tuple[Bits, int, int, int]
# That for each side of a code, and the record of a finished shard.
Outcome: TypeAlias = tuple[list[Found], str | None]
# It is told the least cost so far, the lower bound, and the seconds that a proof may still take.
Report: TypeAlias = Callable[[float, float, float | None], None]


class Options(NamedTuple):
    """One search, as Rust takes it."""

    time_limit: float = math.inf
    enough: int | None = None
    report: Report | None = None
    # A shard's number and their count, or the records to merge. None is the whole search.
    part: tuple[int, int] | str | None = None


# A call of `_core` that lacks only its options. It can be pickled.
Problem: TypeAlias = partial[Outcome]


class Executor(Protocol):
    """A ``concurrent.futures.Executor``, or a Dask ``Client``."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any: ...


def search_in_shards(
    problem: Problem, options: Options, executor: Executor, count: int, progress: bool
) -> list[Result]:
    # Workers share no monotonic clock.
    deadline = time.time() + options.time_limit
    # As bytes the problem is copied once, and Dask looks for no tasks in its tuples.
    task = pickle.dumps((partial(problem.func, *map(packed, problem.args)), options))
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)

    futures: list[Future[Outcome]] = []
    try:
        for number in range(1, count + 1):
            futures.append(executor.submit(_run_shard, task, number, count, deadline))
        finished = _finished(futures, deadline + _TIME_TO_REPORT)
        if progress:
            from tqdm.auto import tqdm

            finished = tqdm(finished, total=count, unit="shard")
        outcomes = list(finished)
    finally:
        for future in futures:
            future.cancel()
    records = "".join(record for _, record in outcomes if record)
    time_left = max(deadline - time.time(), _LEAST_TIME_TO_MERGE)
    merged, _ = problem(options._replace(time_limit=time_left, part=records))
    return [_best(*side) for side in zip(merged, *(it for it, _ in outcomes if it), strict=True)]


def _best(merged: Found, *stopped: Found) -> Result:
    """A stopped shard proves nothing, but it may have found the cheapest vector."""
    vector, weight, cost, _ = min([merged, *stopped], key=lambda found: found[2])
    return Result(vector, weight, cost, merged[3])


def _finished(futures: list[Future[Outcome]], deadline: float) -> Iterable[Outcome]:
    """The results in the order in which they come, until the deadline."""
    time_left = deadline - time.time()
    timeout = time_left if time_left < threading.TIMEOUT_MAX else None
    # Only the wait may time out: a task's own TimeoutError is an error like any other.
    done = as_completed(futures, timeout)
    while True:
        try:
            future = next(done)
        except (StopIteration, concurrent.futures.TimeoutError):
            return
        yield future.result()


def _run_shard(task: bytes, number: int, count: int, deadline: float) -> Outcome:
    """The record of one shard; or if a limit stops it, what it has found."""
    if (time_left := deadline - time.time()) <= 0:
        return [], None
    problem, options = pickle.loads(task)
    outcome: Outcome = problem(options._replace(time_limit=time_left, part=(number, count)))
    return outcome
