"""What a published figure says: its numbers, and the settings that they depend on."""

from dataclasses import replace

from sim.engine.rulebook import Value, shown
from sim.errors import BadInput
from sim.games.skirmish.lab.figures import ARRIVAL, EDGES, POT_SHOTS, Figure, figures, house_rules
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import Study, study
from sim.games.skirmish.lab.stunts import by_leadership
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.words import listed

Groups = dict[str, dict[str, Figure]]
# A ship takes these from the rules when its scenario is read, so putting them back would show nothing.
BUILT_IN = "radius", "height", "armour", "hull"


def printed_figures(study: Study, timed: bool = False) -> Groups:
    """The map gives the edges. The time to arrive is left out unless it is asked for."""
    groups = figures(study)
    del groups[EDGES]
    if not timed:
        del groups[ARRIVAL]
    sloppy = isinstance(study.odds, LandingOdds) and study.odds.sloppy > 0
    if not (sloppy and study.fire and study.fire.fires):
        groups.pop(POT_SHOTS, None)
    return groups


def settings_that_matter(
    plan: Plan, odds: Odds | None, timed: bool = False, *, surveyed: bool = False, every_stunt: bool = False
) -> dict[str, Value]:
    """The changed settings that the figure depends on: putting one back to stock would alter it."""

    def numbers(plan: Plan) -> object:
        spread = plan.spread
        found: list[object] = [spread.distances, spread.directions, spread.centre((0, 0))]
        if odds:
            there = plan.odds(odds.aim)
            hit = (there.hit, there.out) if isinstance(there, StrikeOdds) else None
            found += [there.edges, hit, printed_figures(study(plan, there), timed)]
        if surveyed or not odds:
            found.append(Judge(plan).map().round(9).tobytes())
        if every_stunt and plan.ship:
            found.append(by_leadership(plan, plan.ship))
        return found

    changed = house_rules(plan)
    built_in = {(f"ship.{name}", getattr(plan.ship, name)) for name in BUILT_IN if plan.ship}
    shown_now = numbers(plan) if changed else None
    matter = {}
    for name, value in changed.items():
        rules = plan.state.rules
        scenario = replace(plan.state.scenario, rules=rules.changed({name: rules.settings[name].default}))
        without = replace(plan, state=replace(plan.state, scenario=scenario))
        try:
            idle = (name, value) not in built_in and numbers(without) == shown_now
        except BadInput:
            idle = False
        if idle:
            plan = without  # so that of two settings with the same effect, one is still named
        else:
            matter[name] = value
    return matter


def rules_line(
    plan: Plan, odds: Odds | None, timed: bool = False, *, surveyed: bool = False, every_stunt: bool = False
) -> str:
    """The house rules in force, and the settings that matter."""
    matter = settings_that_matter(plan, odds, timed, surveyed=surveyed, every_stunt=every_stunt)
    sentences = []
    if names := plan.state.scenario.house_names:
        sentences.append(f"House rules: {listed(names)}.")
    if swapped := plan.state.rules.functions:
        sentences.append(f"Rules swapped from Python: {listed(swapped)}.")
    if matter:
        settings = ", ".join(f"{name} = {shown(value)}" for name, value in matter.items())
        sentences.append(f"Settings: {settings}.")
    return " ".join(sentences) or "Standard rules."
