"""Keys and fields, on a small screen of their own, with events as SDL makes them."""

from functools import partial

import pygame
import pytest
from pygame import FRect
from pygame.event import Event

from sim.window import keys
from sim.window.field import Field
from sim.window.field_box import FieldBox
from sim.window.shell import Screen, Shell
from sim.window.widgets import Button, button, field

CTRL, CMD, SHIFT, CAPS = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LSHIFT, pygame.KMOD_CAPS
ALT, ALT_GR = pygame.KMOD_LALT, pygame.KMOD_LCTRL | pygame.KMOD_RALT
SHORTCUTS = [
    *("S", "E", "Z", "6", "-", "?", "[", "Enter", "Space", "Tab", "Left"),
    *("Ctrl S", "Ctrl Shift S", "Ctrl Z", "Ctrl E"),
]


class Form(Screen):
    def __init__(self):
        self.shell = Shell((320, 180))
        self.ui = self.shell.ui
        self.fired = []
        self.name = Field("Pump house six", longest=200)
        self.seed = Field(allowed="0123456789", longest=4)
        self.notes = Field("one two three four five six seven eight nine ten", longest=200)
        self.shell.show(self)
        self.post()

    def draw(self, ui):
        field(ui, FRect(0, 0, 400, 40), "Name", self.name)
        field(ui, FRect(0, 50, 400, 40), "Seed", self.seed)
        FieldBox(ui, FRect(0, 100, 150, 100), self.notes, wraps=True).draw("Notes")
        button(ui, FRect(500, 0, 30, 30), Button("Save", list, "Ctrl W"), bare=True)
        ui.key("3", partial(setattr, ui, "focus", self.seed))
        for key in SHORTCUTS:
            ui.key(key, partial(self.fired.append, key))

    def post(self, *events, seconds=0.0):
        self.shell.step(list(events), seconds)
        assert not self.shell.faults

    def key(self, place, mod=0, code=None, typed="", held=0):
        """`place` is the key's name on a US keyboard, and `code` its character in another layout."""
        key = ord(code) if code else pygame.key.key_code(place)
        scancode = getattr(pygame, "KSCAN_" + {"[": "LEFTBRACKET", "/": "SLASH"}.get(place, place.upper()))
        down = Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=typed)
        text = [Event(pygame.TEXTINPUT, text=typed)] if typed else []
        self.post(down, *text)
        for _ in range(round(held * 10)):
            self.post(*text, seconds=0.1)
        self.post(Event(pygame.KEYUP, down.dict), seconds=1)  # as after a slow frame

    def type(self, text):
        self.post(Event(pygame.TEXTINPUT, text=text))

    def mouse(self, kind, before, y=20, **more):
        """Just after that much of a field's text."""
        pen = self.ui.pen
        at = (8 + pen.width(before, 13.5)) * pen.scale, y * pen.scale
        self.post(Event(kind, pos=at, button=1, **more))

    def click(self, before, y=20, clicks=1):
        self.mouse(pygame.MOUSEBUTTONDOWN, before, y, clicks=clicks)
        self.mouse(pygame.MOUSEBUTTONUP, before, y)

    @property
    def selected(self):
        return self.ui.focus.text[slice(*self.ui.focus.selection)]


@pytest.fixture
def form(monkeypatch):
    monkeypatch.setattr(keys, "MAC", False)
    form = Form()
    yield form
    form.shell.window.destroy()


@pytest.mark.parametrize(
    ("place", "mod", "code", "typed", "fired"),
    [
        pytest.param("s", 0, "ы", "ы", ["S"], id="Russian"),
        pytest.param("s", CTRL, "ы", "", ["Ctrl S"], id="Russian with Ctrl"),
        pytest.param("[", 0, "х", "х", ["["], id="Russian bracket"),
        pytest.param("7", SHIFT, "7", "?", ["?"], id="Russian question mark"),
        pytest.param("e", 0, "ε", "ε", ["E"], id="Greek"),
        pytest.param("6", 0, "6", "-", ["6"], id="AZERTY six"),
        pytest.param("6", SHIFT, "-", "6", ["6"], id="AZERTY six with Shift"),
        pytest.param("5", ALT_GR, "5", "[", ["["], id="AZERTY bracket"),
        pytest.param("w", CTRL, "z", "", ["Ctrl Z"], id="AZERTY undo"),
        pytest.param("e", ALT_GR, "e", "€", [], id="AltGr is not Ctrl"),
        pytest.param("e", 0, ".", ".", [], id="Dvorak"),
        pytest.param("e", 0, "ğ", "ğ", [], id="Turkish F"),
        pytest.param("s", CMD | CAPS, "s", "S", ["Ctrl S"], id="Caps Lock"),
        pytest.param("s", CMD | SHIFT, "s", "S", ["Ctrl Shift S"], id="Cmd Shift"),
        pytest.param("tab", ALT, None, "\t", [], id="Alt Tab"),
    ],
)
def test_a_key_means_the_same_on_any_layout(form, place, mod, code, typed, fired):
    form.key(place, mod, code, typed)
    assert form.fired == fired


@pytest.mark.parametrize(("place", "mod"), [("left", 0), ("z", CTRL)])
def test_panning_and_undo_repeat_only_while_held(form, place, mod):
    form.key(place, mod, held=0.2)
    assert len(form.fired) == 1
    form.key(place, mod, held=1)
    count = len(form.fired)
    assert count > 5
    form.post(seconds=1)
    assert len(form.fired) == count


@pytest.mark.parametrize(("place", "typed"), [("return", ""), ("space", " "), ("s", "s"), ("6", "-")])
def test_a_held_key_confirms_toggles_or_types_a_die_once(form, place, typed):
    form.key(place, typed=typed, held=1)
    assert len(form.fired) == 1


def test_a_shortcut_that_leads_to_a_field_is_not_typed_into_it(form):
    form.key("3", typed="3", held=1)
    assert form.seed.text == ""
    form.key("3", typed="3")
    assert form.seed.text == "3"


def test_a_mac_says_cmd(form, monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)
    form.shell.draw()
    assert [spot.tip for spot in form.ui.spots if spot.name == "Save"] == ["Save (Cmd W)"]


def test_the_mouse_selects_and_places_the_caret(form):
    form.click("Pump")
    assert form.selected == "Pump house six"
    form.click("Pump")
    form.type("ing")
    assert form.name.text == "Pumping house six"
    form.click("Pumping ho", clicks=2)
    assert form.selected == "house"
    form.mouse(pygame.MOUSEBUTTONDOWN, "Pump")
    form.mouse(pygame.MOUSEMOTION, "Pumping house")
    form.mouse(pygame.MOUSEBUTTONUP, "Pumping house")
    assert form.selected == "ing house"


def test_keys_move_select_and_rub_out(form):
    form.click("")
    form.key("home")
    form.key("delete")
    form.key("right", CTRL)
    form.key("right", CTRL | SHIFT)
    assert form.selected == " house"
    form.key("e", ALT_GR, typed="€")
    assert form.name.text == "ump€ six"
    form.key("end")
    form.key("backspace", CTRL)
    assert form.name.text == "ump€ "
    form.key("backspace", held=1.5)
    assert form.name.text == ""
    assert not form.fired


def test_on_a_mac_option_goes_by_words_and_cmd_to_the_end(form, monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)
    form.click("")
    form.key("right")
    form.key("left", ALT | SHIFT)
    assert form.selected == "six"
    form.key("left", CMD | SHIFT)
    assert form.selected == "Pump house six"


def test_cut_copy_and_paste(form):
    form.click("")
    form.key("x", CMD, code="ч")
    assert (form.name.text, pygame.scrap.get_text()) == ("", "Pump house six")
    pygame.scrap.put_text("Iron\tClaws\r\nof Zoë\r\n")
    form.key("v", CTRL)
    form.key("a", CTRL)
    form.key("c", CTRL)
    assert form.name.text == pygame.scrap.get_text() == "Iron Claws of Zoë"


def test_a_box_of_digits_refuses_a_paste_that_it_would_garble(form):
    form.click("")
    form.key("tab")
    pygame.scrap.put_text("12.5")
    form.key("v", CTRL)
    assert form.seed.text == ""
    assert "takes only 0123456789" in form.shell.notice[0]
    form.type("1x23456")
    assert form.seed.text == "1234"


def test_an_input_method_has_the_keys_until_its_text_is_chosen(form):
    form.click("")
    form.key("end")
    form.post(Event(pygame.TEXTEDITING, text="てつ", start=0, length=0))
    form.key("backspace")
    form.key("return")
    form.type("鉄")
    assert (form.name.text, form.fired) == ("Pump house six鉄", [])
    form.key("return")
    assert form.fired == ["Enter"]


def test_long_text_scrolls_to_keep_the_caret_in_the_box(form):
    form.click("")
    form.type("a long name " * 15)
    assert 370 < form.ui.caret.left < 400
    form.click("")
    assert 0 < form.name.caret == form.name.scrolled + 1
    form.key("home")
    assert (form.name.scrolled, form.ui.caret.left) == (0, 8)


def test_wrapped_text_takes_the_caret_by_row(form):
    form.click("", y=134)
    second_row = form.notes.caret
    assert form.notes.text[second_row - 1] == " "
    form.key("up", SHIFT)
    assert form.notes.selection == (0, second_row)
    form.key("end")
    assert form.notes.caret == second_row - 1
