"""The words of a massed battle's log."""

from collections.abc import Sequence
from functools import singledispatch

from sim.dice.rolls import Check
from sim.engine.events import Event, Line, Tested
from sim.engine.wording import TestWords, line_of_test, usual_line
from sim.games.massed.rules import events
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.referee import EVERY_ORDER
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import ORDERS
from sim.orbit import events as orbit
from sim.orbit.wording import ORBIT_TESTS, scatter_line, targeting_line
from sim.words import centimetres, count, listed, percent

TESTS = {
    **ORBIT_TESTS,
    "suppression.effect": TestWords("{} under fire", ("Acts", "good"), ("Pinned", "warning")),
    "suppression.recovery": TestWords("{} recovery", ("Recovers", "good"), ("Stays down", "warning")),
    "massed.break": TestWords("{} break test", ("Holds", "good"), ("Breaks", "harm")),
    "massed.rout": TestWords("{} rout test", ("Rallies", "good"), ("Routs", "harm")),
    "massed.psychic": TestWords("Psychic attack on {}", ("Resists", "good"), ("Falls back", "away")),
}


def needs(check: Check) -> str:
    """What the dice of a check must show: "5+", or under a house rule perhaps "8+ on 2d6"."""
    passing = [total for total in range(check.dice, check.dice * check.sides + 1) if check.passes((total,))]
    natural = check.target - sum(each.value for each in check.modifiers)
    if check.under:
        wanted = f"{max(passing, default=natural)} or less"
    else:
        wanted = f"{min(passing, default=natural)}+"
    return wanted if (check.dice, check.sides) == (1, 6) else f"{wanted} on {check.dice}d{check.sides}"


def effect_in_words(may_act: float, keeps: float) -> str:
    """What its counters do to a unit."""
    if keeps < 1:
        return f"{percent(keeps, 0)} of its move and dice"
    return f"{percent(may_act, 0)} to act"


def idle_in_words(names: Sequence[str], why: events.Idle) -> str:
    """Why some units are passed over."""
    if why == "no target":
        return f"{listed(names)} {'has' if len(names) == 1 else 'have'} no target in range and in sight"
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} in close combat, and cannot move"


def value_in_words(what: str, value: int) -> str:
    """A value that the referee can set."""
    if what == "order":
        return EVERY_ORDER[value]
    if what in ("pinned", "acted", "broken"):
        return "yes" if value else "no"
    return str(value)


@singledispatch
def line_for(event: Event, state: Massed) -> Line:
    """An event's line in the log. Each kind of event registers its own words."""
    return usual_line(event, state)


@line_for.register
def _tested(event: Tested, state: Massed) -> Line:
    return line_of_test(event, TESTS[event.rule])


@line_for.register
def _ordered(event: events.Ordered, state: Massed) -> Line:
    parts = []
    for order in ORDERS:
        if names := [name for name, given in event.orders if given == order]:
            parts.append(f"{listed(names)} on {order}")
    return Line("Orders", state.sides[event.side].name, "; ".join(parts))


@line_for.register
def _initiative(event: events.InitiativeRolled, state: Massed) -> Line:
    assert event.roll
    rolls = (f"{side.name} {face}" for side, face in zip(state.sides, event.roll.faces, strict=True))
    return Line("Initiative", "Tie" if event.tie else state.sides[event.side].name, ", ".join(rolls))


@line_for.register
def _marched(event: events.Marched, state: Massed) -> Line:
    unit = state.units[event.actor]
    text = centimetres(event.length)
    if event.gait == "fall back":
        return Line(unit.name, "Falls back", f"{text} from {event.foe}", "warning")
    if event.gait == "charge":
        return Line(unit.name, "Charges", f"{text}, and {event.arrived} of {unit.models} reach {event.foe}")
    if event.in_cover:
        text += f", with {event.covered} of {count(unit.models, 'stand')} in cover"
    return Line(unit.name, "Advances" if event.gait == "advance" else "Runs", text)


@line_for.register
def _aimed(event: events.Aimed, state: Massed) -> Line:
    if event.needed is None:
        return Line()
    title = f"Fire on {event.target}"
    text = f"{dice_of(event.dice)} from {'the barrage' if event.orbital else event.actor}"
    if event.counted != event.dice:
        text += f" count as {event.counted:g}"
    text += f", needed {event.needed}"
    if event.suppressed:
        return Line(title, count(state.units[event.target].counters, "counter"), text, "warning")
    return Line(title, "No counter", text)


@line_for.register
def _got_through(event: events.GotThrough, state: Massed) -> Line:
    return Line(
        "Comms", "Through", f"{state.sides[event.side].name} call a barrage on a clear channel", "good"
    )


@line_for.register
def _targeted(event: orbit.Aimed, state: Massed) -> Line:
    return targeting_line(event, state.rules)


@line_for.register
def _scattered(event: orbit.Scattered, state: Massed) -> Line:
    return scatter_line(event, state.rules)


@line_for.register
def _burst(event: events.Burst, state: Massed) -> Line:
    if not event.on_table:
        return Line("Barrage", "Off the table", "It falls beyond the edge, and does nothing", "away")
    if not event.under:
        return Line("Barrage", "No one under it", f"No stand is within {centimetres(event.radius)}")
    text = listed(f"{count(stands, 'stand')} of {name}" for name, stands in event.under)
    friends = any(state.units[name].side == event.side for name, _ in event.under)
    verdict = "On its own side" if friends else f"On {count(len(event.under), 'unit')}"
    return Line("Barrage", verdict, f"It falls on {text}", "harm")


@line_for.register
def _passed_over(event: events.PassedOver, state: Massed) -> Line:
    return Line(state.sides[event.side].name, "Passed over", idle_in_words(event.units, event.why))


@line_for.register
def _hampered(event: events.Hampered, state: Massed) -> Line:
    title = f"{event.actor} under fire"
    if event.what == "move":
        text = f"It may move {centimetres(event.kept)} instead of {centimetres(event.full)}"
        return Line(title, "Slowed", text, "warning")
    return Line(title, "Fewer dice", f"It may roll {event.kept:g} of its {dice_of(event.full)}", "warning")


@line_for.register
def _counters_stay(event: events.CountersStay, state: Massed) -> Line:
    text = f"{count(event.counters, 'counter')} gained this turn cannot be removed until the next"
    return Line(f"{event.actor} recovery", "Stays down", text, "warning")


@line_for.register
def _volley(event: events.Volley, state: Massed) -> Line:
    title = f"{event.weapon.capitalize()} at {event.target}"
    need = needs(event.check)
    if event.cover:
        need += f" in {event.cover} cover"
    if event.roll is None:
        return Line(title, "Cannot hit", f"{dice_of(event.dice)} would need {need}")
    hits = count(event.hits, "hit")
    text = f"{dice_of(event.dice)} needing {need}: {hits}"
    if event.fallen:
        return _losses(event, title, f"{text}, no save", event.hits)
    return Line(title, hits if event.hits else "Miss", text)


@line_for.register
def _saves(event: events.Saves, state: Massed) -> Line:
    title = f"{event.target} saves"
    text = f"{dice_of(event.hits)} needing {needs(event.check)}: {event.hits - event.unsaved} saved"
    if event.fallen:
        return _losses(event, title, text, event.unsaved)
    return Line(title, "Saved", text)


def _losses(event: events.Blows, title: str, text: str, kills: int) -> Line:
    lost = len(event.fallen)
    if kills > lost:
        text += f". Only {count(lost, 'such stand')} could be hit"
    return Line(title, f"{lost} lost", text, "harm")


@line_for.register
def _fought(event: events.Fought, state: Massed) -> Line:
    title = f"{event.actor} against {event.target}"
    text = f"{event.roll}, against {event.against}"
    return Line(title, "Tie", text) if event.tie else Line(title, "Wins", text, "harm")


@line_for.register
def _wiped_out(event: events.WipedOut, state: Massed) -> Line:
    return Line(event.target, "Wiped out", "Its last stand is gone", "harm")


@line_for.register
def _scored(event: events.Scored, state: Massed) -> Line:
    side = state.sides[event.side]
    why = event.reason.capitalize()
    if event.reason == "held":
        why += f" by {count(event.stands, 'stand')} to {event.enemy_stands}"
    text = f"{why}. {side.name} have {count(side.points, 'point')}"
    return Line(event.objective or event.target, f"+{count(event.points, 'point')}", text, "good")


@line_for.register
def _placed(event: events.Placed, state: Massed) -> Line:
    x, y = event.to
    return Line("Referee", "Moves", f"Puts {event.target} at {x:.1f}, {y:.1f}", "away")


@line_for.register
def _changed(event: events.Changed, state: Massed) -> Line:
    value = value_in_words(event.what, event.value)
    return Line("Referee", "Changes", f"Sets {event.target}'s {event.what} to {value}", "away")
