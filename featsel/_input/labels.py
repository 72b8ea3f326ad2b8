"""Class labels."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from featsel._input.categories import encode, misspelling, numbers_as_text
from featsel._types import Data, Ints

_DECLARE = "If these really are the classes, pass pandas.Categorical(y)."


@dataclass(frozen=True)
class Labels:
    """Row i has the class ``classes[codes[i]]``, and class c has ``counts[c]`` rows."""

    codes: Ints
    classes: NDArray[Any]
    counts: Ints

    def name(self, c: int) -> str:
        """Class c, as an error message should write it."""
        return f"class {self.classes.tolist()[c]!r}"


def check_labels(y: Data, n_rows: int, *, min_classes: int = 2) -> Labels:
    """Encode one hashable label a row, and refuse what cannot be classes.

    A categorical dtype declares that the values are classes, whatever they look like.
    """
    y = _as_vector(y)
    if len(y) != n_rows:
        raise ValueError(f"X and y differ in length: X has {n_rows} rows, y has {len(y)} labels.")
    labels = _numbered(y) or _encoded(y)
    if len(labels.classes) < min_classes:
        raise ValueError(f"y has only one class ({labels.name(0)}); at least 2 are needed.")
    if not isinstance(y.dtype, pd.CategoricalDtype) and (problem := _not_classes(labels)):
        raise ValueError(f"y {problem}. {_DECLARE}")
    return labels


def _numbered(y: Data) -> Labels | None:
    """Labels that run 0, 1, 2, ... with none left out are their own codes."""
    if isinstance(y.dtype, np.dtype) and y.dtype.kind in "biu":
        codes = np.array(y, dtype=np.intp)
        # Read as unsigned, a negative number is huge.
        if codes.view(np.uintp).max() < len(codes) and (counts := np.bincount(codes)).all():
            return Labels(codes, np.arange(len(counts)).astype(y.dtype), counts)
    return None


def _encoded(y: Data) -> Labels:
    codes, classes = encode(y)
    if codes.min() < 0:
        rows = np.flatnonzero(codes < 0)
        raise ValueError(
            f"y has {len(rows)} missing label(s) (NaN, None or blank), the first in row "
            f"{rows[0]}, counting from 0. Drop those rows or fill in their labels."
        )
    return Labels(codes, classes, np.bincount(codes))


def _as_vector(y: Data) -> Data:
    if type(y) is np.ndarray and y.ndim == 1:
        return y
    if y is None:
        raise ValueError("This method requires y to be passed, but the target y is None.")
    if isinstance(y, str | bytes | Mapping | Set) or np.isscalar(y) or sparse.issparse(y):
        raise TypeError(f"y must be a sequence with one label a row, not a {type(y).__name__}.")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if isinstance(y, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return y
    if not hasattr(y, "__array__"):
        y = list(y)
        if not y or not isinstance(y[0], list | np.ndarray):
            return np.fromiter(y, dtype=object, count=len(y))  # keeps tuples and mixed types
    y = np.where(y.mask, None, y.data) if np.ma.is_masked(y) else np.asarray(y)
    if y.ndim != 1 and y.shape[1:] != (1,):
        raise ValueError(f"y must have one label a row, but its shape is {y.shape}.")
    return y.ravel()


def _not_classes(labels: Labels) -> str | None:
    """Say why the labels look like a measurement, identifiers or typing slips, if they do."""
    if labels.classes.dtype.kind in "biu" and len(labels.classes) <= 10:
        return None
    n, m, alone = len(labels.codes), len(labels.classes), int((labels.counts == 1).sum())
    spread = f"{m} distinct values in {n} rows"
    kind = pd.api.types.infer_dtype(labels.classes)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        values = labels.classes.astype(float)
        if np.isinf(values).any():
            return "contains infinity"
        fractions = (values % 1 != 0).any() and (alone > 0 or m > 10)
        if fractions or (m > 10 and 2 * m > n) or (m > 50 and 4 * alone > m):
            return f"looks continuous ({spread}), and class labels are needed: cut it into classes"
        return None
    if m > 10 and 2 * m > n:
        return f"looks like identifiers or free text, not class labels ({spread})"
    return (numbers_as_text(labels.classes) if m > 10 and alone else None) or misspelling(
        labels.classes
    )
