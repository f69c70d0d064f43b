"""A roster's word that names nothing in the kit, and what a player may say that it means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sim.errors import BrokenFile
from sim.files import values
from sim.games.skirmish.files.imports.recruits import Recruit
from sim.games.skirmish.files.kit import USUAL_PROFILE
from sim.words import listed, plain

NEW = "new"  # add it as a new weapon
CARD = "card"  # keep it on the card, not played
# A new weapon starts with the figures of the first of these whose pattern its name has.
PATTERNS = {
    "autopistol": r"pistol|revolver",
    "frag grenade": r"(grenade|bomb)s?$",
    "club": r"sword|axe|blade|knife|club|maul|hammer|spear|whip|claw|staff|fist|chain",
    "autogun": r"",
}

Meant = Mapping[str, str]  # from an unknown word's key to a name in the kit, NEW or CARD


@dataclass
class Unknown:
    what: str  # profile, weapon, armour, wargear or skill
    word: str
    near: list[str]
    recruits: list[Recruit] = field(default_factory=list)
    needed: bool = False  # it is unanswered, and a fighter has none of his weapons without it

    @property
    def key(self) -> str:
        return plain(self.word)

    @property
    def in_doubt(self) -> bool:
        """Other wargear and skills are simply not played."""
        return bool(self.near) or self.what in ("profile", "weapon", "armour")

    @property
    def pattern(self) -> str:
        """The stock weapon that it would start as, if added as a new one."""
        return next(name for name, signs in PATTERNS.items() if re.search(signs, self.word.casefold()))

    @property
    def otherwise(self) -> str:
        return f"Played as a {USUAL_PROFILE}" if self.what == "profile" else "Kept on the card, not played,"

    @property
    def who(self) -> str:
        who = list(dict.fromkeys(f"{each.name} ({each.where})" for each in self.recruits))
        return listed([*who[:3], f"{len(who) - 3} more"] if len(who) > 4 else who)

    @property
    def question(self) -> str:
        hint = f" Did you mean {listed(self.near, 'or')}?" if self.near else ""
        return f"No {self.what} is called {values.shown(self.word)}.{hint}"


def refuse_unanswered(unknown: Iterable[Unknown], label: str) -> None:
    """Stops an import that has no window to ask in, and says how to answer on the command line."""
    faults = []
    for each in unknown:
        if each.needed:
            flags = [f'--means "{each.word}={name}"' for name in each.near]
            flags.append(f'--means "{each.word}={NEW}" to add it as a new weapon')
            flags.append(f'--means "{each.word}={CARD}" to keep it on the card, not played')
            faults.append(
                f"{label}: {each.who} would have none of the weapons listed. {each.question} "
                f"Give `hotlz import` {listed(flags, 'or')}."
            )
    if faults:
        raise BrokenFile(faults)
