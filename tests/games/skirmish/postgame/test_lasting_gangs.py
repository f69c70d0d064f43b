from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from sim.engine.history import History
from sim.engine.players import play_out
from sim.errors import Refused
from sim.files.save import Save, read_save, write_save
from sim.files.scenario import load_scenario
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.campaign import GANGS, post_game_after
from sim.games.skirmish.files.gangs import load_gang
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.rules.models import Side
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.overwatch import HoldFire
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LAID_UP
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleOut
from sim.table.shapes import disc
from tests.games.skirmish.games import blue, check_state, game, ship
from tests.games.skirmish.postgame.aftermath import casualty, ended, gang, gangs_of, part, veteran

RELEASED = Path(__file__).parents[3] / "files" / "fixtures" / "released" / "saves"
scenario_called = cache(load_scenario)


@cache
def bailiffs(size=8):
    whole = GANGS.enlist(load_gang("ninth-bailiffs").text, "gang")
    fighters = [replace(whole.fighters[index % 8], name=f"Bailiff {index}") for index in range(size)]
    return replace(whole, fighters=tuple(fighters), size=size)


def battered():
    """A battle in which the first side lost 3 Targeting, 1 Communications, its first weapon and its ship."""
    state = ended(veteran(), ship(stage="lost"))
    hq = state.hq(0)
    batteries = (replace(hq.batteries[0], empty=True), *hq.batteries[1:])
    hq = replace(hq, targeting=hq.targeting - 3, communications=hq.communications - 1, batteries=batteries)
    return replace(state, sides=(Side("Red", hq), state.sides[1]))


def test_within_a_round_the_damage_the_spent_weapon_and_the_wreck_all_last():
    state = battered()
    after = gang(part(state, "ships"))
    again = GANGS.battle(game(veteran(), ship()).scenario, [after, gangs_of(state)[1]])
    assert (again.hq(0), again.fleet(0)) == (state.hq(0), [])
    unchanged = gang(part(replace(again, stack=(), result=state.result), "ships", gang=after))
    assert (unchanged.damage, unchanged.spent, unchanged.wrecked) == (after.damage, after.spent, ("Ship",))


@pytest.mark.parametrize(
    ("faces", "damage"),
    [
        ((6, 6, 3, 4), {"communications": 1, "targeting": 3}),
        ((3, 3, 3, 3), {"targeting": 2}),
        ((1, 1, 2, 2), {}),
    ],
)
def test_after_a_round_each_point_passed_by_mends_one_and_the_rest_comes_back(faces, damage):
    after = gang(part(battered(), "ships", *faces, ends_round=True))
    assert (after.damage, after.spent, after.wrecked) == (damage, (), ())


def test_a_battle_that_needs_the_wrecked_ship_borrows_a_damaged_one():
    wrecked = replace(bailiffs(), wrecked=("Summons",))
    state = GANGS.battle(scenario_called("storm-relay"), [wrecked, bailiffs()])
    (borrowed,) = [each for each in state.fleet(0) if each.kind == "ship"]
    assert (borrowed.name, borrowed.damage) == ("Borrowed ship", 1)
    assert state.aboard(borrowed.name)


@pytest.mark.parametrize(
    ("ends_round", "size", "roles"), [(False, 3, []), (True, 1, []), (True, 3, ["juve"])]
)
def test_one_juve_joins_a_gang_below_its_number_after_a_round(ends_round, size, roles):
    state = ended(veteran("Sprat"))
    own = replace(gangs_of(state)[0], size=size)
    joined = gang(part(state, "next battle", ends_round=ends_round, gang=own)).fighters[1:]
    assert [each.role for each in joined] == roles
    assert "Sprat" not in [each.name for each in joined]


@pytest.mark.parametrize("name", ["storm-relay", "last-ship-out", "the-hangar", "two-waves"])
@pytest.mark.parametrize("size", [1, 20])
def test_a_gang_of_any_size_takes_a_scenarios_places_even_against_itself(name, size):
    scenario = scenario_called(name)
    state = GANGS.battle(scenario, [bailiffs(size)] * 2)
    check_state(state)
    assert [len(state.gang(side)) for side in (0, 1)] == [size, size]
    assert len(state.craft) == len(scenario.craft)
    assert state.scenario.objective.fighters == min(size, scenario.objective.fighters)
    assert [each.name for each in state.sides] == ["Ninth Bailiffs", "Ninth Bailiffs 2"]
    told = [state.scenario.briefing, *(each.name for each in state.scenario.craft)]
    assert not any(each.name in text for each in scenario.sides for text in told)


def test_a_scenarios_own_gangs_start_just_as_it_has_them():
    scenario = scenario_called("storm-relay")
    fielded = GANGS.battle(scenario, [GANGS.muster(scenario, side) for side in (0, 1)]).scenario
    assert (fielded.fighters, fielded.craft, fielded.sides) == (
        scenario.fighters,
        scenario.craft,
        scenario.sides,
    )


def test_a_setting_for_the_stock_hq_ship_reaches_a_gangs_own_and_a_lost_weapon_stays_lost():
    scenario = game(veteran(), options={"hq.targeting": game().rules.hq.targeting - 2}).scenario
    hq = GANGS.battle(scenario, [GANGS.without(bailiffs(), "support weapon"), bailiffs(0)]).hq(0)
    assert (hq.targeting, hq.batteries) == (bailiffs().hq.targeting - 2, bailiffs().hq.batteries[:-1])


@pytest.mark.parametrize(("mark", "too_weak"), [(CAPTURED, True), (LAID_UP, False)])
def test_a_gang_is_too_weak_only_when_no_one_can_come(mark, too_weak):
    state = ended(veteran(injuries=(mark,)))
    assert bool(GANGS.why_too_weak(gangs_of(state)[0], state.scenario, 0)) == too_weak


def test_the_facts_of_a_battle():
    zones = (Zone("Relay", disc(veteran().at, 1)), Zone("Battery", disc((40, 40), 1)))
    goal = Objective("hold", zones)
    state = ended(veteran(), casualty("Bo", role="leader"), ship(stage="lost"), objective=goal)
    facts = GANGS.facts_of(replace(state, sides=battered().sides), 0)
    assert list(facts) == list(GANGS.facts)
    assert facts == {
        **{"zones held": 1, "holds every zone": False, "points": 0, "flown out": 0, "losses": 1},
        **{"holds first zone": True, "holds second zone": False, "holds third zone": False},
        **{"leader lost": True, "ship lost": True, "hq damage": 4, "weapons spent": 1},
    }


def test_the_battles_commands_are_refused_and_there_is_one_post_game():
    state = ended(veteran())
    start = GANGS.interlude(state, gangs_of(state), ends_round=True)
    for command in Done(), BottleOut(), HoldFire("Ann"), StandFast("Ann"):
        assert command.refusal(start), command
    over = play_out(SKIRMISH, start, 1, [Bot(), Bot()])
    assert over.state.result == state.result
    with pytest.raises(Refused, match="has had its post-game"):
        post_game_after(over)


def test_a_save_at_every_decision_changes_nothing(tmp_path):
    hurt = [casualty(name, xp=30) for name in ("Ann", "Bo", "Cy")]
    state = ended(*hurt, veteran("Doc", skills=["Medic"]), blue("Foe", 30, 30), hits={"Doc": 20})
    start = GANGS.interlude(state, gangs_of(state), ends_round=True)
    straight = play_out(SKIRMISH, start, 3, [Bot(), Bot()])
    assert {type(each.command).__name__ for each in straight.entries} >= {"Treat", "Learn"}
    history = History(SKIRMISH, start, 3)
    while not history.state.result:
        history.play(Bot().decide(history.state).command)
        write_save(tmp_path / "post.hotlz", Save(history, ("human", "human")))
        history = read_save(tmp_path / "post.hotlz").history
    assert (history.state.post_game, history.events) == (straight.state.post_game, straight.events)


def test_a_save_of_format_1_has_a_post_game_with_its_wounding_hits():
    history = read_save(RELEASED / "skirmish-drop-pod-later.hotlz").history
    with pytest.raises(Refused, match="not over yet"):
        post_game_after(history)
    while BottleOut().refusal(history.state):
        history.play(Done())
    history.play(BottleOut())
    over = play_out(SKIRMISH, post_game_after(history), 1, [Bot(), Bot()]).state
    assert over.hits == {"Tam": 1, "Eli": 1}
    assert all(each.xp for gang in over.post_game.gangs for each in gang.fighters if each.name in over.hits)
