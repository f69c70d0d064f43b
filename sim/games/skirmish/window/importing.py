"""The dialog that brings a roster into the library, and what it shares with the editor's."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.errors import Refused
from sim.games.skirmish.files.gangs import Gang, load_gang
from sim.games.skirmish.files.imports.gang import Imported, as_gang, shelve
from sim.games.skirmish.files.imports.recruits import FIGURES, Roster
from sim.games.skirmish.files.imports.sheet import read_roster
from sim.games.skirmish.files.imports.unknown import CARD, NEW, Unknown
from sim.games.skirmish.files.kit import USUAL_PROFILE, stock_kit
from sim.games.skirmish.rules.models import Fighter
from sim.window.column import Column, chips, scrolling
from sim.window.editor.proposal import Done, Proposal, opening, report
from sim.window.shell import Shell

FIGURE = 29  # the width of one in the list of fighters
INSET = 40


def import_gang(shell: Shell, path: Path, done: Callable[[Gang], object]) -> None:
    """Shows the gang in a roster's file. If the player takes it, it is saved in the library and handed on."""
    opening(shell, path.name, partial(read_roster, path), partial(GangDialog, shell, done))


class RosterProposal(Proposal[Imported]):
    """A roster's fighters, beside the questions about its unknown words."""

    width, tall = 1160, 540

    def __init__(self, shell: Shell, text: str, done: Done, roster: Roster) -> None:
        super().__init__(shell, text, done)
        self.title = f"Import {roster.path.name}"
        self.roster = roster
        self.meant: dict[str, str] = {}
        self._asked: set[str] = set()  # a question keeps its place once it is answered

    def why_not(self, answer: Imported) -> str | None:
        for each in answer.unknown:
            if each.needed:
                return f"Say first what “{each.word}” is."
        return None

    def take(self, answer: Imported) -> str:
        if question := self.why_not(answer):
            raise Refused(question)
        return answer.made.text

    def preview(self, column: Column, answer: Imported | None) -> None:
        head = column.take(22, 2)
        pen = column.pen
        for index, key in enumerate(FIGURES):
            at = head.right - 10 - FIGURE * (len(FIGURES) - index), head.centery
            pen.text("Ld" if key == "ld" else key.upper(), at, 11.5, theme.MUTED, bold=True, anchor="center")
        pen.text("FIGHTER", (head.left + INSET, head.centery), 11.5, theme.MUTED, bold=True)
        rect = FRect(head.left, column.y, head.width - 8, column.rect.bottom - column.y)
        with scrolling(column.ui, "fighters", rect) as rows:
            for fighter in answer.fighters if answer else ():
                _draw_fighter(rows, fighter)
            for recruit in () if answer else self.roster.recruits:
                rows.item(recruit.name, recruit.type, dim=True, inset=INSET)

    def settings(self, column: Column, answer: Imported | None) -> None:
        if answer is None:
            return
        self._asked |= {each.key for each in answer.unknown if each.needed}
        musts = [each for each in answer.unknown if each.key in self._asked]
        mays = [each for each in answer.unknown if each.in_doubt and each.key not in self._asked]
        if musts:
            column.heading("A fighter would have no weapon", colour=theme.HIT)
        for unknown in musts:
            self._draw_unknown(column, unknown)
        if mays:
            column.heading("Not in the kit", colour=theme.OBSTRUCTED)
        for unknown in mays:
            self._draw_unknown(column, unknown)
        report(column, answer.made.found, answer.asides)

    def _draw_unknown(self, column: Column, unknown: Unknown) -> None:
        column.text(f"{unknown.who}: no {unknown.what} is called “{unknown.word}”.", size=13)
        choices = {name: name for name in unknown.near}
        if unknown.what == "profile":
            choices = {CARD: USUAL_PROFILE}
            choices |= {
                name: name for name in (*unknown.near, *stock_kit().profiles) if name != USUAL_PROFILE
            }
        else:
            if unknown.what == "weapon":
                choices[NEW] = "Add as a new weapon"
            choices[CARD] = "Keep, not played"
        chosen = [] if unknown.needed else [self.meant.get(unknown.key, CARD)]
        chips(column, unknown.word, choices, chosen, partial(self.meant.__setitem__, unknown.key))
        column.y += 4


class GangDialog(RosterProposal):
    verb = "Use this gang"

    def __init__(self, shell: Shell, done: Callable[[Gang], object], roster: Roster) -> None:
        super().__init__(shell, "", lambda text: done(load_gang(shelve(text))), roster)

    def question(self) -> tuple[dict[str, str]]:
        return (dict(self.meant),)

    def work(self) -> Callable[[], Imported]:
        return partial(as_gang, self.roster, dict(self.meant))

    def settings(self, column: Column, answer: Imported | None) -> None:
        super().settings(column, answer)
        column.text("The gang is saved in your library, where you can change it.", theme.MUTED, 13)


def _draw_fighter(column: Column, fighter: Fighter) -> None:
    pen = column.pen
    left = column.rect.left + INSET
    room = column.rect.right - left - 10
    lines = [(line, ink) for text, ink in _card_lines(fighter) for line in pen.wrap(text, room, 12)]
    rect = column.take(29 + 16 * len(lines), 4)
    top = rect.top + 14
    pen.box(rect, theme.CARD, 6)
    draw_icon(pen, fighter.role, (rect.left + 20, rect.centery), 16, theme.SIDES[fighter.side])
    start = rect.right - 2 - FIGURE * len(FIGURES)
    name = pen.text(fighter.name, (left, top), 13.5, bold=True, room=(start - left) * 0.6)
    role = f"{fighter.role} · {fighter.xp} XP" if fighter.xp else fighter.role
    pen.text(role, (name.right + 8, top), 12, theme.MUTED, room=start - name.right - 28)
    figures = asdict(fighter.profile)
    for index, key in enumerate(FIGURES):
        pen.text(f"{figures[key]:g}", (start + FIGURE * index, top), 13.5, anchor="center")
    for index, (line, ink) in enumerate(lines, 1):
        pen.text(line, (left, top + 2 + 16 * index), 12, ink, room=room)


def _card_lines(fighter: Fighter) -> list[tuple[str, theme.Colour]]:
    """What is played, and then what only stays on the card."""
    groups = [
        [each.name for each in fighter.weapons],
        [f"{fighter.armour} armour"] if fighter.armour else [],
        [each.name for each in fighter.wargear if each.played],
        [each.name for each in fighter.skills if each.played],
        [f"injury: {each}" for each in fighter.injuries],
    ]
    lines = [(" · ".join(", ".join(group) for group in groups if group), theme.SOFT)]
    if idle := [each.name for each in (*fighter.wargear, *fighter.skills) if not each.played]:
        lines.append((f"Not played: {', '.join(idle)}", theme.OBSTRUCTED))
    return lines
