"""The options that every search takes, and its progress bar."""

from __future__ import annotations

import math
import numbers
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ._operands import as_count
from ._results import Result, Unproven
from ._shards import Executor, Options, Problem, Report, search_in_shards

LARGEST_TOTAL = 2**64 - 1
# Each shard repeats the factoring and a short search, so more pay only on many workers.
_DEFAULT_SHARDS = 16
# The caller holds a future and a record for each.
_MOST_SHARDS = 1_000_000


class _UsualLimit(int):
    """Seconds that the caller did not choose, and so may not know of."""


USUAL_LIMIT = _UsualLimit(10)


def search(
    problem: Problem,
    costs: NDArray[np.uint32] | None,
    time_limit: float | None,
    enough: int | None,
    progress: bool,
    executor: Executor | None,
    shards: int | None,
    finish: Callable[[Result], Result] = lambda best: best,
    shown: Callable[[float], float] | None = None,
) -> Result | None:
    """The best result as `finish` shapes it, or `None` where there is nothing to find.

    Only a caller who asked for a shorter search gets one that is not proven. `shown` turns the
    whole numbers of the search, in which `enough` counts, into the caller's costs.
    """
    if enough is not None:
        enough = as_count("enough", enough, 0, LARGEST_TOTAL)
    seconds, start = seconds_of(time_limit), time.monotonic()
    options = Options(costs, seconds, enough)
    if not (sides := _sides(problem, options, progress, executor, shards, shown)):
        return None
    best = min(sides, key=lambda side: side.weight)
    if len(sides) > 1:
        best = replace(best, lower_bound=min(it.lower_bound for it in sides), sides=tuple(sides))
    is_enough = enough is not None and best.cost <= enough
    best = finish(in_costs(best, shown))
    if best.optimal or is_own_limit(time_limit) or is_enough:
        return best
    remedy = (
        "memory ran out; see flipsolve.set_memory_limit"
        if time.monotonic() - start < seconds
        else f"the usual {seconds:g} seconds ran out; time_limit=None waits for the proof"
    )
    raise Unproven(
        f"not proven: best {best.cost}, lower bound {best.lower_bound}; {remedy}. This error's "
        "`best` is the result so far, which a call with time_limit=SECONDS returns",
        best,
    )


def in_costs(best: Result, shown: Callable[[float], float] | None) -> Result:
    if shown is None:
        return best
    return replace(best, cost=shown(best.cost), lower_bound=shown(best.lower_bound))


def _sides(
    problem: Problem,
    options: Options,
    progress: bool,
    executor: Executor | None,
    shards: int | None,
    shown: Callable[[float], float] | None,
) -> list[Result]:
    """Runs the search here or on the executor. A CSS code has two results."""
    if executor is not None:
        if isinstance(executor, type) or not hasattr(executor, "submit"):
            raise TypeError(
                f"executor is {executor!r}; expected a running one, such as ProcessPoolExecutor(4)"
            )
        if options.enough is not None:
            raise ValueError("enough does not go with an executor: each shard runs to its end")
        count = as_count("shards", _DEFAULT_SHARDS if shards is None else shards, 1, _MOST_SHARDS)
        return search_in_shards(problem, options, executor, count, progress)
    if shards is not None:
        raise ValueError("shards needs an executor to run them")
    with _bar(options.time_limit, shown) if progress else nullcontext() as report:
        found = [Result(*side) for side in problem(options._replace(report=report))[0]]
        if report and found:
            report(min(it.cost for it in found), min(it.lower_bound for it in found), 0.0)
        return found


def is_own_limit(time_limit: float | None) -> bool:
    return seconds_of(time_limit) < math.inf and not isinstance(time_limit, _UsualLimit)


def seconds_of(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit is {time_limit!r}; expected seconds or None")
    if not time_limit > 0:
        raise ValueError(f"time_limit is {time_limit}; expected seconds above 0, or None for none")
    return float(time_limit)


@contextmanager
def _bar(time_limit: float, shown: Callable[[float], float] | None = None) -> Iterator[Report]:
    """A bar that fills up to the proof or to the time limit, whichever comes first."""
    from tqdm.auto import tqdm

    start = time.monotonic()
    with tqdm(total=100, bar_format="{percentage:3.0f}%|{bar}| {elapsed}{postfix}") as bar:

        def report(best: float, lower_bound: float, time_to_proof: float | None) -> None:
            elapsed = time.monotonic() - start
            left = min(time_limit - elapsed, math.inf if time_to_proof is None else time_to_proof)
            bar.n = 100 * elapsed / (elapsed + left) if left > 0 else 100
            if shown:
                best, lower_bound = shown(best), shown(lower_bound)
            bar.set_postfix_str(f"best {best}, lower bound {lower_bound}")

        yield report
