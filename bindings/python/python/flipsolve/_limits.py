"""The memory and the threads that a call may use. Both are settings of the process."""

from __future__ import annotations

import sys

from . import _core
from ._operands import as_count

# More than any machine has cores, and few enough to start at once.
_MOST_THREADS = 4096


def set_memory_limit(size: int) -> int:
    """Sets the bytes that one call may allocate, 4 GiB at first, and returns the old limit.

    A result has a byte for each entry, and one past the limit is a `MemoryError`. A search that
    runs short raises `Unproven`, with its best answer so far.

    >>> old = set_memory_limit(16 * 2**30)
    >>> set_memory_limit(old) // 2**30
    16
    """
    return _core.set_memory_limit(as_count("size", size, 1, sys.maxsize))


def set_threads(count: int | None) -> int | None:
    """Sets the threads that one call may use, and returns the old setting.

    At first it is `None`, for one on each core, or as many as ``RAYON_NUM_THREADS`` says.

    >>> old = set_threads(1)
    >>> set_threads(old)
    1
    """
    setting = 0 if count is None else as_count("count", count, 1, _MOST_THREADS)
    return _core.set_threads(setting) or None
