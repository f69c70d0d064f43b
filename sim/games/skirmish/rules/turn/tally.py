"""How a gang stands, for the end of a game and for reports."""

from sim.engine.battle import Fate, Tally
from sim.engine.events import Tone
from sim.engine.hits import is_wounding_hit
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import extracted, starts_bottle_tests
from sim.words import count

CRAFT = {"ship": "drop ship", "pod": "drop pod", "supply": "supply pod"}


def tally(state: Skirmish, side: int) -> Tally:
    gang = state.gang(side)
    roster = [_fighter_fate(each) for each in gang] + [_craft_fate(each) for each in state.fleet(side)]
    lost = sum(each.lost for each in gang)
    return Tally(_score(state, side), losses=("Down or out", f"{lost} of {len(gang)}"), roster=roster)


def losses_to_bottle(state: Skirmish, side: int) -> int | None:
    """How many more of a gang must be down or out before it takes bottle tests; None if it never would."""
    gang = state.gang(side)
    lost = sum(each.lost for each in gang)
    for total in range(lost, len(gang) + 1):
        if starts_bottle_tests(state.rules, total / (len(gang) or 1)):
            return total - lost
    return None


@is_wounding_hit.register
def _hurt(event: Hurt) -> bool:
    return event.wounding


def _score(state: Skirmish, side: int) -> str:
    goal = state.scenario.objective
    if goal.kind == "hold":
        return count(state.sides[side].points, "point")
    if goal.kind == "extract" and side == goal.side:
        return f"{extracted(state, side)} flown out"
    return ""


def _craft_fate(craft: Craft) -> Fate:
    lost = craft.stage in ("wrecked", "lost")
    fate = craft.stage.capitalize()
    if craft.damage and not lost:
        fate += f", {craft.damage} damage"
    return Fate(craft.name, CRAFT[craft.kind], craft.pilot, fate, tone="harm" if lost else "plain")


def _fighter_fate(fighter: Fighter) -> Fate:
    kit = ", ".join(weapon.name for weapon in fighter.weapons)
    fate, tone = _condition(fighter)
    return Fate(fighter.name, fighter.role, kit, fate, tone)


def _condition(fighter: Fighter) -> tuple[str, Tone]:
    if fighter.place == "out":
        return "Out of action", "harm"
    if fighter.down:
        return "Down", "warning"
    if fighter.place == "extracted":
        return "Flown out", "good"
    if fighter.in_reserve:
        return "In reserve", "away"
    ills = {
        "broken": fighter.broken,
        "pinned": fighter.pinned,
        count(fighter.flesh_wounds, "flesh wound"): fighter.flesh_wounds,
        f"{count(fighter.wounds, 'wound')} left": fighter.wounds_lost and fighter.wounds,
    }
    told = ", ".join(ill for ill, suffered in ills.items() if suffered)
    return (told.capitalize(), "warning") if told else ("Unhurt", "plain")
