"""`hotlz roll`: the engine's own events, step by step, for a referee at a real table."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Any, TypeVar

import click
from rich.table import Column
from rich.text import Text

from sim.dice.sources import MISFIRE, Scripted, Seeded, check_faces, faces_of
from sim.engine.events import Event
from sim.files import given
from sim.files.scenario import load_scenario
from sim.games.skirmish.api import landing_trial, strike_trial, strip_heading
from sim.games.skirmish.commands.headings import landing_heading, strike_heading, where
from sim.games.skirmish.commands.odds import heading_option
from sim.games.skirmish.commands.options import landing_options, strike_options
from sim.games.skirmish.odds.trial import trial_landing, trial_strike
from sim.games.skirmish.rules.events.support import CameDown, Caught, MishapRolled, Struck
from sim.games.skirmish.rules.settings import Rules
from sim.orbit.events import Aimed, Scattered
from sim.orbit.scattering import die_sides
from sim.table.terrain import Point, Spot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import COLOURS, coordinates, show, table, words
from sim.words import listed

E = TypeVar("E", bound=Event)


def faces(text: str) -> tuple[int, ...]:
    """Faces as people type them. Each is checked against the die that it turns out to be for."""
    parts = re.findall(r"[^\s,]+|(?<=,)\s*(?=,)", text.lower().replace("−", "-").strip("()[] \t"))
    numbers = [str(MISFIRE) if part in ("m", "misfire") else part for part in parts]
    if not all(re.fullmatch(r"-?[0-9]{1,9}", number) for number in numbers):
        raise ValueError(f"{text!r} is not a list of die faces, like 5,6,2.")
    return tuple(map(int, numbers))


dice_options = options.together(
    click.option(
        "--dice", type=faces, default="", metavar="5,6,...",
        help="Faces, in the order rolled. An artillery die's are 2, 4, 6, 8, 10, and M or 0 for a misfire.",
    ),
    click.option(
        "--bearing", type=options.finite, metavar="DEG", multiple=True,
        help="Of the scatter, clockwise from north. With clock directions, the nearest is taken. "
        "Repeat it for several blasts.",
    ),
    options.seed,
)  # fmt: skip


class Hand(Scripted):
    """The referee's dice, and then the seed's."""

    def __init__(self, dice: tuple[int, ...], bearing: tuple[float, ...], seed: int | None) -> None:
        self.seed = given.seed(seed)
        super().__init__(dice, bearing, Seeded(self.seed))


@click.group()
def roll() -> None:
    """Resolve one landing or strike, step by step."""


@roll.command()
@landing_options
@dice_options
@options.common
def landing(
    source: str, at: Point | Spot, ld: int | None, stunts: tuple[str, ...], options: Options, as_json: bool,
    dice: tuple[int, ...], bearing: tuple[float, ...], seed: int | None,
) -> None:  # fmt: skip
    """Land a drop ship.

    The dice go to the check, any mishap die, any hit die, the deviation, and then pot shots or crash damage.
    """
    state, ship = landing_trial(load_scenario(source, options), ld)
    hand = Hand(dice, bearing[-1:], seed)
    outcome = trial_landing(state, ship, at, stunts, hand)
    events = outcome.events
    wrecked = outcome.state.craft[ship.name].stage in ("wrecked", "lost")
    check = _first(Aimed, events)
    mishap = _first(MishapRolled, events)
    down = _first(CameDown, events)
    assert check and check.roll
    facts = {"total": check.roll.total, "deviation_dice": check.dice, "mishap": mishap and mishap.mishap}
    position: Point | Spot | None = None
    if down is None:
        ending = f"{ship.name} stays aloft."
    elif down.outcome == "overshoot":
        position = down.at[:2]
        ending = f"{ship.name} crosses the edge at {coordinates(down.at)}."
    else:
        position = down.at
        ending = f"{ship.name} ends up at {where(state, down.at)}."
    result = {"outcome": down.outcome if down else "obstructed", "position": position, "wrecked": wrecked}
    if wrecked:
        ending += " It is wrecked."
    _tell(
        as_json,
        facts | result,
        landing_heading(state, ship, check.aim, stunts),
        events,
        ending,
        hand,
        state.rules,
    )


@roll.command()
@strike_options
@heading_option
@dice_options
@options.common
def strike(
    source: str, at: Point | Spot, heading: float, dice: tuple[int, ...], bearing: tuple[float, ...],
    seed: int | None, options: Options, as_json: bool, **shot: Any,
) -> None:  # fmt: skip
    """Fire a support weapon, with no comms, travel or ammo roll.

    The dice go to targeting; for each blast, to any hit die, the scatter, and partial hits in the scenario's
    order; and then to wounds.
    """
    state, weapon = strike_trial(load_scenario(source, options), **shot)
    hand = Hand(dice, bearing[-weapon.blasts :], seed)
    heading = strip_heading(heading)
    events = trial_strike(state, weapon, given.point(at), hand, heading).events
    bursts = [each for each in events if isinstance(each, Struck) and each.orbital]
    hit = list(
        dict.fromkeys(each.target for each in events if isinstance(each, Caught) and each.fate == "hit")
    )
    facts = {
        "position": bursts[0].at,
        "positions": [each.at for each in bursts],
        "hit": [name for name in hit if name in state.fighters],
        "ships_hit": [name for name in hit if name in state.craft],
    }
    places = [where(state, each.at) for each in bursts if each.at]
    if places:
        ending = f"Bursts at {'; at '.join(places)}, and hits {listed(hit) or 'no one'}."
    else:
        ending = f"Falls off the table, at {'; at '.join(coordinates(each.end) for each in bursts)}."
    _tell(
        as_json,
        facts,
        strike_heading(state, weapon, bursts[0].aim, heading),
        events,
        ending,
        hand,
        state.rules,
    )


def _first(kind: type[E], events: list[Event]) -> E | None:
    return next((each for each in events if isinstance(each, kind)), None)


def _scatter(events: list[Event]) -> Scattered | None:
    """How it scattered, if it did. A pot shot that misses may scatter too, but under another rule."""
    first_fall = takewhile(lambda each: not isinstance(each, Struck), events)
    scatters = (each for each in first_fall if isinstance(each, Scattered))
    return next((each for each in scatters if each.rule == "scatter.direction"), None)


def _tell(
    as_json: bool,
    facts: Mapping[str, object],
    title: Text,
    events: list[Event],
    ending: str,
    hand: Hand,
    rules: Rules,
) -> None:
    steps = [each for each in events if each.line.title]
    scatter = _scatter(events)
    common = {
        "distance": scatter.distance if scatter else 0,
        "bearing": scatter and scatter.bearing,
        "seed": hand.seed,
        "unused_dice": hand.faces_left,
        "steps": [_step(each) for each in steps],
    }
    notes = []
    if hand.faces_left:
        _check_spare(hand.faces_left, rules)
        notes.append(f"Dice left unused: {', '.join(map(str, hand.faces_left))}.")
    if hand.bearings_left:
        notes.append(
            "The bearing was not needed."
            if len(hand.bearings_left) == 1
            else "Some bearings were not needed."
        )
    notes.append(f"Any roll that was not given came from --seed {hand.seed}.")
    rows = (
        (
            words(each.line.title, "bold"),
            _dice(each),
            words(each.line.verdict, COLOURS[each.line.tone]),
            each.line.text,
        )
        for each in steps
    )
    columns = "Step", Column("Dice", max_width=15), "Result", "How"
    footer = Text("\n").join([words(ending, "bold"), *(words(note, "dim") for note in notes)])
    show(as_json, {**facts, **common}, title, table(columns, rows), footer)


def _check_spare(spare: list[int], rules: Rules) -> None:
    """A face that was not needed must still be one that a d6 or the scatter die has."""
    check_faces(face for face in spare if face not in faces_of(die_sides(rules)))


def _step(event: Event) -> dict[str, object]:
    line = event.line
    told = {"rule": event.rule, "title": line.title, "verdict": line.verdict, "text": line.text}
    return told | {"dice": event.roll.faces if event.roll else ()}


def _dice(event: Event) -> Text:
    return words(" ".join(f"[{face}]" for face in (event.roll.faces if event.roll else ())), "bold")
