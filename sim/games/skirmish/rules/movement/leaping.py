"""The dice that some fighters add to their move."""

from dataclasses import dataclass

from sim.dice.rolls import Roll
from sim.engine.rolling import cup_of, log
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to
from sim.games.skirmish.rules.events.fighting import Leapt
from sim.games.skirmish.rules.shooting.aiming import is_fit
from sim.games.skirmish.rules.state import Play, Step, put
from sim.saved import saved


@saved("leaps")
@dataclass(frozen=True)
class Leaps(Step):
    """Each fighter who has such dice, and is free to move, rolls them."""

    def run(self, play: Play) -> None:
        for fighter in play.state.deployed(play.state.side):
            skills = modifiers_to(fighter.traits, "move-dice")
            dice = sum(each.value for each in skills)
            if dice > 0 and not fighter.action and is_fit(play.state, fighter):
                roll = Roll(cup_of(play, fighter).roll("move.leap", dice))
                put(play, replace(fighter, leap=roll.total))
                log(play, fighter, Leapt("move.leap", roll=roll, skill=skills[0].name))
