import json
from pathlib import Path

import pytest

from sim.files.scenario import load_scenario
from sim.games.skirmish.files.gangs import load_gang
from tests.maps import hut


@pytest.fixture(autouse=True)
def files(hotlz):
    Path("gang.csv").write_bytes("Name;Weapons\r\nHélène;Lazgun, sword\r\n".encode("cp1252"))
    Path("odd.csv").write_text("Name,Weapons,Gear\nVex,Lazgun,Respirator\n")
    Path("late.csv").write_text("Name,WS\nVex,3+\n")
    Path("later.json").write_text('{"gangers": [{"name": "Ann", "cl": 5, "wil": 6, "intelligence": 6}]}')
    Path("first.json").write_text('[{"name": "Ann", "ws": 4}]')
    Path("table.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(1_100_000))
    Path("notes.txt").write_text("Buy dice")
    Path("hut.dd2vtt").write_text(json.dumps(hut()))
    Path("torn.dd2vtt").write_text(json.dumps(hut(portals=7)))


def folder():
    return {each: each.read_bytes() for each in Path().iterdir()}


def test_a_roster_becomes_a_scenario_and_its_unknown_weapon_is_told(hotlz, facts):
    assert 'No weapon is called "Lazgun". Did you mean lasgun' in hotlz("import gang.csv -o new.toml").stdout
    assert facts("check new.toml")["ok"]


def test_a_gang_goes_to_the_library_once_and_what_is_not_played_is_told(facts, monkeypatch, tmp_path):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    told = facts("import odd.csv --gang --means lazgun=Lasgun")
    assert (told["not_played"], told["fighters"]) == (["Respirator"], 1)
    assert load_gang("odd").fighters[0].weapons[0].name == "lasgun"
    assert facts("import odd.csv --gang --means lazgun=Lasgun")["output"] == told["output"]
    assert facts("import odd.csv --gang --means lazgun=new")["output"] != told["output"]


def test_a_gang_file_is_replaced_only_until_it_is_edited(hotlz, facts):
    facts("import odd.csv --gang -o mine.toml --means Lazgun=card")
    facts("import gang.csv --gang -o mine.toml")
    edited = Path("mine.toml").read_text("utf-8").replace("sword", "club")
    Path("mine.toml").write_text(edited, "utf-8")
    assert "add --force" in hotlz("import gang.csv --gang -o mine.toml").stderr
    assert load_gang("mine.toml").fighters[0].weapons[0].name == "club"


def test_a_new_weapon_is_added_to_the_scenario(facts):
    facts("import odd.csv --into yard.toml --means Lazgun=new")
    assert load_scenario("yard.toml").fighters[-1].weapons[0].name == "Lazgun"


def test_into_adds_in_place_unless_there_is_an_output(facts):
    before = Path("yard.toml").read_text("utf-8")
    assert facts("import gang.csv --into yard.toml -o both.toml")["fighters"] == 4
    assert Path("yard.toml").read_text("utf-8") == before
    facts("import gang.csv --into yard.toml")
    assert Path("yard.toml").read_text("utf-8").startswith(before)
    assert facts("check yard.toml")["playable"]


def test_a_gang_replaced_in_place_keeps_the_files_mode(facts):
    Path("yard.toml").chmod(0o600)
    mode = Path("yard.toml").stat().st_mode
    assert facts("import gang.csv --into yard.toml --replace --side [red]reds")["fighters"] == 1
    assert Path("yard.toml").stat().st_mode == mode


def test_a_maps_picture_takes_the_place_of_no_other_file(facts):
    Path("hut.jpg").write_bytes(b"a holiday")
    assert Path(facts("import hut.dd2vtt -o hut.toml")["picture"]).name == "hut-2.jpg"
    assert Path("hut.jpg").read_bytes() == b"a holiday"
    assert Path(facts("import hut.dd2vtt -o odd.jpg --force")["picture"]).name == "odd-2.jpg"


def test_a_maps_walls_and_closed_doors_block_sight(facts):
    assert Path(facts("import hut.dd2vtt -o hut.toml")["picture"]).samefile("hut.jpg")
    seen = [
        facts(f"sight hut.toml --from 3,5.5,0 --to {to},0")["visible"] for to in ("9,5.5", "3,7.7", "3,1")
    ]
    assert seen == [False, False, True]
    facts("import hut.dd2vtt -o low.toml --scale 2 --wall-height 0.5")
    assert facts("sight low.toml --from 6,11,0 --to 18,11,0")["visible"]


def test_a_generated_table_is_ready_to_play_and_its_seed_makes_it_again(facts):
    seed = facts("generate -o one.toml --width 24 --depth 20")["seed"]
    facts(f"generate -o bare.toml --force --width 24 --depth 20 --seed {seed}")
    assert Path("one.toml").read_bytes() == Path("bare.toml").read_bytes()
    assert facts("check one.toml")["playable"]


@pytest.mark.parametrize(
    "line, fault",
    [
        ("import gang.csv -o bare.toml", "add --force"),
        ("import hut.dd2vtt -o bare.toml", "add --force"),
        ("import hut.dd2vtt --into yard.toml", "would replace its terrain"),
        ("import gang.csv --into yard.toml -o bare.toml", "add --force"),
        ("generate -o bare.toml", "add --force"),
        ("import gang.csv -o gang.csv --force", "the file being read"),
        ("import gang.csv --into cinder-wells", "-o OUT.toml"),
        ("import late.csv --into yard.toml", "late.csv: row 2: WS: "),
        ("import torn.dd2vtt -o new.toml", "torn.dd2vtt: portals: "),
        ("import hut.dd2vtt -o new.toml --scale 50", "Choose another scale"),
        ("import hut.dd2vtt -o new.toml --wall-height nan", "--wall-height: "),
        ("import hut.dd2vtt -o none/new.toml", "there is no folder"),
        ("import gang.csv -o new.toml --scale 2", "--scale is for a map"),
        ("import gang.csv -o new.toml --encoding hex", "No encoding is called"),
        ("import gang.numbers -o new.toml", "Save it as .xlsx, .ods or CSV"),
        ("import odd.csv --gang -o new.toml", '--means "Lazgun=lasgun", --means "Lazgun=new" to add it'),
        ("import odd.csv -o new.toml", "Vex (row 2) would have none of the weapons listed"),
        ("import odd.csv --gang -o new.toml --means Lazgun", "WORD=NAME"),
        ("import odd.csv --gang -o new.toml --means Lazgon=new", "Did you mean Lazgun"),
        ("import gang.csv --gang -o bare.toml", "add --force"),
        ("import gang.csv --gang -o gang.csv --force", "the file being read"),
        ("import gang.csv --gang --into yard.toml", "takes no --into"),
        ("import hut.dd2vtt --gang", "--gang is for a roster"),
        ("import gang.csv -o new.png", "is for a picture"),
        ("generate -o new.hotlz", "is for a saved game"),
        ("generate -o notes.txt", "add --force"),
        ("import gang.csv --into yard.toml --replace", "with --side: [red]Reds"),
        ("import gang.csv --into yard.toml --replace --side Rads", 'No side is called "Rads"'),
        ("import gang.csv -o new.toml --replace", "--into"),
        ("import later.json -o new.toml --side A", "Cool, Willpower and Intelligence, so this roster"),
        ("import first.json -o new.toml", "If it is a roster, save it as CSV"),
        ("import table.HEIC -o new.toml", "Export it as JPEG or PNG"),
        ("check table.HEIC", "Export it as JPEG or PNG"),
        ("import gang.pdf -o new.toml --encoding cp1252", "save that as .xlsx, .ods or CSV"),
        ("check gang.csv", "hotlz import"),
        ("import gone.csv -o new.toml", "gone.csv: "),
        ("generate -o new.toml --density 2", "--density: "),
        ("generate -o new.toml --width 10", "from 18 to 120"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(hotlz, line, fault):
    before, result = folder(), hotlz(line)
    assert (result.exit_code, folder()) == (2, before)
    assert fault in result.stderr
