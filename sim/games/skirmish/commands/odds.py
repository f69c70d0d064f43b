"""`hotlz odds` for a landing, a strike, travel and comms."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sim.engine.events import Tone
from sim.files import given
from sim.files.outputs import PICTURE, SHEET, check_outputs
from sim.files.scenario import find_scenario, load_scenario
from sim.games.skirmish.api import BARE, call, landing_trial, strike_trial, travel_odds, trip
from sim.games.skirmish.commands.headings import landing_heading, strike_heading
from sim.games.skirmish.commands.options import landing_options, strike_options
from sim.games.skirmish.odds.scatter import ScatterOdds, landing_odds, strike_odds
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import Point, Spot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show
from sim.terminal.writing import PIXELS, write_csv, write_picture
from sim.words import inches, level


@click.command()
@landing_options
@options.exports
@options.common
def landing(
    source: str, at: Point | Spot, ld: int | None, stunts: tuple[str, ...],
    png: Path | None, csv: Path | None, force: bool, options: Options, as_json: bool,
) -> None:  # fmt: skip
    """Where a drop ship will end up."""
    check_outputs({PICTURE: png, SHEET: csv}, [find_scenario(source)], force=force)
    state, ship = landing_trial(load_scenario(source, options), ld)
    found = landing_odds(state, ship, at, stunts)
    keys = "on_target", "clear", "obstructed", "overshoot", "sloppy", "crash", "mean_distance"
    facts = {key: getattr(found, key) for key in keys}
    _export(state, found, png, csv, facts)
    outcomes: list[tuple[str, float, Tone]] = [
        ("On target", found.on_target, "good"),
        ("Off target, clear", found.clear, "plain"),
        ("Off target, obstructed", found.obstructed, "warning"),
        ("Overshoots the table", found.overshoot, "away"),
    ]
    show(
        as_json,
        facts | _scatter(found),
        landing_heading(state, ship, found.aim, stunts),
        chances("Outcome", outcomes),
        chances("Mishap", [("Sloppy approach", found.sloppy, "warning"), ("Crash", found.crash, "harm")]),
        f"Mean deviation {inches(found.mean_distance)}.",
    )


@click.command()
@strike_options
@options.exports
@options.common
def strike(
    source: str, at: Point | Spot, png: Path | None, csv: Path | None, force: bool, options: Options,
    as_json: bool, **shot: Any,
) -> None:  # fmt: skip
    """Where a strike will burst, and whom it will hit."""
    check_outputs({PICTURE: png, SHEET: csv}, [find_scenario(source)], force=force)
    state, weapon = strike_trial(load_scenario(source, options), **shot)
    found = strike_odds(state, weapon, state.hq(0).targeting, given.point(at))
    facts = {key: getattr(found, key) for key in ("on_target", "off_table", "mean_distance")}
    hits = {
        "hit": {name: chance for name, chance in found.hit.items() if name in state.fighters},
        "ships_hit": {name: chance for name, chance in found.hit.items() if name in state.craft},
    }
    _export(state, found, png, csv, facts, level=found.levels, **hits)
    levels = [{"height": height, "probability": chance} for height, chance in found.levels.items()]
    at_risk: list[tuple[str, float, Tone]] = [
        (f"{name} ({state.sides[state.model(name).side].name})", chance, "harm")
        for name, chance in sorted(found.hit.items(), key=lambda each: -each[1])
        if chance
    ]
    show(
        as_json,
        facts | {"levels": levels} | hits | _scatter(found),
        strike_heading(state, weapon, found.aim),
        chances(
            "Outcome", [("On target", found.on_target, "good"), ("Off the table", found.off_table, "away")]
        ),
        chances("Bursts at", ((level(z).capitalize(), share, "plain") for z, share in found.levels.items())),
        chances("Hits", at_risk) if at_risk else "No one can be hit.",
        f"Mean scatter {inches(found.mean_distance)}.",
    )


@click.command()
@click.option("--time", metavar="N", help="The travel time, or an orbit such as low-orbit.")
@click.option("--speed", type=int, metavar="N", help="The stock drop ship's if left out.")
@options.common
def travel(time: str | None, speed: int | None, options: Options, as_json: bool) -> None:
    """When a craft or a shot will arrive."""
    rules, speed = trip(_bare(options), time, speed)
    arrived = travel_odds(replace(BARE, rules=rules), speed=speed)
    show(
        as_json,
        {"arrived_by": arrived, "time": rules.travel.time, "speed": speed},
        heading(f"Travel time {rules.travel.time} at Speed {speed}", "Roll 1 is in the turn after the call"),
        chances("Arrived by", ((f"Roll {roll}", chance, "good") for roll, chance in enumerate(arrived, 1))),
    )


@click.command()
@click.option("--value", type=int, metavar="N", help="Communications. The stock HQ ship's if left out.")
@click.option("--target", type=int, metavar="N", help="What the roll must reach.")
@options.common
def comms(value: int | None, target: int | None, options: Options, as_json: bool) -> None:
    """Whether a comms roll will get through."""
    check = call(_bare(options), value, target)
    roll = ", ".join([f"{check.dice}d6", *map(str, check.modifiers)])
    show(
        as_json,
        {"success": float(check.chance), "target": check.target},
        heading("Comms roll", f"{roll}, needing {check.target} or more"),
        chances("Outcome", [("Through", check.chance, "good"), ("No answer", 1 - check.chance, "warning")]),
    )


def _bare(options: Options) -> Scenario:
    return replace(BARE, rules=BARE.rules.changed(options))


def _scatter(found: ScatterOdds) -> dict[str, object]:
    return {"at": found.aim, "distances": found.distances, "edges": found.edges}


def _export(
    state: Skirmish, found: ScatterOdds, png: Path | None, csv: Path | None, facts: Mapping[str, float],
    **lists: Mapping[Any, float],
) -> None:  # fmt: skip
    if png:
        from sim.games.skirmish.draw.picture import picture

        write_picture(png, picture(state, PIXELS, odds=found))
    if csv:
        lists |= {"edge": found.edges, "distance": dict(enumerate(found.distances))}
        entries = [(key, name, value) for key, each in lists.items() for name, value in each.items()]
        write_csv(csv, [*((key, "", value) for key, value in facts.items()), *entries])
