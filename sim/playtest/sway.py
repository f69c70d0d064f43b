"""How much each battle's result sways what follows it, in a playtest of a campaign."""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

from sim.playtest.campaigns import Campaigns
from sim.playtest.matchup import Row
from sim.playtest.stats import ALARMS, MATTERS, POWER, Estimate, Z, round_up, share_of

Target = Literal["next", "last", "campaign"]
Outcome = tuple[int, str, int | None]  # who won a battle; what came later, and who won that


class Sway(NamedTuple):
    """The first side's score in something later, by who won a battle. A draw is half a win."""

    battle: str
    on: Target
    later: tuple[str, ...]  # the battles that "next" or "last" turned out to be
    after_win: Estimate
    after_loss: Estimate
    games: int  # in the whole playtest
    bar: float = Z  # the standard errors that luck may reach in any one of the playtest's sways

    @property
    def size(self) -> float:
        return self.after_win.value - self.after_loss.value

    # The ends of Newcombe's 95% interval for a difference of two shares.
    @property
    def low(self) -> float:
        win, loss = self.after_win, self.after_loss
        return self.size - hypot(win.value - win.low, loss.high - loss.value)

    @property
    def high(self) -> float:
        win, loss = self.after_win, self.after_loss
        return self.size + hypot(win.high - win.value, loss.value - loss.low)

    @property
    def real(self) -> bool:
        towards_none = self.size - self.low if self.size > 0 else self.high - self.size
        return abs(self.size) > towards_none * self.bar / Z

    @property
    def needed(self) -> int:
        """The campaigns that would show a sway worth seeing four times in five, even between even sides."""
        error = sqrt(1 / self.after_win.occasions + 1 / self.after_loss.occasions) / 2
        return round_up(self.games * ((self.bar + POWER) * error / MATTERS) ** 2)

    @property
    def too_few(self) -> bool:
        return not self.real and self.games < self.needed


def sways(matchup: Campaigns, rows: Sequence[Row]) -> list[Sway]:
    """For each battle that both sides have won at times. They are judged together."""
    routes = [(matchup.route(row), row.winner) for row in rows]
    found = []
    for battle in (each.name for each in matchup.plan.battles):
        outcomes: dict[Target, list[Outcome]] = {"next": [], "last": [], "campaign": []}
        for route, winner in routes:
            for on, outcome in _after(battle, route, winner):
                outcomes[on].append(outcome)
        if outcomes["last"] == outcomes["next"]:
            del outcomes["last"]
        for on, seen in outcomes.items():
            scores = [[_score(later) for first, _, later in seen if first == side] for side in (0, 1)]
            if all(scores):
                names = {name for _, name, _ in seen}
                fought = tuple(each.name for each in matchup.plan.battles if each.name in names)
                win, loss = (share_of(sum(each), len(each)) for each in scores)
                found.append(Sway(battle, on, fought, win, loss, len(rows)))
    bar = NormalDist().inv_cdf(1 - ALARMS / 2 / max(1, len(found)))
    return [each._replace(bar=bar) for each in found]


def _after(
    battle: str, route: Mapping[str, int | None], winner: int | None
) -> Iterator[tuple[Target, Outcome]]:
    first = route.get(battle)
    if first is None:
        return
    names = list(route)
    later = names[names.index(battle) + 1 :]
    if later:
        yield "next", (first, later[0], route[later[0]])
        yield "last", (first, later[-1], route[later[-1]])
    yield "campaign", (first, "", winner)


def _score(winner: int | None) -> float:
    return 0.5 if winner is None else float(winner == 0)
