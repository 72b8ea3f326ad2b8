"""A checked table, in the forms that distance-based and count-based methods need."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from featsel._input.binning import bin_columns
from featsel._input.options import check_integer
from featsel._sparse import entry_columns, full_columns, with_entries
from featsel._types import Bools, Floats, Ints

#: A sparse matrix is made dense in one piece only up to this many cells (4 GB).
MAX_DENSE_CELLS = 500_000_000


@dataclass(frozen=True)
class Table:
    """Rows by columns, all real numbers: categories are codes and a missing value is NaN.

    `values` may be the caller's own array, in its own dtype, or a sparse CSR or CSC array.
    Nothing may write to it, or to what `numbers` returns.
    """

    values: Any
    discrete: Bools
    names: NDArray[Any]  # a frame's column names, otherwise positions
    eps: Floats  # relative rounding error of each column's original dtype
    complete: bool  # no value is missing

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape

    def name(self, j: int | np.integer[Any]) -> str:
        """Column j, as an error message should write it."""
        return f"column {self.names[j : j + 1].tolist()[0]!r}"

    def take(self, columns: slice | Ints | Bools) -> "Table":
        """The table of some columns."""
        parts = self.discrete[columns], self.names[columns], self.eps[columns], self.complete
        return Table(self.values[:, columns], *parts)

    def blocks(self, cells: int = 2**17) -> Iterator["Table"]:
        """Runs of neighbouring columns, in order, each small enough to stay in the cache."""
        width = max(1, cells // self.shape[0])
        whole = replace(self, values=self.values.tocsc()) if sparse.issparse(self.values) else self
        return (whole.take(slice(j, j + width)) for j in range(0, self.shape[1], width))

    def dense(self) -> NDArray[Any]:
        """`values` as a NumPy array."""
        if not sparse.issparse(self.values):
            return self.values
        if self.shape[0] * self.shape[1] > MAX_DENSE_CELLS:
            raise ValueError(
                f"This method needs X dense, and {self.shape[0]:,} x {self.shape[1]:,} is past "
                f"the limit of {MAX_DENSE_CELLS:,} cells. Keep fewer columns first, for example "
                "with a score from featsel.terms."
            )
        return self.values.toarray()

    def numbers(self, *, categories: bool = False, dtype: Any = np.float64) -> Floats:
        """Shape (n_rows, n_columns), for a method that measures distances.

        A missing value is refused, except that a column with nothing else becomes a constant.
        So is a column of more than two categories, unless the method takes `categories`.
        A `dtype` of None leaves the numbers in their own.
        """
        X = np.asarray(self.dense(), dtype)
        if not self.complete:
            missing = np.isnan(X).sum(axis=0)
            for j in np.flatnonzero((missing > 0) & (missing < len(X))):
                raise ValueError(
                    f"{self.name(j)} has {missing[j]} missing value(s) (NaN), and this method "
                    "measures distances. Impute them, drop those rows, or use a count-based "
                    "method such as information_gain."
                )
            X = np.where(missing > 0, 0.0, X)
        for j in () if categories else np.flatnonzero(self._may_be_many()):
            if len(np.unique(X[:, j])) > 2:
                raise ValueError(
                    f"{self.name(j)} holds categories, and this method needs numbers. One-hot "
                    "encode it, or use a count-based method such as information_gain."
                )
        return X

    def sparse_numbers(self) -> tuple[Any, Floats]:
        """`numbers` for a sparse table: a sparse array of them less an origin, and that origin.

        The origin is 0 unless a column has no zeros, and only then can it hold a large offset.
        """
        X = with_entries(self.values, self.values.data.astype(np.float64))
        doubtful = self._may_be_many()
        if not self.complete:
            doubtful[entry_columns(X)[missing := np.isnan(X.data)]] = True
            X.data[missing] = 0
        for block in self.take(doubtful).blocks() if doubtful.any() else ():
            block.numbers()
        origin = np.zeros(X.shape[1])
        if (full := full_columns(X)).any():
            origin[full] = X[[0]].toarray()[0, full]
            X.data -= origin[entry_columns(X)]
        return X, origin

    def _may_be_many(self) -> Bools:
        """The columns of categories, unless the whole table is plainly of zeros and ones."""
        return self.discrete & (self.values.dtype != np.uint8 or self.values.max() > 1)

    def codes(self, n_bins: int = 10) -> Ints:
        """Shape (n_columns, n_rows), for a method that counts: see `bin_columns`.

        The dtype is the narrowest that holds the codes, so widen before doing arithmetic.
        """
        n_bins = check_integer("n_bins", n_bins, 2)
        whole = replace(self, values=self.dense()) if sparse.issparse(self.values) else self
        parts = (
            bin_columns(np.ascontiguousarray(block.values.T), block.discrete, n_bins)
            for block in whole.blocks()
        )
        return np.concatenate([part.astype(np.min_scalar_type(part.max())) for part in parts])
