"""The free shots that answer a sloppy approach. By default they aim at the chosen LZ."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.engine.rolling import roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import CameDown, DrewNoFire
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, is_fit, shots_at
from sim.games.skirmish.rules.shooting.shooting import fire
from sim.games.skirmish.rules.shooting.shot_odds import best_shot
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.games.skirmish.rules.wounds.harm import can_be_hit, initiative_of, initiative_test
from sim.saved import saved
from sim.table.terrain import Spot, bearing_to


def pot_shots(state: Skirmish, event: Event) -> Iterator[Step]:
    """After a sloppy approach, each enemy who can fire on the LZ gets the chance of a free shot.

    By default they aim at the chosen LZ, wherever the ship ends up. With `pot_shots_at = "touchdown"` they
    aim where it came down instead, so one that overshoots draws no fire.
    """
    if not isinstance(event, CameDown) or event.mishap != "sloppy":
        return
    ship = state.craft[event.actor]
    at_lz = state.rules.pot_shots_at == "lz"
    at = event.aim if at_lz else event.at
    shooters = []
    if at_lz or event.outcome != "overshoot":
        shooters = pot_shooters(state, ship, at)
    for shooter in shooters:
        yield PotShot(shooter.name, ship.name, at)
    if not shooters:
        yield NoPotShots(ship.name)


@rule("landing.pot-shots")
def pot_shot_test(rules: Rules, initiative: int) -> Check:
    """The test that a fighter of that Initiative must pass to take a pot shot."""
    return initiative_test(rules, initiative)


def pot_shot_check(rules: Rules, fighter: Fighter) -> Check:
    return pot_shot_test(rules, initiative_of(rules, fighter))


def pot_shooters(state: Skirmish, ship: Craft, at: Spot) -> list[Fighter]:
    """The enemies who could fire at a ship there."""
    return [enemy for enemy in state.enemies(ship.side) if any(_shots(state, enemy, ship, at))]


def _shots(state: Skirmish, fighter: Fighter, ship: Craft, at: Spot) -> Iterator[Shot]:
    """A shot with each gun that has the ship in sight and in range, if the fighter is free to fire."""
    if is_fit(state, fighter) and not fighter.holding_fire:
        yield from shots_at(state, fighter, ship, at)


@saved("pot-shot")
@dataclass(frozen=True)
class PotShot(Step):
    """One enemy tests Initiative and, on a pass, turns and fires its best gun."""

    fighter: str
    ship: str
    at: Spot

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        ship = state.craft[self.ship]
        if not can_be_hit(ship):
            return
        shot = best_shot(state, _shots(state, fighter, ship, self.at))
        if shot and roll_test(play, fighter, "landing.pot-shots", pot_shot_check(state.rules, fighter)):
            put(play, replace(fighter, facing=bearing_to(fighter.at, self.at)))
            fire(play, shot)


@saved("unseen")
@dataclass(frozen=True)
class NoPotShots(Step):
    """Records that a sloppy approach drew no fire."""

    ship: str

    def run(self, play: Play) -> None:
        play.emit(DrewNoFire("landing.pot-shot-sight", side=play.state.side, target=self.ship))
