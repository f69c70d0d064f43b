"""The words for comms, targeting and scatter."""

from sim.dice.sources import ARTILLERY, MISFIRE, dice_name
from sim.engine.events import Line
from sim.engine.wording import TestWords
from sim.orbit.events import Aimed, Scattered
from sim.orbit.scattering import die_sides, hit_check
from sim.orbit.settings import OrbitRules
from sim.table.spread import scaled_words
from sim.words import count, degrees, inches

ORBIT_TESTS = {
    "call.comms": TestWords("Comms", ("Through", "good"), ("No answer", "warning")),
    "scatter.hit": TestWords("Hit die", ("On target", "good"), ("Scatters", "warning")),
}


def targeting_line(event: Aimed, rules: OrbitRules) -> Line:
    text = f"{event.roll} against {event.against}"
    if event.deviation:
        text += f", deviation {event.deviation}"
    return aim_line(event, rules, "Targeting", text)


def aim_line(event: Aimed, rules: OrbitRules, title: str, text: str, fixed: bool = False) -> Line:
    """`text` tells of the roll, and this adds the dice that it leaves. With `fixed` it had no say in them."""
    if not event.dice:
        return Line(title, "On target", f"{text}, so no scatter", "good")
    dice = dice_name(event.dice, die_sides(rules))
    if die_sides(rules) != ARTILLERY:
        dice += " inches"
    text += f"; scatter is fixed at {dice}" if fixed else f", so {dice}"
    if hit_check(rules, event.dice):
        return Line(title, "May scatter", f"{text}, unless the hit die saves it", "warning")
    return Line(title, "Scatters", text, "warning")


def scatter_line(event: Scattered, rules: OrbitRules) -> Line:
    assert event.roll
    length = scaled_words(event.distance, event.unit)
    bearing = degrees(event.bearing)
    verdict = f"{length} at {bearing}"
    text = f"{event.roll} inch" if event.roll.total == 1 else f"{event.roll} inches"
    if event.distance != event.roll.total:
        text = f"{event.roll}, which the house rule makes {inches(event.distance)}"
    if misfires := event.roll.faces.count(MISFIRE):
        text += f" ({count(misfires, 'misfire')}, counting 0)"
    if not event.distance:
        return Line("Scatter", "Misfire" if misfires else "None", f"{text}, so no scatter", "good")
    if event.unit != "in":
        text += f", or {length}"
    text += f", on a bearing of {bearing}"
    if directions := rules.scatter.directions:
        text += f" ({direction_name(event.bearing, directions)})"
    if event.wind_inches:
        verdict += " + wind"
        carried = scaled_words(event.wind_inches, event.unit)
        text += f". The wind carries it {carried} at {degrees(event.wind_bearing)}"
    return Line("Scatter", verdict, text)


def direction_name(bearing: float, directions: int) -> str:
    """Directions are numbered as on a clock, so the last is north."""
    number = round(bearing * directions / 360) or directions
    return f"{number} o'clock" if directions == 12 else f"direction {number} of {directions}"
