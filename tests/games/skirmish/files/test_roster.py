import random
import tomllib
from dataclasses import replace

import pytest

from sim.errors import BadInput, BrokenFile
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.imports.roster import with_roster
from sim.games.skirmish.files.imports.sheet import MOST_ROWS, read_roster

CLEAN = """\
Name,Type,M,WS,BS,S,T,W,I,A,Ld,Weapons
Søren,Leader,4,4,5,3,3,2,4,1,9,"Boltgun, chainsword"
Hélène,Juve,4.5,2,2,3,3,1,3,1,6,Stub gun
"""
TABLE = "[table]\nwidth = 30\ndepth = 30\n"


@pytest.fixture
def gang(tmp_path):
    def read(content, text=None, encoding=None, **choices):
        path = tmp_path / "dust_rats.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return with_roster(read_roster(path, encoding), text, **choices)

    return read


def test_a_roster_alone_is_a_gang_in_reserve_on_a_bare_table(gang):
    scenario = parse_scenario(gang(CLEAN).made.text)
    leader, juve = scenario.fighters
    assert ([side.name for side in scenario.sides], scenario.table.pieces) == (["Dust rats"], ())
    assert (leader.name, leader.role, leader.place) == ("Søren", "leader", "hq")
    assert (leader.profile.bs, leader.profile.w, leader.profile.ld, juve.profile.m) == (5, 2, 9, 4.5)
    assert [weapon.name for weapon in leader.weapons] == ["boltgun", "chainsword", "knife"]


SAVED = {
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "marked": CLEAN.encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
    "continental": "sep=;\n" + CLEAN.replace(",", ";").replace("4.5", "4,5"),
    "titled": "The Dust Rats, week 3\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,,8.5\n" + ",,,\n" * 9000,
    "unquoted": CLEAN.replace('"', ""),
    "formatted": CLEAN.replace("Leader,4,4", 'Leader,4",4.00E+00').replace("Stub gun", "STUB-GUN"),
    "shuffled": """\
weapon 1, LD, wounds, Move (in), bs, ROLE, fighter, Weapon 2
boltgun, 9, 2, -, 5, leader, Søren, chainsword
stub gun, , , 4.5, , juve, Hélène, n/a
""",
    "markdown": """\
# The Dust Rats

| **Name** | Type | M | BS | W | Ld | Weapons |
|:---------|:----:|---|---:|---|----|---------|
| **Søren** | Leader | 4" | 5 | 2 | 9 | Boltgun<br>chainsword |
| Hélène | *Juve* | 4.5 | | | | Stub gun |
""",
    "ruled": CLEAN.replace("Weapons\n", "Weapons\n----,----,-,--\n"),
    "metric": CLEAN.replace(",M,", ",M (cm),").replace("Leader,4,", "Leader,10.16,").replace("4.5", "11.43"),
    "a weapon to a row": CLEAN.replace('"Boltgun, chainsword"', "Boltgun\n,,,,,,,,,,,chainsword"),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_reads_the_same_however_it_was_saved(gang, way):
    assert gang(SAVED[way]).made.text == gang(CLEAN).made.text


def test_another_code_page_can_be_named(gang):
    assert gang("Name\nДаша\n".encode("cp1251"), encoding="cp1251").fighters[0].name == "Даша"


@pytest.mark.parametrize(
    "encoding, names",
    [("cp1251", ["Иван", "Пётр"]), ("cp1250", ["Łukasz", "Małgorzata"]), ("cp1253", ["Νίκος", "Ελένη"])],
)
def test_other_alphabets_are_recognised(gang, encoding, names):
    roster = "Name,Weapons\n" + "".join(f"{name},lasgun\n" for name in names)
    assert [each.name for each in gang(roster.encode(encoding)).fighters] == names


def test_a_markdown_tables_quotes_and_escapes_are_its_own_text(gang):
    roster = 'Name | Weapons\n--- | ---\n"Doc" Ray | sword\nA\\|B | sword\n'
    assert [each.name for each in gang(roster).fighters] == ['"Doc" Ray', "A|B"]


def test_advances_are_added_to_the_profile(gang):
    (leader,) = gang("Name,Type\nAnn,Leader\n").fighters
    (advanced,) = gang("Name,Type,M,WS,BS,I,Ld\nAnn,Leader,-0.5,+1,'+2,−1,+0\n").fighters
    was = leader.profile
    assert advanced.profile == replace(was, m=was.m - 0.5, ws=was.ws + 1, bs=was.bs + 2, i=was.i - 1)


def test_counts_plurals_and_armour_are_understood(gang):
    (fighter,) = gang("Name,Equipment\nVex,2x autopistols + flak armour and Sword (10 credits)\n").fighters
    assert [weapon.name for weapon in fighter.weapons] == ["autopistol", "autopistol", "sword", "knife"]
    assert fighter.save == 6


def test_an_unknown_weapon_is_reported_and_written_down_until_it_is_settled(gang):
    roster = CLEAN.replace("Stub gun", "Lazgun")
    made = gang(roster).made
    assert made.notes[0].startswith('No weapon is called "Lazgun". Did you mean lasgun')
    assert made.notes[0].endswith("Kept on the card, not played, for Hélène (row 3).")
    assert '# No weapon is called "Lazgun"' in made.text
    settled = gang(roster, meant={"lazgun": "lasgun"})
    assert (settled.made.notes, settled.fighters[1].weapons[0].name) == ((), "lasgun")


def test_the_scenarios_own_kit_is_known(gang):
    text = TABLE + '[profile.boss]\nld = 10\n[weapon."long rifle"]\nrange = [18, 36]\n'
    (boss,) = gang("Name,Type,Weapons\nVex,Boss,Long Rifle\n", text).fighters
    assert (boss.profile.ld, boss.weapons[0].range) == (10, (18, 36))


@pytest.mark.parametrize(
    "content, fault",
    [
        (CLEAN.replace("4,4,5", "5,3+,3+"), r"row 2: WS: .3\+. is a roll to make.*later edition"),
        ("Name,WS,Ld,Cl,Wil,Int\nAnn,2,4,5,6,6\n", "Cool, Willpower and Intelligence.*later edition"),
        ("Name,W\nAnn,-1\n", "row 2: W: The ganger profile has 1, and this is -1"),
        ("Name,WS\nAnn,+1.5\n", "row 2: WS: .* whole number"),
        (CLEAN.replace("4.5", "fast"), 'row 3: M: "fast" is not a number'),
        (CLEAN.replace("Hélène", "SØREN"), "row 3: Name: The fighter in row 2 is also called"),
        (CLEAN.replace("Hélène", ""), "row 3: Name: The fighter has no name"),
        (CLEAN.replace('sword"', "sword"), "row 2: A quote is left open"),
        (CLEAN.replace("BS", "Weapon Skill"), "mean the same"),
        ("Name,Weapons,Ld\nVex,lasgun,sword,8\n", "row 2: The row has more cells than the header"),
        (CLEAN.partition("\n")[2], "No row is a header with a Name column"),
        (CLEAN.partition("\n")[0], "no fighters"),
        (b"PK\3\4\0\0\0", "not a text file"),
        pytest.param("Name\n" + "\n" * MOST_ROWS + "Vex", "at most 5,000 rows", id="rows"),
        pytest.param(
            "Name,Weapons\nVex,sword\n" + ",sword\n" * 200, "row 202: .* 1,000 characters", id="entry"
        ),
        pytest.param("Name" + ",x" * 200, "200 columns", id="columns"),
        pytest.param(
            "Name\n" + "\n".join(f"No. {n}" for n in range(201)), "row 202: .* 200 fighters", id="gang"
        ),
        pytest.param("Name,Weapons\nVex," + "9 swords;" * 5, "row 2: .* at most 40", id="weapons"),
    ],
)
def test_a_fault_is_named_with_its_place(gang, content, fault):
    with pytest.raises(BrokenFile, match=f"dust_rats.csv: .*{fault}"):
        gang(content)


SIDES = {
    "headers": TABLE + '[[side]]\nname = "A"\n[[side.fighter]]\nname = "Old"\n# Foes\n[[side]]\nname = "B"\n',
    "a list": TABLE + '[[side]]\nname = "A"\nfighter = [{ name = "Old" }]\n# Foes\n[[side]]\nname = "B"\n',
    "inline": 'side = [{ name = "A", fighter = [{ name = "Old" }] }, # Foes\n { name = "B" }]\n' + TABLE,
}
SIDES["windows"] = SIDES["headers"].replace("\n", "\r\n")


@pytest.mark.parametrize("way", SIDES)
@pytest.mark.parametrize(
    "choices, sides",
    [
        ({}, [["Old"], ["Søren", "Hélène"]]),
        ({"side": "a"}, [["Old", "Søren", "Hélène"], []]),
        ({"side": "A", "replace": True}, [["Søren", "Hélène"], []]),
    ],
)
def test_it_joins_a_side_however_that_is_written(gang, way, choices, sides):
    text = gang(CLEAN, SIDES[way], **choices).made.text
    assert [
        [each["name"] for each in side.get("fighter", [])] for side in tomllib.loads(text)["side"]
    ] == sides
    assert "# Foes" in text
    assert text.count("\r\n") in (0, text.count("\n"))


def test_a_name_in_use_or_a_third_side_is_refused(gang):
    with pytest.raises(BrokenFile, match="row 2: The scenario already has a fighter or craft called old"):
        gang("Name\nold\n", SIDES["headers"])
    with pytest.raises(BadInput, match='No side is called "C"'):
        gang(CLEAN, SIDES["headers"], side="C")


def test_a_name_stays_text(gang):
    name = '=1+1 "]] \\ # [[side]]'
    assert gang('Name\n"' + name.replace('"', '""') + '"\n').fighters[0].name == name


def mutated(luck, data):
    scraps = [
        *(bytes([each]) for each in b",;\t|\"'\n\r\0\x7f\xff\\#+-09 "),
        b"",
        b"Name",
        b"1e999",
        "²\u2028".encode(),
    ]
    data = bytearray(data)
    for _ in range(luck.randint(1, 5)):
        at = luck.randrange(len(data) + 1)
        data[at : at + luck.choice([0, 0, 1, 3, 30])] = luck.choice(
            [*scraps, data[luck.randrange(100) :][:20]]
        )
    return bytes(data)


def test_a_mangled_roster_gives_a_sound_scenario_or_a_fault_in_that_file(gang, rounds=100):
    luck, read = random.Random(1), 0
    for _ in range(rounds):
        try:
            found = gang(mutated(luck, CLEAN.encode()))
        except BrokenFile as broken:
            assert all("dust_rats.csv: " in fault for fault in broken.faults)
        else:
            assert list(parse_scenario(found.made.text).fighters) == found.fighters != []
            read += 1
    assert 0.1 < read / rounds < 0.9
