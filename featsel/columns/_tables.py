"""Counting each column's values by class."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from featsel._input.binning import quantile_bin
from featsel._input.labels import Labels
from featsel._input.options import check_integer
from featsel._input.table import Table
from featsel._sparse import entry_columns
from featsel._types import Ints


def class_tables(codes: Ints, labels: Labels) -> Ints:
    """Joint counts of shape (n_columns, n_levels, n_classes), from codes (n_columns, n_rows)."""
    shape = len(codes), int(codes.max()) + 1, len(labels.classes)
    # Numbering the cells of all the tables in one series lets one bincount fill them all.
    cells = np.multiply(codes, shape[2], dtype=np.intp)
    cells += labels.codes
    cells += np.arange(shape[0])[:, None] * (shape[1] * shape[2])
    return np.bincount(cells.ravel(), minlength=math.prod(shape)).reshape(shape)


def table_stacks(table: Table, labels: Labels, n_bins: int) -> Iterator[Ints]:
    """The `class_tables` of all the columns, in order, a few columns at a time."""
    if sparse.issparse(table.values):
        return _sparse_stacks(table, labels, check_integer("n_bins", n_bins, 2))
    return (class_tables(block.codes(n_bins), labels) for block in table.blocks())


def _sparse_stacks(table: Table, labels: Labels, n_bins: int) -> Iterator[Ints]:
    """Count the stored entries only: what they leave of each class has the value 0."""
    X, m = table.values.tocsc(copy=True), len(labels.counts)
    X.eliminate_zeros()
    column = entry_columns(X)
    codes, zero_codes = _sparse_codes(table, column, X.data, min(n_bins, X.shape[0]))
    n_levels = max(codes.max(initial=0), zero_codes.max()) + 1
    cells = (column * n_levels + codes) * m + labels.codes[X.indices]
    width = max(1, 2**17 // (n_levels * m))
    for j in range(0, X.shape[1], width):
        zero = zero_codes[j : j + width]
        part = cells[X.indptr[j] : X.indptr[j + len(zero)]] - j * n_levels * m
        tables = np.bincount(part, minlength=len(zero) * n_levels * m).reshape(-1, n_levels, m)
        tables[np.arange(len(zero)), zero] += labels.counts - tables.sum(axis=1)
        yield tables


def _sparse_codes(table: Table, column: Ints, data: Ints, n_bins: int) -> tuple[Ints, Ints]:
    """The codes of the stored entries and of each column's zeros, binned as in `bin_columns`."""
    n, d = table.shape
    if data.dtype.kind != "f" and data.min(initial=0) >= 0 and data.max(initial=0) < n_bins:
        return data.astype(np.intp), np.zeros(d, np.intp)  # small whole numbers are codes already
    values, value = np.unique(np.append(data, np.zeros(d, data.dtype)), return_inverse=True)
    # A run is one value in one column. Each column gets one more entry, for all its zeros.
    runs, run = np.unique(np.r_[column, :d] * len(values) + value, return_inverse=True)
    size = np.bincount(run)
    size[run[len(data) :]] = n - np.bincount(column, minlength=d)
    owner, missing = runs // len(values), np.isnan(values)[runs % len(values)]
    present = n - np.bincount(owner, size * missing).astype(np.intp)
    keeps = table.discrete | (np.bincount(owner, (size > 0) & ~missing) <= n_bins)
    stop = size.cumsum() - owner * n
    bins = np.where(missing, n_bins, quantile_bin(stop - size, stop, present[owner], n_bins))
    codes = np.where(keeps[owner], np.arange(len(runs)) - owner.searchsorted(owner), bins)[run]
    return codes[: len(data)], codes[len(data) :]
