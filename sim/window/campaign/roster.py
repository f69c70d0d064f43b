"""Each side's force in one game, as it stands in a campaign."""

from sim.campaign.course import mustered
from sim.campaign.running import Running
from sim.campaign.staging import filed_scenario
from sim.draw import theme
from sim.engine.battle import Fate
from sim.engine.campaign import SIDES, Force
from sim.window.column import Column
from sim.window.ui import Hotspot


def forces_in(running: Running, game: str) -> tuple[Force, ...]:
    """Until a game is reached, they are as the first of its battles would have them."""
    if forces := running.standing.forces.get(game):
        return forces
    plan = running.plan
    battle = next(each for each in plan.battles if each.game == game)
    scenario = filed_scenario(plan, battle)
    names = [each.name for each in scenario.sides]
    return tuple(mustered(plan.sides[side], scenario, names.index(battle.seats[side])) for side in SIDES)


def draw_fate(column: Column, fate: Fate) -> None:
    pen = column.pen
    room = column.rect.width - 22
    ink = theme.SOFT if fate.tone == "plain" else theme.TONES[fate.tone]
    lines = pen.wrap(fate.fate, room, 12)
    rect = column.take(24 + 15 * len(lines), 3)
    column.ui.add(Hotspot(f"Roster: {fate.name}", rect, tip=f"{fate.name}\n{fate.role}\n{fate.kit}".strip()))
    pen.box(rect, theme.CARD, 6)
    stripe = theme.DIVIDER if fate.tone == "plain" else ink
    pen.box(rect.inflate(0, -12).move_to(left=rect.left, width=3), stripe, 1.5)
    left = rect.left + 12
    y = rect.top + 12
    name_ink = theme.MUTED if fate.tone == "harm" else theme.TEXT
    used = pen.text(fate.name, (left, y), 13.5, name_ink, bold=True, room=room - 50).width + 10
    pen.text(fate.role, (rect.right - 10, y), 12, theme.MUTED, anchor="midright", room=room - used)
    for index, line in enumerate(lines):
        pen.text(line, (left, y + 17 + 15 * index), 12, ink)
    spare = room - pen.width(fate.fate, 12) - 16
    if spare > 70:
        pen.text(fate.kit, (rect.right - 10, y + 17), 12, theme.MUTED, anchor="midright", room=spare)
