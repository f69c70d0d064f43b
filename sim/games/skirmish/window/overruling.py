"""The referee's rows for overruling sight and cover."""

from functools import partial

from sim.draw import theme
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.referee import OverruleSight
from sim.games.skirmish.rules.sight_rulings import Ruled
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import cover, ruling_on
from sim.games.skirmish.window.tool import Tool
from sim.games.skirmish.wording.support import RULED
from sim.table.terrain import gap
from sim.window.column import Column
from sim.window.widgets import segments
from sim.words import inches

CHOICES: dict[Ruled | None, str] = {
    None: "As drawn",
    "none": "Clear",
    "partial": "Partial",
    "full": "Full cover",
    "unseen": "Unseen",
}


def show_sight(tool: Tool, column: Column) -> None:
    """A row for each target of the selected fighter, nearest first."""
    state, shooter = tool.state, tool.fighter()
    if shooter is None:
        column.text(f"Click the fighter of {state.sides[state.side].name} who is to shoot.", theme.MUTED)
        return
    column.text(
        f"What {shooter.name} sees on the real table. It holds for one shot this turn, unless either moves.",
        theme.MUTED,
        12.5,
    )
    eye = state.body(shooter)
    for target in sorted(_targets(state, shooter), key=lambda each: gap(eye, state.body(each))):
        body = state.body(target)
        ruling = ruling_on(state, eye, body)
        sight = RULED[cover(state, eye, body) or "unseen"]
        ink = theme.OVERSHOOT if ruling else theme.side_ink(target.side)
        column.heading(target.name, f"{inches(gap(eye, body))}, {sight}", ink)
        choose = partial(_overrule, tool, shooter.name, target.name)
        chosen = ruling.cover if ruling else None
        segments(column.ui, column.take(26, 2), target.name, CHOICES, chosen, choose)
    column.y += 8


def _targets(state: Skirmish, shooter: Fighter) -> list[Fighter | Craft]:
    ships = [each for each in state.fleet(1 - shooter.side) if each.kind == "ship" and each.stage == "landed"]
    return [*(each for each in state.enemies(shooter.side) if not each.hidden), *ships]


def _overrule(tool: Tool, shooter: str, target: str, ruled: Ruled | None) -> None:
    tool.match.give(OverruleSight(shooter, target, ruled))
