"""A campaign's course, with the toy race for a game."""

import pytest

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.engine.game import DiceWanted
from sim.errors import BadInput, Refused
from sim.files.options import Options
from tests.campaign.races import SEASON, Pacer, Rest, battle, win, write

pytestmark = pytest.mark.usefixtures("races")
RED, BLUE, DRAW = 0, 1, None


def started(folder, *battles, head="", options={}, seed=1):  # noqa: B006
    return Running.start(load_campaign(write(folder, *battles, head=head), options), seed, ("human", "human"))


def after(running, *winners):
    for winner in winners:
        win(running, winner)
        running.go_on()
    return running


def length(running):
    return running.history.state.rules.race.length


def test_a_battle_is_played_under_its_own_name_and_briefing(tmp_path):
    scenario = started(tmp_path, battle("Heat", 'briefing = "Run for the cup."')).history.state.scenario
    assert (scenario.name, scenario.briefing) == ("Heat", "Run for the cup.")


FORK = (
    battle("Heat", 'next = { Red = "Final", Blue = "Repechage", draw = "draw" }'),
    battle("Repechage", 'next = { Red = "final", Blue = "blue wins", Draw = "end" }'),
    battle("Final"),
)


@pytest.mark.parametrize(
    ("winners", "fought", "winner"),
    [
        ((RED, RED), ["Heat", "Final"], RED),
        ((RED, BLUE), ["Heat", "Final"], DRAW),
        ((DRAW,), ["Heat"], DRAW),
        ((BLUE, BLUE), ["Heat", "Repechage"], BLUE),
        ((BLUE, DRAW), ["Heat", "Repechage"], BLUE),
        ((BLUE, RED, RED), ["Heat", "Repechage", "Final"], RED),
    ],
)
def test_each_result_follows_its_branch(tmp_path, winners, fought, winner):
    running = after(started(tmp_path, *FORK), *winners)
    assert [each.battle for each in running.standing.fought] == fought
    assert running.result.winner == winner
    with pytest.raises(Refused, match="campaign is over"):
        running.go_on()


@pytest.mark.parametrize(
    ("head", "last", "reason"),
    [
        ("", "", "The campaign goes to Red, 2 to 1 on battles"),
        ('victory = "last battle"', "", "The campaign goes to Blue, after C"),
        ("", "worth = 2", "The campaign is drawn, 2 to 2 on points"),
        ("", "worth = 3", "The campaign goes to Blue, 3 to 2 on points"),
        ("", 'next = "Blue wins"', "The campaign goes to Blue, after C"),
    ],
)
def test_who_wins_at_the_end(tmp_path, head, last, reason):
    running = started(tmp_path, battle("A"), battle("B"), battle("C", last), head=head)
    assert after(running, RED, RED, BLUE).result.reason == reason


def test_a_side_keeps_its_force_and_its_player_in_either_seat(tmp_path):
    plan = load_campaign(write(tmp_path, battle("A"), battle("B", 'sides = ["Tortoise", "Hare"]')))
    running = after(Running.start(plan, 1, ("human", "reckless")), RED)
    assert [each.name for each in running.history.state.sides] == ["Tortoise", "Hare"]
    assert running.as_save().players == ("reckless", "human")
    assert running.roster(RED)[0].name == "Hare"
    assert after(running, RED).score == [2, 0]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('when = "won"\nset.race.length = 20', 20),
        ('when = "won"\nside = "Blue"\nset.race.length = 20', 8),
        ('when = "not won"\nside = "Blue"\nadd.race.length = -3', 5),
        ('when = "drawn"\nadd.race.length = 1', 8),
        ('when = "paces >= 9"\nadd.race.length = 1', 9),
        ('when = "paces > 9"\nadd.race.length = 1', 8),
        ('when = ["lost", "paces = 2"]\nadd.race.length = 1', 9),
        ('when = ["won", "paces ≤ 2"]\nadd.race.length = 1', 8),
        ('per = "paces"\nadd.race.length = 2', 8 + 18 + 4),
        ('when = "won"\nadd.race.length = -50', 1),
        ('when = "won"\nbattle = "C"\nadd.race.length = 1', 8),
    ],
)
def test_a_consequence_changes_the_next_battle(tmp_path, keys, expected):
    running = started(tmp_path, battle("A", "", f'says = "So it goes."\n{keys}'), battle("B"), battle("C"))
    assert length(after(running, RED)) == expected  # Red ran 9 paces, and Blue 2
    assert bool(running.changes) == (expected != 8)
    assert length(after(running, RED)) == (9 if '"C"' in keys else 8)


def test_the_player_is_told_in_the_files_words(tmp_path):
    told = 'when = "lost"\nper = "paces"\nsays = "{side} ran {amount} paces after {enemy}."'
    running = after(started(tmp_path, battle("A", "", told), battle("B")), RED)
    assert [each.says for each in running.changes] == ["Blue ran 2 paces after Red."]


def test_what_a_draw_does_to_both_sides_alike_happens_once(tmp_path):
    mud = 'when = "drawn"\nsays = "Mud."\nadd.race.length = 1'
    running = after(started(tmp_path, battle("A", "", mud), battle("B")), DRAW)
    assert (length(running), len(running.changes)) == (9, 1)


def test_settings_are_laid_in_order(tmp_path):
    adds = 'when = "won"\nsays = "Longer."\nadd.race.length = 1'
    battles = battle("A", "options.race.length = 30", adds), battle("B", "options.race.length = 30")
    assert length(after(started(tmp_path, *battles), RED)) == 31
    assert length(after(started(tmp_path, *battles, options=Options({"Race.Length": "20"})), RED)) == 21
    with pytest.raises(BadInput, match=r"in any battle\. Did you mean race.length"):
        started(tmp_path, *battles, options=Options({"race.lenth": "20"}))
    with pytest.raises(BadInput, match=r"In A: race\.length is a whole number from 1 to 100"):
        started(tmp_path, *battles, options=Options({"race.length": "200"}))


SHOES = 'when = "lost"\nsays = "{side} loses both shoes."\nloses = ["shoe", "shoe"]'


def test_a_force_that_is_too_weak_loses_and_the_campaign_goes_on(tmp_path):
    cheer = 'when = "won"\nsays = "{side} is rested."\nadd.race.length = 1'
    unknown = 'when = "paces < 99"\nsays = "Nobody ran, so this is not known."'
    battles = battle("A", "", SHOES), battle("B", "", cheer, unknown), battle("C", 'fresh = "Blue"')
    running = after(started(tmp_path, *battles), RED)
    forfeit = running.standing.fought[1]
    assert (forfeit.winner, forfeit.forfeit, forfeit.reason) == (RED, True, "Tortoise has no shoes.")
    assert (running.battle.name, [each.says for each in running.changes]) == ("C", ["Red is rested."])
    assert running.roster(BLUE)[0].kit == "2 shoes"


def test_two_forces_that_are_too_weak_draw_every_battle_left(tmp_path):
    running = started(tmp_path, battle("A", "", SHOES.replace("lost", "drawn")), battle("B"), battle("C"))
    assert after(running, DRAW).result.reason == "The campaign is drawn, 0 to 0 on battles"
    running.undo()
    assert (running.result, running.battle.name, running.leg_is_over) == (None, "A", True)


def test_a_loss_is_taken_once_and_lasts(tmp_path):
    shoe = 'when = "won"\nsays = "A shoe."\nenemy_loses = "Shoe"\nbattle = ["B", "C"]'
    running = after(started(tmp_path, battle("A", "", shoe), battle("B"), battle("C")), RED, RED)
    assert [running.roster(side)[0].kit for side in (RED, BLUE)] == ["2 shoes", "1 shoes"]


def test_real_dice_are_asked_for_between_battles(tmp_path):
    running = after(started(tmp_path, *SEASON), RED)
    assert running.in_interlude
    for face in 5, 3:
        with pytest.raises(DiceWanted) as wanted:
            running.history.play(Rest(), typed={})
        running.history.play(Rest(), typed={wanted.value.ask: (face,)})
    running.go_on()
    assert [(each.name, each.paces) for each in running.history.state.sides] == [("Tortoise", 3), ("Hare", 5)]


def test_undo_goes_back_through_every_leg_and_redo_comes_forward(tmp_path):
    running = started(tmp_path, *SEASON)
    moments = []
    while not running.result:
        moments.append((running.standing, running.history.state))
        if running.leg_is_over:
            running.go_on()
        else:
            running.history.play(Pacer().decide(running.history.state).command)
    moments.append((running.standing, running.history.state))
    for moment in reversed(moments[:-1]):
        running.undo()
        assert (running.standing, running.history.state) == moment
    assert not running.can_undo
    for moment in moments[1:]:
        running.redo()
        assert (running.standing, running.history.state) == moment
    assert not running.can_redo


def test_another_result_after_an_undo_takes_the_other_branch(tmp_path):
    running = after(started(tmp_path, *FORK), RED)
    running.undo()
    running.undo()
    after(running, BLUE)
    assert (running.battle.name, running.score, running.can_redo) == ("Repechage", [0, 1], False)


def test_undo_cannot_change_a_roll_between_battles(tmp_path):
    running = after(started(tmp_path, *SEASON), RED)
    first = running.history.play(Rest()).state
    running.undo()
    running.undo()
    running.go_on()
    assert running.history.play(Rest()).state == first


def test_a_leg_left_to_the_bots_is_taken_back_by_one_undo(tmp_path):
    running = started(tmp_path, *SEASON)
    start = running.history.state
    with pytest.raises(Refused, match="not over yet"):
        running.go_on()
    running.leave_leg_to_bots()
    assert running.leg_is_over
    running.undo()
    assert running.history.state is start


def test_the_seed_fixes_the_whole_campaign_and_each_leg_has_its_own_dice(tmp_path):
    def story(seed):
        running = started(tmp_path, *SEASON, seed=seed)
        running.leave_to_bots()
        assert len({leg.history.seed for leg in running.legs()}) == 5
        return [leg.history.events for leg in running.legs()]

    assert story(1) == story(1) != story(2)
