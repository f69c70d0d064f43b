"""Small massed battles for tests, scripted play, and a player who gives random legal commands."""

import random
from dataclasses import replace

from sim.dice.sources import Scripted
from sim.engine.game import Begin
from sim.engine.players import Choice
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.massed.files.kit import stock_kit
from sim.games.massed.game import MASSED
from sim.games.massed.rules.fighting.aiming import Arcs, Share
from sim.games.massed.rules.fighting.barrage import Barrage
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.fighting.psychic import Terrify, victims
from sim.games.massed.rules.movement.formation import ranked
from sim.games.massed.rules.movement.movement import Charge, Move, reach_of
from sim.games.massed.rules.scenario import Scenario
from sim.games.massed.rules.state import Massed, Phase
from sim.games.massed.rules.turn.turn import Hold, Orders, ready
from sim.games.massed.rules.units import ORDERS, STOCK_RULES, Side, Stand, Unit
from sim.table.table import Table
from sim.table.terrain import Ground, Piece, toward

KIT = stock_kit()
GUARD, HEAVY, MOB, BOSSES = "guard infantry", "guard heavy weapons", "raider mob", "raider bosses"
ARMOURED, TANK = "armoured infantry", "battle tank"


def red(name, stands, *at, kind=GUARD, side=0, ranks=1, **changes):
    """A unit of the first side, in one rank from west to east. `stands` is a number, or a list of kinds."""
    profiles = [KIT.profiles[each] for each in ([kind] * stands if isinstance(stands, int) else stands)]
    radius = max(each.radius(STOCK_RULES) for each in profiles)
    places = map(tuple, ranked(len(profiles), radius, at, 0, ranks).tolist())
    return replace(Unit(name, side, tuple(map(Stand, profiles, places)), 0, ranks, "first fire"), **changes)


def blue(name, stands, *at, **changes):
    return red(name, stands, *at, side=1, **changes)


def less(unit, lost):
    return replace(unit, stands=tuple(replace(each, lost=n < lost) for n, each in enumerate(unit.stands)))


class Held(Phase):
    """A phase that never ends or changes hands, so that a test sees one command and no more."""

    def waits(self, state):
        return True


def battle(*things, phase="first fire", objectives=(), rules=STOCK_RULES, options=()):
    """Units, pieces and ground on a 200×200 table, in the first turn, with the first side to go."""
    units, pieces, ground = (
        tuple(it for it in things if isinstance(it, kind)) for kind in (Unit, Piece, Ground)
    )
    scenario = Scenario(
        name="Test",
        table=Table(200, 200, pieces, ground=ground, unit="cm"),
        rules=rules.changed(dict(options)),
        sides=(Side("Red"), Side("Blue")),
        units=units,
        objectives=tuple(objectives),
    )
    return replace(Massed.of(scenario), turn=1, stack=(Held(phase),))


def play(state, command, *faces):
    """Every face must be used, and no more. The same side is then to go again."""
    dice = Scripted(faces)
    outcome = MASSED.apply(state, command, dice)
    assert not dice.faces_left, f"{dice.faces_left} were not rolled"
    return replace(outcome.state, side=state.side), outcome.events


def run(state, step, *faces):
    return play(replace(state, stack=(step, *state.stack)), Begin(), *faces)


def fire(unit, weapon="rifles", **dice):
    return Fire(unit, tuple(Share(target, weapon, many) for target, many in dice.items()))


def two_hundred_stands():
    """The first scenario's table, with ten units of ten stands a side."""
    text = load_scenario("kessel-orchards").source.partition("[[side]]")[0]
    for side, (kind, heavy, rows) in enumerate([(GUARD, HEAVY, (19, 8)), (MOB, BOSSES, (91, 102))]):
        text += f'[[side]]\nname = "Army {side + 1}"\n'
        for number in range(10):
            stands = f'"{kind}" = 8, "{heavy}" = 2' if number > 6 else f'"{kind}" = 10'
            at = [14 + 23 * (number % 5), rows[number // 5]]
            text += f"[[side.unit]]\nstands = {{ {stands} }}\nat = {at}\n"
    return parse_scenario(text)


class Random:
    """Gives any order, moves anywhere that it may, and always fires every die that it can."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def decide(self, state):
        return next(Choice(each, "") for each in self.commands(state) if each.refusal(state) is None)

    def commands(self, state):
        choice, units = self.random.choice, list(ready(state, state.side))
        if state.phase == "barrage":
            yield Barrage(
                (self.random.uniform(0, state.table.width), self.random.uniform(0, state.table.depth))
            )
        unit = choice(units)
        if state.phase == "orders":
            yield Orders(tuple((each.name, choice(ORDERS)) for each in units))
        elif state.phase == "movement":
            far = reach_of(state.rules, unit)
            near = [each for each in state.deployed(1 - unit.side) if each.within(far, unit.bounds)]
            if near and unit.order == "charge":
                yield Charge(unit.name, choice(near).name)
            for _ in range(5):
                to = toward(unit.centre, self.random.uniform(0, 360), self.random.uniform(0, far))
                yield Move(
                    unit.name, to, choice([None, self.random.uniform(0, 360)]), choice([None, 1, 2, 3])
                )
        elif state.phase == "psychic":
            yield Terrify(unit.name, choice(victims(state, unit)).name)
        else:
            dice = Arcs(state, unit).dice.items()
            shares = (Share(choice(die), weapon.name, 1) for weapon, each in dice for die in each if die)
            yield Fire(unit.name, tuple(shares))
        yield Hold(unit.name)
