"""The toy race as a game of a campaign: runners tire, rest between races, and can lose their shoes."""

from dataclasses import dataclass, replace

from sim.campaign.joining import Campaigning, Force
from sim.catalogue import GAMES
from sim.dice.rolls import Roll
from sim.engine.battle import Fate, finish
from sim.engine.game import Command, Step
from sim.engine.players import Choice
from sim.saved import saved
from tests.games.race import RACE, RaceBox, Ran, Run, Runner

del GAMES["race"]  # the `races` fixture offers it, so that other tests still find three games


@saved("race.team")
@dataclass(frozen=True)
class Team(Force):
    name: str
    start: int = 0  # paces
    shoes: int = 2


@saved("race.resting")
@dataclass(frozen=True)
class Resting(Step):
    def waits(self, state):
        return True


@saved("race.rest")
@dataclass(frozen=True)
class Rest(Command):
    """Each runner in turn rolls the start that it will have in the next race."""

    def run(self, play):
        side = play.state.side
        sides = list(play.state.sides)
        roll = Roll(play.cup(sides[side].name, side).roll("race.run"))
        sides[side] = replace(sides[side], paces=roll.total)
        play.state = replace(play.state, sides=tuple(sides), side=1 - side)
        play.emit(Ran("race.run", side=side, actor=sides[side].name, roll=roll, paces=roll.total))
        if side == 1:
            finish(play, None, "Both have rested", "race.run")


@dataclass(frozen=True)
class Settle(Command):
    """Ends a race at once: the winner has run 9 paces, and any other 2."""

    winner: int | None

    def run(self, play):
        runners = enumerate(play.state.sides)
        sides = tuple(replace(each, paces=9 if side == self.winner else 2) for side, each in runners)
        play.state = replace(play.state, sides=sides)
        finish(play, self.winner, "It is settled", "race.run")


def win(running, side):
    running.history.play(Settle(None if side is None else running.standing.seats[side]))


class Races(Campaigning):
    facts = {"paces": "How far it ran"}  # noqa: RUF012
    losses = {"shoe": "One of its shoes"}  # noqa: RUF012

    def facts_of(self, ended, side):
        return {"paces": ended.sides[side].paces}

    def muster(self, scenario, side):
        return Team(scenario.sides[side].name)

    def without(self, force, loss):
        return replace(force, shoes=max(0, force.shoes - 1))

    def why_too_weak(self, force, scenario, side):
        return None if force.shoes else f"{force.name} has no shoes."

    def battle(self, scenario, forces):
        return RACE.set_up(replace(scenario, sides=tuple(Runner(each.name, each.start) for each in forces)))

    def interlude(self, ended, forces, ends_round, goes_on):
        return replace(ended, result=None, side=0, stack=(Resting(),)) if ends_round else None

    def force_after(self, last, side, before):
        rested = last.result.reason == "Both have rested"
        return replace(before, start=last.sides[side].paces if rested else 0)

    def roster(self, force):
        return [Fate(force.name, "runner", f"{force.shoes} shoes", "Fit", "good")]

    def lost(self, force):
        return 2 - force.shoes


class Pacer:
    def decide(self, state):
        return Choice(Rest() if isinstance(state.decision, Resting) else Run(), "There is nothing else to do")


class CampaignRaceBox(RaceBox):
    def bot(self, temperament):
        return Pacer()

    def campaigning(self):
        return Races()


TRACK = 'game = "race"\noptions.race.length = 8\n[[side]]\nname = "Hare"\n[[side]]\nname = "Tortoise"\n'
SIDES = '[[side]]\nname = "Red"\n[[side]]\nname = "Blue"\n'


def battle(name, keys="", *consequences):
    entries = "".join(f"[[battle.consequence]]\n{each}\n" for each in consequences)
    return f'[[battle]]\nname = "{name}"\nscenario = "track"\n{keys}\n{entries}'


def write(folder, *battles, head=""):
    (folder / "track.toml").write_text(TRACK)
    path = folder / "games.toml"
    path.write_text(f"{head}\n{SIDES}{''.join(battles)}", "utf-8")
    return path


SEASON = (
    battle(
        "Heat",
        "ends_round = true",
        'when = "won"\nsays = "{side} chooses a longer track."\nadd.race.length = 2',
    ),
    battle("Semi", 'sides = ["Tortoise", "Hare"]\nends_round = true'),
    battle("Final"),
)
