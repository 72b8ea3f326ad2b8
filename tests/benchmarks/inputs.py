"""Generated inputs, in the shapes that every function is timed on."""

import numpy as np
import pandas as pd
from scipy import sparse

#: name: (rows, columns, classes)
SHAPES = {
    "iris-sized": (150, 4, 3),
    "medium": (2_000, 100, 2),
    "tall": (200_000, 20, 2),
    "wide": (200, 10_000, 2),
    "50 classes": (5_000, 100, 50),
}


def describe(n, d, m):
    return f"{n:,} x {d:,}, {m} classes"


def numbers(n, d, m):
    """Gaussian columns, about a third of which move with the class."""
    rng = np.random.default_rng([n, d, m])
    y = rng.permutation(np.arange(n) % m)
    centres = rng.normal(size=(m, d)) * (np.arange(d) % 3 == 0)
    return rng.normal(size=(n, d)) + centres[y], y


def heavy_tails(n, d, m):
    """The same columns as amounts are often spread: most are small, and a few are huge."""
    X, y = numbers(n, d, m)
    return np.exp(2 * X), y


def flags(n, d, m):
    X, y = numbers(n, d, m)
    return X > 1, y


def mixed_frame(n, d, m):
    """A frame in which every other column holds whole numbers."""
    X, y = numbers(n, d, m)
    return pd.DataFrame(10 * X).astype(dict.fromkeys(range(0, d, 2), int)).add_prefix("x"), y


def categories(n, d, m, levels=5):
    """The same columns, cut into codes from 0 to levels - 1."""
    X, y = numbers(n, d, m)
    return np.digitize(X, np.linspace(-1.5, 1.5, levels - 1)), y


def text_frame(n, d, m):
    """The same codes as a frame of words, with words for labels."""
    X, y = categories(n, d, m)
    words = np.array(["lowest", "low", "middle", "high", "highest"])
    return pd.DataFrame(words[X]).add_prefix("x"), pd.Series(y).map("class {}".format)


def word_counts(n, d, m, length=80):
    """Documents of `length` words drawn by Zipf's law; a fifth of the words depend on the class."""
    rng = np.random.default_rng([n, d, m])
    y = rng.permutation(np.arange(n) % m)
    words = (d ** rng.random((n, length))).astype(np.int32) - 1
    words[:, ::5] = (words[:, ::5] + 37 * y[:, None]) % d
    starts = np.arange(n + 1) * length
    X = sparse.csr_matrix((np.ones(n * length, dtype=np.int64), words.ravel(), starts), (n, d))
    X.sum_duplicates()
    return X, y
