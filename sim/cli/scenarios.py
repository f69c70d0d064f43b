"""The commands that look at a scenario: `scenarios`, `check` and `render`."""

from pathlib import Path

import click
from rich.table import Column

from sim.campaign.finding import names_campaign, own_campaign_listings, shipped_campaigns
from sim.catalogue import box_of, boxes, game_of
from sim.cli.playing import refuse_gangs
from sim.errors import BadInput, BrokenFile
from sim.files.house import house_files
from sim.files.outputs import PICTURE, check_outputs
from sim.files.save import describe, is_save
from sim.files.scenario import find_scenario, load_scenario, own_listings, shipped_scenarios
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import heading, show, table, words
from sim.terminal.writing import PIXELS, write_picture
from sim.words import count, listed


@click.command()
@options.as_json
def scenarios(as_json: bool) -> None:
    """List the shipped scenarios, campaigns and house-rule files, and your own."""
    found, own = shipped_scenarios(), own_listings()
    listing = table(
        (Column("Id", no_wrap=True, style="bold"), "Game", "Name"),
        (
            (each.id, each.game, f"{each.name} (your own)" if each in own else each.name)
            for each in (*found, *own)
        ),
    )
    facts = {
        key: [each._asdict() | {"path": str(each.path)} for each in them]
        for key, them in (("scenarios", found), ("own", own))
    }
    house = house_files()
    facts["house"] = [each._asdict() | {"path": str(each.path)} for each in house]
    campaigns = shipped_campaigns()
    own_campaigns = own_campaign_listings()
    for key, wars in ("campaigns", campaigns), ("own_campaigns", own_campaigns):
        facts[key] = [each._asdict() | {"path": str(each.path)} for each in wars]
    rows = [
        (each.id, str(len(each.battles)), f"{each.name} (your own)" if each in own_campaigns else each.name)
        for each in (*campaigns, *own_campaigns)
    ]
    show(
        as_json,
        facts,
        listing,
        table((Column("Campaign", no_wrap=True, style="bold"), "Battles", "Name"), rows) if rows else None,
        words(f"To start one: hotlz play {found[0].id}", "dim"),
        words(f"House rules, for --house: {', '.join(each.id for each in house)}", "dim"),
    )


@click.command()
@options.scenario
@options.gang
@options.common
def check(source: str, gangs: tuple[str, ...], options: Options, as_json: bool) -> None:
    """List every fault in a scenario, a campaign, a gang file or a scene."""
    from sim.cli.campaigns import check_campaign, check_campaign_save
    from sim.scenes.reading import load_scene, names_scene

    try:
        if names_campaign(source):
            check_campaign(source, options, gangs, as_json)
            return
        if gangs:
            refuse_gangs(source)
        if is_save(source) and describe(source).battle:
            if options or options.house:
                raise BadInput("A saved game keeps its own rules, so leave out --rule and --house.")
            check_campaign_save(Path(source), as_json)
            return
        if names_scene(source):
            if options or options.house:
                raise BadInput("A scene has its own rules, so leave out --rule and --house.")
            scene = load_scene(source)
            about = f"A scene of {count(len(scene.captions), 'caption')}"
            facts = {"ok": True, "faults": [], "name": scene.title, "rules": scene.rules}
            show(as_json, facts, heading(f"{scene.title}: no faults", about))
            return
        for box in boxes():
            if force := box.checked_force(Path(source)):
                name, about = force
                show(as_json, {"ok": True, "faults": [], "name": name}, heading(f"{name}: no faults", about))
                return
        scenario = load_scenario(source, options)
        if (board := getattr(scenario, "table", None)) and board.picture:
            from sim.images import open_picture

            open_picture(Path(board.picture), f"{source}: table: picture: {Path(board.picture).name}")
    except BrokenFile as broken:
        show(as_json, {"ok": False, "faults": broken.faults})
        raise
    game = game_of(scenario)
    state, pieces = game.state.of(scenario), len(board.pieces) if board else 0
    sides = [(side.name, game.tally(state, index).forces) for index, side in enumerate(state.sides)]
    playable = len(sides) == 2
    size = ""
    if board:
        levels = count(len(board.levels), "level")
        size = f", {board.width:g} by {board.depth:g}, {count(pieces, 'piece')} on {levels}"
    show(
        as_json,
        {
            "ok": True,
            "faults": [],
            "name": scenario.name,
            "pieces": pieces,
            "playable": playable,
            "house": scenario.house_names,
        },
        heading(f"{scenario.name}: no faults", box_of(scenario).title + size),
        words(f"House rules: {listed(scenario.house_names)}") if scenario.house else None,
        table(("Side", "Forces"), sides) if sides else None,
        None if playable else "It can be looked at, but a game needs two sides.",
    )


@click.command()
@options.scenario
@click.option("-o", "--output", required=True, type=options.FILE, metavar="FILE.png", help="Where to write.")
@options.force
@options.common
def render(source: str, output: Path, force: bool, options: Options, as_json: bool) -> None:
    """Draw a scenario's table."""
    from sim.draw.pictures import picture_of

    check_outputs({PICTURE: output}, [find_scenario(source)], force=force)
    scenario = load_scenario(source, options)
    write_picture(output, picture_of(game_of(scenario).state.of(scenario), PIXELS))
    show(as_json, {"output": str(output)}, f"Wrote {output}")
