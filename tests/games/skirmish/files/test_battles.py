"""Missions, the scenario that a battle makes, and `hotlz battle`."""

import pytest

from sim.errors import BadInput, BrokenFile
from sim.files.options import Options
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.battles import Field, battle
from sim.games.skirmish.files.gangs import parse_gang
from sim.games.skirmish.files.missions import load_mission

YARD = Field("the yard", "[table]\nwidth = 20\ndepth = 20\n")
ROOFED = Field(
    "the vault",
    YARD.text + "[[terrain]]\nrect = [[-1, -1], [21, 21]]\nbase = 2\ntop = 3\nwalkable = false\n",
)


def gang(size=4, name="Dogs", more="", weapon="lasgun"):
    fighters = "".join(f'[[fighter]]\nname = "F{n}"\nweapons = ["{weapon}"]\n' for n in range(size))
    return parse_gang(f'name = "{name}"\n{fighters}{more}')


def made(first, second, mission, field=YARD, options=None):
    result = battle([first, second], field, load_mission(mission), options)
    return parse_scenario(result.text), result.notes


def places(scenario, side):
    found = [each.place for each in scenario.fighters if each.side == side]
    return found.count("table"), found.count("aboard"), found.count("hq")


@pytest.mark.parametrize(
    ("mission", "first", "second", "stage", "kind"),
    [
        ("Hot insertion", (0, 4, 0), (4, 0, 0), "aloft", "hold"),
        ("extraction", (4, 0, 0), (4, 0, 0), "inbound", "extract"),
        ("meeting", (2, 0, 2), (2, 0, 2), "docked", "hold"),
    ],
)
def test_each_mission_starts_a_gang_against_itself(mission, first, second, stage, kind):
    scenario, notes = made(gang(), gang(), mission)
    assert (places(scenario, 0), places(scenario, 1), notes) == (first, second, ())
    assert (scenario.craft[0].stage, scenario.objective.kind) == (stage, kind)
    assert scenario.rules.deployment.reserves == "fixed"
    assert all(scenario.deployment[f.side].holds(f.at) for f in scenario.fighters if f.place == "table")


def test_each_gang_keeps_its_own_weapon_of_one_name():
    zapper = "[weapon.zapper]\nrange = [6, 12]\nstrength = {}\n"
    gangs = [gang(1, name, zapper.format(s), "zapper") for name, s in (("Dogs", 3), ("Cats", 7))]
    scenario, _ = made(*gangs, "meeting")
    assert [each.weapons[0].strength for each in scenario.fighters] == [3, 7]


def test_whoever_has_no_seat_walks_and_a_setting_is_written_in():
    scenario, notes = made(gang(5), gang(1), "hot-insertion", options=Options({"ship.seats": "2"}))
    assert (places(scenario, 0), scenario.craft[0].seats) == ((3, 2, 0), 2)
    assert notes == ("Dogs have 2 seats, which leaves 3 more on foot.",)


def test_an_extraction_asks_for_no_more_than_the_ship_holds():
    scenario, _ = made(gang(6, more="[[ship]]\nseats = 2\n"), gang(1), "extraction")
    assert scenario.objective.fighters == 2


def test_a_zone_grows_until_the_gang_fits():
    scenario, _ = made(gang(40), gang(1), "extraction")
    assert places(scenario, 0) == (40, 0, 0)
    assert scenario.deployment[0].shape.area > 10 * 5


def test_with_no_lz_all_start_on_foot_and_no_one_can_be_extracted():
    scenario, notes = made(gang(), gang(), "hot-insertion", ROOFED)
    assert places(scenario, 0) == (4, 0, 0)
    assert "all start on foot" in notes[0]
    with pytest.raises(BadInput, match="No ship of Dogs can land"):
        made(gang(), gang(), "extraction", ROOFED)


def test_a_missions_faults_are_named(tmp_path):
    path = tmp_path / "raid.toml"
    path.write_text('[objective]\nkind = "hold"\n[[side]]\ndeploy = [[0, 0], [48, 6]]\n')
    with pytest.raises(BrokenFile) as broken:
        load_mission(path)
    assert [fault.split(": ")[1] for fault in broken.value.faults] == ["objective", "side 1", "side"]
