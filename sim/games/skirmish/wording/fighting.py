"""The words for moving and for hand-to-hand fights."""

from sim.engine.events import Line
from sim.games.skirmish.rules.events import fighting as events
from sim.games.skirmish.rules.placing import surface_name
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.lines import line_for
from sim.words import count, inches, listed

VERBS = {"walk": "Walks", "run": "Runs", "crawl": "Crawls", "charge": "Charges", "fled": "Flees"}
SUCCESSES = {"disarm": "Disarms", "avoid a hit": "Avoids it", "leave the fight": "Gets away"}


@line_for.register
def _advanced(event: events.Advanced, state: Skirmish) -> Line:
    fighter = state.fighters[event.actor]
    if event.shortfall:
        text = f"Stops short: {event.shortfall}"
    elif met := state.in_contact(fighter):
        text = f"Into contact with {met[0].name}"
    else:
        text = f"Ends on {surface_name(state, fighter.at)}"
    if event.thanks_to:
        text += f", thanks to {listed(event.thanks_to)}"
    return Line(event.actor, f"{VERBS[event.action]} {inches(event.cost)}", text)


@line_for.register
def _leapt(event: events.Leapt, state: Skirmish) -> Line:
    assert event.roll
    return Line(f"{event.actor}: {event.skill}", f"{inches(event.roll.total)} further", str(event.roll))


@line_for.register
def _jumped(event: events.Jumped, state: Skirmish) -> Line:
    text = f"Lands unhurt on {surface_name(state, event.path[-1])}"
    if event.thanks_to:
        text += f", with {listed(event.thanks_to)}"
    return Line(event.actor, f"Jumps down {inches(event.height)}", text)


@line_for.register
def _attacked(event: events.Attacked, state: Skirmish) -> Line:
    assert event.roll
    faces = event.roll.faces
    verdict = f"Best die {max(faces, default=0)}"
    text = f"Rolls {listed(map(str, faces))}"
    if event.more_dice:
        text += f" (dice: {', '.join(map(str, event.more_dice))})"
    return Line(f"{event.actor} fights", verdict, text)


@line_for.register
def _parried(event: events.Parried, state: Skirmish) -> Line:
    assert event.roll
    text = f"{event.actor} must roll the best die again, which is the better chance for {event.target}"
    if event.thanks_to:
        text += f" ({', '.join(event.thanks_to)})"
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
    if event.strength_modifiers:
        text += f" of Strength {event.strength} ({', '.join(map(str, event.strength_modifiers))})"
    if event.weapon:
        text += f" from the {event.weapon}"
    return Line("Hand-to-hand", f"{event.actor} wins", text, "harm")


@line_for.register
def _tried_skill(event: events.TriedSkill, state: Skirmish) -> Line:
    assert event.roll
    needs = f"{event.roll.target} or {'less' if event.to == 'leave the fight' else 'more'}"
    aim = f"take {event.target}'s {event.weapon}" if event.to == "disarm" else event.to
    text = f"{event.roll}; needs {needs} to {aim}"
    if event.roll.passed:
        return Line(f"{event.actor}: {event.skill}", SUCCESSES[event.to], text, "good")
    return Line(f"{event.actor}: {event.skill}", "Fails", text)


@line_for.register
def _jumped_back(event: events.JumpedBack, state: Skirmish) -> Line:
    return Line(
        event.actor, f"Jumps back {inches(event.cost)}", "Out of a fight that it was likelier to lose"
    )


@line_for.register
def _followed_up(event: events.FollowedUp, state: Skirmish) -> Line:
    text = f"Into contact with {event.target}, with the odds on its side" if event.target else "Into cover"
    if event.further:
        text += f" ({', '.join(map(str, event.further))})"
    return Line(event.actor, f"Follows up {inches(event.cost)}", text)


@line_for.register
def _finished_off(event: events.FinishedOff, state: Skirmish) -> Line:
    return Line(event.target, "Out", f"Down, with no friend to hold off {listed(event.enemies)}", "harm")
