"""One small war through all three games: its links, its saves and its commands."""

import json
import re
import shutil
import subprocess
import sys
import zlib
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import sim
from sim.campaign.course import joining
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.catalogue import bot_for, boxes
from sim.engine.game import DiceWanted
from sim.engine.history import Entry, Pending
from sim.errors import BadInput, BrokenFile
from sim.files import autosaves
from sim.files.house import read_options
from sim.files.save import describe, read_save, write_save
from sim.files.saves import envelope
from sim.files.saves.encode import whole
from sim.words import plain

ROOT = Path(__file__).parents[2]
WAR = Path(__file__).with_name("war") / "war.toml"
FIXTURE = ROOT / "tests/files/fixtures/campaign-save-2.hotlz"
PEOPLE = "human", "human"


def started(*, options={}, gangs=(), path=WAR):  # noqa: B006
    return Running.start(load_campaign(path, options, gangs), 3, PEOPLE, getattr(options, "code", ()))


def advised(running):
    state = running.history.state
    return bot_for(state.scenario, "steady").decide(state).command


def step(running):
    if running.leg_is_over:
        running.go_on()
    else:
        running.history.play(advised(running))


def reach(running, battle, interlude=False):
    while (running.battle.name, running.in_interlude) != (battle, interlude):
        step(running)
    return running


def reloaded(running, path):
    write_save(path, running.as_save())
    return Running(read_save(path))


def moment(running):
    return whole(running.standing), running.history.seed, running.history.events


def hq(running, side):
    return running.history.state.sides[running.standing.seats[side]].hq


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(WAR.parent, tmp_path / "war")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_fleet_action_changes_the_next_skirmish_and_only_a_loss_lasts():
    running = reach(started(), "Relay")
    assert [each.says for each in running.changes] == ["League must aim by eye, and Hegemony are ready."]
    assert [each.name for each in running.history.state.sides] == ["South", "North"]
    assert (hq(running, 0).targeting, hq(running, 1).targeting) == (5, 7)
    assert [each.name for each in hq(running, 0).batteries] == ["lance"]
    reach(running, "Relay again")
    assert (hq(running, 0).targeting, len(hq(running, 0).batteries)) == (7, 1)


def test_the_winner_is_in_close_orbit_and_the_loser_in_high(copied):
    orbits = '"{side}.hq.orbit" = "close orbit", "{enemy}.hq.orbit" = "high orbit", first'
    edit(copied / "war.toml", "first", orbits)
    barrage = (
        'side = "League"\nset = { "{side}.ship" = true, "{side}.orbit" = "close" }\nwhen = "points >= 0"'
    )
    edit(copied / "war.toml", 'when = "not lost"', barrage)
    edit(copied / "war.toml", 'scenario = "ford"', 'scenario = "ford"\nsides = ["Horde", "Guard"]')
    running = reach(started(path=copied / "war.toml", gangs=["glass-herons"]), "Relay")
    assert (hq(running, 0).orbit, hq(running, 1).orbit) == (12, 18)
    assert hq(reach(running, "Relay again"), 1).orbit == 0
    settings = reach(running, "Ford").history.state.rules.values
    assert [settings[name] for name in ("side-1.ship", "side-2.ship", "side-2.orbit")] == ["off", "on", 1]


def test_a_scenario_may_give_a_side_its_own_orbit(copied):
    edit(copied / "yard.toml", '"Lantern"', '"Lantern", orbit = "Close orbit"')
    assert hq(reach(started(path=copied / "war.toml", gangs=["glass-herons"]), "Relay"), 0).orbit == 12
    edit(copied / "yard.toml", "Close orbit", "near")
    with pytest.raises(BrokenFile, match=r"hq: orbit: An orbit is .*close-orbit"):
        load_campaign(copied / "war.toml")


def test_a_library_gang_takes_the_side_and_feels_what_is_meant_for_it():
    usual = reach(started(gangs=["glass herons"]), "Relay")
    name = usual.roster(0)[0].name
    running = reach(started(gangs=["glass herons"], options={f"{name}.ld": 3, "hq.targeting": 9}), "Relay")
    assert running.changes[0].says.startswith("Glass Herons must aim")
    assert running.history.state.fighters[name].profile.ld == 3
    assert hq(running, 0).targeting == hq(usual, 0).targeting + 2
    with pytest.raises(BadInput, match=r"No switch or number is called 'Ada\.ld'"):  # the gang has her place
        started(gangs=["glass herons"], options={"Ada.ld": 3})


def test_a_gang_can_meet_itself(copied):
    edit(copied / "war.toml", 'name = "Hegemony"', 'name = "Glass Herons"\ngang = "glass-herons"')
    running = reach(started(path=copied / "war.toml", gangs=["glass-herons"]), "Relay")
    names = [running.history.state.sides[seat].name for seat in running.standing.seats]
    assert names == [each.name for each in running.plan.sides] == ["Glass Herons II", "Glass Herons"]


def test_a_gang_with_no_one_left_loses_and_the_war_goes_on():
    running = reach(started(), "Relay", interlude=True)
    running.leave_leg_to_bots()
    state = running.history.state
    gangs = tuple(
        replace(each, fighters=()) if each.name == "North" else each for each in state.post_game.gangs
    )
    ended = replace(state, post_game=replace(state.post_game, gangs=gangs))
    running.history.become((*running.history.entries[:-1], replace(running.history.entries[-1], state=ended)))
    running.go_on()
    forfeit = running.standing.fought[-1]
    assert (forfeit.battle, forfeit.winner, forfeit.forfeit) == ("Relay again", 1, True)
    assert running.battle.name == "Ford"


def test_saving_and_loading_at_every_decision_changes_nothing(tmp_path):
    straight = started()
    broken = started()
    while not straight.result:
        step(straight)
        step(broken)
        broken = reloaded(broken, tmp_path / "war.hotlz")
        assert moment(broken) == moment(straight)
        assert describe(tmp_path / "war.hotlz").finished == bool(straight.result)
    assert [leg.history.events for leg in broken.legs()] == [leg.history.events for leg in straight.legs()]
    assert len(straight.campaign.legs) == 7
    while straight.can_undo:
        straight.undo()
        broken.undo()
        assert moment(broken) == moment(straight)
    assert moment(broken) == moment(started())


@pytest.mark.parametrize("battle", ["Orbit", "Relay again"])
def test_real_dice_a_save_and_undo_between_battles(tmp_path, battle):
    running = reach(started(), battle, interlude=True)
    assert not any(beat.rolls for beat in running.history.entries[0].beats)
    while True:
        command = advised(running)
        try:
            running.history.play(command, typed={})
        except DiceWanted as wanted:
            running.pending = Pending(Entry(command, wanted.state, wanted.beats), wanted.ask)
            break
    before = moment(running)
    running = reloaded(running, tmp_path / "war.hotlz")
    ask = running.pending.ask
    typed = {ask: (ask.sides,) * ask.dice}
    running.pending = None
    while True:
        try:
            entry = running.history.play(command, typed=typed)
            break
        except DiceWanted as wanted:
            typed[wanted.ask] = None
    assert entry.typed == (ask.key,)
    assert (ask, typed[ask]) in [roll for beat in entry.beats for roll in beat.rolls]
    running.undo()
    assert moment(running) == before


KILLED = """
import sys
import sim
from sim.campaign.running import Running
from sim.files.autosaves import AutosaveFile
from sim.files.save import read_save

running = Running(read_save(sys.argv[1]))
file = AutosaveFile()
running.leave_leg_to_bots()
file.write(running.as_save())
running.go_on()
file.write(running.as_save())
print("between battles", flush=True)
while True:
    file.write(running.as_save())
"""


def test_a_process_killed_between_battles_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", KILLED, FIXTURE], stdout=subprocess.PIPE, cwd=ROOT) as child:
        told = child.stdout.readline()
        child.kill()
    assert told.strip() == b"between battles"
    expected = Running(read_save(FIXTURE))
    expected.leave_leg_to_bots()
    expected.go_on()
    (path,) = autosaves.autosaves()
    found = Running(read_save(path))
    assert found.in_interlude
    assert moment(found) == moment(expected)
    assert found.leave_to_bots() == expected.leave_to_bots()


def test_a_campaign_between_battles_is_not_cleared_away_as_finished(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    monkeypatch.setattr(autosaves, "FINISHED_KEPT", 0)
    running = started()
    running.leave_leg_to_bots()
    waiting = autosaves.AutosaveFile()
    waiting.write(running.as_save())
    running.leave_to_bots()
    autosaves.AutosaveFile().write(running.as_save())
    assert autosaves.autosaves() == [waiting.path]


def test_a_script_that_plays_on_in_a_campaigns_battle_keeps_the_campaign(tmp_path):
    path = shutil.copy(FIXTURE, tmp_path / "war.hotlz")
    game = sim.Game.load(path)
    while not game.result:
        game.bot()
    game.save(path)
    running = Running(read_save(path))
    running.go_on()
    assert (len(running.standing.fought), running.in_interlude) == (4, True)


# The fixture is what format 2 wrote. Never write it again: mend the reader.
def test_a_format_2_save_opens_whole_and_plays_on():
    running = Running(read_save(FIXTURE))
    assert (describe(FIXTURE).name, describe(FIXTURE).battle) == ("A small war", "Relay again")
    assert [each.winner for each in running.standing.fought] == [0, 0, 1]
    games = [leg.history.game.name for leg in running.legs() if leg.history.events]
    assert games == ["fleet"] * 3 + ["skirmish"] * 3
    assert running.standing.changes[0].effect.loses == ((0, "support weapon"),)
    running.leave_to_bots()
    assert [each.battle for each in running.standing.fought][3:] == ["Relay again", "Ford"]


def rewritten(tmp_path, change):
    content = json.loads(FIXTURE.read_text())["content"]
    change(content["campaign"])
    (path := tmp_path / "changed.hotlz").write_bytes(envelope.seal(envelope.compact(content)))
    return path


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data["standing"].update(battle="Nowhere"),
        lambda data: data["standing"].update(seats=[0, 0]),
        lambda data: data["plan"]["battles"].pop(),
        lambda data: data["plan"]["battles"][-1]["leads"][0].update(battle="Orbit"),
        lambda data: data["plan"]["battles"][-1].update(game="chess"),
        lambda data: data["legs"][0].pop(),
    ],
)
def test_a_campaign_that_does_not_hang_together_is_refused(tmp_path, change):
    with pytest.raises(BrokenFile, match="The save cannot be used"):
        read_save(rewritten(tmp_path, change))


@pytest.mark.parametrize(
    ("packed", "cause"), [(b"scrap", "cannot be unpacked"), (zlib.compress(b" " * 2_000_000), "the limit")]
)
def test_a_finished_battle_is_unpacked_within_limits(tmp_path, monkeypatch, packed, cause):
    legs = [["Orbit", False, b64encode(packed).decode()]]
    running = Running(read_save(rewritten(tmp_path, lambda data: data.update(legs=legs))))
    monkeypatch.setattr(envelope, "MOST_BYTES", 1_000_000)
    with pytest.raises(BrokenFile, match=f"Orbit: .*{cause}"):
        running.step_back()
    assert running.battle.name == "Relay again"


def test_a_save_carries_its_own_pictures_and_no_path(copied, tmp_path):
    Image.new("RGB", (8, 8), "red").save(copied / "photo.png")
    edit(copied / "yard.toml", "depth = 24", 'depth = 24, picture = "photo.png"')
    running = reloaded(started(path=copied / "war.toml"), tmp_path / "war.hotlz")
    shutil.rmtree(copied)
    reach(running, "Relay again")
    assert running.history.state.scenario.table.picture.startswith("data:")
    write_save(tmp_path / "war.hotlz", running.as_save())
    texts = [(tmp_path / "war.hotlz").read_text()]
    texts += [json.dumps(envelope.unpack("", leg.packed)) for leg in running.campaign.legs]
    for secret in tmp_path.name, "/home/ada", "photo.png":
        assert not any(secret in text for text in texts)


@pytest.mark.parametrize("name", ["../photo.png", "link.png"])
def test_no_picture_outside_its_folder_is_read(copied, tmp_path, name):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "photo.png")
    (copied / "link.png").symlink_to(tmp_path / "photo.png")
    edit(copied / "yard.toml", "depth = 24", f'depth = 24, picture = "{name}"')
    with pytest.raises(BrokenFile, match="picture is outside the campaign's folder"):
        load_campaign(copied / "war.toml")


def test_no_picture_is_fetched_for_a_scenario_in_a_save(tmp_path, monkeypatch):
    def name_a_picture(data):
        source = data["plan"]["scenarios"][-1][1]
        source["text"] = source["text"].replace("depth = 40", 'depth = 40, picture = "photo.png"')
        source["picture"] = "photo.png"

    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (8, 8), "red").save("photo.png")
    running = reach(Running(read_save(rewritten(tmp_path, name_a_picture))), "Ford")
    assert running.history.state.scenario.table.picture == ""


@pytest.fixture
def opened(monkeypatch):
    saves = []
    monkeypatch.setattr("sim.window.launch.run", lambda **given: saves.append(given["save"]))
    return saves


def test_play_takes_a_gang_a_seed_a_rule_and_house_rules(hotlz, copied, opened):
    assert (
        hotlz("play war/war.toml --gang glass-herons --seed 4 --rule hq.armour=9 --house gale").exit_code == 0
    )
    running = Running(opened[0])
    assert (running.campaign.seed, running.players) == (4, ("human", "steady"))
    scenario = reach(running, "Relay").history.state.scenario
    assert scenario.house_names == tuple(each.name for each in read_options({}, ["gale"]).house)
    assert scenario.rules.hq.armour == 9
    assert "Glass Herons" in [each.name for each in scenario.sides]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play war/war.toml --gang glas-herons", "Did you mean glass-herons"),
        ("play war/war.toml --gang glass-herons --gang cinder-choir", "takes only 1 gang"),
        ("play war/war.toml --rule massed.turns=0", "In Ford: massed.turns is"),
        ("play cinder-wells --gang glass-herons", "--gang is for the start of a campaign"),
        ("replay war/war.toml", "is a campaign, not a saved game"),
        ("render war/war.toml -o war.png", "is a campaign, not a scenario"),
    ],
)
def test_a_command_that_cannot_be_carried_out(hotlz, copied, opened, line, cause):
    result = hotlz(line)
    assert (result.exit_code, opened) == (2, [])
    assert cause in result.stderr


def test_check_takes_a_campaign_or_its_save(hotlz, facts, copied):
    assert facts("check war/war.toml")["battles"] == ["fleet", "fleet", "skirmish", "skirmish", "massed"]
    shutil.copy(FIXTURE, "war.hotlz")
    assert facts("check war.hotlz")["battle"] == "Relay again"
    edit(copied / "war.toml", "hq.targeting", "hq.targetting")
    result = hotlz("check war/war.toml --json")
    (fault,) = json.loads(result.stdout)["faults"]
    assert result.exit_code == 2
    assert "battle 2 (Orbit again): consequence 1: add: {side}.hq.targetting: In Relay: No switch" in fault


def test_scenarios_lists_campaigns_with_their_games(facts, monkeypatch):
    monkeypatch.setattr("sim.campaign.finding.CAMPAIGNS", WAR.parent)
    listed = {each["id"]: each for each in facts("scenarios")["campaigns"]}
    assert listed["war"]["name"] == "A small war"
    assert listed["war"]["battles"] == ["fleet", "fleet", "skirmish", "skirmish", "massed"]


def test_house_rules_in_python_are_asked_for_again_and_reach_every_leg(hotlz, opened):
    Path("calm.py").write_text('import sim\nsim.house_rule("landing.mishap")(lambda usual, cup, total: None)')
    running = reach(started(options=read_options({}, ["calm.py"])), "Ford")
    write_save("war.hotlz", running.as_save())
    assert "--house calm.py" in hotlz("play war.hotlz").stderr
    for line in "play war.hotlz --house calm.py", "play war.hotlz --stock-rules", "replay war.hotlz":
        assert hotlz(line).exit_code == 0
    given, dropped, _ = map(Running, opened)
    given.step_back()
    assert "landing.mishap" in given.history.state.rules.functions
    assert (given.history.missing_rules, dropped.plan.house) == ((), ())


def test_the_manual_names_every_fact_and_loss():
    manual = (ROOT / "docs/campaigns.md").read_text("utf-8")
    named = {plain(each) for each in re.findall(r'`"?([\w ]+)"?`', manual)}
    for box in boxes():
        game = joining(box.name)
        assert {re.sub(r"\d+", "1", plain(each)) for each in (*game.facts, *game.losses)} <= named
