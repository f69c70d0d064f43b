"""`hotlz battle`: two gangs, a table and a mission."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.errors import BadInput
from sim.files import given
from sim.files.atomic import write_whole
from sim.files.outputs import SCENARIO, check_outputs
from sim.files.scenario import find_scenario, parse_scenario
from sim.games.skirmish.rules.scenario import Scenario, skirmish
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import COLOURS, heading, show, words
from sim.words import listed

if TYPE_CHECKING:  # these are slow to load, and few commands need them
    from sim.games.skirmish.files.gangs import Gang


@click.command()
@click.argument("sources", metavar="GANG GANG", nargs=2)
@click.option("--table", metavar="SCENARIO", help="Fight on this skirmish's table. A new one if left out.")
@click.option(
    "--mission", "called", metavar="NAME", help="hot-insertion (the usual), extraction, meeting or a file."
)
@click.option(
    "--seed", type=int, metavar="N", help="Fixes a new table and the dice. Drawn at random if left out."
)
@click.option(
    "-o", "--output", type=options.FILE, metavar="SCENARIO.toml", help="Write it, and open no window."
)
@options.force
@options.common
def battle(
    sources: tuple[str, str], table: str | None, called: str | None, seed: int | None,
    output: Path | None, force: bool, options: Options, as_json: bool,
) -> None:  # fmt: skip
    """Set two gangs against each other. Each is a gang file, a roster, or a name in the library."""
    from sim.files import pictures
    from sim.games.skirmish.files import battles, missions

    gangs = [_gang(each) for each in sources]
    mission = missions.load_mission(called) if called else missions.shipped_missions()[0]
    seed = given.seed(seed)
    field = battles.field_of(table) if table else battles.generated_field(seed)
    if output:
        reads = [*map(Path, sources), *(each.path for each in gangs), mission.path]
        check_outputs({SCENARIO: output}, [*reads, find_scenario(table) if table else None], force=force)
        if output.exists() and not force:
            raise BadInput(f"{output}: The file exists. Give the output another name, or add --force.")
    made = battles.battle(gangs, field, mission, options, whole=bool(output))
    scenario = skirmish(parse_scenario(made.text, field.label, {} if output else options))
    notes = list(made.notes)
    if output:
        write_whole(output, pictures.beside(made.text, field.folder, output).encode())
        notes += _not_written(options)
    facts = {"output": str(output) if output else None, "mission": mission.name, "seed": seed}
    show(
        as_json,
        {**facts, "sides": _sides(scenario), "fighters": len(scenario.fighters), "notes": notes},
        heading(f"Wrote {output}" if output else scenario.name, made.found),
        words("\n".join(notes), COLOURS["warning"]) if notes else None,
    )
    if not output:
        from sim.window.launch import run

        run(scenario=scenario, seed=seed)


def _gang(source: str) -> "Gang":
    from sim.games.skirmish.files.battles import is_roster
    from sim.games.skirmish.files.gangs import load_gang, parse_gang
    from sim.games.skirmish.files.imports.gang import gang_text

    if is_roster(Path(source)):
        return parse_gang(gang_text(Path(source)), source)
    return load_gang(source)


def _not_written(options: Options) -> list[str]:
    """A note on any house rules in Python, which no scenario can hold."""
    rest = [f"--house {each.file}" for each in options.house if each.swaps]
    return [f"A scenario holds no Python. Give {listed(rest)} again to play it."] if rest else []


def _sides(scenario: Scenario) -> list[dict[str, object]]:
    sides: list[dict[str, object]] = []
    for index, side in enumerate(scenario.sides):
        places = [each.place for each in scenario.fighters if each.side == index]
        starts = {
            "table": places.count("table"),
            "aboard": places.count("aboard"),
            "reserve": places.count("hq"),
        }
        sides.append({"name": side.name, **starts})
    return sides
