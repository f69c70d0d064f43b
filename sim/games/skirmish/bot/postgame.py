"""The bot's choices after a battle."""

from itertools import product
from statistics import fmean

from sim.engine.players import Choice
from sim.games.skirmish.rules.effects import Effect, Trait
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.advances import ChooseTable, Learn
from sim.games.skirmish.rules.postgame.events import Serious
from sim.games.skirmish.rules.postgame.injuries import (
    ChooseTreatment,
    Treat,
    d66,
    serious_injury_on,
    suffered,
)
from sim.games.skirmish.rules.postgame.ledger import gang_in_hand, member
from sim.games.skirmish.rules.postgame.sequence import OpenPostGame
from sim.games.skirmish.rules.state import Skirmish

# What an injury costs, as a share of a fighter.
COSTS: dict[Serious, float] = {
    "dead": 1,
    "multiple": 0.45,
    "captured": 0.45,
    "chest": 0.3,
    "eye": 0.3,
    "leg": 0.25,
    "old wound": 0.15,
    "survivor": 0.15,
    "arm": 0.1,
    "head": 0.1,
    "shock": 0.1,
    "hand": 0.1,
    "deafened": 0.05,
}
FOR_A_FIGHT = (
    *("charge", "parries", "fight-strength", "strength-against", "ws-per-extra-opponent", "fight-dice"),
    *("hit-in-fight", "counter-attack", "feint", "head-butt", "disarm", "follow-up", "jump-back"),
)
FOR_A_GUN = ("injury-caused", "one-an-attack", "same-weapon", "any-target", "move-and-fire", "run-and-shoot")
FOR_THE_GANG = ("gang-ammo", "serious-injury")
FOR_STAYING_ALIVE = ("wound", "to-be-hit", "flesh-wound", "pinning", "bottle")


def after_battle(state: Skirmish) -> Choice:
    step = state.decision
    if isinstance(step, ChooseTreatment):
        return _treatment(state, step)
    if isinstance(step, ChooseTable):
        fighter = member(state, step.fighter)
        tables = step.tables(state)
        best = max(tables, key=lambda table: fmean(_worth(state, fighter, each) for each in tables[table]))
        return Choice(Learn(best), f"{best} has the most to offer {fighter.name}")
    return Choice(OpenPostGame(), "The gangs count the cost")


def _cost(fighter: Fighter, injury: Serious) -> float:
    return COSTS["dead"] if injury == "eye" and suffered(fighter, "eye") else COSTS.get(injury, 0)


def _treatment(state: Skirmish, step: ChooseTreatment) -> Choice:
    """Roll again if that is likely to save more here than it would on a later casualty."""
    fighter = member(state, step.fighter)
    rolls = product(range(1, 7), repeat=2)
    costs = [_cost(fighter, serious_injury_on(state.rules, d66(faces))) for faces in rolls]
    usual = fmean(costs)
    if_kept = 0.0
    for _ in step.still_to_roll(state):
        if_kept = fmean(max(cost - usual, if_kept) for cost in costs)
    saves = _cost(fighter, step.injury(state)) - usual
    if saves > if_kept:
        return Choice(Treat(again=True), "A second roll is likely to be kinder")
    return Choice(Treat(again=False), "Keeps the medic for worse" if saves > 0 else "It could be worse")


def _worth(state: Skirmish, fighter: Fighter, skill: Trait) -> float:
    return max(_worth_of(state, fighter, each) for each in skill.effects)


def _worth_of(state: Skirmish, fighter: Fighter, effect: Effect) -> float:
    """A rough figure, by whether the fighter is armed to shoot or to fight."""
    kinds = {each.kind for each in fighter.weapons}
    shoots = not kinds.isdisjoint(("basic", "heavy"))
    if effect.on in FOR_A_FIGHT:
        return 0.5 if shoots else 2
    if effect.on in FOR_A_GUN:
        return 2 if shoots and effect.on != "one-an-attack" else 1
    if effect.on in FOR_THE_GANG:
        known = (
            each
            for friend in gang_in_hand(state).fighters
            for skill in friend.skills
            for each in skill.effects
        )
        return 0 if effect in known else 2
    return 2 if effect.on in FOR_STAYING_ALIVE else 1
