"""A dialog that shows what a change would make of a scenario, before it is taken."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

import pygame
from PIL.Image import Image
from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.terrain.backdrop import surface_of
from sim.errors import BadInput, Refused
from sim.window.column import Column, scrolling
from sim.window.latest import Latest
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field

T = TypeVar("T")
Done = Callable[[str], object]  # receives the scenario's new text
PANEL, GAP = 360, 24


class Unready(Refused):
    """Nothing is wrong, but there is more to do first."""


def _attempt(work: Callable[[], T]) -> T | BadInput:
    try:
        return work()
    except BadInput as fault:
        return fault


class Number(Generic[T]):
    """A labelled box, and the reader of what is typed in it."""

    def __init__(self, label: str, value: float, read: Callable[[object], T], unit: str = "") -> None:
        self.label, self.read, self.unit = label, read, unit
        self.box = Field(f"{value:.10g}", "0123456789.,", 9)

    def value(self) -> T:
        try:
            return self.read(self.box.text.replace(",", "."))
        except ValueError as fault:
            raise Refused(f"{self.label}: {fault if self.box.text else 'Type a number.'}") from None

    def draw(self, column: Column) -> FRect:
        """Gives the room beside the box."""
        rect = column.labelled(self.label)
        field(column.ui, FRect(rect.topleft, (100, rect.height)), self.label, self.box)
        column.pen.text(self.unit, (rect.left + 110, rect.centery), 13, theme.MUTED)
        return FRect(rect.left + 106, rect.top, rect.width - 106, rect.height)


class Shown:
    """A picture, scaled once for the room that it is given."""

    def __init__(self, picture: Image) -> None:
        self.whole = self._scaled = surface_of(picture)

    def draw(self, pen: Pen, rect: FRect) -> None:
        if self._scaled.size != (place := pen.pixels(rect)).size:
            self._scaled = pygame.transform.smoothscale(self.whole, place.size)
        pen.surface.blit(self._scaled, place)


class Proposal(Dialog, Generic[T]):
    """A preview, with settings and notes beside it. Its answer is worked out off the frame loop."""

    width, tall = 1060.0, 620.0
    verb = ""

    def __init__(self, shell: Shell, text: str, done: Done) -> None:
        self.shell, self.text, self.done = shell, text, done
        self.latest = Latest[T | BadInput](shell)
        self._taking = False

    def question(self) -> tuple[object, ...]:
        """The settings as they stand, or `Refused`."""
        raise NotImplementedError

    def work(self) -> Callable[[], T]:
        """What answers that question, whatever the settings later become."""
        raise NotImplementedError

    def preview(self, column: Column, answer: T | None) -> None:
        raise NotImplementedError

    def settings(self, column: Column, answer: T | None) -> None:
        raise NotImplementedError

    def take(self, answer: T) -> str:
        """The scenario's new text. It runs on another thread, so that it may write a picture."""
        raise NotImplementedError

    def why_not(self, answer: T) -> str | None:
        """What must be settled before that answer can be taken."""
        return None

    def _answer(self) -> T | BadInput | None:
        try:
            question, work = self.question(), self.work()
        except BadInput as fault:
            return fault
        found = self.latest.get(question, partial(_attempt, work))
        return None if isinstance(found, BadInput) and not self.latest.fresh else found

    def fill(self, column: Column) -> None:
        ui, rect, found = column.ui, column.take(self.tall), self._answer()
        last = self.latest.value  # still shown while a number is half typed
        left = FRect(rect.topleft, (rect.width - PANEL - GAP, rect.height))
        self.preview(Column(ui, left), None if isinstance(last, BadInput) else last)
        right = FRect(rect.right - PANEL, rect.top, PANEL, rect.height - 52)
        with scrolling(ui, "settings", right) as panel:
            self.settings(panel, None if isinstance(found, BadInput) else found)
            if isinstance(found, BadInput) and not isinstance(found, Unready):
                panel.y += 10
                for line in str(found).splitlines():
                    panel.text(line, theme.HIT)
        why_not = None
        if isinstance(found, BadInput):
            why_not = str(found).partition("\n")[0]
        elif found is not None and self.latest.fresh:
            why_not = self.why_not(found)
        Column(ui, right.move_to(top=rect.bottom - 40)).buttons(
            Button("Cancel", lambda: self.shell.ask(None)),
            Button(
                "Working…" if self._taking else self.verb,
                self._accept,
                "Enter",
                why_not,
                primary=True,
                share=2.4,
            ),
        )

    def _accept(self) -> None:
        if self._taking:
            return
        known = self._answer()
        if self.latest.fresh and known is not None and not isinstance(known, BadInput):
            self._take(known)
        else:
            self.shell.work_out(partial(_attempt, self.work()), self._take)
        self._taking = True

    def _take(self, answer: T | BadInput) -> None:
        if isinstance(answer, BadInput):
            self._taken(answer)
        else:
            self.shell.later(partial(_attempt, partial(self.take, answer)), self._taken)

    def _taken(self, text: str | BadInput) -> None:
        self._taking, self.shell.stale = False, True
        if self.shell.dialog is self:  # else it was cancelled
            if isinstance(text, BadInput):
                raise text
            self.shell.ask(None)
            self.done(text)


def report(column: Column, found: str, notes: Iterable[str]) -> None:
    column.y += 6
    column.heading("What you get")
    column.text(found, theme.TEXT)
    for note in notes:
        inner = Column(column.ui, FRect(column.rect.left + 22, column.y, column.rect.width - 22, 0))
        draw_icon(column.pen, "warning", (column.rect.left + 7, column.y + 9), 13, theme.OBSTRUCTED)
        inner.text(note, size=13)
        column.y = inner.y


def opening(shell: Shell, name: str, read: Callable[[], T], dialog: Callable[[T], Dialog]) -> None:
    """Read a file off the frame loop, and then show its dialog or its faults."""

    def show(found: T | BadInput) -> None:
        if shell.dialog is waiting:  # else it was cancelled
            failed = f"{name} cannot be imported"
            shell.ask(Message(failed, str(found)) if isinstance(found, BadInput) else dialog(found))

    shell.ask(waiting := Message(name, "Reading the file…"))
    shell.later(partial(_attempt, read), show)
