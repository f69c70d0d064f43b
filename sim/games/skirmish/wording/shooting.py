"""The words for shooting."""

from sim.engine.events import Line
from sim.games.skirmish.rules.events import shooting as events
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import faces_to_hit
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.lines import line_for
from sim.words import count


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
