"""The free shots that answer a sloppy approach."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import Wording, take_test
from sim.games.skirmish.rules.events.support import CameDown
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.shooting.aiming import Shot, shots_at, unfit
from sim.games.skirmish.rules.shooting.shooting import fire
from sim.games.skirmish.rules.shooting.shot_odds import best_shot
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change
from sim.games.skirmish.rules.wounds.harm import can_be_hit, initiative_test
from sim.saved import saved
from sim.table.terrain import Spot, bearing_to

POT_SHOT = Wording("landing.pot-shots", "Pot shot: {}", ("Fires", "warning"), ("Too slow", "plain"))


def _shots(state: Skirmish, fighter: Fighter, ship: Craft, at: Spot) -> Iterator[Shot]:
    return iter(()) if unfit(state, fighter) else shots_at(state, fighter, ship, at)


def pot_shooters(state: Skirmish, ship: Craft, at: Spot) -> list[Fighter]:
    """The enemies who could fire at a ship there."""
    return [enemy for enemy in state.enemies(ship.side) if next(_shots(state, enemy, ship, at), None)]


@saved("pot-shot")
@dataclass(frozen=True)
class PotShot(Step):
    fighter: str
    ship: str
    at: Spot

    def run(self, play: Play) -> None:
        fighter, ship = play.state.fighters[self.fighter], play.state.craft[self.ship]
        shot = best_shot(play.state, _shots(play.state, fighter, ship, self.at)) if can_be_hit(ship) else None
        if shot and take_test(play, fighter, POT_SHOT, initiative_test(fighter)):
            change(play, fighter.name, facing=bearing_to(fighter.at, self.at))
            fire(play, shot)


@saved("unseen")
@dataclass(frozen=True)
class Unseen(Step):
    """Says why a sloppy approach drew no fire."""

    ship: str

    def run(self, play: Play) -> None:
        text = f"No enemy who can shoot has {self.ship} in sight and in range"
        play.emit(
            Event("landing.pot-shot-sight", "Pot shots", "None", text, side=play.state.side, target=self.ship)
        )


def pot_shots(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, CameDown) and event.mishap == "sloppy":
        at_lz = state.rules.pot_shots_at == "lz"
        at = event.aim if at_lz else event.at
        shooters = (
            pot_shooters(state, state.craft[event.actor], at) if at_lz or event.outcome != "overshoot" else []
        )
        yield from (PotShot(each.name, event.actor, at) for each in shooters)
        if not shooters:
            yield Unseen(event.actor)
