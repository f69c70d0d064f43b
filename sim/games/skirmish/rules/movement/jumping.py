"""Jumping down from a roof or a walkway."""

from dataclasses import dataclass

from sim.engine.rolling import log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import multipliers_of
from sim.games.skirmish.rules.events.fighting import Jumped
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import Way, set_off
from sim.games.skirmish.rules.movement.falling import counted_height, fall
from sim.games.skirmish.rules.movement.movement import check_can_move_on, paced, reach_of, route_through
from sim.games.skirmish.rules.movement.pace import left_to_move
from sim.games.skirmish.rules.placing import can_stand, check_spot
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put
from sim.saved import saved
from sim.table.lips import way_down
from sim.table.terrain import Spot, apart
from sim.words import inches


def is_harmless(rules: Rules, fighter: Fighter, height: float) -> bool:
    return counted_height(fighter, height) <= rules.move.safe_jump + 1e-6


def plan_jump(state: Skirmish, fighter: Fighter, to: Spot, via: tuple[Spot, ...] = ()) -> Way:
    """The way off the edge that lies between a fighter, or its last waypoint, and a spot below."""
    check_fit(state, fighter)
    check_can_move_on(state, fighter)
    check_spot(state, fighter, to)
    start = via[-1] if via else fighter.at
    step = state.rules.move.step
    if start[2] - to[2] <= step:
        raise Refused(f"That spot is not far enough below {fighter.name} for a jump.")
    _, run = left_to_move(state, fighter)
    too_far = Refused(f"{fighter.name} has {inches(run)} to move, and there is no way there that short.")
    if apart(start, to) > run:
        raise too_far
    body = state.body(fighter, start)
    jump = way_down(state.table, body, to, step, within=state.rules.fall.edge + 2 * body.radius)
    if jump is None:
        raise Refused(f"There is no open edge between {fighter.name} and that spot.")
    edge, landing = jump
    if not can_stand(state, fighter, edge) or not can_stand(state, fighter, landing):
        raise Refused("Someone is in the way of that jump.")
    route, turns = route_through(state, fighter, (*via, edge))
    onward = reach_of(state, replace(fighter, at=landing), run).route(to)
    if onward is None or route.length + apart(edge, landing) + onward.length > run + 1e-6:
        raise too_far
    jumps_from = len(route.spots) - 1
    way = paced(state, fighter, route.down_to(landing).then(onward), (*turns, jumps_from, jumps_from + 1))
    if way.short:
        raise Refused(f"That jump needs a run, and a run stops when {way.short}.")
    return way._replace(jumps_from=jumps_from)


@saved("drop-down")
@dataclass(frozen=True)
class DropDown(Step):
    """A fighter who has got to the edge goes over it."""

    fighter: str
    edge: Spot
    landing: Spot

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if not fighter.steady or fighter.at != self.edge or not can_stand(state, fighter, self.landing):
            return
        fighter = replace(fighter, moved=fighter.moved + apart(self.edge, self.landing))
        height = self.edge[2] - self.landing[2]
        if not is_harmless(state.rules, fighter, height):
            put(play, fighter)
            fall(play, fighter.name, self.landing)
            return
        put(play, replace(fighter, at=self.landing))
        aids = tuple(each.name for each in multipliers_of(fighter.traits, "fall"))
        log(play, fighter, Jumped("move.jump", path=(self.edge, self.landing), height=height, thanks_to=aids))


@saved("jump")
@dataclass(frozen=True)
class Jump(Command):
    """Go to the edge, jump down, and go on to a spot below."""

    fighter: str
    to: Spot
    via: tuple[Spot, ...] = ()

    def way(self, state: Skirmish) -> Way:
        return plan_jump(state, state.own_fighter(self.fighter), self.to, self.via)

    def check(self, state: Skirmish) -> None:
        state.require_phase("jumping down", "movement")
        self.way(state)

    def run(self, play: Play) -> None:
        way = self.way(play.state)
        assert way.jump
        set_off(play, self.fighter, way, jump=DropDown(self.fighter, *way.jump))
