"""The parts of a fighter's, a ship's and an HQ ship's page that a scenario and a gang file share."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import get_args

from pygame import FRect

from sim.draw import theme
from sim.errors import Refused
from sim.files.editing.keys import read
from sim.files.forms import Location
from sim.games.skirmish.editor.kit import PROFILE, kit_of
from sim.games.skirmish.files.kit import USUAL_PROFILE, stock_kit
from sim.games.skirmish.files.sides import FighterForm
from sim.games.skirmish.files.traits import traits_named
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import STOCK_RULES, Skill, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.postgame.injuries import NAMES
from sim.games.skirmish.window.card import FIGURES, NOTHING, figures_of, notes_on
from sim.window.column import Column
from sim.window.editor.picker import Option, Picker
from sim.window.editor.sheet import Sheet, cells
from sim.window.ui import Action
from sim.window.widgets import Button, button
from sim.words import find

WEAPON_GROUPS = {
    "pistol": "Pistols",
    "basic": "Basic and special weapons",
    "heavy": "Heavy weapons",
    "grenade": "Grenades",
    "melee": "For a fight",
}
INJURIES = tuple(names[0] for names in NAMES.values())
NOT_PLAYED = "not played"
OWN_TRAIT = Option("", "Keep this name on the card. It does nothing in play.", warning=NOT_PLAYED)
OWN_INJURY = Option("", "Write this on the card.")


def fill_fighter(sheet: Sheet, fighter: Fighter) -> None:
    column = sheet.column
    kit = kit_of(sheet.work.draft)
    sheet.one("profile", "Profile", list(kit.profiles), USUAL_PROFILE)
    sheet.numbers(**PROFILE)
    _fill_list(sheet, "weapons", "a weapon", _weapons(fighter, kit.weapons), note="and a knife")
    sheet.one(
        "armour", "Armour", {"": "none"} | {name: f"{name} {save}+" for name, save in kit.armour.items()}
    )
    _fill_list(sheet, "skills", "a skill", _traits(kit.skills), OWN_TRAIT)
    _fill_list(sheet, "wargear", "wargear", _traits(kit.wargear), OWN_TRAIT)
    injuries = [Option(each) for each in INJURIES]
    _fill_list(sheet, "injuries", "an injury", injuries, OWN_INJURY, "change the profile to match")
    cells(
        column, sheet.cell("xp", "Experience", "The post-game adds to it, for advances", fighter.xp), across=4
    )


def _about(fighter: Fighter, weapon: Weapon) -> str:
    """A weapon's figures in that fighter's hands, and its rules."""
    figures = zip(FIGURES, figures_of(STOCK_RULES, fighter, weapon), strict=True)
    words = [f"{label} {figure}" for label, figure in figures if figure not in (NOTHING, "fight")]
    return " · ".join([*words, *notes_on(weapon)])


def _weapons(fighter: Fighter, known: Mapping[str, Weapon]) -> list[Option]:
    return [
        Option(weapon.name, _about(fighter, weapon), group)
        for kind, group in WEAPON_GROUPS.items()
        for weapon in sorted(known.values(), key=lambda each: each.name.casefold())
        if weapon.kind == kind
    ]


def _traits(known: Mapping[str, Trait]) -> list[Option]:
    ordered = sorted(known.values(), key=lambda each: (not each.table, each.table))
    return [Option(each.name, each.text, each.table, "" if each.played else NOT_PLAYED) for each in ordered]


def _fill_list(
    sheet: Sheet, key: str, what: str, options: Sequence[Option], own: Option | None = None, note: str = ""
) -> None:
    """What a fighter has of one kind, each with a way to take it off, and a way to add one."""
    column = sheet.column
    given = sheet.entry.get(key, [])
    names = [str(each) for each in (given if isinstance(given, list) else [given])]
    known = {each.name: each for each in options}
    unknown = own.warning if own else "unknown"
    column.heading(key, note)
    for index, name in enumerate(names):
        found = find(name, known)
        option = known[found] if found else Option(name, warning=unknown)
        rest = names[:index] + names[index + 1 :]
        _row(column, option, f"Remove {key} {index + 1}", partial(sheet.set, **{key: rest or None}))

    def add(name: str) -> None:
        if key in ("skills", "wargear"):
            _refuse_trait(sheet, key, name, names)
        sheet.set(**{key: list(read(FighterForm, key, [*names, name]))})

    shell = sheet.work.shell
    pick = partial(shell.ask, Picker(shell, f"Add {what}", options, add, own))
    column.buttons(Button(f"Add {what}", pick, icon="plus"), height=28)


def _refuse_trait(sheet: Sheet, key: str, name: str, names: Sequence[str]) -> None:
    """One that the fighter has already, or that the reader would take for a slip."""
    if find(name, names):
        raise Refused(f"{name} is on the card already.")
    place = Location("")
    known = getattr(kit_of(sheet.work.draft), key)
    traits_named(FighterForm.read({key: [name]}, place), key, key.removesuffix("s"), known)
    if place.faults:
        raise Refused(place.faults[0].removeprefix(f"{key}: "))


def _row(column: Column, option: Option, name: str, remove: Action) -> None:
    top = column.y
    narrow = Column(column.ui, FRect(column.rect.left, top, column.rect.width - 32, 0))
    narrow.item(option.name, option.detail, note=option.warning, chip=theme.OBSTRUCTED, inset=10)
    column.y = narrow.y
    cross = FRect(column.rect.right - 28, top, 28, column.y - top - 4)
    button(column.ui, cross, Button(f"Take off {option.name}", remove, icon="close"), bare=True, name=name)


def fill_ship(sheet: Sheet, ship: Craft) -> None:
    sheet.column.heading("Figures")
    sheet.numbers(ld="Pilot's Ld", speed="Speed", armour="Armour", hull="Hull", damage="Damage")
    rolls = {"rolls": "Rolls: Travel rolls already made"} if ship.stage == "inbound" else {}
    sheet.numbers(
        5, seats="Seats", radius="Radius", height="Height", ejector_save="Ejector: Its save", **rolls
    )
    sheet.many("skills", "Pilot's skills", get_args(Skill))
    sheet.flag("must_survive", "Must survive")


def fill_hq(sheet: Sheet) -> None:
    sheet.line("name", "HQ's name")
    sheet.numbers(communications="Comms", speed="Speed", targeting="Targeting", armour="Armour")
    pods = sheet.cell("drop_pods", "Drop pods", "", 0), sheet.cell("supply_pods", "Supply pods", "", 0)
    cells(sheet.column, *pods, across=4)
    sheet.flag("scanner", "Scanner", usual=True)
    sheet.flag("teleporter", "Teleporter")
    known = kit_of(sheet.work.draft).support_weapons
    sheet.many("weapons", "Support weapons", list(known), list(stock_kit().support_weapons))
