"""What a player hands back."""

from typing import NamedTuple

from sim.skirmish.state import Command


class Choice(NamedTuple):
    command: Command
    reason: str  # one short line for whoever is watching
