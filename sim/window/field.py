"""Text that is being typed: its caret and selection, and what each key does to them."""

import re
from bisect import bisect_right

import pygame

from sim.errors import Refused
from sim.window import keys
from sim.window.keys import Key

WORD = re.compile(r"\w+")


class Field:
    """It begins with all of its text selected, so the first key replaces that."""

    def __init__(self, text: str = "", allowed: str = "", longest: int = 60) -> None:
        self.allowed = allowed  # any character, if empty
        self.longest = longest
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self.composing = ""  # what an input method shows at the caret, until it is chosen
        self.scrolled = 0  # characters out of sight to the left
        self.rows = [0]  # where each row starts, as last drawn
        self.select_all()

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def looks(self) -> object:
        """Changes whenever the field must be drawn again."""
        return self, self.text, self.anchor, self.caret, self.composing

    def select(self, anchor: int, caret: int) -> None:
        self.anchor = min(max(0, anchor), len(self.text))
        self.caret = min(max(0, caret), len(self.text))

    def select_all(self) -> None:
        self.select(0, len(self.text))

    def select_word(self, index: int) -> None:
        for word in WORD.finditer(self.text):
            if word.start() <= index <= word.end():
                self.select(*word.span())

    def type(self, text: str) -> None:
        self.composing = ""
        if kept := "".join(filter(self._takes, re.sub(r"\s", " ", text))):
            self._replace_selection(kept)

    def press(self, key: Key) -> bool:
        """Say whether the key was for the field."""
        if self.composing:
            return True  # it is the input method's
        if (goal := self._goal(key)) is not None:
            self.select(self.anchor if key.shift else goal, goal)
        elif key.name in ("Backspace", "Delete"):
            if self.anchor == self.caret:
                self.select(self.caret, self._step(key, forward=key.name == "Delete"))
            self._replace_selection("")
        elif key.ctrl:
            return self._command(key.name)
        else:
            return not re.fullmatch(r"Enter|Esc|Tab|Up|Down|F\d+", key.name)
        return True

    def leave(self) -> None:
        """Called when a click or a key takes the focus away."""

    def _takes(self, char: str) -> bool:
        return char in self.allowed if self.allowed else char.isprintable()

    def _replace_selection(self, text: str) -> None:
        start, end = self.selection
        room = self.longest - len(self.text) + end - start
        text = text[: max(0, room)]
        self._text = self.text[:start] + text + self.text[end:]
        self.select(start + len(text), start + len(text))

    def _command(self, letter: str) -> bool:
        start, end = self.selection
        if letter == "A":
            self.select_all()
        elif letter == "V":
            self._paste()
        elif letter not in ("C", "X"):
            return False
        elif start < end:
            pygame.scrap.put_text(self.text[start:end])
            if letter == "X":
                self._replace_selection("")
        return True

    def _paste(self) -> None:
        text = " ".join(pygame.scrap.get_text().strip().splitlines())
        if self.allowed and not all(map(self._takes, text)):  # or else 12.5 might become 125
            raise Refused(f"That cannot be pasted here. This box takes only {self.allowed}")
        self.type(text)

    def _goal(self, key: Key) -> int | None:
        """Where a key moves the caret to, if it is one that moves it."""
        start, end = self.selection
        row = bisect_right(self.rows, self.caret) - 1
        match key.name:
            case "Left" | "Right" if start < end and not (key.shift or key.ctrl or key.alt):
                return start if key.name == "Left" else end
            case "Left" | "Right":
                return self._step(key, forward=key.name == "Right")
            case "Home":
                return 0 if key.ctrl else self.rows[row]
            case "End":
                return len(self.text) if key.ctrl else self._end_of(row)
            case "Up" | "Down" if len(self.rows) > 1:
                other = max(0, row - 1) if key.name == "Up" else min(len(self.rows) - 1, row + 1)
                return min(self.rows[other] + self.caret - self.rows[row], self._end_of(other))
        return None

    def _end_of(self, row: int) -> int:
        return self.rows[row + 1] - 1 if row + 1 < len(self.rows) else len(self.text)

    def _step(self, key: Key, forward: bool) -> int:
        """One character from the caret, or with Ctrl or Option one word. Cmd goes all the way."""
        if key.ctrl and keys.MAC:
            return len(self.text) if forward else 0
        if not (key.ctrl or key.alt):
            return self.caret + 1 if forward else self.caret - 1
        words = list(WORD.finditer(self.text))
        if forward:
            return min((word.end() for word in words if word.end() > self.caret), default=len(self.text))
        return max((word.start() for word in words if word.start() < self.caret), default=0)
