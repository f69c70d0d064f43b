"""Making a move that has been planned, leg by leg, so that overwatch can answer it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import NamedTuple

from sim.engine.events import Event
from sim.engine.rolling import log
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, multipliers_of
from sim.games.skirmish.rules.events.fighting import Advanced, SetOff, Shortfall
from sim.games.skirmish.rules.models import Action, Fighter
from sim.games.skirmish.rules.movement.ladders import has_room_on_ladder, ladder_under
from sim.games.skirmish.rules.movement.pace import allowance, already_moved
from sim.games.skirmish.rules.placing import can_stand, piece_under
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.saved import saved
from sim.table.paths import Route
from sim.table.terrain import Spot, apart, bearing_to

RULES = {"walk": "move.walk", "run": "move.run", "crawl": "injury", "charge": "move.charge", "fled": "nerve"}


class Way(NamedTuple):
    """A move as it would be made."""

    action: Action
    route: Route
    short: Shortfall | None = None
    turns: tuple[int, ...] = ()  # the indexes of the route's spots at which one leg ends and the next begins
    jumps_from: int | None = None  # the index of the spot from which it jumps down

    @property
    def jump(self) -> tuple[Spot, Spot] | None:
        """The spots that it jumps from and to."""
        if self.jumps_from is None:
            return None
        return self.route.spots[self.jumps_from], self.route.spots[self.jumps_from + 1]


def set_off(
    play: Play, name: str, way: Way, facing: float | None = None, target: str = "", jump: Step | None = None
) -> None:
    """Begin a move, or a further part of one. `jump` is the step that makes the way's jump, if it has one."""
    fighter = play.state.fighters[name]
    route = way.route
    by_choice = way.action in ("walk", "run", "crawl")
    spent = already_moved(fighter) if by_choice else 0
    hidden = fighter.hidden and way.action in ("walk", "crawl")
    fighter = replace(fighter, action=way.action, moved=spent, hidden=hidden, overwatch=False)
    put(play, replace(fighter, may_move_on=by_choice and not way.short))
    if by_choice:
        earlier = play.state.trail if spent else ()
        play.state = replace(play.state, trail=(*earlier, *route.spots))
    steps: list[Step] = []
    last = len(route.spots) - 1
    legs = list(pairwise(sorted({0, *way.turns, last})))
    if not legs or legs[-1][0] == way.jumps_from:  # overwatch answers a leg, so a jump never ends a move
        legs.append((last, last))
    for first, end in legs:
        costs = tuple(cost - route.costs[first] for cost in route.costs[first : end + 1])
        leg = Leg(name, route.spots[first : end + 1], costs, target)
        if end == last:
            leg = replace(leg, facing=facing, shortfall=way.short)
        steps.append(jump if jump and first == way.jumps_from else leg)
    play.then(*steps[1:])
    steps[0].run(play)


def halt(play: Play, name: str) -> None:
    """Drop what is left of a fighter's move."""
    left = (
        each for each in play.state.stack if not (isinstance(each, Advance | Leg) and each.fighter == name)
    )
    play.state = replace(play.state, stack=tuple(left))


def _is_stopped(fighter: Fighter) -> bool:
    return fighter.place != "table" or fighter.pinned or (fighter.down and fighter.action != "crawl")


@saved("leg")
@dataclass(frozen=True)
class Leg(Step):
    """Set off for the next waypoint, or for the end of a move. Overwatch may answer before the advance."""

    fighter: str
    spots: tuple[Spot, ...]
    costs: tuple[float, ...]
    target: str = ""
    facing: float | None = None
    shortfall: Shortfall | None = None

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if _is_stopped(fighter) or dist(fighter.at, self.spots[0]) > 1e-6:
            return
        advance = Advance(self.fighter, self.spots, self.costs, self.facing, shortfall=self.shortfall)
        play.then(replace(advance, spent=fighter.moved))
        # Overwatch stops a move only on a floor, so it is told of a charge up a ladder as far as the foot.
        last = -2 if ladder_under(play.state, fighter, self.spots[-1]) else -1
        event = SetOff(RULES[fighter.action], target=self.target, to=self.spots[last], cost=self.costs[last])
        log(play, fighter, event)


@saved("end-move")
@dataclass(frozen=True)
class EndMove(Step):
    fighter: str

    def run(self, play: Play) -> None:
        put(play, replace(play.state.fighters[self.fighter], may_move_on=False))


def another_acts(state: Skirmish, event: Event) -> Iterator[Step]:
    """A move in parts is over once another fighter of the side does anything."""
    actor = state.fighters.get(event.actor)
    if actor and actor.side == state.side and event.rule != "move.hold-fire":
        yield from (EndMove(each.name) for each in state.on_table if each.may_move_on and each is not actor)


def _skills_used(state: Skirmish, fighter: Fighter, moved: float) -> tuple[str, ...]:
    """The skills that lengthen a fighter's move, if it has gone further than it could without them."""
    if not fighter.traits or fighter.action not in ("walk", "run", "charge"):
        return ()
    walk, run = allowance(state, replace(fighter, skills=(), wargear=(), leap=None))
    if moved <= (walk if fighter.action == "walk" else run) + 1e-6:
        return ()
    names = [each.name for each in modifiers_to(fighter.traits, "move-dice") if fighter.leap]
    if fighter.action != "walk":
        names += [each.name for each in multipliers_of(fighter.traits, "run")]
    return tuple(names)


@saved("advance")
@dataclass(frozen=True)
class Advance(Step):
    """Go on along a route from wherever the fighter has got to, unless it has been stopped."""

    fighter: str
    spots: tuple[Spot, ...]
    costs: tuple[float, ...]
    facing: float | None = None
    short: str = ""  # never read, but saves hold it
    shortfall: Shortfall | None = None
    spent: float = 0  # on the move's earlier legs and parts

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        # Overwatch splits a leg with advances of its own, which begin where the whole leg does.
        whole = (
            each for each in play.state.stack if isinstance(each, Advance) and each.fighter == self.fighter
        )
        spent = max(each.spent for each in (self, *whole))
        if not self._can_go_on(play.state, fighter, spent):
            return
        end = self.spots[-1]
        ahead = (
            spot for spot, cost in zip(self.spots, self.costs, strict=True) if spent + cost > fighter.moved
        )
        path = (fighter.at, *ahead)
        moved = spent + self.costs[-1]
        put(play, replace(fighter, at=end, moved=moved, facing=self._facing_after(fighter, path)))
        floor = piece_under(play.state, end)
        event = Advanced(
            RULES[fighter.action],
            path=path,
            action=fighter.action,
            cost=moved - fighter.moved,
            onto=floor.name if floor else "",
            shortfall=self.shortfall,
            thanks_to=_skills_used(play.state, fighter, moved),
        )
        log(play, fighter, event)

    def _can_go_on(self, state: Skirmish, fighter: Fighter, spent: float) -> bool:
        end = self.spots[-1]
        arrived = fighter.moved > spent and fighter.at == end
        if _is_stopped(fighter) or arrived:
            return False
        # Overwatch may have driven someone onto the spot.
        return can_stand(state, fighter, end, contact=True) or has_room_on_ladder(state, fighter, end)

    def _facing_after(self, fighter: Fighter, path: tuple[Spot, ...]) -> float:
        """The facing that was asked for, or else the way that the fighter last went."""
        if self.facing is not None:
            return self.facing % 360
        end = self.spots[-1]
        behind = next((spot for spot in reversed(path) if apart(spot, end) > 1e-3), None)
        return bearing_to(behind, end) if behind else fighter.facing
