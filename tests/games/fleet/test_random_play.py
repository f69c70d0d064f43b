"""Random play keeps every invariant and ends; it can be saved anywhere; and it reaches every Text rule."""

import random
from dataclasses import replace
from functools import cache

import pytest

from sim.engine.history import History
from sim.engine.players import play_out
from sim.files.save import Save, read_save, write_save
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.games.fleet.bot import Bot
from sim.games.fleet.game import FLEET, set_up
from sim.games.fleet.rules.boarding import CastOff, Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Allow, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import STOCK_RULES, SURFACE
from tests.games.fleet.players import Meddler

SHIPPED = [listing.id for listing in shipped_scenarios() if listing.game == "fleet"]
SETTINGS = list(STOCK_RULES.settings.values())


@cache
def scenario(name):
    return load_scenario(name)


@cache
def meddled(name, seed):
    return play_out(FLEET, set_up(scenario(name)), seed, [Meddler(seed, referee=seed % 2)] * 2)


@cache
def fought(name, seed):
    return play_out(FLEET, set_up(scenario(name)), seed, [Bot(), Bot()])


def check(history):
    for state in (entry.state for entry in history.entries):
        assert state.result or state.decision.waits(state)
        assert state.turn <= state.last_round
        for ship in state.ships.values():
            assert 0 <= ship.hull <= ship.full_hull and 0 <= ship.crew <= ship.design.crew
            assert len(ship.wingmen) < ship.fighters and SURFACE <= ship.su <= state.scenario.depth
            if holder := state.ships.get(ship.held_by):
                assert ship.dead and (holder.su, holder.stage) == (ship.su, ship.stage)
                assert ship.docked or holder.powered
            if target := state.ships.get(ship.boarding):
                assert target.exposed and target.su == ship.su and target.side != ship.side
        assert all(site.strength >= 0 and site.dead >= 0 for site in state.sites.values())
    assert {event.rule for event in history.events} <= STOCK_RULES.rules.keys()


@pytest.mark.parametrize("name", SHIPPED)
def test_meddlers_and_bots_keep_the_invariants(name):
    for seed in range(4):
        check(meddled(name, seed))
        check(fought(name, seed))


@pytest.mark.parametrize("seed", range(6))
def test_a_game_ends_with_settings_at_their_limits(seed):
    rng = random.Random(seed)
    options = {
        each.name: rng.choice(each.choices or [each.low, each.high]) for each in rng.sample(SETTINGS, 12)
    }
    start = set_up(load_scenario(SHIPPED[seed % 3], options | {"victory.rounds": 4}))
    check(play_out(FLEET, start, seed, [Meddler(seed, referee=True), Bot("reckless")]))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_save_holds_every_decision_and_plays_on_the_same_from_each(name, tmp_path):
    played = meddled(name, 1)
    write_save(tmp_path / "game.hotlz", Save(played))
    loaded = read_save(tmp_path / "game.hotlz").history
    assert loaded.events == played.events
    for index, entry in enumerate(played.entries[1:], 1):
        again = History(FLEET, loaded.start, loaded.seed, loaded.entries[:index]).play(
            loaded.entries[index].command
        )
        assert [beat.event for beat in again.beats] == [beat.event for beat in entry.beats]
        assert replace(again.state, scenario=None) == replace(entry.state, scenario=None)


def by_hand(name, *commands):
    """Each command is given as soon as it is allowed. Until then, every phase is ended with no orders."""
    history = History(FLEET, set_up(scenario(name)), 1)
    for command in commands:
        while command.refusal(history.state):
            history.play(Done())
        history.play(command)
    return history


def test_every_text_rule_is_reached_in_a_shipped_scenario():
    histories = [
        *(fought(name, seed) for name in SHIPPED for seed in range(4)),
        by_hand(
            "vesper-evacuation",
            Fire("Militia", "Jackal"),
            Move("Jackal", SURFACE),
            *[Fire("Militia", "Jackal")] * 4,
        ),
        by_hand(
            "the-gilded-heron", PowerDown("Crowbar"), Dock("Magpie", "Crowbar"), CastOff("Magpie", "Crowbar")
        ),
        by_hand(
            "the-gilded-heron",
            PowerDown("Bailiff"),
            Grapple("Jemmy", "Bailiff"),
            Allow("Bailiff"),
            PowerUp("Bailiff"),
            Move("Bailiff", 3),
        ),
        by_hand("return-to-karst", Plot("Old Faithful"), *[Done()] * 16),
    ]
    reached = {event.rule for each in histories for event in each.events}
    if any("before it can land" in entry.reason for each in histories for entry in each.entries):
        reached.add("board.defence")
    assert {name for name, rule in STOCK_RULES.rules.items() if "Text" in rule.standing} - reached == set()
