"""What a finished skirmish gives a playtest: its measures, its places and the rules that fired."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from sim.engine.events import GameOver
from sim.engine.history import History
from sim.games.skirmish.rules.events.ground import Hurt
from sim.games.skirmish.rules.events.support import CameDown, Caught, MishapRolled, Struck
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.stunts import declared, stunts_of
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.events import Aimed
from sim.playtest.bots import Placed, Score
from sim.playtest.matchup import Measure

_PER_SIDE = (
    Measure("casualties", "Game", "Fighters lost", "count"),
    Measure("broken_ahead", "Game", "Broken while ahead on points", "share"),
    Measure("landings", "Landings", "Landings a game", "count"),
    Measure("landings_on_target", "Landings", "Landings on target", "share", per="landings"),
    Measure("landing_miss", "Landings", "Miss per landing", "inches", per="landings"),
    Measure("obstructed", "Landings", "Landings obstructed", "share", per="landings"),
    Measure("overshoot", "Landings", "Overshoots", "share", per="landings"),
    Measure("sloppy", "Landings", "Sloppy approaches", "share", per="landings"),
    Measure("crash", "Landings", "Crash landings", "share", per="landings"),
    Measure("mishap_games", "Landings", "Games with a mishap", "share"),
    Measure("pot_shots", "Landings", "Pot shots drawn", "count"),
    Measure("ships_lost", "Landings", "Ships lost", "count"),
    Measure("strikes", "Strikes", "Strikes a game", "count"),
    Measure("strikes_on_target", "Strikes", "Strikes on target", "share", per="strikes"),
    Measure("strike_miss", "Strikes", "Miss per strike", "inches", per="strikes"),
    Measure("enemies_hit", "Strikes", "Enemies hit per strike", "count", per="strikes"),
    Measure("friends_hit", "Strikes", "Friends hit per strike", "count", per="strikes"),
    *(
        Measure(each.name.replace("-", "_"), "Stunts", f"Landings with {each.title}", "share", per="landings")
        for each in stunts_of(STOCK_RULES).values()
    ),
)
MEASURES = tuple(each._replace(side=side) for each in _PER_SIDE for side in (0, 1))

SHIPS_LANDED = "Ships landed"
FIGHTERS_FELL = "Fighters fell"
STRIKES_BURST = "Strikes burst"
PLACES = (SHIPS_LANDED, FIGHTERS_FELL, STRIKES_BURST)

# These shape a game, or belong to its players, but leave no event of their own in one between bots.
UNCOUNTED = (
    *("call.once", "call.caller", "call.failed", "call.interference", "travel.time", "travel.speed"),
    *("landing.zone", "landing.order", "orbital.aim", "reserves.location", "reserves.transport"),
    *("scatter.hit", "scatter.distance", "wind"),  # with the stock settings
    *("shooting.throw", "injury.high-impact", "move.hold-fire", "move.jump"),
    *("deployment.infiltration", "bottle.choice", "bottle.spared"),
    *("turn", "deployment", "sight", "shooting.target", "shooting.modifiers", "referee"),
    *("shooting.ammo-due", "shooting.misfire", "injury.dice", "melee.parry", "nerve.flee", "bottle.losses"),
)


def scores(history: History[Skirmish]) -> Iterator[Score]:
    """Each thing that adds to a measure: whose it is, which, and by how much."""
    state = history.state
    for fighter in state.fighters.values():
        yield fighter.side, "casualties", fighter.lost
    ending = history.events[-1]
    if isinstance(ending, GameOver) and ending.rule == "victory" and ending.winner is not None:
        loser = 1 - ending.winner
        yield loser, "broken_ahead", state.sides[loser].points > state.sides[ending.winner].points
    yield from _flying_scores(history)
    strike = None  # the latest blast, if it came from orbit
    for event in history.events:
        if isinstance(event, CameDown) and _piloted(state, event):
            yield from _landing_scores(state, event)
        elif isinstance(event, Struck):
            strike = event if event.orbital else None
            if strike:
                yield event.side, "strikes", event.blast == 1
                yield event.side, "strikes_on_target", event.on_target / event.blasts
                yield event.side, "strike_miss", _miss(event) / event.blasts
        elif isinstance(event, Caught) and event.fate == "hit" and strike:
            friend = state.model(event.target).side == strike.side
            yield strike.side, "friends_hit" if friend else "enemies_hit", 1


def _flying_scores(history: History[Skirmish]) -> Iterator[Score]:
    for craft in history.state.craft.values():
        yield craft.side, "ships_lost", craft.stage in ("wrecked", "lost")
    had_a_mishap = set()
    for event in history.events:
        if isinstance(event, Aimed):
            for stunt in declared(history.state.rules, event.stunts):
                yield event.side, stunt.name.replace("-", "_"), 1
        elif isinstance(event, MishapRolled):
            had_a_mishap.add(event.side)
        elif event.rule == "landing.pot-shots" and event.roll and event.roll.passed:
            yield 1 - event.side, "pot_shots", 1
    for side in had_a_mishap:
        yield side, "mishap_games", 1


def _landing_scores(state: Skirmish, landing: CameDown) -> Iterator[Score]:
    side = landing.side
    obstructed = landing.outcome == "obstructed"
    crashed = landing.mishap == "crash" or (obstructed and state.rules.obstructed_landing == "crash")
    yield side, "landings", 1
    yield side, "landings_on_target", landing.outcome == "on_target"
    yield side, "landing_miss", _miss(landing)
    yield side, "obstructed", obstructed
    yield side, "overshoot", landing.outcome == "overshoot"
    yield side, "sloppy", landing.mishap == "sloppy"
    yield side, "crash", crashed


def _miss(event: CameDown | Struck) -> float:
    """The inches by which it missed, wind and all."""
    return round(dist(event.aim[:2], event.end), 6)


def places(history: History[Skirmish]) -> Iterator[Placed]:
    """The marks on the playtest's maps."""
    state = history.state
    for event in history.events:
        if isinstance(event, CameDown):
            if state.craft[event.actor].kind == "ship" and event.outcome != "overshoot":
                yield event.side, SHIPS_LANDED, event.at
        elif isinstance(event, Hurt) and event.felled and event.at:
            yield state.model(event.target).side, FIGHTERS_FELL, event.at
        elif isinstance(event, Struck) and event.orbital and event.at:
            yield event.side, STRIKES_BURST, event.at


def fired(history: History[Skirmish]) -> Counter[str]:
    """A rule fires with each event under its name; a stunt, when it is declared."""
    state = history.state
    events = history.events
    times = Counter(event.rule for event in events if event.rule not in stunts_of(state.rules))
    landings = (entry.command for entry in history.entries if isinstance(entry.command, Land))
    times.update(stunt.name for landing in landings for stunt in declared(state.rules, landing.stunts))
    times["pod.drop"] = sum(
        isinstance(event, CameDown) and state.craft[event.actor].kind != "ship" for event in events
    )
    return times


def _piloted(state: Skirmish, event: CameDown) -> bool:
    """Whether it came of a landing check, as a pod's fall and the return after an overshoot do not."""
    return state.craft[event.actor].kind == "ship" and event.rule != "landing.return"
