"""What a save holds of a campaign, besides the leg in play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, Self

from sim.catalogue import GAMES
from sim.engine.battle import Scenario
from sim.engine.campaign import SIDES, Effect, Plan, Standing
from sim.engine.history import History
from sim.files.saves.decode import BadData, read, read_key
from sim.files.saves.encode import whole
from sim.files.saves.envelope import compact, pack, unpack, unusable
from sim.files.saves.history import history_parts, joined, known_game, read_history
from sim.files.saves.picture import without_paths_in_comments
from sim.files.swaps import FileRule


class Played(NamedTuple):
    standing: Standing  # as the leg began
    history: History[Any]
    players: tuple[str, ...]  # in the leg's own order of sides


class Leg:
    """A finished battle or interlude. It is packed when first saved, and unpacked when first wanted."""

    def __init__(self, battle: str, interlude: bool) -> None:
        self.battle = battle
        self.interlude = interlude

    @classmethod
    def of(cls, played: Played) -> Self:
        leg = cls(played.standing.battle, played.standing.interlude)
        leg.played = played
        return leg

    @cached_property
    def packed(self) -> str:
        standing, history, players = self.played
        parts = {"standing": compact(whole(standing)), "players": compact(players)}
        return pack(joined(parts | history_parts(history)))

    @cached_property
    def played(self) -> Played:
        return self.unpacked()

    def unpacked(self, prepare: Callable[[Scenario], Scenario] | None = None) -> Played:
        """`prepare` may swap its rules again. Raises BrokenFile."""
        content = unpack(self.battle, self.packed)
        try:
            if "picture_path" in read(dict, content):
                raise BadData("a table holds its picture, and may not name a file")
            standing = read_key(Standing, content, "standing")
            players = read_key(tuple[str, str], content, "players")
            return Played(standing, read_history(content, prepare), players)
        except BadData as error:
            raise unusable(self.battle, error) from None


@dataclass(frozen=True, eq=False)
class Campaign:
    """`sim.campaign.running.Running` plays it."""

    plan: Plan
    seed: int
    standing: Standing  # as the leg in play began
    legs: tuple[Leg, ...] = ()  # those before it
    over: bool = False  # whether the leg in play was the last, and the player has gone on from it
    code: Sequence[FileRule] = ()  # its house rules in Python, which no save holds


def campaign_text(campaign: Campaign) -> str:
    legs = (f'[{compact(leg.battle)},{compact(leg.interlude)},"{leg.packed}"]' for leg in campaign.legs)
    parts = {
        "seed": compact(campaign.seed),
        "over": compact(campaign.over),
        "plan": _plan_text(campaign.plan),
        "standing": _standing_text(campaign),
        "legs": "[\n" + ",\n".join(legs) + "]",
    }
    return joined(parts)


@lru_cache(1)
def _plan_text(plan: Plan) -> str:
    house = tuple(replace(each, text=without_paths_in_comments(each.text)) for each in plan.house)
    first, second = (replace(each, gang=without_paths_in_comments(each.gang)) for each in plan.sides)
    return compact(whole(replace(plan, house=house, sides=(first, second))))


@lru_cache(1)
def _standing_text(campaign: Campaign) -> str:
    return compact(whole(campaign.standing))


def read_campaign(content: Any, history: History[Any]) -> Campaign:
    data = read_key(dict, content, "campaign")
    plan = read_key(Plan, data, "plan")
    _check_plan(plan)
    for game in {known_game(each.game) for each in plan.battles}:
        GAMES[game].campaigning()  # which makes its kind of force known
    standing = read_key(Standing, data, "standing")
    check_standing(standing, plan, history)
    legs = []
    for battle, interlude, packed in read_key(tuple[tuple[str, bool, str], ...], data, "legs"):
        if not (packed.isascii() and packed.isprintable()) or '"' in packed or "\\" in packed:
            raise BadData("a finished battle is not packed")
        leg = Leg(battle, interlude)
        leg.packed = packed
        legs.append(leg)
    return Campaign(plan, read_key(int, data, "seed"), standing, tuple(legs), read_key(bool, data, "over"))


def _check_plan(plan: Plan) -> None:
    after = {each.name: {lead.battle for lead in each.leads} - {None} for each in plan.battles}
    for battle in plan.battles:
        sides = {*battle.fresh, *(each.side for each in battle.consequences)}
        sides |= {lead.winner or 0 for lead in battle.leads}
        sides |= {side for each in battle.consequences for side in _losers(each.effect)}
        complete = battle.scenario in plan.scenarios and after[battle.name] <= after.keys()
        if not (complete and sides <= set(SIDES)) or len(after) != len(plan.battles):
            raise BadData("its campaign names a battle, a scenario or a side that it does not hold")
    try:
        TopologicalSorter[str | None](dict(after.items())).prepare()
    except CycleError:
        raise BadData("its campaign goes round in a loop") from None


def check_standing(standing: Standing, plan: Plan, history: History[Any]) -> None:
    """Raise BadData unless the three belong together."""
    games = {each.name: each.game for each in plan.battles}
    sides = {each.winner or 0 for each in standing.fought}
    sides |= {side for each in standing.changes for side in _losers(each.effect)}
    fits = (
        games.get(standing.battle) == history.game.name
        and history.game.name in standing.forces
        and standing.forces.keys() <= set(games.values())
        and sorted(standing.seats) == list(SIDES)
        and sides <= set(SIDES)
        and all(each.battle in games for each in standing.fought)
        and bool(standing.fought or not standing.interlude)
    )
    if not fits:
        raise BadData("its campaign's standing does not fit the plan")


def _losers(effect: Effect) -> list[int]:
    return [side for side, _ in effect.loses]
