"""Sharing blocks of NumPy work, which releases the interpreter, among a few threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

from joblib import cpu_count

#: ``each(work, blocks)`` is ``map(work, blocks)``, perhaps on several threads.
Each = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

cores = cache(cpu_count)


@contextmanager
def threads(n: int) -> Iterator[Each]:
    """A ``map`` on n threads. It runs only a few blocks ahead, so results do not pile up."""

    def each(work: Callable[[Any], Any], blocks: Iterable[Any]) -> Iterator[Any]:
        started: deque[Future[Any]] = deque()
        for block in blocks:
            started.append(pool.submit(work, block))
            if len(started) > 2 * n:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()

    if n < 2:
        yield map
    else:
        with ThreadPoolExecutor(n) as pool:
            yield each
