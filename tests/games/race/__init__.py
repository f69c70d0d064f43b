"""A whole fourth game, as small as one can be: two runners race on dice."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sim.catalogue import Box, offer
from sim.dice.rolls import Roll
from sim.engine.battle import Battle, Fate, Scenario, Tally, Wargame, finish
from sim.engine.events import Event, Line
from sim.engine.game import Command, Step
from sim.engine.players import Choice
from sim.engine.rulebook import Rulebook
from sim.engine.wording import usual_line
from sim.files.forms import Form
from sim.files.header import Header
from sim.files.values import Name
from sim.playtest.bots import Bots
from sim.playtest.matchup import Measure
from sim.saved import saved

RULES = Rulebook.read(Path(__file__).with_name("rules.toml"))


@saved("race.runner")
@dataclass(frozen=True)
class Runner:
    name: str
    paces: int = 0


@saved("race.scenario")
@dataclass(frozen=True, eq=False, kw_only=True)
class Track(Scenario):
    game = "race"
    sides: tuple[Runner, ...]


@dataclass(frozen=True, kw_only=True)
class Race(Battle):
    scenario: Track
    sides: tuple[Runner, ...]
    phase = "running"

    @classmethod
    def of(cls, scenario):
        return cls(scenario=scenario, sides=scenario.sides)


@saved("race.ready")
@dataclass(frozen=True)
class Ready(Step):
    def waits(self, state):
        return True


@saved("race.ran")
@dataclass(frozen=True, kw_only=True)
class Ran(Event):
    paces: int


@saved("race.run")
@dataclass(frozen=True)
class Run(Command):
    def run(self, play):
        state, side = play.state, play.state.side
        runner = state.sides[side]
        roll = Roll(play.cup(runner.name, side).roll("race.run"))
        sides = list(state.sides)
        sides[side] = replace(runner, paces=runner.paces + roll.total)
        play.state = replace(state, sides=tuple(sides), side=1 - side, turn=state.turn + side)
        play.emit(Ran("race.run", side=side, actor=runner.name, roll=roll, paces=roll.total))
        if sides[side].paces >= state.rules.race.length:
            finish(play, side, f"{runner.name} is first to the tape", "race.run")


def line_for(event, state):
    return Line(event.actor, f"Runs {event.paces}") if isinstance(event, Ran) else usual_line(event, state)


def tally(state, side):
    runner = state.sides[side]
    return Tally(f"{runner.paces} paces", ("Fallen", "0"), [Fate(runner.name, "runner", "", "Fit", "good")])


RACE = Wargame(
    "race",
    reactions=(),
    wording=line_for,
    credit="",
    rules=RULES,
    scenario=Track,
    state=Race,
    phases=("running",),
    set_up=lambda scenario: replace(Race.of(scenario), turn=1, stack=(Ready(),)),
    last_turn=lambda state: state.rules.race.length,
    aim=lambda state: "Be first to the tape.",
    tally=tally,
)


class RaceFile(Header):
    side: Any = None


class RunnerForm(Form):
    name: Name = None


def read(tables, place, title, options):
    file = RaceFile.read(tables, place)
    runners = tuple(Runner(each.name) for each in RunnerForm.each(file.side, place, "side", 2))
    return Track(name=file.name or title, rules=file.rulebook(RULES, options), sides=runners)


class Pacer:
    def decide(self, state):
        return Choice(Run(), "There is nothing else to do")


class Races(Bots):
    measures = (Measure("paces", "Running", "Paces run", "count", 0),)

    def scores(self, history):
        return [(each.side, "paces", each.paces) for each in history.events if isinstance(each, Ran)]


class RaceBox(Box):
    name = "race"
    title = "Foot race"

    def game(self):
        return RACE

    def bot(self, temperament):
        return Pacer()

    def reader(self):
        return read

    def matchup(self, scenario):
        return Races(scenario)


offer(RaceBox())  # a shipped game's line in sim/games/__init__.py
