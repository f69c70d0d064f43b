import random
from types import SimpleNamespace

import pytest

from sim.engine.game import DiceWanted
from sim.engine.history import History
from sim.errors import Refused
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.movement.movement import Face
from tests.games.skirmish.games import game, red, ship

LAND = Land((24, 24))


@pytest.fixture
def history():
    """A landing is due, and it is sure to scatter."""
    start = game(ship(stage="aloft"), red("Ash", 1, 1), options={"landing.deviation-dice": 8})
    return History(SKIRMISH, start, seed=5)


def rolls(entry):
    return [rolled for beat in entry.beats for _, rolled in beat.rolls]


def test_undoing_and_repeating_rolls_the_same_dice(history):
    before, first = history.state, history.play(LAND)
    history.undo()
    assert history.state == before
    assert history.play(LAND) == first
    history.undo()
    assert rolls(history.play(Land((20, 30)))) == rolls(first)


def test_redo_restores_until_something_else_is_played(history):
    after = history.play(LAND).state
    history.undo()
    history.redo()
    assert history.state is after
    history.undo()
    history.play(Land((20, 30)))
    with pytest.raises(Refused, match="nothing to redo"):
        history.redo()


def test_undo_goes_back_past_a_bot_to_the_last_human_decision(history):
    before = history.state
    history.play(LAND)
    history.play(Face("Ash", 90), human=False)
    history.undo()
    assert history.state is before
    with pytest.raises(Refused, match="nothing to undo"):
        history.undo()


def test_a_resumed_game_can_be_undone(history):
    before = history.state
    history.play(LAND)
    resumed = History(SKIRMISH, history.start, history.seed, history.entries)
    resumed.undo()
    assert resumed.state is before


def test_a_refusal_changes_nothing(history):
    with pytest.raises(Refused, match="off the table"):
        history.play(Land((-1, 5)))
    assert len(history.entries) == 1


def test_typed_dice_are_asked_for_one_roll_at_a_time(history):
    typed, asked = {}, []
    for answer in (1, 1), (1, 2), 90.0:
        with pytest.raises(DiceWanted) as wanted:
            history.play(LAND, typed=typed)
        typed[wanted.value.ask] = answer
        asked.append((wanted.value.ask.rule, wanted.value.ask.dice, len(wanted.value.beats)))
    assert asked == [("landing.check", 2, 0), ("scatter.direction", 2, 1), ("scatter.direction", 0, 1)]
    assert len(history.entries) == 1
    entry = history.play(LAND, typed=typed)
    assert entry.state.craft["Ship"].at == (27, 24, 0)
    assert entry.typed == tuple(ask.key for ask in typed)


def test_a_reroll_keeps_earlier_rolls_and_can_be_undone(history):
    first = history.play(LAND)
    history.play(Face("Ash", 90))
    played = history.entries
    again = history.reroll(1, 1)
    assert history.entries[1:] == (again,)
    assert again.beats[0].event == first.beats[0].event
    assert rolls(again)[1:] != rolls(first)[1:]
    assert rolls(history.reroll(1, 1))[1:] != rolls(again)[1:]
    history.undo()
    history.undo()
    assert history.entries == played


def test_a_reroll_needs_a_roll(history):
    beats = history.play(LAND).beats
    with pytest.raises(Refused, match="Nothing was rolled"):
        history.reroll(1, len(beats) - 1)


def test_undo_and_redo_agree_with_keeping_a_copy_of_every_line(history):
    chooser = random.Random(1)
    history.play(Land((24, 24)))
    history.become(history.entries)
    entry = history.entries[-1]
    before = [history.entries[:-1]]
    after = []
    history.game = SimpleNamespace(apply=lambda *_: entry)
    for number in range(500):
        line = history.entries
        move = chooser.choice(["human", "bot", "rewind", "undo", "undo", "redo"])
        if move == "undo" and before:
            history.undo()
            assert history.entries == before.pop()
            after.append(line)
        elif move == "redo" and after:
            history.redo()
            assert history.entries == after.pop()
            before.append(line)
        elif move in ("human", "bot", "rewind"):
            if move == "rewind":
                history.rewind(chooser.randint(1, len(line)))
            else:
                history.play(entry.command, human=move == "human", reason=str(number))
            if move != "bot":
                before.append(line)
            after.clear()
        assert (history.can_undo, history.can_redo) == (bool(before), bool(after))
