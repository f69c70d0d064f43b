"""The commands that write a scenario or a gang: `import` and `generate`."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sim.errors import BadInput
from sim.files import values
from sim.files.atomic import write_whole
from sim.files.kinds import MAPS
from sim.files.outputs import PICTURE, SCENARIO, check_outputs
from sim.files.scenario import find_scenario, load_scenario, parse_scenario
from sim.games.skirmish.rules.scenario import skirmish
from sim.terminal import options
from sim.terminal.printing import COLOURS, heading, show, words
from sim.words import plain

if TYPE_CHECKING:  # Pillow and tomlkit are slow to load, and no other command needs them
    from sim.games.skirmish.files.imports.gang import Imported
    from sim.games.skirmish.files.imports.made import Made
    from sim.games.skirmish.files.imports.recruits import Roster

T = TypeVar("T")


@click.command("import")
@click.argument("source", metavar="FILE", type=options.FILE)
@click.option("-o", "--output", type=options.FILE, metavar="OUT.toml", help="Where to write it.")
@click.option(
    "--gang", is_flag=True, help="Make a roster a gang file: in your library, unless there is an -o."
)
@click.option("--into", metavar="SCENARIO", help="Add to this one: in place, unless there is an -o.")
@click.option("--side", metavar="NAME", help="A roster's side, old or new.")
@click.option("--replace", is_flag=True, help="A roster takes the places and seats of --side's gang.")
@click.option(
    "--means",
    multiple=True,
    metavar="WORD=NAME",
    help="What an unknown word is: a name in the kit, `new` for a new weapon, or `card` for not played.",
)
@click.option("--encoding", metavar="NAME", help="A roster's, if its letters come out wrong.")
@click.option("--scale", metavar="INCHES", help="The side of a map's cell. 1 by default.")
@click.option("--wall-height", metavar="INCHES", help="Of a map's walls and doors. 3 by default.")
@options.force
@options.as_json
def bring_in(
    source: Path, output: Path | None, into: str | None, side: str | None, replace: bool,
    gang: bool, means: tuple[str, ...], encoding: str | None, scale: str | None, wall_height: str | None,
    force: bool, as_json: bool,
) -> None:  # fmt: skip
    """Turn a roster (a spreadsheet or YakTribe's XML) into a gang or a scenario, or a map into a scenario."""
    from sim.files import pictures
    from sim.games.skirmish.files.imports import roster, sheet, vtt

    is_map = source.suffix.lower() in MAPS
    # Read first: what is wrong with the file itself matters more than which options suit it.
    found = vtt.read_map(source) if is_map else sheet.read_roster(source, encoding)
    others: dict[str, object] = {"scale": scale, "wall-height": wall_height}
    if is_map:
        others = {"side": side, "replace": replace, "encoding": encoding, "gang": gang, "means": means}
    if option := next(filter(others.get, others), None):
        raise BadInput(f"--{option} is for a {'roster' if is_map else 'map'}, which {source} is not.")
    meant = _meanings(means)
    if gang and not isinstance(found, vtt.Map):
        if into or side or replace:
            raise BadInput("--gang makes a gang file, so it takes no --into, --side or --replace.")
        _write_gang(found, meant, output, force, as_json)
        return
    old = skirmish(load_scenario(into)) if into else None
    own = Path(into) if into and Path(into).is_file() else None
    output = output or own
    if output is None:
        why = f"{into} is not a file here, so it is not changed in place. " if into else ""
        other = "" if is_map or into else " Or add --gang, to keep the gang in your library."
        raise BadInput(f"{why}Say where to write the scenario, with -o OUT.toml.{other}")
    _spare(output, force, reads=[source, find_scenario(into) if into else None], updating=own)
    in_place = own is not None and output.exists() and output.samefile(own)
    if in_place and is_map and not force and old and (old.table.pieces or old.table.ground):
        raise BadInput(
            f"{output}: The map would replace its terrain. Add --force, or write it elsewhere with -o."
        )
    text = old.source if old else None
    not_played = []
    if isinstance(found, vtt.Map):
        cell = _read("scale", scale, vtt.read_scale, vtt.SCALE)
        height = _read("wall-height", wall_height, vtt.read_height, vtt.WALL_HEIGHT)
        picture = pictures.place_for(found.picture, output) if found.picture else None
        made = vtt.with_map(found, text, picture.name if picture else "", cell, height)
        if picture and not picture.exists():  # one that is there already is this very picture
            check_outputs({PICTURE: picture}, force=force)
            write_whole(picture, found.picture)
    else:
        joined = roster.with_roster(found, text, side, replace, meant)
        _refuse_open_questions(joined, meant, source)
        not_played = joined.not_played
        made = joined.made
        made = made._replace(text=pictures.beside(made.text, own.parent if own else None, output))
    _write(made, output, as_json, not_played=not_played)


def _meanings(given: Iterable[str]) -> dict[str, str]:
    meant = {}
    for each in given:
        word, _, name = each.rpartition("=")
        if not word.strip() or not name.strip():
            raise BadInput(f'--means takes WORD=NAME, such as "Lazgun=lasgun", and not {values.shown(each)}.')
        meant[plain(word)] = name.strip().casefold()
    return meant


def _refuse_open_questions(gang: "Imported", meant: dict[str, str], source: Path) -> None:
    from sim.games.skirmish.files.imports.unknown import refuse_unanswered

    unknown = {each.key: each.word for each in gang.unknown}
    for word in meant:
        if word not in unknown:
            fault = values.unknown("unknown word of the roster", word, unknown.values())
            raise BadInput(f"--means: {fault}")
    refuse_unanswered(gang.unknown, str(source))


def _write_gang(
    roster: "Roster", meant: dict[str, str], output: Path | None, force: bool, as_json: bool
) -> None:
    from sim.games.skirmish.files.gangs import is_gang_file
    from sim.games.skirmish.files.imports.gang import as_gang, is_as_imported, shelve

    gang = as_gang(roster, meant)
    _refuse_open_questions(gang, meant, roster.path)
    made = gang.made
    if output is None:
        output = shelve(made.text)
        made = made._replace(found=f"{made.found} It is in your library, as {output.stem}.")
    else:
        earlier = output if output.is_file() and is_as_imported(output) else None
        if not earlier and not force and output.is_file() and is_gang_file(output):
            raise BadInput(
                f"{output}: That gang has been edited. Give the output another name, or add --force."
            )
        _spare(output, force, reads=[roster.path], updating=earlier)
        write_whole(output, made.text.encode())
    facts = {"picture": None, "pieces": 0, "fighters": len(gang.fighters), "not_played": gang.not_played}
    _tell(made, output, as_json, facts)


@click.command()
@click.option("-o", "--output", required=True, type=options.FILE, metavar="OUT.toml", help="Where to write.")
@click.option("--seed", metavar="N", help="Fixes the table. Drawn at random if left out.")
@click.option("--density", metavar="0..1", help="From open to crowded. 0.6 by default.")
@click.option("--width", metavar="INCHES", help="48 by default.")
@click.option("--depth", metavar="INCHES", help="48 by default.")
@options.force
@options.as_json
def generate(
    output: Path, seed: str | None, density: str | None, width: str | None, depth: str | None,
    force: bool, as_json: bool,
) -> None:  # fmt: skip
    """Make a table from a seed, with two gangs ready to play on it."""
    from sim.games.skirmish.files.generating import (
        DENSITY,
        SEEDS,
        generated,
        read_density,
        read_seed,
        read_side,
    )
    from sim.games.skirmish.files.imports.made import USUAL_SIZE

    number = _read("seed", seed, read_seed, secrets.randbelow(SEEDS))
    size = _read("width", width, read_side, USUAL_SIZE), _read("depth", depth, read_side, USUAL_SIZE)
    _spare(output, force)
    made = generated(None, number, _read("density", density, read_density, DENSITY), size)
    _write(made._replace(found=f"{made.found} Its seed is {number}."), output, as_json, seed=number)


def _read(option: str, given: str | None, read: Callable[[object], T], usual: T) -> T:
    try:
        return usual if given is None else read(given)
    except ValueError as fault:
        raise BadInput(f"--{option}: {fault}") from None


def _spare(
    output: Path, force: bool, reads: Iterable[Path | None] = (), updating: Path | None = None
) -> None:
    """Any file in a new scenario's way is either a scenario or of another kind, so all need force."""
    check_outputs({SCENARIO: output}, reads, force=force, updating=updating)
    if force or not output.exists() or (updating and output.samefile(updating)):
        return
    raise BadInput(f"{output}: The file exists. Give the output another name, or add --force.")


def _write(made: "Made", output: Path, as_json: bool, **facts: object) -> None:
    scenario = skirmish(parse_scenario(made.text, str(output)))
    write_whole(output, made.text.encode())
    table = scenario.table
    facts |= {
        "picture": table.picture or None,
        "pieces": len(table.pieces),
        "fighters": len(scenario.fighters),
    }
    _tell(made, output, as_json, facts)


def _tell(made: "Made", output: Path, as_json: bool, facts: Mapping[str, object]) -> None:
    show(
        as_json,
        {"output": str(output), **facts, "notes": made.notes},
        heading(f"Wrote {output}", made.found),
        words("\n".join(made.notes), COLOURS["warning"]) if made.notes else None,
    )
