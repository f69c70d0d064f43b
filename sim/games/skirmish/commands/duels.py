"""`hotlz odds` for a shot and for a fight."""

import click

from sim.engine.events import Tone
from sim.files.numbers import with_numbers
from sim.games.skirmish.api import BARE, cover_named
from sim.games.skirmish.files.duel import Ganger, duel, firing_range, under
from sim.games.skirmish.odds.duel import OutOfRange, attack_of, duel_shot, round_of
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.shooting.aiming import Shot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import chances, heading, show
from sim.words import inches, listed

skill_options = options.together(
    click.option("--skill", "skills", multiple=True, metavar="NAME", help="The attacker's. Repeatable."),
    click.option("--target-skill", "target_skills", multiple=True, metavar="NAME", help="Repeatable."),
)


@click.command()
@click.option("--weapon", required=True, metavar="NAME", help="A stock gun or grenade, or a house rule's.")
@click.option(
    "--range", "apart", required=True, type=options.finite, metavar="N", help="Inches between bases."
)
@click.option("--mode", metavar="NAME", help="A mode or a load, such as full-power or krak-missile.")
@click.option("--bs", type=int, metavar="N", help="The attacker's Ballistic Skill.")
@click.option("--cover", metavar="partial|full", help="The target's. In the open if left out.")
@click.option("--armour", metavar="NAME", help="The target's.")
@click.option("--wargear", multiple=True, metavar="NAME", help="The attacker's, such as a sight. Repeatable.")
@skill_options
@options.common
def shot(
    weapon: str, apart: float, mode: str | None, bs: int | None, cover: str | None, armour: str | None,
    wargear: tuple[str, ...], skills: tuple[str, ...], target_skills: tuple[str, ...], options: Options,
    as_json: bool,
) -> None:  # fmt: skip
    """What one ganger's shooting does to another."""
    attacker = Ganger([weapon], skills, wargear, bs=bs)
    target = Ganger(skills=target_skills, armour=armour)
    pair = with_numbers(firing_range(under(BARE, options), attacker, target, apart, mode), options)
    lined_up = duel_shot(pair, mode, cover_named(cover))
    odds = attack_of(pair, lined_up)
    outcomes: list[tuple[str, float, Tone]] = [
        ("Hit at least once", odds.hit, "plain"),
        ("Left pinned", odds.pinned, "warning"),
        ("Wounded, or worse", odds.wounded, "warning"),
        ("Down", odds.down, "harm"),
        ("Out of action", odds.out, "harm"),
    ]
    gun = pair.fighters[0].weapons[0] if isinstance(lined_up, OutOfRange) else lined_up.weapon
    show(
        as_json,
        odds._asdict(),
        heading(f"{gun.label.capitalize()} at {inches(apart)}", _to_hit(lined_up)),
        chances("The target is", outcomes),
        _not_played(*pair.fighters),
    )


@click.command()
@click.option("--weapon", "weapons", multiple=True, metavar="NAME", help="Beside a knife. Repeatable.")
@click.option("--target-weapon", "target_weapons", multiple=True, metavar="NAME", help="Repeatable.")
@click.option("--charging", is_flag=True, help="The attacker charged this turn.")
@skill_options
@options.common
def fight(
    weapons: tuple[str, ...], target_weapons: tuple[str, ...], charging: bool, skills: tuple[str, ...],
    target_skills: tuple[str, ...], options: Options, as_json: bool,
) -> None:  # fmt: skip
    """Who wins one round of hand-to-hand between two gangers."""
    pair = duel(under(BARE, options), Ganger(weapons, skills), Ganger(target_weapons, target_skills))
    pair = with_numbers(pair, options)
    odds = round_of(pair, charging)
    attacker, target = pair.fighters
    outcomes: list[tuple[str, float, Tone]] = [
        ("Wins", odds.wins, "good"),
        ("Draws", odds.draws, "plain"),
        ("Loses", odds.loses, "harm"),
    ]
    show(
        as_json,
        odds._asdict(),
        heading("A charge" if charging else "One round", f"With {_kit(attacker)}, against {_kit(target)}"),
        chances("The attacker", outcomes),
        _not_played(attacker, target),
    )


def _to_hit(shot: Shot | OutOfRange) -> str:
    if isinstance(shot, OutOfRange):
        return shot.why
    if shot.weapon.template:
        return "A template has no roll to hit"
    parts = [f"Needs {shot.needs}: {shot.base} for BS {shot.shooter.bs}", *map(str, shot.modifiers)]
    if shot.further:
        parts.append(f"{len(shot.in_turn)} shots for {shot.skill}")
    return ", ".join(parts)


def _kit(fighter: Fighter) -> str:
    return listed([*(each.name for each in fighter.weapons), *(each.title for each in fighter.skills)])


def _not_played(*fighters: Fighter) -> str | None:
    names = dict.fromkeys(each.title for fighter in fighters for each in fighter.traits if not each.played)
    return f"Not played: {listed(names)}." if names else None
