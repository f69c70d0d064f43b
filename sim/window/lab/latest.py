"""Figures that follow the mouse, worked out off the frame loop."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from sim.window.shell import Shell

T = TypeVar("T")
# Shapely's prepared geometry must not be first used by two threads at once.
_ONE_AT_A_TIME = Lock()


class Latest(Generic[T]):
    """Works on one question at a time, and then skips to the newest."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.value: T | None = None
        self._wanted: object = None
        self._asked: object = None
        self._answered: object = None

    @property
    def fresh(self) -> bool:
        return self._answered == self._wanted

    def get(self, question: object, work: Callable[[], T]) -> T | None:
        """The last answer, which may be to an older question."""
        self._wanted = question
        if self._asked is self._answered and not self.fresh:
            self._asked = question
            self.shell.later(lambda: self._attempt(work), self._done)
        return self.value

    def _attempt(self, work: Callable[[], T]) -> T | Exception:
        with _ONE_AT_A_TIME:
            try:
                return work()
            except Exception as fault:
                return fault

    def _done(self, answer: T | Exception) -> None:
        self._answered, self.shell.stale = self._asked, True
        self.value = None if isinstance(answer, Exception) else answer
        if isinstance(answer, Exception):
            raise answer
