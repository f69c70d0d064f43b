"""Falling off a roof or a walkway."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import Wording, log, take_test
from sim.skirmish.events import Hurt, Moved
from sim.skirmish.harm import hurt, initiative_test, land_hit, taken_out
from sim.skirmish.kit import Blow
from sim.skirmish.models import Fighter
from sim.skirmish.placing import nearest_spot
from sim.skirmish.state import Play, Skirmish, Step, change, put
from sim.table.paths import drop_near
from sim.table.terrain import Spot
from sim.words import inches

TEETER = Wording("move.fall", "At the edge: {}", ("Holds on", "plain"), ("Slips", "harm"))


def drop_beside(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> Spot | None:
    """The floor that a fighter would fall to."""
    rules = state.rules
    near = rules.length("fall.edge") + rules.length("fighter.radius")
    return drop_near(state.table, at or fighter.at, near, rules.length("move.step"))


@dataclass(frozen=True)
class Teeter(Step):
    fighter: str

    def run(self, play: Play) -> None:
        state, fighter = play.state, play.state.fighters[self.fighter]
        name, rules = fighter.name, state.rules
        below = drop_beside(state, fighter) if fighter.place == "table" else None
        spot = below and nearest_spot(state, fighter, below)
        if not spot or (height := fighter.at[2] - spot[2]) <= rules.length("move.step"):
            return
        if take_test(play, fighter, TEETER, initiative_test(fighter)):
            return
        change(play, name, at=spot)
        strength, fatal = max(1, int(height + 0.5)), height > rules.length("fall.fatal")
        verdict = f"Falls {inches(height)}"
        text = "No one survives that" if fatal else f"A hit of Strength {strength}"
        log(play, fighter, Moved("move.fall", name, verdict, text, "harm", path=(fighter.at, spot)))
        if fatal:
            fallen = play.state.fighters[name]
            put(play, taken_out(fallen))
            play.emit(hurt(fallen, "out", "move.fall"))
        else:
            land_hit(play, name, Blow(strength, "d6" if height > rules.length("fall.heavy") else 1))


def falling(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Hurt) and event.at and event.at[2] and (event.wound == "pinned" or event.felled):
        yield Teeter(event.target)
