"""`hotlz odds ram`."""

from dataclasses import asdict

import click

from sim.files.scenario import parse_scenario
from sim.games.fleet.api import BARE, CLASSES, ram_odds
from sim.terminal import options
from sim.terminal.commands import Commands
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show, table
from sim.words import count

CLASS = click.IntRange(min(CLASSES), max(CLASSES))


@click.command()
@click.option(
    "--class",
    "size",
    type=CLASS,
    required=True,
    metavar="N",
    help="The rammer's: 1 is a lone fighter, 8 a dreadnought.",
)
@click.option("--target-class", "target_size", type=CLASS, required=True, metavar="N", help="The target's.")
@options.common
def ram(size: int, target_size: int, options: Options, as_json: bool) -> None:
    """What a ram that connects does to two undamaged starships."""
    scenario = parse_scenario('game = "fleet"', BARE.name, options)  # house rules may change the ships
    found = ram_odds(scenario, class_=size, target_class=target_size)
    ships = {
        f"Rammer ({CLASSES[size].name})": found.rammer,
        f"Target ({CLASSES[target_size].name})": found.target,
    }
    ignores = ""
    if size != target_size:
        results = scenario.rules.values["ram_larger_ignores"]
        ignores = f"The larger ship ignores a critical result of {results}"
    rows = (
        (name, f"{each.damage_dice}d6", count(each.critical_rolls, "roll")) for name, each in ships.items()
    )
    show(
        as_json,
        asdict(found),
        heading(f"Class {size} rams class {target_size}", ignores),
        table(("Ship", "Damage taken", "Critical chart"), rows),
        chances(
            "Down to 0 hull: one roll more",
            ((name, each.zero_hull, "warning") for name, each in ships.items()),
        ),
        chances("Explodes", ((name, each.explodes, "harm") for name, each in ships.items())),
    )


COMMANDS = Commands(odds=(ram,))
