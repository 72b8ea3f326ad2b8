"""TF-IDF and the term scores."""

from copy import deepcopy
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.feature_selection import chi2, mutual_info_classif
from sklearn.pipeline import make_pipeline

import featsel
from featsel import terms, text, verbatim
from tests.benchmarks.harness import Case, Peer, Race, close
from tests.benchmarks.inputs import SHAPES, describe, word_counts

DATA = Path(__file__).parents[2] / "notebooks" / "data"
USUAL = 20_000, 30_000, 20


def corpus(name):
    frame = pd.read_csv(DATA / f"{name}.csv.gz")
    return frame.text, frame.label


def counted(name):
    texts, y = corpus(name)
    return CountVectorizer(analyzer=text.tokenize).fit_transform(texts), y


def vectorized(n, d, m):
    """The generated counts with unsorted rows, which is how CountVectorizer delivers them."""
    X, y = word_counts(n, d, m)
    alphabetical = np.argsort(np.argsort(np.arange(d).astype(str)))
    return sparse.csr_matrix(
        (X.data, alphabetical[X.indices].astype(np.int32), X.indptr), (n, d)
    ), y


def by_column(n, d, m):
    X, y = word_counts(n, d, m)
    return X.tocsc(), y


def dense(n, d, m):
    X, y = word_counts(n, d, m, length=min(d, 80))
    return X.toarray(), y


def framed(n, d, m):
    X, y = dense(n, d, m)
    return pd.DataFrame(X).add_prefix("word"), pd.Series(y).map("class {}".format)


HEADLINE = {
    f"sparse {describe(*USUAL)}": partial(word_counts, *USUAL),
    "20,728 glosses, 8 classes": partial(counted, "wordnet_glosses"),
}
TEN_TIMES = "sparse 200,000 x 300,000, 20 classes"
MANY_CLASSES = "sparse 20,000 x 30,000, 50 classes"
INPUTS = HEADLINE | {
    "unsorted 20,000 x 30,000, 20 classes": partial(vectorized, *USUAL),
    "CSC 20,000 x 30,000, 20 classes": partial(by_column, *USUAL),
    "6,308 poems, 6 classes": partial(counted, "tang_poets"),
    "sparse 20,000 x 30,000, 2 classes": partial(word_counts, 20_000, 30_000, 2),
    MANY_CLASSES: partial(word_counts, 20_000, 30_000, 50),
    TEN_TIMES: partial(word_counts, 200_000, 300_000, 20),
    **{f"dense {describe(*shape)}": partial(dense, *shape) for shape in SHAPES.values()},
    "frame 2,000 x 100, text labels": partial(framed, 2_000, 100, 2),
}
SMALL = f"dense {describe(*SHAPES['iris-sized'])}"


@lru_cache(maxsize=1)
def built(name):
    return INPUTS[name]()


def load(name):
    """A copy for each case, because some of SciPy's operations sort a matrix in place."""
    return deepcopy(built(name))


def presence(X):
    """What scikit-learn needs in order to score presence: a matrix of zeros and ones."""
    return (X.tocsc() != 0).astype(np.int8) if sparse.issparse(X) else np.asarray(X != 0)


def spread(d, n):
    """About n of d columns, evenly spaced, so that common and rare terms have their share."""
    step = max(1, d // n)
    return np.arange(step // 2, d, step)


def written_out(name, present, absent):
    """The verbatim score of one term, from its documents in each class."""
    formula = getattr(verbatim, VERBATIM.get(name, name))
    if name in ("information_gain", "expected_cross_entropy"):
        return formula(present, absent)
    pairs = zip(present, absent, strict=True)
    tables = [(A, sum(present) - A, C, sum(absent) - C) for A, C in pairs]
    if name in ("pmi", "odds_ratio", "bi_normal_separation"):
        tables = [verbatim.smoothed_table(*table, s=1) for table in tables]
    elif name != "document_frequency" and not (any(present) and any(absent)):
        return 0.0
    return max(formula(*table) for table in tables)


VERBATIM = {"pmi": "term_pmi", "mutual_information": "expected_mutual_information"}


def twin(name, X, y):
    """The verbatim formula on a few columns, each counted in plain Python."""
    chosen, labels = spread(X.shape[1], 8), list(y)
    classes, part = sorted(set(labels)), sparse.csr_array(X)[:, chosen].toarray().T.tolist()

    def one(column):
        present, absent, total = (dict.fromkeys(classes, 0) for _ in range(3))
        for count, label in zip(column, labels, strict=True):
            (present if count else absent)[label] += 1
            if count:
                total[label] += count
        if name == "collection_frequency":
            return max(total.values())
        if name == "TermClassCounts":
            return list(present.values())
        return written_out(name, list(present.values()), list(absent.values()))

    def agree(ours, theirs):
        return close((ours.A.T if name == "TermClassCounts" else ours)[chosen], theirs)

    return Peer("verbatim", lambda: [one(c) for c in part], agree, len(chosen) / X.shape[1])


def score_race(name, source):
    X, y = load(source)
    ours, reference = partial(getattr(terms, name), X, y), twin(name, X, y)
    if name == "chi_square":
        note = "chi2 sums counts and ignores absence, which is another statistic"
        peer = Peer("sklearn chi2", partial(chi2, X, y), None, note=note)
        return Race(ours, [peer], lambda answer: reference.agree(answer, reference.run()))
    if name == "information_gain":
        chosen = spread(X.shape[1], 10 if X.shape[0] > 50_000 else 40)
        run = partial(mutual_info_classif, presence(X)[:, chosen], y, discrete_features=True)
        fraction = len(chosen) / X.shape[1]
        peer = Peer("sklearn mutual_info_classif", run, lambda a, b: close(a[chosen], b), fraction)
        return Race(ours, [peer])
    return Race(ours, [reference])


def same_weights(ours, theirs):
    return abs(sparse.csr_array(ours) - sparse.csr_array(theirs)).max() < 1e-12


def tfidf_race(source, *options):
    X, _ = load(source)
    note = "" if options else "the peer has only its own TF, IDF and norm"
    peer = Peer(
        "sklearn TfidfTransformer",
        lambda: TfidfTransformer().fit_transform(X),
        same_weights if options else None,
        note=note,
    )
    return Race(lambda: text.TfIdf(*options).fit_transform(X), [peer])


def recipe_race(texts, y):
    """Raw text to TF-IDF to the best 1,000 terms by mutual information."""
    ours = make_pipeline(
        CountVectorizer(analyzer=text.tokenize),
        text.TfIdf(),
        featsel.ScoreSelector(terms.information_gain, k=1_000),
    )
    weights = TfidfVectorizer().fit_transform(texts)
    chosen = spread(weights.shape[1], 100)
    part = presence(weights)[:, chosen]
    note = "only its scoring is timed, on presence; its vectorizing is left out, in its favour"
    run = partial(mutual_info_classif, part, y, discrete_features=True)
    peer = Peer("sklearn mutual_info_classif", run, None, len(chosen) / weights.shape[1], note)
    return Race(lambda: ours.fit_transform(texts, y), [peer], lambda X: X.shape[1] == 1_000)


def generated_texts():
    X, y = word_counts(*USUAL)
    words = np.char.add("w", np.arange(X.shape[1]).astype(str))
    return [" ".join(np.repeat(words[row.indices], row.data)) for row in X], y


def chunk_race():
    X, y = word_counts(*USUAL)
    chunks = [(X[i : i + 2_000], y[i : i + 2_000]) for i in range(0, len(y), 2_000)]
    return Race(
        lambda: sum(terms.TermClassCounts(*chunk) for chunk in chunks),
        [twin("TermClassCounts", X, y)],
    )


def cases_for(source):
    limit = {"max_megabytes": 1_500} if source == TEN_TIMES else {}
    everything = source in (*HEADLINE, TEN_TIMES, SMALL) or source == MANY_CLASSES
    for name in terms.__all__ if everything else ["chi_square", "information_gain"]:
        target = 1_000 if name == "information_gain" and source in HEADLINE else 2
        yield Case(f"terms.{name}", source, partial(score_race, name, source), target, **limit)
    yield Case("text.TfIdf", source, partial(tfidf_race, source, "count", "smooth", "l2"), **limit)
    if source in HEADLINE:
        yield Case("text.TfIdf", f"{source}, defaults", partial(tfidf_race, source))


RECIPE = "text to TfIdf to best 1,000 by MI"
CASES = [
    *(case for source in INPUTS for case in cases_for(source)),
    Case("terms.TermClassCounts", "sparse 20,000 x 30,000, in 10 chunks", chunk_race),
    Case(RECIPE, "20,000 texts, 30,000 words", lambda: recipe_race(*generated_texts()), 20),
    Case(RECIPE, "20,728 glosses", lambda: recipe_race(*corpus("wordnet_glosses")), 20),
]
