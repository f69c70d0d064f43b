"""What comes of a battle's result: its consequences, and who has won at the end."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sim.engine.campaign import SIDES, Change, Condition, Consequence, Fought, Plan, PlannedBattle
from sim.engine.game import Result
from sim.engine.rulebook import Value

# Every game has these, and they are all that is known of a battle that was given up.
RESULT_FACTS = {
    "won": "It won the battle",
    "lost": "It lost the battle",
    "drawn": "Neither side won",
}
SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
MOST_BATTLES = "most battles"
LAST_BATTLE = "last battle"
MOST_LOST = 50  # more than any force has of anything
BLANK = re.compile(r"\{(\w*)\}")
Facts = Mapping[str, Value]


def result_facts(winner: int | None, side: int) -> dict[str, Value]:
    return {"won": winner == side, "lost": winner == 1 - side, "drawn": winner is None}


def holds(condition: Condition, facts: Facts) -> bool:
    if condition.fact not in facts or condition.sign not in SIGNS:
        return False
    return bool(SIGNS[condition.sign](amount_of(facts[condition.fact]), condition.number))


def amount_of(fact: Value) -> int:
    return int(fact in ("yes", "on")) if isinstance(fact, str) else int(fact)


def changes_of(plan: Plan, battle: PlannedBattle, winner: int | None, facts: Sequence[Facts]) -> list[Change]:
    """Those of a battle's consequences that hold, given each side's facts, and that can still be felt."""
    found = [_changes(plan, battle, winner, facts, each) for each in battle.consequences]
    # One that holds of both sides, and names neither, happens once.
    return list(dict.fromkeys(change for several in found for change in several))


def _changes(
    plan: Plan, battle: PlannedBattle, winner: int | None, facts: Sequence[Facts], consequence: Consequence
) -> Iterator[Change]:
    side = consequence.side
    known = {**facts[side], **result_facts(winner, side)}
    amount = amount_of(known.get(consequence.per, 0)) if consequence.per else 1
    following = battle.branch(winner).battle
    onward = plan.onward(following)
    felt = tuple(each for each in consequence.battles or (following,) if each is not None and each in onward)
    if felt and amount > 0 and all(holds(each, known) for each in consequence.when):
        words = {"side": plan.sides[side].name, "enemy": plan.sides[1 - side].name, "amount": str(amount)}
        says = BLANK.sub(lambda blank: words.get(blank[1], blank[0]), consequence.says)
        effect = consequence.effect
        adds = tuple((name, each * amount) for name, each in effect.adds)
        loses = effect.loses * min(amount, MOST_LOST)
        yield Change(battle.name, felt, says, replace(effect, adds=adds, loses=loses))


def score(plan: Plan, fought: Sequence[Fought]) -> list[int]:
    """The worth of the battles that each side has won."""
    return [sum(plan.battle(each.battle).worth for each in fought if each.winner == side) for side in SIDES]


def final_result(plan: Plan, fought: Sequence[Fought]) -> Result:
    """Who has won a campaign that ends after those battles."""
    last = fought[-1]
    branch = plan.battle(last.battle).branch(last.winner)
    if branch.decided or plan.victory == LAST_BATTLE:
        winner = branch.winner if branch.decided else last.winner
        if winner is None:
            return Result(None, f"The campaign is drawn after {last.battle}")
        return Result(winner, f"The campaign goes to {plan.sides[winner].name}, after {last.battle}")
    points = score(plan, fought)
    unit = "battles" if all(plan.battle(each.battle).worth == 1 for each in fought) else "points"
    figures = f"{max(points)} to {min(points)} on {unit}"
    if points[0] == points[1]:
        return Result(None, f"The campaign is drawn, {figures}")
    winner = points.index(max(points))
    return Result(winner, f"The campaign goes to {plan.sides[winner].name}, {figures}")
