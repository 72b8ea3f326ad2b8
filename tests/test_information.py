import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from pytest import approx
from scipy import sparse, stats
from sklearn.metrics import mutual_info_score

from featsel import information as info
from featsel import verbatim
from tests.strategies import distribution_pairs, distributions, joint_tables


def test_cover_and_thomas(published):
    example = published["cover_thomas_joint"]
    table = np.array(example["input"]["counts_out_of_32_rows_Y_columns_X"])
    assert {
        "H(X)": info.entropy(table.sum(axis=0), base=2),
        "H(Y)": info.entropy(table.sum(axis=1), base=2),
        "H(X|Y)": info.conditional_entropy(table, base=2),
        "H(Y|X)": info.conditional_entropy(table.T, base=2),
        "H(X,Y)": info.joint_entropy(table, base=2),
        "I": info.mutual_information(table, base=2),
    } == approx(example["recomputed"])
    example = published["cover_thomas_kl"]
    p, q = example["input"]["p"], example["input"]["q"]
    both = {"pq": info.kl_divergence(p, q, base=2), "qp": info.kl_divergence(q, p, base=2)}
    assert both == approx(example["published"], abs=5e-5)


def test_jurafsky_and_martin(published):
    example = published["jurafsky_martin_ppmi"]
    ppmi = info.pmi(example["input"]["counts"], positive=True, base=2)
    assert ppmi == approx(np.array(example["published"]), abs=example["tolerance"])


def test_church_and_hanks(published):
    example = published["church_hanks_table3"]
    for row in example["rows"]:
        N, xy, x, y = example["N"], row["fxy"], row["fx"], row["fy"]
        table = [[xy, x - xy], [y - xy, N - x - y + xy]]
        assert info.pmi(table, base=2)[0, 0] == approx(row["published"], abs=example["tolerance"])
        assert verbatim.pmi(xy / N, x / N, y / N) / np.log(2) == approx(row["recomputed"])


@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.uint32, np.float32])
def test_large_counts_do_not_overflow(published, dtype):
    example = published["iir_poultry_mi"]
    table = np.array(list(example["input"].values()), dtype=dtype).reshape(2, 2)
    assert info.mutual_information(table, base=2) == approx(example["recomputed"])


@given(distribution_pairs)
def test_divergence_matches_scipy_and_splits_cross_entropy(pair):
    p, q = pair
    assert info.entropy(p) == approx(stats.entropy(p))
    assert info.kl_divergence(p, q) == approx(stats.entropy(p, q))
    assert info.cross_entropy(p, q) == approx(info.entropy(p) + info.kl_divergence(p, q))


@given(joint_tables)
def test_laws_of_a_joint_table(table):
    H_x, H_y = info.entropy(table.sum(axis=1)), info.entropy(table.sum(axis=0))
    mi = info.mutual_information(table)
    assert info.joint_entropy(table) == approx(H_x + info.conditional_entropy(table))
    assert mi == approx(info.mutual_information(table.T))
    assert mi == approx(mutual_info_score(None, None, contingency=table))
    assert 0 <= mi <= min(H_x, H_y) + 1e-12


@given(distributions, distributions)
def test_independent_counts_give_exactly_zero(rows, columns):
    table = np.outer(rows, columns)
    assert info.mutual_information(table) == 0
    assert not info.pmi(table).any()


@given(distributions)
def test_renyi_entropy_falls_with_its_order(p):
    H = [info.renyi_entropy(p, alpha) for alpha in (0, 0.5, 1 - 1e-12, 1, 2, 1e6, np.inf)]
    assert (np.diff(H) <= 1e-12).all()
    assert H[0] == approx(np.log(np.count_nonzero(p)))
    assert H[2] == approx(info.entropy(p), abs=1e-10)
    assert H[-2] == approx(-np.log(p.max() / p.sum()), abs=1e-5)


@pytest.mark.parametrize("scale", [1e-300, 1, 4e307])
def test_scale_does_not_matter(scale):
    table = np.array([[4, 1], [1, 4]]) * scale
    assert info.mutual_information(table) == approx(np.log(2) - stats.entropy([4, 1]))


def test_a_stack_gives_one_value_each():
    stack = np.array([[[1, 0], [0, 1]], [[1, 1], [1, 1]]])
    assert info.mutual_information(stack, base=2) == approx([1, 0])
    assert info.joint_entropy(stack, base=2) == approx([1, 2])
    assert info.kl_divergence(stack[0], [1, 3], base=2) == approx([2, np.log2(4 / 3)])


def test_labelled_counts_are_matched_by_label():
    p, q = pd.Series(list("aab")).value_counts(), pd.Series(list("bbbac")).value_counts()
    assert info.kl_divergence(p, q) == approx(stats.entropy([2, 1, 0], [1, 3, 1]))
    assert info.cross_entropy({"a": 1}, {"b": 3, "a": 1}, base=2) == 2


def test_frames_and_sparse_tables(weather):
    table = pd.crosstab(weather[0].outlook, weather[1])
    assert info.pmi(table).loc["overcast", "yes"] == approx(np.log(14 / 9))
    assert info.mutual_information(sparse.coo_array(table)) == info.mutual_information(table)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: info.entropy([1, -1]), "negative"),
        (lambda: info.entropy([1, np.nan]), "missing"),
        (lambda: info.entropy([1, np.inf]), "infinity"),
        (lambda: info.entropy([0, 0]), "sums to 0"),
        (lambda: info.entropy([]), "shape"),
        (lambda: info.entropy(["a", "b"]), "value_counts"),
        (lambda: info.entropy([1, 1], base=1), "base"),
        (lambda: info.renyi_entropy([1, 1], -1), "alpha"),
        (lambda: info.kl_divergence([1, 1], [1]), "differ in length"),
        (lambda: info.mutual_information([1, 2]), "a table"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("counts", [np.int8([127, 127]), np.int64([2**62] * 2), [2**70] * 2])
def test_whole_counts_cannot_overflow(counts):
    assert info.entropy(counts, base=2) == 1
    assert info.joint_entropy([counts, counts], base=2) == 2
