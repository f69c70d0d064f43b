"""Matches a roster's words to a kit, and keeps account of those that match nothing."""

import re
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches

from sim.errors import BadInput, BrokenFile, Refused
from sim.files import values
from sim.files.editing.draft import Entry
from sim.files.editing.keys import read
from sim.files.editing.statements import Address
from sim.games.skirmish.files.imports.made import as_name
from sim.games.skirmish.files.imports.phrases import Phrase, entries, phrases
from sim.games.skirmish.files.imports.recruits import FIGURES, Recruit, Roster
from sim.games.skirmish.files.imports.spellings import LIKE_A_WEAPON, LIKE_GEAR, LOADS, Glossary, stems
from sim.games.skirmish.files.imports.unknown import CARD, NEW, Meant, Unknown
from sim.games.skirmish.files.kit import USUAL_PROFILE, Kit, ProfileForm, stock_kit
from sim.games.skirmish.files.traits import MISSPELT
from sim.words import find, plain

MOST_CARRIED = 40
MOST_UNKNOWN = 200
THINGS = ("weapon", "armour", "wargear")
NEW_WEAPON_KEYS = ("kind", "range", "to_hit", "strength", "save", "ammo", "radius")


@dataclass
class Card:
    """What one recruit has been given so far."""

    recruit: Recruit
    weapons: list[str] = field(default_factory=list)
    armour: str = ""
    wargear: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    injuries: list[str] = field(default_factory=list)
    gun: str = ""  # the last one listed that takes loads
    missed: list[Unknown] = field(default_factory=list)  # weapons that nobody has answered for


class Stores:
    """Equips a whole roster. `fighters` and `declared` are what its file must then hold.

    With `own_profiles`, an unknown type becomes a profile of that name. Without, it is taken as the usual.
    """

    def __init__(self, roster: Roster, kit: Kit, meant: Meant, own_profiles: bool = False) -> None:
        self.roster = roster
        self.kit = kit
        self.meant = meant
        self.own_profiles = own_profiles
        self.glossaries = {
            "profile": Glossary(kit.profiles),
            "weapon": Glossary(kit.weapons),
            "armour": Glossary(kit.armour),
            "wargear": Glossary(kit.wargear),
            "skill": Glossary(kit.skills),
        }
        self.declared: dict[Address, Entry] = {}  # by kind and name
        self.notes: list[str] = []
        self._unknown: dict[str, Unknown] = {}
        self.fighters = [self._equip(recruit) for recruit in roster.recruits]
        self.unknown = list(self._unknown.values())

    def doubts(self) -> list[Unknown]:
        """The unknown words that a player should hear of, and has not answered for."""
        return [each for each in self.unknown if each.in_doubt and each.key not in self.meant]

    def remarks(self, recruit: Recruit) -> list[str]:
        theirs = [each for each in self.doubts() if recruit in each.recruits and each.what != "skill"]
        return [f"{each.question} {each.otherwise} for {recruit.name}." for each in theirs]

    def _equip(self, recruit: Recruit) -> Entry:
        card = self._card(recruit)
        role = self._role(recruit)
        usual = asdict(self.kit.profiles.get(role) or self.kit.profiles[USUAL_PROFILE])
        figures = usual | recruit.figures | self._advanced(recruit, role, usual)
        fighter: Entry = {"name": recruit.name, "profile": role}
        fighter |= {key: figures[key] for key in FIGURES if figures[key] != usual[key]}
        for key in "weapons", "armour", "skills", "wargear", "injuries":
            if given := getattr(card, key):
                fighter[key] = given
        if recruit.xp:
            fighter["xp"] = recruit.xp
        return fighter

    def _role(self, recruit: Recruit) -> str:
        if not recruit.type:
            return USUAL_PROFILE
        glossary = self.glossaries["profile"]
        if known := glossary.find(recruit.type) or glossary.find(recruit.type.partition("(")[0]):
            return known
        unknown = self._note(recruit, "profile", recruit.type)
        if answer := self._answer(unknown, ("profile",)):
            return answer[1]
        if not self.own_profiles:
            return USUAL_PROFILE
        self.declared["profile", unknown.word] = {}
        return unknown.word

    def _advanced(self, recruit: Recruit, role: str, usual: dict[str, float]) -> dict[str, float]:
        """The figures that the recruit's advances change, added to those of its profile."""
        figures = {}
        for key, advance in recruit.advances.items():
            try:
                figures[key] = read(ProfileForm, key, usual[key] + advance)
            except Refused as fault:
                sum_of = f"{key.upper()}: The {role} profile has {usual[key]:g}, and this is {advance:+g}."
                raise self._fault(recruit, f"{sum_of} {fault}") from None
        return figures

    def _card(self, recruit: Recruit) -> Card:
        card = Card(recruit)
        for column, cell in [("armour", recruit.armour), *recruit.listed]:
            if column == "injuries":
                card.injuries += [as_name(each, values.LONGEST_NAME) for each in entries(cell)]
            elif column == "skills":
                for phrase in phrases(cell, self.glossaries["skill"].find, self.kit.skills):
                    self._teach(card, phrase)
            elif column == "armour" and re.fullmatch(r"\d\+?", cell):
                by_save = (name for name, save in self.kit.armour.items() if save == int(cell[0]))
                self._issue(card, Phrase(next(by_save, f"{cell[0]}+ save")), column)
            else:
                for phrase in phrases(cell, self._thing, [*self.kit.weapons, *self.kit.wargear]):
                    self._issue(card, phrase, column)
        if max(map(len, (card.weapons, card.wargear, card.skills, card.injuries))) > MOST_CARRIED:
            raise self._fault(recruit, f"A fighter has at most {MOST_CARRIED} things of a kind.")
        if not card.weapons:
            for unknown in card.missed:
                unknown.needed = True
        return card

    def _teach(self, card: Card, phrase: Phrase) -> None:
        skill = self.glossaries["skill"].find(phrase.name)
        if skill is None:
            unknown = self._note(card.recruit, "skill", phrase.name)
            answer = self._answer(unknown, ("skill",))
            skill = answer[1] if answer else self._unplayed("skill", unknown.word)
        card.skills.append(skill)
        if phrase.extras:
            aside = values.shown(", ".join(phrase.extras))
            self.notes.append(f"{card.recruit.name} has {skill}, and {aside} after it is not used.")

    def _thing(self, word: str) -> tuple[str, str] | None:
        """The kind and name of a thing that is carried."""
        for what in THINGS:
            if name := self.glossaries[what].find(word):
                return what, name
        return None

    def _issue(self, card: Card, phrase: Phrase, column: str) -> None:
        """Gives a recruit a thing and its extras. One that is not known stays on the card."""
        word = phrase.name
        load = self._load(card, word)
        if load == card.gun:  # it is what the gun fires anyway
            return
        thing = self._thing(load or word)
        if thing is None:
            unknown = self._note(card.recruit, self._kind_of(word, column), word)
            thing = self._answer(unknown, THINGS) or ("wargear", self._unplayed("wargear", unknown.word))
            if unknown.what == "weapon" and unknown.key not in self.meant:
                card.missed.append(unknown)
        self._give(card, *thing, phrase.many)
        for extra in phrase.extras:
            known = self._load(card, extra) or self._thing(extra)
            self._issue(card, Phrase(extra if known else f"{extra} ({thing[1]})"), "extra")

    def _load(self, card: Card, word: str) -> str | None:
        """What a bare word such as "frag" means for this recruit."""
        gun = card.gun
        if not gun and any("missile" in cell.casefold() for _, cell in card.recruit.listed):
            gun = "missile launcher"
        return LOADS.get(gun, {}).get("".join(stems(word)))

    def _give(self, card: Card, what: str, name: str, many: int) -> None:
        weapon = self.kit.weapons.get(name) if what == "weapon" else None
        if weapon and weapon.launched_as:  # a supply of them, however many are listed
            if name not in card.weapons:
                card.weapons.append(name)
        elif what == "weapon":
            card.weapons += [name] * many
            if weapon and (weapon.launches or weapon.modes):
                card.gun = name
        elif what == "wargear":
            card.wargear += [name] * many
        elif card.armour in ("", name):
            card.armour = name
        else:
            card.wargear.append(self._unplayed("wargear", as_name(f"spare {name} armour")))

    def _kind_of(self, word: str, column: str) -> str:
        """What an unknown thing probably is."""
        if column == "armour":
            return "armour"
        if column == "extra" or LIKE_GEAR.search(word):
            return "wargear"
        if column == "weapons" or LIKE_A_WEAPON.search(word):
            return "weapon"
        return "weapon" if self.glossaries["weapon"].near(word[: values.LONGEST_NAME]) else "wargear"

    def _note(self, recruit: Recruit, what: str, word: str) -> Unknown:
        word = as_name(word, values.LONGEST_NAME)
        key = f"{what} {plain(word)}"
        if key not in self._unknown:
            if len(self._unknown) == MOST_UNKNOWN:
                raise self._fault(recruit, f"More than {MOST_UNKNOWN} words are not names of any kit.")
            self._unknown[key] = Unknown(what, word, self.glossaries[what].near(word))
        self._unknown[key].recruits.append(recruit)
        return self._unknown[key]

    def _answer(self, unknown: Unknown, kinds: tuple[str, ...]) -> tuple[str, str] | None:
        """The kind and name that the player has said a word means."""
        answer = self.meant.get(unknown.key, CARD)
        if answer == CARD:
            return None
        if answer == NEW and "weapon" in kinds:
            self._add_weapon(unknown)
            return "weapon", unknown.word
        for what in kinds:
            if name := self.glossaries[what].find(answer):
                return what, name
        fault = values.unknown(unknown.what, answer, self.glossaries[unknown.what].names)
        raise BadInput(f"{values.shown(unknown.word)} cannot mean that. {fault}")

    def _add_weapon(self, unknown: Unknown) -> None:
        if ("weapon", unknown.word) in self.declared:
            return
        pattern = stock_kit().weapons[unknown.pattern]
        figures = {key: getattr(pattern, key) for key in NEW_WEAPON_KEYS}
        if pattern.kind == "melee":
            figures = {"kind": pattern.kind}
        self.declared["weapon", unknown.word] = {
            key: value for key, value in figures.items() if value and value != (0, 0)
        }
        self.notes.append(
            f"{unknown.word} is a new weapon, with the figures of the {pattern.name}. "
            "Give it its own, in the editor or the file."
        )

    def _unplayed(self, what: str, word: str) -> str:
        """A file's reader would take an undeclared name that is very like a known one for a slip."""
        known = self.glossaries[what].names
        like = get_close_matches(plain(word), map(plain, known), cutoff=MISSPELT)
        if like and not find(word, known):
            self.declared[what, word] = {"played": False}
        return word

    def _fault(self, recruit: Recruit, fault: str) -> BrokenFile:
        return BrokenFile([f"{self.roster.path}: {recruit.where}: {fault}"])
