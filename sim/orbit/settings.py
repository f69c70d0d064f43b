"""Comms, targeting and scatter: their switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from sim.engine.rulebook import Rulebook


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


class OrbitRules(Rulebook):
    channel: Literal["clear", "noisy"]
    storm: Literal["off", "on"]
    jamming: Literal["off", "on"]
    machinery: Literal["off", "on"]
    call: _Call
    interference: _Interference
    scatter: _Scatter
    wind: _Wind
