"""The space in which ReliefF looks for neighbours, with a rough and an exact distance."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from featsel._input.table import Table
from featsel._threads import Each
from featsel._types import Floats, Ints
from featsel.columns._pair_sums import GROUP, PairSums

#: Work is cut into blocks of about this many numbers, which stay in the cache.
BLOCK = 2**18


class Space:
    """The rows of a table, in the order `rows`, with every difference between 0 and 1.

    Numbers are scaled to a range of 1, two categories differ by 0 or 1, and a distance is the
    sum of the differences. Distances within `tolerance` of each other count as equal.

    A rough distance rounds each number to one of `steps` steps, since a processor handles four
    16-bit integers for the price of one float. If one rough distance exceeds another by more
    than `slack`, the exact distances are in the same order, and are not tied. None exceeds
    `farthest`.
    """

    def __init__(self, table: Table, rows: Ints, each: Each) -> None:
        X, discrete = table.numbers(categories=True), table.discrete
        n, d = X.shape
        low, high = X.min(axis=0), X.max(axis=0)
        if (huge := np.maximum(-low, high) > 1e307).any():  # the range itself could overflow
            X, low, high = (values / (1 + huge) for values in (X, low, high))
        span = np.where(high > low, high - low, np.inf)
        # Decimals carry the rounding error of their dtype, which an offset magnifies.
        error = table.eps * np.maximum(-low, high) / span
        suspect = np.flatnonzero(error > 1e-13)
        error[suspect] *= (X[:, suspect] != np.rint(X[:, suspect])).any(axis=0)
        self.tolerance = 4 * np.linalg.norm(error.clip(max=1e-5)) + 1e-12 * d

        # The steps are as fine as lets a group of columns add up in 16 bits, by a guess that
        # PairSums checks. They are finest where outliers squeeze the other values together.
        sample, group = (X[:: n // 8 + 1] - low) / span, min(d, GROUP)
        spread = np.abs(sample - sample.mean(axis=0)).mean()
        self.steps = int((2**16 - 1) / min(group, 2.5 + 2 * group * spread))
        self.X, rounded = np.empty((n, d)), np.empty((n, d - discrete.sum()), np.uint16)

        def fill(top: int) -> float:
            """Scale and round a few rows, and say how far rounding has moved any one of them."""
            few = slice(top, top + height)
            scaled = np.divide(X[rows[few]] - low, span, out=self.X[few])
            scaled = (scaled[:, ~discrete] if discrete.any() else scaled) * self.steps
            rounded[few] = whole = np.rint(scaled)
            scaled -= whole
            return np.einsum("ij->i", np.abs(scaled, out=scaled)).max()

        height = max(1, BLOCK // 4 // d)
        moved = max(each(fill, range(0, n, height)))
        self.slack = int(4 * moved + self.tolerance * self.steps) + 1  # two distances, four ends
        self.totals = rounded.sum(axis=1, dtype=np.uint64)
        self.excess = PairSums(np.maximum, rounded if rounded.size else np.zeros((n, 1), np.uint16))
        self.unequal = None
        if discrete.any():
            self.X[:, discrete] = codes = table.take(discrete).codes().T[rows]
            self.unequal = PairSums(np.not_equal, codes)
        self.farthest = 2 * self.excess.reach + self.steps * int(discrete.sum())

    def rough(self, few: slice | Ints, many: slice, dtype: Any) -> NDArray[Any]:
        """Rough distances from a few rows to many, in steps."""
        # |u - v| = 2 max(u - v, 0) - u + v, and the sums of u and of v are known.
        distance = self.excess(few, many, dtype)
        distance *= 2
        distance -= self.totals[few, None].astype(dtype)
        distance += self.totals[many].astype(dtype)
        if self.unequal:
            distance += self.steps * self.unequal(few, many, dtype)
        return distance

    def differences(self, rows: Ints, rivals: Ints) -> Iterator[tuple[slice, Floats]]:
        """Exact differences of row rows[p] from each row rivals[r, p], for a few p at a time."""
        size = max(1, BLOCK // (len(rivals) * self.X.shape[1]))
        for start in range(0, len(rows), size):
            few = slice(start, start + size)
            diff = self.X.take(rivals[:, few], axis=0)
            diff -= self.X.take(rows[few], axis=0)
            np.abs(diff, out=diff)
            yield few, diff.clip(0, 1, out=diff) if self.unequal else diff
