"""Falling off a roof, a walkway or a ladder; and leaving a ladder when the fight on it is over."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import Wording, log, take_test
from sim.games.skirmish.rules.events.ground import Hurt, Moved
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.placing import can_stand, nearest_walk, surface_name
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change, put
from sim.games.skirmish.rules.wounds.harm import hurt, initiative_test, land_hit, taken_out
from sim.saved import saved
from sim.table.arriving import drops
from sim.table.paths import drop_near
from sim.table.terrain import Spot
from sim.words import inches

TEETER = Wording("move.fall", "At the edge: {}", ("Holds on", "plain"), ("Slips", "harm"))


def drop_beside(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> Spot | None:
    """The floor that a fighter would fall to."""
    rules = state.rules
    near = rules.fall.edge + rules.fighter.radius
    return drop_near(state.table, at or fighter.at, near, rules.move.step)


def fall_spot(state: Skirmish, fighter: Fighter) -> Spot | None:
    """The free spot where a fighter would end up after a fall; None if it has nowhere to fall."""
    step = state.rules.move.step
    below = None
    if ladder := ladder_under(state, fighter):
        below = ladder.foot
    elif lip := drop_beside(state, fighter):
        # A gap that is narrower than a base has no footing this near, and no one falls down it.
        over = state.body(fighter, (lip[0], lip[1], fighter.at[2]))
        floors = drops(state.table, over, step, within=2 * over.radius)
        below = next((spot for spot in floors if fighter.at[2] - spot[2] > step), None)
    route = nearest_walk(state, fighter, below) if below else None
    if route and fighter.at[2] - route.spots[-1][2] > step:
        return route.spots[-1]
    return None


def fall_blow(rules: Rules, height: float) -> Blow | None:
    """The hit that a fall gives; None if no one survives it."""
    if height > rules.fall.fatal:
        return None
    return Blow(max(1, int(height + 0.5)), "d6" if height > rules.fall.heavy else 1)


def fall(play: Play, name: str, spot: Spot) -> None:
    fighter = play.state.fighters[name]
    height = fighter.at[2] - spot[2]
    blow = fall_blow(play.state.rules, height)
    change(play, name, at=spot)
    verdict = f"Falls {inches(height)}"
    text = f"A hit of Strength {blow.strength}" if blow else "No one survives that"
    log(play, fighter, Moved("move.fall", name, verdict, text, "harm", path=(fighter.at, spot)))
    if blow:
        land_hit(play, name, blow)
    else:
        fallen = play.state.fighters[name]
        put(play, taken_out(fallen))
        play.emit(hurt(fallen, "out", "move.fall"))


@saved("teeter")
@dataclass(frozen=True)
class Teeter(Step):
    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        spot = fall_spot(play.state, fighter) if fighter.place == "table" else None
        if spot and not take_test(play, fighter, TEETER, initiative_test(fighter)):
            fall(play, fighter.name, spot)


def _stranded(state: Skirmish, fighter: Fighter) -> bool:
    """Whether a fighter is on a ladder with no fight to keep it there."""
    if fighter.place != "table" or ladder_under(state, fighter) is None:
        return False
    charging = fighter.action == "charge" and fighter.side == state.side and state.in_contact(fighter)
    return fighter.down or not (charging or state.engaged(fighter))


@saved("leave-ladder")
@dataclass(frozen=True)
class LeaveLadder(Step):
    """To the top if that is free and the fighter is fit to climb, and otherwise to the foot."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        ladder = ladder_under(state, fighter)
        if ladder is None or not _stranded(state, fighter):
            return
        if fighter.steady and can_stand(state, fighter, ladder.head):
            route = nearest_walk(state, fighter, ladder.head)
        else:
            route = nearest_walk(state, fighter, ladder.foot)
        if route is None:
            change(play, fighter.name, place="edge")
            text = "There is no room at either end, so it walks on at the table's edge next turn"
            log(play, fighter, Event("move.charge", fighter.name, "No room", text, "away"))
            return
        change(play, fighter.name, at=route.spots[-1])
        text = f"Ends on {surface_name(state, route.spots[-1])}"
        path = (fighter.at, *route.spots)
        log(play, fighter, Moved("move.charge", fighter.name, "Leaves the ladder", text, path=path))


def falling(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Hurt) and event.at and event.at[2] and (event.wound == "pinned" or event.felled):
        yield Teeter(event.target)
    for fighter in state.on_table:
        if fighter.at[2] and _stranded(state, fighter):
            yield LeaveLadder(fighter.name)
