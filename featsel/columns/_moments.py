"""Scores that compare a column's class means with its spread."""

from typing import Any

import numpy as np
from scipy import sparse

from featsel._input.labels import check_labels
from featsel._input.reading import check_table
from featsel._sparse import cell_numbers, histogram, with_entries
from featsel._types import Data, Floats, Ints


def correlation(X: Data, y: Data, *, discrete: Any = None) -> Floats:
    """Size of Pearson's correlation between each column and the class.

    The column is correlated with the 0/1 indicator of each class, and the absolute values are
    averaged with the classes' shares as weights. With two classes that is the size of r.
    The twin of `verbatim.correlation`.

    Parameters
    ----------
    X : array, list of rows, frame or sparse matrix of shape (n_samples, n_features)
        Numbers, or categories with two values. Missing values are refused.
    y : array-like of shape (n_samples,)
        Class labels.
    discrete : bool, mask, or list of names or positions, optional
        Which columns are categories. By default: text, boolean and categorical ones.

    Returns
    -------
    ndarray of shape (n_features,)
        From 0, for a constant or an empty column, to 1.

    Examples
    --------
    >>> correlation([[1, 5], [7, 5], [9, 5], [15, 5]], [0, 0, 1, 1])
    array([0.8, 0. ])
    """
    p, z = _class_means(X, y, discrete)
    # The correlation with the indicator of class c is z_c √(p_c / (1 - p_c)).
    return np.minimum(p * np.sqrt(p / (1 - p)) @ np.abs(z), 1)


def fisher_score(X: Data, y: Data, *, discrete: Any = None) -> Floats:
    """Variance between the classes over variance within them, for each column.

    It ranks columns as scikit-learn's ``f_classif`` does, whose F is this score times
    (n_samples - n_classes) / (n_classes - 1). The twin of `verbatim.fisher_score`.

    Parameters
    ----------
    X : array, list of rows, frame or sparse matrix of shape (n_samples, n_features)
        Numbers, or categories with two values. Missing values are refused.
    y : array-like of shape (n_samples,)
        Class labels.
    discrete : bool, mask, or list of names or positions, optional
        Which columns are categories. By default: text, boolean and categorical ones.

    Returns
    -------
    ndarray of shape (n_features,)
        From 0, for a constant or an empty column, to 1e12, which stands for infinity: the
        column varies between the classes and not within them.

    Examples
    --------
    >>> fisher_score([[1, 5], [3, 5], [5, 5], [7, 5]], [0, 0, 1, 1]).round(3)
    array([4., 0.])
    """
    p, z = _class_means(X, y, discrete)
    between = p @ z**2  # between + within is the variance, which is 1 in these units
    return np.where(between < 1 - 1e-12, between / np.maximum(1 - between, 1e-12), 1e12)


def _class_means(X: Data, y: Data, discrete: Any) -> tuple[Floats, Floats]:
    """Each class's share of the rows, and its mean in each standardised column."""
    table = check_table(X, discrete)
    labels = check_labels(y, n := table.shape[0])
    stored = sparse.issparse(table.values)
    X = table.sparse_numbers()[0] if stored else table.numbers(dtype=None)
    add_up = _sparse_sums if stored else _sums
    with np.errstate(over="ignore", invalid="ignore"):
        sums, squares = add_up(X, labels.codes, len(labels.counts))
    lost = np.flatnonzero(~((squares > 1e-250) & (squares < 1e250)))  # squares out of range
    if len(lost := lost[sums[:, lost].any(axis=0)]):  # if every mean is 0, so is the score
        peak = abs(X := X[:, lost]).max(axis=0)
        exponent = np.frexp(peak.toarray().ravel() if stored else peak)[1].clip(-1000, 1000)
        X = sparse.csc_array(X * 0.5**exponent) if stored else X * 0.5**exponent
        sums[:, lost], squares[lost] = add_up(X, labels.codes, len(labels.counts))
    mean = sums.sum(axis=0) / n
    spread = np.sqrt(squares / n - mean**2)
    z = np.divide(sums, labels.counts[:, None], out=sums)
    z -= mean
    z /= np.where(spread > 0, spread, 1)
    return labels.counts / n, z


def _sums(X: Floats, y: Ints, m: int) -> tuple[Floats, Floats]:
    """Sums by class, and sums of squares, about an origin near enough to cost no digits."""
    sample = np.asarray(X[:: max(1, len(X) // 8)], float)
    far = (np.abs(origin := sample[0]) > 16 * np.abs(sample - origin).max(axis=0)).any()
    if far or X.dtype != float:  # each block is copied, so it should be small
        height = max(2**16 // X.shape[1], 4 * m)
    else:
        height = max(2**18 // X.shape[1], 4 * m, 256)
    sums, squares = np.zeros((m, X.shape[1])), np.zeros(X.shape[1])
    for top in range(0, len(X), height):
        Z, classes = X[top : top + height], y[top : top + height]
        Z = np.subtract(Z, origin, dtype=float) if far else np.asarray(Z, float)
        if m <= 4:
            sums += [(classes == c).astype(float) @ Z for c in range(m)]
        else:
            members = np.ones(len(Z)), classes, np.arange(len(Z) + 1)
            sums += sparse.csc_array(members, (m, len(Z))) @ Z
        by_column = Z.strides[0] < Z.strides[1]  # as a frame is
        squares += np.vecdot(Z.T, Z.T) if by_column else np.einsum("ij,ij->j", Z, Z)
    return sums, squares


def _sparse_sums(X: Any, y: Ints, m: int) -> tuple[Floats, Floats]:
    """The same from the stored entries of a sparse array, which has had its offsets removed."""
    n, d = X.shape
    if X.format == "csr":
        sums = histogram(cell_numbers(X, y, m), m * d, X.data).reshape(m, d)
    else:
        sums = sparse.csc_array((X.data, y[X.indices], X.indptr), (m, d)).toarray()  # repeats add
    return sums, np.ones(n) @ with_entries(X, X.data**2)
