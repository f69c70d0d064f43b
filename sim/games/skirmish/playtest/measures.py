"""What a finished skirmish gives a playtest: its measures, its places and the rules that fired."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from sim.engine.history import History
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.events.support import CameDown, Caught, Struck
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.piloting import STUNTS
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import Spot

# Each side has one of each: its group, its label, its unit, and the measure that counts its occasions.
MEASURES = {
    "casualties": ("Game", "Fighters lost", "count", ""),
    "landings": ("Landings", "Landings a game", "count", ""),
    "landings_on_target": ("Landings", "Landings on target", "share", "landings"),
    "landing_miss": ("Landings", "Miss per landing", "inches", "landings"),
    "obstructed": ("Landings", "Landings obstructed", "share", "landings"),
    "overshoot": ("Landings", "Overshoots", "share", "landings"),
    "sloppy": ("Landings", "Sloppy approaches", "share", "landings"),
    "crash": ("Landings", "Crash landings", "share", "landings"),
    "strikes": ("Strikes", "Strikes a game", "count", ""),
    "strikes_on_target": ("Strikes", "Strikes on target", "share", "strikes"),
    "strike_miss": ("Strikes", "Miss per strike", "inches", "strikes"),
    "enemies_hit": ("Strikes", "Enemies hit per strike", "count", "strikes"),
    "friends_hit": ("Strikes", "Friends hit per strike", "count", "strikes"),
}
PLACES = ("Ships landed", "Fighters fell", "Strikes burst")
# These shape a game, or belong to its players, but leave no event of their own in one between bots.
UNCOUNTED = (
    *("call.once", "call.caller", "call.failed", "call.interference", "travel.time", "travel.speed"),
    *("landing.zone", "landing.order", "orbital.aim", "reserves.location", "reserves.transport"),
    *("turn", "deployment", "sight", "shooting.target", "shooting.modifiers", "referee"),
)


def timed_out(state: Skirmish) -> bool:
    return state.result is not None and state.result.reason.startswith("Time ran out")


def scores(history: History[Skirmish]) -> Iterator[tuple[int, str, float]]:
    """Each thing that adds to a measure: whose it is, which, and by how much."""
    state, blast = history.state, None
    deadly = state.rules.obstructed_landing == "crash"
    yield from ((each.side, "casualties", each.lost) for each in state.fighters.values())
    for event in history.events:
        side = event.side
        if isinstance(event, CameDown) and _piloted(state, event):
            yield side, "landings", 1
            yield side, "landings_on_target", event.outcome == "on_target"
            yield side, "landing_miss", round(dist(event.aim[:2], event.end), 6)
            if event.outcome in ("obstructed", "overshoot"):
                yield side, event.outcome, 1
            yield side, "sloppy", event.mishap == "sloppy"
            yield side, "crash", event.mishap == "crash" or (deadly and event.outcome == "obstructed")
        elif isinstance(event, Struck) and (blast := event).orbital:
            miss = round(dist(event.aim[:2], event.end), 6)
            yield from ((side, "strikes", 1), (side, "strikes_on_target", not miss))
            yield side, "strike_miss", miss
        elif isinstance(event, Caught) and event.fate == "hit" and blast and blast.orbital:
            friend = state.model(event.target).side == blast.side
            yield blast.side, "friends_hit" if friend else "enemies_hit", 1


def places(history: History[Skirmish]) -> Iterator[tuple[int, str, Spot]]:
    state = history.state
    for event in history.events:
        if isinstance(event, CameDown):
            if state.craft[event.actor].kind == "ship" and event.outcome != "overshoot":
                yield event.side, PLACES[0], event.at
        elif isinstance(event, Hurt) and event.felled and event.at:
            yield state.model(event.target).side, PLACES[1], event.at
        elif isinstance(event, Struck) and event.orbital and event.at:
            yield event.side, PLACES[2], event.at


def fired(history: History[Skirmish]) -> Counter[str]:
    """A rule fires with each event under its name; a stunt, when it is declared."""
    state, events = history.state, history.events
    times = Counter(event.rule for event in events if event.rule not in STUNTS)
    landings = (entry.command for entry in history.entries if isinstance(entry.command, Land))
    times.update(stunt for landing in landings for stunt in landing.stunts)
    times["pod.drop"] = sum(
        isinstance(event, CameDown) and state.craft[event.actor].kind != "ship" for event in events
    )
    return times


def _piloted(state: Skirmish, event: CameDown) -> bool:
    """Whether it came of a landing check, as a pod's fall and the return after an overshoot do not."""
    return state.craft[event.actor].kind == "ship" and event.rule != "landing.return"
