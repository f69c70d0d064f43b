"""The referee's hand: move or change any model, at any decision."""

from dataclasses import dataclass, fields, replace
from typing import Any

from sim.engine.events import Event
from sim.engine.rolling import on
from sim.errors import Refused
from sim.games.skirmish.rules.displacing import make_way
from sim.games.skirmish.rules.events.support import Pinged
from sim.games.skirmish.rules.kit import Profile
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import check_spot, on_top, room_for, surface_name
from sim.games.skirmish.rules.state import Command, Play, Skirmish, change, put
from sim.games.skirmish.rules.wounds.harm import taken_out
from sim.saved import saved
from sim.table.terrain import Spot
from sim.words import listed

STATUSES = ("pinned", "down", "broken", "hidden", "overwatch")
YES_OR_NO = (*STATUSES, "out", "acted", "empty")
CHARACTERISTICS = tuple(each.name for each in fields(Profile))
HIGHEST = 12


class Ruling(Command):
    def check(self, state: Skirmish) -> None:
        if state.result:
            raise Refused("The game is over.")


@saved("place")
@dataclass(frozen=True)
class Place(Ruling):
    """Put a fighter, or a craft that is on the table or docked, anywhere that it fits."""

    model: str
    to: Spot

    def check(self, state: Skirmish) -> None:
        super().check(state)
        model = state.model(self.model)
        if isinstance(model, Fighter):
            check_spot(state, model, self.to, contact=True)
        elif not model.on_table and model.stage != "docked":
            raise Refused(f"{model.name} is in flight.")
        elif reason := room_for(state, model).refusal(self.to, model.name):
            raise Refused(reason)

    def run(self, play: Play) -> None:
        model, to = play.state.model(self.model), self.to
        if isinstance(model, Fighter):
            change(play, model.name, place="table", at=to, craft="")
        else:
            to = on_top(play.state, to)
            change(play, model.name, stage=model.stage if model.on_table else "landed", at=to)
        text = f"Puts {model.name} at {to[0]:.1f}, {to[1]:.1f} on {surface_name(play.state, to)}"
        play.emit(on(model, Pinged("referee", "Referee", "Moves", text, "away", at=to, radius=1.5)))
        if isinstance(model, Craft):
            make_way(play, model.name)


def adjustable(model: Fighter | Craft) -> dict[str, tuple[float, int, int]]:
    """What `Change` can set on a model: each with its value, least and most. A status is 0 or 1."""
    if isinstance(model, Craft):
        numbers = {name: (getattr(model, name), 1, 20) for name in ("ld", "speed", "armour")}
        return {"damage": (model.damage, 0, model.hull - 1), **numbers} if model.kind == "ship" else {}
    return {
        **{name: (getattr(model, name), 0, 1) for name in STATUSES},
        "out": (model.place == "out", 0, 1),
        "acted": (bool(model.action or model.shot), 0, 1),
        "empty": (bool(model.empty), 0, 1),
        "wounds": (model.wounds, 0, model.profile.w),
        "flesh wounds": (model.flesh_wounds, 0, HIGHEST),
        **{name: (getattr(model.profile, name), 1, HIGHEST) for name in CHARACTERISTICS},
    }


@saved("change")
@dataclass(frozen=True)
class Change(Ruling):
    model: str
    what: str
    value: int

    def check(self, state: Skirmish) -> None:
        super().check(state)
        model = state.model(self.model)
        known = adjustable(model)
        if self.what not in known:
            raise Refused(f"The referee can change {listed(known) or 'nothing'} on {self.model}.")
        _, least, most = known[self.what]
        if not least <= self.value <= most:
            raise Refused(f"{self.model}'s {self.what} runs from {least} to {most}.")
        if isinstance(model, Fighter) and self.what in STATUSES and model.place != "table":
            raise Refused(f"{self.model} is not on the table.")
        if isinstance(model, Fighter) and model.down and self.value and self.what in ("pinned", "overwatch"):
            raise Refused(f"{self.model} is down.")

    def run(self, play: Play) -> None:
        model = play.state.model(self.model)
        if isinstance(model, Fighter):
            changed = self._changed(model)
            put(play, taken_out(changed) if changed.worn_out and not model.worn_out else changed)
        else:
            change(play, model.name, **{self.what: self.value})
        value = ("no", "yes")[self.value] if self.what in YES_OR_NO else self.value
        text = f"Sets {model.name}'s {self.what} to {value}"
        play.emit(on(model, Event("referee", "Referee", "Changes", text, "away")))

    def _changed(self, fighter: Fighter) -> Fighter:
        what, value = self.what, self.value
        if what == "out":
            back = replace(fighter, place="hq") if fighter.place == "out" else fighter
            return taken_out(fighter) if value else back
        if what == "down" and value:
            return replace(fighter, down=True, pinned=False, overwatch=False)
        if what == "pinned" and not value and fighter.action == "sat out":
            return replace(fighter, pinned=False, action="")
        if what in CHARACTERISTICS:
            profile = replace(fighter.profile, **{what: value})
            return replace(fighter, profile=profile, wounds_lost=min(fighter.wounds_lost, profile.w))
        changes: dict[str, dict[str, Any]] = {
            "acted": {"action": "walk" * value, "shot": bool(value)},
            "empty": {
                "empty": tuple(each.name for each in fighter.weapons if value and each.kind != "melee")
            },
            "wounds": {"wounds_lost": fighter.profile.w - value},
            "flesh wounds": {"flesh_wounds": value},
        }
        return replace(fighter, **changes.get(what, {what: bool(value)}))
