"""Making and changing support weapons in the lab. They are kept as house rules, so they can be saved."""

from dataclasses import asdict, replace
from functools import partial

import tomlkit

from sim.engine.battle import House
from sim.errors import Refused
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.files.kit import LONGEST_STRIP, MOST_BLASTS, stock_kit
from sim.games.skirmish.lab.plan import StrikeGoal
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.window.lab.bench import Bench
from sim.games.skirmish.window.orbital import show_heading
from sim.window import boxes
from sim.window.column import Column
from sim.window.editor.inspector import number_cell
from sim.window.editor.sheet import cells
from sim.window.widgets import segments
from sim.words import find

LAYER = House("Lab weapons", "the lab's weapons")
GOALS: dict[StrikeGoal, str] = {"out": "Out of action", "hits": "Hit"}


def keep_weapon(bench: Bench, weapon: SupportWeapon) -> None:
    """Put a weapon among the house rules in force, and choose it."""
    text = next((each.text for each in bench.scenario.house if each.file == LAYER.file), "")
    entry = asdict(weapon) | {"speed": weapon.speed or 0}
    del entry["name"]
    weapons = tomlkit.parse(text).unwrap().get("support_weapon", {}) | {weapon.name: entry}
    bench.take_up(replace(LAYER, text=tomlkit.dumps({"game": "skirmish", "support_weapon": weapons})))
    bench.choose([each.name for each in bench.setup.loads].index(weapon.name))
    bench.use(replace(bench.setup, deviation=None, radius=None))


def _copy_as(bench: Bench, weapon: SupportWeapon, typed: str) -> None:
    name = typed.strip()[:LONGEST_NAME]
    if not name:
        return
    if taken := find(name, [each.name for each in bench.setup.loads]):
        raise Refused(f"Something is already called {taken}.")
    keep_weapon(bench, replace(weapon, name=name))


def show_weapon(column: Column, bench: Bench, weapon: SupportWeapon) -> None:
    def multiply(to: float) -> None:
        keep_weapon(bench, replace(weapon, blasts=round(to)))

    def strengthen(to: float) -> None:
        keep_weapon(bench, replace(weapon, strength=round(to)))

    def lengthen(to: float) -> None:
        keep_weapon(bench, replace(weapon, length=to))

    cells(
        column,
        number_cell("Blasts", weapon.blasts, 1, MOST_BLASTS, multiply),
        number_cell("Strip length", weapon.length, 0, LONGEST_STRIP, lengthen),
        number_cell("Strength", weapon.strength, 1, 10, strengthen),
        across=3,
    )
    if weapon.length:
        show_heading(column, bench.setup.heading, lambda to: bench.use(replace(bench.setup, heading=to)))
    rect = column.labelled("New weapon", "A copy of this one. House rules saves it in a file.")
    boxes.box(column.ui, rect, "New weapon's name", "", partial(_copy_as, bench, weapon), "Type its name")


def set_scatter(bench: Bench, deviation: int | None = None, radius: float | None = None) -> None:
    """On a stock weapon these are only tried. Any other keeps them, so that they are saved with it."""
    setup = bench.setup
    bench.use(
        replace(
            setup,
            deviation=setup.deviation if deviation is None else deviation,
            radius=radius or setup.radius,
        )
    )
    weapon = bench.plan.load
    if (
        isinstance(weapon, SupportWeapon)
        and setup.loads[setup.chosen] not in stock_kit().support_weapons.values()
    ):
        keep_weapon(bench, weapon)


def show_strike_goal(column: Column, bench: Bench) -> None:
    def choose(goal: StrikeGoal) -> None:
        bench.use(replace(bench.setup, strike_goal=goal))

    column.heading("Goal", "most enemies, fewest friends")
    segments(column.ui, column.take(30), "Goal", GOALS, bench.setup.strike_goal, choose)
