"""The referee's hand: move or change any model or HQ ship, or overrule sight, at any decision."""

from dataclasses import dataclass, fields
from typing import Any

from sim.engine.rolling import log, on
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.displacing import make_way
from sim.games.skirmish.rules.events.support import Adjusted, AmmoAdjusted, Appeared, SightOverruled
from sim.games.skirmish.rules.kit import Profile
from sim.games.skirmish.rules.models import HQ, Craft, Fighter
from sim.games.skirmish.rules.placing import check_spot, on_top, room_for
from sim.games.skirmish.rules.sight_rulings import Ruled, SightRuling
from sim.games.skirmish.rules.state import Command, Play, Skirmish, put, put_hq
from sim.games.skirmish.rules.turn.seeing import shots_fired
from sim.games.skirmish.rules.wounds.harm import taken_out
from sim.saved import saved
from sim.table.terrain import Spot
from sim.words import listed

STATUSES = ("pinned", "down", "broken", "hidden", "overwatch", "webbed")
HQ_FITTINGS = ("teleporter", "scanner")
YES_OR_NO = (*STATUSES, "out", "acted", "empty", *HQ_FITTINGS)
CHARACTERISTICS = tuple(each.name for each in fields(Profile))
HIGHEST = 12  # that the referee can give a fighter
HIGHEST_FOR_A_SHIP = 20


class Ruling(Command):
    def check(self, state: Skirmish) -> None:
        if state.result:
            raise Refused("The game is over.")


@saved("place")
@dataclass(frozen=True)
class PlaceModel(Ruling):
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
        model = play.state.model(self.model)
        if isinstance(model, Fighter):
            model = replace(model, place="table", at=self.to, craft="")
        else:
            model = replace(
                model, stage=model.stage if model.on_table else "landed", at=on_top(play.state, self.to)
            )
        put(play, model)
        play.emit(on(model, Appeared("referee", at=model.at, how="placed")))
        if isinstance(model, Craft):
            make_way(play, model.name)


def adjustable(model: Fighter | Craft) -> dict[str, tuple[float, int, int]]:
    """What `Change` can set on a model: each with its value, least and most. A status is 0 or 1."""
    if isinstance(model, Craft):
        if model.kind != "ship":
            return {}
        numbers = {name: (getattr(model, name), 1, HIGHEST_FOR_A_SHIP) for name in ("ld", "speed", "armour")}
        return {"damage": (model.damage, 0, model.hull - 1), **numbers}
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
    """Set one of the things that `adjustable` lists."""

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
        if isinstance(model, Craft):
            put(play, _ship_with(model, self.what, self.value))
        else:
            changed = _fighter_with(model, self.what, self.value)
            put(play, taken_out(changed) if changed.worn_out and not model.worn_out else changed)
        play.emit(on(model, Adjusted("referee", what=self.what, value=self.value)))


def _ship_with(ship: Craft, what: str, value: int) -> Craft:
    if what == "ld":
        return replace(ship, ld=value)
    if what == "speed":
        return replace(ship, speed=value)
    if what == "armour":
        return replace(ship, armour=value)
    return replace(ship, damage=value)


def _fighter_with(fighter: Fighter, what: str, value: int) -> Fighter:
    yes = bool(value)
    match what:
        case "out" if yes:
            return taken_out(fighter)
        case "out":
            return replace(fighter, place="hq") if fighter.place == "out" else fighter
        case "down" if yes:
            return replace(fighter, down=True, pinned=False, overwatch=False)
        case "down":
            return replace(fighter, down=False)
        case "pinned" if not yes and fighter.action == "sat out":
            return replace(fighter, pinned=False, webbed=False, action="")
        case "pinned":
            return replace(fighter, pinned=yes, webbed=fighter.webbed and yes)
        case "broken":
            return replace(fighter, broken=yes)
        case "hidden":
            return replace(fighter, hidden=yes)
        case "overwatch":
            return replace(fighter, overwatch=yes)
        case "webbed":
            return replace(fighter, webbed=yes, pinned=yes and not fighter.down)
        case "acted" if yes:
            return replace(fighter, action="walk", shot=True, may_move_on=False)
        case "acted":
            return replace(fighter, action="", shot=False, fired=(), moved=0, may_move_on=False)
        case "empty":
            guns = tuple(each.name for each in fighter.weapons if each.kind != "melee")
            return replace(fighter, empty=guns if yes else ())
        case "wounds":
            return replace(fighter, wounds_lost=fighter.profile.w - value)
        case "flesh wounds":
            return replace(fighter, flesh_wounds=value)
    profile = replace(fighter.profile, **{what: value})  # what is left is one of CHARACTERISTICS
    return replace(fighter, profile=profile, wounds_lost=min(fighter.wounds_lost, profile.w))


def adjustable_on_hq(hq: HQ) -> dict[str, tuple[int, int, int]]:
    """What `ChangeHQ` can set: each with its value, least and most. Damage may have gone below the least."""
    return {
        "communications": (hq.communications, min(0, hq.communications), HIGHEST),
        "speed": (hq.speed, min(1, hq.speed), HIGHEST_FOR_A_SHIP),
        "targeting": (hq.targeting, min(0, hq.targeting), HIGHEST),
        "armour": (hq.armour, 1, HIGHEST),
        **{name: (getattr(hq, name), 0, 1) for name in HQ_FITTINGS},
    }


@saved("change-hq")
@dataclass(frozen=True)
class ChangeHQ(Ruling):
    side: int
    what: str
    value: int

    def check(self, state: Skirmish) -> None:
        super().check(state)
        hq = state.hq(self.side)
        known = adjustable_on_hq(hq)
        if self.what not in known:
            raise Refused(f"The referee can change {listed(known)} on {hq.name}.")
        _, least, most = known[self.what]
        if not least <= self.value <= most:
            raise Refused(f"{hq.name}'s {self.what} runs from {least} to {most}.")

    def run(self, play: Play) -> None:
        hq = play.state.hq(self.side)
        changes: dict[str, Any] = {self.what: bool(self.value) if self.what in HQ_FITTINGS else self.value}
        put_hq(play, self.side, replace(hq, **changes))
        play.emit(Adjusted("referee", side=self.side, target=hq.name, what=self.what, value=self.value))


@saved("change-support-ammo")
@dataclass(frozen=True)
class ChangeSupportAmmo(Ruling):
    side: int
    weapon: str
    empty: bool

    def check(self, state: Skirmish) -> None:
        super().check(state)
        state.battery(self.side, self.weapon)

    def run(self, play: Play) -> None:
        hq = play.state.hq(self.side)
        batteries = (
            replace(each, empty=self.empty) if each.name == self.weapon else each for each in hq.batteries
        )
        put_hq(play, self.side, replace(hq, batteries=tuple(batteries)))
        play.emit(
            AmmoAdjusted("referee", side=self.side, target=hq.name, weapon=self.weapon, empty=self.empty)
        )


@saved("overrule-sight")
@dataclass(frozen=True)
class OverruleSight(Ruling):
    """Say what a fighter sees of a target, for its next shot. None leaves it to the drawing again."""

    shooter: str
    target: str
    cover: Ruled | None

    def check(self, state: Skirmish) -> None:
        super().check(state)
        shooter = state.own_fighter(self.shooter)
        target = state.model(self.target)
        if shooter.place != "table":
            raise Refused(f"{shooter.name} is not on the table.")
        if target.side == shooter.side:
            raise Refused(f"{target.name} is on {shooter.name}'s own side.")
        if not (target.on_table if isinstance(target, Craft) else target.place == "table"):
            raise Refused(f"{target.name} is not on the table.")
        if isinstance(target, Fighter) and target.hidden:
            raise Refused(f"{target.name} is hiding. Change that first.")

    def run(self, play: Play) -> None:
        state = play.state
        shooter = state.fighters[self.shooter]
        rulings = [
            each
            for each in state.sight_rulings
            if each.turn == state.turn and (each.shooter, each.target) != (self.shooter, self.target)
        ]
        if self.cover:
            ruling = SightRuling(
                self.shooter,
                self.target,
                self.cover,
                eye=shooter.at,
                at=state.model(self.target).at,
                turn=state.turn,
                shots=shots_fired(shooter),
            )
            rulings.append(ruling)
        play.state = replace(state, sight_rulings=tuple(rulings))
        log(play, shooter, SightOverruled("referee", target=self.target, cover=self.cover))
