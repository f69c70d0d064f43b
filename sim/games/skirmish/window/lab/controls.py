"""The left panel: everything about the set-up that can be changed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sim.draw import theme
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.side_view import Beam
from sim.games.skirmish.lab.plan import Goal, Plan
from sim.games.skirmish.lab.setup import SetUp
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.piloting import Flight
from sim.games.skirmish.window.describe import dossier, support_weapon
from sim.games.skirmish.window.lab.bench import Bench
from sim.games.skirmish.window.lab.own_stunts import LabStunts
from sim.games.skirmish.window.lab.weapons import set_scatter, show_strike_goal, show_weapon
from sim.games.skirmish.window.landing import show_stunts
from sim.games.skirmish.window.stunt_form import PickStunt, StuntDialog
from sim.table.terrain import Spot
from sim.window import boxes
from sim.window.column import Column
from sim.window.house.panel import show_in_force
from sim.window.widgets import Button, segments, stepper
from sim.words import count, inches, level

GOALS: dict[Goal, str] = {"clear": "Clear", "near": "Near objective", "unseen": "Unseen"}
EXPLAINED = {
    "clear": "It comes down with no need to shift.",
    "unseen": "No enemy sees it where it ends up.",
}
RECRUITS = {
    "+ Enemy": (True, "ganger", "lasgun"),
    "+ Heavy": (True, "heavy", "heavy stubber"),
    "+ Friend": (False, "ganger", "lasgun"),
}
POD = "It may be aimed anywhere, and settles on the nearest clear point."
ACROSS = 3


def fill_controls(column: Column, bench: Bench) -> None:
    column.y += 6
    show_in_force(column, bench, bench.flip)
    _names(column, bench)
    _loads(column, bench)
    _numbers(column, bench)
    plan = bench.plan
    if plan.ship:
        column.heading("Stunts", "added to the check")
        flight = Flight.of(plan.ship, plan.stunts)
        show_stunts(column, plan.state.rules, flight, lambda to: bench.use(replace(bench.setup, stunts=to)))
        _stunt_buttons(column, bench)
    elif isinstance(plan.load, SupportWeapon) and bench.odds:
        _side_view(column, plan, plan.load, bench.odds.aim)
    _goal(column, bench)
    _models(column, bench)


def _stunt_buttons(column: Column, bench: Bench) -> None:
    shell = bench.shell
    stunts = LabStunts(bench)
    column.buttons(
        Button("New stunt", lambda: shell.ask(StuntDialog(shell, stunts))),
        Button("Change a stunt", lambda: shell.ask(PickStunt(shell, stunts))),
        height=28,
    )


def _names(column: Column, bench: Bench) -> None:
    """An empty box shows the name that is made from what differs."""
    if not bench.pinned:
        return
    pinned, present = bench.names
    column.heading("Set-ups", "A is pinned; type to rename")
    for label, typed, made, rename in (
        ("A", bench.pinned[0].name, pinned, bench.rename_pinned),
        ("B", bench.setup.name, present, bench.rename),
    ):
        boxes.box(column.ui, column.labelled(label, room=24), f"Name {label}", typed, rename, made)


def _loads(column: Column, bench: Bench) -> None:
    column.heading("What comes down")
    sides = {index: each.name for index, each in enumerate(bench.scenario.sides)}
    if len(sides) > 1:
        segments(column.ui, column.take(30), "Side", sides, bench.setup.side, bench.take_side)
    buttons = []
    for index, load in enumerate(bench.setup.loads):
        if isinstance(load, SupportWeapon):
            name, tip = load.name.capitalize(), support_weapon(bench.plan.state.rules, load)
        else:
            name, tip = load.name, dossier(bench.plan.state, load) if load.kind == "ship" else POD
        buttons.append(Button(name, partial(bench.choose, index), on=index == bench.setup.chosen, tip=tip))
    craft = sum(not isinstance(each, SupportWeapon) for each in bench.setup.loads)
    for group in buttons[:craft], buttons[craft:]:
        for first in range(0, len(group), ACROSS):
            column.buttons(*group[first : first + ACROSS], height=30)


def _number(
    column: Column, label: str, value: float, choose: Callable[[float], object], low: float, high: float,
    step: float = 1, length: bool = False,
) -> None:  # fmt: skip
    def arrow(verb: str, by: float, limit: str) -> Button:
        to = min(high, max(low, value + by))
        why_not = f"That is the {limit} it can be." if to == value else None
        return Button(f"{verb} {label}", partial(choose, to), why_not=why_not)

    rect = column.labelled(label, room=column.rect.width - 140)
    text = inches(value, 2) if length else f"{value:g}"
    stepper(
        column.ui, rect, text, arrow("Lower", -step, "least"), arrow("Raise", step, "most"), wide=1.6, size=15
    )


def _numbers(column: Column, bench: Bench) -> None:
    plan = bench.plan

    def lead(to: float) -> None:
        bench.use(replace(bench.setup, ld=round(to)))

    def damage(to: float) -> None:
        bench.use(replace(bench.setup, damage=round(to)))

    def target(to: float) -> None:
        bench.use(replace(bench.setup, targeting=round(to)))

    def deviate(to: float) -> None:
        set_scatter(bench, deviation=round(to))

    def widen(to: float) -> None:
        set_scatter(bench, radius=to)

    if ship := plan.ship:
        _number(column, "Leadership", ship.ld, lead, 1, 12)
        _number(column, "Hull points lost", ship.damage, damage, 0, ship.hull - 1)
        return
    _number(column, "Targeting", plan.targeting, target, 0, 12)
    if isinstance(plan.load, SupportWeapon):
        _number(column, "Deviation dice", plan.deviation, deviate, 0, 12)
        _number(column, "Blast radius", plan.load.radius, widen, 0.5, 12, 0.5, length=True)
        show_weapon(column, bench, plan.load)
    else:
        _number(column, "Deviation dice", plan.deviation, partial(bench.set, "pod.deviation"), 0, 12)


def _side_view(column: Column, plan: Plan, weapon: SupportWeapon, aim: Spot) -> None:
    beam = Beam(aim, plan.marker.east_west, weapon.penetrating, False)
    column.heading("Side view", f"on target: {level(aim[2])}")
    draw_cutaway(column.pen, column.take(150), plan.state, Cutaway.through(aim, beam))
    column.text(support_weapon(plan.state.rules, weapon), size=13)


def _goal(column: Column, bench: Bench) -> None:
    plan = bench.plan

    def choose(goal: Goal) -> None:
        bench.use(replace(bench.setup, goal=goal))

    def reach(to: float) -> None:
        bench.use(replace(bench.setup, reach=to))

    if plan.is_strike:
        show_strike_goal(column, bench)
        return
    column.heading("Goal", "drag the flag" if plan.goal == "near" else "")
    segments(column.ui, column.take(30), "Goal", GOALS, plan.goal, choose)
    if text := EXPLAINED.get(plan.goal):
        column.pen.text(text, column.take(28, 5).midleft, 13, theme.SOFT)
    else:
        _number(column, "Reach", plan.reach, reach, 1, 48, length=True)


def _models(column: Column, bench: Bench) -> None:
    state, usual = bench.plan.state, SetUp.of(bench.scenario).fighters
    foes = count(len(state.enemies(state.side)), "enemy", "enemies")
    friends = count(len(state.deployed(state.side)), "friend")
    column.heading("Fighters", f"{foes}, {friends}")
    column.buttons(
        *(
            Button(label, partial(bench.add, enemy, role, gun), tip=f"Add a {role} with a {gun}")
            for label, (enemy, role, gun) in RECRUITS.items()
        ),
        Button(
            "Reset",
            lambda: bench.use(replace(bench.setup, fighters=usual)),
            why_not="They stand as the scenario places them." if bench.setup.fighters == usual else None,
            tip="Put them back as the scenario places them",
            share=0.75,
        ),
        height=30,
    )
