"""Where to call a barrage: on what it would silence and destroy, and away from friends."""

from collections.abc import Iterator
from itertools import combinations

from sim.engine.players import Choice
from sim.games.massed.bot.fire import counter_worth, worth_of_die
from sim.games.massed.bot.worth import Temperament
from sim.games.massed.odds import barrage_odds, barrage_pressure
from sim.games.massed.rules.fighting.barrage import Barrage, shells
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.turn import Hold
from sim.games.massed.rules.units import Unit
from sim.orbit.scattering import wind_of
from sim.table.terrain import Point, apart, bearing_to, toward
from sim.words import listed, percent

DICE_A_STAND = 1.5  # the most that count, since a unit is seldom wholly and alone under a barrage
GRAZE = 0.7  # of the radius: how far to aim off a target, to spare friends
NAMED = 0.5  # of the best chance: a unit with less is not named as a target


def aims(state: Massed) -> list[Point]:
    """On each enemy unit, on its side that is furthest from friends, upwind of it, and between neighbours."""
    return [each for each in dict.fromkeys(_aims(state)) if state.table.holds(each)]


def _aims(state: Massed) -> Iterator[Point]:
    radius = state.rules.barrage.radius
    wind = wind_of(state.rules, state.table.unit)
    centres = [each.centre for each in state.deployed(1 - state.side)]
    for centre in centres:
        yield centre
        friend = min(state.deployed(state.side), key=lambda each: apart(each.centre, centre))
        yield toward(centre, bearing_to(friend.centre, centre), GRAZE * radius)
        if wind.inches:
            yield toward(centre, wind.bearing + 180, wind.inches)
    for one, other in combinations(centres, 2):
        if apart(one, other) < 4 * radius:
            yield (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _worth(state: Massed, unit: Unit, suppressing: bool) -> float:
    """What a unit stands to lose by being under a barrage."""
    weapon = shells(state.rules)
    worth = min(weapon.dice, DICE_A_STAND * unit.models) * worth_of_die(state, weapon, unit)
    if suppressing and barrage_pressure(state, unit.name).gained:
        worth += counter_worth(state, unit)
    return worth


def call(state: Massed, mood: Temperament, suppressing: bool) -> Choice:
    worths = {each.name: _worth(state, each, suppressing) for each in state.on_table}
    for unit in state.deployed(state.side):
        worths[unit.name] *= -(1 + mood.caution)
    scored = (
        (sum(worths[name] * chance for name, chance in odds.hit.items()), odds)
        for odds in (barrage_odds(state, aim) for aim in aims(state))
    )
    worth, odds = max(scored, key=lambda each: each[0])
    if not odds.through:
        return Choice(Hold(), "Calls no barrage: no call could get through")
    if worth <= 0:
        return Choice(Hold(), "Calls no barrage: its own units would be in more danger than the enemy")
    chances = {each.name: odds.hit[each.name] for each in state.deployed(1 - state.side)}
    targets = [name for name, chance in chances.items() if chance >= NAMED * max(chances.values())]
    purpose = "to suppress" if suppressing and all(odds.suppressed[name] for name in targets) else "on"
    risks = f"{percent(odds.any_enemy, 0)} to hit an enemy, {percent(odds.any_friend, 0)} a friend"
    return Choice(Barrage(odds.aim[:2]), f"Calls a barrage {purpose} {listed(targets)}: {risks}")
