"""Times symbolic words, rows as integers, and small products, on one thread.

It prints the table of docs/benchmarks.md. `--quick` leaves out the rivals, and shrinks the rank.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import galois
import numpy as np
from benchmark import least_time, shown

import flipsolve

# The outputs that determine MT19937, by the bits that are seen of each.
OUTPUTS = {32: 624, 8: 2600, 1: 20000}


def twister(state: list[Any]) -> Iterator[Any]:
    """The outputs of MT19937, on any kind of word."""
    while True:
        y = state[-624] & 0x80000000 ^ state[-623] & 0x7FFFFFFF
        y = state[-227] ^ y >> 1 ^ (y & 1) * 0x9908B0DF
        state.append(y)
        del state[0]
        y ^= y >> 11
        y ^= y << 7 & 0x9D2C5680
        y ^= y << 15 & 0xEFC60000
        yield y ^ y >> 18


def predict(seen: int) -> int:
    """The next output, from the top bits of the earlier ones."""
    system, rng = flipsolve.Equations(), random.Random(1)
    outputs = twister([system.word(32) for _ in range(624)])
    for _ in range(OUTPUTS[seen]):
        system.require(next(outputs) >> 32 - seen, rng.getrandbits(seen))
    return system.solve()[next(outputs)]


class PlainWord(list[int]):
    """An integer for each bit, which marks the unknowns that it is the sum of."""

    def __xor__(self, other: "PlainWord") -> "PlainWord":
        return PlainWord(a ^ b if a and b else a or b for a, b in zip(self, other, strict=True))

    def __and__(self, mask: int) -> "PlainWord":
        return PlainWord(row if mask >> bit & 1 else 0 for bit, row in enumerate(self))

    def __mul__(self, constant: Any) -> "PlainWord":
        return PlainWord([self[0]] * 32) & constant

    def __lshift__(self, count: int) -> "PlainWord":
        return PlainWord([0] * count + self[:-count])

    def __rshift__(self, count: int) -> "PlainWord":
        return PlainWord(self[count:] + [0] * count)


def predict_plainly(seen: int) -> int:
    """The same by the usual eliminator on Python's integers, whose bit 0 is the right-hand side."""
    rng, pivots = random.Random(1), dict[int, int]()

    def reduced(row: int) -> int:
        while pivot := pivots.get(row.bit_length()):
            row ^= pivot
        return row

    outputs = twister([PlainWord(2 << 32 * i + bit for bit in range(32)) for i in range(624)])
    for _ in range(OUTPUTS[seen]):
        value = rng.getrandbits(seen)
        for bit, row in enumerate(next(outputs)[32 - seen :]):
            if (rest := reduced(row ^ value >> bit & 1)) > 1:
                pivots[rest.bit_length()] = rest
    return sum(reduced(row) << bit for bit, row in enumerate(next(outputs)))


def race(task: str, ours: Callable[[], Any], name: str, rival: Callable[[], Any] | None) -> None:
    our_time, expected = least_time(ours)
    cells = ["skipped", ""]
    if rival:
        their_time, result = least_time(rival)
        if not np.array_equal(result, expected):
            raise SystemExit(f"the results differ: {task}")
        cells = [f"{name}: {shown(their_time)}", f"{their_time / our_time:.2g}×"]
    print("|", " | ".join([task, shown(our_time), *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    is_quick = parser.parse_args().quick
    flipsolve.set_threads(1)
    print("| Task | flipsolve | Against | Speed-up |\n|---|---|---|---|")
    for seen in OUTPUTS:
        plain = None if is_quick else partial(predict_plainly, seen)
        race(f"MT19937 from {seen}-bit outputs", partial(predict, seen), "plain", plain)

    side, rng = 200 if is_quick else 20000, random.Random(1)
    rows = [rng.getrandbits(side) for _ in range(side)]
    packed = partial(flipsolve.rank, flipsolve.from_ints(rows))
    task = f"`rank(from_ints(rows))`, {side}×{side}"
    race(task, lambda: flipsolve.rank(flipsolve.from_ints(rows)), "the rank alone", packed)

    for shape in (256,), (256, 8):
        a, b = (
            np.random.default_rng(1).integers(2, size=it, dtype=np.uint8)
            for it in [(256, 256), shape]
        )
        rival = None if is_quick else partial(np.matmul, galois.GF2(a), galois.GF2(b))
        race(f"`matmul` of 256×256 by {shape}", partial(flipsolve.matmul, a, b), "galois", rival)


if __name__ == "__main__":
    main()
