"""How a gang stands, for the end of a game and for reports."""

from sim.engine.battle import Fate, Tally
from sim.engine.events import Tone
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import extracted
from sim.words import count

CRAFT = {"ship": "drop ship", "pod": "drop pod", "supply": "supply pod"}


def tally(state: Skirmish, side: int) -> Tally:
    goal, gang = state.scenario.objective, state.gang(side)
    score = {
        "hold": count(state.sides[side].points, "point"),
        "extract": f"{extracted(state, side)} flown out" * (side == goal.side),
    }
    roster = [
        *(
            Fate(each.name, each.role, ", ".join(kit.name for kit in each.weapons), *_fate(each))
            for each in gang
        ),
        *(Fate(each.name, CRAFT[each.kind], each.pilot, *_fate(each)) for each in state.fleet(side)),
    ]
    losses = "Down or out", f"{sum(each.lost for each in gang)} of {len(gang)}"
    return Tally(score.get(goal.kind, ""), losses, roster)


def _fate(model: Fighter | Craft) -> tuple[str, Tone]:
    if isinstance(model, Craft):
        if model.stage in ("wrecked", "lost"):
            return model.stage.capitalize(), "harm"
        return model.stage.capitalize() + f", {model.damage} damage" * bool(model.damage), "plain"
    if model.lost:
        return ("Out of action", "harm") if model.place == "out" else ("Down", "warning")
    if model.place != "table":
        return ("Flown out", "good") if model.place == "extracted" else ("In reserve", "away")
    ills = {
        "broken": model.broken,
        "pinned": model.pinned,
        count(model.flesh_wounds, "flesh wound"): model.flesh_wounds,
        f"{count(model.wounds, 'wound')} left": model.wounds_lost and model.wounds,
    }
    told = ", ".join(ill for ill, suffered in ills.items() if suffered)
    return (told.capitalize(), "warning") if told else ("Unhurt", "plain")
