"""The words for shooting."""

from sim.engine.events import Line
from sim.games.skirmish.rules.events import shooting as events
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot
from sim.games.skirmish.rules.shooting.to_hit import faces_to_hit
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.lines import line_for
from sim.words import count, degrees, inches, level, listed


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


def shots_in(shot: Shot) -> str:
    """How many shots an attack has, if it may have more than one."""
    words = []
    if shot.weapon.sustained:
        words.append(f"{shot.weapon.sustained}d3 shots.")
    if shot.two_guns:
        words.append(f"{shot.skill}: also fires the {listed([each.weapon.label for each in shot.further])}.")
    elif shot.further:
        words.append(f"{shot.skill}: {count(len(shot.in_turn), 'shot')}.")
    return " ".join(words)


def cost_of(weapon: Weapon) -> str:
    """What a shot does to the gun, beyond the usual risk of an ammo roll."""
    if weapon.one_shot:
        return "It has only this shot."
    if weapon.rests:
        return "It must rest next turn."
    return "It rolls for ammo after every shot." if weapon.ammo_every_shot else ""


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
    weapon = f"{event.weapon} ({event.mode})" if event.mode else event.weapon
    if event.helped_by:
        weapon += f" with {listed(event.helped_by)}"
    text = f"{weapon[:1].upper()}{weapon[1:]}: rolled {rolled}, needed {roll_needed(state.rules, needs)}"
    if roll.modifiers:
        text += f" ({', '.join(map(str, roll.modifiers))})"
    if event.hit:
        return Line(title, "Hit", text, "harm")
    return Line(title, "Miss", text)


@line_for.register
def _extra_shots(event: events.ExtraShots, state: Skirmish) -> Line:
    guns = listed(dict.fromkeys(event.weapons))
    return Line(event.skill, count(len(event.weapons), "shot"), f"With {event.actor}'s {guns}")


@line_for.register
def _tried_to_avoid(event: events.TriedToAvoid, state: Skirmish) -> Line:
    assert event.roll
    text = f"{event.because}: {event.roll}, needed {event.roll.target} or more"
    if event.roll.passed:
        return Line(event.actor, "Ducks", text, "good")
    return Line(event.actor, "Does not duck", text)


@line_for.register
def _flamed(event: events.Flamed, state: Skirmish) -> Line:
    title = f"{event.actor} at {event.target}"
    if event.overwatch:
        title = f"Overwatch: {title}"
    return Line(title, "Template", f"{event.weapon.capitalize()}: there is no roll to hit", "warning")


@line_for.register
def _under_template(event: events.UnderTemplate, state: Skirmish) -> Line:
    if event.wall:
        return Line(event.target, "Sheltered", f"{event.wall} stands between it and the flame")
    if event.fate == "sheltered":
        return Line(event.target, "Sheltered", f"{level(event.height).capitalize()}, off the flame's level")
    text = "Wholly under the template"
    if event.roll:
        text = f"Partly under the template. {event.roll}, needed {event.roll.target} or more"
    if event.fate == "missed":
        return Line(event.target, "Missed", text)
    return Line(event.target, "Hit", text, "harm")


@line_for.register
def _bounced(event: events.Bounced, state: Skirmish) -> Line:
    bearing = degrees(event.bearing)
    text = f"{event.roll} for a thrown grenade, on a bearing of {bearing}"
    return Line("Scatter", f"{inches(event.distance)} at {bearing}", text)


@line_for.register
def _gun_spent(event: events.GunSpent, state: Skirmish) -> Line:
    title = f"{event.actor}'s {event.weapon}"
    if event.rests:
        return Line(title, "Must rest", "It cannot be fired in the next turn", "warning")
    return Line(title, "Used up", "It has only one shot", "warning")


@line_for.register
def _tried_to_mend(event: events.TriedToMend, state: Skirmish) -> Line:
    assert event.roll
    title = f"{event.skill}: {event.weapon}"
    text = f"{event.roll}, needed {event.roll.target} or more"
    if event.roll.passed:
        return Line(title, "Can fire again", text, "good")
    return Line(title, "Still out", text, "warning")
