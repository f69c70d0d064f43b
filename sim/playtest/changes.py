"""What differs between two versions of a scenario, in any game."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from sim.engine.rulebook import Value, shown
from sim.errors import BadInput
from sim.playtest.matchup import Matchup

# A scenario's fields that do not bear on play, or that are compared as settings.
SKIPPED = ("name", "briefing", "source", "house", "numbers", "rules", "picture", "private_picture")
# The players' words for the things in a field. Any other field goes by its own name.
NOUNS = {"pieces": "terrain", "sides": "side", "batteries": "battery", "at": "position"}
UNSAID = ("table", "profile", "design")  # a fighter's `profile.bs` is just its `bs`


class Change(NamedTuple):
    name: str  # a setting's, or a path such as `fighter.Vex.position`
    value: Value  # the new one; or added, removed or changed
    text: str
    rules: tuple[str, ...] = ()  # through which it acts, as far as is known


def setting_changes(base: Matchup, other: Matchup) -> list[Change]:
    """Those of `other.changes` that the baseline does not share."""
    names = (name for name in other.changes if name in base.settings)
    return [_setting(base, other, name) for name in names if _differs(base, other, name)]


def all_changes(base: Matchup, other: Matchup) -> list[Change]:
    """Each is told once: after a change to `pilot.ld`, not again for every ship that follows it."""
    found = list(_rule_changes(base, other))
    aligned = base
    for wanted in base.rules.settings, base.settings:
        names = [name for name in wanted if name in other.settings and _differs(aligned, other, name)]
        found += [_setting(base, other, name) for name in names]
        with suppress(BadInput):  # the value may be legal only with the other file's models
            aligned = aligned.changed({name: other.settings[name].default for name in names})
    found += [_setting(base, other, name) for name in other.changes if name not in base.settings]
    told = tuple(f".{each.name}" for each in found)
    rest = differences((), aligned.scenario, other.scenario)
    found += [each for each in rest if not f".{each.name}".endswith(told)]
    found.sort(key=lambda each: each.value not in ("added", "removed"))  # a short list must have these
    return list({each.name: each for each in found}.values())


def _differs(base: Matchup, other: Matchup, name: str) -> bool:
    return base.settings[name].default != other.settings[name].default


def _setting(base: Matchup, other: Matchup, name: str) -> Change:
    setting = other.settings[name]
    text = f"{name} is {shown(setting.default)}"
    if name in base.settings:
        text += f", not {shown(base.settings[name].default)}"
    # A bot's policy for one rule is named for its side and that rule.
    rules = [setting.rule, *(name.removeprefix(f"{side}.") for side in other.sides)]
    return Change(name, setting.default, text, tuple({each for each in rules if each in other.rules.rules}))


def _rule_changes(base: Matchup, other: Matchup) -> Iterator[Change]:
    for name, rule in {**base.rules.rules, **other.rules.rules}.items():
        if name not in base.rules.rules:
            what = "added"
        elif name not in other.rules.rules:
            what = "removed"
        elif base.rules.functions.get(name) is not other.rules.functions.get(name):
            what = "swapped"
        else:
            continue
        yield Change(f"rule.{name}", what, f"The rule {rule.title} is {what}", (name,))


def differences(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if old is new:
        return
    if is_dataclass(old) and type(old) is type(new):
        for name in (each.name for each in fields(old) if each.name not in SKIPPED):
            yield from _in_field(path, name, getattr(old, name), getattr(new, name))
    elif old is None or new is None:
        if is_dataclass(old or new):
            yield _change(path, "added" if old is None else "removed")
        else:
            yield _value(path, old, new)
    elif old != new:
        yield _value(path, old, new)


def _in_field(path: tuple[str, ...], name: str, old: Any, new: Any) -> Iterator[Change]:
    if name in UNSAID and hasattr(old, "name"):
        yield from differences((*path, "type"), old.name, new.name)
    if not (_holds_things(old) or _holds_things(new)):
        inner = path if name in UNSAID else (*path, NOUNS.get(name, name))
        yield from differences(inner, old, new)
        return
    noun = NOUNS.get(name, name.removesuffix("s"))
    before = _by_name(old)
    after = _by_name(new)
    for key in before | after:
        yield from differences((*path, noun, key), before.get(key), after.get(key))
    if before.keys() == after.keys() and list(before) != list(after) and not isinstance(old, Mapping):
        yield _change((*path, noun, "order"), "changed")


def _holds_things(value: object) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, tuple) and any(map(is_dataclass, value)))


def _by_name(things: Any) -> dict[str, Any]:
    """Things with no name are numbered from 1, and a name's second use is "Wall 2"."""
    if isinstance(things, Mapping):
        return {getattr(thing, "name", str(key)): thing for key, thing in things.items()}
    seen = Counter[str]()
    found = {}
    for thing in things:
        name = getattr(getattr(thing, "weapon", thing), "name", "")
        seen[name] += 1
        found[name if name and seen[name] == 1 else f"{name} {seen[name]}".strip()] = thing
    return found


def _change(path: tuple[str, ...], what: str) -> Change:
    return Change(".".join(path), what, f"{_subject(path)} is {what}")


def _value(path: tuple[str, ...], old: object, new: object) -> Change:
    before = _said(old)
    after = _said(new)
    if before is None or after is None:
        return _change(path, "changed")
    value = new if isinstance(new, int | float | str) else after
    return Change(".".join(path), value, f"{_subject(path)} is {after}, not {before}")


def _subject(path: tuple[str, ...]) -> str:
    """Such as "Fighter Vex: position"."""
    noun, *rest = (each.replace("_", " ") if each.islower() else each for each in path)
    owner = " ".join([noun.capitalize(), *rest[:1]])
    return f"{owner}: {' '.join(rest[1:])}" if rest[1:] else owner


def _said(value: object) -> str | None:
    """None for what cannot be said in a few words, such as a shape."""
    if value is None or value in ("", ()):
        return "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float | str):
        return shown(value)
    if isinstance(value, tuple):
        return f"({', '.join(_said(each) or '…' for each in value)})"
    return None
