"""Real rosters, in each kind of file, as gangs."""

import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from sim.errors import BadInput, BrokenFile
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.gangs import parse_gang
from sim.games.skirmish.files.imports.gang import as_gang, gang_text
from sim.games.skirmish.files.imports.roster import with_roster
from sim.games.skirmish.files.imports.sheet import read_roster
from sim.games.skirmish.files.imports.spellings import ALSO_CALLED, Glossary
from sim.games.skirmish.files.kit import stock_kit

ROSTERS = Path(__file__).parent / "rosters"


def cards(path):
    """Each fighter's card on one line, where * marks what is not played."""

    def marked(traits):
        return ", ".join(each.name if each.played else f"{each.name}*" for each in traits)

    found = {}
    for each in parse_gang(gang_text(path)).fighters:
        weapons = ", ".join(weapon.name for weapon in each.weapons if weapon.name != "knife")
        parts = [each.role, weapons, each.armour, marked(each.skills), marked(each.wargear), *each.injuries]
        found[each.name] = f"{'|'.join(parts)}|{each.xp}"
    return found


@pytest.fixture
def one(tmp_path):
    def read(cell, column="Weapons", **meant):
        path = tmp_path / "gang.csv"
        path.write_text(f'Name,{column}\nVex,"{cell}"\n', "utf-8")
        return as_gang(read_roster(path), meant)

    return read


def test_a_spreadsheets_gang_comes_across_whole():
    assert cards(ROSTERS / "sump-dogs.csv") == {
        "Mad Jack Korr": "leader|plasma pistol, chainsword, bolt pistol|mesh|Iron Will, Gunfighter"
        "|Photo-visor*|Old battle wound|94",
        "Brick": "heavy|heavy bolter, stub gun|flak|Armourer||68",
        "Torch": "heavy|flamer, autopistol, club||Weaponsmith||64",
        "Slim": "ganger|plasma gun||Specialist*, Marksman|red-dot sight|41",
        "Boomer": "ganger|grenade launcher, frag grenade, krak grenade||Specialist*||33",
        "Dutch": "ganger|shotgun, frag grenade|||man-stopper shells, bolt shells|Leg wound|27",
        "Las Vega": "ganger|lascannon, laspistol, hand flamer|flak|Dodge|Clip harness*|25",
        "Rat": "juve|stub gun, club||Catfall|dum-dums|8",
        "Nipper": "juve|autopistol, autopistol, flail||||11",
    }


def test_yaktribes_gang_comes_across_whole_with_its_figures_as_they_are():
    assert cards(ROSTERS / "gang.xml") == {
        "Ann": "leader|bolt pistol, bolt pistol, power sword, frag grenade|flak|Dodge, Berserk Charge"
        "|Eye Bionic*|Blinded (Right)|90",
        "Bo": "heavy|missile launcher, krak missile, lasgun, massive club|||hotshot pack|66",
        "Cy": "Ratskin Scout|||||0",
    }
    gang = parse_gang(gang_text(ROSTERS / "gang.xml"))
    ann = gang.fighters[0].profile
    assert (gang.name, ann.ws, ann.bs, ann.w, ann.ld) == ("Slag Rats", 5, 4, 2, 8)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_workbook_gives_the_same_gang_as_its_csv(suffix):
    assert gang_text(ROSTERS / f"sump-dogs{suffix}") == gang_text(ROSTERS / "sump-dogs.csv")


def test_a_total_is_no_fighter_wherever_its_label_is(tmp_path):
    path = tmp_path / "gang.csv"
    path.write_text("XP,Name,Type\n5,Vex,Ｊｕｖｅ\n5,TOTAL,\n5,,Total\n", "utf-8")
    assert cards(path) == {"Vex": "juve|||||5"}


def test_an_accent_is_the_same_however_it_is_encoded(one):
    assert one("Club, Épée, E\u0301pe\u0301e").not_played == ["Épée"]


@pytest.mark.parametrize(
    "cell, carried",
    [
        ("Bolter", "boltgun"),
        ("Hvy. Stubber; Las-Pistols x2", "heavy stubber, laspistol, laspistol"),
        ("pair of stub guns with dum dum bullets", "stub gun, stub gun, dum-dums"),
        ("Autopistol (x2), Flak Armor", "autopistol, autopistol, flak"),
        ("Sword (10), Armour - Mesh", "sword, mesh"),
        ("Missile launcher (frag/krak)", "missile launcher, frag missile, krak missile"),
        ("Missile launcher w/ frag & super krak missiles", "missile launcher, frag missile, krak missile"),
        ("Frag & krak grenades, 3x Grenades: Frag", "frag grenade, krak grenade"),
        ("Lasgun [hot-shot] + Gunsight - Red-dot Laser", "lasgun, hotshot pack, red-dot sight"),
        ("Shotgun (solid, scatter, hot shot)", "shotgun, scatter (shotgun), hot shot (shotgun)"),
        ("Club, Maul or Bludgeon", "club"),
        ("Lasgun, Club, Maul or Bludgeon, Chain/Flail", "lasgun, club, chain"),
        ("Massive Axe, Sword or Club, Lasgun", "massive axe, lasgun"),
        ("Chain, Sword", "chain, sword"),
        ("Grenades (frag & krak), Pistol (bolt)", "frag grenade, krak grenade, bolt pistol"),
        ("Lasgun - Red-dot", "lasgun, red-dot sight"),
        ("Club, Maul", "club, maul"),
        ("Two-handed axe, Infra-red goggles", "massive axe, infra-goggles"),
        ("Lasgun, Smoke bombs, Mesh, Flak", "lasgun, mesh, Smoke bombs, spare flak armour"),
    ],
)
def test_players_spellings(one, cell, carried):
    (entry,) = tomllib.loads(one(cell).made.text)["fighter"]
    found = [*entry.get("weapons", []), entry.get("armour"), *entry.get("wargear", [])]
    assert ", ".join(filter(None, found)) == carried


def test_each_spelling_means_its_own_name_and_no_other():
    kit = stock_kit()
    names = [*kit.profiles, *kit.weapons, *kit.armour, *kit.wargear, *kit.skills]
    glossary = Glossary(names)
    assert [glossary.find(name) for name in names] == names
    for name, spellings in ALSO_CALLED.items():
        assert {glossary.find(each) for each in spellings.split(", ")} == {name}


@pytest.mark.parametrize(
    "word, near",
    [("Lazgun", ["lasgun"]), ("Sawn-off shotgun", ["shotgun"]), ("Gas grenades", []), ("Harpoon gun", [])],
)
def test_a_fighter_left_with_no_weapon_is_asked_about_with_only_near_matches(one, word, near):
    (unknown,) = one(word).unknown
    assert (unknown.needed, unknown.near) == (True, near)


def test_nothing_is_asked_of_one_who_keeps_a_weapon_or_lists_none(one):
    gang = one("Harpoon gun, Sword")
    assert ([each.needed for each in gang.unknown], gang.not_played) == ([False], ["Harpoon gun"])
    assert not one("Respirator", "Equipment").unknown[0].needed
    assert one("Respirator, Musket", "Equipment").unknown[1].needed


def test_each_answer_settles_the_question(one):
    new = one("Musket", musket="new")
    musket = new.fighters[0].weapons[0]
    assert (musket.name, musket.range, new.unknown[0].needed) == ("Musket", (12, 24), False)
    assert one("Musket", musket="autogun").fighters[0].weapons[0].name == "autogun"
    kept = one("Musket", musket="card")
    assert (kept.not_played, kept.unknown[0].needed) == (["Musket"], False)
    with pytest.raises(BadInput, match='No weapon is called "rifel"'):
        one("Musket", musket="rifel")


@pytest.mark.parametrize(
    "word, kind", [("Spear", "melee"), ("Duelling pistol", "pistol"), ("Bomb", "grenade")]
)
def test_a_new_weapon_starts_as_one_of_its_kind(one, word, kind):
    gang = one(word, **{word.lower().replace(" ", "-"): "new"})
    assert gang.fighters[0].weapons[0].kind == kind


def test_a_name_very_like_a_known_one_stays_on_the_card_in_a_gang_and_in_a_scenario(tmp_path):
    path = tmp_path / "gang.csv"
    path.write_text("Name,Skills,Gear\nVex,Marksmen,Grav chutte\n")
    assert cards(path) == {"Vex": "ganger|||Marksmen*|Grav chutte*|0"}
    made = with_roster(read_roster(path), None).made
    assert "Did you mean Marksman?" in made.notes[0]
    assert not parse_scenario(made.text).fighters[0].skills[0].played


@pytest.mark.parametrize(
    "old, new, fault",
    [
        ("<gang>", '<!DOCTYPE gang [<!ENTITY a "aaaa">]><gang>', "declares entities"),
        ("<ws>5</ws>", "<ws>five</ws>", '<ganger> 1: <ws>: "five"'),
        ("<ws>5</ws>", "<ws>3+</ws>", "<ganger> 1: <ws>: .* later edition"),
        ("<name>Bo</name>", "", "<ganger> 2: <name>: The fighter has no name"),
        ("<xp>66", "<xp>lots", "<ganger> 2: <xp>"),
        ("<equipment_qty>2", "<equipment_qty>two", "<ganger> 1: <equipment_qty>"),
        ("</gangers>", "", "mismatched tag: line 49"),
        ("gangers>", "units>", "There is no <ganger>"),
        ("<gang_notes>", "<a>" * 60, "nested more than 50 deep"),
        ("UTF-8", "UTF-9", "cannot be read"),
    ],
)
def test_a_fault_in_xml_is_named_with_its_element(tmp_path, old, new, fault):
    path = tmp_path / "gang.xml"
    path.write_text((ROSTERS / "gang.xml").read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BrokenFile, match=f"gang.xml: .*{fault}"):
        read_roster(path)


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row></sheetData>'
FILLED = (
    '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="16384"/>'
)
EDITS = {
    "far cell": (".xlsx", "</sheetData>", FAR_CELL, "reaches row 1,048,576"),
    "repeats": (".ods", '<table:table-cell table:number-columns-repeated="16384"/>', FILLED, "reaches row"),
    "spaces": (".ods", "Brick", '<text:s text:c="4000000000"/>', "holds too much"),
    "tags": (".xlsx", "</sst>", "<a/>" * 500_000 + "</sst>", "holds too much"),
    "strings": (".xlsx", 'uniqueCount="', 'uniqueCount="40000000', "holds too much"),
    "unpacked": (".xlsx", "</sst>", " " * 10_000_000 + "</sst>", "unpacks to more than 10 MB"),
    "entities": (".xlsx", "<sst ", '<!DOCTYPE sst [<!ENTITY a "aaaa">]><sst ', "declares entities"),
    "figure": (".xlsx", '<c r="D5"><v>3', '<c r="D5"><v>33', "row 5: WS"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_workbook_beyond_the_limits_or_at_fault_is_refused(tmp_path, edit):
    suffix, old, new, fault = EDITS[edit]
    path = tmp_path / f"gang{suffix}"
    with ZipFile(ROSTERS / f"sump-dogs{suffix}") as book, ZipFile(path, "w", ZIP_DEFLATED) as copy:
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(old.encode(), new.encode()))
    with pytest.raises(BrokenFile, match=f"gang{suffix}: .*{fault}"):
        read_roster(path)


def test_a_workbook_that_is_cut_short_is_refused(tmp_path):
    path = tmp_path / "gang.xlsx"
    path.write_bytes((ROSTERS / "sump-dogs.xlsx").read_bytes()[:3000])
    with pytest.raises(BrokenFile, match="damaged"):
        read_roster(path)
