"""Pointing at terms, and F2, through input events."""

import pygame
from pygame import FRect

from sim.files.scenario import load_scenario
from sim.window.column import Column
from sim.window.reference import Reference
from sim.window.shell import Message, Screen
from sim.window.widgets import Button
from sim.window.writing import Written


class Page(Screen):
    """A paragraph in a panel that is drawn once and then reused, over rows of buttons."""

    def __init__(self, scenario, text, **options):
        self.scenario = load_scenario(scenario, options)
        self.text = text
        self.pressed = []

    def subject(self):
        return self.scenario

    def draw(self, ui):
        panel = FRect(600, 300, 220, 80)
        ui.still("words", panel, self, lambda: Column(ui, panel).text(self.text), hovers=False)
        column = Column(ui, panel.move(0, 80))
        for label in "Overwatch", "Save":
            column.buttons(Button(label, lambda label=label: self.pressed.append(label)))


def lines(player):
    return [each for each in player.ui.page if isinstance(each, Written)]


def rest_on(player, word, within=""):
    """Gives what appears once the mouse has rested on that word."""
    line = next(each for each in lines(player) if (within or word) in each.text)
    before = line.text[: line.text.index(word)]
    pen = player.ui.pen
    x = line.rect.left + pen.scale * pen.width(before + word[0], line.size / pen.scale, line.bold) - 2
    player.post(pygame.MOUSEMOTION, pos=(x, line.rect.centery), rel=(0, 0), buttons=(0, 0, 0))
    player.frame()
    shown = len(lines(player))
    player.frame(1)
    return " ".join(each.text for each in lines(player)[shown:])


def show(player, *page, **options):
    player.shell.show(Page(*page, **options))
    player.frame()
    return player.shell.screen


def test_a_term_is_explained_by_the_game_in_play_and_f2_leads_to_its_rule(player):
    show(player, "kessel-orchards", "Jackal is pinned on 5+.")
    assert rest_on(player, "Jackal") == ""
    assert "A roll of 5 or more" in rest_on(player, "5+")
    assert "failed its morale check" in rest_on(player, "pinned")
    player.press("f2")
    assert player.shell.dialog.topic.title == "Pinned"
    assert player.shell.dialog.rule.name == "suppression.effect"


def test_a_term_may_run_over_a_line_and_shows_a_house_rule(player):
    show(player, "cinder-wells", "Now for a very important landing check.", **{"landing.mishap-above": 10})
    assert lines(player)[0].text.endswith("landing") or lines(player)[1].text.startswith("landing")
    assert "over 10 is a mishap" in rest_on(player, "check")


def test_a_lone_letter_is_a_key_and_not_a_term(player):
    show(player, "cinder-wells", "A")
    assert rest_on(player, "A") == ""


def test_a_word_that_comes_under_a_still_mouse_is_not_explained(player):
    show(player, "cinder-wells", "Nothing yet.")
    rest_on(player, "Nothing")
    show(player, "cinder-wells", "Overshoot!")
    assert "F2" not in [each.text for each in lines(player)]
    assert "off the table" in rest_on(player, "Overshoot")


def test_a_name_is_not_explained(player):
    show(player, "vesper-evacuation", "Talon Wing is a wing.")
    assert rest_on(player, "Wing") == ""
    assert "Three fighters" in rest_on(player, "wing")


def test_the_card_covers_no_button_and_takes_no_click(player):
    page = show(player, "cinder-wells", "")
    assert rest_on(player, "Save") == ""
    assert "lie in wait" in rest_on(player, "Overwatch")
    card = max((each for each in player.ui.page if isinstance(each, pygame.Rect)), key=lambda box: box.height)
    assert card.height > 60
    assert card.collidelist([player.ui.pen.pixels(spot.rect) for spot in player.ui.spots]) < 0
    player.click("Overwatch")
    assert page.pressed == ["Overwatch"]


def test_a_word_behind_a_dialog_is_not_explained_and_f2_gives_the_dialog_back(player):
    show(player, "cinder-wells", "It is pinned.")
    player.shell.ask(question := Message("Sure?", "Yes."))
    assert rest_on(player, "pinned") == ""
    player.press("f2")
    assert isinstance(player.shell.dialog, Reference)
    player.press("escape")
    assert player.shell.dialog is question


def test_a_fighters_card_and_the_log_are_explained(player):
    player.start()
    assert "How steady" in rest_on(player, "Ld", "Ld 8")
    player.point("Roster: Tuck")
    player.frame(1)
    player.press("f2")
    assert {"WS", "BS", "Toughness"} <= {spot.name for spot in player.ui.spots}
    player.press("escape")
    player.point((24, 18))
    player.press("return")
    assert "how far the ship may miss" in rest_on(player, "Landing check")


def test_f2_finds_another_games_term_from_the_scatter_lab(player):
    player.app.lab(load_scenario("cinder-wells"))
    player.frame()
    player.press("f2", wait=False)
    player.type("grappled")
    assert (player.shell.dialog.topic.title, player.shell.dialog.topic.game) == ("Grapple", "fleet")
