import pygame
import pytest

from sim.files.folders import own_gangs
from sim.games.skirmish.editor.library import LibraryScreen
from sim.games.skirmish.files.gangs import SHIPPED, add_gang, load_gang


@pytest.fixture
def fights():
    return []


def open_library(player, fights):
    player.shell.show(LibraryScreen(player.shell, fights.append))
    player.wait()


def enter(player, name, text):
    player.click(name)
    player.type(text)
    player.press("return")


def test_a_new_gang_is_on_disk_after_every_change(player, fights):
    open_library(player, fights)
    enter(player, "New gang", "Rats")
    player.click("Fight")
    assert not fights
    player.click("Fighter")
    enter(player, "Name", "Zoë")
    enter(player, "BS", "5")
    enter(player, "Add a weapon", "bolt pis")
    enter(player, "Add a skill", "dodge")
    enter(player, "Add wargear", "lucky coin")
    (zoe,) = load_gang("Rats").fighters
    assert (zoe.name, zoe.role, zoe.profile.bs, zoe.weapons[0].name) == ("Zoë", "leader", 5, "bolt pistol")
    assert [(each.name, each.played) for each in zoe.traits] == [("Dodge", True), ("lucky coin", False)]
    player.click("Remove skills 1")
    assert not load_gang("Rats").fighters[0].skills
    player.press("ctrl z")
    assert load_gang("Rats").fighters == (zoe,)
    player.click("Card: Rats drop ship")
    enter(player, "Pilot", "Ada")
    player.click("Card: HQ ship")
    player.click("Teleporter")
    player.click("Fight")
    gang = load_gang(*fights)
    assert (gang.ships[0].pilot, gang.hq.teleporter) == ("Ada", True)


def test_a_shipped_gang_is_edited_as_a_copy_which_can_be_removed_and_brought_back(player, fights):
    before = (SHIPPED / "cinder-choir.toml").read_bytes()
    open_library(player, fights)
    player.click("Edit a copy")
    player.click("Card: Mother Tallow")
    player.click("Remove")
    player.click("Library")
    assert (SHIPPED / "cinder-choir.toml").read_bytes() == before
    player.click("Remove")
    assert not list(own_gangs().glob("*.toml"))
    player.click("Cinder Choir 2")
    player.click("Bring it back")
    assert len(load_gang("Cinder Choir 2").fighters) == 8


def test_a_fault_can_be_mended_and_another_programs_change_is_kept(player, fights):
    path = add_gang("Rats", '[[fighter]]\nname = "A"\nweapons = ["lasgum"]\n')
    open_library(player, fights)
    player.click("Edit")
    player.click("A · weapons")
    path.write_text('name = "Theirs"\n[hq]\n')
    player.click("Remove weapons 1")
    assert load_gang(path).name == "Theirs"
    assert load_gang(path.with_stem("rats-2")).fighters[0].name == "A"


def test_the_scenario_editor_takes_a_gang_from_the_library(player):
    editor = player.app.edit()
    player.wait()
    player.click("Show: Forces")
    enter(player, "A gang from the library for Wardens", "velvet")
    scenario = editor.work.scenario
    assert not editor.work.faults
    assert (scenario.sides[1].name, scenario.craft[1].name) == ("Velvet Knives", "Encore")
    assert [each.place for each in scenario.fighters] == ["table"] * 9


def test_closing_the_window_keeps_what_is_being_typed(player, fights):
    open_library(player, fights)
    enter(player, "New gang", "Rats")
    player.click("Summary")
    player.type("Small and many")
    player.post(pygame.QUIT)
    player.frame()
    assert load_gang("Rats").summary == "Small and many"
