"""The words for moving, shooting, wounds, nerve and winning."""

from sim.engine.events import Line, Tested
from sim.engine.wording import TestWords, line_of_test
from sim.games.skirmish.rules.events import ground as events
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import surface_name
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import faces_to_hit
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
}
VERBS = {"walk": "Walks", "run": "Runs", "crawl": "Crawls", "charge": "Charges", "fled": "Flees"}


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


@line_for.register
def _noted(event: events.Noted, state: Skirmish) -> Line:
    line = NOTES[event.what]
    return line._replace(title=line.title.format(event.actor))


@line_for.register
def _advanced(event: events.Advanced, state: Skirmish) -> Line:
    fighter = state.fighters[event.actor]
    if event.shortfall:
        text = f"Stops short: {event.shortfall}"
    elif met := state.in_contact(fighter):
        text = f"Into contact with {met[0].name}"
    else:
        text = f"Ends on {surface_name(state, fighter.at)}"
    return Line(event.actor, f"{VERBS[event.action]} {inches(event.cost)}", text)


@line_for.register
def _fell(event: events.Fell, state: Skirmish) -> Line:
    text = "No one survives that" if event.strength is None else f"A hit of Strength {event.strength}"
    return Line(event.actor, f"Falls {inches(event.height)}", text, "harm")


@line_for.register
def _left_ladder(event: events.LeftLadder, state: Skirmish) -> Line:
    return Line(event.actor, "Leaves the ladder", f"Ends on {surface_name(state, event.path[-1])}")


@line_for.register
def _found(event: events.Found, state: Skirmish) -> Line:
    return Line(event.target, "Found", f"{event.finder} {event.how}", "warning")


@line_for.register
def _sustained_fire(event: events.SustainedFire, state: Skirmish) -> Line:
    text = f"Each die is halved and rounded up for {event.actor}'s {event.weapon}"
    return Line("Sustained fire", count(event.shots, "shot"), text)


def roll_needed(rules: Rules, needs: int) -> str:
    """What a shot must roll: "4 or more", or "a 6, then 5 or more"."""
    faces = faces_to_hit(rules, needs)
    if not faces:
        return f"{needs}, which cannot be rolled"
    if len(faces) == 1:
        return f"{faces[0]} or more"
    return f"a {faces[0]}, then {faces[1]} or more"


@line_for.register
def _fired(event: events.Fired, state: Skirmish) -> Line:
    roll = event.roll
    assert roll
    assert roll.target is not None
    title = f"{event.actor} at {event.target}"
    if event.overwatch:
        title = f"Overwatch: {title}"
    needs = roll.target - sum(modifier.value for modifier in roll.modifiers)
    rolled = " then ".join(map(str, roll.faces))
    text = f"{event.weapon.capitalize()}: rolled {rolled}, needed {roll_needed(state.rules, needs)}"
    if roll.modifiers:
        text += f" ({', '.join(map(str, roll.modifiers))})"
    if event.hit:
        return Line(title, "Hit", text, "harm")
    return Line(title, "Miss", text)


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


@line_for.register
def _injured(event: events.Injured, state: Skirmish) -> Line:
    assert event.roll
    faces = event.roll.faces
    title = f"Recovery: {event.target}" if event.recovering else f"Injury: {event.target}"
    rolled = str(event.roll) if len(faces) == 1 else f"The worst of {listed(map(str, faces))} is {max(faces)}"
    if event.worn_out:
        text = f"{rolled}: a flesh wound that leaves no WS and no BS, so out of action"
        return Line(title, "Out", text, "harm")
    if event.wound == "out":
        return Line(title, "Out", f"{rolled}: out of action", "harm")
    if event.wound == "down":
        text = f"{rolled}, and {state.rules.injury.flesh + 1} to {state.rules.injury.out - 1} means down"
        return Line(title, "Down" if event.felled else "Still down", text, "harm")
    carries_on = "stays down" if state.fighters[event.target].down else "fights on"
    return Line(title, "Flesh wound", f"{rolled}: {carries_on}, at −1 WS and BS", "warning")


@line_for.register
def _attacked(event: events.Attacked, state: Skirmish) -> Line:
    assert event.roll
    faces = event.roll.faces
    verdict = f"Best die {max(faces, default=0)}"
    return Line(f"{event.actor} fights", verdict, f"Rolls {listed(map(str, faces))}")


@line_for.register
def _parried(event: events.Parried, state: Skirmish) -> Line:
    assert event.roll
    text = f"{event.actor} must roll the best die again, which is the better chance for {event.target}"
    return Line(f"{event.target} parries", f"{event.was} becomes {event.roll.total}", text)


@line_for.register
def _traded_blows(event: events.TradedBlows, state: Skirmish) -> Line:
    sums = []
    for name, roll in event.scores:
        parts = ", ".join(map(str, (sum(roll.faces), *roll.modifiers)))
        sums.append(f"{name} scores {roll.total} ({parts})")
    scores = "; ".join(sums)
    if not event.hits:
        return Line("Hand-to-hand", "Stand-off", f"{scores}, with equal Initiative")
    text = f"{scores}. {event.target} takes {count(event.hits, 'hit')}"
    return Line("Hand-to-hand", f"{event.actor} wins", text, "harm")


@line_for.register
def _finished_off(event: events.FinishedOff, state: Skirmish) -> Line:
    return Line(event.target, "Out", f"Down, with no friend to hold off {listed(event.enemies)}", "harm")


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
