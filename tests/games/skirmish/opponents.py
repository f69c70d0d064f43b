"""Simple players to measure the bot against. Both land and unload their ships, and call their reserves."""

import random

from sim.games.skirmish.bot import Choice
from sim.games.skirmish.bot.chart import chart_of
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike, Sweep, Teleport, requests
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Board, TakeOff, Unload
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge, Move, can_move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.shooting.aiming import legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import best_shot
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.rules.turn.turn import Done
from sim.table.terrain import apart, bearing_to


class Opponent:
    def decide(self, state):
        return next(Choice(each, "") for each in self.commands(state) if each.refusal(state) is None)

    def commands(self, state):
        goal, own = state.scenario.objective, state.deployed(state.side)
        if isinstance(state.decision, ChooseLZ):
            yield Land(room_for(state, state.craft[state.decision.ship]).nearest(self.point(state)))
        if isinstance(state.decision, ChooseAim):
            yield Aim(self.point(state))
        for craft in (each for each in state.fleet(state.side) if each.stage == "landed"):
            if goal.kind == "extract" and goal.side == state.side:
                yield from (Board(each.name, craft.name) for each in own)
                if len(state.aboard(craft.name)) >= goal.fighters:
                    yield TakeOff(craft.name)
            else:
                yield Unload(craft.name)
        if not state.sides[state.side].called:
            yield from self.calls(state)
        for fighter in own:
            if state.phase == "movement" and can_move(state, fighter):
                yield from self.moves(state, fighter)
            elif state.phase == "shooting" and (shots := list(legal_shots(state, fighter))):
                shot = self.shot(state, shots)
                yield Shoot.of(shot)
        yield Done()


class Random(Opponent):
    """Every fighter does something legal, and fires whenever it can."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def point(self, state):
        return self.random.uniform(0, state.table.width), self.random.uniform(0, state.table.depth)

    def calls(self, state):
        calls = list(requests(state))
        for call in self.random.sample(calls, len(calls)):
            match call:
                case CallStrike(weapon, aim) if aim:
                    yield CallStrike(weapon, self.point(state))
                case Teleport(fighters):
                    yield Teleport(fighters, self.point(state))
                case Sweep():
                    yield Sweep(self.point(state))
                case _:
                    yield call

    def moves(self, state, fighter):
        chart, run = chart_of(state.scenario), allowance(state, fighter)[1]
        near = (chart.costs(fighter.at) <= run).nonzero()[0]
        moves = [
            Move(fighter.name, chart.places[index])
            for index in self.random.choices(near, k=8 * bool(len(near)))
        ]
        moves += [
            Charge(fighter.name, each.name)
            for each in state.enemies(state.side)
            if apart(each.at, fighter.at) <= run
        ]
        moves += [Overwatch(fighter.name, self.random.uniform(0, 360)), Hide(fighter.name)]
        return self.random.sample(moves, len(moves))

    def shot(self, state, shots):
        return self.random.choice(shots)


class Advancer(Opponent):
    """Walks at the nearest enemy by the shortest way, and shoots the nearest. A heavy with a shot stands."""

    def __init__(self, seed):
        pass

    def point(self, state):
        """Between its own fighters and the middle."""
        own = [each.at for each in state.deployed(state.side)]
        points = [*own, (state.table.width / 2, state.table.depth / 2)]
        return tuple(sum(point[axis] for point in points) / len(points) for axis in (0, 1))

    def calls(self, state):
        for call in requests(state):
            if isinstance(call, Teleport):
                yield Teleport(call.fighters, self.point(state))
            elif isinstance(call, CallCraft) and call.sends_reserves(state):
                yield call

    def moves(self, state, fighter):
        chart, goal = chart_of(state.scenario), state.scenario.objective
        foes = [each.at for each in state.enemies(state.side) if not each.down]
        if goal.kind == "extract" and goal.side == state.side:
            foes = [each.at for each in state.fleet(state.side) if each.stage == "landed"] or foes
        heavy = any(gun.kind == "heavy" for gun in fighter.guns)
        if not foes or (heavy and next(legal_shots(state, fighter), None)):
            return
        foe = min(foes, key=lambda at: apart(at, fighter.at))
        near = (chart.costs(fighter.at) < allowance(state, fighter)[0]).nonzero()[0]
        for index in sorted(near, key=chart.costs(foe).__getitem__):
            yield Move(fighter.name, chart.places[index], bearing_to(chart.places[index], foe))

    def shot(self, state, shots):
        standing = [each for each in shots if not getattr(each.target, "down", False)] or shots
        nearest = min(each.distance for each in standing)
        return best_shot(state, (each for each in standing if each.distance == nearest))
