"""Reads a battle's consequences, and checks each against the battles in which it could be felt."""

import re
from collections.abc import Sequence
from typing import Any

from sim.campaign.consequences import BLANK, RESULT_FACTS, SIGNS, holds, result_facts
from sim.campaign.course import checked_against, joining
from sim.campaign.staging import (
    marked,
    name_in,
    spelt,
    why_not_set,
)
from sim.engine.campaign import SIDES, Condition, Consequence, Effect, Plan, PlannedBattle, Settings
from sim.engine.rulebook import Value
from sim.files import values
from sim.files.forms import Form
from sim.files.header import dotted
from sim.files.named import look_up
from sim.files.values import Name, Names, Text
from sim.words import find, plain

MOST_CONSEQUENCES = 40  # of one battle
MOST_SETTINGS = 40  # in one table
BLANKS = ("side", "enemy", "amount")
_CONDITION = re.compile(r"(not )?([^<>=!]*?) ?(?:([<>=!]+) ?([+-]?\d{1,9}))?", re.IGNORECASE)
_SIGNS_AS_TYPED = {"≥": ">=", "≤": "<=", "≠": "!=", "==": "=", "−": "-"}


class ConsequenceForm(Form):
    side: Name = None
    when: Names = None
    per: Name = None
    says: Text = ""
    battle: Names = None
    set: Any = None
    add: Any = None
    loses: Names = None
    enemy_loses: Names = None


def read_consequences(
    entry: Form, plan: Plan, battle: PlannedBattle, sides: Sequence[str], lost_way: bool
) -> tuple[Consequence, ...]:
    """One that names no side is read once for each. With `lost_way`, later battles are not all known."""
    place = entry.place
    found = []
    for form in ConsequenceForm.each(vars(entry)["consequence"], place, "consequence", MOST_CONSEQUENCES):
        known = len(place.faults)
        when = _conditions(form, battle)
        per = _fact(form, "per", form.per, battle) if form.per else None
        _check_sentence(form)
        named = form.side and look_up(form, "side", "side", form.side, dict.fromkeys(sides))
        tested = [sides.index(named)] if named else SIDES
        onward = {side: _next_battles(battle, side, when) for side in tested}
        chosen = _chosen_battles(form, plan, set().union(*onward.values()), lost_way)
        for side in tested:
            names = chosen if form.has("battle") else onward[side]
            later = [each for each in plan.battles if each.name in names]
            effect = _effect(form, plan, later, sides, side)
            found.append(Consequence(side, when, form.says, effect, per or "", chosen))
        place.faults[known:] = dict.fromkeys(place.faults[known:])
    return tuple(found)


def read_settings(
    form: Form,
    key: str,
    plan: Plan,
    battles: Sequence[PlannedBattle],
    sides: Sequence[str],
    side: int | None = None,
) -> Settings:
    """A table of settings, each of which all those battles must have. Under "add" they are amounts."""
    place = form.place.inside(key)
    given = list(dotted(place.table(getattr(form, key))))
    if len(given) > MOST_SETTINGS:
        form.fault(key, f"There are {len(given):,}, and the limit is {MOST_SETTINGS}.")
        return ()
    names = list(zip(sides, SIDES, strict=True))
    if side is not None:
        names += [("{side}", side), ("{enemy}", 1 - side)]
    found: dict[str, tuple[str, Value]] = {}
    for typed, value in given:
        try:
            name = marked(typed[: 3 * values.LONGEST_NAME], names)
            if plain(name) in found:
                raise ValueError("This setting is given twice.")
            value = marked(_value(value, key == "add"), names)
            found[plain(name)] = name, value
        except ValueError as fault:
            place.fault(typed, str(fault))
            continue
        for battle in (each for each in battles if each.game):
            scenario, called = checked_against(plan, battle, name)
            own = name_in(scenario, name, called)
            if why := why_not_set(scenario, own, spelt(value, called), key == "add"):
                place.fault(typed, why if key == "options" else f"In {battle.name}: {why}")
    return tuple(found.values())


def _value(given: object, adds: bool) -> Value:
    if adds:
        return values.number(-values.FARTHEST, values.FARTHEST)(given)
    if isinstance(given, bool):
        return "on" if given else "off"
    return given if isinstance(given, int | float) else values.name(given)


def _fact(form: Form, key: str, given: str, battle: PlannedBattle) -> str | None:
    if not battle.game:
        return find(given, RESULT_FACTS)
    return look_up(form, key, "fact", given, {**RESULT_FACTS, **joining(battle.game).facts})


def _conditions(form: ConsequenceForm, battle: PlannedBattle) -> tuple[Condition, ...]:
    if not form.has("when") and not form.has("per"):
        form.fault("when", 'Say when this happens, as in when = "won".')
    found = []
    for typed in form.when or ():
        text = typed
        for sign, usual in _SIGNS_AS_TYPED.items():
            text = text.replace(sign, usual)
        parts = _CONDITION.fullmatch(text)
        if parts is None or (parts[3] and (parts[1] or parts[3] not in SIGNS)):
            form.fault("when", f'{values.shown(typed)} is not of the form "fact", "not fact" or "fact >= 2".')
        elif fact := _fact(form, "when", parts[2], battle):
            found.append(Condition(fact, parts[3] or ("=" if parts[1] else "!="), int(parts[4] or 0)))
    return tuple(found)


def _check_sentence(form: ConsequenceForm) -> None:
    if not form.says:
        form.fault("says", "Give a sentence that tells the player what has changed.")
    for blank in BLANK.findall(form.says):
        if blank not in BLANKS:
            form.fault("says", f"{{{blank[:40]}}} stands for nothing. Use {{side}}, {{enemy}} or {{amount}}.")
        elif blank == "amount" and not form.has("per"):
            form.fault("says", "{amount} stands for the fact in `per`, which is not given.")


def _next_battles(battle: PlannedBattle, side: int, when: Sequence[Condition]) -> set[str]:
    """Those that can follow a result under which the conditions could hold."""
    about_result = [each for each in when if each.fact in RESULT_FACTS]
    found = set()
    for winner in (*SIDES, None):
        following = battle.branch(winner).battle
        if following and all(holds(each, result_facts(winner, side)) for each in about_result):
            found.add(following)
    return found


def _chosen_battles(
    form: ConsequenceForm, plan: Plan, following: set[str], lost_way: bool
) -> tuple[str, ...]:
    onward = set().union(*map(plan.onward, following))
    known = {each.name: each for each in plan.battles}
    if not (form.battle or onward or lost_way):
        form.place.fault("", "No battle can follow when this holds, so it would never be felt.")
    found = []
    for given in form.battle or ():
        name = look_up(form, "battle", "battle", given, known)
        if name in onward or (name and lost_way):
            found.append(str(name))
        elif name:
            form.fault("battle", f"{name} cannot follow when this holds, so it would never be felt there.")
    return tuple(found)


def _effect(
    form: ConsequenceForm, plan: Plan, later: Sequence[PlannedBattle], sides: Sequence[str], side: int
) -> Effect:
    sets = read_settings(form, "set", plan, later, sides, side)
    adds = read_settings(form, "add", plan, later, sides, side)
    loses = [(side, each) for each in _losses(form, "loses", later)]
    loses += [(1 - side, each) for each in _losses(form, "enemy_loses", later)]
    return Effect(sets, tuple((name, float(amount)) for name, amount in adds), tuple(loses))


def _losses(form: Form, key: str, later: Sequence[PlannedBattle]) -> list[str]:
    found = []
    for given in getattr(form, key) or ():
        name = given
        for battle in (each for each in later if each.game):
            known = joining(battle.game).losses
            name = find(given, known) or given
            if name not in known:
                lacks = values.unknown("loss", given, known) if known else "No force there can lose that."
                form.fault(key, f"In {battle.name}: {lacks}")
        found.append(name)
    return found
