"""Players' ways of writing the kit's names, and how to tell which name a word means."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from unicodedata import normalize

from sim.words import plain

NEAR = 0.75  # how alike two names must be, apart from the words that they share
MOST_OFFERED = 3
# Letter case, punctuation, plurals and the order of words need no entry.
ALSO_CALLED = {
    "leader": "boss, gang boss",
    "juve": "juvie, juv, juvenile",
    "ganger": "gang member, gang fighter",
    "boltgun": "bolter, bolt rifle",
    "bolt pistol": "bolter pistol",
    "heavy bolter": "heavy boltgun",
    "stub gun": "stub pistol, stubber, stub, stub revolver",
    "heavy stubber": "heavy stub gun",
    "autogun": "auto rifle",
    "lasgun": "laser gun, las rifle, laser rifle",
    "laspistol": "laser pistol",
    "lascannon": "laser cannon",
    "meltagun": "melta, melter",
    "flamer": "flamethrower",
    "plasma gun": "plasma rifle",
    "heavy plasma gun": "plasma cannon, heavy plasma",
    "needle rifle": "needle sniper rifle, needler",
    "missile launcher": "rocket launcher",
    "frag grenade": "frag, fragmentation grenade",
    "krak grenade": "krak, crack grenade",
    "krak missile": "super krak missile, super krak",
    "knife": "dagger, fighting knife, combat knife, free knife",
    "massive axe": "massive weapon, two-handed axe",
    "massive sword": "two-handed sword, great sword",
    "massive club": "two-handed club, two-handed hammer, massive hammer",
    "power fist": "power glove",
    "power maul": "shock maul",
    "flak": "flak jacket, flak vest, flack",
    "man-stopper shells": "man-stopper, man-stopper rounds, man-stopper ammo",
    "bolt shells": "bolt rounds, bolt ammo, bolt",
    "dum-dums": "dum-dum bullets, dum-dum rounds, dum-dum ammo",
    "hotshot pack": "hotshot laser power pack, hotshot power pack, hotshot laser pack, hotshot las pack",
    "red-dot sight": "red-dot laser sight, red-dot laser, red-dot, laser sight",
    "telescopic sight": "telescopic, telescopic scope, scope",
    "infra-red sight": "infra-sight, IR sight",
    "infra-goggles": "infra-red goggles, IR goggles",
    "Berserk Charge": "Beserk Charge, Berserker Charge",
    "Armourer": "Armorer",
    "Infiltration": "Infiltrate, Infiltrator",
    "Hip Shooting": "Hip Shot, Hip Shooter",
}
# What a word means when it follows a gun. "Hot shot" is a pack for a lasgun, but a shotgun's own shell.
LOADS = {
    "missile launcher": {"frag": "frag missile", "krak": "krak missile"},
    "lasgun": {"hotshot": "hotshot pack"},
    "laspistol": {"hotshot": "hotshot pack"},
    "shotgun": dict.fromkeys(("solid", "solidslug", "solidshot", "solidshell", "slug"), "shotgun"),
}
LIKE_A_WEAPON = re.compile(
    r"(gun|pistol|rifle|cannon|launcher|bolter|stubber|slugger|flamer|melta|musket|blunderbuss|bow|carbine"
    r"|revolver|grenade|bomb|missile|sword|axe|blade|kni[fv]e|club|maul|hammer|spear|whip|claw|staff)s?\b",
    re.IGNORECASE,
)
LIKE_GEAR = re.compile(
    r"(sight|visor|goggle|contact|harness|shell|round|slug|shot|bullet|ammo|pack|reload|bionic|armou?r|field"
    r"|respirator|plug|grapnel|screamer|stummer|silencer|chip|pouch|scanner|booster|suspensor|repairer)s?\b",
    re.IGNORECASE,
)
_CATEGORY = re.compile(
    r"^(?:\w+ )?(?:weapons?|pistols?|gunsights?|sights?|ammo|gear|wargear|skills?"
    r"|agility|combat|ferocity|muscle|shooting|stealth|techno)(?: [-–]|:) ",
    re.IGNORECASE,
)
_IDLE = ("gang", "armour", "armor", "a", "an")  # words that add nothing to a name
_SHORT = {"hvy": "heavy", "knives": "knife"}


def squashed(words: str) -> str:
    """Only the letters and digits, so that "Las-pistol" finds laspistol."""
    return re.sub(r"[\W_]+", "", words.casefold())


def stems(name: str) -> list[str]:
    """The words that matter in a name, each in the singular."""
    words = re.findall(r"[^\W_]+", normalize("NFKC", name).casefold())
    return [_singular(_SHORT.get(word, word)) for word in words if word not in _IDLE]


def _singular(word: str) -> str:
    return word if word == "las" else re.sub("ies$", "y", word).removesuffix("s")


def _forms(name: str) -> list[str]:
    """From the strictest to the loosest."""
    words = stems(name)
    forms = [plain(name), squashed(name), "".join(words), " ".join(sorted(words))]
    return [form for form in forms if form]


class Glossary:
    """The names of one kind of kit. A scenario's own name comes before another name's spelling."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._spellings = [(name, name) for name in self.names]
        for name in self.names:
            if name in ALSO_CALLED:
                self._spellings += [(spelling, name) for spelling in ALSO_CALLED[name].split(", ")]
        self._by_form = {plain(name): name for name in self.names}
        for spelling, name in self._spellings:
            for form in _forms(spelling):
                self._by_form.setdefault(form, name)

    def find(self, word: str) -> str | None:
        """The name that a word means. It may follow its category, as in "Gunsight - Mono-sight"."""
        for form in _forms(word) + _forms(_CATEGORY.sub("", word)):
            if form in self._by_form:
                return self._by_form[form]
        return None

    def near(self, word: str) -> list[str]:
        """The names that a word may be a slip for, or a longer or shorter form of. The likeliest is first."""
        words = stems(word)
        scores = [(_likeness(words, stems(spelling)), name) for spelling, name in self._spellings]
        ranked = sorted(scores, key=lambda score: -score[0])
        return list(dict.fromkeys(name for score, name in ranked if score >= NEAR))[:MOST_OFFERED]


def _likeness(one: list[str], other: list[str]) -> float:
    """Shared words do not count, or every grenade would be like every other."""
    ours = "".join(word for word in one if word not in other)
    theirs = "".join(word for word in other if word not in one)
    if not ours or not theirs:
        return NEAR if set(one) & set(other) else 0
    matcher = SequenceMatcher(None, ours, theirs)
    return matcher.ratio() if matcher.quick_ratio() >= NEAR else 0
