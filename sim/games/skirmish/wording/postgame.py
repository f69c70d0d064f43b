"""The words for the post-game."""

from sim.dice.rolls import Roll
from sim.engine.events import Line, Tone
from sim.games.skirmish.rules.postgame import events
from sim.games.skirmish.rules.postgame.events import Characteristic, Serious
from sim.games.skirmish.rules.postgame.injuries import NAMES, d66
from sim.games.skirmish.rules.postgame.ledger import member, post_game_of
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.wording.lines import line_for
from sim.words import count, listed, signed

CHARACTERISTICS: dict[Characteristic, str] = {
    "m": "Move",
    "ws": "WS",
    "bs": "BS",
    "s": "Strength",
    "t": "Toughness",
    "w": "Wounds",
    "i": "Initiative",
    "a": "Attacks",
    "ld": "Leadership",
}
INJURIES: dict[Serious, str] = {injury: names[0] for injury, names in NAMES.items()} | {
    "dead": "Dead",
    "multiple": "Multiple injuries",
    "recovery": "Full recovery",
    "captured": "Captured",
    "survivor": "Against the odds",
}
# What an injury that changes no characteristic means.
MEANINGS: dict[Serious, tuple[str, Tone]] = {
    "dead": ("leaves the roster", "harm"),
    "multiple": ("rolls again, a d6 times", "harm"),
    "deafened": ("only the second time costs Leadership", "warning"),
    "old wound": ("may keep the fighter out of any battle", "warning"),
    "recovery": ("no lasting harm", "good"),
    "captured": ("held until the gang next wins", "away"),
    "scars": ("they add nothing more", "plain"),
    "survivor": ("a further d6 of experience, but misses the next battle", "warning"),
}


def _d66(roll: Roll | None) -> str:
    assert roll
    return f"d66 = {d66(roll.faces)}"


@line_for.register
def _left_down(event: events.LeftDown, state: Skirmish) -> Line:
    assert event.roll
    text = f"{event.roll}, needed {event.roll.target} or less"
    if event.out:
        return Line(f"Left down: {event.actor}", "Counts as out", text, "harm")
    return Line(f"Left down: {event.actor}", "Walks home", text, "good")


@line_for.register
def _seriously_injured(event: events.SeriouslyInjured, state: Skirmish) -> Line:
    verdict = INJURIES[event.injury]
    meaning, tone = MEANINGS.get(event.injury, ("it can take nothing more", "warning"))
    if event.ignored:
        counts = "counts only once" if event.injury == "captured" else "does not count"
        meaning = f"{verdict.lower()}, which {counts} among multiple injuries"
        verdict = "Ignored"
        tone = "plain"
    elif event.thanks_to:
        verdict = "Escapes"
        meaning = f"captured, but gets away ({event.thanks_to})"
        tone = "good"
    elif event.retired:
        verdict = "Retires"
        meaning = "loses the other eye"
        tone = "harm"
    elif event.changed:
        value = getattr(member(state, event.actor).profile, event.changed)
        meaning = f"{signed(event.by)} {CHARACTERISTICS[event.changed]}, now {value:g}"
        tone = "good" if event.by > 0 else "harm"
    return Line(f"Serious injury: {event.actor}", verdict, f"{_d66(event.roll)}: {meaning}", tone)


@line_for.register
def _treated(event: events.Treated, state: Skirmish) -> Line:
    text = f"{_d66(event.roll)}: {INJURIES[event.injury].lower()}, but {event.medic} has it rolled again"
    return Line(f"Serious injury: {event.actor}", "Treated", text)


@line_for.register
def _more_injuries(event: events.MoreInjuries, state: Skirmish) -> Line:
    assert event.roll
    verdict = count(event.roll.total, "more roll")
    return Line(f"Multiple injuries: {event.actor}", verdict, str(event.roll), "harm")


@line_for.register
def _freed(event: events.Freed, state: Skirmish) -> Line:
    return Line(f"Captive: {event.actor}", "Freed", "The gang has won, so its captives come home", "good")


@line_for.register
def _started_out(event: events.StartedOut, state: Skirmish) -> Line:
    assert event.roll
    return Line(f"Starting experience: {event.actor}", f"{event.roll.total} XP", str(event.roll))


@line_for.register
def _gained(event: events.GainedExperience, state: Skirmish) -> Line:
    assert event.roll
    text = f"{event.roll}: now {event.xp}"
    if event.advances:
        text += f", which earns {count(event.advances, 'advance')}"
    return Line(
        f"Experience: {event.actor}", f"+{event.roll.total} XP", text, "good" if event.advances else "plain"
    )


@line_for.register
def _advance_rolled(event: events.AdvanceRolled, state: Skirmish) -> Line:
    names = [CHARACTERISTICS[each] for each in event.between]
    if event.at_most:
        return Line(
            f"Advance: {event.actor}", "A skill", f"{event.roll}, but {listed(names)} can rise no more"
        )
    return Line(f"Advance: {event.actor}", listed(names, "or") if names else "A skill", str(event.roll))


@line_for.register
def _improved(event: events.Improved, state: Skirmish) -> Line:
    verdict = f"+1 {CHARACTERISTICS[event.characteristic]}"
    why = event.roll or "The other can rise no more"
    return Line(f"Improves: {event.actor}", verdict, f"{why}: now {event.value:g}", "good")


@line_for.register
def _learnt(event: events.Learnt, state: Skirmish) -> Line:
    if not event.skill:
        return Line(f"New skill: {event.actor}", "None", "There is nothing left to learn")
    how = f"{event.table} table, {str(event.roll).lower()}" if event.roll else f"The last of {event.table}"
    skill = member(state, event.actor).skills[-1]
    return Line(f"New skill: {event.actor}", event.skill, f"{how}. {skill.text}".rstrip(". "), "good")


@line_for.register
def _promoted(event: events.Promoted, state: Skirmish) -> Line:
    why = (
        "Takes over the gang" if event.rule == "post-game.leader" else "Has seen enough to be a juve no more"
    )
    return Line(f"Promotion: {event.actor}", f"Now {event.role}", why, "good")


@line_for.register
def _recruited(event: events.Recruited, state: Skirmish) -> Line:
    gang = post_game_of(state).gangs[event.side]
    text = f"A new juve brings {gang.name} to {len(gang.fighters)} of {gang.size}"
    return Line(f"Replacement: {event.actor}", "Joins", text, "good")


@line_for.register
def _repaired(event: events.HQRepaired, state: Skirmish) -> Line:
    title = f"{event.actor}: {event.system.capitalize()}"
    if event.roll is None:
        return Line(title, f"Stays at −{event.left}", "Repairs wait for the end of the round", "warning")
    text = f"{event.roll}, and each point under {event.roll.target} mends one"
    if not event.left:
        return Line(title, "Mended", text, "good")
    return Line(title, f"{'Now' if event.mended else 'Stays at'} −{event.left}", text, "warning")


@line_for.register
def _replaced(event: events.Replaced, state: Skirmish) -> Line:
    if event.what == "weapon":
        title = event.actor[:1].upper() + event.actor[1:]
        if event.back:
            return Line(title, "Reloaded", "It can be fired again", "good")
        return Line(title, "Stays out", "It is reloaded at the end of the round", "warning")
    title = f"Drop ship: {event.actor}"
    if event.back:
        return Line(title, "Replaced", "A new ship takes the name", "good")
    return Line(title, "Wrecked", "It is replaced at the end of the round", "warning")


@line_for.register
def _fitness(event: events.FitnessTested, state: Skirmish) -> Line:
    assert event.roll
    injured = event.why == "injured"
    title = f"{'Playing on' if injured else 'Old wound'}: {event.actor}"
    text = f"{event.roll}, needed {event.roll.target} or {'less' if injured else 'more'}"
    if event.roll.passed:
        return Line(title, "Fights on", text, "good")
    return Line(title, "Misses a battle", text, "warning")
