"""What a good file loads as."""

import re
from pathlib import Path

import pytest

from sim.files.scenario import load_scenario, parse_scenario, shipped_scenarios
from sim.games.skirmish.rules.kit import STOCK_RULES, Profile, SupportWeapon, Weapon
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.scenario import Objective
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.table.terrain import Ladder

FIXTURE = Path(__file__).parent / "fixtures" / "format-1.toml"
TEXT = FIXTURE.read_text("utf-8")
TABLE = "[table]\nwidth = 48\ndepth = 48\n"


def summary(scenario):
    pieces = [(each.name, each.shape.wkt, each.base, each.top) for each in scenario.table.pieces]
    return scenario.name, scenario.briefing, scenario.rules.values, pieces, scenario.fighters, scenario.craft


def test_format_1_header():
    scenario = load_scenario(FIXTURE)
    assert (scenario.name, scenario.briefing) == ("Søren’s yard", "Hold the roof.\nMind the sludge.")
    options = ["pot_shots_at", "hot-and-heavy.modifier", "travel.time", "storm"]
    assert [scenario.rules.values[name] for name in options] == ["touchdown", 1, 12, "on"]
    assert scenario.source.splitlines() == TEXT.splitlines()


def test_format_1_table():
    table = load_scenario(FIXTURE).table
    pieces = {each.name: each for each in reversed(table.pieces)}
    assert (table.width, table.depth, table.levels) == (48, 36.5, (0, 3, 4, 4.25, 6))
    for name, kind, base, top, bounds, area in [
        ("Pump house", "building", 0, 6, (10, 10, 20, 18), 78),
        ("Gantry", "walkway", 5.75, 6, (20, 13, 32, 15), 24),
        ("Gantry pillar", "pillar", 0, 5.75, (30.7, 13.7, 31.3, 14.3), 0.36),
        ("Yard wall", "wall", 0, 3, (42.75, 7.25, 43.25, 13.25), 3),
        ("Container 4", "container", 0, 4, (3, 5 - 3**0.5, 7, 5 + 3**0.5), 6 * 3**0.5),
        ("Canopy", "canopy", 4, 4.25, (2, 24, 14, 34), 118),
        ("Old hab", "floor", 5.75, 6, (30, 24, 42, 33), 108),
    ]:
        piece = pieces[name]
        assert (piece.kind, piece.base, piece.top) == (kind, base, top)
        assert (*piece.shape.bounds, piece.shape.area) == pytest.approx((*bounds, area))
    assert not pieces["Yard wall"].walkable
    assert sum(each.name == "Canopy pillar" for each in table.pieces) == 4
    assert table.ladders == (
        Ladder("Pump house ladder", (15, 10), 6),
        Ladder("Old hab ladder", (42, 26.25), 6),
        Ladder("Rope", (26, 13), 6),
    )
    assert [(g.name, g.kind, g.difficult, g.shape.area) for g in table.ground] == [
        ("Sump", "sludge", True, 24)
    ]


def test_format_1_sides():
    scenario = load_scenario(FIXTURE)
    hq = scenario.sides[0].hq
    assert (hq.name, hq.communications, hq.speed, hq.targeting, hq.armour) == ("Long Shadow", 3, 5, 8, 6)
    assert (hq.teleporter, hq.scanner, scenario.sides[1].hq) == (True, False, None)
    assert hq.batteries[1].weapon == SupportWeapon("mass-driver", 3, 6, 4, 9, 2, -5, 6, True)
    skills = ("ace", "push-it", "evasive")
    kestrel = Craft("Kestrel", 0, "ship", 2.5, 3, 6, 3, 9, 4, 4, "Zoë", 9, skills, "inbound", 2, damage=1)
    assert scenario.craft[0] == kestrel
    assert [(each.name, each.stage) for each in scenario.craft[1:]] == [
        ("Shrike", "aloft"),
        ("Mule", "landed"),
        ("Raiders drop pod 1", "docked"),
        ("Raiders drop pod 2", "docked"),
        ("Raiders supply pod", "docked"),
    ]
    assert (scenario.craft[2].at, scenario.craft[2].heading) == ((34, 5, 0), 270)
    assert scenario.deployment[0].shape.bounds == (0, 0, 48, 6)
    assert [(zone.name, zone.level) for zone in scenario.objective.zones] == [("Roof", 6)]


def test_format_1_fighters():
    vex, ash, birch, orla = load_scenario(FIXTURE).fighters
    assert vex.profile == Profile(5, 5, 5, 4, 4, 2, 5, 2, 9)
    assert (vex.role, vex.save, vex.at, vex.facing, vex.reinforcement) == (
        "veteran",
        3,
        (12, 12, 6),
        90,
        False,
    )
    assert vex.weapons[0] == Weapon("long rifle", "heavy", (18, 36), (-1, 1), 4, "d3", -1, 5, 1, 0.5, True)
    assert [each.name for each in vex.weapons[1:]] == ["sword", "knife"]
    assert (ash.place, ash.craft, ash.reinforcement) == ("aboard", "Kestrel", True)
    assert (birch.place, birch.role, birch.reinforcement) == ("hq", "ganger", True)
    assert (orla.side, orla.weapons[0].strength, orla.weapons[0].range) == (1, 4, (12, 24))


def test_format_1_extraction():
    text = TEXT.split("[objective]")[0] + '[objective]\nkind = "extract"\nside = "garrison"\nfighters = 1'
    assert parse_scenario(text).objective == Objective("extract", side=1, fighters=1)


def test_options_reach_the_stock_ship_and_beat_the_files():
    scenario = parse_scenario(
        f"{TABLE}[options]\npilot.ld = 5\nhq.speed = 6\n[[side]]", "x", {"pilot.ld": "9"}
    )
    assert [ship.ld for ship in scenario.craft] == [9]
    assert scenario.sides[0].hq.speed == 6
    assert [each.name for each in scenario.sides[0].hq.batteries] == ["lance", "barrage", "torpedo"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (path := tmp_path / "saved.toml").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert summary(load_scenario(path)) == summary(load_scenario(FIXTURE))


def test_utf_8_is_never_taken_for_a_windows_code_page(tmp_path):
    name = "汾刘蚌催"
    (path := tmp_path / "saved.toml").write_text(
        f'name = "{name}"\ntable = {{ width = 9, depth = 9 }}', "utf-8"
    )
    assert load_scenario(path).name == name


def test_loose_typing():
    text = TEXT
    for neat, loose in {
        "[[terrain]]": "[[Terrain]]",
        "top = 6": "TOP = '6\"'",
        "ejector_save = 4": '"Ejector Save" = "4+"',
        'aboard = "Kestrel"': 'aboard = " kestrel "',
        '["lasgun"]': '"Lasgun"',
        '"push-it"': '"Push It"',
    }.items():
        text = text.replace(neat, loose)
    assert summary(parse_scenario(text)) == summary(load_scenario(FIXTURE))


def test_the_docs_examples_make_one_scenario():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
    scenario = parse_scenario("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert scenario.support_weapons["barrage"].radius == 3


def test_shipped_scenarios_are_listed_in_order_and_open_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr("sim.files.scenario.SCENARIOS", tmp_path)
    (tmp_path / "ash-flats.toml").write_text(TABLE)
    (tmp_path / "the-wells.toml").write_text(f'order = 1\nname = "Wells"\n{TABLE}')
    assert [(each.id, each.name) for each in shipped_scenarios()] == [
        ("the-wells", "Wells"),
        ("ash-flats", "ash-flats"),
    ]
    assert load_scenario("The Wells").name == "Wells"


def test_a_fighter_knows_its_armour_by_name():
    side = '[[side]]\nname = "Red"\n[[side.fighter]]\nname = "Ash"\narmour = "Carapace"\n'
    (ash,) = parse_scenario(TABLE + side, "armour.toml").fighters
    assert (ash.armour, ash.save, initiative_of(STOCK_RULES, ash)) == ("carapace", 4, 2)
