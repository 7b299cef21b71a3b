"""The lightest solution, for one right-hand side or for many."""

from __future__ import annotations

import os
from functools import partial
from typing import Any, cast

from numpy.typing import ArrayLike

from . import _core
from ._operands import MatrixLike, Operand, as_costs, as_dense, as_operand, as_vector
from ._results import Result, Unproven
from ._search import USUAL_LIMIT, Scale, Settings, is_own_limit, search, seconds_of
from ._shards import Executor, Options

# The columns between two steps of a progress bar, for each core: enough to keep all busy.
_COLUMNS_EACH = 8


def min_weight(
    a: MatrixLike,
    b: MatrixLike,
    *,
    costs: ArrayLike | None = None,
    time_limit: float | None = USUAL_LIMIT,
    enough: float | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Any:
    """The `Result` for the x with ``a @ x = b`` and the fewest ones; of several, the first.

    Args:
        b: A vector. A matrix has one in each column, and gives a list of results. Those are
            searched on all threads, with the time limit for each.
        costs: A number for each unknown, under 2**32 in size; the least total then wins. They may
            be negative, and are rounded to nine digits of the largest, or more.
        time_limit: Seconds, or `None` for no limit. With seconds of your own, a search that ends
            early returns its best vector, with `optimal` false. Factoring does not count.
        enough: Stops at the first vector that weighs or costs no more than this.
        progress: Shows a bar, for which tqdm has to be installed.
        executor: A Dask ``Client`` or an executor of ``concurrent.futures``, to run the search on.
        shards: The number of tasks that the executor gets, 16 by default.

    Raises:
        NoSolution: If there is no such x.
        Unproven: If memory or the usual time runs out before the proof.

    >>> a = [[1, 1, 0], [0, 1, 1]]
    >>> min_weight(a, [1, 1])
    Result(weight=1, cost=1, lower_bound=1, optimal=True, vector=array([0, 1, 0], dtype=uint8))
    >>> min_weight(a, [1, 1], costs=[1, 5, 2])
    Result(weight=2, cost=3, lower_bound=3, optimal=True, vector=array([1, 0, 1], dtype=uint8))
    >>> [best.cost for best in min_weight(a, [[1, 0], [1, 0]], costs=[-0.5, 2, 1.25])]
    [0.75, 0.0]
    """
    settings = Settings(time_limit, enough, progress, executor, shards)
    return decode(as_operand("a", a), None, b, costs, settings)


def decode(
    matrix: Operand,
    factors: _core.Factors | None,
    b: MatrixLike,
    costs: ArrayLike | None,
    settings: Settings,
) -> Result | list[Result]:
    """`min_weight`, for a matrix that may be factored already."""
    (nrows, ncols), sides = matrix.shape, as_dense("b", b, (1, 2))
    prices = as_costs(costs, (ncols,), is_signed=True)
    time_limit, enough, progress, executor, shards = settings

    def one(side: MatrixLike) -> Result:
        vector = as_vector("b", side, nrows)
        if factors is None or executor is not None:
            problem = partial(_core.min_weight, matrix, vector, prices)
        else:
            problem = partial(factors.min_weight, vector, prices)
        return cast(Result, search(problem, prices, settings))

    if len(sides.shape) == 1 or sides.shape[0] != nrows:
        return one(sides.array)
    if executor is not None or shards is not None:
        return [one(column) for column in sides.array.T]

    scale = Scale(prices)
    units = scale.at_most(enough)
    options, factors = Options(seconds_of(time_limit), units), factors or _core.Factors(matrix)
    count = sides.shape[1]
    step = _COLUMNS_EACH * (os.cpu_count() or 1) if progress else max(count, 1)
    firsts: Any = range(0, count, step)
    if progress:
        from tqdm.auto import tqdm

        firsts = tqdm(firsts, unit="column", unit_scale=step)
    results: list[Result] = []
    for first in firsts:
        some = as_dense("b", sides.array[:, first : first + step], (2,))
        results += (Result(*it) for it in factors.min_weights(some, first, prices, options))
    unproven = [not it.optimal and (units is None or it.cost > units) for it in results]
    results = list(map(scale.shown, results))
    if any(unproven) and not is_own_limit(time_limit):
        raise Unproven(
            f"not proven for {sum(unproven)} of {count} columns, first for "
            f"b[:, {unproven.index(True)}]; memory or the usual time ran out. This error's `best` "
            "is the list of results, which a call with time_limit=SECONDS returns",
            results,
        )
    return results
