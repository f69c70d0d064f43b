"""Names for two set-ups, made from what differs between them."""

from sim.games.skirmish.lab.figures import position
from sim.games.skirmish.window.lab.sides import SideSetUp
from sim.table.terrain import Spot
from sim.window.ruled import not_stock, rules_name
from sim.words import count

MOST_TRAITS = 2
Aimed = tuple[SideSetUp, Spot]


def _traits(setup: SideSetUp, aim: Spot) -> list[str]:
    """What tells set-ups apart, the most telling first."""
    plan = setup.plan
    own_rules = "Scenario's rules" if not_stock(plan.state.rules) else "Stock rules"
    return [
        rules_name(setup.scenario) or own_rules,
        plan.state.sides[setup.side].name,
        plan.title,
        *(*plan.about.split(", "), "", "", "", "")[:5],
        f"at {position(aim)}",
        count(len(setup.fighters), "fighter"),
    ]


def names_of(first: Aimed, second: Aimed) -> tuple[str, str]:
    """A name that the player typed stands."""
    differing = [pair for pair in zip(_traits(*first), _traits(*second), strict=True) if pair[0] != pair[1]]
    names = []
    for index, (setup, _) in enumerate((first, second)):
        made = ", ".join(pair[index] for pair in differing[:MOST_TRAITS] if pair[index])
        made = made or f"{setup.plan.title} {'AB'[index]}"
        names.append(setup.name or made)
    return names[0], names[1]
