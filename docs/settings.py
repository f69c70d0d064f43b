"""Writes a game's `rules/settings.py`, which tells mypy the name and type of each switch and number."""

from collections import defaultdict

MOST_ON_A_LINE = 5  # choices
HEAD = '''"""The {title}'s switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from sim.engine.rulebook import Rulebook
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


def settings_module(box):
    rules = box.game().rules
    groups = defaultdict(list)
    for setting in rules.settings.values():
        group, attribute = rules.attribute_of(setting.name)
        groups[group].append(f"    {attribute}: {type_of(setting)}\n")
    ungrouped = groups.pop("", [])
    text = HEAD.format(title=box.title.lower())
    for group, lines in groups.items():
        text += f"\n\nclass {class_name(group)}(Protocol):\n" + "".join(lines)
    text += "\n\nclass Rules(Rulebook):\n" + "".join(ungrouped)
    return text + "".join(f"    {group}: {class_name(group)}\n" for group in groups)
