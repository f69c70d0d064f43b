"""Who sees whom, in how much cover, and which way they face."""

from collections.abc import Iterator
from typing import Literal

from sim.engine.rulebook import rule
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.sight_rulings import SightRuling
from sim.games.skirmish.rules.state import Skirmish
from sim.table.sight import Sighting, look, look_ahead
from sim.table.terrain import Body, Spot, apart, bearing_to, gap

Cover = Literal["none", "partial", "full"]


def ruling_on(state: Skirmish, viewer: Body, target: Body) -> SightRuling | None:
    """The referee's word on this line of sight, if there is one that has not lapsed."""
    for ruling in state.sight_rulings:
        if (ruling.shooter, ruling.target) != (viewer.name, target.name):
            continue
        shooter = state.fighters[ruling.shooter]
        unmoved = ruling.eye == viewer.at and ruling.at == target.at
        same_turn = ruling.turn == state.turn and shooter.side == state.side
        if unmoved and same_turn and ruling.shots == shots_fired(shooter):
            return ruling
    return None


def shots_fired(fighter: Fighter) -> int:
    return max(len(fighter.fired), int(fighter.shot))


def view(state: Skirmish, viewer: Body, target: Body) -> Sighting:
    seen = look(state.table, viewer, target, state.hulls(but=target.name))
    ruling = ruling_on(state, viewer, target) if state.sight_rulings else None
    if ruling is None:
        return seen
    if ruling.cover == "unseen":
        return Sighting(visible=False, seen=0, blocked_by="The referee's ruling")
    return seen._replace(visible=True)


def survey(state: Skirmish) -> None:
    """Get every `view` between two enemies ready, to save time for whoever will ask for most of them."""
    own = map(state.body, state.deployed(state.side))
    foes = map(state.body, state.enemies(state.side))
    look_ahead(state.table, own, foes, state.hulls())


@rule("sight")
def cover_when_seen(rules: Rules, share: float) -> Cover:
    """The cover of a visible target, from the share of it that the viewer's eye sees."""
    if share == 1:
        return "none"
    if share < rules.sight.full_cover_below:
        return "full"
    return "partial"


def cover(state: Skirmish, viewer: Body, target: Body) -> Cover | None:
    """The target's cover from the viewer's eye; None if they cannot see each other."""
    seen = view(state, viewer, target)
    if not seen.visible:
        return None
    ruling = ruling_on(state, viewer, target)
    if ruling and ruling.cover != "unseen":
        return ruling.cover
    return cover_when_seen(state.rules, seen.seen)


def in_arc(state: Skirmish, fighter: Fighter, at: Spot) -> bool:
    """Whether a spot is in a fighter's front arc. Whatever is straight above or below always is."""
    off = abs((bearing_to(fighter.at, at) - fighter.facing + 180) % 360 - 180)
    return off <= state.rules.shooting.arc / 2 + 1e-6 or apart(fighter.at, at) < state.body(fighter).radius


def foes_in_sight(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> Iterator[Fighter]:
    """The enemies that a fighter sees, whichever way it faces, nearest first. Hidden ones are unseen."""
    body = state.body(fighter, at)
    for enemy in sorted(state.enemies(fighter.side), key=lambda each: gap(body, state.body(each))):
        if not enemy.hidden and view(state, body, state.body(enemy)).visible:
            yield enemy


def lookouts(state: Skirmish, side: int) -> Iterator[Fighter]:
    """The enemies of a side who are on their feet."""
    return (enemy for enemy in state.enemies(side) if not enemy.down)


def watchers(state: Skirmish, side: int, body: Body) -> Iterator[Fighter]:
    """The enemies of a side who are on their feet and would see that body."""
    return (enemy for enemy in lookouts(state, side) if view(state, state.body(enemy), body).visible)
