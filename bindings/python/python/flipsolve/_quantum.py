"""Pauli strings and stim's error models, as matrices. stim is never imported."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._files import Path, sparse_array
from ._operands import Bits, Sparse, is_of

_LETTERS = np.array(list("IXZY"))
_SIGN = re.compile(r"[+-]?(i(?=[IXYZ_]))?")


@dataclass(frozen=True, eq=False)
class ErrorModel:
    """A circuit's errors, a column each, in the order of its `error` lines with loops unrolled.

    Attributes:
        checks: The detectors that each error flips, as a ``scipy.sparse.csr_array``.
        observables: The logical observables that it flips, likewise.
        priors: Its probability.
    """

    checks: Any
    observables: Any
    priors: NDArray[np.float64]


def error_model(model: Path | Any) -> ErrorModel:
    """The matrices of a ``stim.DetectorErrorModel``, a ``stim.Circuit``, or a model's file.

    >>> model = error_model("samples/chain.dem")
    >>> model.checks.shape, model.observables.toarray()
    ((3, 4), array([[1, 0, 0, 0]], dtype=uint8))
    """
    if is_of(model, "stim", "DetectorErrorModel", "Circuit"):
        checks, observables, priors = _core.read_model(_text(model), False, False)
    elif isinstance(model, str | bytes | os.PathLike):
        checks, observables, priors = _core.read_model(os.fsdecode(model), True, False)
    else:
        raise TypeError(
            f"model is a {type(model).__name__}; "
            "expected a stim.DetectorErrorModel, a stim.Circuit or a path"
        )
    return ErrorModel(sparse_array(*checks), sparse_array(*observables), priors)


def faults(model: Any) -> tuple[Any, Any] | None:
    """The checks and observables of the errors that can happen; `None` for what is no model."""
    if isinstance(model, ErrorModel):
        matrices = [
            it.multiply(model.priors > 0).tocoo() for it in (model.checks, model.observables)
        ]
        parts = [(it.shape, np.c_[it.row, it.col][it.data != 0]) for it in matrices]
    elif is_of(model, "stim", "DetectorErrorModel", "Circuit"):
        parts = list(_core.read_model(_text(model), False, True)[:2])
    else:
        return None
    checks, observables = (
        Sparse("h", shape, *places.reshape(-1, 2).T.astype(np.uint32)) for shape, places in parts
    )
    return checks, observables


def _text(model: Any) -> str:
    if is_of(model, "stim", "Circuit"):
        model = model.detector_error_model(approximate_disjoint_errors=True)
    return str(model)


def halves(name: str, rows: Any) -> Bits | None:
    """The X and Z halves of Pauli strings, or `None` if there are none among these rows."""
    if isinstance(rows, str) or is_of(rows, "stim", "PauliString"):
        raise TypeError(
            f"{name} is one string; expected a list of Pauli strings. "
            "Files are read by read_matrix and error_model"
        )
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "UO" and rows.ndim == 1:
        rows = list(rows)
    if not isinstance(rows, Sequence | Set) or not any(map(_is_pauli, rows)):
        return None
    strings = [_letters(f"{name}[{index}]", row) for index, row in enumerate(rows)]
    for index, string in enumerate(strings):
        if len(string) != len(strings[0]):
            raise ValueError(
                f"{name}[{index}] has {len(string)} qubits, but {name}[0] has {len(strings[0])}"
            )
    codes = np.frombuffer("".join(strings).encode(), np.uint8).reshape(len(rows), len(strings[0]))
    return np.hstack([np.isin(codes, list(it)) for it in (b"XY", b"ZY")]).astype(np.uint8)


def pauli_string(halves: Bits) -> str:
    x, z = np.split(halves, 2)
    return "".join(_LETTERS[x + 2 * z])


def _is_pauli(row: object) -> bool:
    return (isinstance(row, str) and not row.isdigit()) or is_of(row, "stim", "PauliString")


def _letters(name: str, row: object) -> str:
    if not isinstance(row, str) and not is_of(row, "stim", "PauliString"):
        raise TypeError(f"{name} is a {type(row).__name__}; expected a Pauli string, as others are")
    text = _SIGN.sub("", str(row).strip(), count=1)
    if wrong := re.search(r"[^IXYZ_ixyz]", text):
        raise ValueError(
            f"{name} has {wrong[0]!r} at qubit {wrong.start()}; expected I, X, Y, Z or _"
        )
    return text.upper()
