"""Nerve: breaking, running for cover and rallying; and getting up when pinned."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Roll
from sim.engine.events import Event
from sim.engine.rolling import Wording, cup_of, log, take_test
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.movement import Way, halt, reach_of, set_off
from sim.games.skirmish.rules.placing import can_stand
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change
from sim.games.skirmish.rules.turn.seeing import watchers
from sim.games.skirmish.rules.wounds.harm import initiative_test, leadership_test
from sim.saved import saved
from sim.table.paths import Route
from sim.table.standing import floors
from sim.table.terrain import Spot, apart, gap, toward

NERVE = Wording("nerve", "Nerve: {}", ("Holds", "plain"), ("Breaks", "harm"))
RALLY = Wording("nerve", "Rally: {}", ("Rallies", "good"), ("Still broken", "warning"))
GET_UP = Wording("pinning", "Pinned: {}", ("Gets up", "good"), ("Loses the turn", "warning"))


def friends_within(state: Skirmish, fighter: Fighter, reach: float, at: Spot | None = None) -> list[Fighter]:
    body = state.body(fighter, at)
    others = (each for each in state.deployed(fighter.side) if each.name != fighter.name)
    return [each for each in others if gap(body, state.body(each)) <= reach + 1e-6]


def in_sight(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> bool:
    return any(watchers(state, fighter.side, state.body(fighter, at)))


def _keeps_nerve(play: Play, fighter: Fighter, wording: Wording) -> bool:
    near = friends_within(play.state, fighter, play.state.rules.nerve.leader)
    ld = max([fighter.profile.ld, *(each.profile.ld for each in near if each.role == "leader" and each.able)])
    return take_test(play, fighter, wording, leadership_test(ld))


@saved("nerve-test")
@dataclass(frozen=True)
class NerveTest(Step):
    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.able and not _keeps_nerve(play, fighter, NERVE):
            change(play, fighter.name, broken=True, just_broke=True, pinned=False, overwatch=False)
            halt(play, fighter.name)
            play.then(Flee(fighter.name))


@saved("flee")
@dataclass(frozen=True)
class Flee(Step):
    fighter: str

    def run(self, play: Play) -> None:
        state, fighter = play.state, play.state.fighters[self.fighter]
        free = fighter.place == "table" and not (fighter.down or fighter.pinned or state.engaged(fighter))
        if not (fighter.broken and free and in_sight(state, fighter)):
            return
        roll = Roll(cup_of(play, fighter).roll("nerve", state.rules.nerve.flee_dice))
        route = _way_to_cover(state, fighter, roll.total)
        verdict = "Runs for cover" if route else "Cowers"
        text = f"{roll} inches at most" if route else f"{roll}, but there is nowhere to run"
        log(play, fighter, Event("nerve", fighter.name, verdict, text, "warning", roll=roll))
        if route:
            set_off(play, fighter.name, Way("fled", route))


def _way_to_cover(state: Skirmish, fighter: Fighter, distance: float) -> Route | None:
    """To the nearest spot tried that no enemy sees; failing that, to the one furthest from them."""
    reach, enemies, fallback = reach_of(state, fighter, distance), state.enemies(fighter.side), None

    def safety(spot: Spot) -> float:
        return min(apart(spot, enemy.at) for enemy in enemies)

    for share in (0.3, 0.6, 0.95):
        points = [toward(fighter.at, bearing, distance * share) for bearing in range(0, 360, 30)]
        spots = [(*point, floor.height) for point in points for floor in floors(state.table, point)]
        for spot in sorted(spots, key=safety, reverse=True):
            if safety(spot) < safety(fighter.at) - 1 or not can_stand(state, fighter, spot):
                continue
            better = safety(spot) > safety(fallback.spots[-1] if fallback else fighter.at)
            unseen = not in_sight(state, fighter, spot)
            if (unseen or better) and (route := reach.route(spot)):
                if unseen:
                    return route
                fallback = route
    return fallback


@saved("rally")
@dataclass(frozen=True)
class Rally(Step):
    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.place != "table" or fighter.down or fighter.just_broke:
            return
        if not in_sight(play.state, fighter) and _keeps_nerve(play, fighter, RALLY):
            change(play, fighter.name, broken=False)


@saved("get-up")
@dataclass(frozen=True)
class GetUp(Step):
    """At the start of its turn a pinned fighter gets up, or else sits the turn out.

    One who is drawn into a fight gets up at once, with no test.
    """

    fighter: str

    def run(self, play: Play) -> None:
        state, fighter = play.state, play.state.fighters[self.fighter]
        if not fighter.pinned:
            return
        if state.engaged(fighter):
            change(play, fighter.name, pinned=False)
            title, text = GET_UP.title.format(fighter.name), "No one in a hand-to-hand fight is pinned"
            log(play, fighter, Event("pinning", title, "Gets up", text))
            return
        near = friends_within(state, fighter, state.rules.pinning.friend)
        change(play, fighter.name, action="sat out")
        if fighter.role != "leader" and not any(each.steady and each.role != "juve" for each in near):
            title, text = GET_UP.title.format(fighter.name), "No steady friend is near enough to help"
            log(play, fighter, Event("pinning", title, "Loses the turn", text, "warning"))
        elif take_test(play, fighter, GET_UP, initiative_test(fighter)):
            change(play, fighter.name, pinned=False, action="")


def drawn_into_a_fight(state: Skirmish, event: Event) -> Iterator[Step]:
    return (GetUp(each.name) for each in state.on_table if each.pinned and state.engaged(each))


def nerve(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Hurt) and event.felled and event.at:
        near = friends_within(state, state.fighters[event.target], state.rules.nerve.friend, event.at)
        yield from (NerveTest(each.name) for each in near)
