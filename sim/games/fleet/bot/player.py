"""The bot's decision in each phase: when to give up, and how to refit."""

from collections.abc import Iterator

from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.errors import BadInput
from sim.games.fleet.bot.guns import shots
from sim.games.fleet.bot.helm import Helm
from sim.games.fleet.bot.worth import TEMPERAMENTS, strength
from sim.games.fleet.rules.orders import Plot, PowerDown
from sim.games.fleet.rules.refit import Heal, Hire, Job, Mend, Patch, ToYard, open_jobs
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.words import listed

URGENT = ("engines", "weapons")


class Bot:
    def __init__(self, temperament: str = USUAL_TEMPERAMENT) -> None:
        if temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{temperament}'.")
        self.temperament = TEMPERAMENTS[temperament]

    def decide(self, state: Fleet) -> Choice:
        if state.now == "piloting":
            ideas = self._piloting(state)
        else:
            ideas = _refit(state) if state.now == REFIT else shots(state)
        return next(ideas, None) or Choice(Done(), f"Has nothing more to do in {state.now}")

    def _piloting(self, state: Fleet) -> Iterator[Choice]:
        """Ships are taken in order, so one that was passed over has chosen to hold its station."""
        fleet = state.fleet(state.side)
        last = max((index for index, each in enumerate(fleet) if each.piloted), default=-1)
        if last < 0 and self._lost(state):
            for ship in (each for each in fleet if not each.dead and not each.jumping):
                choice = Choice(PowerDown(ship.name), "The battle is lost: surrenders")
                if not state.last_battle:
                    choice = Choice(Plot(ship.name), "The battle is lost: saves the ship for the next")
                if not choice.command.refusal(state):
                    yield choice
        helm = Helm(state, self.temperament)
        for ship in fleet[last + 1 :]:
            if not ship.dead and (order := helm.order(ship)):
                yield order

    def _lost(self, state: Fleet) -> bool:
        """An objective can be won against any odds. A first battle is given up sooner than a last."""
        limit = self.temperament.gives_up * (1 if state.last_battle else 4)
        ours, theirs = (strength(state, side) for side in (state.side, 1 - state.side))
        return state.objective.kind == "battle" and ours < theirs * limit


def _refit(state: Fleet) -> Iterator[Choice]:
    for ship in state.fleet(state.side):
        worth, job, reason = max(
            (_job(ship, job) for job in open_jobs(state, ship)),
            key=lambda each: each[0],
            default=(0, None, ""),
        )
        if job and worth > 0:
            yield Choice(job, reason)


def _job(ship: Ship, job: Job) -> tuple[float, Job, str]:
    match job:
        case Hire():
            return 0.5 if ship.crew else 10, job, "Fills its empty berths"
        case Mend(system=system) if system in URGENT:
            return 8, job, f"It cannot fight without its {system}"
        case Mend(system=system):
            return 2 if system in ("screens", "sensors") else 0.8, job, f"Mends its {system}"
        case Patch():
            return 1 + 4 * (ship.hull < ship.full_hull / 2), job, "Patches its hull"
        case Heal():
            return 0.6, job, f"Gets {ship.captain} back on the bridge"
        case ToYard() if len(ship.damaged) > 1 and ship.weeks > 3:
            return 9, job, "Has enough to mend to be worth a week's voyage"
    return 0, job, ""
