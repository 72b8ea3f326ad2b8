"""ReliefF: a column is good if it differs between near rows of different classes."""

from functools import partial
from typing import Any

import numpy as np
from joblib import effective_n_jobs

from featsel._input.labels import check_labels
from featsel._input.options import check_integer
from featsel._input.reading import check_table
from featsel._threads import threads
from featsel._types import Data, Floats, Ints
from featsel.columns._shortlist import Draft, Scout, Shortlists
from featsel.columns._space import Space


def relieff(
    X: Data, y: Data, n_neighbors: int = 10, *, discrete: Any = None, n_jobs: int | None = -1
) -> Floats:
    """ReliefF: how much more each column differs from near misses than from near hits.

    Every row is compared with its nearest rows in its own class (hits) and in each other class
    (misses). Nearness is judged on all the columns, so a column can score for what it says
    together with others. Rows tied for the last places share them equally, so row order does
    not matter. Time grows as n_samples² * n_features, and memory as the size of X.

    The twin of `verbatim.relieff` and, with two classes and one neighbour, of `verbatim.relief`.

    Parameters
    ----------
    X : array, list of rows, frame or sparse matrix of shape (n_samples, n_features)
        Two numbers differ by their distance over the column's range, and two categories by
        0 or 1. Missing values are refused.
    y : array-like of shape (n_samples,)
        Class labels. A row that is alone in its class has no hit, and serves only as a miss.
    n_neighbors : int, default 10
        Neighbours in each class. A class with fewer rows gives all that it has.
    discrete : bool, mask, or list of names or positions, optional
        Which columns are categories. By default: text, boolean and categorical ones.
    n_jobs : int, default -1
        Threads for a large table; -1 is one for each core. The result does not depend on it.

    Returns
    -------
    ndarray of shape (n_features,)
        From -1 to 1. A constant or an empty column scores 0, and noise about 0.

    Examples
    --------
    The class is the exclusive or of the first two columns, and the third is noise.

    >>> X = [[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]
    >>> relieff(X, [a ^ b for a, b, c in X], n_neighbors=1)
    array([ 0.5,  0.5, -1. ])
    """
    table = check_table(X, discrete)
    n, d = table.shape
    labels, k = check_labels(y, n), min(check_integer("n_neighbors", n_neighbors), n)
    if n_jobs not in (None, -1):
        check_integer("n_jobs, unless it is -1,", n_jobs)
    if labels.counts.max() < 2:
        raise ValueError(
            f"Every class, such as {labels.name(0)}, has only one sample. ReliefF needs a "
            "neighbour in a row's own class."
        )
    sizes = np.sort(labels.counts)
    with threads(effective_n_jobs(n_jobs) if n * n * (d + 50) > 5e7 else 1) as each:
        space = Space(table, np.lexsort([labels.codes, labels.counts[labels.codes]]), each)
        scout = Scout(space, sizes, k)
        scores = sum(each(partial(_weigh, scout), scout.drafts(each)), np.zeros(d))
    return scores / sizes[sizes > 1].sum()


def _weigh(scout: Scout, draft: Draft) -> Floats:
    """What some rows and their neighbours add to the scores."""
    space, sizes, total = scout.space, scout.sizes, np.zeros(scout.space.X.shape[1])
    for lists in scout.shortlists(*draft):
        own = scout.y[lists.rows]
        weights = np.where(lists.classes == own, -1, sizes[lists.classes] / (scout.n - sizes[own]))
        weights = weights * lists.copies * (sizes[own] > 1) / np.maximum(lists.places, 1)
        # Rough distances settle nearly every place. Exact ones put the close calls right.
        rivals = lists.rivals[:, : scout.k].T
        placed = np.arange(len(rivals))[:, None] < lists.places
        total += _weighted_sum(space, lists.rows, rivals, placed * weights)
        p, rivals, change = _close_calls(space, lists)
        total += _weighted_sum(space, lists.rows[p], rivals[None], change[None] * weights[p])
    return total


def _weighted_sum(space: Space, rows: Ints, rivals: Ints, weights: Floats) -> Floats:
    """The sum of weights[r, p] times the differences of row rows[p] from row rivals[r, p]."""
    total = np.zeros(space.X.shape[1])
    for few, diff in space.differences(rows, rivals):
        total += weights[:, few].ravel() @ diff.reshape(-1, len(total))
    return total


def _close_calls(space: Space, lists: Shortlists) -> tuple[Ints, Ints, Floats]:
    """The rivals that the rough order has wrong: their lists, names and change of share."""
    every, length = np.arange(len(lists.rows)), lists.rough.shape[1]
    last_in = lists.rough[every, lists.places - 1].astype(np.int64)
    first_out = lists.rough[every, np.minimum(lists.places, length - 1)].astype(np.int64)
    close = np.flatnonzero((first_out - last_in <= space.slack) & (lists.places % length > 0))
    rough, places = lists.rough[close], lists.places[close]
    surely_in = rough < first_out[close, None] - space.slack
    p, r = np.nonzero(~surely_in & (rough <= last_in[close, None] + space.slack))
    distance, rivals = np.where(surely_in, -np.inf, np.inf), lists.rivals[close[p], r]
    for few, diff in space.differences(lists.rows[close[p]], rivals[None]):
        distance[p[few], r[few]] = np.einsum("ij->i", diff[0])
    # Those nearer than the last place have one each, and those tied for it share the rest.
    last, exact = np.sort(distance)[np.arange(len(close)), places - 1][p], distance[p, r]
    nearer = exact < last - space.tolerance
    tied = (exact <= last + space.tolerance) & ~nearer
    placed = r < places[p]
    left = np.bincount(p, placed) - np.bincount(p, nearer)
    change = nearer + tied * (left / np.bincount(p, tied))[p] - placed
    wrong = np.flatnonzero(change)
    return close[p[wrong]], rivals[wrong], change[wrong]
