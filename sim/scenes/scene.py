"""A scene: a few commands already played on loaded dice, and the captions that tell of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.engine.battle import Scenario
from sim.engine.events import Event
from sim.engine.history import History
from sim.table.terrain import Point


@dataclass(frozen=True)
class Caption:
    """A sentence or two, tied to a moment of the scene's history.

    With a `beat`, it tells of that event of that entry. With none, it is said before the entry is played, of
    `history.before(entry)`; after the last command, `entry` is the number of entries.
    """

    text: str
    entry: int
    beat: int | None = None
    event: Event | None = None
    rule: str = ""  # the rule that it tells of, if any
    look: tuple[str | Point, ...] = ()  # models, pieces or points to keep in view
    refusal: str | None = None  # if it tells of a command that the rules do not allow, their reason


@dataclass(frozen=True)
class Scene:
    id: str  # a shipped scene's name, or a file's path
    file: Path
    game: str
    title: str
    rules: tuple[str, ...]  # those that it shows
    opening: str  # who is fighting, and why
    recap: str
    history: History[Any]
    captions: tuple[Caption, ...]  # in the order of play. The scene starts where the first does.

    @property
    def scenario(self) -> Scenario:
        scenario: Scenario = self.history.start.scenario
        return scenario

    def own_history(self) -> History[Any]:
        """A copy to play on, to undo or to vary, which leaves the scene as it is."""
        played = self.history
        return History(played.game, played.start, played.seed, played.entries)
