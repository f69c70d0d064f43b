"""A game that plays itself, told in large type."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sim.draw import theme
from sim.draw.dice import dice_height, draw_dice
from sim.draw.theme import TONES, side_ink
from sim.engine.events import Event
from sim.engine.history import Entry, History
from sim.engine.players import Choice
from sim.files.save import Save
from sim.window.column import Column
from sim.window.log import is_told
from sim.window.play.match import HUMAN
from sim.window.play.screen import GameScreen
from sim.window.play.speed import next_speed
from sim.window.play.tool import Aftermath, Tool
from sim.window.play.view import Forecast
from sim.window.play.what_if import WhatIf
from sim.window.shell import SPEEDS, Shell
from sim.window.widgets import Button

LETTERS_A_SECOND, LEAST_PAUSE = 32, 0.7  # how long an audience is given to read
BOT = "steady"
RECALLED = 3  # earlier events of the same command that stay on show


class DemoScreen(GameScreen):
    right_width = 690
    bots_wait = True  # it gives their commands itself

    def __init__(self, shell: Shell, history: History[Any], take_over: Callable[[Save], object]) -> None:
        super().__init__(shell, Save(history, (BOT, BOT)))
        self.take_over = take_over
        self.folded["left"] = True
        self.paused = self.imagined = False
        self.intent: Choice | None = None  # what the bot is about to do
        self.forecast: Forecast | None = None
        self.narrator = Narrator(self)
        self._owed = False  # a step has been asked for
        self._read = 0.0  # seconds left for reading
        self._told = self.told
        self._asked = 0  # the beat that "what if" was last asked of

    @property
    def tool(self) -> Tool[Any]:
        return super().tool if self.desk.opened else self.narrator

    def _changed(self, entry: Entry[Any] | None) -> None:
        super()._changed(entry)
        self.desk.traces = self.match.events(-1)  # only what is being told
        self.intent = self.forecast = None
        self.imagined = bool(entry and entry.rerolled)
        self.paused |= entry is None or self.imagined
        self._owed = False
        if isinstance(self.desk.opened, Aftermath):
            self.desk.open(None)
        self.match.playback.hold = None
        if entry and not self.imagined:
            self._hold_after_next()

    @property
    def told(self) -> tuple[int, Event] | None:
        """The last event of the last command to have been shown, and its place there."""
        beats = self.match.entries[-1].beats
        shown = list(enumerate(beats))[: len(beats) - self.match.playback.untold]
        return next(((index, beat.event) for index, beat in reversed(shown) if is_told(beat.event)), None)

    def _hold_after_next(self) -> None:
        titled = [beat.event for beat in self.match.playback.queue if is_told(beat.event)]
        self.match.playback.hold = titled[1] if len(titled) > 1 else None

    def step(self) -> None:
        self.paused, self._owed = True, True
        self.match.playback.skip()

    def what_if(self) -> None:
        assert self.told
        self.paused, self._asked = True, self.told[0]
        self.shell.ask(WhatIf(self.shell, self.match, len(self.match.entries) - 1, self._asked))

    def as_it_was(self) -> None:
        """Back to the roll that was asked about, so that it can be asked again."""
        match = self.match
        match.undo()
        match.playback.hold = next(
            (each for each in match.events(-1)[self._asked + 1 :] if is_told(each)), None
        )
        match.replay_last()
        match.playback.skip()

    def flip(self) -> None:
        self.paused = not self.paused

    def tick(self, seconds: float) -> bool:
        match, playback = self.match, self.match.playback
        busy = super().tick(seconds)
        if (told := self.told) != self._told:
            self._told, self._read = told, _reading_time(told[1].line.text) if told else 0
        if (playback.queue and not playback.held) or self.desk.opened:
            return busy
        self._read -= seconds * (self.shell.speed or max(SPEEDS))
        if not (self._owed or (not self.paused and self._read <= 0)):
            return busy or (not self.paused and not match.state.result)
        if playback.queue:
            self._owed = False
            self._hold_after_next()
        elif self.intent:
            match.give(*self.intent, human=False)
            self._owed = not match.entries[-1].beats and self.paused
        elif match.bots_turn and (choice := match.think()):
            self.forecast = self.view.forecast(choice.command)
            self.intent, self.imagined = choice, False
            if self.forecast:
                self.desk.traces, self._owed, self._read = [], False, 2 * _reading_time(choice.reason)
        return bool(playback.queue) or not match.state.result


def _reading_time(text: str) -> float:
    return max(LEAST_PAUSE, len(text) / LETTERS_A_SECOND)


class Narrator(Tool[Any]):
    hint = "The game plays itself. Pause at any roll, and ask what if."

    def __init__(self, demo: DemoScreen) -> None:
        super().__init__(demo.desk)
        self.demo = demo

    def under(self, board: Any) -> None:
        if self.demo.forecast:
            self.demo.forecast.under(board)

    def over(self, board: Any) -> None:
        if self.demo.forecast:
            self.demo.forecast.over(board)

    def panel(self, column: Column) -> None:
        demo, shown, entry = self.demo, self.match.shown, self.match.entries[-1]
        acting = shown.side if demo.forecast or not entry.beats else entry.beats[0].state.side
        column.text("What if…" if demo.imagined else shown.sides[acting].name, side_ink(acting), 34, True)
        if reason := demo.intent.reason if demo.forecast and demo.intent else entry.reason:
            column.text(f"{reason}.", theme.SOFT, 27)
        if demo.forecast:
            column.y += 12
            column.text(demo.forecast.headline, theme.ON_TARGET, 40, True)
            column.text(demo.forecast.about, theme.TEXT, 21)
        elif told := demo.told:
            earlier = [beat.event for beat in entry.beats[: told[0]] if is_told(beat.event)]
            for event in earlier[-RECALLED:]:
                column.text(f"{event.line.title}: {event.line.verdict}", TONES[event.line.tone], 21)
            self._tell(column, told[1])
        column.y = max(column.y, column.rect.bottom)  # the log would be too small to read

    def _tell(self, column: Column, event: Event) -> None:
        column.pen.box(column.take(2, 14).move(0, 4), theme.DIVIDER)
        column.text(event.line.title, theme.TEXT, 32, True)
        if event.roll and event.roll.faces:
            rect = column.take(dice_height(len(event.roll.faces), 76, column.rect.width), 12)
            draw_dice(column.pen, event.roll.faces, rect.topleft, 76, room=rect.width, sides=event.roll.sides)
        column.text(event.line.verdict, TONES[event.line.tone], 40, True)
        column.text(f"{event.line.text}.", theme.TEXT, 27)
        rules = self.state.rules
        column.text(rules.explain(event.rule), theme.MUTED, 21)

    def footer(self) -> list[list[Button]]:
        demo, match, shell, told = self.demo, self.match, self.desk.shell, self.demo.told
        rolled = told and not demo.forecast and match.entries[-1].beats[told[0]].rolls
        side = self.state.side
        players = tuple(HUMAN if each == side else BOT for each in (0, 1))
        over = "The game is over." if self.state.result and not match.playback.queue else None
        pause = Button("Play" if demo.paused else "Pause", demo.flip, "Space", over, primary=True, share=1.2)
        hand = Button(
            "Take over",
            partial(demo.take_over, Save(match.history, players)),
            "T",
            over,
            tip=f"Play on as {self.state.sides[side].name}",
        )
        return [
            [
                pause,
                Button("Step", demo.step, ".", over, share=0.8),
                Button(f"Speed: {SPEEDS[shell.speed].lower()}", partial(next_speed, shell), "A", share=1.2),
            ],
            [
                Button("What if?", demo.what_if, "W", None if rolled else "Pause on a roll first."),
                Button("As it was", demo.as_it_was, "Backspace") if demo.imagined else hand,
            ],
        ]
