"""Writing a post-game into the library, and getting the earlier gang back."""

from dataclasses import replace
from pathlib import Path

import pytest

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.errors import BadInput, Refused
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.skirmish.campaign import GANGS
from sim.games.skirmish.files import earlier
from sim.games.skirmish.files.carding import gang_of_side
from sim.games.skirmish.files.gangs import add_gang, library, load_gang, remove_gang, restore_gang
from sim.games.skirmish.files.keeping import keeping
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LAID_UP, card_of
from sim.games.skirmish.window.postgame.veterans import after_campaign, after_skirmish
from tests.games.skirmish.postgame.battles import DIVERS, finish, fought, quick_battle


@pytest.fixture
def divers(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    monkeypatch.setattr(
        "sim.games.skirmish.files.gangs.SHIPPED", tmp_path / "shipped"
    )  # they are slow to read
    return add_gang("Divers", DIVERS)


def kept(history, way=0, side=0):
    plan = keeping(after_skirmish(history, side))
    plan.ways[way].write()
    return plan.case


def texts(path):
    return [each.gang.text for each in earlier.earlier_versions(path)]


def test_the_written_gang_reads_back_as_the_post_game_left_it(divers):
    history = finish(fought(1, out=("Ann", "Bo", "Cy"), hits={"Di": 4}))
    assert kept(history) == "same"
    gang = load_gang(divers)
    assert tuple(map(card_of, gang.fighters)) == history.state.post_game.gangs[0].fighters
    assert "# They came for the copper." in gang.text
    assert texts(divers) == [DIVERS]


def test_a_battle_counts_once_however_it_is_rolled(divers):
    history = finish(fought(1))
    kept(history)
    once = divers.read_text()
    assert keeping(after_skirmish(history, 0)).case == "written"
    history.rewind(1)
    history.entries = (replace(history.entries[0], state=replace(history.state, hits={"Ann": 1})),)
    assert kept(finish(history)) == "counted"
    assert load_gang(divers).fighters[0].xp == history.state.post_game.gangs[0].fighters[0].xp
    assert texts(divers) == [once, DIVERS]


def test_a_gang_whose_cards_were_edited_is_left_alone_unless_the_player_says(divers):
    history = finish(fought(1))
    edited = DIVERS.replace("xp = 101", "xp = 150\nbs = 6")
    divers.write_text(edited)
    apart, into = keeping(after_skirmish(history, 0)).ways
    gained = history.state.post_game.gangs[0].fighters[0].xp - 101
    assert (into.gang.fighters[0].xp, into.gang.fighters[0].profile.bs) == (150 + gained, 6)
    apart.write()
    assert divers.read_text() == edited
    assert load_gang("Divers 2").fighters[0].xp == 101 + gained


def test_kit_that_was_edited_meanwhile_stays_and_a_later_edit_stops_the_writing(divers):
    history = finish(fought(1))
    (stale,) = keeping(after_skirmish(history, 0)).ways
    divers.write_text(DIVERS.replace('"sword"', '"chainsword"'))
    with pytest.raises(Refused, match="just been changed"):
        stale.write()
    assert kept(history) == "same"
    assert "chainsword" in divers.read_text()


def test_house_rules_and_numbered_names_stay_out_of_the_file(divers):
    scenario = quick_battle("Divers", "Divers", {"ganger.t": 5})
    assert scenario.fighters[2].profile.t == 5
    history = finish(fought(2, scenario=scenario))
    assert kept(history) == "same"
    gang = load_gang(divers)
    assert [each.name for each in gang.fighters] == ["Ann", "Bo", "Cy", "Di"]
    assert max(each.profile.t for each in gang.fighters) < 5


def test_captives_and_the_laid_up_miss_a_quick_battle_and_come_back_after_it(divers):
    text = DIVERS.replace('"Bo"', f'"Bo"\ninjuries = ["{CAPTURED}"]')
    text = text.replace('"Cy"', f'"Cy"\ninjuries = ["Scars", "{LAID_UP}"]')
    divers.write_text(f"{text}\n[hq_damage]\ntargeting = 7\n")
    for winner, injuries in (1, [(CAPTURED,), ("Scars",)]), (0, [(), ("Scars",)]):
        before = load_gang(divers)
        history = finish(fought(winner, winner=winner))
        fielded = history.start.scenario
        assert ("Bo" not in history.start.fighters, "Cy" in history.start.fighters) == (True, winner == 0)
        assert fielded.sides[0].hq.targeting == before.hq.targeting - before.damage.get("targeting", 0)
        assert kept(history) == "same"
        gang = load_gang(divers)
        assert [each.injuries for each in gang.fighters[1:3]] == injuries
        assert (gang.hq, gang.damage) == (before.hq, history.state.post_game.gangs[0].damage)
        assert GANGS.enlist(gang.text, "Divers").damage == gang.damage


def test_a_gang_of_captives_cannot_fight(divers):
    divers.write_text(f'name = "Divers"\nfighter = [{{ name = "Bo", injuries = ["{CAPTURED}"] }}]')
    with pytest.raises(BadInput, match="All of Divers are captives"):
        quick_battle("Divers", "Divers")


def test_a_shipped_gang_becomes_the_players_own_with_its_earlier_self(divers, tmp_path):
    (tmp_path / "shipped").mkdir()
    (tmp_path / "shipped" / "herons.toml").write_text(DIVERS.replace("Divers", "Glass Herons"))
    shipped = load_gang("Glass Herons")
    history = finish(fought(1, scenario=quick_battle("Divers", "Glass Herons")))
    assert kept(history, side=1) == "new"
    own = load_gang("Glass Herons 2")
    assert load_gang("Glass Herons").text == shipped.text
    assert earlier.earlier_versions(own.path)[0].gang.fighters == shipped.fighters
    assert keeping(after_skirmish(history, 1)).case == "written"


def test_a_campaigns_gang_is_kept_as_it_ends(divers):
    running = Running.start(load_campaign(Path(__file__).parents[3] / "campaign" / "war" / "war.toml"), 3)
    running.leave_to_bots()
    (way,) = keeping(after_campaign(running.as_save(), 1)).ways
    way.write()
    fighters = tuple(map(card_of, load_gang(way.gang.name).fighters))
    assert fighters == running.standing.forces["skirmish"][1].fighters
    assert fighters != tuple(map(card_of, way.was.fighters))
    assert keeping(after_campaign(running.as_save(), 1)).case == "written"


def test_a_scenarios_side_takes_only_its_own_kit():
    source = load_scenario("cinder-wells").source
    source += "\n[weapon.spike]\nrange = [4, 8]\nstrength = 5\n[weapon.lasgun]\nstrength = 4\n"
    scenario = parse_scenario(source, "wells", {"first": "Ashgrove Wardens"})
    assert scenario.sides[0].name == "Ashgrove Wardens"
    for side in 0, 1:
        gang = gang_of_side(source, scenario.sides[side].name)
        assert tuple(map(card_of, gang.fighters)) == GANGS.muster(scenario, side).fighters
        assert "spike" not in gang.text


def test_earlier_versions_go_with_a_removed_gang_and_none_is_lost_by_bringing_one_back(divers):
    kept(finish(fought(1)))
    after = divers.read_text()
    removed = remove_gang(divers)
    assert texts(add_gang("Divers", DIVERS)) == []
    path = restore_gang(removed)
    earlier.bring_back(path, earlier.earlier_versions(path)[0])
    assert (path.read_text(), texts(path)) == (DIVERS, [after, DIVERS])
    assert sum(not each.shipped for each in library()) == 2


def test_nothing_is_written_if_the_earlier_version_cannot_be_kept(divers):
    (divers.parent / "earlier").write_text("in the way")
    with pytest.raises(BadInput, match="cannot be written"):
        kept(finish(fought(1)))
    assert divers.read_text() == DIVERS
