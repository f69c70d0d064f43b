"""The words for tests, hiding, falls, wounds, nerve and winning."""

from sim.dice.rolls import Roll
from sim.engine.events import Line, Tested
from sim.engine.wording import TestWords, line_of_test
from sim.games.skirmish.rules.effects import added_to
from sim.games.skirmish.rules.events import ground as events
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import surface_name
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.lines import line_for
from sim.words import count, inches, listed

AMMO = TestWords("Ammo: {}", ("Can fire again", "good"), ("Out of ammo", "warning"))
TESTS = {
    ("move.fall", ""): TestWords("At the edge: {}", ("Holds on", "plain"), ("Slips", "harm")),
    ("shooting.save", ""): TestWords("Save: {}", ("Saved", "good"), ("Fails", "harm")),
    ("shooting.ammo", ""): AMMO,
    ("orbital.ammo", ""): AMMO,
    ("shooting.explodes", ""): TestWords("Misfire: {}", ("Holds", "plain"), ("Explodes", "harm")),
    ("pinning", ""): TestWords("Pinned: {}", ("Gets up", "good"), ("Loses the turn", "warning")),
    ("pinning.web", ""): TestWords("Webbed: {}", ("Tears free", "good"), ("Still stuck", "warning")),
    ("injury.further-save", ""): TestWords("Further save: {}", ("Saved", "good"), ("Fails", "harm")),
    ("nerve", "hold"): TestWords("Nerve: {}", ("Holds", "plain"), ("Breaks", "harm")),
    ("nerve", "rally"): TestWords("Rally: {}", ("Rallies", "good"), ("Still broken", "warning")),
    ("bottle", ""): TestWords("Bottle test", ("Fight on", "good"), ("Bottle out", "harm")),
}
# Braces in a title stand for the fighter.
NOTES: dict[events.Note, Line] = {
    "hides": Line("{}", "Hides", "Cannot be shot until found"),
    "on overwatch": Line("{}", "Overwatch", "Will fire at the first enemy to move or arrive in its arc"),
    "no room": Line(
        "{}",
        "No room",
        "There is no room at either end, so it walks on at the table's edge next turn",
        "away",
    ),
    "drawn into a fight": Line("Pinned: {}", "Gets up", "No one in a hand-to-hand fight is pinned"),
    "no help": Line("Pinned: {}", "Loses the turn", "No steady friend is near enough to help", "warning"),
    "holds fire": Line("{}", "Holds fire", "Will pass up overwatch shots and pot shots"),
    "fires at will": Line("{}", "Fires at will", "Will take overwatch shots and pot shots again"),
    "needled": Line("Wound {}", "Wounded", "The weapon wounds without a roll", "harm"),
    "webbed": Line("{}", "Webbed", "Pinned until a Strength test passes", "warning"),
}


@line_for.register
def _tested(event: Tested, state: Skirmish) -> Line:
    if event.rule == "shooting.wound":
        words = TestWords("Wound {}", ("Wounded", "harm"), (_unwounded(state, event.actor), "warning"))
    elif event.rule == "landing.damage":
        title = f"{{}}: armour {state.craft[event.actor].armour}"
        words = TestWords(title, ("Pierced", "harm"), ("Glances off", "plain"))
    else:
        words = TESTS[event.rule, event.test]
    return line_of_test(event, words)


def _thanks(text: str, *names: str) -> str:
    """A line's text, with the skills, wargear or weapon's rule that made a difference."""
    return f"{text} ({listed(names)})" if any(names) else text


@line_for.register
def _tested_again(event: events.TestedAgain, state: Skirmish) -> Line:
    line = line_of_test(event, TESTS[event.rule, event.test])
    return line._replace(text=_thanks(line.text, event.thanks_to))


@line_for.register
def _noted(event: events.Noted, state: Skirmish) -> Line:
    line = NOTES[event.what]
    return line._replace(title=line.title.format(event.actor), text=_thanks(line.text, event.thanks_to))


@line_for.register
def _fell(event: events.Fell, state: Skirmish) -> Line:
    verdict = f"Falls {inches(event.height)}"
    if event.strength == 0:
        return Line(event.actor, verdict, _thanks("Lands unharmed", *event.thanks_to))
    text = "No one survives that" if event.strength is None else f"A hit of Strength {event.strength}"
    return Line(event.actor, verdict, _thanks(text, *event.thanks_to), "harm")


@line_for.register
def _left_ladder(event: events.LeftLadder, state: Skirmish) -> Line:
    return Line(event.actor, "Leaves the ladder", f"Ends on {surface_name(state, event.path[-1])}")


@line_for.register
def _found(event: events.Found, state: Skirmish) -> Line:
    return Line(event.target, "Found", _thanks(f"{event.finder} {event.how}", *event.thanks_to), "warning")


def _unwounded(state: Skirmish, name: str) -> str:
    return "Pinned" if state.fighters[name].pinned else "No wound"


@line_for.register
def _too_weak(event: events.TooWeak, state: Skirmish) -> Line:
    text = f"Strength {event.strength} cannot wound Toughness {event.toughness}"
    return Line(f"Wound {event.target}", _unwounded(state, event.target), text)


@line_for.register
def _hurt(event: events.Hurt, state: Skirmish) -> Line:
    """Pinning and a fatal fall have no line of their own, but the window draws them in their tone."""
    return Line(tone="harm" if event.wound == "out" else "warning")


@line_for.register
def _took_damage(event: events.TookDamage, state: Skirmish) -> Line:
    model = state.model(event.target)
    if isinstance(model, Craft):
        verdict = "Shot down" if event.wound == "shot down" else f"−{event.lost} hull"
        text = f"{count(model.hull - model.damage, 'hull point')} of {model.hull} left"
        return Line(f"Damage: {model.name}", verdict, text, "harm")
    text = f"{model.name} has {count(model.wounds, 'wound')} left"
    return Line("Damage", count(event.lost, "wound"), text, "warning")


def _injury_roll(roll: Roll) -> str:
    if len(roll.faces) == 1:
        return str(roll)
    return f"The worst of {listed(map(str, roll.faces))} is {max(roll.faces)}"


@line_for.register
def _injury_rerolled(event: events.InjuryRerolled, state: Skirmish) -> Line:
    assert event.roll
    text = f"{_injury_roll(event.roll)}, and another roll is likely to do more"
    return Line(f"Injury: {event.target}", "Rolled again", _thanks(text, event.thanks_to))


@line_for.register
def _injured(event: events.Injured, state: Skirmish) -> Line:
    assert event.roll
    title = f"Recovery: {event.target}" if event.recovering else f"Injury: {event.target}"
    rolled = _thanks(_injury_roll(event.roll), event.thanks_to)
    if event.worn_out:
        text = f"{rolled}: a flesh wound that leaves no WS and no BS, so out of action"
        return Line(title, "Out", text, "harm")
    if event.wound == "out":
        return Line(title, "Out", f"{rolled}: out of action", "harm")
    if event.wound == "down":
        lowest = state.rules.injury.flesh + 1 + added_to(state.fighters[event.target].traits, "flesh-wound")
        highest = state.rules.injury.out - 1
        if event.high_impact:
            highest = min(highest, state.rules.injury.high_impact - 1)
        text = f"{rolled}, and {max(1, lowest)} to {highest} means down"
        return Line(title, "Down" if event.felled else "Still down", text, "harm")
    carries_on = "stays down" if state.fighters[event.target].down else "fights on"
    return Line(title, "Flesh wound", f"{rolled}: {carries_on}, at −1 WS and BS", "warning")


@line_for.register
def _panicked(event: events.Panicked, state: Skirmish) -> Line:
    if event.result == "runs":
        return Line(event.actor, "Runs for cover", f"{event.roll} inches at most", "warning")
    return Line(event.actor, "Cowers", f"{event.roll}, but there is nowhere to run", "warning")


@line_for.register
def _held_zone(event: events.HeldZone, state: Skirmish) -> Line:
    gang = state.sides[event.side]
    text = f"Held by {gang.name}, who have {count(gang.points, 'point')}"
    return Line(event.zone, "+1 point", text, "good")
