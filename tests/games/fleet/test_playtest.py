from sim.files.scenario import load_scenario
from sim.playtest.data import facts
from sim.playtest.plan import matchup_of
from tests.playtest.tiny import findings_of


def test_the_size_of_the_cities_is_exact_and_has_no_line_in_a_table():
    found = findings_of(matchup_of(load_scenario("vesper-evacuation", {"victory.rounds": 1})), 2)
    people = facts(found)["measures"]["people.Vesper Guard"]
    assert people["low"] == people["value"] == people["high"] == 20000
    assert [line[0].name for line in found.lines["The surface"]] == ["bombardments", "saved", "dead"]
