"""The screen for a room: a line-up of scenes or a bot game, stepped through or left to play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect, Rect

from sim.catalogue import bot_for
from sim.draw import theme
from sim.draw.pen import Pen
from sim.engine.battle import Scenario
from sim.engine.history import Entry, History
from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.files.save import Save
from sim.scenes.scene import Scene
from sim.window.play.match import HUMAN, Match
from sim.window.play.speed import next_speed
from sim.window.shell import SPEEDS, Screen, Shell
from sim.window.showing.dialogs import Keys, WhatIfShown
from sim.window.showing.projector import Projector
from sim.window.showing.slides import BotShow, SceneShow, Show, Slide
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, button, split

STRIP = 38  # the presenter's own controls, in the window's usual points


class ShowScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        what: Sequence[Scene] | History[Any],
        take_over: Callable[[Save], object],
    ) -> None:
        """Bots play on from a history."""
        self.shell = shell
        self.line_up = [what] if isinstance(what, History) else list(what)
        self.take_over = take_over
        self.playing = len(self.line_up) == 1  # whoever lines scenes up will want to speak first
        self.looping = False
        self._shows: dict[int, Show] = {}
        self._thinking = False
        self.open(0)

    def open(self, place: int, at_end: bool = False) -> None:
        """Go to a scene of the line-up."""
        if place not in self._shows:
            what = self.line_up[place]
            self._shows[place] = BotShow(what) if isinstance(what, History) else SceneShow(what)
        self.place = place
        self.show = self._shows[place]
        self.projector = Projector(self.show)
        self.imagined: list[Slide] = []  # a detour, from the real slide that is `_left_at`
        self._left_at = 0
        self._turn_to(len(self.slides) - 1 if at_end else 0, played=True)

    @property
    def slides(self) -> list[Slide]:
        return self.imagined or self.show.slides

    @property
    def slide(self) -> Slide:
        return self.slides[self.number]

    def subject(self) -> Scenario:
        return self.slide.state.scenario

    def _turn_to(self, number: int, played: bool = False) -> None:
        self.number = number
        self._owed = False  # a step was asked for that the bot has yet to play
        self._read = 0.0  # seconds for which the slide has been at rest
        self.projector.turn_to(self.slides, number)
        if played or not self.shell.speed:
            self.projector.finish()

    def forward(self) -> None:
        """A press during a step brings it to its end, so that no result goes by unseen."""
        self.playing = False
        if self.projector.busy:
            self.projector.finish()
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self.number + 1 < len(self.slides):
            self._turn_to(self.number + 1)
        elif self.imagined:
            self.as_it_was()
        elif self.show.finished:
            self.next_show()
        else:
            self._owed = True

    def back(self) -> None:
        self.playing = False
        if self.number:
            self._turn_to(self.number - 1, played=True)
        elif self.imagined:
            self.as_it_was()
        elif self.place:
            self.open(self.place - 1, at_end=True)
        self._owed = False

    def again(self) -> None:
        self.open(self.place)

    def next_show(self) -> None:
        """After a bot game comes one with the next seed. The last is kept, so that Page Up leads back."""
        if isinstance(self.show, BotShow) and self._is_last():
            played = self.show.history
            self.line_up = [played, History(played.game, played.start, played.seed + 1)]
            self._shows = {0: self.show}
            self.place = 0
        self.open((self.place + 1) % len(self.line_up))

    def play_or_pause(self) -> None:
        self.playing = not self.playing
        if self.playing and self.slide.kind in ("opening", "ending"):
            self._go_on()

    def loop(self) -> None:
        self.looping = not self.looping
        self.playing |= self.looping

    def what_if(self) -> None:
        self.playing = False
        if self.imagined:
            self.as_it_was()
        self.projector.finish()
        slide = self.slide
        history = self.show.history
        copy = History(history.game, history.start, history.seed, history.entries[: slide.entry + 1])
        beat = next((number for number, each in enumerate(slide.beats) if each.event is slide.event), 0)
        match = Match(copy, [HUMAN, HUMAN], lambda event: 0)
        self.shell.ask(WhatIfShown(self.shell, match, slide.entry, beat, self.imagine))

    def _why_no_what_if(self) -> str | None:
        slide = self.show.slides[self._left_at] if self.imagined else self.slide
        rolled = slide.kind == "event" and any(each.rolls for each in slide.beats)
        return None if rolled or slide.forecast else "Step to a roll first."

    def imagine(self, imagined: Sequence[Entry[Any]]) -> None:
        """Play another outcome of this slide's command, and then come back here."""
        self.shell.ask(None)
        if slides := self.show.instead(self.slide.entry, imagined):
            self._left_at = self.number
            self.imagined = slides
            self._turn_to(0)

    def as_it_was(self) -> None:
        self.playing = False
        self.imagined = []
        self._turn_to(self._left_at, played=True)

    def hand_over(self) -> None:
        history = self.show.up_to(self.slide)
        players = tuple(HUMAN if side == history.state.side else USUAL_TEMPERAMENT for side in (0, 1))
        self.take_over(Save(history, players))

    def _why_not_take_over(self) -> str | None:
        if self.imagined:
            return "This is only imagined. Go back to what happened first."
        return "The game is over." if self.show.up_to(self.slide).state.result else None

    def tick(self, seconds: float) -> bool:
        self._think_ahead()
        seconds *= self.shell.speed or max(SPEEDS)
        if self.projector.busy:
            self.projector.tick(seconds)
            return True
        self._read += seconds
        if self.playing and self.slide.kind == "ending" and self._is_last() and not self.looping:
            self.playing = False
            return True
        if self._owed or (self.playing and self._read >= self.slide.seconds):
            self._go_on()
            return True
        return self.playing

    def _is_last(self) -> bool:
        return self.place == len(self.line_up) - 1

    def _think_ahead(self) -> None:
        """The bot keeps a step ahead of the room, off the frame loop."""
        show = self.show
        if not isinstance(show, BotShow) or show.finished or self._thinking or self.imagined:
            return
        if self.number + 2 >= len(show.slides):
            state = show.history.state
            self._thinking = True
            decide = partial(bot_for(state.scenario, USUAL_TEMPERAMENT).decide, state)
            self.shell.work_out(decide, partial(self._thought, show), self._stop_thinking)

    def _thought(self, show: BotShow, choice: Choice) -> None:
        self._thinking = False
        show.play(choice)
        self.shell.stale = True

    def _stop_thinking(self) -> None:
        self._thinking = False

    def draw(self, ui: Ui) -> None:
        whole = ui.pen.area
        strip = FRect(0, whole.bottom - STRIP, whole.width, STRIP)
        surface = ui.pen.surface
        above = surface.subsurface(Rect(0, 0, surface.width, ui.pen.pixels(strip).top))
        pen = self.projector.draw(above, surface.height, ui.pen)
        ui.add(Hotspot("stage", FRect(0, 0, whole.width, strip.top), self.forward, right_click=self.back))
        if self.slide.kind == "ending":
            self._draw_choices(ui, pen)
        self._draw_strip(ui, strip)
        for key in ("Right", "Down", "Enter", "."):
            ui.key(key, self.forward)
        for key in ("Left", "Up", "Backspace", ","):
            ui.key(key, self.back)
        ui.key("N", self.next_show)
        ui.key("R", self.again)
        ui.key("F1", self._help)
        ui.key("?", self._help)
        ui.key("Esc", self._help)

    def _help(self) -> None:
        self.shell.ask(Keys(self.shell))

    def _draw_choices(self, ui: Ui, pen: Pen) -> None:
        """Large enough for the room to see what comes next."""
        assert self.projector.band
        choices = [Button("Again", self.again), Button("Loop", self.loop, on=self.looping)]
        if isinstance(self.show, BotShow):
            choices.append(Button("Next: another game", self.next_show, primary=True, share=3))
        elif self._is_last():
            choices.append(Button(self.shell.home, self.shell.go_home, share=2))
        else:
            following = self.line_up[self.place + 1]
            assert isinstance(following, Scene)
            choices.append(Button(f"Next: {following.title}", self.next_show, primary=True, share=4))
        places = split(self.projector.band.choices, [each.share for each in choices])
        for rect, choice in zip(places, choices, strict=True):
            place = FRect([side * pen.scale / ui.pen.scale for side in rect])
            hovered = ui.add(Hotspot(choice.label.partition(":")[0], place, choice.press))
            fill = theme.ON_TARGET if choice.primary else theme.SELECTED if choice.on else theme.RAISED
            pen.box(rect, theme.mix(fill, theme.TEXT, 0.12 * hovered), 4, theme.ACCENT if choice.on else None)
            ink = theme.INK if choice.primary else theme.TEXT
            pen.text(choice.label, rect.center, 12, ink, bold=True, anchor="center", room=rect.width - 8)

    def _draw_strip(self, ui: Ui, strip: FRect) -> None:
        shell = self.shell
        ui.pen.box(strip, theme.BACKDROP)
        buttons = [
            Button("Back", self.back, "Page Up", share=1.15),
            Button("Step", self.forward, "Page Down", share=1.3),
            Button("Pause" if self.playing else "Play", self.play_or_pause, "Space", share=1.1),
            Button("Loop", self.loop, "L", on=self.looping, share=0.9),
            Button(f"Speed: {SPEEDS[shell.speed].lower()}", partial(next_speed, shell), "A", share=1.25),
            Button("What if?", self.what_if, "W", self._why_no_what_if()),
            Button("Take over", self.hand_over, "T", self._why_not_take_over(), share=1.05),
            Button("Menu", self._help, "Esc", share=0.9),
        ]
        if self.imagined:
            buttons.insert(0, Button("As it was", self.as_it_was, "Backspace", primary=True, share=1.6))
        width = min(strip.width - 180, 118 * sum(each.share for each in buttons))
        row = FRect(strip.right - width - 8, strip.top + 5, width, STRIP - 10)
        for rect, each in zip(split(row, [each.share for each in buttons]), buttons, strict=True):
            button(ui, rect, each)
        ui.pen.text(self._whereabouts(), (14, strip.centery), 14, theme.MUTED, room=row.left - 24)

    def _whereabouts(self) -> str:
        show = self.show
        if isinstance(show, BotShow):
            return f"{show.title} · seed {show.history.seed}"
        number = self._left_at if self.imagined else self.number
        scene = f"{self.place + 1}/{len(self.line_up)} · " if len(self.line_up) > 1 else ""
        return f"{scene}{show.title} · step {number + 1} of {len(show.slides)}"
