"""From a name given as a string to the score, criterion or search that it stands for."""

import inspect
from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from typing import Any

import numpy as np
from scipy import sparse

from featsel._types import Data

_NOT_METHODS = {"TermClassCounts", "SearchResult", "Trace", "Step", "Criterion"}


@lru_cache
def matches(name: str, modules: tuple[str, ...]) -> list[Callable[..., Any]]:
    """What "forward", "terms.pmi" or "nearest_neighbor" can stand for in these modules."""
    prefix, _, last = name.removeprefix("featsel.").rpartition(".")
    key = last.replace("_", "").lower()
    homes = [import_module(f"featsel.{module}") for module in modules if prefix in ("", module)]
    return [
        getattr(home, public)
        for home in homes
        for public in home.__all__
        if public.replace("_", "").lower() == key and public not in _NOT_METHODS
    ]


def candidates(value: Any, argument: str, *modules: str) -> list[Callable[..., Any]]:
    """`value` itself if it can be called; otherwise all that its name stands for, in order."""
    found = matches(value, modules) if isinstance(value, str) else [value] * callable(value)
    if not found:
        known = {name for m in modules for name in import_module(f"featsel.{m}").__all__}
        raise ValueError(
            f"{argument} must be a function, a class, or one of the names "
            f"{', '.join(sorted(known - _NOT_METHODS))}; not {value!r}."
        )
    return found


def score_function(value: Any, X: Data) -> Callable[..., Any]:
    """A name that both modules have means `terms` for a sparse X, and `columns` for any other."""
    found = candidates(value, "score_func", "terms", "columns")
    if len(found) == 1:
        return found[0]
    if _holds_measurements(X) if sparse.issparse(X) else _holds_word_counts(X):
        raise ValueError(
            f"{value!r} could mean two things for this X. Write 'terms.{value}' if the rows are "
            f"documents and only a term's presence matters, or 'columns.{value}' if the values "
            "themselves matter."
        )
    return found[0] if sparse.issparse(X) else found[1]


def _holds_measurements(X: Data) -> bool:
    """Whether a sparse X has negative values, or is columns of numbers beside one-hot columns."""
    X = X.tocsr()
    rows = min(X.shape[0], 100)
    columns, values = X.indices[: X.indptr[rows]], X.data[: X.indptr[rows]]
    in_nearly_all = np.bincount(columns)[columns] > 0.8 * rows
    if (values < 0).any():
        return True
    return bool((values[~in_nearly_all] == 1).all()) and len(np.unique(values)) > 10


def _holds_word_counts(X: Data) -> bool:
    """Whether X is a wide array that is nearly all zeros, and not simply of zeros and ones."""
    if not isinstance(X, np.ndarray) or X.dtype.kind not in "iuf" or X.shape[1] < 100:
        return False
    head = X[:100]
    values = head[head != 0]
    return bool(len(values) < 0.1 * head.size and (values > 0).all() and (values != 1).any())


def unwrap(function: Any) -> tuple[Any, dict[str, Any]]:
    """The function inside a `functools.partial`, and the options given to it."""
    return (function.func, function.keywords) if isinstance(function, partial) else (function, {})


def takes(function: Callable[..., Any], argument: str) -> bool:
    """Whether `function` has a parameter of this name."""
    return argument in inspect.signature(function).parameters


def home(function: Any) -> str:
    """The module that defines a function, with a final dot."""
    return f"{getattr(unwrap(function)[0], '__module__', '')}."


def takes_missing(function: Any) -> bool:
    """False for the scores and criteria known to refuse NaN; the user's own may well take it."""
    inner, options = unwrap(function)
    if home(inner).startswith(("featsel.columns.", "featsel.criteria.")):
        return _counts(inner) or options.get("discrete") is not None
    return not home(inner).startswith(("featsel.", "sklearn."))


@lru_cache
def _counts(method: Callable[..., Any]) -> bool:
    """A method that cuts numbers into bins only counts, so a missing value is one more category."""
    return takes(method, "n_bins")
