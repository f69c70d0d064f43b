"""A ship crashes."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.engine.rolling import Wording, log, take_test
from sim.games.skirmish.rules.displacing import force_out
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.events.support import Crashed
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.landing.hatches import deck_of, way_out
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change
from sim.games.skirmish.rules.wounds.harm import land_hit
from sim.saved import saved

EJECT = Wording("landing.crash", "Eject: {}", ("Pinned", "warning"), ("Hit", "harm"))


@saved("crash")
@dataclass(frozen=True)
class Crash(Step):
    ship: str

    def run(self, play: Play) -> None:
        rules, ship = play.state.rules, play.state.craft[self.ship]
        if ship.stage not in ("landed", "overshot"):
            return
        wrecked = rules.crash_damage != "aboard" or ship.damage >= ship.hull
        if wrecked:
            change(play, ship.name, stage="wrecked" if ship.on_table else "lost")
        text = "It is wrecked" if wrecked else "It can still fly"
        text += "" if ship.on_table else ", beyond the edge"
        log(play, ship, Crashed("landing.crash", ship.name, "Crashes", text, "harm", at=ship.at))
        for fighter in play.state.aboard(ship.name):
            _get_clear(play, ship, fighter)


def _get_clear(play: Play, ship: Craft, fighter: Fighter) -> None:
    rules = play.state.rules
    if not ship.on_table:
        change(play, fighter.name, place="edge", at=ship.at, craft="")
    elif spot := way_out(play.state, ship, fighter):
        change(play, fighter.name, place="table", at=spot, craft="")
    else:
        force_out(play, fighter.name, deck_of(play.state, ship, fighter) or ship.at, ship)
    fighter = play.state.fighters[fighter.name]
    if rules.crash_damage != "ship" and fighter.place != "out":
        change(play, fighter.name, pinned=not fighter.down)
        if not take_test(play, fighter, EJECT, Check(1, ship.ejector_save)):
            land_hit(play, fighter.name, Blow(rules.crash.strength))


def shot_down(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Hurt) and event.wound == "shot down":
        yield Crash(event.target)
