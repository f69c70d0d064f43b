"""Matches a roster's words to a scenario's kit, and keeps account of those that match nothing."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from itertools import islice

from sim.errors import BrokenFile, Refused
from sim.files import values
from sim.files.editing.draft import Entry
from sim.files.editing.keys import read
from sim.files.forms import Location
from sim.games.skirmish.files.imports.sheet import FIGURES, Recruit, squashed
from sim.games.skirmish.files.kit import USUAL_PROFILE, Kit, ProfileForm
from sim.words import listed, plain

MOST_CARRIED = 40
MOST_UNKNOWN = 200
_BETWEEN = re.compile(r"(?:[,;/+&|\n]|\band\b)(?![^()]*\))", re.IGNORECASE)
_COUNTED = re.compile(r"([1-9])(?: ?[x×] ?| )(.+)|(.+?) ?\(?[x×] ?([1-9])\)?", re.IGNORECASE)
_AROUND = re.compile(r"^gang | armou?r$| ?\(\d+[^)]{0,9}\)$", re.IGNORECASE)


@dataclass
class Unknown:
    what: str
    word: str
    near: list[str]
    recruits: list[Recruit] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str]:
        return self.what, plain(self.word)

    @property
    def otherwise(self) -> str:
        return f"Taken as {USUAL_PROFILE}" if self.what == "profile" else "Left out"

    @property
    def who(self) -> str:
        who = list(dict.fromkeys(f"{each.name} (row {each.row})" for each in self.recruits))
        return listed([*who[:3], f"{len(who) - 3} more"] if len(who) > 4 else who)

    @property
    def question(self) -> str:
        hint = f" Did you mean {listed(self.near, 'or')}?" if self.near else ""
        return f"No {self.what} is called {values.shown(self.word)}.{hint}"


class Stores:
    """`meant` gives the kit's name for an `Unknown`, by its key."""

    def __init__(self, kit: Kit, place: Location, meant: Mapping[tuple[str, str], str]) -> None:
        self.kit = kit
        self.place = place
        self.meant = meant
        self.unknown: dict[tuple[str, str], Unknown] = {}
        self.names: dict[str, Collection[str]] = {
            "profile": kit.profiles,
            "weapon": kit.weapons,
            "armour": kit.armour,
        }
        self._loose = {
            what: {form(name): name for form in (squashed, plain) for name in names}
            for what, names in self.names.items()
        }

    def equip(self, recruit: Recruit) -> Entry:
        """A recruit as a fighter of a scenario file."""
        role = self._look_up(recruit, "profile", recruit.type) if recruit.type else None
        role = role or USUAL_PROFILE
        weapons, armour = self._carried(recruit)
        usual = asdict(self.kit.profiles[role])
        figures = usual | recruit.figures | self._advanced(recruit, role)
        fighter: Entry = {"name": recruit.name, "profile": role}
        fighter |= {key: figures[key] for key in FIGURES if figures[key] != usual[key]}
        if weapons:
            fighter["weapons"] = weapons
        if armour:
            fighter["armour"] = armour
        return fighter

    def _carried(self, recruit: Recruit) -> tuple[list[str], str | None]:
        """A recruit's weapons and armour. Armour with no cell of its own may be listed among the weapons."""
        words = list(islice(self._items(recruit.weapons), MOST_CARRIED + 1))
        if len(words) > MOST_CARRIED:
            raise self._fault(recruit, f"A fighter carries at most {MOST_CARRIED} things.")
        weapons = []
        armour = None
        for word in words:
            if not armour and not recruit.armour and not self._known("weapon", word):
                armour = self._known("armour", word)
                if armour:
                    continue
            if weapon := self._look_up(recruit, "weapon", word):
                weapons.append(weapon)
        if recruit.armour:
            save = recruit.armour.rstrip("+")
            by_save = (name for name, each in self.kit.armour.items() if str(each) == save)
            armour = next(by_save, None) or self._look_up(recruit, "armour", recruit.armour)
        return weapons, armour

    def _advanced(self, recruit: Recruit, role: str) -> dict[str, float]:
        """The figures that the recruit's advances change, added to those of its profile."""
        figures = {}
        for key, advance in recruit.advances.items():
            usual = getattr(self.kit.profiles[role], key)
            try:
                figures[key] = read(ProfileForm, key, usual + advance)
            except Refused as fault:
                sum_of = f"{key.upper()}: The {role} profile has {usual:g}, and this is {advance:+g}."
                raise self._fault(recruit, f"{sum_of} {fault}") from None
        return figures

    def _known(self, what: str, word: str) -> str | None:
        """The kit's name for a word, allowing for its punctuation and a plural."""
        stem = squashed(_AROUND.sub("", word))
        singulars = [stem.removesuffix("s"), re.sub("ies$", "y", stem), re.sub("ves$", "fe", stem)]
        for form in [plain(word), squashed(word), stem, *singulars]:
            if form in self._loose[what]:
                return self._loose[what][form]
        return None

    def _look_up(self, recruit: Recruit, what: str, word: str) -> str | None:
        if found := self._known(what, word):
            return found
        word = " ".join("".join(c if c.isprintable() else " " for c in word[: values.LONGEST_NAME]).split())
        key = (what, plain(word))
        if key not in self.unknown:
            if len(self.unknown) == MOST_UNKNOWN:
                raise self._fault(recruit, f"More than {MOST_UNKNOWN} words are not names of any kit.")
            names = self.names[what]
            near = get_close_matches(word.casefold(), names, n=3, cutoff=0.5)
            self.unknown[key] = Unknown(what, word, near or ([] if what == "weapon" else list(names)[:4]))
        self.unknown[key].recruits.append(recruit)
        return self.meant.get(key)

    def _items(self, cells: list[str]) -> Iterator[str]:
        for cell in cells:
            for word in [cell] if self._known("weapon", cell) else _BETWEEN.split(cell):
                word = " ".join(word.split()).strip(" .[]'\"")
                many = _COUNTED.fullmatch(word)
                if many and not self._known("weapon", word):
                    yield from [many[2] or many[3]] * int(many[1] or many[4])
                elif word:
                    yield word

    def _fault(self, recruit: Recruit, fault: str) -> BrokenFile:
        return BrokenFile([f"{self.place.where}: row {recruit.row}: {fault}"])
