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
    is_captive,
    unmarked,
)
from sim.games.skirmish.rules.postgame.injuries import Casualty, Fitness, Injuries
from sim.games.skirmish.rules.postgame.upkeep import Recruit, RepairHQ, Restock, Succession
from sim.games.skirmish.rules.state import Command, Phase, Play, Skirmish, Step
from sim.saved import saved


def set_up_post_game(
    ended: Skirmish,
    gangs: Sequence[LastingGang],
    *,
    skills: Sequence[Trait],
    recruit: Fighter,
    ends_round: bool,
    goes_on: bool,
) -> Skirmish:
    """A post-game that is ready for `Begin`. When it is over, the state has the battle's result again."""
    if ended.result is None:
        raise Refused("The post-game comes after the battle, which is not over yet.")
    if ended.post_game:
        raise Refused("This battle has had its post-game.")
    post_game = PostGame(
        result=ended.result,
        ends_round=ends_round,
        goes_on=goes_on,
        before=tuple(gangs),
        gangs=tuple(_home_from(ended, side, gang) for side, gang in enumerate(gangs)),
        skills=tuple(skills),
        recruit=recruit,
    )
    parts = [BeginPart(side, part) for side in range(len(gangs)) for part in get_args(Part)]
    stack = (Gather(), *parts, EndPostGame("post-game"))
    return replace(ended, post_game=post_game, result=None, side=0, rolled={}, stack=stack)


def _home_from(ended: Skirmish, side: int, gang: LastingGang) -> LastingGang:
    """The gang with what the battle did to its ships. Whoever was to miss that battle now has."""
    fighters = tuple(
        unmarked(each, LAID_UP, CAPTURED) if each.name in ended.fighters else unmarked(each, LAID_UP)
        for each in gang.fighters
    )
    ships = [each for each in ended.fleet(side) if each.kind == "ship"]
    wrecks = [each.name for each in ships if each.stage in ("wrecked", "lost") and not each.borrowed]
    gang = replace(gang, fighters=fighters, wrecked=tuple(dict.fromkeys((*gang.wrecked, *wrecks))))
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
