"""Races flipsolve against galois and ldpc.mod2, from a uint8 array to the result, on one thread.

It prints the table of docs/benchmarks.md. `python benchmark.py 16 256` chooses other sizes.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import galois
import numpy as np
from ldpc import mod2
from numpy.typing import NDArray

import flipsolve

Call = Callable[[NDArray[np.uint8]], Any]

# flipsolve, galois and ldpc.mod2, each by its own call for the task.
TASKS: dict[str, tuple[Call, Call, Call]] = {
    "rank": (flipsolve.rank, lambda a: np.linalg.matrix_rank(galois.GF2(a)), mod2.rank),
    "reduced form": (
        flipsolve.rref,
        lambda a: galois.GF2(a).row_reduce(),
        lambda a: mod2.row_echelon(a, full=True)[0],
    ),
    "null space": (flipsolve.null_space, lambda a: galois.GF2(a).null_space(), mod2.nullspace),
}
SECONDS_EACH = 0.3
# A rival that takes over a second, and so many times as long as the other, skips the larger sizes.
HOPELESS = 5


def least_time(call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    """The seconds of the quickest call among those that fit `SECONDS_EACH`, and the result."""
    times: list[float] = []
    end = time.perf_counter() + SECONDS_EACH
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        result = call(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), result


def canonical(task: str, result: Any) -> Any:
    """What the three have to agree on. Each may choose its own basis of the null space."""
    return (flipsolve.rref(result) if task == "null space" else np.asarray(result)).tolist()


def shown(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[16, 1024, 2048])
    sizes = parser.parse_args().sizes
    flipsolve.set_threads(1)
    print("| Task | Size | flipsolve | galois | `ldpc.mod2` | Against the quicker |")
    print("|---|---|---|---|---|---|")
    for task, (ours, *rivals) in TASKS.items():
        # galois compiles its loops on their first use.
        rivals[0](np.tri(4, dtype=np.uint8))
        racing = rivals
        for size in sorted(sizes):
            a = np.random.default_rng(size).integers(2, size=(size, size), dtype=np.uint8)
            a[-1] = a[0]  # so that there is a null space
            our_time, expected = least_time(ours, a)
            times = {}
            for rival in racing:
                times[rival], result = least_time(rival, a)
                if canonical(task, result) != canonical(task, expected):
                    raise SystemExit(f"the results differ: {task} at {size}")
            quickest = min(times.values())
            racing = [it for it in racing if times[it] < max(1, HOPELESS * quickest)]
            cells = [shown(times[it]) if it in times else "skipped" for it in rivals]
            row = [task, str(size), shown(our_time), *cells, f"**{quickest / our_time:.0f}×**"]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
