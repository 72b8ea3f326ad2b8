"""The matrix method and the data method.

Each takes rows X and a `shift` near their mean. It returns the mean, the total sum of squares
about it, the sums of squares along the first k components, and those components as rows.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import LinearOperator, eigsh

from featsel._types import Floats

Solution: TypeAlias = tuple[Floats, float, Floats, Floats]

#: Squaring costs half the digits, so a variance under this share of the first goes to `by_svd`.
SMALL = 1e-10


def centre(X: Floats, shift: Floats) -> tuple[Floats, Floats]:
    """The mean, and X less the mean. Shifting first keeps the digits that an offset would take."""
    Z = X - shift
    rest = np.ones(len(Z)) @ Z / len(Z)
    Z -= rest
    return shift + rest, Z


def by_svd(X: Floats, shift: Floats, k: int) -> Solution:
    """The data method: the singular value decomposition of the centred rows."""
    mean, Z = centre(X, shift)
    # Z = QR, and the square R has the singular values of Z at a fraction of its size.
    if Z.shape[0] >= Z.shape[1]:
        _, sigma, W = np.linalg.svd(np.linalg.qr(Z, mode="r"))
    else:
        U, sigma, _ = np.linalg.svd(Z.T, full_matrices=False)
        W = U.T
    return mean, sigma @ sigma, sigma[:k] ** 2, W[:k]


def by_covariance(X: Floats, shift: Floats, k: int) -> Solution:
    """The matrix method: the eigenvectors of ZᵀZ, where Z is the centred rows."""
    n, d = X.shape
    if n >= d:
        mean, S = _scatter(X, shift)
        squares, W = _largest(S, k)
    else:  # ZZᵀ is smaller and has the same eigenvalues; Zᵀ turns its eigenvectors into ours
        mean, Z = centre(X, shift)
        squares, U = _largest(S := Z @ Z.T, k)
        W = np.linalg.qr((U @ Z).T)[0].T
    rank = min(k, n - 1, np.count_nonzero(S.diagonal()))
    if rank and squares[rank - 1] < SMALL * squares[0]:
        return by_svd(X, shift, k)
    return mean, S.trace(), squares, W


def by_products(X: Any, k: int) -> Solution:
    """The matrix method for a sparse X, which needs only the products of ZᵀZ with vectors."""
    n, d = X.shape
    mean = X.sum(axis=0) / n
    total = X.data @ X.data - n * mean @ mean
    if total <= 0:
        return mean, 0.0, np.zeros(k), np.eye(k, d)

    # The columns of Z sum to 0, so Zᵀ Z w = Xᵀ Z w.
    shares, W = _lanczos(lambda w: X.T @ (X @ w - np.einsum("i,i", mean, w)) / total, d, k)
    if shares[-1] < SMALL * shares[0] and n * d <= 2**26:
        return by_svd(X.toarray(), mean, k)
    return mean, total, total * shares, W


def _lanczos(times: Callable[[Floats], Floats], d: int, k: int) -> tuple[Floats, Floats]:
    """`_largest` for a d by d matrix of trace 1, known only by its products with vectors."""
    rng = np.random.default_rng(0)

    def largest(count: int, shares: Floats, W: Floats, tol: float = 0) -> tuple[Floats, Floats]:
        """The largest of what is left once the components W are taken out."""

        # Unlike @, einsum starts no threads to compete with those of SciPy's own BLAS.
        def rest(w: Floats) -> Floats:
            return times(w) - np.einsum("k,ki", shares * np.einsum("ki,i", W, w), W)

        operator = LinearOperator((d, d), rest, dtype=float)
        values, V = eigsh(operator, count, which="LA", v0=rng.standard_normal(d), tol=tol)
        return values[::-1].clip(0), V.T[::-1]

    shares, W = largest(k, np.empty(0), np.empty((0, d)))
    # One run can miss copies of a repeated eigenvalue, so look again in what is left.
    while shares.sum() < 1 - 1e-12 and largest(1, shares, W, 1e-4)[0][0] > shares[-1] * (1 + 1e-9):
        share, w = largest(1, shares, W)
        shares, W = np.r_[shares, share], np.vstack([W, w])
        best = np.argsort(-shares, kind="stable")[:k]
        shares, W = shares[best], W[best]
    return shares, W


def _scatter(X: Floats, shift: Floats) -> tuple[Floats, Floats]:
    """The mean and ZᵀZ, centring a block of rows at a time so that X is never copied."""
    n, d = X.shape
    if n <= (height := max(2**16 // d, 4 * d)):
        mean, Z = centre(X, shift)
        return mean, Z.T @ Z
    S, rest = np.zeros((d, d)), np.zeros(d)
    shifts, ones = np.empty_like(X[:height]), np.ones(height)
    shifts[:] = shift
    for top in range(0, n, height):
        Z = X[top : top + height] - shifts[: n - top]
        S += Z.T @ Z
        rest += ones[: len(Z)] @ Z / n
    return shift + rest, S - n * np.outer(rest, rest)


def _largest(S: Floats, k: int) -> tuple[Floats, Floats]:
    """The k largest eigenvalues of S, and their eigenvectors as rows."""
    if len(S) > 50 * max(k, 10) and (total := S.trace()) > 0:
        shares, W = _lanczos(lambda w: S @ w / total, len(S), k)
        return total * shares, W
    # SciPy can find just a few, but its threads and NumPy's get in each other's way at first.
    few = (len(S) - k, len(S) - 1) if len(S) > max(5 * k, 1000) else None
    values, vectors = linalg.eigh(S, subset_by_index=few) if few else np.linalg.eigh(S)
    return values[::-1][:k].clip(0), vectors.T[::-1][:k]
