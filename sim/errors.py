"""The ways Hot LZ says no. Every message is written for a player to read."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class BadInput(Exception):
    """Something a user typed, wrote or asked for cannot be used."""


class Refused(BadInput):
    """The rules do not allow this command now."""


class BrokenFile(BadInput):
    """A file cannot be used. `faults` lists everything wrong with it, each with its place."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def refusal(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> str | None:
    """The reason that a check raises `Refused` with, or None if it passes."""
    try:
        check(*args, **kwargs)
    except Refused as refused:
        return str(refused)
    return None
