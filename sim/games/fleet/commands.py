"""`hotlz odds ram`."""

import click

from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules.ships import DESIGNS, STOCK_RULES, Ship
from sim.terminal import options
from sim.terminal.commands import Commands
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show, table
from sim.words import count

CLASSES = {design.size: design for design in DESIGNS.values() if design.fighters == 1}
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
    rules = STOCK_RULES.changed(options)
    rammer = Ship.new(CLASSES[size].name, side=0, design=CLASSES[size], su=1)
    target = Ship.new(CLASSES[target_size].name, side=1, design=CLASSES[target_size], su=1)
    found = {"rammer": collision_odds(rules, rammer, target), "target": collision_odds(rules, target, rammer)}
    names = {"rammer": f"Rammer ({rammer.name})", "target": f"Target ({target.name})"}
    facts = {
        who: {
            "damage_dice": each.dice,
            "critical_rolls": each.rolls,
            "explodes": float(each.harm.destroyed),
            "zero_hull": float(each.harm.zero_hull),
        }
        for who, each in found.items()
    }
    ignores = ""
    if size != target_size:
        ignores = f"The larger ship ignores a critical result of {rules.ram_larger_ignores}"
    rows = ((names[who], f"{each.dice}d6", count(each.rolls, "roll")) for who, each in found.items())
    show(
        as_json,
        facts,
        heading(f"Class {size} rams class {target_size}", ignores),
        table(("Ship", "Damage taken", "Critical chart"), rows),
        chances(
            "Down to 0 hull: one roll more",
            ((names[who], each.harm.zero_hull, "warning") for who, each in found.items()),
        ),
        chances("Explodes", ((names[who], each.harm.destroyed, "harm") for who, each in found.items())),
    )


COMMANDS = Commands(odds=(ram,))
