"""The options that every search takes, and its progress bar."""

from __future__ import annotations

import math
import numbers
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

from . import _core
from ._operands import Costs, as_count
from ._results import Result, Unproven
from ._shards import Executor, Options, Problem, Report, search_in_shards

_LARGEST_TOTAL = 2**64 - 1
# Each shard repeats the factoring and a short search, so more pay only on many workers.
_DEFAULT_SHARDS = 16
# The caller holds a future and a record for each.
_MOST_SHARDS = 1_000_000


class _UsualLimit(int):
    """Seconds that the caller did not choose, and so may not know of."""


USUAL_LIMIT = _UsualLimit(10)


class Settings(NamedTuple):
    """The options that every search takes, as the caller gave them."""

    time_limit: float | None
    enough: float | None
    progress: bool
    executor: Executor | None
    shards: int | None


class Scale:
    """From the caller's costs to the whole numbers that a search counts in, and back."""

    def __init__(self, costs: Costs) -> None:
        self._unit, self._has_costs = _core.CostUnit(costs), costs is not None

    def at_most(self, enough: Any) -> int | None:
        """`None` if there is no such bound, or nothing costs so little."""
        if self._has_costs and isinstance(enough, numbers.Real) and not math.isnan(enough):
            return self._unit.at_most(float(enough))
        return None if enough is None else as_count("enough", enough, 0, _LARGEST_TOTAL)

    def value(self, units: float) -> float:
        return units if self._unit.is_plain() else self._unit.value(units)

    def shown(self, best: Result) -> Result:
        return replace(best, cost=self.value(best.cost), lower_bound=self.value(best.lower_bound))


def search(
    problem: Problem,
    costs: Costs,
    settings: Settings,
    finish: Callable[[Result], Result] = lambda best: best,
) -> Result | None:
    """The best result as `finish` shapes it, or `None` where there is nothing to find.

    Only a caller who asked for a shorter search gets one that is not proven.
    """
    scale = Scale(costs)
    enough = scale.at_most(settings.enough)
    seconds, start = seconds_of(settings.time_limit), time.monotonic()
    if not (sides := _sides(problem, Options(seconds, enough), settings, scale)):
        return None
    best = min(sides, key=lambda side: side.weight)
    if len(sides) > 1:
        best = replace(best, lower_bound=min(it.lower_bound for it in sides), sides=tuple(sides))
    is_enough = enough is not None and best.cost <= enough
    best = finish(scale.shown(best))
    if best.optimal or is_own_limit(settings.time_limit) or is_enough:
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


def _sides(problem: Problem, options: Options, settings: Settings, scale: Scale) -> list[Result]:
    """Runs the search here or on the executor. A CSS code has two results."""
    _, _, progress, executor, shards = settings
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
    with _bar(options.time_limit, scale) if progress else nullcontext() as report:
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
def _bar(time_limit: float, scale: Scale) -> Iterator[Report]:
    """A bar that fills up to the proof or to the time limit, whichever comes first."""
    from tqdm.auto import tqdm

    start = time.monotonic()
    with tqdm(total=100, bar_format="{percentage:3.0f}%|{bar}| {elapsed}{postfix}") as bar:

        def report(best: float, lower_bound: float, time_to_proof: float | None) -> None:
            elapsed = time.monotonic() - start
            left = min(time_limit - elapsed, math.inf if time_to_proof is None else time_to_proof)
            bar.n = 100 * elapsed / (elapsed + left) if left > 0 else 100
            bar.set_postfix_str(f"best {scale.value(best)}, lower bound {scale.value(lower_bound)}")

        yield report
