"""Typing in real dice."""

from functools import partial

from sim.dice.rolls import Check
from sim.dice.sources import ARTILLERY, MISFIRE, Ask, dice_name
from sim.draw import theme
from sim.engine.battle import B
from sim.engine.events import Event
from sim.engine.wording import needed
from sim.errors import Refused
from sim.window.column import Column
from sim.window.play.faces import draw_faces, real_die
from sim.window.play.tool import Desk, Tool
from sim.window.widgets import Button
from sim.words import count, percent

MOST_LETTERS = 400  # of a rule, above its dice


def _keys(sides: int) -> dict[str, int]:
    """The face that each key types. A die with faces of two digits is clicked."""
    digits = {str(digit): digit for digit in range(10)}
    if sides == ARTILLERY:
        return digits | {"1": 10, "M": MISFIRE}
    return digits if sides < 10 else {}


def what_to_roll(ask: Ask) -> str:
    if not ask.dice:
        return "Roll a bearing"
    sides = real_die(ask.sides)
    words = f"Roll {dice_name(ask.dice, sides)}"
    if sides == ask.sides:
        return words
    return f"{words}, again on {sides if sides == ask.sides + 1 else f'{ask.sides + 1} or more'}"


def _opening(rule: str) -> str:
    """A long rule's first sentences, so that it leaves room for the dice."""
    if len(rule) <= MOST_LETTERS:
        return rule
    sentences, _, _ = rule[:MOST_LETTERS].rpartition(". ")
    return f"{sentences}. F2 has the whole rule." if sentences else rule


class TypingDice(Tool[B]):
    def __init__(self, desk: Desk[B], ask: Ask) -> None:
        super().__init__(desk)
        self.ask = ask
        self.hint = "Roll, then type or click each face." if ask.sides < 10 else "Roll, then click the face."
        if ask.sides == ARTILLERY:
            self.hint = "Roll, then type or click each face: 1 for 10, and M or 0 for a misfire (×)."

    def traces(self) -> list[Event]:
        return self.match.events(-1)

    @property
    def faces(self) -> tuple[int, ...]:
        return self.match.pending.faces if self.match.pending else ()

    def add(self, face: int) -> None:
        if self.ask.sides < face <= real_die(self.ask.sides):
            raise Refused(f"Roll that die again: only 1 to {self.ask.sides} count.")
        self.match.type_faces((*self.faces, face))

    def needs(self) -> Check | None:
        match = self.match
        if match.pending is None:
            return None
        return self.keep("needs", self.ask, partial(match.history.needs, match.pending))

    def explanation(self) -> str:
        return self.state.rules.explain(self.ask.rule)

    def panel(self, column: Column) -> None:
        ask, rules = self.ask, self.state.rules
        column.title(what_to_roll(ask))
        column.byline(f"{rules.rules[ask.rule].title}: {ask.actor}", self.state.sides[ask.side].name)
        told = self.desk.shows("odds") and not self.desk.quizzing  # it could give an answer away
        if told and (check := self.needs()):
            self._show_needs(column, check)
        column.text(_opening(self.explanation()), theme.MUTED, 12.5)
        self.entry(column)
        stop = Button("Stop using real dice", self._stop)
        column.buttons(Button("Roll for me", partial(self.match.answer, None), "Space"), stop)

    def _show_needs(self, column: Column, check: Check) -> None:
        words = needed(check)
        if check.dice != self.ask.dice:
            words += " on each die" if check.dice == 1 else f" on each {dice_name(check.dice, check.sides)}"
        column.tiles((words, percent(check.chance, 0), theme.ON_TARGET))
        if check.modifiers:
            reasons = ", ".join(map(str, check.modifiers))
            column.text(f"That allows for {reasons}, against {check.target}.", size=12.5)

    def entry(self, column: Column) -> None:
        ask, ui = self.ask, column.ui
        draw_faces(column, "Face", ask.sides, self.add)
        for key, face in _keys(ask.sides).items():
            ui.key(key, partial(self.add, face))
        ui.key("Backspace", self.match.rub_out, "rub out")
        left = count(ask.dice - len(self.faces), "die", "dice")
        typed = ", ".join(map(str, self.faces))
        column.text(f"Typed {typed}; {left} to go" if typed else f"{left} to go")

    def _stop(self) -> None:
        self.match.use_real_dice(False)
        while self.match.pending:
            self.match.answer(None)
