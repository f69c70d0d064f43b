"""Measures and renders a line of text, in the system's fonts wherever ours lacks a character."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

from sim.draw.theme import Colour
from sim.shipped import ASSETS

# Fonts that come with Windows, macOS and Linux, by pygame's names for them. The first with a character wins.
SYSTEM_FONTS = (
    *("microsoftyahei", "malgungothic", "leelawadeeui", "nirmalaui", "myanmartext", "ebrima", "segoeui"),
    *("segoeuisymbol", "hiraginosansgb", "applesdgothicneo", "thonburi", "geezapro", "arialunicode"),
    *("notosanscjksc", "droidsansfallback", "wenquanyimicrohei", "freeserif"),
)
# Scripts whose letters join or move, by the first word of their characters' names, with ISO 15924 codes.
SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}
LEFTWARD = ("Arab", "Hebr")


class Face(NamedTuple):
    file: str
    script: str = ""


@cache
def _ours(bold: bool) -> Face:
    return Face(str(ASSETS / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")))


@lru_cache(64)  # each keeps its file open, and macOS allows a program 256 open files
def _font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(face.file, pixels)
    if face.script:
        font.set_script(face.script)
    if face.script in LEFTWARD:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _glyphs(file: str) -> pygame.freetype.Font | None:
    """A font that can say which characters it lacks, as `pygame.Font` cannot. None if it is unreadable."""
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(file, 12)
    except (OSError, pygame.error):
        return None


def _has(file: str, char: str) -> bool:
    glyphs = _glyphs(file)
    return glyphs is not None and any(glyphs.get_metrics(char))


def _script_name(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@lru_cache(8192)
def _face(char: str, bold: bool) -> Face:
    """The system's fonts are not listed until a character needs one."""
    name = _script_name(char)
    script = "" if char.isdecimal() else SHAPED.get(name, "")  # digits run rightward in any script
    if not _has(_ours(bold).file, char):
        for family in (f"Noto Sans {name}", f"{name} Sangam MN", *SYSTEM_FONTS):
            if (file := pygame.font.match_font(family, bold)) and _has(file, char):
                return Face(file, script)
    return Face(_ours(bold).file, script)


def _runs(text: str, bold: bool) -> list[tuple[Face, str]]:
    """The stretches of a text that each have one face, from left to right."""
    text = "".join(char if char.isprintable() else " " for char in text)
    if text.isascii():
        return [(_ours(bold), text)]
    runs: list[tuple[Face, str]] = []
    leftward_from = None  # the first run of the phrase that is being read from right to left
    for face, chars in groupby(text, lambda char: _face(char, bold)):
        run = "".join(chars)
        if face.script in LEFTWARD and leftward_from is not None:
            if runs[-1][1].isspace():  # between two of the phrase's words
                runs.insert(leftward_from, runs.pop())
            runs.insert(leftward_from, (face, run))
            continue
        if face.script in LEFTWARD:
            leftward_from = len(runs)
        elif not run.isspace():
            leftward_from = None
        runs.append((face, run))
    return runs


def reads_leftward(text: str) -> bool:
    """Whether a text begins in a script that is written from right to left."""
    return bool(text) and SHAPED.get(_script_name(text[0])) in LEFTWARD


def lacks(text: str) -> bool:
    """Whether our own font lacks any of a text's characters."""
    return not text.isascii() and not all(
        _has(_ours(False).file, char) for char in text if char.isprintable()
    )


def measure(text: str, pixels: int, bold: bool) -> int:
    return sum(_font(face, pixels).size(run)[0] for face, run in _runs(text, bold))


def render(text: str, pixels: int, bold: bool, colour: Colour) -> Surface:
    ours = _font(_ours(bold), pixels)
    runs = [(_font(face, pixels), run) for face, run in _runs(text, bold)]
    # SDL refuses to render text of no width, such as a lone combining accent.
    runs = [(font, run) for font, run in runs if font.size(run)[0]] or [(ours, " ")]
    pictures = [font.render(run, True, colour) for font, run in runs]
    if len(runs) == 1 and runs[0][0] is ours:
        return pictures[0]
    margin = pixels // 4  # above and below, for scripts that stack their marks
    line = Surface((sum(each.width for each in pictures), ours.get_height() + 2 * margin), pygame.SRCALPHA)
    left = 0
    for (font, _), picture in zip(runs, pictures, strict=True):
        line.blit(picture, (left, margin + ours.get_ascent() - font.get_ascent()))
        left += picture.width
    return line
