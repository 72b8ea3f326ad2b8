"""PCA against scikit-learn. Both sit on BLAS, so the target is to be within 20% or better."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn import decomposition

from featsel import PCA
from tests.benchmarks.harness import Case, Peer, Race
from tests.benchmarks.inputs import SHAPES, word_counts

BLAS = 1 / 1.2


def rows(n, d):
    """Twenty hidden factors of falling strength, and noise."""
    rng = np.random.default_rng([n, d])
    factors = rng.normal(size=(n, 20)) * 0.8 ** np.arange(20)
    return factors @ rng.normal(size=(20, d)) + 0.3 * rng.normal(size=(n, d)) + 5


def frame(n, d):
    return pd.DataFrame(rows(n, d)).add_prefix("x")


def counts(n, d):
    return word_counts(n, d, 20)[0].astype(float)


def agree(ours, theirs):
    return np.allclose(ours.components_, theirs.components_, atol=1e-3)


def fit(method, make, n, d):
    X, k = make(n, d), min(10, d // 2)
    solver = "full" if method == "svd" else "auto"
    theirs = decomposition.PCA(k, svd_solver=solver, random_state=0)
    note = "on large dense data that is not tall, scikit-learn's default is approximate"
    note = note if d > n / 10 else "the peer is a direct method" * (method == "hebbian")
    peer = Peer(f"sklearn PCA ({solver})", lambda: theirs.fit(X), agree, note=note)
    return Race(lambda: PCA(k, method).fit(X), [peer])


def apply(name, n, d):
    X = rows(n, d)
    ours, theirs = PCA(min(10, d // 2)).fit(X), decomposition.PCA(min(10, d // 2)).fit(X)
    X = X if name == "transform" else ours.transform(X)
    peer = Peer("sklearn PCA", partial(getattr(theirs, name), X), partial(np.allclose, atol=1e-3))
    return Race(partial(getattr(ours, name), X), [peer])


def stream(n, d):
    batches = np.array_split(rows(n, d), 20)

    def feed(pca):
        for batch in batches:
            pca.partial_fit(batch)
        return pca

    def alike(ours, theirs):
        return np.allclose(ours.explained_variance_, theirs.explained_variance_, 0.02)

    peer = Peer("sklearn IncrementalPCA", lambda: feed(decomposition.IncrementalPCA(10)), alike)
    return Race(lambda: feed(PCA(10, "hebbian")), [peer])


SIZES = [SHAPES[name][:2] for name in ("iris-sized", "medium", "tall", "wide")]
FITS = [(method, rows, *size) for method in ("covariance", "svd", "hebbian") for size in SIZES]
FITS += [
    ("covariance", rows, 20_000, 500),
    ("covariance", rows, 2_000, 2_000),
    ("covariance", frame, 200_000, 20),
    ("covariance", counts, 20_000, 30_000),
    ("covariance", counts, 20_000, 200),
]
KINDS = {rows: "", frame: ", frame", counts: ", sparse"}

CASES = [
    *(
        Case("PCA", f"{n:,} x {d:,}{KINDS[make]}, {how}", partial(fit, how, make, n, d), BLAS)
        for how, make, n, d in FITS
    ),
    *(
        Case(f"PCA.{name}", f"{n:,} x {d:,}", partial(apply, name, n, d), BLAS)
        for name in ("transform", "inverse_transform")
        for n, d in SIZES
    ),
    Case("PCA.partial_fit", "20,000 x 300, in 20 batches", partial(stream, 20_000, 300), BLAS),
]
