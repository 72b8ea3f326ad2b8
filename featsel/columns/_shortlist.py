"""For every row and class, the few rows of the class that may be among its k nearest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from featsel._threads import Each
from featsel._types import Ints
from featsel.columns._space import BLOCK, Space

#: Rows, classes, and for each such pair the keys of its rivals, in any order.
Draft = tuple[Ints, Ints, NDArray[Any]]


@dataclass(frozen=True)
class Shortlists:
    """List p holds the rivals for the `places[p]` nearest of row `rows[p]` in `classes[p]`."""

    rows: Ints
    classes: Ints
    places: Ints
    copies: Ints  # how many equal rows the list stands for
    rivals: Ints  # shape (n_lists, length), nearest first by rough distance
    rough: Ints  # their rough distances


class Scout:
    """Draws up shortlists in a space whose rows are sorted by class, the smallest class first.

    A rival is held as one integer, its key: rough distance * n + row. So it keeps its name when
    it is sorted.
    """

    def __init__(self, space: Space, sizes: Ints, k: int) -> None:
        self.space, self.sizes, self.k = space, sizes, k
        self.edges = [0, *sizes.cumsum().tolist()]
        self.n, d = space.X.shape
        self.y = np.repeat(np.arange(len(sizes)), sizes)
        self.length = min(2 * k + 12, int(sizes.max()))
        self.height = min(max(2**21 // self.n, 32), 100 if self.n > d else 32)
        beyond = space.farthest + space.slack + 1  # too far to be taken for a rival
        self.dtype = np.uint32 if (beyond + 1) * self.n < 2**32 else np.uint64
        self.nobody = self.dtype(beyond * self.n)

    def drafts(self, each: Each) -> Iterator[Draft]:
        """Every list, in portions that are worth a thread's while."""
        step, held = max(16, BLOCK // max(2 * self.length, self.space.X.shape[1])), []
        for c, draft in enumerate(self._by_class(each), start=1):
            held.append(draft)
            if c == len(self.sizes) or sum(len(rows) for rows, _, _ in held) >= step:
                rows, classes, keys = map(np.concatenate, zip(*held, strict=True))
                held.clear()
                for p in range(0, len(rows), step):
                    yield rows[p : p + step], classes[p : p + step], keys[p : p + step]

    def _by_class(self, each: Each) -> Iterator[Draft]:
        """Distances are symmetric, so each class meets only itself and the classes after it."""
        tops = [range(start, stop, self.height) for start, stop in pairwise(self.edges)]
        strips = each(self._strip, [top for of_class in tops for top in of_class])
        for c, (start, stop) in enumerate(pairwise(self.edges)):
            inward, across = next(strips)
            outward = [across]
            for top in tops[c][1:]:
                down, across = next(strips)
                inward[top - start :] = self._nearest(np.hstack([inward[top - start :], down]))
                outward.append(across)
            later = np.arange(c + 1, len(self.sizes))
            mine = np.tile(np.arange(start, stop), len(later))
            rows = np.concatenate([np.arange(start, self.n), mine])
            classes = np.concatenate([np.full(self.n - start, c), later.repeat(stop - start)])
            yield rows, classes, np.vstack([inward, *np.hstack(outward)])

    def shortlists(self, rows: Ints, classes: Ints, keys: NDArray[Any]) -> Iterator[Shortlists]:
        """Pass on the lists that are long enough, and replace the others by the whole class."""
        lists = self._read(rows, classes, keys)
        last = lists.rough[np.arange(len(rows)), lists.places - 1]
        cut = (lists.rough[:, -1] - last <= self.space.slack) & (self.sizes[classes] > self.length)
        yield self._read(rows[~cut], classes[~cut], keys[~cut]) if cut.any() else lists
        for c in set(classes[cut].tolist()):
            start, stop = self.edges[c : c + 2]
            names, again = np.arange(start, stop, dtype=self.dtype), rows[cut & (classes == c)]
            again, copies = self._distinct(again)
            for top in range(0, len(again), self.height):
                few = again[top : top + self.height]
                keys = self.space.rough(few, slice(start, stop), self.dtype) * self.n + names
                keys[few[:, None] == names] = self.nobody
                yield self._read(few, np.full(len(few), c), keys, copies[top : top + self.height])

    def _strip(self, top: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """Measure a few rows of one class against all rows from `top` on, and read both ways.

        Returns every row's rivals in that class, and the few rows' rivals in each later class.
        """
        edges = [edge - top for edge in self.edges[self.y[top] + 1 :]]
        height, names = min(self.height, edges[0]), np.arange(top, self.n, dtype=self.dtype)
        keys = self.space.rough(slice(top, top + height), slice(top, None), self.dtype)
        keys *= self.n
        np.fill_diagonal(keys, self.nobody)
        down = self._nearest(np.add(keys[:, height:].T, names[:height], order="C"))
        keys += names
        across = np.stack([self._nearest(keys[:, a:b]) for a, b in pairwise([0, *edges])])
        return np.vstack([across[0], down]), across[1:]

    def _nearest(self, keys: NDArray[Any]) -> NDArray[Any]:
        """The `length` smallest of each row of `keys`, which is reordered."""
        if (short := self.length - keys.shape[1]) >= 0:
            return np.hstack([keys, np.full((len(keys), short), self.nobody)])
        keys.partition(self.length - 1)
        return keys[:, : self.length]

    def _distinct(self, rows: Ints) -> tuple[Ints, Ints]:
        """One of each set of equal rows in a class, and the size of the set."""
        cells = np.ascontiguousarray(np.c_[self.space.X[rows], self.y[rows]])
        as_bytes = cells.view(f"V{cells[0].nbytes}")
        _, first, copies = np.unique(as_bytes, return_index=True, return_counts=True)
        return rows[first], copies

    def _read(self, rows: Ints, classes: Ints, keys: NDArray[Any], copies: Any = 1) -> Shortlists:
        places = np.minimum(self.k, self.sizes[classes] - (self.y[rows] == classes))
        keys = np.sort(keys)
        rough = keys // self.n
        rivals = (keys - rough * self.n).astype(np.intp)
        return Shortlists(rows, classes, places, copies, rivals, rough)
