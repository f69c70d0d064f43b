"""Caches that live on a table, a set for each thread.

Shapely's prepared geometry crashes if two threads use it at once, so no thread is given another's.
"""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class Caches(threading.local):
    """One table's caches, by function. Each thread sees only its own."""

    def __init__(self) -> None:
        self.by_function: dict[object, Callable[..., Any]] = {}


class _Table(Protocol):
    @property
    def caches(self) -> Caches: ...


class _OnTable(Protocol):
    @property
    def table(self) -> _Table: ...


Owner = TypeVar("Owner", bound=_Table | _OnTable)
Rest = ParamSpec("Rest")
Result = TypeVar("Result")


def kept(
    most: int,
) -> Callable[[Callable[Concatenate[Owner, Rest], Result]], Callable[Concatenate[Owner, Rest], Result]]:
    """Like `lru_cache(most)`, for a function whose first argument is a table or has a `table`.

    The results are kept on that table, for the calling thread alone, and go when the table goes.
    """

    def decorate(function: Any) -> Any:
        @wraps(function, updated=())
        def cached(owner: Any, /, *arguments: Any, **keywords: Any) -> Any:
            caches = getattr(owner, "table", owner).caches.by_function
            if function not in caches:
                caches[function] = lru_cache(most)(function)
            return caches[function](owner, *arguments, **keywords)

        return cached

    return decorate
