"""`hotlz odds` for a landing, a strike, travel and comms."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import click

from sim.engine.events import Tone
from sim.files.scenario import load_scenario
from sim.games.skirmish.api import BARE, call, landing_odds, strike_odds, travel_odds, trip
from sim.games.skirmish.commands.headings import landing_heading, strike_heading
from sim.games.skirmish.commands.options import landing_options, output_options, side_option, strike_options
from sim.games.skirmish.commands.outputs import Outputs
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.scenario import Scenario
from sim.orbit.odds import ScatterOdds
from sim.table.terrain import Point, Spot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show
from sim.words import inches, level

heading_option = click.option(
    "--heading", type=options.finite, default="0", metavar="DEG",
    help="Of a strip, clockwise from north. 0 if left out.",
)  # fmt: skip


@click.command()
@landing_options
@side_option
@output_options
@options.common
def landing(
    source: str, at: Point | Spot, ld: int | None, stunts: tuple[str, ...], side: str | None,
    options: Options, as_json: bool, **files: Any,
) -> None:  # fmt: skip
    """Where a drop ship will end up."""
    outputs = Outputs(**files)
    outputs.check(source)
    found = landing_odds(load_scenario(source, options), at, stunts=stunts, ld=ld, side=side)
    plan = found.plan
    assert plan.ship
    keys = "on_target", "clear", "obstructed", "overshoot", "sloppy", "crash", "mean_distance"
    facts = {key: getattr(found, key) for key in keys}
    outputs.write(found, _rows(found, facts))
    outcomes: list[tuple[str, float, Tone]] = [
        ("On target", found.on_target, "good"),
        ("Off target, clear", found.clear, "plain"),
        ("Off target, obstructed", found.obstructed, "warning"),
        ("Overshoots the table", found.overshoot, "away"),
    ]
    show(
        as_json,
        facts | _scatter(found),
        landing_heading(plan.state, plan.ship, found.aim, stunts),
        chances("Outcome", outcomes),
        chances("Mishap", [("Sloppy approach", found.sloppy, "warning"), ("Crash", found.crash, "harm")]),
        f"Mean deviation {inches(found.mean_distance)}.",
    )


@click.command()
@strike_options
@heading_option
@side_option
@output_options
@options.common
def strike(
    source: str, at: Point | Spot, weapon: str | None, targeting: int | None, deviation: int | None,
    radius: float | None, heading: float, side: str | None, options: Options, as_json: bool, **files: Any,
) -> None:  # fmt: skip
    """Where a strike will burst, and whom it will hit."""
    outputs = Outputs(**files)
    outputs.check(source)
    scenario = load_scenario(source, options)
    found = strike_odds(
        scenario,
        at,
        weapon=weapon,
        targeting=targeting,
        deviation=deviation,
        radius=radius,
        heading=heading,
        side=side,
    )
    state = found.plan.state
    shot = found.plan.load
    assert isinstance(shot, SupportWeapon)
    facts = {
        key: getattr(found, key)
        for key in ("on_target", "off_table", "mean_distance", "any_enemy", "any_friend")
    }
    hits = {
        "hit": {name: chance for name, chance in found.hit.items() if name in state.fighters},
        "ships_hit": found.ships_hit,
        "out": found.out,
    }
    outputs.write(found, _rows(found, facts, level=found.levels, **hits))
    levels = [{"height": height, "probability": chance} for height, chance in found.levels.items()]
    at_risk: list[tuple[str, float, Tone]] = [
        (f"{name} ({state.sides[state.model(name).side].name})", chance, "harm")
        for name, chance in sorted(found.hit.items(), key=lambda each: -each[1])
        if chance
    ]
    taken_out: list[tuple[str, float, Tone]] = [
        (name, chance, "harm")
        for name, chance in sorted(found.out.items(), key=lambda each: -each[1])
        if chance
    ]
    show(
        as_json,
        facts | {"levels": levels} | hits | _scatter(found),
        strike_heading(state, shot, found.aim, found.plan.heading),
        chances(
            "Each blast" if shot.blasts > 1 else "Outcome",
            [("On target", found.on_target, "good"), ("Off the table", found.off_table, "away")],
        ),
        chances("Bursts at", ((level(z).capitalize(), share, "plain") for z, share in found.levels.items())),
        chances("Hits", at_risk) if at_risk else "No one can be hit.",
        chances(
            "Hits at least one", [("Enemy", found.any_enemy, "good"), ("Friend", found.any_friend, "harm")]
        )
        if at_risk
        else None,
        chances("Out of action", taken_out) if taken_out else None,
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
    return replace(BARE, rules=options.over(BARE.rules))


def _scatter(found: ScatterOdds) -> dict[str, object]:
    return {"at": found.aim, "distances": found.distances, "edges": found.edges}


def _rows(
    found: ScatterOdds, facts: Mapping[str, float], **lists: Mapping[Any, float]
) -> Iterator[tuple[str, object, float]]:
    """The spreadsheet's rows of figure, name and value."""
    for key, value in facts.items():
        yield key, "", value
    lists |= {"edge": found.edges, "distance": dict(enumerate(found.distances))}
    for key, entries in lists.items():
        for name, value in entries.items():
            yield key, name, value
