"""The page of the skirmish's stock weapons, skills and wargear, in the words of a fighter's card."""

from sim.games.skirmish.files.kit import USUAL_PROFILE, stock_kit
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.window.card import FIGURES, figures_of, notes_on

OPENING = """# Skirmish: weapons, skills and wargear

<!-- Made by `python -m docs.make` from assets/rules. -->

This is the stock kit. [The armoury](armoury.md) explains the weapons' rules, and [skills](skills.md) how to
write a skill or wargear of your own."""


def kit_page():
    kit = stock_kit()
    ganger = Fighter("", 0, USUAL_PROFILE, kit.profiles[USUAL_PROFILE], ())
    weapons = [row for weapon in kit.weapons.values() for row in _weapon_rows(ganger, weapon)]
    skills = [[each.title, each.table, _effect(each)] for each in kit.skills.values()]
    wargear = [[each.name, _effect(each)] for each in kit.wargear.values()]
    parts = [
        OPENING,
        "## Weapons",
        f"Ranges and modifiers to hit are short, then long. The user has Strength {ganger.profile.s}.",
        _table(["weapon", *FIGURES, ""], weapons),
        "## Skills",
        _table(["skill", "table", ""], skills),
        "## Wargear",
        _table(["wargear", ""], wargear),
    ]
    return "\n\n".join(parts) + "\n"


def _weapon_rows(ganger, weapon):
    """A row for the weapon, and one for each of its modes and loads."""
    ways = [(weapon, ""), *((weapon.in_mode(mode), mode.needs) for mode in weapon.modes)]
    for way, needs in ways:
        notes = notes_on(way)
        if way.launches:
            notes.append(f"fires the {way.launches}s carried")
        if needs:
            notes.append(f"needs {needs}")
        yield [way.label, *figures_of(STOCK_RULES, ganger, way), ", ".join(notes)]


def _effect(trait):
    return trait.text if trait.played else "Not played."


def _table(header, rows):
    lines = ["| " + " | ".join(row) + " |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    return "\n".join(lines)
