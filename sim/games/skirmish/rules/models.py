"""Fighters, craft and HQ ships. All are frozen: a change makes a new one."""

from dataclasses import dataclass
from typing import Literal, Self

from sim.frozen import replace
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import JUVES, LEADERS, Profile, Skill, SupportWeapon, Weapon
from sim.games.skirmish.rules.settings import Rules
from sim.saved import saved
from sim.table.terrain import Body, Point, Spot

# "hiding" is only for the state as a side knows it, in which a hidden enemy has no place.
Whereabouts = Literal["table", "hq", "aboard", "edge", "out", "extracted", "hiding"]
Action = Literal["", "walk", "crawl", "run", "charge", "overwatch", "sat out", "boarded", "fled"]
Stage = Literal["docked", "inbound", "aloft", "overshot", "landed", "homebound", "wrecked", "lost"]

NOWHERE: Spot = (0, 0, 0)


@saved("fighter")
@dataclass(frozen=True)
class Fighter:
    name: str
    side: int
    role: str  # the name of its profile
    profile: Profile
    weapons: tuple[Weapon, ...]
    save: int | None = None
    place: Whereabouts = "hq"
    at: Spot = NOWHERE  # on the table, or at the edge where it will walk on; otherwise meaningless
    facing: float = 0
    craft: str = ""  # what it is aboard
    reinforcement: bool = False  # it came from reserve, so lifting it out is no rescue
    wounds_lost: int = 0
    flesh_wounds: int = 0
    pinned: bool = False
    down: bool = False
    broken: bool = False
    hidden: bool = False
    overwatch: bool = False
    empty: tuple[str, ...] = ()  # weapons that failed an ammo roll
    action: Action = ""  # these three last until its side's next turn
    moved: float = 0
    shot: bool = False
    just_broke: bool = False  # since its side's turn began
    armour: str = ""  # the name of what gives it its save
    skills: tuple[Trait, ...] = ()
    wargear: tuple[Trait, ...] = ()  # with anything else that it carries and that is not played
    injuries: tuple[str, ...] = ()  # its profile already allows for them
    xp: int = 0
    holding_fire: bool = False  # it passes up overwatch shots and pot shots
    webbed: bool = False
    resting: tuple[str, ...] = ()  # weapons that cannot be fired this turn, after a shot at full power
    overheated: tuple[str, ...] = ()  # and those that will rest in its next
    fired: tuple[str, ...] = ()  # the weapon of each of its shots this turn
    leap: int | None = None  # the inches that it has rolled to add to this turn's move
    may_move_on: bool = False  # it has made part of a move, and no other fighter has acted since
    over_barrier: bool = False  # it crossed one in this turn's charge
    just_hid: bool = False  # since its side's turn began

    @property
    def traits(self) -> tuple[Trait, ...]:
        return self.skills + self.wargear

    def at_start_of_turn(self) -> Self:
        """Without all that lasts only until its side's next turn."""
        return replace(
            self,
            action="",
            moved=0,
            shot=False,
            overwatch=False,
            just_broke=False,
            resting=self.overheated,
            overheated=(),
            fired=(),
            leap=None,
            may_move_on=False,
            over_barrier=False,
            just_hid=False,
        )

    @property
    def is_leader(self) -> bool:
        return self.role in LEADERS

    @property
    def is_juve(self) -> bool:
        return self.role in JUVES

    @property
    def wounds(self) -> int:
        """How many it has left."""
        return self.profile.w - self.wounds_lost

    @property
    def ws(self) -> int:
        return max(0, self.profile.ws - self.flesh_wounds)

    @property
    def bs(self) -> int:
        return max(0, self.profile.bs - self.flesh_wounds)

    @property
    def worn_out(self) -> bool:
        """Whether flesh wounds have left it with neither WS nor BS."""
        return self.flesh_wounds > 0 and self.ws == 0 and self.bs == 0

    @property
    def able(self) -> bool:
        """Whether it is on the table, and neither down nor broken."""
        return self.place == "table" and not self.down and not self.broken

    @property
    def steady(self) -> bool:
        """Whether it is able, and not pinned either."""
        return self.able and not self.pinned

    @property
    def lost(self) -> bool:
        """Whether it counts among its gang's losses."""
        return self.place == "out" or self.down

    @property
    def in_reserve(self) -> bool:
        return self.place in ("hq", "aboard", "edge")

    @property
    def guns(self) -> list[Weapon]:
        """The weapons that it can still fire. Of two alike, each runs out of ammo by itself."""
        guns = []
        empty = list(self.empty)
        for weapon in self.weapons:
            if weapon.name in empty:
                empty.remove(weapon.name)
            elif weapon.kind != "melee":
                guns.append(weapon)
        return guns


@saved("craft")
@dataclass(frozen=True)
class Craft:
    """A drop ship, a drop pod or a supply pod."""

    name: str
    side: int
    kind: Literal["ship", "pod", "supply"]
    radius: float
    height: float
    seats: int = 0
    speed: int = 1  # from here to `skills`, ships only
    armour: int = 0
    hull: int = 1
    ejector_save: int = 7
    pilot: str = ""
    ld: int = 0
    skills: tuple[Skill, ...] = ()
    stage: Stage = "docked"
    rolls: int = 0  # travel rolls made on this trip
    aim: Point | None = None  # a pod's, if chosen at the call
    at: Spot = NOWHERE  # where it stands, or where it crossed the edge
    heading: float = 0
    damage: int = 0
    just_landed: bool = False  # these two last until its side's next turn
    hot: bool = False  # a stunt modifies shots at it
    stunts: tuple[str, ...] = ()  # those of its last landing
    must_survive: bool = False  # its side loses the game with it
    borrowed: bool = False  # it stands in for a gang's wrecked ship

    @classmethod
    def stock_ship(cls, rules: Rules, name: str = "Drop ship", side: int = 0) -> Self:
        return cls(
            name,
            side,
            "ship",
            rules.ship.radius,
            rules.ship.height,
            seats=rules.ship.seats,
            speed=rules.ship.speed,
            armour=rules.ship.armour,
            hull=rules.ship.hull,
            ejector_save=rules.ship.ejector_save,
            ld=rules.pilot.ld,
        )

    @classmethod
    def stock_pod(cls, rules: Rules, name: str, side: int, kind: Literal["pod", "supply"]) -> Self:
        seats = rules.pod.seats if kind == "pod" else 0
        return cls(name, side, kind, rules.pod.radius, rules.pod.height, seats)

    @property
    def on_table(self) -> bool:
        return self.stage in ("landed", "wrecked")

    @property
    def label(self) -> str:
        return f"the wreck of {self.name}" if self.stage == "wrecked" else self.name

    def body(self, at: Spot | None = None) -> Body:
        return Body(at or self.at, self.radius, self.height, self.label)


@saved("battery")
@dataclass(frozen=True)
class Battery:
    """A support weapon on an HQ ship."""

    weapon: SupportWeapon
    empty: bool = False
    in_flight: bool = False
    rolls: int = 0
    aim: Point | None = None
    heading: float = 0  # of a strip that was aimed at the call

    @property
    def name(self) -> str:
        return self.weapon.name


@saved("hq")
@dataclass(frozen=True)
class HQ:
    name: str
    communications: int
    speed: int
    targeting: int
    armour: int
    batteries: tuple[Battery, ...] = ()
    teleporter: bool = False
    scanner: bool = True
    orbit: int = 0  # what its side's travel rolls must reach, if that is not `travel.time`

    @classmethod
    def stock(cls, rules: Rules) -> Self:
        return cls(
            "HQ ship",
            communications=rules.hq.communications,
            speed=rules.hq.speed,
            targeting=rules.hq.targeting,
            armour=rules.hq.armour,
        )


@saved("side")
@dataclass(frozen=True)
class Side:
    name: str
    hq: HQ | None
    called: bool = False  # this turn
    points: int = 0
