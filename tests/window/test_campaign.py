from dataclasses import replace
from pathlib import Path
from shutil import copytree

import pygame
import pytest

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.engine.campaign import Branch
from sim.files.autosaves import autosaves
from sim.files.folders import saves_folder
from sim.files.save import read_save
from sim.games.skirmish.files.gangs import library
from sim.window.campaign.legs import LegScreen, PastLeg
from sim.window.campaign.roster import forces_in
from sim.window.campaign.route import END, Place, Route
from sim.window.campaign.screen import CampaignScreen
from sim.window.campaign.starting import Starting

WAR = Path(__file__).parents[1] / "campaign" / "war" / "war.toml"


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.wait()


@pytest.fixture
def war(player):
    player.shell.window.size = 960, 540
    player.running = player.app.resume_campaign(Running.start(load_campaign(WAR), 3).as_save()).running
    player.wait()
    return player


def on_disk(player):
    player.shell.finish_files()
    (path,) = autosaves()
    return Running(read_save(path))


def test_left_to_the_bots_it_ends_as_it_does_with_no_window_and_is_on_disk_at_every_leg(war):
    alone = Running.start(war.running.plan, 3)
    while not alone.result:
        if war.shell.screen.chosen != war.shell.screen.present:
            assert war.shell.screen.chosen == alone.standing.fought[-1].battle
            war.press("return")
        war.press("b")
        alone.leave_leg_to_bots()
        alone.go_on()
        kept = on_disk(war).standing
        assert (kept.battle, kept.interlude) == (alone.standing.battle, alone.standing.interlude)
        assert (kept.fought, kept.result) == (alone.standing.fought, alone.result)
    assert war.shell.screen.chosen == END
    war.press("ctrl z")
    assert war.state.result and not on_disk(war).result


def test_undo_and_redo_cross_from_leg_to_leg(war):
    war.press("b", "ctrl z")
    assert isinstance(war.shell.screen, LegScreen) and war.state.result
    war.press("ctrl y")
    assert on_disk(war).in_interlude
    war.press("ctrl z", "ctrl z")
    assert len(war.match.entries) == len(on_disk(war).history.entries) == 1


def test_a_skirmish_leads_only_to_the_campaign_s_own_post_game(war):
    war.press("b", "b", "return", "b", "return", "b", "ctrl z")
    assert war.running.battle.game == "skirmish" and war.state.result
    assert {"On with the campaign", "Post-game", "Rematch"} & {each.name for each in war.ui.spots} == {
        "On with the campaign"
    }


def test_cancelling_the_bots_leaves_the_battle_as_it_was(war):
    war.press("b", wait=False)
    war.shell.screen.bots.play()
    war.shell.screen.bots.play()
    assert war.shell.screen.bots.played
    war.ui.keys["Esc"]()
    war.wait()
    assert isinstance(war.shell.screen, CampaignScreen)
    assert not war.running.can_undo


def test_players_and_real_dice_carry_on_and_a_save_holds_the_campaign(war):
    war.press("return", "escape")
    war.click("Raiders: Reckless bot")
    war.press("return")
    war.skip_to(lambda state: state.result)
    war.match.use_real_dice(True)
    war.press("return")
    assert war.running.in_interlude
    assert (war.match.players, war.match.real_dice) == (["human", "reckless"], True)
    war.press("ctrl s", "return")
    drop(war, saves_folder() / "A small war, after Orbit.hotlz")
    assert war.shell.screen.running is not war.running
    assert war.shell.screen.running.real_dice


def test_continue_says_where_it_is_and_goes_there(war):
    war.press("b", "b", "escape")
    summary = war.shell.screen.last_game[1]
    assert (summary.stage, summary.battle) == ("Before", "Orbit again")
    war.press("c", "return")
    war.skip_to(lambda state: len(war.match.entries) > 1)
    war.app.go_home()
    war.press("c")
    assert isinstance(war.shell.screen, LegScreen) and len(war.match.entries) > 1


def test_a_finished_battle_can_be_watched_but_not_changed(war):
    war.press("b", "b", "r")
    assert isinstance(war.shell.screen, PastLeg)
    war.press("return")
    assert "has gone on" in war.notice
    war.press("escape")
    assert isinstance(war.shell.screen, CampaignScreen)


def test_a_dropped_campaign_takes_a_gang_from_the_library(player):
    gang = library()[0].gang
    drop(player, WAR)
    player.click("Another gang for League")
    player.click(gang.name)
    player.click("Hegemony: Cautious bot")
    player.press("return")
    running = on_disk(player)
    assert (running.plan.sides[0].name, running.players) == (gang.name, ("human", "cautious"))


def test_a_broken_campaign_is_explained_and_the_screen_stays(war, tmp_path):
    broken = copytree(WAR.parent, tmp_path / "war") / WAR.name
    broken.write_text(WAR.read_text("utf-8").replace('"ford"', '"fjord"'), "utf-8")
    drop(war, broken)
    assert "fjord" in (war.notice or war.shell.dialog.text)
    assert not isinstance(war.shell.screen, Starting)


def test_a_road_that_skips_a_battle_passes_beside_it():
    plan = load_campaign(WAR)
    first, *rest = plan.battles
    leads = Branch("Orbit again"), Branch("Relay"), Branch()
    route = Route(replace(plan, battles=(replace(first, leads=leads), *rest)))
    assert route.columns[1] == [Place("Orbit again", 1), Place("Relay", 1), Place(END, 1)]
    assert route.stops == [*(each.name for each in plan.battles), END]
    assert route.rounds["Ford"] == 2


def test_a_dropped_roster_is_played_under_dropped_house_rules(player, tmp_path):
    roster = tmp_path / "Dogs.csv"
    roster.write_text("Name,Type,Weapons\nAda,Ganger,Lasgun\n", "utf-8")
    house = tmp_path / "hot.toml"
    house.write_text("[weapon.lasgun]\nstrength = 5\n", "utf-8")
    for path in WAR, roster, house:
        drop(player, path)
    assert 'begin the file with game = "NAME"' in player.shell.dialog.text
    player.press("escape")
    house.write_text('game = "skirmish"\n[weapon.lasgun]\nstrength = 5\n', "utf-8")
    drop(player, house)
    player.press("return")
    gang = forces_in(on_disk(player), "skirmish")[0]
    assert (gang.name, gang.fighters[0].weapons[0].strength) == ("Dogs", 5)
