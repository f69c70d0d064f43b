"""The exact odds of a shot, a ram or a boarding, in the side panel."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pygame import FRect

from sim.dice.rolls import Check
from sim.draw import theme
from sim.draw.charts import draw_row, draw_shares
from sim.games.fleet.odds import Boarding, Harm, boarding_odds, collision_odds
from sim.games.fleet.rules.boarding import landing_check
from sim.games.fleet.rules.piloting import engages, ram_check
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.window.describe import damage_dice
from sim.window.column import Column
from sim.words import percent

Part = tuple[str, Fraction, theme.Colour]


def show_check(column: Column, check: Check, title: str, against: str = "") -> None:
    column.heading(title, percent(check.chance, 0))
    added = "".join(f", {each}" for each in check.modifiers)
    if added:
        added += ","
    column.text(f"A d20{added} must reach {against}{check.target}.", size=12.5)


def show_parts(column: Column, parts: Sequence[Part]) -> None:
    """Outcomes that add up to 1."""
    draw_shares(column.pen, column.take(22), [(float(chance), colour) for _, chance, colour in parts])
    for label, chance, colour in parts:
        if chance:
            column.figure(label, percent(chance), colour)


def show_spread(column: Column, points: Mapping[int, Fraction], fatal: int) -> None:
    """The chance of each amount of damage. Those of `fatal` or more are picked out."""
    pen = column.pen
    rect = column.take(52)
    amounts = sorted(points)
    pitch = min(28, rect.width / len(amounts))
    tallest = max(map(float, points.values()))
    left = rect.centerx - pitch * len(amounts) / 2
    every = -(-int(pen.width(f"{amounts[-1]:,}", 10.5) + 8) // int(pitch))
    for index, amount in enumerate(amounts):
        tall = max(1, 36 * float(points[amount]) / tallest)
        x = left + pitch * index
        pen.box(
            FRect(x + 1, rect.top + 36 - tall, pitch - 2, tall),
            theme.HIT if amount >= fatal else theme.MUTED,
            2,
        )
        if not index % every:
            pen.text(f"{amount:,}", (x + pitch / 2, rect.bottom - 7), 10.5, theme.MUTED, anchor="center")


def show_shot(
    column: Column, state: Fleet, firer: Ship | Site, target: Ship | Site, odds: tuple[Check, Harm]
) -> None:
    check, harm = odds
    hit = check.chance
    city = isinstance(target, Site) and target.kind == "city"
    show_check(column, check, f"To hit {target.name}", "AC ")
    if isinstance(firer, Ship) and isinstance(target, Ship) and not engages(check):
        column.text(f"It cannot hit, so it would not engage {target.name}.", theme.OBSTRUCTED, 12.5)
    critical = harm.zero_hull - harm.destroyed if isinstance(target, Ship) else Fraction()
    show_parts(
        column,
        [
            ("Emptied" if city else "Destroyed", hit * harm.destroyed, theme.HIT),
            ("At 0 hull, but survives its roll", hit * critical, theme.OBSTRUCTED),
            (
                "Hit, with hull left" if harm.zero_hull else "Hit",
                hit * (1 - harm.destroyed - critical),
                theme.ON_TARGET,
            ),
            ("Missed", 1 - hit, theme.FAINT),
        ],
    )
    if harm.loses_fighter:
        column.tiles(("The wing loses a fighter", percent(hit * harm.loses_fighter), theme.OBSTRUCTED))
    scaled = f" × {state.rules.surface.scale}" if isinstance(target, Site) else ""
    if city:
        scaled += f" × {state.rules.bombardment.deaths}"
    mean = f"{harm.mean:,.0f}" if isinstance(target, Site) else f"{harm.mean:.1f}"
    column.heading(
        "Deaths from a hit" if city else "Damage from a hit",
        f"{damage_dice(state, firer)}{scaled}, mean {mean}",
    )
    show_spread(column, harm.points, target.strength if isinstance(target, Site) else max(1, target.hull))


def show_ram(column: Column, state: Fleet, ship: Ship, target: Ship) -> None:
    rules = state.rules
    pen = column.pen
    check = ram_check(rules, ship.company)
    show_check(column, check, "To connect")
    both = collision_odds(rules, ship, target), collision_odds(rules, target, ship)
    wide = column.rect.width * 0.3
    names = [(each.name, theme.side_ink(each.side)) for each in (ship, target)]
    for index, (name, ink) in enumerate(names):
        pen.text(
            name,
            (column.rect.right - wide * (1 - index), column.y + 11),
            12.5,
            ink,
            bold=True,
            anchor="midright",
            room=wide - 6,
        )
    pen.text("IF IT CONNECTS", column.take(22, 2).midleft, 11.5, theme.MUTED, bold=True)
    rows = {
        "Damage taken": [(f"{each.dice}d6", theme.TEXT) for each in both],
        "Down to 0 hull": [(percent(each.harm.zero_hull), theme.OBSTRUCTED) for each in both],
        "Critical rolls": [(str(each.rolls), theme.TEXT) for each in both],
        "Destroyed": [(percent(each.harm.destroyed), theme.HIT) for each in both],
    }
    for label, cells in rows.items():
        draw_row(pen, column.take(21, 1), label, cells, wide)
    column.heading("Destroyed, counting misses")
    column.tiles(
        *(
            (name, percent(check.chance * each.harm.destroyed), ink)
            for (name, ink), each in zip(names, both, strict=True)
        )
    )
    larger = max(ship, target, key=lambda each: each.size)
    note = f"After a collision {ship.name} cannot fire this round."
    if ship.size != target.size:
        note = f"{larger.name} ignores a critical of {rules.ram_larger_ignores}. {note}"
    column.text(note, theme.MUTED, 12.5)


def show_boarding(column: Column, state: Fleet, ship: Ship, target: Ship, odds: Boarding) -> None:
    if target.dead:
        column.heading("To grapple", "no roll")
    else:
        show_check(column, landing_check(state.rules, ship.company), "To land")
    crews = f"crew {ship.hands} against {target.hands}" if target.resists else "no one resists"
    column.heading("With no cutting" if target.dead else "After d6 rounds of cutting", crews)
    show_parts(
        column,
        [
            (f"{target.name} taken in time", odds.lands * odds.takes_in_time, theme.ON_TARGET),
            (
                f"Would win, but after round {state.last_round}",
                odds.lands * (odds.takes - odds.takes_in_time),
                theme.OVERSHOOT,
            ),
            (f"{ship.name} loses the fight", odds.lands * (1 - odds.takes), theme.HIT),
            ("Fails to land", 1 - odds.lands, theme.FAINT),
        ],
    )
    column.text("For this party alone, if no one else joins in or fires.", theme.MUTED, 12.5)


def in_brief(state: Fleet, ship: Ship, target: Ship, ramming: bool) -> tuple[str, str]:
    """A headline and a sentence, for an audience."""
    rules = state.rules
    if not ramming:
        odds = boarding_odds(rules, ship, target, state.last_round - state.turn)
        takes = (
            f"Its party alone then has a {percent(odds.takes_in_time, 0)} chance to take the ship in time."
        )
        return f"{percent(odds.lands, 0)} to clamp on", takes
    ours = percent(collision_odds(rules, ship, target).harm.destroyed, 0)
    theirs = percent(collision_odds(rules, target, ship).harm.destroyed, 0)
    stakes = (
        f"If it does, the chance of being destroyed is {theirs} for {target.name} and {ours} for {ship.name}."
    )
    return f"{percent(ram_check(rules, ship.company).chance, 0)} to connect", stakes
