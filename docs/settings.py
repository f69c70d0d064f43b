"""Writes a game's `rules/settings.py`, which tells mypy the name and type of each switch and number."""

from collections import defaultdict

MOST_ON_A_LINE = 5  # choices
HEAD = '''"""{whose} switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from {module} import {base}
'''


def type_of(setting):
    if setting.choices:
        choices = [f'"{choice}"' for choice in setting.choices]
        if len(choices) > MOST_ON_A_LINE:
            return "Literal[\n" + "".join(f"        {choice},\n" for choice in choices) + "    ]"
        return f"Literal[{', '.join(choices)}]"
    return type(setting.default).__name__


def class_name(group):
    return "_" + group.title().replace("_", "")


def orbit_module(boxes):
    """The settings that every game with a ship overhead has."""
    first, *others = (box.game().rules for box in boxes if _has_orbit(box))
    shared = [name for name in first.settings if all(name in each.settings for each in others)]
    head = HEAD.format(
        whose="Comms, targeting and scatter: their", module="sim.engine.rulebook", base="Rulebook"
    )
    return head + _classes(first, shared, "OrbitRules(Rulebook)")


def settings_module(box):
    rules = box.game().rules
    module, base = (
        ("sim.orbit.settings", "OrbitRules") if _has_orbit(box) else ("sim.engine.rulebook", "Rulebook")
    )
    head = HEAD.format(whose=f"The {box.title.lower()}'s", module=module, base=base)
    return head + _classes(rules, rules.settings, f"Rules({base})")


def _has_orbit(box):
    return "orbital.targeting" in box.game().rules.rules


def _classes(rules, names, title):
    groups = defaultdict(list)
    for name in names:
        group, attribute = rules.attribute_of(name)
        groups[group].append(f"    {attribute}: {type_of(rules.settings[name])}\n")
    ungrouped = groups.pop("", [])
    text = ""
    for group, lines in groups.items():
        text += f"\n\nclass {class_name(group)}(Protocol):\n" + "".join(lines)
    text += f"\n\nclass {title}:\n" + "".join(ungrouped)
    return text + "".join(f"    {group}: {class_name(group)}\n" for group in groups)
