"""The words for calls, travel, landings, strikes and pods."""

from sim.engine.events import Line
from sim.engine.wording import TestWords
from sim.games.skirmish.rules.events import support as events
from sim.games.skirmish.rules.landing.stunts import declared
from sim.games.skirmish.rules.placing import room_for, surface_name
from sim.games.skirmish.rules.referee import YES_OR_NO
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.ground import TESTS
from sim.games.skirmish.wording.lines import line_for
from sim.orbit.events import Aimed, Scattered
from sim.orbit.wording import ORBIT_TESTS, aim_line, scatter_line, targeting_line
from sim.table.terrain import apart
from sim.words import count, degrees, inches, level, listed, signed

# By rule and test. They join the ground's, since one function words every test.
SUPPORT_TESTS = {
    **{(rule, ""): words for rule, words in ORBIT_TESTS.items()},
    ("travel.roll", "outward"): TestWords("{} travel", ("Arrives", "good"), ("Not yet", "plain")),
    ("travel.roll", "homeward"): TestWords("{} travel", ("Home", "good"), ("Not yet", "plain")),
    ("landing.pot-shots", ""): TestWords("Pot shot: {}", ("Fires", "warning"), ("Too slow", "plain")),
    ("landing.crash", "eject"): TestWords("Eject: {}", ("Pinned", "warning"), ("Hit", "harm")),
    ("orbital.explodes", ""): TestWords("Blast aboard {}", ("Damaged", "harm"), ("Unharmed", "plain")),
    ("sweep", ""): TestWords("Scanner sweep", ("Locks on", "good"), ("Static", "plain")),
}
TESTS.update(SUPPORT_TESTS)

BEYOND_THE_EDGE = {
    "ship": "if it can still fly, it comes back at that edge next turn",
    "pod": "its passengers walk on at that edge next turn",
    "supply": "its supplies are lost",
}
RULED = {
    "none": "in the open",
    "partial": "in partial cover",
    "full": "in full cover",
    "unseen": "out of sight",
}


@line_for.register
def _got_through(event: events.GotThrough, state: Skirmish) -> Line:
    hq = state.hq(event.side).name
    if event.why == "no caller":
        return Line("Call", "Not needed", f"No one can call, so {hq} sends reserves unasked")
    return Line("Comms", "Through", f"{event.actor} reaches {hq} on a clear channel", "good")


@line_for.register
def _sent(event: events.Sent, state: Skirmish) -> Line:
    text = "Travel rolls start next turn"
    if event.passengers:
        text = f"Carries {listed(event.passengers)}. {text}"
    return Line(event.actor, "On its way", text, "away")


@line_for.register
def _launched(event: events.Launched, state: Skirmish) -> Line:
    return Line(event.weapon.capitalize(), "On its way", "Travel rolls start next turn", "away")


@line_for.register
def _aimed(event: Aimed, state: Skirmish) -> Line:
    if event.rule != "landing.check":
        return targeting_line(event, state.rules)
    text = f"{event.roll} against Ld {event.against}"
    if event.deviation:
        text += f", deviation {event.deviation}"
    if stunts := _stunts_unshown(event, state):
        text += f" with {listed(stunts)}"
    return aim_line(event, state.rules, "Landing check", text, fixed=state.rules.landing_scatter == "fixed")


def _stunts_unshown(event: Aimed, state: Skirmish) -> list[str]:
    """The stunts that did more than the roll's modifiers show."""
    found = []
    for stunt in declared(state.rules, event.stunts):
        if stunt.deviation:
            found.append(f"{stunt.title} (deviation {signed(stunt.deviation)})")
        elif not stunt.modifier or (stunt.precise and not event.dice):
            found.append(stunt.title)
    return found


@line_for.register
def _mishap_rolled(event: events.MishapRolled, state: Skirmish) -> Line:
    landing = state.rules.landing
    text = f"{event.total} is over {landing.mishap_above}. {event.roll}; {landing.crash_on} or more crashes"
    if event.mishap == "crash":
        return Line("Mishap", "Crash", text, "harm")
    return Line("Mishap", "Sloppy approach", text, "warning")


@line_for.register
def _scattered(event: Scattered, state: Skirmish) -> Line:
    assert event.roll
    bearing = degrees(event.bearing)
    verdict = f"{inches(event.distance)} at {bearing}"
    if event.rule == "shooting.blast":
        shooting = state.rules.shooting
        limit = "half" if shooting.blast_limit == 0.5 else f"{shooting.blast_limit:.0%} of"
        how_far = f"A d{shooting.blast_die} = {event.roll.total}, and never more than {limit} the range"
        return Line("Scatter", verdict, f"{how_far}, on a bearing of {bearing}")
    return scatter_line(event, state.rules)


@line_for.register
def _came_down(event: events.CameDown, state: Skirmish) -> Line:
    craft = state.craft[event.actor]
    if event.outcome == "overshoot":
        return Line(craft.name, "Overshoots", f"Leaves the table; {BEYOND_THE_EDGE[craft.kind]}", "away")
    surface = surface_name(state, event.at)
    if event.rule == "landing.return":
        return Line(craft.name, "Returns", f"Sets down on {surface}, near where it left", "away")
    if event.path:
        return Line(craft.name, "On target", f"Slips in under cover, onto {surface}", "good")
    if event.outcome == "on_target":
        return Line(craft.name, "On target", f"Sets down on {surface}", "good")
    if event.outcome == "clear" and not apart(event.aim, event.end):
        return Line(craft.name, "Blown back", f"The wind undoes the scatter. Sets down on {surface}")
    if event.outcome == "clear":
        return Line(craft.name, "Off target", f"Sets down on {surface}")
    obstacle = room_for(state, craft).refusal(event.end, "the ship" if craft.kind == "ship" else "the pod")
    shift = apart(event.at, event.end)
    how = f"Shifts {inches(max(0.1, shift))} to" if shift else "Hits"
    return Line(craft.name, "Obstructed", f"{obstacle} {how} {surface}", "warning")


@line_for.register
def _stayed_aloft(event: events.StayedAloft, state: Skirmish) -> Line:
    across = inches(2 * state.craft[event.actor].radius)
    return Line(
        event.actor, "Stays aloft", f"No point on the table is clear for a hull {across} across", "away"
    )


@line_for.register
def _drew_no_fire(event: events.DrewNoFire, state: Skirmish) -> Line:
    return Line("Pot shots", "None", f"No enemy who can shoot has {event.target} in sight and in range")


@line_for.register
def _crashed(event: events.Crashed, state: Skirmish) -> Line:
    text = "It is wrecked" if event.wrecked else "It can still fly"
    if not state.craft[event.actor].on_table:
        text += ", beyond the edge"
    return Line(event.actor, "Crashes", text, "harm")


@line_for.register
def _stepped_aside(event: events.SteppedAside, state: Skirmish) -> Line:
    return Line(event.actor, "Steps aside", f"Gets out from under {event.craft}, unharmed")


@line_for.register
def _used_hatch(event: events.UsedHatch, state: Skirmish) -> Line:
    if event.way == "boarded":
        return Line(event.actor, "Boards", f"Climbs into {event.craft}")
    if event.way == "got out":
        return Line(event.actor, "Gets out", f"Leaves {event.craft}, and may act this turn")
    return Line()  # one line tells of all who are unloaded


@line_for.register
def _unloaded(event: events.Unloaded, state: Skirmish) -> Line:
    return Line(event.actor, f"{len(event.fighters)} out", f"{listed(event.fighters)} may act this turn")


@line_for.register
def _kept_off(event: events.KeptOff, state: Skirmish) -> Line:
    if event.why == "no way in":
        return Line(event.actor, "Waits", "There is no way in at the table's edge", "away")
    if event.why == "no open sky":
        return Line(event.actor, "Stays", "No spot under open sky is free", "away")
    text = f"{event.craft} leaves no room, so {event.actor} walks on at the table's edge next turn"
    return Line(event.actor, "No room", text, "away")


@line_for.register
def _took_off(event: events.TookOff, state: Skirmish) -> Line:
    return Line(event.actor, "Lifts off", "Heads home, and can be called again from there", "away")


@line_for.register
def _extracted(event: events.Extracted, state: Skirmish) -> Line:
    verdict = f"{count(len(event.fighters), 'fighter')} out"
    return Line("Extraction", verdict, f"{listed(event.fighters)} got away", "good")


@line_for.register
def _struck(event: events.Struck, state: Skirmish) -> Line:
    if not event.orbital:
        return Line()  # the shot's own line tells of it
    title = event.actor.capitalize()
    if event.blasts > 1:
        title += f", {event.blast} of {event.blasts}"
    if event.at is None:
        return Line(title, "Off the table", "Its centre is beyond the edge, so it does nothing", "away")
    text = f"Bursts on {surface_name(state, event.at)}"
    if event.length:
        text += f", along a line of {inches(event.length)} at {degrees(event.heading)}"
    if event.penetrating:
        text += ", and reaches every level"
    return Line(title, "Impact", text, "harm")


@line_for.register
def _caught(event: events.Caught, state: Skirmish) -> Line:
    if event.shelter == "wall":
        return Line(event.target, "Sheltered", f"{event.wall} stands between it and the blast")
    if event.shelter:
        return Line(
            event.target, "Sheltered", f"{level(event.height).capitalize()}, {event.shelter} the blast"
        )
    text = "Wholly under the marker"
    if event.roll:
        text = f"Partly under the marker. {event.roll}, needed {event.roll.target} or more"
    if event.fate == "missed":
        return Line(event.target, "Missed", text)
    return Line(event.target, "Hit", text, "harm")


@line_for.register
def _hq_unharmed(event: events.HQUnharmed, state: Skirmish) -> Line:
    return Line(event.actor, "Unharmed", f"Strength {event.strength} cannot harm Armour {event.armour}")


@line_for.register
def _hq_damaged(event: events.HQDamaged, state: Skirmish) -> Line:
    system = event.system.title()
    return Line(event.actor, f"{system} −{event.lost}", f"{event.roll}: {system} is now {event.left}", "harm")


@line_for.register
def _appeared(event: events.Appeared, state: Skirmish) -> Line:
    if event.how == "walked on":
        return Line(event.actor, "Walks on", "Comes in from beyond the edge")
    surface = surface_name(state, event.at)
    if event.how == "teleported":
        return Line(event.actor, "Teleports", f"Appears on {surface}", "good")
    x, y, _ = event.at
    return Line("Referee", "Moves", f"Puts {event.target} at {x:.1f}, {y:.1f} on {surface}", "away")


@line_for.register
def _swept(event: events.Swept, state: Skirmish) -> Line:
    text = f"Reveals {listed(event.found)}" if event.found else "No one is hiding there"
    return Line("Sweep", f"{len(event.found)} found", text)


@line_for.register
def _beam_strayed(event: events.BeamStrayed, state: Skirmish) -> Line:
    text = f"The beam strays off the table, which leaves {listed(event.fighters)} in reserve"
    return Line("Teleporter", "Fails", text, "away")


@line_for.register
def _resupplied(event: events.Resupplied, state: Skirmish) -> Line:
    return Line(event.actor, "Resupplied", f"{event.pod} has ammo for the {listed(event.weapons)}", "good")


@line_for.register
def _adjusted(event: events.Adjusted, state: Skirmish) -> Line:
    value = str(event.value)
    if event.what in YES_OR_NO:
        value = "yes" if event.value else "no"
    return Line("Referee", "Changes", f"Sets {event.target}'s {event.what} to {value}", "away")


@line_for.register
def _ammo_adjusted(event: events.AmmoAdjusted, state: Skirmish) -> Line:
    did = "Empties" if event.empty else "Reloads"
    return Line("Referee", "Changes", f"{did} {event.target}'s {event.weapon}", "away")


@line_for.register
def _sight_overruled(event: events.SightOverruled, state: Skirmish) -> Line:
    if event.cover is None:
        text = f"What {event.actor} sees of {event.target} is as drawn again"
    else:
        text = f"For {event.actor}'s next shot, {event.target} is {RULED[event.cover]}"
    return Line("Referee", "Rules on sight", text, "away")
