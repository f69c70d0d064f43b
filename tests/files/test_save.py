"""A game that is saved and loaded is the same game."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from sim.engine import players
from sim.engine.game import Game, Outcome, Result
from sim.engine.history import History
from sim.engine.players import Choice, play_out
from sim.engine.wording import usual_line
from sim.errors import BadInput, Refused
from sim.files.folders import data_folder, saves_folder
from sim.files.save import Save, describe, is_save, read_save, write_save
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.games.skirmish.files.sides import MOST_FIGHTERS
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.referee import Change
from sim.games.skirmish.rules.turn.turn import Done
from tests.playtest.games import FIXTURES, new_game, play_on, refereed


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.hotlz"


def reloaded(history, path):
    write_save(path, Save(history))
    return read_save(path).history


def played(history):
    """The start and the entries without their scenario, which compares by identity."""

    def bare(holder):
        return replace(holder, state=replace(holder.state, scenario=None))

    entries = [replace(bare(entry), beats=[*map(bare, entry.beats)]) for entry in history.entries]
    return history.seed, replace(history.start, scenario=None), entries


def spelt_out(value):
    """By value, all the way down, for the things that compare by identity."""
    if hasattr(value, "__dataclass_fields__"):
        return type(value), [spelt_out(getattr(value, name)) for name in value.__dataclass_fields__]
    if isinstance(value, dict):
        return {key: spelt_out(each) for key, each in value.items()}
    return tuple(map(spelt_out, value)) if isinstance(value, tuple) else value


def test_saving_and_loading_at_every_decision_changes_nothing(path):
    straight, broken_off, met = new_game(), new_game(), set()
    while not straight.state.result:
        met |= {
            type(straight.state.decision).__name__,
            *(each.stage for each in straight.state.craft.values()),
        }
        broken_off = reloaded(broken_off, path)
        assert played(broken_off) == played(straight)
        assert play_on(broken_off, 1).events == play_on(straight, 1).events
    assert played(reloaded(broken_off, path)) == played(straight)
    assert {"inbound", "landed", "ChooseLZ", "Passengers"} <= met


@pytest.mark.parametrize(
    "file",
    [FIXTURES / "format-1.toml", *(each.path for each in shipped_scenarios() if each.game == "skirmish")],
    ids=lambda file: file.stem,
)
def test_the_scenario_comes_back_whole_with_its_options(file, path):
    scenario = load_scenario(file, {"victory.turns": 3})
    loaded = reloaded(History(SKIRMISH, set_up(scenario), 1), path).state.scenario
    assert spelt_out(loaded) == spelt_out(scenario)
    assert loaded.rules.victory.turns == 3


def test_typed_dice_rerolls_rulings_and_players_come_back(path):
    history = refereed(new_game())
    write_save(path, Save(history, ("human", "reckless")))
    save = read_save(path)
    assert played(save.history) == played(history)
    assert save.players == ("human", "reckless")


def test_what_did_not_change_is_shared_again(path):
    history = new_game()
    history.play(Change("Orla", "ld", 11))
    loaded = reloaded(history, path)
    assert loaded.state.scenario is loaded.start.scenario
    assert loaded.state.fighters["Vex"] is loaded.start.fighters["Vex"]
    assert loaded.state.fighters["Orla"].weapons is loaded.start.fighters["Orla"].weapons


def test_undo_after_loading_goes_back_as_far_and_rolls_the_same_dice(path):
    history = play_on(new_game(), 20)
    whole, loaded = played(history), reloaded(history, path)
    while history.can_undo:
        history.undo()
        loaded.undo()
        assert played(loaded) == played(history)
    assert not loaded.can_undo
    assert played(play_on(loaded, 20)) == whole


def test_a_save_after_an_undo_holds_only_the_new_line_of_play(path):
    history = new_game()
    for value in (5, 6):
        history.play(Change("Orla", "ld", value))
        assert reloaded(history, path).state.fighters["Orla"].profile.ld == value
        history.undo()


def test_a_save_replays_as_played_after_the_rules_have_changed(path, monkeypatch):
    history = play_on(new_game(), 20)
    write_save(path, Save(history))
    monkeypatch.setitem(STOCK_RULES.values, "landing.deviation-dice", 9)
    assert play_on(new_game(), 20).events != history.events
    with monkeypatch.context() as patch:
        patch.delattr(Game, "apply")
        loaded = read_save(path).history
    assert played(loaded) == played(history)
    assert loaded.state.rules.values == history.state.rules.values
    assert play_on(loaded).events == play_on(history).events


def test_a_setting_added_since_takes_its_default(path, monkeypatch):
    write_save(path, Save(new_game()))
    monkeypatch.setitem(STOCK_RULES.values, "added.later", 4)
    assert read_save(path).history.state.rules.added.later == 4


def test_a_swapped_rule_is_recorded_and_play_goes_on_without_it_only_when_told(path):
    scenario = new_game().state.scenario
    scenario = replace(scenario, rules=scenario.rules.swapped("landing.mishap", lambda *_: None))
    history = play_on(History(SKIRMISH, set_up(scenario), 1), 10)
    loaded = reloaded(reloaded(history, path), path)
    assert loaded.events == history.events
    for going_on in (lambda: play_on(loaded, 1), lambda: loaded.reroll(1, 0)):
        with pytest.raises(Refused, match=r"house rules for landing\.mishap"):
            going_on()
    loaded.use_stock_rules()
    loaded = play_on(reloaded(loaded, path), 1)
    assert (len(loaded.entries), loaded.dropped_rules) == (12, ("landing.mishap",))


def test_a_game_of_more_than_5000_commands_is_played_out_saved_and_loaded(path):
    """The rules are stood in for, since a real game of that length takes many seconds."""

    class Idling(Game):
        def apply(self, state, command, dice):
            points = state.rolled.get("commands", 0) + 1
            result = Result(None, "Time") if points == 6000 else None
            return Outcome(replace(state, rolled={"commands": points}, turn=points // 200, result=result))

    class Idler:
        def decide(self, state):
            return Choice(Done(), "")

    history = play_out(Idling("idling", (), usual_line), new_game().start, 1, [Idler(), Idler()])
    loaded = reloaded(history, path)
    assert (len(loaded.entries), loaded.state.result.reason) == (6000, "Time")


def test_bots_that_never_end_a_turn_are_stopped(monkeypatch):
    class Dithering:
        def decide(self, state):
            return Choice(Change("Orla", "ld", 8 + (state.fighters["Orla"].profile.ld == 8)), "")

    monkeypatch.setattr(players, "MOST_IN_A_TURN", 20)
    with pytest.raises(BadInput, match="had not ended after 20 commands"):
        play_out(SKIRMISH, new_game().start, 1, [Dithering(), Dithering()])


def test_the_limit_on_commands_covers_the_largest_skirmish():
    turns = STOCK_RULES.settings["victory.turns"].high
    assert 2 * MOST_FIGHTERS * turns * 6 <= players.MOST_COMMANDS


def test_a_summary_for_the_menu(path):
    history, before = new_game(**{"victory.turns": 2}), datetime.now(UTC)
    write_save(path, Save(history, ("steady", "human")))
    summary = describe(path)
    assert summary[:6] == ("Søren’s yard", 0, 2, ("Raiders", "Garrison"), ("steady", "human"), False)
    assert summary.saved >= before
    write_save(path, Save(play_on(history)))
    assert describe(path).finished


def test_a_save_is_known_by_its_name_or_its_first_words(path, tmp_path):
    write_save(path, Save(new_game()))
    (tmp_path / "renamed.json").write_bytes(path.read_bytes()[:100])
    assert is_save(tmp_path / "renamed.json")
    assert is_save(tmp_path / "MISSING.HOTLZ")
    assert not any(map(is_save, [FIXTURES / "format-1.toml", "cinder-wells", tmp_path, "x" * 5000]))


def test_the_first_save_makes_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "new" / "home"))
    assert data_folder() == tmp_path / "new" / "home"
    for path in (data_folder() / "autosave.hotlz", saves_folder() / "mine.hotlz"):
        write_save(path, Save(new_game()))
        assert path.is_relative_to(data_folder())
        assert describe(path).name == "Søren’s yard"
