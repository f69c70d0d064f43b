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
        self.latest: dict[object, tuple[object, object, Any]] = {}  # see `planned_once`


class _Table(Protocol):
    @property
    def caches(self) -> Caches: ...


class _OnTable(Protocol):
    @property
    def table(self) -> _Table: ...


Owner = TypeVar("Owner", bound=_Table | _OnTable)
Rest = ParamSpec("Rest")
Result = TypeVar("Result")
Order = TypeVar("Order")
State = TypeVar("State", bound=_OnTable)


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
            try:
                cache = caches[function]
            except KeyError:
                cache = lru_cache(most)(function)
                caches[function] = cache
            return cache(owner, *arguments, **keywords)

        return cached

    return decorate


def planned_once(plan: Callable[[Order, State], Result]) -> Callable[[Order, State], Result]:
    """For a command's plan, which is asked for by whoever offers the command, by its check, and by its run.

    Neither a command nor a state ever changes, so the latest plan holds while both are the same objects.
    """

    @wraps(plan)
    def latest(command: Order, state: State) -> Any:
        plans = state.table.caches.latest
        known = plans.get(plan)
        if known and known[0] is command and known[1] is state:
            return known[2]
        found = plan(command, state)
        plans[plan] = command, state, found
        return found

    return latest
