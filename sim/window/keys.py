"""What a press of a key means, on any keyboard layout and with any locks on."""

import string
import sys
import unicodedata
from typing import NamedTuple

import pygame
from pygame.event import Event

MAC = sys.platform == "darwin"
NAMES = {"return": "Enter", "enter": "Enter", "escape": "Esc"}
# What the keys in these places say on a US keyboard, by scancode.
DIGIT_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
LETTER_ROWS = dict(enumerate(string.ascii_uppercase, pygame.KSCAN_A)) | {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
}
# The shortcuts that go on while they are held. None of them confirms, toggles or types a die.
REPEATING = {"Left", "Right", "Up", "Down", "+", "=", "-", "Ctrl Z", "Ctrl Y", "Ctrl Shift Z"}
# And the keys that do so in a field, where the system itself repeats whatever types a character.
EDITING = {"Left", "Right", "Up", "Down", "Backspace", "Delete"}


class Key(NamedTuple):
    name: str  # such as "S", "6" or "Enter"
    typed: str  # the character that it types, if any
    place: int  # its scancode
    ctrl: bool  # or Cmd
    alt: bool  # or AltGr, or Option
    shift: bool

    def shortcuts(self) -> list[str]:
        """The shortcuts that it may stand for, the likeliest first."""
        if self.ctrl:
            return [f"Ctrl Shift {self.name}" if self.shift else f"Ctrl {self.name}"]
        # A letter goes by its name alone, which Caps Lock does not change.
        symbol = "" if self.typed.isalpha() else self.typed
        if self.alt:
            return [symbol]
        if self.shift:
            return [symbol, self.name]
        return [self.name, symbol]


def read_key(event: Event) -> Key:
    place = getattr(event, "scancode", 0)
    alt = bool(event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE))
    return Key(
        name=_name(event.key, place),
        typed=getattr(event, "unicode", ""),
        place=place,
        ctrl=bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not alt,  # Ctrl with Alt is AltGr
        alt=alt,
        shift=bool(event.mod & pygame.KMOD_SHIFT),
    )


def _name(code: int, place: int) -> str:
    """A Latin letter is where the layout puts it. Digits and other alphabets go by their place."""
    if place in DIGIT_ROW:
        return DIGIT_ROW[place]
    if place in LETTER_ROWS and _is_of_another_alphabet(code):
        return LETTER_ROWS[place]
    name = pygame.key.name(code)
    return NAMES.get(name, (name.strip("[]") or name).title())  # the keypad's keys are in brackets


def _is_of_another_alphabet(code: int) -> bool:
    return 127 < code <= sys.maxunicode and "LATIN" not in unicodedata.name(chr(code), "")


def as_labelled(shortcut: str) -> str:
    """A shortcut in the words on this computer's keys."""
    return shortcut.replace("Ctrl", "Cmd") if MAC else shortcut
