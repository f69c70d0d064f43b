"""Games for the tests of saves and reports, played at random in a small scenario that has everything."""

import random
from pathlib import Path

from sim.engine.game import DiceWanted
from sim.engine.history import History
from sim.files.scenario import load_scenario
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules import referee
from sim.games.skirmish.rules.calling import calls
from sim.games.skirmish.rules.landing import landing, passengers
from sim.games.skirmish.rules.movement import hiding, movement, overwatch
from sim.games.skirmish.rules.shooting import aiming, shooting
from sim.games.skirmish.rules.strikes import strikes
from sim.games.skirmish.rules.turn import turn

FIXTURES = Path(__file__).parents[1] / "files" / "fixtures"


def new_game(seed=1, **options):
    return History(SKIRMISH, set_up(load_scenario(FIXTURES / "format-1.toml", options), deploy=True), seed)


def any_command(state, chooser):
    def near(at):
        return at[0] + chooser.uniform(-4, 4), at[1] + chooser.uniform(-4, 4)

    commands = [landing.Land(near((26, 22)), ("hot-and-heavy",)), strikes.Aim(near((12, 28)))]
    commands += [*calls.requests(state), *(passengers.Unload(each.name) for each in state.fleet(state.side))]
    for each in state.deployed(state.side):
        commands += [movement.Move(each.name, (*near(each.at), each.at[2]))] * 2
        commands += [overwatch.Overwatch(each.name), hiding.Hide(each.name)]
        shots = aiming.legal_shots(state, each)
        commands += [shooting.Shoot(each.name, shot.target.name, shot.weapon.name) for shot in shots]
    chooser.shuffle(commands)
    legal = (each for each in [*commands, turn.Done()] if each.refusal(state) is None)
    return next(legal, None) or any_command(state, chooser)


def play_on(history, commands=1000):
    """The first side is a human, and the second a bot that gives reasons."""
    for _ in range(commands):
        if not history.state.result:
            command = any_command(history.state, random.Random(f"{history.seed}/{len(history.entries)}"))
            human = history.state.side == 0
            history.play(command, human=human, reason="" if human else "It seemed a good idea")
    return history


def play_typed(history, command):
    """Every die is typed in as a three."""
    typed = {}
    while True:
        try:
            return history.play(command, typed=typed)
        except DiceWanted as wanted:
            typed[wanted.ask] = (3,) * wanted.ask.dice or 90.0


def refereed(history):
    """Play on until the log ends in typed dice, a re-roll and a referee's change."""
    chooser = random.Random(0)
    while not play_typed(history, any_command(history.state, chooser)).typed:
        pass
    while not any(beat.rolls for beat in play_on(history, 1).entries[-1].beats):
        pass
    rolled = next(index for index, beat in enumerate(history.entries[-1].beats) if beat.rolls)
    history.reroll(len(history.entries) - 1, rolled)
    history.play(referee.Change("Orla", "ld", 11))
    return history
