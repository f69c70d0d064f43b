"""The window itself: its loop, the screen on show, and any dialog over it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import pygame
from pygame import FRect, Rect
from pygame.event import Event

from sim.catalogue import GAMES, game_named, usual_game
from sim.draw import theme
from sim.draw.theme import Colour, faded
from sim.engine.battle import Scenario
from sim.engine.rulebook import Rulebook
from sim.errors import BadInput
from sim.lessons.glossary import Glossary, names_in
from sim.lessons.looking_up import game_with, glossary_for
from sim.table.terrain import Point
from sim.window.column import Column, scrolling
from sim.window.desktop import density, open_window, pen_for
from sim.window.field import Field
from sim.window.pointing import Word, explain, mark_terms, offer_terms
from sim.window.ruled import Ruled
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, button, callout, controls
from sim.window.worker import WORKER, Answer
from sim.window.writing import in_bold

T = TypeVar("T")
SPEEDS = {1: "Normal", 2: "Fast", 4: "Fastest", 0: "Off"}
NOTICE, TIP_DELAY = 4.0, 0.35  # seconds
TERM_DELAY = 0.6  # longer, so that a button's own tip comes first


class _Job(NamedTuple):
    answer: Future[Any] | Answer[Any]
    then: Callable[[Any], object]
    failed: Action | None = None

    def finish(self) -> None:
        try:
            result = self.answer.result()
        except Exception:
            if self.failed:
                self.failed()
            raise
        self.then(result)


@lru_cache(2)
def _names_in(scenario: Scenario | None) -> frozenset[str]:
    return frozenset(names_in(scenario))


class Screen:
    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def tick(self, seconds: float) -> bool:
        """Say whether it wants another frame."""
        return False

    def before_leaving(self, go: Action) -> None:
        """Go, once whatever it keeps is on disk."""
        go()

    def ruled(self) -> Ruled | None:
        """What takes up house rules here, if they can be changed."""
        return None

    def subject(self) -> Scenario | None:
        """The scenario whose rules its words are explained by."""
        ruled = self.ruled()
        return ruled.scenario if ruled else None

    def names(self) -> frozenset[str]:
        """What is no term of the glossary here, however it is spelt: a fighter may be called Ram."""
        return _names_in(self.subject())


class Dialog:
    """A card over the screen, which waits meanwhile."""

    title, width = "", 520.0
    height = 0.0  # as last drawn
    typed: Field | None = None  # the field that takes the keys when it opens
    beneath: "Dialog | None" = None  # the one that comes back when it is closed
    explained_by: Rulebook | None = None  # that its words are explained by, if not the screen's
    any_game = False  # whether it speaks of several games, so that all their terms are explained

    def fill(self, column: Column) -> None:
        raise NotImplementedError


class Message(Dialog):
    width = 680

    def __init__(self, title: str, text: str, *buttons: Button) -> None:
        self.title, self.text, self.choices = title, text, buttons

    def fill(self, column: Column) -> None:
        for line in self.text.splitlines():
            column.text(line)
        if self.choices:
            column.buttons(*self.choices)


class Shell:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = open_window(size)
        self.ui, self.screen = Ui(), Screen()
        self.dialog: Dialog | None = None
        self.open_file: Callable[[Path], object] = lambda path: None
        self.go_home: Callable[[], object] = self.quit
        self.play: Callable[[Scenario], object] = lambda scenario: None  # starts a new game
        self.look_up: Callable[..., object] = lambda *meanings: None  # opens the reference at those terms
        self.show_scenes: Callable[[Sequence[str]], object] = lambda scenes: None
        self.home = "Main menu"  # what to call the button that goes there
        self.guard: Callable[[Action], object] = lambda leave: leave()  # may ask first, if work is unsaved
        self.speed = 1
        self.elapsed = 0.0  # real seconds since the last step, of which animation uses a tenth at most
        self.running = self.stale = True
        self.faults: list[Exception] = []
        self._threads = ThreadPoolExecutor(2)
        self._jobs: list[_Job] = []
        self.notice: tuple[str, Point, Colour] | None = None
        self._notice_left = self._still = 0.0
        self._full = False
        self._moved = False  # whether the mouse has moved since the last frame
        self._pointed: Word | None = None  # where it came to rest, until a key or a click

    def show(self, screen: Screen) -> None:
        self.screen, self.dialog, self.stale = screen, None, True
        self.ui.scrolled.clear()
        self.ui.stop_repeating()

    def ask(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self.ui.focus = dialog.typed if dialog else None
        self.stale = True
        self.ui.scrolled.pop("dialog", None)
        self.ui.stop_repeating()

    @property
    def rules(self) -> Rulebook:
        """Those that the words on show belong to."""
        if self.dialog and self.dialog.explained_by:
            return self.dialog.explained_by
        scenario = self.screen.subject()
        return (scenario or game_named(usual_game())).rules

    def _glossary(self) -> Glossary:
        return glossary_for(self.rules, self.screen.names(), self._any_game)

    @property
    def _any_game(self) -> bool:
        return self.dialog is not None and self.dialog.any_game

    def notify(self, text: str, colour: Colour = theme.ON_TARGET) -> None:
        """Say something for a few seconds, by the mouse if that is in the window."""
        area = self.ui.pen.area
        near = self.ui.mouse if area.collidepoint(self.ui.mouse) else area.center
        self.notice, self._notice_left, self.stale = (text, near, colour), NOTICE, True

    def later(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Read or write a file on another thread. What asks about a table belongs in `work_out`."""
        self._jobs.append(_Job(self._threads.submit(job), then))

    def work_out(
        self, job: Callable[[], T], then: Callable[[T], object], failed: Action | None = None
    ) -> None:
        """Do a long job in the worker's process, on its own copy of the table."""
        self._jobs.append(_Job(WORKER.submit(job), then, failed))

    def finish_jobs(self) -> None:
        """Wait for every job."""
        self._take_results(wait_for=(Future, Answer))

    def finish_files(self) -> None:
        """Wait until every file is written, but not for figures that no one may want any more."""
        self._take_results(wait_for=(Future,))

    def _take_results(self, wait_for: tuple[type, ...] = ()) -> None:
        while ready := [job for job in self._jobs if isinstance(job.answer, wait_for) or job.answer.done()]:
            self._jobs.remove(ready[0])
            with self._guarded():
                ready[0].finish()

    def quit(self) -> None:
        self.ui.blur()  # so that what is still being typed is kept
        self.guard(lambda: setattr(self, "running", False))

    def run(self) -> None:
        clock, busy = pygame.time.Clock(), True
        try:
            while self.running:
                waited = [] if busy else [pygame.event.wait(250)]
                seconds = clock.tick(60) / 1000
                busy = self.step([*waited, *pygame.event.get()], seconds)
                WORKER.start()  # after the first frame, which it would delay
        finally:
            self.finish_files()
            self._threads.shutdown()
            WORKER.stop()
            self.window.destroy()

    def step(self, events: list[Event], seconds: float) -> bool:
        """Take input, let time pass, and draw if anything changed. Say whether more is to come."""
        busy, self.elapsed = False, seconds
        with self._guarded():
            busy = self.dialog is None and self.screen.tick(min(seconds, 0.1))
        self._count_down(seconds)
        self.stale |= busy
        for event in events:
            if event.type != pygame.NOEVENT:
                with self._guarded():
                    self._handle(event)
        if not any(event.type == pygame.KEYDOWN for event in events):
            self._repeat_held_key(seconds)
        self._take_results()
        drew = self.stale
        if drew:
            self.draw()
        return drew or bool(self._jobs) or self.ui.repeating

    def _repeat_held_key(self, seconds: float) -> None:
        """At most once a frame, and after its input. pygame's own repeats pile up behind a slow frame."""
        if self.ui.repeat_due(seconds):
            if self.stale:
                self.draw()
            self.stale = True
            with self._guarded():
                self.ui.repeat()

    def _count_down(self, seconds: float) -> None:
        self.stale |= any(self._still < delay <= self._still + seconds for delay in (TIP_DELAY, TERM_DELAY))
        self._still += seconds
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, self.stale = None, True

    def _handle(self, event: Event) -> None:
        if self.stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.draw()  # a click or key acts on what is on show
        self.stale, self._still = True, 0
        self._moved |= event.type == pygame.MOUSEMOTION
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.notice = None
            self._pointed = None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_file(Path(event.file))
        else:
            self.ui.handle(event)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except BadInput as refusal:
            if "\n" in str(refusal) or len(str(refusal)) > 200:
                self.ask(Message("That cannot be used", str(refusal)))
            else:
                self.notify(str(refusal), theme.HIT)
        except Exception as fault:
            if not self.faults or repr(fault) != repr(self.faults[-1]):
                logging.getLogger(__name__).exception("A fault in the window")
                self.faults.append(fault)
            if not isinstance(self.dialog, Fault):
                self.ask(Fault(self, fault))

    def draw(self) -> None:
        ui, self.stale = self.ui, False
        ui.density = density(self.window)
        ui.begin(pen_for(self.window))
        with self._guarded():
            self.screen.draw(ui)
        if self.dialog:
            with self._guarded():
                self._draw_dialog(self.dialog)
        ui.key("F11", self._toggle_full_screen)
        ui.key("F2", self.look_up)
        hovered = ui.under_mouse()
        self.stale |= (hovered and hovered.name) != (ui.hovered and ui.hovered.name)
        with self._guarded():
            self._draw_tips(hovered)
        ui.aim_input_method()
        self.window.flip()

    def _word_pointed_at(self, hovered: Hotspot | None) -> Word | None:
        """Not one that has come under a mouse left lying, nor one that its button's tip is about."""
        word = mark_terms(self.ui, self._glossary)
        if self._moved:
            self._pointed = word
            self._moved = False
        if not word or not self._pointed or word.written != self._pointed.written:
            return None
        has_own_tip = hovered and hovered.tip.startswith(word.written) and "\n" in hovered.tip
        return None if has_own_tip else word

    def _draw_tips(self, hovered: Hotspot | None) -> None:
        ui = self.ui
        word = self._word_pointed_at(hovered)
        drawn = len(ui.page)
        if self.notice:
            if not in_bold(ui.page, self.notice[0]):  # as a refusal is on the table, under the mouse
                callout(ui.pen, *self.notice, avoid=controls(ui))
        elif hovered and self._still >= TIP_DELAY and not ui.dragging:
            if hovered.card:
                hovered.card()
                if not word and (terms := offer_terms(ui, self._glossary(), ui.page[drawn:])):
                    ui.keys["F2"] = partial(self.look_up, *terms)
            elif hovered.tip:
                callout(ui.pen, hovered.tip, ui.mouse, avoid=controls(ui))
        if word and self._still >= TERM_DELAY:
            game = GAMES[game_with(word.meaning.book)].title if self._any_game else ""
            explain(ui, word, [each for each in ui.page[drawn:] if isinstance(each, Rect)], game)
            ui.keys["F2"] = partial(self.look_up, word.meaning)

    def _draw_dialog(self, dialog: Dialog) -> None:
        ui, pen = self.ui, self.ui.pen
        if not dialog.height:
            with pen.clipped(FRect()):  # measure it, unseen
                dialog.fill(column := Column(ui, FRect(0, 0, dialog.width - 48, 0)))
            dialog.height = column.y
        ui.shut_out()
        ui.add(Hotspot("backdrop", pen.area, partial(self.ask, dialog.beneath)))
        pen.box(pen.area, faded(theme.BACKDROP, 0.72))
        height = min(pen.area.height - 60, dialog.height + 84)
        rect = FRect(0, 0, dialog.width, height).move_to(center=pen.area.center)
        ui.add(Hotspot("dialog card", rect))
        pen.box(rect, theme.PANEL, 12, theme.DIVIDER)
        pen.text(dialog.title, (rect.left + 24, rect.top + 34), 20, bold=True, room=rect.width - 90)
        close = Button("Close", partial(self.ask, dialog.beneath), "Esc", icon="close")
        button(ui, FRect(rect.right - 54, rect.top + 19, 30, 30), close, bare=True)
        with scrolling(
            ui, "dialog", FRect(rect.left + 24, rect.top + 62, rect.width - 48, rect.height - 78)
        ) as column:
            dialog.fill(column)
        self.stale |= abs(dialog.height - (column.y - column.rect.top)) > 0.5
        dialog.height = column.y - column.rect.top

    def _toggle_full_screen(self) -> None:
        self._full = not self._full
        if self._full:
            self.window.set_fullscreen(True)
        else:
            self.window.set_windowed()


class Fault(Message):
    def __init__(self, shell: Shell, fault: Exception) -> None:
        text = f"{type(fault).__name__}: {fault}\nYour game is kept, and was autosaved at its last command."
        carry_on = Button("Carry on", lambda: shell.ask(None), "Enter")
        super().__init__("Something went wrong", text, carry_on, Button(shell.home, shell.go_home))
