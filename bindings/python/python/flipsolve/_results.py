"""What a search returns, and the errors for no solution and for no proof."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._operands import Bits


class NoSolution(ValueError):
    """A system or a board has no solution, and `witness` proves it.

    For ``a @ x = b`` the witness marks equations that add up to 0 = 1: ``witness @ a`` is even, and
    ``witness @ b`` is odd. For a board it marks cells, of which an odd number must change while
    every press toggles an even number. With more than two states it gives each cell a weight.

    >>> import flipsolve
    >>> try:
    ...     flipsolve.solve([[1, 1], [0, 1], [1, 1]], [1, 0, 0])
    ... except NoSolution as error:
    ...     error.witness
    array([1, 0, 1], dtype=uint8)
    """

    __module__ = "flipsolve"

    def __init__(self, message: str, witness: Bits) -> None:
        super().__init__(message)
        self.witness = witness

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.witness), self.__dict__


class Unproven(TimeoutError):
    """A search ran out of time or memory before it proved its minimum.

    `best` is the `Result` so far, a list of those, or a `Hardest`. A caller who gives `time_limit`
    in seconds gets that returned.
    """

    __module__ = "flipsolve"

    def __init__(self, message: str, best: Any) -> None:
        super().__init__(message)
        self.best = best

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.best), self.__dict__


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The lightest vector that a search found, and what it proved.

    Attributes:
        vector: The vector; for a board, the presses.
        weight: The number of its ones; for a board, of all presses.
        cost: The sum of their costs. Without costs, the weight.
        lower_bound: No vector costs less.
        optimal: Whether the cost is proven least, which is so unless a limit stopped the search.
        sides: For a CSS code, the result of each side.
        pauli: For Pauli operators, the word as a string. Its vector is an X and a Z half.
    """

    vector: Bits
    weight: int
    cost: float
    lower_bound: float
    optimal: bool = field(init=False)
    sides: tuple[Result, ...] = ()
    _draw: Callable[[Result], str | None] | None = None
    pauli: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "optimal", self.lower_bound == self.cost)

    def __repr__(self) -> str:
        rows = repr(self.vector).replace("\n", "\n" + " " * len("       vector="))
        gap = "\n       " if "\n" in rows and self.pauli is None else " "
        word = f"vector={rows}" if self.pauli is None else f"pauli={self.pauli!r}"
        return (
            f"Result(weight={self.weight}, cost={self.cost}, lower_bound={self.lower_bound}, "
            f"optimal={self.optimal},{gap}{word})"
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        mine, theirs = ((it.cost, it.lower_bound, it.sides) for it in (self, other))
        return mine == theirs and np.array_equal(self.vector, other.vector)

    def _repr_svg_(self) -> str | None:
        """How a notebook shows the presses on a board."""
        return self._draw(self) if self._draw else None


class Undetermined(ValueError):
    """The solutions of some `Equations` differ on a word."""

    __module__ = "flipsolve"


def caption(result: Result) -> str:
    """What stands below the picture of a board's presses."""
    count = f"{result.weight} press{'' if result.weight == 1 else 'es'}"
    cost = "" if result.cost == result.weight else f" at a cost of {result.cost}"
    proof = "proven optimal" if result.optimal else f"lower bound {result.lower_bound}"
    return f"{count}{cost}, {proof}"
