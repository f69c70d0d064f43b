"""Small fleet actions, played with scripted dice that fail the test on an extra or an unused roll."""

from dataclasses import replace

import pytest

from sim.dice.sources import Scripted
from sim.errors import Refused
from sim.games.fleet.game import FLEET
from sim.games.fleet.rules.rounds import Acting, Done, EndRound, Phase
from sim.games.fleet.rules.scenario import Objective, Scenario
from sim.games.fleet.rules.ships import DESIGNS, SITES, STOCK_RULES, Ship, Side, Site
from sim.games.fleet.rules.state import Fleet

CLASSES = {design.size: name for name, design in DESIGNS.items() if design.fighters == 1}


def blue(name, kind, su=3, side=0, **others):
    """`kind` is a type's name or a class number. Carriers are empty unless told otherwise."""
    return replace(Ship.new(name, side, DESIGNS[CLASSES.get(kind, kind)], su), **{"wings": 0, **others})


def red(name, kind, su=4, **others):
    return blue(name, kind, su, 1, **others)


def site(name, kind, side=0, **others):
    stock = SITES[kind] | others
    return Site(name=name, side=side, kind=kind, full=stock["strength"], **stock)


class Game:
    """Blue is to decide. Each side also has a ship far away, so that the battle goes on."""

    def __init__(self, *models, now="piloting", options=(), spare=True, objective=None, battles=1):
        spares = [blue("Blue spare", 3, 16), red("Red spare", 3, 16)] * spare
        scenario = Scenario(
            name="Test",
            rules=STOCK_RULES.changed(dict(options)),
            sides=(Side("Blue"), Side("Red")),
            depth=16,
            battles=battles,
            ships=(*(each for each in models if isinstance(each, Ship)), *spares),
            sites=tuple(each for each in models if isinstance(each, Site)),
            objective=objective or Objective(),
        )
        self.state, self.events = replace(Fleet.of(scenario), turn=1), []
        self.at(now)

    def at(self, now, side=0, *steps):
        """Whatever follows stops at a decision that always waits."""
        self.state = replace(self.state, now=now, side=side, stack=(Acting(now), *steps, Acting("refit")))
        return self

    def __getitem__(self, name):
        return self.state.model(name)

    def do(self, command, *faces):
        dice = Scripted(faces)
        outcome = FLEET.apply(self.state, command, dice)
        assert not dice.faces_left
        self.state, self.events = outcome.state, outcome.events
        return self

    def run(self, step, *faces):
        return self.at("piloting", self.state.side, step).do(Done(), *faces)

    def phase(self, name, *faces, side=0):
        return self.run(Phase(name, side), *faces)

    def end_round(self, *faces):
        """Up to the next round's piloting, in which Blue have the initiative."""
        return self.run(EndRound(), *faces, 6, 1)

    def refuses(self, command, words):
        with pytest.raises(Refused, match=words):
            FLEET.apply(self.state, command, Scripted())

    def allows(self, command):
        return command.refusal(self.state) is None

    def said(self, rule):
        return [event for event in self.events if event.rule == rule]
