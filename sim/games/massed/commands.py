"""`hotlz odds suppression`."""

from dataclasses import asdict, replace

import click

from sim.games.massed.api import BARE, MOST, suppression_odds
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.terminal import options
from sim.terminal.commands import Commands
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show, table
from sim.words import count, percent, signed

SOME = click.IntRange(1, MOST)
ANY = click.IntRange(0, MOST)


@click.command()
@click.option("--models", type=SOME, required=True, metavar="N", help="In the target.")
@click.option("--attack-dice", type=ANY, required=True, metavar="N", help="Aimed at it by one unit.")
@click.option("--counters", type=ANY, default=0, metavar="N", help="Already on it.")
@click.option("--fresh", type=ANY, default=0, metavar="N", help="Of those, gained this turn.")
@click.option("--firers", type=ANY, default=0, metavar="N", help="Units that have shot at it this turn.")
@click.option("--armoured", "--armored", is_flag=True, help="Over half of its stands have a save.")
@click.option("--save-modifier", type=click.IntRange(-6, 6), default=0, metavar="N", help="The weapon's.")
@click.option("--morale", type=click.IntRange(1, 6), default=4, metavar="N", help="The target's: 4 is 4+.")
@options.common
def suppression(
    models: int, attack_dice: int, counters: int, fresh: int, firers: int, armoured: bool,
    save_modifier: int, morale: int, options: Options, as_json: bool,
) -> None:  # fmt: skip
    """What one attack in a massed battle does to its target, casualties aside."""
    found = suppression_odds(
        replace(BARE, rules=options.over(BARE.rules)),
        models=models,
        attack_dice=attack_dice,
        counters=counters,
        fresh=fresh,
        firers=firers,
        armoured=armoured,
        save_modifier=save_modifier,
        morale=morale,
    )
    after = f"{found.counters} (one more)" if found.gained else str(found.counters)
    figures = [
        ("Dice needed", "suppression is off" if found.needed is None else str(found.needed)),
        ("Dice that count", f"{found.counted:g}"),
        ("Counters afterwards", after),
        ("Morale modifier", signed(found.morale_modifier)),
    ]
    if found.keeps < 1:
        figures.append(("Move and dice that it keeps", percent(found.keeps, 0)))
    show(
        as_json,
        asdict(found),
        heading(
            f"{dice_of(attack_dice)} at {count(models, 'armoured model' if armoured else 'model')}",
            f"Save modifier {signed(save_modifier)}, morale {morale}+, {count(counters, 'counter')} before",
        ),
        table(("The attack", ""), figures),
        chances(
            "The target",
            [
                ("May move and shoot", found.may_act, "good"),
                ("Is clear after the end phase", found.recovers, "plain"),
            ],
        ),
    )


COMMANDS = Commands(odds=(suppression,))
