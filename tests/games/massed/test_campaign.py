"""What a massed battle hands on to a campaign."""

from dataclasses import replace

from sim.files.scenario import load_scenario
from sim.games.massed.campaign import ARMIES


def ended(scenario, *changed):
    state = ARMIES.battle(scenario, [ARMIES.muster(scenario, side) for side in (0, 1)])
    return replace(state, units={**state.units, **{each.name: each for each in changed}})


def test_surviving_stands_go_on_and_losses_add_up():
    scenario = load_scenario("kessel-orchards")
    first, second = scenario.units[:2]
    thinned = replace(first, stands=(replace(first.stands[0], lost=True), *first.stands[1:]))
    last = ended(scenario, thinned, replace(second, routed=True))
    army = ARMIES.force_after(last, 0, ARMIES.muster(scenario, 0))
    assert ARMIES.lost(army) == ARMIES.facts_of(last, 0)["stands_lost"] == 1 + len(second.stands)
    assert [each.fate for each in ARMIES.roster(army)[:3]] == ["Under strength", "Lost", "At full strength"]

    again = ARMIES.battle(scenario, [army, ARMIES.muster(scenario, 1)])
    assert again.units[first.name].models == len(first.stands) - 1
    assert second.name not in again.units
    assert ARMIES.force_after(again, 0, army) == army
    assert ARMIES.why_too_weak(army, scenario, 0) is None


def test_an_army_with_no_stands_is_too_weak():
    scenario = load_scenario("kessel-orchards")
    last = ended(scenario, *(replace(each, routed=True) for each in scenario.units))
    army = ARMIES.force_after(last, 0, ARMIES.muster(scenario, 0))
    assert "no stand left" in ARMIES.why_too_weak(army, scenario, 0)


def test_ground_is_held_objective_by_objective():
    scenario = load_scenario("kessel-orchards")
    unit = scenario.units[0]
    last = ended(scenario, unit.at(unit.points - unit.centre + scenario.objectives[1].at))
    facts = ARMIES.facts_of(last, 0)
    assert facts.keys() == ARMIES.facts.keys()
    assert facts["holds_objective_2"]
    assert not ARMIES.facts_of(last, 1)["holds_objective_2"]
