"""Players that choose at random: one to measure the bot against, and one that tries every command."""

import random

from sim.engine.players import Choice
from sim.games.fleet.rules.boarding import Board, CastOff, Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire, firers, targets
from sim.games.fleet.rules.orders import Allow, Launching, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.referee import Change, Reposition, adjustable
from sim.games.fleet.rules.refit import jobs
from sim.games.fleet.rules.rounds import Done, pilots


class Random:
    """Every ship does something legal, and fires whenever it can. It never surrenders or jumps away."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def decide(self, state):
        commands = list(self.commands(state))
        self.random.shuffle(commands)
        return Choice(next((each for each in commands if not each.refusal(state)), Done()), "")

    def commands(self, state):
        if state.phase == "refit":
            yield from (job for ship in state.fleet(state.side) for job in jobs(ship))
        elif ship := next(pilots(state), None):
            yield from (
                Move(ship.name, ship.su + by) for by in range(-ship.design.move, ship.design.move + 1)
            )
            yield from (
                kind(ship.name, other) for kind in (Ram, Board, Grapple, Dock) for other in state.ships
            )
        elif firer := next(firers(state), None):
            yield from (Fire(firer.name, each.name) for each in targets(state, firer))


class Meddler(Random):
    """Also gives every free order, and with `referee` changes models at will."""

    def __init__(self, seed, referee=False):
        super().__init__(seed)
        self.referee = referee

    def commands(self, state):
        pick = self.random.choice
        if self.random.random() < 0.25:
            ship, on = pick(list(state.ships.values())), pick([True, False])
            yield from (
                PowerUp(ship.name),
                Allow(ship.name, on),
                Plot(ship.name, on),
                Launching(ship.name, on),
            )
            yield from (PowerDown(ship.name), CastOff(ship.held_by or ship.name, ship.boarding or ship.name))
            if self.referee:
                model = pick([ship, ship, *state.sites.values()])
                what, (_, most) = pick(list(adjustable(model).items()))
                yield from (
                    Change(model.name, what, self.random.randint(0, most)),
                    Reposition(ship.name, pick(range(-1, 9))),
                )
            yield from list(super().commands(state))[:2]
        else:
            yield from super().commands(state)
