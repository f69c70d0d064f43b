"""The post-game's screen, and the library after it."""

import pytest

from sim.files.autosaves import autosaves
from sim.files.save import Save
from sim.games.skirmish.editor.library.screen import LibraryScreen
from sim.games.skirmish.files.gangs import add_gang, load_gang
from sim.games.skirmish.rules.postgame.gang import card_of
from sim.games.skirmish.window.postgame import tools
from sim.games.skirmish.window.postgame.sheet import Sheet
from sim.window.play.what_if import WhatIf
from tests.games.skirmish.postgame.battles import DIVERS, fought


@pytest.fixture
def divers(player, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.games.skirmish.files.gangs.SHIPPED", tmp_path)  # they are slow to read
    player.shell.window.size = 960, 540
    return add_gang("Divers", DIVERS)


def ending(player, seed=1, **how):
    player.app.resume(Save(fought(seed, **how), ("human", "steady")))
    player.wait()


def on_screen(player):
    return [each.text for each in player.ui.page if hasattr(each, "text")]


def test_from_the_ending_to_the_library_and_back_to_the_earlier_gang(player, divers):
    ending(player, hits={"Di": 8})
    player.press("p", "return")
    assert isinstance(player.tool, tools.Learning)
    table, skills = next(iter(player.tool.step.tables(player.state).items()))
    learner = player.tool.step.fighter
    player.click(table)
    assert set(player.state.post_game.gangs[0].fighter(learner).skills) & set(skills)
    player.press("e", "1")
    assert "This updates your gang Divers, in divers.toml." in on_screen(player)
    assert divers.read_text() == DIVERS
    player.click("Update Divers")
    assert tuple(map(card_of, load_gang(divers).fighters)) == player.state.post_game.gangs[0].fighters
    player.click("Divers kept")
    assert "Update Divers" not in on_screen(player)
    player.press("escape")
    player.shell.show(LibraryScreen(player.shell, print))
    player.wait()
    player.click("Earlier")
    player.press("return")
    assert divers.read_text() == DIVERS


def test_real_dice_a_medic_resuming_and_undo(player, divers):
    ending(player, out=("Bo",))
    player.press("p")
    player.click("Real dice")
    player.press("return", "1")
    player.shell.finish_files()
    player.app.open_file(autosaves()[0])
    player.wait()
    player.press("2")
    assert {"Treat Bo?", "d66 = 12: leaves the roster", "17%"} <= set(on_screen(player))
    player.press("return", "2", "2", "e")
    assert player.state.post_game.gangs[0].fighter("Bo").profile.t == 3
    assert {"Chest wound", "−1 T"} <= set(on_screen(player))
    while player.state.post_game:
        player.press("ctrl z")
    assert isinstance(player.tool, tools.BattleEnding)


def test_a_line_changes_only_once_its_dice_have_settled(player, divers):
    ending(player)
    player.press("p")
    player.shell.speed = 1
    player.press("return", "p", wait=False)
    assert "101 XP" in on_screen(player)[: on_screen(player).index("Bo")]
    player.wait()
    assert player.match.playback.held
    assert "101 XP" not in on_screen(player)[: on_screen(player).index("Bo")]


def test_twenty_a_side_fit_a_small_screen(player):
    fighters = "".join(f'[[fighter]]\nname = "F{number}"\n' for number in range(20))
    add_gang("Divers", fighters)
    player.shell.window.size = 1264, 620
    ending(player)
    player.press("p")
    lines = [spot.rect for spot in player.ui.spots if spot.name.startswith("Line: ")]
    assert len(lines) == 40
    assert min(each.height for each in lines) >= 20


def test_it_waits_for_a_person_even_if_the_bot_s_gang_rolls_first(player, divers):
    player.app.resume(Save(fought(1), ("steady", "human")))
    player.wait()
    player.press("p")
    assert isinstance(player.tool, tools.Opening)
    player.press("return")
    assert any(each.rule == "post-game.experience" for each in player.shell.screen.match.events(0))


def test_what_if_shows_the_fighter_s_line_and_not_the_table(player, divers, monkeypatch):
    ending(player, out=("Bo",))
    player.press("p", "return", "e")
    match = player.shell.screen.match
    entry, beat = next(
        (index, number)
        for index, each in enumerate(match.entries)
        for number, beat in enumerate(each.beats)
        if beat.rolls and beat.event.actor == "Bo"
    )
    drawn = []
    monkeypatch.setattr(Sheet, "draw_actor", lambda sheet, area, side: drawn.append((sheet.actor, side)))
    player.shell.ask(WhatIf(player.shell, match, entry, beat))
    player.wait()
    assert set(drawn) == {("Bo", 0)}


@pytest.mark.parametrize("key", ["backspace", "ctrl z"])
def test_a_mistyped_roll_is_taken_back_and_those_before_it_stand(player, divers, key):
    ending(player)
    player.press("p")
    player.click("Real dice")
    player.press("return", "1")
    match = player.shell.screen.match
    before = match.pending
    player.press(*"1" * before.ask.dice)
    assert match.pending.ask != before.ask
    player.press(key)
    assert (match.pending.ask, match.pending.typed) == (before.ask, before.typed)
    assert match.shown.post_game.gangs == before.entry.state.post_game.gangs
