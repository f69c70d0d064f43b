"""What a batch's rows add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sim.playtest.batch import Batch
from sim.playtest.campaigns import Campaigns
from sim.playtest.matchup import DRAWS as DRAWS
from sim.playtest.matchup import FIRST, Cell, Failure, Matchup, Measure, Row, every_measure
from sim.playtest.matchup import WINS as WINS
from sim.playtest.plan import Arm
from sim.playtest.stats import MATTERS, Balance, Difference, Estimate, Sample, balance_of, compare, estimate
from sim.playtest.sway import Sway, sways


class Firing(NamedTuple):
    times: int
    games: int  # in which it fired at all


class Rare(NamedTuple):
    """A changed rule that hardly fired in either arm."""

    rule: str
    before: Firing
    after: Firing


@dataclass
class ArmFindings:
    planned: Arm
    seeds: Sequence[int]  # those that any arm has played
    results: Mapping[int, Row | Failure]
    differences: dict[Measure, Difference] = field(default_factory=dict)  # from the baseline
    pairs: int = 0  # seeds that both it and the baseline have finished
    parted: int = 0  # those of them that went at all differently

    @property
    def label(self) -> str:
        return self.planned.label

    @property
    def matchup(self) -> Matchup:
        return self.planned.matchup

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in map(self.results.get, self.seeds) if isinstance(row, Row)]

    @cached_property
    def failures(self) -> list[Failure]:
        return [row for row in map(self.results.get, self.seeds) if isinstance(row, Failure)]

    @cached_property
    def outcomes(self) -> Counter[int | None]:
        return Counter(row.winner for row in self.rows)

    @cached_property
    def samples(self) -> dict[Measure, Sample]:
        """Over all the seeds. One that this arm has not finished has no occasions."""
        measures = every_measure(self.matchup)
        played = np.array([isinstance(self.results.get(seed), Row) for seed in self.seeds], bool)
        table = np.zeros((len(self.seeds), len(measures)))
        for index, row in zip(played.nonzero()[0], self.rows, strict=True):
            table[index] = row.winner == 0, row.winner == 1, row.winner is None, row.turns, *row.totals
        totals = {(each.name, each.side): column for each, column in zip(measures, table.T, strict=True)}
        samples = {}
        for each in measures:
            occasions = played.astype(float)
            if each.per:  # which is the side's own, or else both sides'
                occasions = totals.get((each.per, each.side), totals.get((each.per, None), occasions))
            samples[each] = Sample(totals[each.name, each.side], occasions)
        return samples

    @cached_property
    def estimates(self) -> dict[Measure, Estimate]:
        """For each measure that had an occasion."""
        estimates = {each: estimate(sample, each.unit) for each, sample in self.samples.items()}
        return {
            each: found._replace(low=found.value, high=found.value) if each.given else found
            for each, found in estimates.items()
            if found
        }

    def shows(self, measure: Measure) -> bool:
        """Whether it has anything to put in that measure's line of a table."""
        return measure in self.estimates and not (measure.if_any and self.estimates[measure].value == 0)

    @cached_property
    def fired(self) -> dict[str, Firing]:
        """The commonest first."""
        names = self.matchup.counted
        table = np.array([row.fired for row in self.rows], np.int32).reshape(-1, len(names))
        firings = map(Firing, table.sum(axis=0).tolist(), np.count_nonzero(table, axis=0).tolist())
        return dict(sorted(zip(names, firings, strict=True), key=lambda each: -each[1].times))

    @cached_property
    def sways(self) -> list[Sway]:
        return sways(self.matchup, self.rows) if isinstance(self.matchup, Campaigns) else []

    @property
    def real(self) -> list[Measure]:
        """Those that differ from the baseline by more than luck, the clearest first."""
        found = self.differences
        return sorted((each for each in found if found[each].real), key=lambda each: -abs(found[each].lucks))

    def course(self, row: Row) -> object:
        """All that is known of how a game went, in a form that two versions of the rules can share."""
        fired = {name: times for name, times in zip(self.matchup.counted, row.fired, strict=True) if times}
        totals = {each: total for each, total in zip(self.matchup.measures, row.totals, strict=True) if total}
        return row.winner, row.reason, row.turns, row.places, fired, totals

    @property
    def never_fired(self) -> list[str]:
        return [name for name, firing in self.fired.items() if not firing.times]

    @cached_property
    def cells(self) -> Counter[Cell]:
        return Counter(cell for row in self.rows for cell in row.places)

    def spots(self, name: str) -> list[tuple[int, float, float, float]]:
        """One map's marks, largest first: the side, x, y, and a radius that makes the area the count."""
        cells = [(cell[1:], times) for cell, times in self.cells.most_common() if cell[0] == name]
        unit = 2 / max(9, cells[0][1] if cells else 0) ** 0.5
        return [(side, x + 0.5, y + 0.5, max(0.3, unit * times**0.5)) for (side, x, y), times in cells]


class Findings:
    """They depend on which games were played, and not on the order in which those came in."""

    def __init__(self, batch: Batch) -> None:
        plan = batch.plan
        self.plan = plan
        results = [each.copy() for each in batch.results]
        seeds = sorted(set[int]().union(*results))
        self.stopped = sum(map(len, results)) < batch.total
        self.seconds = batch.seconds
        self.fault = batch.fault if self.stopped else ""
        self.arms = [ArmFindings(arm, seeds, each) for arm, each in zip(plan.arms, results, strict=True)]
        self.base = self.arms[0]
        self.variants = [self.arms[index] for index in plan.variants]
        self.sides = plan.base.sides
        self.of_campaign = isinstance(plan.base, Campaigns)
        self.game = "campaign" if self.of_campaign else "game"  # what each seed is
        first = None if self.of_campaign else plan.base.settings.get(FIRST)
        self.first = self.sides.index(str(first.default)) if first else None
        self._count_parted()
        self._compare_with_baseline()

    def _compare_with_baseline(self) -> None:
        """Fills in each variant's `differences`. The measure that was asked about is judged alone."""
        self._judge(self.plan.asked)
        self._judge([each for each in self.base.samples if each not in self.plan.asked])

    def _judge(self, measures: Sequence[Measure]) -> None:
        """Together, and over all the variants."""
        asked = [(arm, each) for arm in self.variants for each in measures if each in arm.samples]
        pairs = []
        for arm, each in asked:
            before, after = self._paired(arm, theirs=arm.samples[each], ours=self.base.samples[each])
            pairs.append((before, after, each.unit))
        for (arm, each), difference in zip(asked, compare(pairs), strict=True):
            if difference:
                arm.differences[each] = difference

    def _paired(self, arm: ArmFindings, theirs: Sample, ours: Sample) -> tuple[Sample, Sample]:
        """The baseline's sample and the arm's, over the seeds that both have finished."""
        both = self.base.samples[DRAWS].occasions * arm.samples[DRAWS].occasions
        before = Sample(ours.totals * both, ours.occasions * both)
        after = Sample(theirs.totals * both, theirs.occasions * both)
        return before, after

    @cached_property
    def balance(self) -> Balance | None:
        """The baseline's. None if no game was decided."""
        return balance_of((self.base.outcomes[0], self.base.outcomes[1]), len(self.base.rows))

    @property
    def judged(self) -> tuple[Measure, ...]:
        """What a verdict is about."""
        return self.plan.asked or WINS

    def differs(self, arm: ArmFindings) -> bool:
        """Whether its verdict is that something changed."""
        return any(each in self.plan.asked for each in arm.real) if self.plan.asked else bool(arm.real)

    @property
    def any_differs(self) -> bool:
        return any(map(self.differs, self.variants))

    def _count_parted(self) -> None:
        """Fills in each variant's `pairs` and `parted`."""
        before = {row.seed: self.base.course(row) for row in self.base.rows if self.variants}
        for arm in self.variants:
            paired = [row for row in arm.rows if row.seed in before]
            arm.pairs = len(paired)
            arm.parted = sum(arm.course(row) != before[row.seed] for row in paired)

    def hardly_fired(self, arm: ArmFindings) -> list[Rare]:
        """The changed rules that fired in too few games to move the wins by an amount that matters."""
        found = []
        for rule in dict.fromkeys(rule for change in arm.planned.changes for rule in change.rules):
            if rule in self.base.fired or rule in arm.fired:
                before = self.base.fired.get(rule, Firing(0, 0))
                after = arm.fired.get(rule, Firing(0, 0))
                if before.games < MATTERS * len(self.base.rows) and after.games < MATTERS * len(arm.rows):
                    found.append(Rare(rule, before, after))
        return found

    @cached_property
    def first_turn(self) -> Difference | None:
        """The usual first side's score when it goes second, and when it goes first. A draw is half a win."""
        if not self.plan.first_turn or self.first is None:
            return None
        wins = WINS[self.first]

        def score(arm: ArmFindings) -> Sample:
            draws = arm.samples[DRAWS]
            return Sample(arm.samples[wins].totals + draws.totals / 2, draws.occasions)

        first, second = self._paired(self.arms[-1], theirs=score(self.arms[-1]), ours=score(self.base))
        return compare([(second, first, "share")])[0]

    @cached_property
    def lines(self) -> dict[str, list[list[Measure]]]:
        """The measures as a table has them: by group, a line for each name, and in it one for each side."""
        groups: dict[str, list[list[Measure]]] = {}
        for _, each in groupby(self.base.samples, lambda each: each.name):
            line = list(each)
            if not line[0].given and any(arm.shows(measure) for measure in line for arm in self.arms):
                groups.setdefault(line[0].group, []).append(line)
        return groups

    @cached_property
    def ranked_lines(self) -> list[list[Measure]]:
        """The measure that was asked about, wins, and then the rest by how far any arm moved them."""

        def moved(line: list[Measure]) -> float:
            found = (arm.differences.get(each) for arm in self.variants for each in line)
            return max((abs(each.lucks) for each in found if each), default=0)

        lines = [line for group in self.lines.values() for line in group]
        ranked = lines[:1] + sorted(lines[1:], key=moved, reverse=True)
        return sorted(ranked, key=lambda line: set(line).isdisjoint(self.plan.asked))

    def turned(self, arm: ArmFindings) -> list[Row]:
        """An arm's games that had another winner than in the baseline."""
        before = {row.seed: row.winner for row in self.base.rows}
        return [row for row in arm.rows if before.get(row.seed, row.winner) != row.winner]

    def curve(self, measure: Measure) -> list[Estimate | None]:
        """A measure at each value of a sweep."""
        return [self.arms[arm].estimates.get(measure) for _, arm in self.plan.points]

    def top(self, line: list[Measure]) -> float:
        """Where a sweep's plot of these ends: a round figure, with round quarters."""
        most = max((found.high for each in line for found in self.curve(each) if found), default=0)
        tops = (step * 10.0**power for power in range(-2, 9) for step in (1, 1.2, 1.6, 2, 2.4, 3.2, 4, 6, 8))
        return next(top for top in tops if top >= max(most, 0.04) - 1e-9)
