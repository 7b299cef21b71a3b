"""The searches on a matrix: the lightest solution, and the distance of a code."""

from __future__ import annotations

from functools import partial
from typing import cast

from numpy.typing import ArrayLike

from . import _core
from ._operands import MatrixLike, as_costs, as_operand, as_vector
from ._results import Result
from ._search import USUAL_LIMIT, search
from ._shards import Executor


def min_weight(
    a: MatrixLike,
    b: MatrixLike,
    *,
    costs: ArrayLike | None = None,
    time_limit: float | None = USUAL_LIMIT,
    enough: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result:
    """The x with ``a @ x = b`` that has the fewest ones; of several, the first in reading order.

    Args:
        costs: A whole number from 0 to 2**32 - 1 for each unknown. The least total then wins.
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
    """
    matrix = as_operand("a", a)
    problem = partial(_core.min_weight, matrix, as_vector("b", b, matrix.shape[0]))
    prices = as_costs(costs, matrix.shape[1:])
    return cast(Result, search(problem, prices, time_limit, enough, progress, executor, shards))


def distance(
    h: MatrixLike,
    *,
    css: MatrixLike | None = None,
    generator: bool = False,
    time_limit: float | None = USUAL_LIMIT,
    enough: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result | None:
    """A lightest non-zero word of the code with parity checks h, or `None` for dimension 0.

    Its `weight` is the minimum distance. The other options are those of `min_weight`.

    Args:
        css: The checks HZ of a quantum code whose checks HX are h. The word is then the lightest
            logical operator. `sides` has the lightest that passes HX, and then HZ.
        generator: The rows of h span the code instead.

    >>> hamming = [[1, 0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 1]]
    >>> distance(hamming).weight, distance(hamming, generator=True).weight
    (3, 4)
    >>> [side.weight for side in distance(hamming, css=hamming).sides]  # Steane's code
    [3, 3]
    """
    matrix = as_operand("h", h)
    if css is None:
        problem = partial(_core.generated_distance if generator else _core.distance, matrix)
    elif generator:
        raise ValueError("css takes two matrices of checks, so it does not go with generator")
    else:
        other = as_operand("css", css)
        if other.shape[1] != matrix.shape[1]:
            raise ValueError(
                f"h has shape {matrix.shape} and css has shape {other.shape}; "
                "both need a column for each qubit"
            )
        problem = partial(_core.css_distances, matrix, other)
    return search(problem, None, time_limit, enough, progress, executor, shards)
