"""The short moves round a fight: jumping back before it, and following up after it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from sim.dice.rolls import Check
from sim.engine.rolling import cup_of, log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, permission
from sim.games.skirmish.rules.events.fighting import FollowedUp, JumpedBack, TriedSkill
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.falling import drop_beside
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.movement.movement import reach_of, route_into_contact
from sim.games.skirmish.rules.placing import can_stand
from sim.games.skirmish.rules.state import TOUCHING, Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import cover
from sim.games.skirmish.rules.wounds.fights import corners_if, rounds
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.games.skirmish.rules.wounds.melee import edge, round_odds
from sim.saved import saved
from sim.table.paths import Route
from sim.table.terrain import Spot, apart, bearing_to, gap, toward

BEARINGS_TRIED = range(0, 360, 45)
SHARES_TRIED = (0.5, 0.99)  # of the distance that it may go


def _spots_round(state: Skirmish, fighter: Fighter, distance: float) -> Iterator[Spot]:
    """Free spots on a fighter's own level, within that distance and clear of any drop."""
    for share in SHARES_TRIED:
        for bearing in BEARINGS_TRIED:
            spot = (*toward(fighter.at, bearing, share * distance), fighter.at[2])
            if can_stand(state, fighter, spot) and not drop_beside(state, fighter, spot):
                yield spot


def _way_back(state: Skirmish, fighter: Fighter, distance: float) -> Route | None:
    """The way to the spot that is furthest from those whom a fighter is fighting."""
    enemies = state.in_contact(fighter)
    reach = reach_of(state, fighter, distance)
    spots = _spots_round(state, fighter, distance)
    furthest_first = sorted(spots, key=lambda spot: -min(apart(spot, each.at) for each in enemies))
    return next(filter(None, map(reach.route, furthest_first)), None)


def _edge_in_its_fights(state: Skirmish, name: str) -> Fraction:
    total = Fraction()
    for fight in rounds(state):
        one, other = fight.corners(state)
        if name in (fight.fighter, fight.enemy) and not one.fighter.down and not other.fighter.down:
            lead = edge(round_odds(state.rules, one, other))
            total += lead if name == fight.fighter else -lead
    return total


@saved("jump-back")
@dataclass(frozen=True)
class JumpBack(Step):
    """A fighter with the skill tries to leave a fight that it is likelier to lose than to win."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        skill = permission(fighter.traits, "jump-back")
        if not skill or fighter.down or not state.engaged(fighter) or ladder_under(state, fighter):
            return
        if _edge_in_its_fights(state, fighter.name) >= 0:
            return
        route = _way_back(state, fighter, skill.value)
        if route is None:
            return
        check = Check(1, initiative_of(state.rules, fighter) - 1, under=True)
        roll = cup_of(play, fighter).test("melee.skills", check)
        log(play, fighter, TriedSkill("melee.skills", roll=roll, skill=skill.name, to="leave the fight"))
        if roll.passed:
            put(play, replace(fighter, at=route.spots[-1]))
            log(play, fighter, JumpedBack("melee.skills", path=route.spots, cost=route.length))


def _next_fight(state: Skirmish, fighter: Fighter, distance: float) -> tuple[Fighter, Route] | None:
    """The enemy in reach that a fighter is likeliest to beat, if it is likelier to win than to lose."""
    options = []
    for enemy in state.enemies(fighter.side):
        if enemy.hidden or gap(state.body(fighter), state.body(enemy)) > distance + TOUCHING:
            continue
        with suppress(Refused):
            route = route_into_contact(state, fighter, enemy, distance)
            there = replace(fighter, at=route.spots[-1], action="")
            if route.length > distance or ladder_under(state, there):
                continue
            met = [each for each in state.in_contact(there) if not each.down]
            edges = (edge(round_odds(state.rules, *corners_if(state, there, each))) for each in met)
            options.append((min(edges, default=Fraction(1)), enemy, route))
    best = max(options, key=lambda each: each[0], default=None)
    return (best[1], best[2]) if best and best[0] > 0 else None


def _way_to_cover(state: Skirmish, fighter: Fighter, distance: float) -> Route | None:
    """The way to the spot of which fewest enemies have a clear view, if that is fewer than now."""
    eyes = [state.body(each) for each in state.enemies(fighter.side) if not each.down and not each.hidden]

    def exposure(spot: Spot) -> int:
        return sum(cover(state, eye, state.body(fighter, spot)) == "none" for eye in eyes)

    now = exposure(fighter.at)
    if not now:
        return None
    # It does not leave a zone that it may be holding.
    held = [zone for zone in state.scenario.objective.zones if zone.holds(fighter.at)]
    spots = (
        spot for spot in _spots_round(state, fighter, distance) if all(each.holds(spot) for each in held)
    )
    exposures = {spot: exposure(spot) for spot in spots}
    better = sorted((spot for spot in exposures if exposures[spot] < now), key=lambda spot: exposures[spot])
    return next(filter(None, map(reach_of(state, fighter, distance).route, better)), None)


@saved("follow-up")
@dataclass(frozen=True)
class FollowUp(Step):
    """A fighter who has kept its ground, with no opponent left, goes on to another or into cover."""

    fighter: str
    fought_at: Spot

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if not fighter.steady or fighter.at != self.fought_at or state.in_contact(fighter):
            return
        skills = modifiers_to(fighter.traits, "follow-up")
        distance = state.rules.melee.follow_up + sum(each.value for each in skills)
        if fighter.name in state.standing_fast or distance <= 0:
            return
        target = ""
        facing = fighter.facing
        route: Route | None
        if fight := _next_fight(state, fighter, distance):
            enemy, route = fight
            target = enemy.name
            facing = bearing_to(route.spots[-1], enemy.at)
        else:
            route = _way_to_cover(state, fighter, distance)
        if route:
            put(play, replace(fighter, at=route.spots[-1], facing=facing))
            event = FollowedUp(
                "melee.follow-up", target=target, path=route.spots, cost=route.length, further=skills
            )
            log(play, fighter, event)


@saved("stand-fast")
@dataclass(frozen=True)
class StandFast(Command):
    """Tell a fighter to make no follow-ups, or to make them again."""

    fighter: str
    stand: bool = True

    def check(self, state: Skirmish) -> None:
        state.require_phase("standing fast", "deployment", "movement", "shooting")
        fighter = state.own_fighter(self.fighter)
        if (fighter.name in state.standing_fast) == self.stand:
            raise Refused(f"{fighter.name} is {'already' if self.stand else 'not'} standing fast.")

    def run(self, play: Play) -> None:
        names = [name for name in play.state.standing_fast if name != self.fighter]
        if self.stand:
            names.append(self.fighter)
        play.state = replace(play.state, standing_fast=tuple(names))
