"""The distance of a code or a circuit, and a quantum code's logical operators."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from . import _core
from ._operands import Bits, MatrixLike, Operand, as_operand
from ._quantum import faults, halves, pauli_string
from ._results import Result
from ._search import USUAL_LIMIT, Settings, search
from ._shards import Executor


def distance(
    h: MatrixLike | Any,
    *,
    css: MatrixLike | None = None,
    observables: MatrixLike | None = None,
    generator: bool = False,
    stabilizer: bool = False,
    gauge: bool = False,
    time_limit: float | None = USUAL_LIMIT,
    enough: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result | None:
    """A lightest word of a code, or `None` for dimension 0. Its `weight` is the distance.

    The other options are those of `min_weight`.

    Args:
        h: Parity checks. Or Pauli strings, also stim's, for which the result has a `pauli`. Or an
            `ErrorModel`, a ``stim.DetectorErrorModel`` or a ``stim.Circuit``, whose word is the
            fewest errors that flip an observable and no detector.
        css: The checks HZ of a quantum code whose checks HX are h. The word is then the lightest
            logical operator. `sides` has the lightest that passes HX, and then HZ.
        observables: The word has to pass h, and fail one of these rows.
        generator: The rows of h span the code instead.
        stabilizer: Each row of h is a Pauli operator: its X half, then its Z half.
        gauge: The Pauli operators, or h and `css`, are the gauge generators of a subsystem code.

    >>> hamming = [[1, 0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 1]]
    >>> distance(hamming).weight, distance(hamming, generator=True).weight
    (3, 4)
    >>> [side.weight for side in distance(hamming, css=hamming).sides]  # Steane's code
    [3, 3]
    >>> distance(["XZZXI", "IXZZX", "XIXZZ", "ZXIXZ"]).weight
    3
    """
    given = {"css": css is not None, "observables": observables is not None}
    given |= {"generator": generator, "stabilizer": stabilizer}
    reading, *others = [name for name, is_given in given.items() if is_given] or [""]
    if others:
        raise ValueError(f"{reading} does not go with {others[0]}")
    is_pauli = False
    if model := faults(h):
        if reading or gauge:
            raise ValueError(f"an error model does not go with {reading or 'gauge'}")
        problem = partial(_core.observed_distance, *model)
    elif (paulis := _paulis(h, reading)) is not None:
        problem, is_pauli = partial(_core.pauli_distance, paulis, bool(gauge)), True
    elif css is not None:
        problem = partial(_core.css_distances, *_pair(h, "css", css, "qubit"), bool(gauge))
    elif gauge:
        raise ValueError("gauge needs Pauli strings, stabilizer=True or css=")
    elif observables is not None:
        problem = partial(_core.observed_distance, *_pair(h, "observables", observables, "fault"))
    else:
        call = _core.generated_distance if generator else _core.distance
        problem = partial(call, as_operand("h", h))

    def finish(best: Result) -> Result:
        return replace(best, pauli=pauli_string(best.vector)) if is_pauli else best

    return search(problem, None, Settings(time_limit, enough, progress, executor, shards), finish)


def logicals(
    h: MatrixLike | Any,
    *,
    css: MatrixLike | None = None,
    stabilizer: bool = False,
    gauge: bool = False,
) -> tuple[Bits, Bits] | tuple[list[str], list[str]]:
    """An X and a Z operator for each logical qubit. Only the two of one qubit anticommute.

    With `css` they are the rows of two matrices, and ``lx @ lz.T % 2`` is the identity. From Pauli
    strings they are two lists of those, and with `stabilizer` rows of halves. The options are those
    of `distance`; a subsystem code gives its bare operators.

    >>> logicals(["ZZI", "IZZ"])
    (['XXX'], ['ZII'])
    """
    if css is not None and stabilizer:
        raise ValueError("css does not go with stabilizer")
    paulis = _paulis(h, "stabilizer" if stabilizer else "" if css is None else "css")
    if css is not None:
        return _core.logicals(*_pair(h, "css", css, "qubit"), bool(gauge))
    if paulis is None:
        raise ValueError("logicals needs Pauli strings, stabilizer=True or css=")
    x, z = _core.logicals(paulis, None, bool(gauge))
    return (x, z) if stabilizer else (list(map(pauli_string, x)), list(map(pauli_string, z)))


def _paulis(h: Any, reading: str) -> Operand | None:
    """The halves of the Pauli operators that h is, if it is that."""
    strings = halves("h", h)
    if strings is not None and reading not in ("", "stabilizer"):
        raise ValueError(f"Pauli strings do not go with {reading}")
    if strings is None and reading != "stabilizer":
        return None
    matrix = as_operand("h", h if strings is None else strings)
    if matrix.shape[1] % 2:
        raise ValueError(f"h has shape {matrix.shape}; expected an X and a Z half of one width")
    return matrix


def _pair(h: MatrixLike, name: str, other: MatrixLike, noun: str) -> tuple[Operand, Operand]:
    first, second = as_operand("h", h), as_operand(name, other)
    if first.shape[1] != second.shape[1]:
        raise ValueError(
            f"h has shape {first.shape} and {name} has shape {second.shape}; "
            f"both need a column for each {noun}"
        )
    return first, second
