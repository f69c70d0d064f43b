"""Ships, what stands on the surface, and the stock ones."""

import tomllib
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, get_args

from sim.games.fleet.rules.settings import Rules
from sim.saved import saved
from sim.shipped import ASSETS

# The two steps below 1 SU
ATMOSPHERE = 0
SURFACE = -1

SYSTEMS = ("engines", "weapons", "jump drive", "screens", "sensors", "communications")  # in a d6's order
FRAME = "frame"  # what is damaged in a ship that is shaken
DRIVE = "jump drive"
Quality = Literal["average", "good", "elite"]
QUALITIES = get_args(Quality)
SiteKind = Literal["battery", "troops", "person", "city"]


@saved("fleet.side")
@dataclass(frozen=True)
class Side:
    name: str


@saved("fleet.design")
@dataclass(frozen=True)
class Design:
    name: str
    size: int  # its class
    hull: int
    ac: int
    move: int
    dice: int
    crew: int
    wings: int = 0
    fighters: int = 1  # more than one makes it a wing
    jumps: bool = True
    tools: bool = True


class Crew(NamedTuple):
    """All that a check asks about the ship that makes it."""

    size: int  # the ship's class
    quality: Quality
    wounded: bool  # its captain


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str
    side: int
    fired: bool = False  # this round


@saved("fleet.ship")
@dataclass(frozen=True, kw_only=True)
class Ship(Model):
    design: Design
    su: int
    station: int  # where it starts a battle
    hull: int
    crew: int
    fighters: int = 1
    wings: int = 0  # still aboard
    quality: Quality = "average"
    captain: str = ""
    wingmen: tuple[str, ...] = ()  # those with names
    stage: Literal["present", "waiting", "jumped", "destroyed"] = "present"
    # Harm
    damaged: tuple[str, ...] = ()
    wounded: bool = False
    drive: Literal["sound", "jury-rigged", "burnt out"] = "sound"
    prize: bool = False  # whether it has changed sides
    # Power, and standing orders
    off: bool = False
    waking: bool = False
    jumping: bool = False
    launching: bool = True
    # Ties to other ships
    held_by: str = ""
    docked: bool = False  # inside its holder
    allowed: bool = False  # to power up, by its holder
    boarding: str = ""
    cutting: int = 0  # rounds until its party is in
    # This round
    piloted: bool = False
    rammed: bool = False
    engaged: bool = False
    # In a refit
    weeks: int = 0
    at_yard: bool = False

    @classmethod
    def new(cls, name: str, side: int, design: Design, su: int) -> Self:
        """An undamaged ship with a full crew."""
        return cls(
            name=name,
            side=side,
            design=design,
            su=su,
            station=su,
            hull=design.hull,
            crew=design.crew,
            fighters=design.fighters,
            wings=design.wings,
        )

    @property
    def size(self) -> int:
        return self.design.size

    @property
    def company(self) -> Crew:
        return Crew(self.size, self.quality, self.wounded)

    @property
    def first_side(self) -> int:
        """The side that it began the game on."""
        return 1 - self.side if self.prize else self.side

    @property
    def hands(self) -> int:
        """Everyone aboard. A wing that has a crew has at least a pilot in each fighter."""
        return max(self.crew, self.fighters) if self.crew else 0

    @property
    def full_hands(self) -> int:
        return max(self.design.crew, self.fighters)

    @property
    def resists(self) -> bool:
        """Whether anyone aboard will fight boarders."""
        return bool(self.crew) and not self.off

    @property
    def defenders(self) -> int:
        return self.hands if self.resists else 0

    @property
    def dead(self) -> bool:
        """Whether it is dead in the water."""
        return self.off or not self.crew or "engines" in self.damaged

    @property
    def exposed(self) -> bool:
        """Whether it is out where others can reach it."""
        return self.stage == "present" and not self.docked

    @property
    def powered(self) -> bool:
        return self.stage == "present" and not self.dead

    @property
    def shaken(self) -> bool:
        return FRAME in self.damaged

    @property
    def fighter_hull(self) -> int:
        return self.design.hull // self.design.fighters

    @property
    def full_hull(self) -> int:
        return self.design.hull - self.fighter_hull * (self.design.fighters - self.fighters)

    def fighters_at(self, hull: int) -> int:
        """The most fighters that it can have with that hull. Any ship but a wing counts as one."""
        return min(self.design.fighters, hull // self.fighter_hull + 1)


@saved("fleet.site")
@dataclass(frozen=True, kw_only=True)
class Site(Model):
    """Something on the surface. A city's strength is the people still in it."""

    kind: SiteKind
    strength: int
    full: int
    ac: int
    aim: int = 0
    dice: int = 0
    saved: int = 0

    @property
    def su(self) -> int:
        return SURFACE

    @property
    def exposed(self) -> bool:
        return self.strength > 0

    @property
    def dead(self) -> int:
        """How many of a city's people have been killed."""
        return self.full - self.strength - self.saved


def level(su: int) -> str:
    """The name of a row of the map."""
    return {SURFACE: "the surface", ATMOSPHERE: "the atmosphere"}.get(su) or f"{su} SU"


STOCK_RULES = Rules.read(ASSETS / "rules" / "fleet.toml")
_STOCK = tomllib.loads((ASSETS / "rules" / "fleet-ships.toml").read_text("utf-8"))
DESIGNS = {name: Design(name, **entry) for name, entry in _STOCK["type"].items()}
SITES: dict[SiteKind, dict[str, int]] = _STOCK["surface"]
