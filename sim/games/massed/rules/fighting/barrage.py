"""A barrage from a ship overhead. Its comms, targeting and scatter are in sim/orbit."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.dice.rolls import Check
from sim.engine.rolling import Who, log, roll_test
from sim.errors import Refused
from sim.frozen import replace
from sim.games.massed.rules.events import Burst, GotThrough
from sim.games.massed.rules.fighting.firing import Dice, Lot, in_lots, press, roll_lots
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, Phase, Play
from sim.games.massed.rules.units import Weapon
from sim.orbit.comms import comms_check, takes_a_roll, weather
from sim.orbit.scattering import scatter, target
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.table.terrain import Point

ACTOR = "Barrage"


class Ship(NamedTuple):
    orbit: int  # as deviation dice
    targeting: int
    communications: int
    jammed: bool


def ship_of(rules: Rules, side: int) -> Ship | None:
    """The ship that a side has overhead."""
    own = rules.side_2 if side else rules.side_1
    if own.ship == "off":
        return None
    return Ship(own.orbit, own.targeting, own.communications, own.jamming == "on")


def comms(rules: Rules, ship: Ship) -> Check | None:
    """The roll that a call to a ship would take; None if it takes none."""
    troubles = weather(rules)
    if ship.jammed and "jamming" not in troubles:
        troubles += ("jamming",)
    return comms_check(rules, ship.communications, troubles) if takes_a_roll(rules, troubles) else None


def shells(rules: Rules) -> Weapon:
    return Weapon(
        "barrage", rules.barrage.radius, rules.barrage.dice, rules.barrage.to_hit, rules.barrage.save
    )


def attack_dice(rules: Rules) -> Dice:
    """What counts toward suppressing each unit under a barrage."""
    return {shells(rules): rules.barrage.dice}


def under(state: Massed, impact: Point) -> dict[str, list[Lot]]:
    """The stands of each unit that are under a barrage, with its dice dealt out evenly, the nearest first."""
    if not state.table.holds(impact):
        return {}
    weapon = shells(state.rules)
    stands = sorted(
        (away, unit.name, index)
        for unit in state.on_table
        for index, away in enumerate(np.hypot(*(unit.points - impact).T).tolist())
        if away <= weapon.range + TOUCH
    )
    dealt: dict[str, dict[int, Dice]] = {}
    for place, (_, name, index) in enumerate(stands):
        even, over = divmod(weapon.dice, len(stands))
        dealt.setdefault(name, {})[index] = {weapon: even + 1 if place < over else even}
    return {name: in_lots(state, state.units[name], dice) for name, dice in dealt.items()}


@saved("massed.overhead")
@dataclass(frozen=True)
class Overhead(Phase):
    """The side to play may call a barrage, if it has a ship."""

    def waits(self, state: Massed) -> bool:
        contested = all(state.deployed(side) for side in (0, 1))  # the referee may have cleared a side away
        return contested and ship_of(state.rules, state.side) is not None


def use_call(play: Play) -> None:
    """The side has had its chance, though the phase lasts until all that follows from it is settled."""
    play.pop()
    play.then(Phase("barrage"))


def check_aim(state: Massed, aim: Point) -> None:
    if not state.table.holds(aim):
        raise Refused("A barrage must be aimed at a point on the table.")


@saved("massed.barrage")
@dataclass(frozen=True)
class Barrage(Command):
    aim: Point

    def check(self, state: Massed) -> None:
        if ship_of(state.rules, state.side) is None:
            raise Refused(f"{state.sides[state.side].name} have no ship overhead.")
        state.check_phase("a call to the ship", "barrage")
        check_aim(state, self.aim)

    def run(self, play: Play) -> None:
        state = play.state
        ship = ship_of(state.rules, state.side)
        assert ship
        sides = list(state.sides)
        sides[state.side] = replace(sides[state.side], barrages=sides[state.side].barrages + 1)
        play.state = replace(state, sides=tuple(sides))
        use_call(play)
        who = Who(ACTOR, state.side)
        check = comms(state.rules, ship)
        if check is None:
            log(play, who, GotThrough("call.comms"))
        elif not roll_test(play, who, "call.comms", check):
            return
        aim = (*self.aim, 0)
        dice = target(play, who, aim, ship.targeting, ship.orbit)
        self._burst(play, who, scatter(play, who, aim, dice).end)

    def _burst(self, play: Play, who: Who, impact: Point) -> None:
        rules = play.state.rules
        struck = under(play.state, impact)
        burst = Burst(
            "barrage.blast",
            aim=self.aim,
            at=impact,
            radius=rules.barrage.radius,
            on_table=play.state.table.holds(impact),
            under=tuple((name, sum(len(lot.numbers) for lot in lots)) for name, lots in struck.items()),
        )
        log(play, who, burst)
        for name, lots in struck.items():
            aimed = press(play, impact, play.state.units[name], attack_dice(rules))
            log(play, who, replace(aimed, orbital=True))
            roll_lots(play, who, name, lots)
