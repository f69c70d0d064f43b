"""The massed battle's switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from sim.orbit.settings import OrbitRules


class _Suppression(Protocol):
    switch: Literal["on", "off"]
    extra_dice: int
    small_arms: float
    armoured_percent: int
    kept_percent: int
    penalty: int
    always_recovers: int
    recover_on: int


class _Massed(Protocol):
    double: float
    difficult: float
    keep_off: float
    low: float
    coherency: float
    stand_radius: float
    vehicle_radius: float
    soft_cover: int
    hard_cover: int
    contact: float
    combat_dice: int
    most_combat_dice: int
    always_passes: int
    break_percent: int
    psychic_range: float
    turns: int
    objective_range: float
    unit_points: int


class _Side1(Protocol):
    ship: Literal["off", "on"]
    orbit: int
    targeting: int
    communications: int
    jamming: Literal["off", "on"]


class _Side2(Protocol):
    ship: Literal["off", "on"]
    orbit: int
    targeting: int
    communications: int
    jamming: Literal["off", "on"]


class _Call(Protocol):
    target: int


class _Interference(Protocol):
    storm: int
    jamming: int
    machinery: int


class _Scatter(Protocol):
    directions: int
    die: Literal[
        "d6",
        "d2",
        "d3",
        "d4",
        "d5",
        "d7",
        "d8",
        "d9",
        "d10",
        "d11",
        "d12",
        "d13",
        "d14",
        "d15",
        "d16",
        "d17",
        "d18",
        "d19",
        "d20",
        "artillery",
    ]
    hit_faces: int


class _Wind(Protocol):
    inches: float
    bearing: float


class _Barrage(Protocol):
    radius: float
    dice: int
    to_hit: int
    save: int


class Rules(OrbitRules):
    suppression_step: Literal["counters", "firers"]
    suppression_effect: Literal["morale", "half-move"]
    suppression_lasts: Literal["this-turn", "next-turn"]
    suppression_recovery: Literal["flat", "penalised"]
    six_always_hits: Literal["off", "on"]
    hopeless_battle: Literal["ends", "plays-on"]
    channel: Literal["clear", "noisy"]
    storm: Literal["off", "on"]
    jamming: Literal["off", "on"]
    machinery: Literal["off", "on"]
    suppression: _Suppression
    massed: _Massed
    side_1: _Side1
    side_2: _Side2
    call: _Call
    interference: _Interference
    scatter: _Scatter
    wind: _Wind
    barrage: _Barrage
