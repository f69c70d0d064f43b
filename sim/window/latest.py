"""Figures that follow the mouse, worked out off the frame loop."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from sim.window.shell import Shell

T = TypeVar("T")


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

    def get(
        self, question: object, job: Callable[[], Any], unpack: Callable[[Any], T] = lambda answer: answer
    ) -> T | None:
        """The last answer, which may be to an older question. `unpack` runs on the frame loop."""
        self._wanted = question
        if self._asked is self._answered and not self.fresh:
            self.shell.work_out(job, lambda answer: self._done(unpack(answer)), lambda: self._done(None))
            self._asked = question
        return self.value

    def _done(self, answer: T | None) -> None:
        self.value = answer
        self._answered = self._asked
        self.shell.stale = True
