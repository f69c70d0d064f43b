"""The order of the post-game, and what a battle hands on to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from sim.engine.rolling import log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame import events, ledger
from sim.games.skirmish.rules.postgame.advances import Experience
from sim.games.skirmish.rules.postgame.events import Part
from sim.games.skirmish.rules.postgame.gang import (
    CAPTURED,
    LAID_UP,
    SYSTEMS,
    LastingGang,
    PostGame,
    card_of,
    is_captive,
    unmarked,
)
from sim.games.skirmish.rules.postgame.injuries import Casualty, Fitness, Injuries
from sim.games.skirmish.rules.postgame.upkeep import Recruit, RepairHQ, Restock, Succession
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Command, Phase, Play, Skirmish, Step
from sim.saved import saved


@saved("hold-post-game")
@dataclass(frozen=True, kw_only=True)
class HoldPostGame(Command):
    """Takes a finished battle into its post-game. When that is over, the state has its result again."""

    ends_round: bool
    goes_on: bool  # to another battle of a campaign
    skills: tuple[Trait, ...]
    recruit: Fighter

    def check(self, state: Skirmish) -> None:
        if state.post_game:
            raise Refused("This battle has had its post-game.")
        if state.result is None:
            raise Refused("The post-game comes after the battle, which is not over yet.")

    def start(self, ended: Skirmish, gangs: Sequence[LastingGang] = ()) -> Skirmish:
        """The post-game as a game of its own, ready for `Begin`. With no gangs, the scenario's are used."""
        self.check(ended)
        assert ended.result
        gangs = gangs or [gang_of(ended.scenario, side) for side in range(len(ended.sides))]
        post_game = PostGame(
            result=ended.result,
            ends_round=self.ends_round,
            goes_on=self.goes_on,
            before=tuple(gangs),
            gangs=tuple(_home_from(ended, side, gang) for side, gang in enumerate(gangs)),
            skills=self.skills,
            recruit=self.recruit,
        )
        parts = [BeginPart(side, part) for side in range(len(gangs)) for part in get_args(Part)]
        stack = (Gather(), *parts, EndPostGame("post-game"))
        return replace(ended, post_game=post_game, result=None, side=0, rolled={}, stack=stack)

    def run(self, play: Play) -> None:
        play.state = self.start(play.state)
        play.pop()  # this command can take real dice, so there is no need to gather


def gang_of(scenario: Scenario, side: int) -> LastingGang:
    """A side as a scenario has it."""
    fighters = tuple(card_of(each) for each in scenario.fighters if each.side == side)
    return LastingGang(
        name=scenario.sides[side].name,
        fighters=fighters,
        size=len(fighters),
        hq=scenario.sides[side].hq,
        ships=tuple(each for each in scenario.craft if each.side == side and each.kind == "ship"),
    )


def _home_from(ended: Skirmish, side: int, gang: LastingGang) -> LastingGang:
    """The gang with what the battle did to its ships. Whoever was to miss that battle now has."""
    fighters = tuple(
        unmarked(each, LAID_UP, CAPTURED) if each.name in ended.fighters else unmarked(each, LAID_UP)
        for each in gang.fighters
    )
    ships = [each for each in ended.fleet(side) if each.kind == "ship"]
    wrecks = [each.name for each in ships if each.stage in ("wrecked", "lost") and not each.borrowed]
    gang = replace(gang, fighters=fighters, wrecked=tuple(dict.fromkeys((*gang.wrecked, *wrecks))))
    if ships and not gang.own_ships and not any(each.borrowed for each in ships):
        gang = replace(gang, ships=gang_of(ended.scenario, side).ships)
    began = ended.scenario.sides[side].hq
    hq = ended.sides[side].hq
    if began is None or hq is None:
        return gang
    lost = {each: gang.damage.get(each, 0) + getattr(began, each) - getattr(hq, each) for each in SYSTEMS}
    aboard = [each.name for each in hq.batteries]
    spent = [name for name in gang.spent if name not in aboard]
    spent += [each.name for each in hq.batteries if each.empty]
    damage: dict[str, int] = {system: points for system, points in lost.items() if points > 0}
    return replace(gang, hq=gang.hq or began, damage=damage, spent=tuple(spent))


@saved("gather")
@dataclass(frozen=True)
class Gather(Step):
    """Waits before the first roll, so that it can be made with real dice."""

    anyones = True

    def waits(self, state: Skirmish) -> bool:
        return True


@saved("open-post-game")
@dataclass(frozen=True)
class OpenPostGame(Command):
    """Answers `Gather`."""

    def check(self, state: Skirmish) -> None:
        if not isinstance(state.decision, Gather):
            raise Refused("No post-game is waiting to begin.")

    def run(self, play: Play) -> None:
        play.pop()


@saved("begin-part")
@dataclass(frozen=True)
class BeginPart(Step):
    """Lays out one side's steps for one part of the post-game."""

    side: int
    part: Part

    def run(self, play: Play) -> None:
        play.state = replace(play.state, side=self.side)
        play.emit(events.PartBegan("post-game", side=self.side, part=self.part))
        play.then(*self._steps(play.state))

    def _steps(self, state: Skirmish) -> list[Step]:
        gang = ledger.gang_in_hand(state)
        names = [each.name for each in gang.fighters]
        if self.part == "injuries":
            lost = [name for name in names if name in state.fighters and state.fighters[name].lost]
            return [FreeCaptives(), *map(Casualty, lost), Injuries()]
        if self.part == "experience":
            return [*(Experience(name) for name in names if ledger.took_part(state, name)), Succession()]
        if self.part == "ships":
            return [*(RepairHQ(each) for each in SYSTEMS if each in gang.damage), Restock()]
        tested = names if ledger.post_game_of(state).goes_on else []
        return [*map(Fitness, tested), Recruit()]


@saved("free-captives")
@dataclass(frozen=True)
class FreeCaptives(Step):
    """The winner gets back those who were captured in earlier battles."""

    def run(self, play: Play) -> None:
        if ledger.post_game_of(play.state).result.winner != play.state.side:
            return
        for fighter in filter(is_captive, ledger.gang_in_hand(play.state).fighters):
            ledger.put_member(play, unmarked(fighter, CAPTURED))
            log(play, ledger.own(play, fighter.name), events.Freed("post-game.captives"))


@saved("end-post-game")
@dataclass(frozen=True)
class EndPostGame(Phase):
    def run(self, play: Play) -> None:
        play.state = replace(play.state, result=ledger.post_game_of(play.state).result)
        play.emit(events.PostGameOver("post-game"))
