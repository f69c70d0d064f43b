"""A spreadsheet's fighters, added to one of a scenario's sides."""

from collections.abc import Mapping
from typing import NamedTuple

from sim.errors import BadInput
from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address, dotted, written
from sim.files.forms import Place
from sim.files.imports.made import LABEL, Made, as_it_stands, bare, checked, ending_like, sections, title
from sim.files.imports.sheet import Sheet
from sim.files.imports.stores import Stores, Unknown
from sim.files.skirmish.kit import KitKeys, read_kit, stock_kit
from sim.files.skirmish.sides import MOST_FIGHTERS
from sim.skirmish.models import Fighter
from sim.skirmish.scenario import Scenario
from sim.words import count, find, listed, plain

SIDES = 2


class Gang(NamedTuple):
    made: Made
    fighters: list[Fighter]
    unknown: list[Unknown]
    asides: list[str]  # the notes that are not about unknown words


def with_roster(
    sheet: Sheet,
    text: str | None,
    side: str | None = None,
    replace: bool = False,
    meant: Mapping[tuple[str, str], str] = {},
) -> Gang:
    """With no `text`, on a bare table. `side` may be a new one's name. `meant` is as for `Stores`."""
    text = text or bare(title(sheet.path.stem))
    draft, (scenario, faults) = Draft(text, LABEL), as_it_stands(text)
    names = [each.name for each in scenario.sides]
    name = side_for(scenario, sheet) if side is None else find(side, names) or _new_side(side, names)
    index = [*names, name].index(name)
    old = [each.name for each in scenario.fighters if each.side == index]
    _refuse_clashes(sheet, scenario, index, leaving=old if replace else [])

    stores = Stores(
        read_kit(KitKeys.read(draft.tables, Place("")), stock_kit()), Place(str(sheet.path)), meant
    )
    fighters = [stores.equip(recruit) for recruit in sheet.recruits]
    unsettled = [each for key, each in stores.unknown.items() if key not in meant]
    remarks = [
        [f"{each.question} {each.otherwise}." for each in unsettled if recruit in each.recruits]
        for recruit in sheet.recruits
    ]
    if name not in names:
        draft = draft.append(("side",), {"name": name})
    if replace:
        draft = draft.remove(("side", index, "fighter"))
    text = _enlisted(draft, ("side", index, "fighter"), fighters, remarks)
    new = [each for each in checked(text, faults).fighters if each.side == index][-len(fighters) :]

    beside = f", beside the {len(old)} that it has" if old and not replace else ""
    found = f"{count(len(fighters), 'fighter')} in reserve for {name}{beside}."
    found += " To start them on the table, place them in the editor, or deploy them when you set up a game."
    asides = sheet.notes + ([f"They replace {listed(old)}."] if old and replace else [])
    notes = [f"{each.question} {each.otherwise} for {each.who}." for each in unsettled]
    return Gang(Made(text, found, (*notes, *asides)), new, list(stores.unknown.values()), asides)


def side_for(scenario: Scenario, sheet: Sheet) -> str:
    """The side named as the file is; else one with no fighters; else a new one; else the first."""
    names, own = [each.name for each in scenario.sides], title(sheet.path.stem)
    manned = {each.side for each in scenario.fighters}
    empty = [name for index, name in enumerate(names) if index not in manned]
    return find(own, names) or (empty or ([own] if len(names) < SIDES else names))[0]


def _new_side(given: str, names: list[str]) -> str:
    try:
        return values.name(given) if len(names) < SIDES else values.choice("side", names)(given)
    except ValueError as fault:
        raise BadInput(str(fault)) from None


def _refuse_clashes(sheet: Sheet, scenario: Scenario, side: int, leaving: list[str]) -> None:
    place, staying = Place(str(sheet.path)), [each for each in scenario.fighters if each.name not in leaving]
    taken = {plain(each.name) for each in staying} | {plain(each.name) for each in scenario.craft}
    for recruit in sheet.recruits:
        if plain(recruit.name) in taken:
            fault = f"The scenario already has a fighter or craft called {recruit.name}."
            place.fault(f"row {recruit.row}", fault)
    if sum(each.side == side for each in staying) + len(sheet.recruits) > MOST_FIGHTERS:
        place.fault("", f"A side has at most {MOST_FIGHTERS} fighters.")
    if side < len(scenario.sides) and scenario.sides[side].hq is None:
        fault = "have no HQ ship for the gang to wait on. Give them one, or choose another side."
        place.fault("", f"{scenario.sides[side].name} {fault}")
    place.refuse_faults()


def _enlisted(draft: Draft, address: Address, fighters: list[Entry], remarks: list[list[str]]) -> str:
    """The draft finds the first one's place, and the rest follow it, each with its remarks as comments."""
    draft, header = draft.append(address, fighters[0]), dotted(address)
    comments = ["".join(f"# {remark}\n" for remark in each) for each in remarks]
    if (first := ending_like(draft.text, f"\n[[{header}]]\n{written(fighters[0])}")) in draft.text:
        gang = "".join(sections(header, [each]) + said for each, said in zip(fighters, comments, strict=True))
        return draft.text.replace(first, ending_like(draft.text, gang), 1)
    for fighter in fighters[1:]:  # the file has its own way of listing them
        draft = draft.append(address, fighter)
    return draft.text + ending_like(draft.text, "".join(dict.fromkeys(comments)))
