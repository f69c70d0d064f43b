"""Reads `[skill.NAME]` and `[wargear.NAME]`."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated, Any, get_args

from pydantic import PlainValidator

from sim.files import values
from sim.files.forms import Form, key_of
from sim.files.named import entries_of
from sim.files.values import Flag, Name, Text, choice, number, several
from sim.games.skirmish.rules import effects
from sim.games.skirmish.rules.effects import Condition, Effect, EffectKind, Trait
from sim.words import find, listed, plain

MOST_EFFECTS = 12
MISSPELT = 0.85  # how like a known name one must be, to be taken for a slip
SUBJECTS: dict[EffectKind, tuple[str, ...]] = {
    "modifier": get_args(effects.Modified),
    "multiplier": get_args(effects.Multiplied),
    "re-roll": get_args(effects.Rerolled),
    "save": get_args(effects.Saved),
    "shots": get_args(effects.Shots),
    "permission": get_args(effects.Permitted),
}
VALUES: dict[EffectKind, values.Reader[float]] = {
    "modifier": values.whole(-6, 6),
    "multiplier": number(0, 4),
    "save": values.whole(2, 6),
    "shots": values.whole(1, 4),
    "permission": number(0, 6),
}
NEED_A_VALUE = ("modifier", "multiplier", "save", "same-weapon", "pistols", "jump-back", "disarm")
OF_A_GUN: tuple[Condition, ...] = (
    "stood-still",
    "moved",
    "ran",
    "pistol",
    "basic",
    "pistol-or-basic",
    "heavy",
)
OF_A_SHOT: tuple[Condition, ...] = (*OF_A_GUN, "short-range", "long-range", "in-the-open")
# The conditions that a rule knows of when it asks about a subject. No other could ever hold.
CONDITIONS: dict[str, tuple[Condition, ...]] = {
    **dict.fromkeys(("to-hit", "cover"), OF_A_SHOT),
    "to-be-hit": (*OF_A_SHOT, "charging"),
    **dict.fromkeys(("short-range", "long-range", "injury-caused", "ammo", "target-avoids"), OF_A_GUN),
    **dict.fromkeys((*SUBJECTS["shots"], "any-target", "move-and-fire", "run-and-shoot"), OF_A_GUN),
    **dict.fromkeys(("charge", "parries", "ws-per-extra-opponent", "fight-dice"), ("charging",)),
    **dict.fromkeys(("no-parry", "feint", "counter-attack"), ("charging",)),
}
Conditions = Annotated[
    tuple[Condition, ...], PlainValidator(several(choice("condition", get_args(Condition)), 6))
]


class TraitForm(Form):
    text: Text = ""
    table: Name = None
    played: Flag = True
    effects: Any = None


class EffectForm(Form):
    modifier: Name = None
    multiplier: Name = None
    re_roll: Name = None
    save: Name = None
    shots: Name = None
    permission: Name = None
    value: Any = None
    when: Conditions = ()


def read_traits(file: Form, key: str, stock: Mapping[str, Trait]) -> dict[str, Trait]:
    """An entry with a known name changes only the keys that it gives."""
    traits = dict(stock)
    for name, entry, place in entries_of(file, key, traits):
        form = TraitForm.read(entry, place)
        trait = replace(traits.get(name, Trait(name)), **form.given("text", "table", "played"))
        if form.has("effects"):
            found = map(_effect, EffectForm.each(form.effects, place, "effects", MOST_EFFECTS))
            trait = replace(trait, effects=tuple(filter(None, found)), played=form.played)
        traits[name] = trait if trait.played else replace(trait, effects=())
    return traits


def traits_named(form: Form, key: str, what: str, known: Mapping[str, Trait]) -> tuple[Trait, ...]:
    """A fighter's skills or wargear. A name that is like no known one stays on the card, as not played."""
    traits = []
    for given in getattr(form, key) or ():
        if name := find(given, known):
            traits.append(known[name])
        elif get_close_matches(plain(given), map(plain, known), cutoff=MISSPELT):
            form.fault(key, values.unknown(what, given, known))
        else:
            traits.append(Trait(given, played=False))
    return tuple(dict.fromkeys(traits))


def _effect(form: EffectForm) -> Effect | None:
    kinds = [kind for kind in SUBJECTS if form.has(key_of(kind))]
    if len(kinds) != 1:
        form.fault("", f"An effect has just one of {listed(SUBJECTS, 'or')}.")
        return None
    kind = kinds[0]
    subject = find(getattr(form, key_of(kind)) or "", SUBJECTS[kind])
    if subject is None:
        form.fault(key_of(kind), f"It can be {listed(SUBJECTS[kind], 'or')}.")
        return None
    allowed = CONDITIONS.get(subject, ())
    if form.when and not allowed:
        form.fault("when", f"An effect on {subject} has no conditions.")
    elif not set(form.when) <= set(allowed):
        form.fault("when", f"For {subject}, conditions can be {listed(allowed, 'or')}.")
    if kind in NEED_A_VALUE or subject in NEED_A_VALUE:
        form.need("value")
    if form.value is None:
        return Effect(kind, subject, when=form.when)
    try:
        if kind not in VALUES:
            raise ValueError(f"A {kind} has no value.")
        return Effect(kind, subject, VALUES[kind](form.value), form.when)
    except ValueError as fault:
        form.fault("value", str(fault))
        return None
