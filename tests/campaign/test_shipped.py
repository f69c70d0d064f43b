"""The shipped campaigns, played through by the bots."""

from sim.campaign.choosing import with_gang
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.files.house import read_options


def played(plan, seed):
    """The finished campaign, and each battle as it began."""
    running = Running.start(plan, seed, ("steady", "steady"))
    running.leave_to_bots()
    return running, [leg.history.start for leg in running.legs() if not leg.standing.interlude]


def test_any_gang_fights_the_dry_season_and_the_valves_decide_who_holds_the_pump():
    plan = load_campaign("dry-season", read_options({"victory.turns": 2}, []))  # too short to wear a gang out
    running, starts = played(with_gang(plan, 0, "glass-herons"), seed=1)
    fought = running.standing.fought
    assert len(fought) == len(starts) == 5
    for start in starts:
        assert {each.name for each in start.sides} == {"Glass Herons", "Tallymen"}
    garrison = starts[4].sides[1].name
    assert garrison == ("Glass Herons" if fought[3].winner == 0 else "Tallymen")
    won = [worth for worth, each in zip((1, 1, 1, 1, 3), fought, strict=True) if each.winner is not None]
    assert sum(running.score) == sum(won) > 0


def test_the_fleet_and_the_relay_are_felt_by_the_armies_on_ossary():
    wars = (played(load_campaign("landfall"), seed) for seed in range(10))
    running, (_, relay, ground) = next(each for each in wars if sum(each[0].score) == 3)  # with no draw
    in_orbit, at_relay, last = (each.winner for each in running.standing.fought)
    assert (relay.hq(in_orbit).orbit, relay.hq(1 - in_orbit).orbit) == (12, 18)
    assert ground.scenario.name == ("Ossary Field", "The Saltings")[at_relay]
    settings = ground.rules.values
    assert (settings[f"side-{in_orbit + 1}.ship"], settings[f"side-{in_orbit + 1}.orbit"]) == ("on", 1)
    assert [settings[f"side-{side + 1}.jamming"] == "on" for side in (0, 1)] == [at_relay == 1, at_relay == 0]
    tanks = [sum(unit.models for unit in ground.army(side) if unit.kind.vehicle) for side in (0, 1)]
    assert (tanks[in_orbit], tanks[1 - in_orbit]) == (4, 3)
    assert running.result.winner == last
