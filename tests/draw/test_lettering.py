from pathlib import Path

import pygame
import pytest

from sim.draw import lettering
from sim.draw.pen import Pen

WHITE = 255, 255, 255
# This font comes with pygame, and has a character that ours lacks.
OTHER_FONT = str(Path(pygame.__file__).with_name("freesansbold.ttf"))
RARE = "\u0617"


def picture(text):
    return pygame.image.tobytes(lettering.render(text, 20, False, WHITE), "RGBA")


@pytest.fixture
def asked(monkeypatch):
    """The families that the system was asked for. It has one font."""
    families = []

    def match_font(family, bold):
        families.append(family)
        return OTHER_FONT

    monkeypatch.setattr(pygame.font, "match_font", match_font)
    lettering._face.cache_clear()
    yield families
    lettering._face.cache_clear()


def test_the_system_is_asked_only_for_a_character_that_our_font_lacks(asked):
    picture("Zoë, Ζωή, Зоя, 6″")
    assert not asked
    assert [face.file for face, _ in lettering._runs(f"A{RARE}", False)][1:] == [OTHER_FONT]
    assert picture(f"A{RARE}") != picture("A\u0616")  # which neither has
    assert lettering.render(f"A{RARE}", 20, False, WHITE).width == lettering.measure(f"A{RARE}", 20, False)


def test_arabic_joins_its_letters_and_its_words_run_leftward():
    assert lettering.measure("ببب", 20, False) < 2 * lettering.measure("ب", 20, False)
    assert [run for _, run in lettering._runs("A فرقة الموت 2", False)] == ["A ", "الموت", " ", "فرقة", " 2"]


def test_text_without_spaces_is_wrapped_whole():
    pen = Pen(pygame.Surface((1, 1)))
    text = "灰の井戸を守る番人たちは高原で最後に残った井戸を奪った。"
    lines = pen.wrap(text, 100)
    assert "".join(lines) == text
    assert max(map(pen.width, lines)) <= 100
