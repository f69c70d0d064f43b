"""Changes as small coloured labels, and a list of all that differs between two versions of a gang."""

from collections.abc import Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.draw.theme import TONES, mix
from sim.games.skirmish.files.gangs import Gang
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.window.describe import portrait
from sim.games.skirmish.wording.changes import Change, card_changes, damage_changes
from sim.window.column import Column

SIZE, GAP = 11, 4
MORE = "+9 more"
LINE = 23
NAME = 220  # the room for a name in a list


def draw_chips(pen: Pen, changes: Sequence[Change], rect: FRect) -> None:
    """Along one line. Those for which there is no room are counted."""
    left = rect.left
    for index, change in enumerate(changes):
        rest = len(changes) - index
        needed = pen.chip_size(change.words, SIZE)[0] + (pen.chip_size(MORE, SIZE)[0] + GAP) * (rest > 1)
        if left + needed > rect.right:
            pen.text(f"+{rest} more", (left, rect.centery), SIZE, theme.SOFT, bold=True)
            return
        ink = TONES[change.tone]
        at = left, rect.centery
        left = pen.chip(change.words, at, mix(theme.CARD, ink, 0.2), ink, SIZE, anchor="midleft").right + GAP


def _lines_of(pen: Pen, changes: Sequence[Change], room: float) -> list[list[Change]]:
    """As many lines as it takes to show them all."""
    lines: list[list[Change]] = [[]]
    used = 0.0
    for change in changes:
        wide = pen.chip_size(change.words, SIZE)[0] + GAP
        if lines[-1] and used + wide > room - pen.chip_size(MORE, SIZE)[0]:
            lines.append([])
            used = 0
        lines[-1].append(change)
        used += wide
    return lines


def _fighter_changes(was: Fighter | None, now: Fighter | None) -> list[Change]:
    if was is None or now is None:
        return [Change("Joins", "good") if now else Change("Leaves the roster", "harm")]
    xp = [Change(f"{was.xp} → {now.xp} XP")] if was.xp != now.xp else []
    kit = was.weapons, was.armour, was.wargear
    rearmed = [Change("Other kit", "warning")] if kit != (now.weapons, now.armour, now.wargear) else []
    return [*xp, *card_changes(was, now), *rearmed]


def list_changes(column: Column, was: Gang, now: Gang) -> None:
    old = {each.name: each for each in was.fighters}
    new = {each.name: each for each in now.fighters}
    rows: list[tuple[str, Fighter | None, list[Change]]]
    rows = [
        (name, each, _fighter_changes(old.get(name), new.get(name))) for name, each in (old | new).items()
    ]
    if was.damage != now.damage:
        rows.append((now.hq.name, None, damage_changes(was.damage, now.damage)))
    changed = [row for row in rows if row[2]]
    for name, fighter, changes in changed:
        room = column.rect.width - NAME - 6
        lines = _lines_of(column.pen, changes, room)
        whole = column.take(LINE * len(lines), 2)
        column.pen.box(whole, theme.CARD, 5)
        rect = FRect(whole.topleft, (whole.width, LINE))
        if fighter:
            portrait(column.pen, fighter, (rect.left + 15, rect.centery), 8)
        column.pen.text(name, (rect.left + 30, rect.centery), 13, bold=True, room=NAME - 36)
        for index, line in enumerate(lines):
            draw_chips(column.pen, line, FRect(rect.left + NAME, rect.top + LINE * index, room, LINE))
    if not changed:
        column.text("No fighter's card changes.", theme.MUTED)
    column.y += 8
