"""A reader's checked data, and folds of it that keep related rows on one side."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featsel._types import Ints


@dataclass(frozen=True)
class Checked:
    """`X` is a frame, or a series of texts. `notes` says what was found and what was left out.

    Rows with the same number in `copies` are copies of one case. Rows with the same number in
    `groups` share a fold: these are the reader's groups if any were named, or else the copies.
    """

    X: Any
    y: pd.Series
    groups: Ints
    copies: Ints
    notes: list[str]

    def take(self, rows: Ints) -> "Checked":
        """The rows at these positions. The labels become categories, so that none is doubted."""
        y = self.y.iloc[rows].astype("category")
        return Checked(self.X.iloc[rows], y, self.groups[rows], self.copies[rows], [])

    def folds(self, n: int, seed: int = 0) -> list[tuple[Ints, Ints]]:
        """The positions of the training rows and the test rows, for each of n folds.

        The groups are dealt out like cards, class by class and the largest first, so that the
        folds are alike. A group of several classes counts as its rarest. A copy of a test row is
        never a training row, even if it belongs to another group.
        """
        group = pd.factorize(self.groups)[0]
        label = pd.factorize(self.y)[0]
        rarity = np.bincount(label).argsort(kind="stable").argsort()[label]
        rarest = pd.Series(rarity).groupby(group).min()
        shuffled = np.random.default_rng(seed).permutation(len(rarest))
        fold = np.lexsort((shuffled, -np.bincount(group), rarest)).argsort()[group] % n
        tests = [np.flatnonzero(fold == i) for i in range(n)]
        return [(np.flatnonzero(~np.isin(self.copies, self.copies[test])), test) for test in tests]


def find_copies(X: Any, y: pd.Series) -> Ints:
    """A number for each row or text, shared by those that are too alike to be different cases.

    Equal rows are copies, with two exceptions. In a table of a few yes-or-no columns, different
    cases are bound to match: independent columns would give such a row at least once. And a row
    that fills over a tenth of the file, under more than one label, is a common kind of case.
    """
    N = len(X)
    if isinstance(X, pd.Series):
        same, expected = pd.factorize(X.str.casefold().str.split().str.join(" "))[0], np.zeros(N)
    else:
        same, expected = np.zeros(N, dtype=np.intp), np.full(N, float(N))
        for _, column in X.items():
            codes = pd.factorize(column, use_na_sentinel=False)[0]
            same = pd.factorize(same * N + codes)[0]
            expected *= np.bincount(codes)[codes] / N
    common = (np.bincount(same) > N / 10) & (y.groupby(same).nunique().to_numpy() > 1)
    return np.where((expected.round(9) >= 1) | common[same], N + np.arange(N), same)
