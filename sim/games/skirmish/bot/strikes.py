"""Where to aim a support weapon."""

from itertools import combinations
from typing import NamedTuple

from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import hit_worth
from sim.games.skirmish.odds.salvo import Salvo, out_after
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed
from sim.orbit.scattering import wind_of
from sim.table.blasts import Danger
from sim.table.terrain import Point, Spot, apart, bearing_to, toward
from sim.words import percent

SHORTLIST = 2
HEADINGS = (0.0, 45.0, 90.0, 135.0)  # tried for a strip over a lone enemy
NEAR_MISS = 10  # inches from the aim, beyond which a model is left out of the rough worth
NEAR_MISS_WORTH = 0.3  # the share of a hit's worth that a model just outside the marker counts for
WORTH_AIMING_AT = 0.1
SLIGHT_RISK = 0.01  # a smaller risk to a friend is not mentioned
OWN_LOSS = 1.5  # a friend hit counts for this many enemies


Stakes = list[tuple[Fighter | Craft, float]]  # each model that a blast can hit, and the worth of hitting it
Zones = list[tuple[Danger, float]]  # the same, with the places from which it hits the model


class Target(NamedTuple):
    worth: float
    aim: Point
    reason: str
    heading: float = 0


def best_target(state: Skirmish, outlook: Outlook, weapon: SupportWeapon) -> Target | None:
    """The best aim by the exact odds, among the few that look best and do not endanger its own side."""
    stakes = _stakes(state, weapon)
    aims = _aims(stakes, weapon)
    zones = {heading: _zones(state, stakes, weapon, heading) for heading in {heading for _, heading in aims}}
    aims.sort(key=lambda each: _rough_worth(state, zones[each[1]], weapon, aim=each[0]), reverse=True)
    found: list[Target] = []
    for aim, heading in aims:
        if len(found) == SHORTLIST:
            break
        tried = (
            _judged(state, outlook, weapon, stakes, each, heading)
            for each in (aim, upwind_of(state, aim))
            if each
        )
        if best := max(filter(None, tried), default=None):
            found.append(best)
    return max(found, default=None)


def upwind_of(state: Skirmish, point: Point | Spot) -> Point | None:
    """The aim whose misses are centred on a point; None with no wind, or if it is off the table."""
    wind = wind_of(state.rules)
    aim = toward(point, wind.bearing, -wind.inches)
    return aim if wind.inches and state.table.holds(aim) else None


def _judged(
    state: Skirmish, outlook: Outlook, weapon: SupportWeapon, stakes: Stakes, aim: Point, heading: float
) -> Target | None:
    """None if the aim gains nothing, or puts a friend at too much risk."""
    salvo = Salvo(state, weapon, state.hq(state.side).targeting, on_top(state, aim), heading)
    hit = salvo.hit
    risk = max((hit[each.name] for each, _ in stakes if each.side == state.side), default=0)
    if risk and (weapon.length or weapon.blasts > 1):  # these may catch friends who stand far apart
        _, risk = salvo.any_hit
    gains = [(_telling_hits(salvo, each) * worth, each.name) for each, worth in stakes]
    best_gain, name = max((round(gain, 12), name) for gain, name in gains)  # equals differ by float noise
    if best_gain <= 0 or risk > outlook.temperament.friendly_fire:
        return None
    friends = f"{percent(risk, 0)} risk to a friend" if risk >= SLIGHT_RISK else "friends clear"
    reason = f"{weapon.name.capitalize()} on {name}: {percent(hit[name], 0)} to hit, {friends}"
    return Target(sum(gain for gain, _ in gains), aim, reason, heading)


def _telling_hits(salvo: Salvo, model: Fighter | Craft) -> float:
    """The hits to expect on a model. A later one counts for what it adds to the chance of taking it out."""
    hit = salvo.hit[model.name]
    if salvo.weapon.blasts == 1 or not hit:
        return hit
    first_hit = out_after(salvo.state, model, salvo.weapon)[0]
    return salvo.out[model.name] / first_hit if first_hit else hit


def _stakes(state: Skirmish, weapon: SupportWeapon) -> Stakes:
    stakes = []
    for model in exposed(state):
        worth = hit_worth(state, model, weapon.blow)
        if model.side == state.side:
            worth *= -OWN_LOSS
        stakes.append((model, worth))
    return stakes


def _aims(stakes: Stakes, weapon: SupportWeapon) -> list[tuple[Point, float]]:
    """Each enemy worth hitting, and the middle of each pair that one marker could cover, with a heading."""
    foes = [each.at for each, worth in stakes if worth > WORTH_AIMING_AT]
    headings = HEADINGS if weapon.length else (0.0,)
    aims = [(at[:2], heading) for at in foes for heading in headings]
    for one, other in combinations(foes, 2):
        if apart(one, other) < 2 * weapon.marker().reach:
            middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
            aims.append((middle, round(bearing_to(one, other)) % 180 if weapon.length else 0))
    return aims


def _zones(state: Skirmish, stakes: Stakes, weapon: SupportWeapon, heading: float) -> Zones:
    marker = weapon.marker(heading)
    return [
        (danger(state.rules, state.body(each), marker, weapon.penetrating), worth) for each, worth in stakes
    ]


def _rough_worth(state: Skirmish, zones: Zones, weapon: SupportWeapon, aim: Point) -> float:
    """A fast approximation, only for putting the aims in order. A near miss counts for a little."""
    marker = on_top(state, aim)
    x, y = aim
    reach = max(NEAR_MISS, weapon.radius) + weapon.length
    total = 0.0
    for zone, worth in zones:
        at = zone.body.at
        if abs(at[0] - x) > reach or abs(at[1] - y) > reach:
            continue
        away = apart(zone.source(aim), at)
        if away <= weapon.radius:
            if zone.reached_from(state.table, marker):
                total += worth
        elif away < NEAR_MISS:
            total += worth * NEAR_MISS_WORTH / (1 + away - weapon.radius)
    return total


def out_of_the_way(state: Skirmish) -> Point:
    """The corner furthest from its own side, for a shot that has to come down somewhere."""
    own = [each.at for each in exposed(state) if each.side == state.side]
    corners = [(x, y) for x in (0, state.table.width) for y in (0, state.table.depth)]
    return max(corners, key=lambda corner: min((apart(corner, at) for at in own), default=0))
