"""The options that the skirmish's commands share."""

import click

from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.terminal.options import FILE, finite, force, position, scenario, together
from sim.words import listed

STUNT_HELP = f"Any of {listed(stunts_of(STOCK_RULES))}, or one of the scenario's or the house rules'."
pilot_options = together(
    click.option("--ld", type=int, metavar="N", help="The pilot's Leadership."),
    click.option("--stunt", "stunts", multiple=True, metavar="NAME", help=STUNT_HELP),
)
shot_options = together(
    click.option("--weapon", metavar="NAME", help="lance, barrage, torpedo, or one of the scenario's."),
    click.option("--targeting", type=int, metavar="N", help="The HQ ship's Targeting."),
    click.option("--deviation", type=int, metavar="N", help="Its usual dice of scatter. 0 with no weapon."),
    click.option("--radius", type=finite, metavar="R", help="Blast radius. 1.5 with no weapon."),
)
landing_options = together(
    scenario,
    click.option(
        "--at", required=True, type=position, metavar="X,Y[,Z]", help="The LZ. X,Y is the highest surface."
    ),
    pilot_options,
)
strike_options = together(
    scenario,
    click.option("--at", required=True, type=position, metavar="X,Y", help="The aim point."),
    shot_options,
)
side_option = click.option("--side", metavar="NAME", help="Whose it is. The first side's if left out.")
output_options = together(
    click.option("--png", type=FILE, help="Draw the figure as a picture."),
    click.option("--svg", type=FILE, help="Draw the figure as vectors."),
    click.option("--light", is_flag=True, help="Draw it on white, for print."),
    click.option("--csv", type=FILE, help="Write the numbers for a spreadsheet."),
    force,
)
