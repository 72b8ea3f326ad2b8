"""Sharing blocks of NumPy work, which releases the interpreter, among a few threads."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from joblib import cpu_count

#: ``each(work, blocks)`` is ``map(work, blocks)``, perhaps on several threads.
Each = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

MAX_THREADS = 4
_cores = cache(cpu_count)


def affordable(n: int) -> int:
    """At most n threads, for a function that has no `n_jobs` to go by."""
    return min(n, MAX_THREADS, _cores()) if n > 1 else 1


@contextmanager
def threads(n: int) -> Iterator[Each]:
    """A ``map`` on n threads, of which the caller's is one."""
    if n < 2:
        yield map
    else:
        with ThreadPoolExecutor(n - 1) as pool:
            yield partial(_each, pool, 2 * n)


def _each(
    pool: ThreadPoolExecutor, ahead: int, work: Callable[[Any], Any], blocks: Iterable[Any]
) -> Iterator[Any]:
    """The results in order. Work runs only a few blocks `ahead`, so that they do not pile up."""
    queue: list[tuple[Future[Any], Any]] = []

    def first() -> Any:
        for i, (future, block) in enumerate(queue):
            if not queue[0][0].done() and future.cancel():  # rather than wait, take a block back
                queue[i] = Future(), block
                queue[i][0].set_result(work(block))
        return queue.pop(0)[0].result()

    for block in blocks:
        queue.append((pool.submit(work, block), block))
        if len(queue) > ahead:
            yield first()
    while queue:
        yield first()
