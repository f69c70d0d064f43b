"""A campaign's file: its faults, its limits, and what it may not reach."""

import re
from pathlib import Path

import pytest

from sim.campaign.finding import names_campaign
from sim.campaign.reading import load_campaign
from sim.errors import BrokenFile
from sim.files.scenario import load_scenario
from tests.campaign.races import SEASON, SIDES, TRACK, battle, write

pytestmark = pytest.mark.usefixtures("races")
SAYS = 'says = "So."\n'
WON = SAYS + 'when = "won"\n'


def faults(path):
    with pytest.raises(BrokenFile) as broken:
        load_campaign(path)
    assert all(each.startswith(f"{path}: ") for each in broken.value.faults)
    return [each.removeprefix(f"{path}: ") for each in broken.value.faults]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('next = "Finale"', r'next: This leads nowhere\. No battle or ending is called "Finale"\. .*Final'),
        (
            'next = { Red = "Heat", Blue = "Final", draw = "end" }',
            "next: This could loop for ever: Heat → Heat",
        ),
        ("next = [1]", "next: This leads nowhere"),
        ('next = { Red = "Final", Blue = "end" }', "next: There is no branch for a draw"),
        ('next = { Red = "Final", Blu = "end", draw = "end" }', "next: Blu: No result .* Did you mean Blue"),
        ('sides = ["Hare", "Hare"]', "sides: Name both Hare and Tortoise: first the one that Red plays"),
        ('sides = ["Hare", "Fox"]', 'sides: No side of that scenario is called "Fox"'),
        ('fresh = "Green"', 'fresh: No side is called "Green"'),
        ("options.race.length = 0", "options: race.length: race.length is a whole number from 1 to 100"),
        ("ends_rounds = true", "ends_rounds: Unknown key. Did you mean ends_round"),
    ],
)
def test_a_fault_in_a_battle(tmp_path, keys, fault):
    (found,) = faults(write(tmp_path, battle("Heat", keys), battle("Final")))
    assert re.match(rf"battle 1 \(Heat\): {fault}", found)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (SAYS + 'when = "pace > 1"', r'when: No fact is called "pace"\. Did you mean paces'),
        (SAYS + 'when = "paces => 1"', "when: .* is not of the form"),
        (SAYS + 'per = "laps"', 'per: No fact is called "laps"'),
        (SAYS, "when: Say when this happens"),
        ('when = "won"', "says: Give a sentence"),
        ('when = "won"\nsays = "{winner} wins."', "says: {winner} stands for nothing"),
        (WON + "set.race.lenth = 3", "set: race.lenth: In Final: No switch or number .* race.length"),
        (WON + "set.race.length = 101", "set: race.length: In Final: race.length is a whole number"),
        (WON + "add.race.length = 0.5", "add: race.length: In Final: .* 0.5 cannot be added"),
        (WON + 'add.race.length = "more"', 'add: race.length: "more" is not a number'),
        (WON + 'loses = "hat"', 'loses: In Final: No loss is called "hat"'),
        (WON + 'battle = "Finals"', 'battle: No battle is called "Finals"'),
        (WON + 'battle = "Heat"', "battle: Heat cannot follow"),
        (WON + 'side = "Green"', 'side: No side is called "Green"'),
    ],
)
def test_a_fault_in_a_consequence(tmp_path, keys, fault):
    (found,) = faults(write(tmp_path, battle("Heat", "", keys), battle("Final")))
    assert re.match(rf"battle 1 \(Heat\): consequence 1: {fault}", found)


def test_a_setting_is_checked_against_only_the_battles_that_can_follow(tmp_path):
    def campaign(side):
        fork = 'next = { Red = "Final", Blue = "Orbit", draw = "end" }'
        longer = f'{WON}side = "{side}"\nadd.race.length = 1'
        orbit = '[[battle]]\nname = "Orbit"\nscenario = "vesper-evacuation"\n'
        return write(tmp_path, battle("Heat", fork, longer), orbit, battle("Final"))

    assert len(load_campaign(campaign("Red")).battles) == 3
    assert "In Orbit: No switch or number is called 'race.length'" in faults(campaign("Blue"))[0]


def test_every_fault_is_listed_at_once(tmp_path):
    (tmp_path / "bad.toml").write_text(TRACK.replace("= 8", "= 0"))
    battles = (
        battle("A").replace('"track"', '"trak"'),
        battle("B").replace('"track"', '"bad"'),
        battle("C", 'next = { Red = "B", Blue = "end", draw = "end" }'),
        battle("c", "", WON),
    )
    expected = (
        "victory: No victory",
        r"battle 4 \(c\): name: c is given twice",
        r"battle 1 \(A\): scenario: No shipped scenario and no file .* trak\. Did you mean track",
        r"battle 2 \(B\): scenario: .*bad\.toml: options: race\.length",
        r"battle 3 \(C\): next: This could loop for ever: B → C → B",
        r"battle 4 \(c\): No result leads to this battle",
        r"battle 4 \(c\): consequence 1: No battle can follow",
    )
    found = faults(write(tmp_path, *battles, head='victory = "points"'))
    assert len(found) == len(expected)
    assert all(map(re.match, expected, found)), found


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (battle("A"), "side: A campaign needs two"),
        (SIDES * 2 + battle("A"), "side: There are 4, and the limit is 2"),
        (SIDES, "battle: There is no battle in this file"),
        ("battle = []\n" + SIDES, "battle: A campaign needs at least one"),
        ("format = 2\nwar = 1\n" + battle("A"), "format: The file is in format 2"),
        (SIDES + battle("A") * 41, "battle: There are 41, and the limit is 40"),
        (SIDES + battle("End"), "battle 1 (End): name: `next` uses"),
        (SIDES + '[[battle]]\nname = "A"', "battle 1 (A): scenario: Give the name"),
        (SIDES + battle("A").replace('"track"', '"games"'), "battle 1 (A): scenario: "),
        (SIDES + "any_gang = true\n" + battle("A"), "side 2 (Blue): any_gang: No battle"),
    ],
)
def test_a_fault_in_the_whole_file(tmp_path, text, fault):
    path = write(tmp_path)
    path.write_text(text)
    (found,) = faults(path)
    assert found.startswith(fault)


@pytest.mark.parametrize("name", ["../secret.toml", "..\\\\secret", "{full}", "C:/secret.toml", "link.toml"])
def test_no_file_outside_its_folder_is_read(tmp_path, name):
    secret = tmp_path / "secret.toml"
    secret.write_text(TRACK)
    folder = tmp_path / "download"
    folder.mkdir()
    (folder / "link.toml").symlink_to(secret)
    path = write(folder, battle("A").replace("track", name.format(full=secret.as_posix())))
    (found,) = faults(path)
    assert "is outside the campaign's folder" in found


def test_the_players_own_scenarios_cannot_be_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    (tmp_path / "home/scenarios").mkdir(parents=True)
    (tmp_path / "home/scenarios/mine.toml").write_text(TRACK)
    assert "No shipped scenario" in faults(write(tmp_path, battle("A").replace("track", "mine")))[0]


def test_a_campaign_is_told_from_a_scenario_even_with_a_fault(tmp_path):
    path = write(tmp_path, *SEASON)
    assert names_campaign(path)
    assert not names_campaign(tmp_path / "track.toml")
    assert not names_campaign("return-to-karst")
    assert names_campaign("return-to-karst", to_play=True)
    assert names_campaign("return-to-karst-campaign")
    assert not names_campaign("vesper-evacuation", to_play=True)
    with pytest.raises(BrokenFile, match="This is a campaign, not a scenario"):
        load_scenario(path)
    path.write_text(path.read_text() + "next = Final")
    assert names_campaign(path)


def test_the_manuals_example_has_no_faults(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/campaigns.md").read_text("utf-8")
    (tmp_path / "raids.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    plan = load_campaign(tmp_path / "raids.toml")
    assert [each.name for each in plan.sides] == ["Cinder Choir", "Bailiffs"]
