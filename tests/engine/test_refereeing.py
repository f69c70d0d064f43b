from dataclasses import replace

import pytest

from sim.catalogue import game_of
from sim.dice.rolls import Check, Cup, Modifier
from sim.dice.sources import OutOfDice, Scripted
from sim.engine.game import Begin
from sim.engine.history import History
from sim.engine.pools import roll_pool
from sim.engine.refereeing import ChangeSetting
from sim.engine.wording import needed
from sim.errors import Refused
from sim.files.save import Save, read_save, write_save
from sim.files.scenario import load_scenario, shipped_scenarios

TURNS = {"skirmish": "victory.turns", "massed": "massed.turns", "fleet": "victory.rounds"}


def begun(scenario):
    game = game_of(scenario)
    return History(game, game.set_up(scenario), seed=1)


@pytest.mark.parametrize("game", TURNS)
def test_a_changed_setting_is_logged_saved_and_undone(game, tmp_path):
    history = begun(load_scenario(next(each.path for each in shipped_scenarios() if each.game == game)))
    usual = history.game.last_turn(history.state)
    entry = history.play(ChangeSetting(TURNS[game], 2))
    assert entry.beats[0].event.line.text == f"Sets {TURNS[game]} to 2, from {usual}"
    history.play(Begin(), human=False)
    write_save(tmp_path / "game.hotlz", Save(history))
    opened = read_save(tmp_path / "game.hotlz").history
    assert [opened.game.last_turn(each.state) for each in opened.entries] == [usual, 2, 2]
    assert opened.state.scenario is opened.entries[1].state.scenario
    opened.undo()
    assert opened.state.scenario is opened.start.scenario


def test_a_game_cannot_be_made_to_end_in_a_turn_that_is_past():
    state = replace(begun(load_scenario("cinder-wells")).state, turn=3)
    assert ChangeSetting("victory.turns", 3).refusal(state) is None
    assert "turn 3 already" in ChangeSetting("victory.turns", 2).refusal(state)


def test_a_swapped_rule_outlasts_a_changed_setting_and_a_save(tmp_path):
    def never(rules, share_lost):
        return False

    def swap(scenario):
        return replace(scenario, rules=scenario.rules.swapped("bottle.losses", never))

    history = begun(swap(load_scenario("cinder-wells")))
    history.play(ChangeSetting("storm", "on"))
    write_save(tmp_path / "game.hotlz", Save(history))
    rules = read_save(tmp_path / "game.hotlz", swap).history.state.rules
    assert (rules.storm, rules.functions) == ("on", {"bottle.losses": never})


@pytest.mark.parametrize(
    ("change", "reason"),
    [(ChangeSetting("storm", "wild"), "off or on"), (ChangeSetting("fog", "on"), "No switch")],
)
def test_a_setting_that_means_nothing_is_refused(change, reason):
    with pytest.raises(Refused, match=reason):
        begun(load_scenario("cinder-wells")).play(change)


@pytest.mark.parametrize(
    ("check", "words"),
    [
        (Check(1, 4), "Needs 4 or more"),
        (Check(2, 8, (Modifier("comms", 2), Modifier("jammed", -3))), "Needs 9 or more"),
        (Check(2, 8, (Modifier("stunt", 2),), under=True), "Needs 6 or less"),
        (Check(1, 7, under=True, always_fails=6), "Needs 5 or less"),
        (Check(1, 9, always_passes=6), "Needs 6"),
        (Check(1, 7), "No roll can pass"),
        (Check(1, 1), "Any roll passes"),
    ],
)
def test_the_number_needed_allows_for_modifiers_and_naturals(check, words):
    assert needed(check) == words


def test_a_pool_of_dice_says_what_each_needs():
    with pytest.raises(OutOfDice) as dry:
        roll_pool(Cup(Scripted()), "shots", Check(1, 5), times=3)
    assert (dry.value.ask.dice, dry.value.needs) == (3, Check(1, 5))
