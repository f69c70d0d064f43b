"""The bot's decision in each phase: giving up, gunnery and the refit. Its piloting is in `helm`."""

from collections.abc import Iterator

from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.errors import BadInput
from sim.fleet.bot.helm import SMALL, helm
from sim.fleet.bot.worth import TEMPERAMENTS, punch, shot_value, strength
from sim.fleet.gunnery import Fire, firers, span, targets
from sim.fleet.orders import Plot, PowerDown
from sim.fleet.refit import Heal, Hire, Job, Mend, Patch, ToYard, open_jobs
from sim.fleet.rounds import Done, pilots
from sim.fleet.ships import SURFACE, Ship, Site
from sim.fleet.state import REFIT, Fleet
from sim.words import listed

URGENT = ("engines", "weapons")


class Bot:
    def __init__(self, temperament: str = USUAL_TEMPERAMENT) -> None:
        if temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{temperament}'.")
        self.temperament = TEMPERAMENTS[temperament]

    def decide(self, state: Fleet) -> Choice:
        ideas = (
            self._piloting(state)
            if state.now == "piloting"
            else _refit(state)
            if state.now == REFIT
            else _fire(state)
        )
        for choice in ideas:
            if not choice.command.refusal(state):
                return choice
        return Choice(Done(), f"Has nothing more to do in {state.now}")

    def _piloting(self, state: Fleet) -> Iterator[Choice]:
        fleet = state.fleet(state.side)
        if not any(each.piloted for each in fleet) and self._lost(state):
            for ship in (each for each in fleet if not each.dead and not each.jumping):
                if not state.last_battle:
                    yield Choice(Plot(ship.name), "The battle is lost: saves the ship for the next")
                else:
                    yield Choice(PowerDown(ship.name), "The battle is lost: surrenders")
        for ship in pilots(state):
            yield from helm(state, ship, self.temperament)

    def _lost(self, state: Fleet) -> bool:
        """An objective can be won against any odds. A first battle is given up sooner than a last."""
        limit = self.temperament.gives_up * (1 if state.last_battle else 4)
        ours, theirs = (strength(state, side) for side in (state.side, 1 - state.side))
        return state.objective.kind == "battle" and ours < theirs * limit


def _fire(state: Fleet) -> Iterator[Choice]:
    theirs = state.cities(1 - state.side)
    for firer in firers(state):
        if theirs and state.now == "gunnery" and _may_bombard(state, firer) and firer.su > SURFACE:
            continue
        value, target, reason = best_shot(state, firer)
        if value > 0:
            yield Choice(Fire(firer.name, target.name), reason)


def best_shot(state: Fleet, firer: Ship | Site) -> tuple[float, Ship | Site, str]:
    """Its worth, its target and the reason. The firer must have a target."""
    return max(_shots(state, firer, bool(state.cities(firer.side))), key=lambda shot: shot[0])


def _may_bombard(state: Fleet, model: Ship | Site) -> bool:
    if isinstance(model, Site) or model.engaged or model.size <= SMALL or not punch(model):
        return False
    return span(model.su, SURFACE) <= state.rules["gunnery.range"]


def _shots(state: Fleet, firer: Ship | Site, defending: bool) -> Iterator[tuple[float, Ship | Site, str]]:
    rules, goal = state.rules, state.objective
    for target in targets(state, firer):
        if isinstance(target, Site):
            weight = {"city": 100, "person": 50}.get(target.kind) or punch(target)
            yield weight * shot_value(rules, firer, target), target, f"Strikes at {target.name}"
        elif target.name == goal.ship and goal.side == firer.side:
            yield 0, target, ""
        elif defending and isinstance(firer, Ship) and _may_bombard(state, target):
            yield 10 + punch(target), target, f"Engages {target.name}, so that it cannot bombard"
        else:
            threat = punch(target) + 5 * bool(target.boarding) + (0.3 if target.powered else 0)
            if goal.ship and state.ships[goal.ship].held_by == target.name:
                threat += 10
            yield (
                threat * shot_value(rules, firer, target),
                target,
                f"{target.name} is the most harm for the least hull",
            )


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
