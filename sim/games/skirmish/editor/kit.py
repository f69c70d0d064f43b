"""Profiles, armour, weapons and support weapons: the stock ones, and a scenario's own."""

from functools import lru_cache
from typing import get_args

from sim.files.editing.draft import Draft
from sim.files.editing.statements import Address
from sim.games.skirmish.files.enlisting import kit_in
from sim.games.skirmish.files.kit import (
    USUAL_PROFILE,
    Kit,
    ProfileForm,
    SupportWeaponForm,
    WeaponForm,
    changes_stock,
    stock_kit,
)
from sim.games.skirmish.rules.kit import WeaponKind
from sim.window.column import Column
from sim.window.editor.editing import Editing
from sim.window.editor.inspector import number_cell
from sim.window.editor.named import Shelf, fill_shelves, heading_of
from sim.window.editor.sheet import Sheet, cells

PROFILE = {
    "m": "M: Movement",
    "ws": "WS: Weapon Skill",
    "bs": "BS: Ballistic Skill",
    "s": "S: Strength",
    "t": "T: Toughness",
    "w": "W: Wounds",
    "i": "I: Initiative",
    "a": "A: Attacks",
    "ld": "Ld: Leadership",
}
BLOW = {
    "damage": "Damage: A number, or dice such as d3 or 2d6",
    "save": "Save: Its modifier, 0 or less",
    "ammo": "Ammo: 7 always fails",
}
SHOOTING_RULES = {
    "high_impact": "High impact",
    "always_wounds": "It wounds without a roll",
    "web": "It webs, and does no other harm",
    "move_or_fire": "Move or fire",
    "one_shot": "One shot",
    "ammo_every_shot": "An ammo roll at every shot",
    "rests": "It rests for a turn after a shot",
    "parry": "It can parry",
}
FIGHTING_RULES = {
    "parry": "It can parry",
    "cannot_be_parried": "It cannot be parried",
    "double_fumbles": "Its fumbles count double",
    "two_hands": "It takes two hands",
    "loses_ties": "It loses ties",
    "takes_out": "It takes out whoever it downs",
}


@lru_cache(2)
def kit_of(draft: Draft) -> Kit:
    return kit_in(draft.tables)


def _shelves(work: Editing) -> list[Shelf]:
    kit, stock = kit_of(work.draft), stock_kit()
    ganger = vars(kit.profiles[USUAL_PROFILE])
    return [
        Shelf("profile", "Profiles", "profile", kit.profiles, stock.profiles, ganger),
        Shelf("weapon", "Weapons", "weapon", kit.weapons, stock.weapons, {"range": [12, 24], "strength": 3}),
        Shelf(
            "support_weapon",
            "Support weapons",
            "support weapon",
            kit.support_weapons,
            stock.support_weapons,
            {"radius": 1.5},
        ),
        Shelf("armour", "Armour", "armour", kit.armour, stock.armour, 5),
    ]


def _kept_as_stock(draft: Draft, address: Address, name: str) -> Draft:
    return draft if changes_stock(name, draft.entry(address)) else draft.change(address, {"stock": True})


def fill_list(column: Column, work: Editing) -> None:
    fill_shelves(column, work, _shelves(work))


def inspect(column: Column, work: Editing, address: Address) -> bool:
    if (usual := heading_of(column, work, _shelves(work), address)) is None:
        return False
    if address[0] == "profile":
        Sheet(column, work, address, ProfileForm, usual).numbers(**PROFILE)
    elif address[0] == "armour":
        save = number_cell(
            "Save",
            usual,
            2,
            6,
            lambda to: work.edit(work.draft.change(address[:1], {str(address[1]): round(to)})),
        )
        cells(column, save, across=4)
    elif address[0] == "weapon":
        sheet = Sheet(column, work, address, WeaponForm, usual)
        if usual.name in stock_kit().weapons and changes_stock(usual.name, sheet.entry):
            # A new kind, or a range and a Strength, must not turn the entry into a design of its own.
            sheet.also = lambda draft, _: _kept_as_stock(draft, address, usual.name)
        sheet.one("kind", "Kind", get_args(WeaponKind), usual.kind)
        column.heading("Figures")
        if usual.kind != "melee":
            ranges = (
                sheet.cell("range", "Range: short, long", pair=True),
                sheet.cell("to_hit", "To hit: short, long", pair=True),
            )
            cells(column, *ranges)
        cells(
            column, sheet.cell("strength", "Strength", usual=usual.strength or "user's"), *sheet.row(**BLOW)
        )
        if usual.kind != "melee":
            sheet.numbers(
                4,
                sustained="Sustained: Dice of sustained fire",
                radius="Blast: Its radius",
                template="Template: How far across its teardrop is",
            )
        column.heading("Rules")
        for key, words in (FIGHTING_RULES if usual.kind == "melee" else SHOOTING_RULES).items():
            sheet.flag(key, words, usual=getattr(stock_kit().weapons.get(usual.name), key, False))
    else:
        sheet = Sheet(column, work, address, SupportWeaponForm, usual)
        speed = sheet.cell("speed", "Speed", "With 0 it strikes in the turn of the call", usual.speed or 0)
        cells(column, *sheet.row(deviation="Deviation: Dice", radius="Radius"), speed, across=4)
        sheet.numbers(strength="Strength", **BLOW)
        sheet.numbers(
            4,
            blasts="Blasts: Markers that share one targeting roll",
            length="Length: Of a strip's line; 0 is a disc",
        )
        sheet.flag("penetrating", "Penetrating")
    return True
