from dataclasses import replace
from pathlib import Path

import pytest

from sim.errors import BrokenFile
from sim.files.editing.draft import Draft
from sim.files.folders import own_gangs
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files import gangs
from sim.games.skirmish.files.enlisting import enlisted, joined, with_side
from sim.games.skirmish.files.gangs import load_gang, parse_gang
from sim.games.skirmish.files.kit import stock_kit

FIXTURE = Path(__file__).parent / "fixtures" / "gang-1.toml"
TABLE = "[table]\nwidth = 48\ndepth = 48\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))


def test_format_1_opens_whole():
    gang = load_gang(FIXTURE)
    soren, tank = gang.fighters
    assert (gang.name, gang.summary, gang.hq.name, gang.hq.targeting) == (
        "Søren's Own",
        "Scrap divers.",
        "Old Kettle",
        5,
    )
    assert [each.name for each in gang.hq.batteries] == ["lance", "slag drop"]
    assert [each.kind for each in gang.craft] == ["ship", "pod", "supply"]
    assert (gang.ships[0].pilot, gang.ships[0].skills, gang.ships[0].damage) == ("Ada", ("ace",), 1)
    assert (soren.profile.ws, soren.profile.bs, soren.save, tank.profile.t) == (5, 5, 5, 4)
    assert [each.strength for each in soren.weapons] == [4, 5, None]
    assert [each.name for each in soren.traits if not each.played] == ["lucky coin", "rangefinder"]
    assert (soren.skills[1].effects[0].value, soren.injuries, soren.xp) == (1, ("Leg wound",), 61)


def test_every_fault_is_listed_with_its_place():
    text = "hq = false\ncolour = 1\n"
    text += '[[fighter]]\nname = "A"\nat = [1, 1]\nweapons = ["lasgum"]\n[[fighter]]\nname = "a"'
    with pytest.raises(BrokenFile) as broken:
        parse_gang(text, "g.toml")
    starts = ["colour: Unknown key", "hq: A gang has", "fighter 1: at: A gang file holds no places"]
    starts += ["fighter 1 (A): weapons: No weapon", "fighter 2 (a): name: Another"]
    assert len(broken.value.faults) == len(starts)
    for fault, start in zip(broken.value.faults, starts, strict=True):
        assert fault.startswith(f"g.toml: {start}")


@pytest.mark.parametrize(
    ("text", "said"), [(TABLE, "a scenario, not a gang"), ("format = 2\nx = 1", "newer"), ("", "no gang")]
)
def test_other_files_are_refused_in_one_line(text, said):
    with pytest.raises(BrokenFile, match=said) as broken:
        parse_gang(text)
    assert len(broken.value.faults) == 1


def test_a_gang_is_told_from_a_scenario_and_from_house_rules():
    assert gangs.is_gang_file(FIXTURE)
    assert not gangs.is_gang_file(FIXTURE.with_name("format-1.toml"))
    assert not gangs.is_gang({"name": "House", "weapon": {}})


def test_the_library_never_overwrites_and_finds_gangs_by_name():
    first = gangs.add_gang("Rats/Mice")
    second = gangs.add_gang("rats/mice")
    copy = gangs.add_gang("Glass Herons")
    assert len({first, second, copy}) == 3 and {first.parent, copy.parent} == {own_gangs()}
    assert gangs.find_gang("RATS/MICE 2") == second
    assert gangs.is_shipped(gangs.find_gang("glass herons"))
    kept = gangs.remove_gang(first)
    assert gangs.add_gang("Rats/Mice") == first
    assert gangs.restore_gang(kept) not in (first, second)
    with pytest.raises(BrokenFile, match="Did you mean"):
        gangs.find_gang("glas herons")


def test_the_shipped_gangs_use_most_of_the_kit():
    shipped = [each.gang for each in gangs.library()]
    assert [len(gang.fighters) in (8, 9) for gang in shipped] == [True] * 4
    fighters = [each for gang in shipped for each in gang.fighters]
    used = {thing.name for each in fighters for thing in (*each.weapons, *each.traits)}
    kit = stock_kit()
    for shelf in kit.weapons, kit.skills, kit.wargear:
        assert len(used & shelf.keys()) > 0.75 * len(shelf)
    assert all(trait.played for each in fighters for trait in each.traits)


def test_a_gang_takes_its_own_kit_into_a_scenario_and_changes_no_one_elses():
    own, other = load_gang(FIXTURE), load_gang("glass-herons")
    draft = Draft(TABLE)
    for gang in other, own:
        draft = with_side(draft, *enlisted(gang, draft.tables))
    scenario = parse_scenario(draft.text)
    assert scenario.fighters[:-2] == other.fighters
    assert [side.hq for side in scenario.sides] == [other.hq, own.hq]
    soren, tank = (replace(each, side=0) for each in scenario.fighters[-2:])
    assert tank == own.fighters[1]
    lasgun, *rest = soren.weapons
    assert lasgun.name == "lasgun of Søren's Own"
    assert replace(soren, weapons=(replace(lasgun, name="lasgun"), *rest)) == own.fighters[0]


def test_a_gang_can_fight_itself():
    gang = load_gang(FIXTURE)
    draft = Draft(TABLE)
    for _ in range(2):
        draft = with_side(draft, *enlisted(gang, draft.tables))
    assert [each.name for each in parse_scenario(draft.text).fighters] == [
        "Søren",
        "Tank",
        "Søren 2",
        "Tank 2",
    ]


def test_a_gang_takes_over_an_empty_side_and_joins_any_other():
    gang = load_gang(FIXTURE)
    text = f'{TABLE}[objective]\nkind = "extract"\nside = "Reds"\nfighters = 1\n'
    text += '[[side]]\nname = "Reds"\nhq = false\n'
    draft = joined(Draft(text), 0, gang, [{"at": [2, 2]}, {}])
    scenario = parse_scenario(joined(draft, 0, load_gang("glass-herons"), [{}] * 8).text)
    assert (scenario.sides[0].name, scenario.sides[0].hq, len(scenario.fighters)) == (gang.name, gang.hq, 10)


def test_a_gang_given_as_a_scenario_is_named_as_such():
    with pytest.raises(BrokenFile, match="a gang, not a scenario"):
        parse_scenario(FIXTURE.read_text("utf-8"))
