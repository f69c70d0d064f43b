"""A gang's own file, and the library of them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.atomic import make_folder_for, write_whole
from sim.files.editing.draft import Draft, entry_of
from sim.files.editing.things import new_name
from sim.files.folders import own_gangs
from sim.files.forms import Form, Location, key_of
from sim.files.names import file_name
from sim.files.scenario import locate
from sim.files.text import parse_toml, read_text
from sim.files.values import LONGEST_NAME, Name, Text, several, within
from sim.games.skirmish.files.kit import Kit, KitKeys, following, read_kit, stock_kit
from sim.games.skirmish.files.sides import Muster, SideForm
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import HQ, Craft, Fighter
from sim.games.skirmish.rules.postgame.gang import SYSTEMS, LastingGang
from sim.shipped import ASSETS
from sim.table.table import Table
from sim.words import find, plain

FORMAT = 1
GANG_KEYS = ("fighter", "hq", "ship")  # a gang file has one of these at its top level
SHIPPED = ASSETS / "gangs"
REMOVED = "removed"  # the folder, in the library, from which a gang can be brought back
EARLIER = "earlier"  # beside a gang's file, with a folder of its earlier versions
MOST_POST_GAMES = 1000  # that a gang's file remembers
PLACE_KEYS = {"fighter": ("at", "facing", "aboard"), "ship": ("at", "facing", "start", "rolls")}


class GangFile(KitKeys):
    format: Annotated[int, within(1, FORMAT)] = FORMAT
    name: Name = None
    summary: Text = ""
    hq: Any = None
    ship: Any = None
    fighter: Any = None
    hq_damage: Any = None
    post_games: Annotated[tuple[str, ...], PlainValidator(several(values.name, MOST_POST_GAMES))] = ()


class DamageForm(Form):
    communications: Annotated[int, within(0, 99)] = 0
    targeting: Annotated[int, within(0, 99)] = 0
    speed: Annotated[int, within(0, 99)] = 0


@dataclass(frozen=True)
class Gang:
    """A gang as its file has it, under the stock rules. All its fighters wait on the HQ ship."""

    name: str
    summary: str
    hq: HQ
    craft: tuple[Craft, ...]
    fighters: tuple[Fighter, ...]
    kit: Kit
    tables: Mapping[str, Any]
    text: str
    path: Path | None = None
    damage: Mapping[str, int] = field(default_factory=dict)  # the points lost by each of the HQ's systems
    post_games: tuple[str, ...] = ()  # a mark for each battle or campaign that has been written into it

    @property
    def absent(self) -> list[Fighter]:
        """The captives, and those who must miss a battle."""
        fit = LastingGang(name=self.name, fighters=self.fighters, size=len(self.fighters)).fit
        return [each for each in self.fighters if each not in fit]

    @property
    def ships(self) -> list[Craft]:
        return [each for each in self.craft if each.kind == "ship"]


@dataclass(frozen=True)
class Shelved:
    """A file in the library: its gang, or else the faults that keep it from being read."""

    path: Path
    gang: Gang | None
    faults: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.gang.name if self.gang else self.path.stem

    @property
    def shipped(self) -> bool:
        return is_shipped(self.path)


def is_gang(tables: Mapping[str, Any]) -> bool:
    """Whether a file's tables are a gang's, and not a scenario's or a house-rule file's."""
    keys = {key_of(key) for key in tables}
    return keys.isdisjoint(("table", "side")) and not keys.isdisjoint(GANG_KEYS)


def is_gang_file(path: Path) -> bool:
    """False too for a file that is not TOML at all."""
    if path.suffix.lower() != ".toml":
        return False
    try:
        text = read_text(path)
        # Looking for the words first saves parsing a large table twice.
        return any(key in text.lower() for key in GANG_KEYS) and is_gang(parse_toml(text, str(path)))
    except BrokenFile:
        return False


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == SHIPPED.resolve()


def load_gang(path_or_name: str | Path) -> Gang:
    """Read a gang file, or a gang of the library. Raises BrokenFile with every fault in the file."""
    path = find_gang(path_or_name)
    return parse_gang(read_text(path), str(path), path)


def parse_gang(text: str, label: str = "gang", path: Path | None = None, house: Kit | None = None) -> Gang:
    """`label` stands for the file in faults, and names a gang that has no name.

    `house` is the kit to follow in place of the stock.
    """
    place = Location(label)
    gang = gang_of(parse_toml(text, label), place, text, path, house)
    place.refuse_faults()
    return gang


def gang_of(
    tables: Mapping[str, Any],
    place: Location,
    text: str = "",
    path: Path | None = None,
    house: Kit | None = None,
) -> Gang:
    """The gang in a file's tables. Its faults are left in `place`."""
    _refuse_other_files(entry_of(tables), place)
    file = GangFile.read(tables, place)
    if not is_gang(tables):
        place.fault("", "There is no gang in this file: it has no [[fighter]], [hq] or [[ship]].")
    name = file.name or Path(place.where).stem[:LONGEST_NAME].strip() or "Gang"
    side = {"name": name}
    for key, what in ("hq", "an HQ ship"), ("ship", "a drop ship"):
        if getattr(file, key) in (False, []):
            file.fault(key, f"A gang has {what}. Leave this key out for the stock one.")
    form = SideForm.read(side | _forces(file), place)
    kit = read_kit(file, stock_kit())
    if house:
        kit = following(kit, house)
    muster = Muster(Table(1, 1), [], STOCK_RULES, kit)
    muster.add(form)
    hq = muster.sides[0].hq or HQ.stock(STOCK_RULES)
    lost = DamageForm.read(file.hq_damage, place.inside("hq_damage"))
    damage: dict[str, int] = {system: getattr(lost, system) for system in SYSTEMS if getattr(lost, system)}
    forces = hq, tuple(muster.craft), tuple(muster.fighters)
    return Gang(name, file.summary, *forces, kit, tables, text, path, damage, file.post_games)


def _refuse_other_files(keys: Mapping[str, Any], place: Location) -> None:
    version = keys.get("format")
    if isinstance(version, int | float) and version >= FORMAT + 1:
        newer = f"The file is in format {version:g}, which is newer than this version's format {FORMAT}."
        raise BrokenFile([f"{place.where}: format: {newer} Update Hot LZ to open it."])
    if "table" in keys or "side" in keys:
        raise BrokenFile([f"{place.where}: This is a scenario, not a gang: it has a [table] or a [[side]]."])


def _forces(file: GangFile) -> dict[str, Any]:
    """The keys that a scenario's side has too. Any that give a place are reported and left out."""
    forces = {"hq": file.hq or None}
    for key, places in PLACE_KEYS.items():
        given = getattr(file, key) or None
        entries = [given] if isinstance(given, dict) else given
        if isinstance(entries, list):
            entries = [
                _placeless(entry, places, file.place.inside(f"{key} {number}"))
                for number, entry in enumerate(entries, 1)
            ]
        forces[key] = entries
    return forces


def _placeless(entry: object, places: tuple[str, ...], place: Location) -> object:
    if not isinstance(entry, dict):
        return entry
    for key in entry:
        if key_of(key) in places:
            place.fault(key, "A gang file holds no places: each battle gives its own.")
    return {key: value for key, value in entry.items() if key_of(key) not in places}


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".toml" and path.is_file())
    return sorted(found, key=lambda path: plain(path.stem))


def _shelved(path: Path) -> Shelved:
    try:
        return Shelved(path, parse_gang(read_text(path), str(path), path))
    except BrokenFile as broken:
        return Shelved(path, None, tuple(broken.faults))


def shelved_in(folder: Path) -> list[Shelved]:
    return [_shelved(path) for path in _files_in(folder)]


def earlier_folder(path: Path) -> Path:
    return path.parent / EARLIER / path.stem


def library() -> list[Shelved]:
    """The player's gangs, then the shipped. One that cannot be read is listed too, so it can be mended."""
    return shelved_in(own_gangs()) + shelved_in(SHIPPED)


def removed_gangs() -> list[Shelved]:
    return shelved_in(own_gangs() / REMOVED)


def find_gang(path_or_name: str | Path) -> Path:
    """A gang's file, given its path, or its file's name or its own name in the library."""
    if os.path.isfile(path_or_name):  # noqa: PTH113 (it does not raise on a name that no file could have)
        return Path(path_or_name)
    shelves = library()
    known: dict[str, Path] = {}
    names = [(each.path.stem, each.path) for each in shelves] + [(each.name, each.path) for each in shelves]
    for name, path in names:
        if not find(name, known):
            known[name] = path
    return locate(path_or_name, known, "gang")


def free_path(name: str, folder: Path | None = None) -> Path:
    """A path for a new gang, in the player's library if no folder is given. No file has it, or its stem."""
    folder = folder or own_gangs()
    taken = {plain(path.stem) for path in (*folder.glob("*"), *SHIPPED.glob("*"))}
    taken |= {plain(path.name) for path in (folder / EARLIER).glob("*")}
    first = file_name(plain(name))
    stem = first
    number = 1
    while plain(stem) in taken:
        number += 1
        stem = f"{first}-{number}"
    return folder / f"{stem}.toml"


def free_name(name: str) -> str:
    """That name or, if a gang in the library has it, a numbered one."""
    taken = [each.name for each in library()]
    return new_name(name, taken) if find(name, taken) else name


def add_gang(name: str, text: str = f"format = {FORMAT}\n\n[hq]\n") -> Path:
    """Put a new gang in the library, under its `free_name`."""
    name = free_name(name)
    path = free_path(name)
    write_whole(path, Draft(text).change((), {"name": name}).text.encode(), make_folder=True)
    return path


def remove_gang(path: Path) -> Path:
    """Take a gang of the player's out of the library. Gives the path at which it is kept."""
    return _moved(path, free_path(path.stem, own_gangs() / REMOVED))


def restore_gang(path: Path) -> Path:
    return _moved(path, free_path(path.stem))


def _moved(old: Path, new: Path) -> Path:
    """A gang's earlier versions go with it."""
    make_folder_for(new)
    try:
        if earlier_folder(old).is_dir():
            make_folder_for(earlier_folder(new))
            earlier_folder(old).rename(earlier_folder(new))
        return old.rename(new)
    except OSError as error:
        raise BadInput(f"{old} cannot be moved: {error.strerror}.") from None
