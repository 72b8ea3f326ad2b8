import pytest

from featsel._threads import threads


@pytest.mark.parametrize("n", [0, 1, 3])
def test_results_come_in_order(n):
    with threads(n) as each:
        assert list(each(str, range(50))) == list(map(str, range(50)))


def test_work_runs_only_a_little_ahead():
    blocks = iter(range(1000))
    with threads(2) as each:
        next(each(str, blocks))
    assert next(blocks) < 10


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError), threads(2) as each:
        list(each(lambda x: 1 / x, range(-9, 9)))
