"""The bot's decision in each phase: when to give up, and how to refit."""

from collections.abc import Iterator

from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.errors import BadInput
from sim.frozen import replace
from sim.games.fleet.bot.guns import shots
from sim.games.fleet.bot.helm import Helm
from sim.games.fleet.bot.stakes import Stakes
from sim.games.fleet.bot.worth import TEMPERAMENTS
from sim.games.fleet.rules.orders import Plot, PowerDown, PowerUp
from sim.games.fleet.rules.refit import Heal, Hire, Job, Mend, Patch, ToYard, jobs
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.words import listed

FIRST_BATTLE_CAUTION = 2.5  # times sooner than the last, a first battle is given up

# What a week of each job is worth
FIRST_CREW = 10
VOYAGE = 9
URGENT_SYSTEM = 8
BAD_HULL = 5
USEFUL_SYSTEM = 2
HULL = 1
OTHER_SYSTEM = 0.8
CAPTAIN = 0.6
MORE_CREW = 0.5
SCRATCH = 0.4
NEARLY_WHOLE = 0.9  # of its hull
WEEKS_FOR_VOYAGE = 4  # the fewest that leave time to work at the yard


class Bot:
    def __init__(self, temperament: str = USUAL_TEMPERAMENT) -> None:
        if temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{temperament}'.")
        self.temperament = TEMPERAMENTS[temperament]
        self.stakes: Stakes | None = None  # at its last decision

    def decide(self, state: Fleet) -> Choice:
        self.stakes = Stakes(state, self.stakes)
        if state.now == "piloting":
            ideas = self._piloting(self.stakes)
        elif state.now == REFIT:
            ideas = _refit(state)
        else:
            ideas = shots(self.stakes)
        return next(ideas, None) or Choice(Done(), f"Has nothing more to do in {state.now}")

    def _piloting(self, stakes: Stakes) -> Iterator[Choice]:
        """Ships are taken in order, so one that was passed over has chosen to hold its station."""
        state = stakes.state
        fleet = state.fleet(state.side)
        last = max((index for index, each in enumerate(fleet) if each.piloted), default=-1)
        if last < 0:
            yield from _give_up(state) if self._lost(stakes) else _power_up(state)
        helm = Helm(stakes, self.temperament)
        for ship in fleet[last + 1 :]:
            order = None if ship.dead else helm.order(ship)
            if order:
                yield order

    def _lost(self, stakes: Stakes) -> bool:
        """An objective can be won against any odds."""
        state = stakes.state
        limit = self.temperament.gives_up * (1 if state.last_battle else FIRST_BATTLE_CAUTION)
        if state.objective.kind != "battle":
            return False
        ships = (each for each in state.fleet(state.side) if each.crew)
        ours = sum(stakes.piece(replace(each, off=False) if each.off else each).worth for each in ships)
        return ours < sum(each.worth for each in stakes.enemies) * limit


def _power_up(state: Fleet) -> Iterator[Choice]:
    for ship in state.fleet(state.side):
        if ship.off and not PowerUp(ship.name).refusal(state):
            yield Choice(PowerUp(ship.name), "Powers up, to join the fight")


def _give_up(state: Fleet) -> Iterator[Choice]:
    for ship in state.fleet(state.side):
        if ship.dead or ship.jumping:
            continue
        if state.last_battle:
            choice = Choice(PowerDown(ship.name), "The battle is lost: surrenders")
        else:
            choice = Choice(Plot(ship.name), "The battle is lost: saves the ship for the next")
        if not choice.command.refusal(state):
            yield choice


def _refit(state: Fleet) -> Iterator[Choice]:
    for ship in state.fleet(state.side):
        worths = {job: _worth_of(job, ship) for job in jobs(ship) if not job.refusal(state)}
        if worths:
            best = max(worths, key=lambda job: worths[job][0])
            worth, reason = worths[best]
            if worth:
                yield Choice(best, reason)


def _worth_of(job: Job, ship: Ship) -> tuple[float, str]:
    """What a job is worth to a ship, and why."""
    match job:
        case Hire():
            return MORE_CREW if ship.crew else FIRST_CREW, "Fills its empty berths"
        case Mend(system="engines" | "weapons"):
            return URGENT_SYSTEM, f"It cannot fight without its {job.system}"
        case Mend(system="screens" | "sensors" | "frame"):
            return USEFUL_SYSTEM, f"Mends its {job.system}"
        case Mend():
            return OTHER_SYSTEM, f"Mends its {job.system}"
        case Patch() if ship.hull >= NEARLY_WHOLE * ship.full_hull:
            return SCRATCH, "Has nothing better to do than patch a scratch"
        case Patch():
            return BAD_HULL if ship.hull < ship.full_hull / 2 else HULL, "Patches its hull"
        case Heal():
            return CAPTAIN, f"Gets {ship.captain} back on the bridge"
        case ToYard() if len(ship.damaged) > 1 and ship.weeks >= WEEKS_FOR_VOYAGE:
            return VOYAGE, "Has enough to mend to be worth a week's voyage"
    return 0, ""
