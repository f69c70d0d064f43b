"""A roster's fighters, added to one of a scenario's sides."""

from collections import Counter

from sim.errors import BadInput
from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address, dotted, written
from sim.files.forms import Location
from sim.games.skirmish.files.imports.gang import Imported, imported
from sim.games.skirmish.files.imports.made import LABEL, as_it_stands, bare, checked, ending_like, title
from sim.games.skirmish.files.imports.recruits import Roster
from sim.games.skirmish.files.imports.replacing import disbanded, posted
from sim.games.skirmish.files.imports.stores import Stores
from sim.games.skirmish.files.imports.unknown import Meant
from sim.games.skirmish.files.kit import KitKeys, read_kit, stock_kit
from sim.games.skirmish.files.sides import MOST_FIGHTERS
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.scenario import Scenario
from sim.words import count, find, listed, plain

SIDES = 2


def with_roster(
    roster: Roster,
    text: str | None,
    side: str | None = None,
    replace: bool = False,
    meant: Meant | None = None,
) -> Imported:
    """With no `text`, on a bare table.

    `side` may be a new one's name, or be left out, unless the gang is to `replace` that side's.
    """
    text = text or bare(title(roster.path.stem))
    draft = Draft(text, LABEL)
    scenario, faults = as_it_stands(text)
    names = [each.name for each in scenario.sides]
    if replace:
        name = _side_to_replace(side, names)
    elif side is None:
        name = side_for(scenario, roster)
    else:
        name = find(side, names) or _new_side(side, names)
    index = [*names, name].index(name)
    old = [each.name for each in scenario.fighters if each.side == index]
    _refuse_clashes(roster, scenario, index, leaving=old if replace else [])

    kit = read_kit(KitKeys.read(draft.tables, Location("")), stock_kit())
    stores = Stores(roster, kit, meant or {})
    fighters = stores.fighters
    remarks = [stores.remarks(recruit) for recruit in roster.recruits]
    if stores.declared:
        draft = draft.changed(stores.declared)
    if name not in names:
        draft = draft.append(("side",), {"name": name})
    changes: list[str] = []
    if replace:
        fighters = posted(draft, scenario, index, fighters)
        draft, changes = disbanded(draft, scenario, index, len(fighters))
    text = _enlisted(draft, ("side", index, "fighter"), fighters, remarks)
    new = [each for each in checked(text, faults).fighters if each.side == index][-len(fighters) :]

    found = _account(new, name, others=0 if replace else len(old))
    return imported(text, found, new, stores, changes)


def _account(gang: list[Fighter], side: str, others: int) -> str:
    """Where the gang starts, in words."""
    beside = f", beside the {others} that it has" if others else ""
    if all(each.place == "hq" for each in gang):
        return (
            f"{count(len(gang), 'fighter')} in reserve for {side}{beside}. "
            "To start them on the table, place them in the editor, or deploy them when you set up a game."
        )
    places = {"table": "on the table", "hq": "in reserve"}
    starts = Counter(places.get(each.place, f"aboard {each.craft}") for each in gang)
    where = listed(f"{many} {place}" for place, many in starts.items())
    return f"{count(len(gang), 'fighter')} for {side}: {where}."


def _side_to_replace(given: str | None, names: list[str]) -> str:
    if not names:
        raise BadInput("--replace needs a scenario that has a gang to replace. Name one with --into.")
    if given is None:
        raise BadInput(f"Say whose gang to replace, with --side: {listed(names, 'or')}.")
    name = find(given, names)
    if name is None:
        raise BadInput(values.unknown("side", given, names))
    return name


def side_for(scenario: Scenario, roster: Roster) -> str:
    """The side named as the file is; else one with no fighters; else a new one; else the first."""
    names = [each.name for each in scenario.sides]
    own = title(roster.path.stem)
    if named := find(own, names):
        return named
    for index, name in enumerate(names):
        if not any(each.side == index for each in scenario.fighters):
            return name
    return own if len(names) < SIDES else names[0]


def _new_side(given: str, names: list[str]) -> str:
    try:
        return values.name(given) if len(names) < SIDES else values.choice("side", names)(given)
    except ValueError as fault:
        raise BadInput(str(fault)) from None


def _refuse_clashes(roster: Roster, scenario: Scenario, side: int, leaving: list[str]) -> None:
    place = Location(str(roster.path))
    staying = [each for each in scenario.fighters if each.name not in leaving]
    taken = {plain(each.name) for each in staying} | {plain(each.name) for each in scenario.craft}
    for recruit in roster.recruits:
        if plain(recruit.name) in taken:
            fault = f"The scenario already has a fighter or craft called {recruit.name}."
            place.fault(recruit.where, fault)
    if sum(each.side == side for each in staying) + len(roster.recruits) > MOST_FIGHTERS:
        place.fault("", f"A side has at most {MOST_FIGHTERS} fighters.")
    if side < len(scenario.sides) and scenario.sides[side].hq is None and not leaving:
        fault = "have no HQ ship for the gang to wait on. Give them one, or choose another side."
        place.fault("", f"{scenario.sides[side].name} {fault}")
    place.refuse_faults()


def _enlisted(draft: Draft, address: Address, fighters: list[Entry], remarks: list[list[str]]) -> str:
    """The draft finds the first one's place, and the rest follow it, each with its remarks as comments."""
    draft = draft.append(address, fighters[0])
    header = dotted(address)
    comments = ["".join(f"# {remark}\n" for remark in each) for each in remarks]
    first = ending_like(draft.text, f"\n[[{header}]]\n{written(fighters[0])}")
    if first in draft.text:
        gang = "".join(
            f"\n[[{header}]]\n{written(each)}{said}" for each, said in zip(fighters, comments, strict=True)
        )
        return draft.text.replace(first, ending_like(draft.text, gang), 1)
    for fighter in fighters[1:]:  # the file has its own way of listing them
        draft = draft.append(address, fighter)
    return draft.text + ending_like(draft.text, "".join(dict.fromkeys(comments)))
