"""Where to aim a support weapon."""

from itertools import combinations
from typing import NamedTuple

from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import hit_worth
from sim.games.skirmish.odds.scatter import hit_odds
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed
from sim.table.terrain import Point, apart
from sim.words import percent

SHORTLIST = 3
NEAR_MISS = 10  # inches from the aim, beyond which a model is left out of the rough worth
OWN_LOSS = 1.5  # a friend hit counts for this many enemies


class Target(NamedTuple):
    worth: float
    aim: Point
    reason: str


def best_target(state: Skirmish, outlook: Outlook, weapon: SupportWeapon) -> Target | None:
    """The best aim by the exact odds, among the few that look best and do not endanger its own side."""
    models = [
        (each, hit_worth(state, each, weapon.blow) * (1 if each.side != state.side else -OWN_LOSS))
        for each in exposed(state)
    ]
    foes = [each.at for each, worth in models if worth > 0.1]
    aims = [at[:2] for at in foes] + [
        ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
        for one, other in combinations(foes, 2)
        if apart(one, other) < 2 * weapon.radius
    ]

    def promise(aim: Point) -> float:
        """A rough worth, for putting the aims in order: a near miss counts for a little."""
        marker = on_top(state, aim)
        total = 0.0
        for model, worth in models:
            away = apart(aim, model.at)
            if weapon.radius < away < NEAR_MISS:
                total += worth * 0.3 / (1 + away - weapon.radius)
            elif away <= weapon.radius:
                zone = danger(state.rules, state.body(model), weapon.radius, weapon.penetrating)
                if zone.reached_from(state.table, marker):
                    total += worth
        return total

    found: list[Target] = []
    for aim in sorted(aims, key=promise, reverse=True):
        if len(found) == SHORTLIST:
            break
        hit = hit_odds(state, weapon, state.hq(state.side).targeting, aim)
        risk = max((hit[each.name] for each, _ in models if each.side == state.side), default=0)
        worth, name = max((hit[each.name] * worth, each.name) for each, worth in models)
        if worth > 0 and risk <= outlook.temperament.friendly_fire:
            clear = f"{percent(risk, 0)} risk to a friend" if risk >= 0.01 else "friends clear"
            reason = f"{weapon.name.capitalize()} on {name}: {percent(hit[name], 0)} to hit, {clear}"
            found.append(Target(sum(hit[each.name] * worth for each, worth in models), aim, reason))
    return max(found, default=None)


def out_of_the_way(state: Skirmish) -> Point:
    """The corner furthest from its own side, for a shot that has to come down somewhere."""
    own = [each.at for each in exposed(state) if each.side == state.side]
    corners = [(x, y) for x in (0, state.table.width) for y in (0, state.table.depth)]
    return max(corners, key=lambda corner: min((apart(corner, at) for at in own), default=0))
