"""Sums over the columns for many pairs of rows, in narrow integers."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from featsel._types import Ints

#: NumPy is fastest on runs of about this many neighbouring cells.
RUN = 4000
#: Threads gain only from NumPy calls that last, on about this many cells.
CALL = 2**21


class PairSums:
    """The sum over f of ``op(X[i, f], X[j, f])``, for a few rows i and many rows j.

    NumPy is fastest when both operands are long runs, and one value against a run is not that.
    So the few rows are repeated, a b c a b c ..., and slid along the many: after three shifts
    a, b and c have each met every row.

    `group` results of `op` must add up in the dtype of X, and ``op(0, 0)`` must be 0.
    """

    def __init__(self, op: np.ufunc, X: Ints, group: int) -> None:
        n, d = X.shape
        # Where rows are few, a run is made long by holding several columns of each row.
        self.op, self.fold = op, max(1, min(2 * RUN // n, d // 64))
        if spare := -d % self.fold:
            X = np.hstack([X, np.zeros((n, spare), X.dtype)])
        folds = np.ascontiguousarray(X).view(f"V{self.fold * X.itemsize}")  # which move as one
        self.runs = folds.T.copy().view(X.dtype).reshape(-1, n, self.fold)
        self.group = min(group, len(self.runs))

    def __call__(self, few: slice | Ints, many: slice, dtype: Any) -> NDArray[Any]:
        A, B = self.runs[:, few], self.runs[:, many]
        height, width = A.shape[1], B.shape[1]
        sums = np.empty((height, -(-width // height), height), dtype)
        laps = -(-sums.shape[1] // max(1, round(width * self.fold / RUN)))  # at a time
        # Row i meets row j at the shift (i - j) % height, so its sums lie on diagonals.
        twice = np.empty((2, height, laps * height), dtype)
        down, right = twice.strides[1:]
        by_row = as_strided(twice[1], (height, laps, height), (down, right * height, right - down))
        for lap in range(0, sums.shape[1], laps):
            some = B[:, lap * height : (lap + laps) * height]
            twice[:, :, : some.shape[1]] = self._by_shift(A, some, dtype)
            sums[:, lap : lap + laps] = by_row[:, : sums.shape[1] - lap]
        return sums.reshape(height, -1)[:, :width]

    def _by_shift(self, A: Ints, B: Ints, dtype: Any) -> NDArray[Any]:
        """Entry (s, j) is the sum for row j of B and row (s + j) % height of A."""
        group, fold, height, run = self.group, self.fold, A.shape[1], B[0].size
        step = min(height, CALL // (group * run) + 1)
        sums, narrow = np.zeros((height, run), dtype), np.empty((height, run), A.dtype)
        cells = np.empty((group, step, run), A.dtype)
        repeated = np.empty((group, B.shape[1] // height + 2, height, fold), A.dtype)
        column = repeated.strides[0]
        slid = as_strided(repeated, (group, height, run), (column, *repeated.strides[2:]))
        with np.errstate():  # which restores the size of the buffer
            if 256 <= run < np.getbufsize():
                np.setbufsize(run // 16 * 16)  # or NumPy would copy each run there first
            for f in range(0, len(A), group):
                b = B[f : f + group].reshape(-1, 1, run)
                repeated[: len(b)] = A[f : f + group, None]
                for s in range(0, height, step):
                    a = slid[: len(b), s : s + step]
                    results = self.op(a, b, out=cells[: len(b), : a.shape[1]])
                    np.add.reduce(results, out=narrow[s : s + step])
                sums += narrow
        return reduce(np.add, (sums[:, c::fold] for c in range(fold)))
