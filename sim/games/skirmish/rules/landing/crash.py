"""A ship crashes."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.engine.rolling import log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.displacing import force_out
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.events.support import Crashed
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.landing.hatches import deck_of, way_out
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.games.skirmish.rules.wounds.harm import land_hit
from sim.saved import saved


@rule("landing.crash")
def eject_check(rules: Rules, ejector_save: int) -> Check:
    """The d6 that a passenger must pass to get out of a crash without a hit."""
    return Check(1, ejector_save)


@saved("crash")
@dataclass(frozen=True)
class Crash(Step):
    """The ship is wrecked, and its passengers are thrown out. The switch `crash_damage` can spare either."""

    ship: str

    def run(self, play: Play) -> None:
        rules = play.state.rules
        ship = play.state.craft[self.ship]
        if ship.stage not in ("landed", "overshot"):  # pot shots have already brought it down
            return
        wrecked = rules.crash_damage != "aboard" or ship.damage >= ship.hull
        if wrecked:
            put(play, replace(ship, stage="wrecked" if ship.on_table else "lost"))
        log(play, ship, Crashed("landing.crash", at=ship.at, wrecked=wrecked))
        for fighter in play.state.aboard(ship.name):
            _throw_clear(play, ship, fighter)
            if rules.crash_damage != "ship":
                _eject(play, ship, play.state.fighters[fighter.name])


def _throw_clear(play: Play, ship: Craft, fighter: Fighter) -> None:
    """Put a passenger beside the wreck. One who crashed beyond the edge walks on next turn."""
    if not ship.on_table:
        put(play, replace(fighter, place="edge", at=ship.at, craft=""))
    elif spot := way_out(play.state, ship, fighter):
        put(play, replace(fighter, place="table", at=spot, craft=""))
    else:
        force_out(play, fighter, deck_of(play.state, ship, fighter) or ship.at, ship)


def _eject(play: Play, ship: Craft, fighter: Fighter) -> None:
    """A passenger is pinned, and takes a hit unless the ejector save passes."""
    if fighter.place == "out":
        return
    rules = play.state.rules
    put(play, replace(fighter, pinned=not fighter.down))
    if not roll_test(play, fighter, "landing.crash", eject_check(rules, ship.ejector_save), "eject"):
        land_hit(play, fighter.name, Blow(rules.crash.strength))


def shot_down(state: Skirmish, event: Event) -> Iterator[Step]:
    """A ship that loses its last hull point crashes."""
    if isinstance(event, Hurt) and event.wound == "shot down":
        yield Crash(event.target)
