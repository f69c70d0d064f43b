"""The skirmish's switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from sim.orbit.settings import OrbitRules


class _Call(Protocol):
    target: int


class _Hq(Protocol):
    communications: int
    speed: int
    targeting: int
    armour: int


class _Interference(Protocol):
    storm: int
    jamming: int
    machinery: int
    pinned: int
    roof: int


class _Travel(Protocol):
    time: int


class _Ship(Protocol):
    speed: int
    radius: float
    height: float
    armour: int
    hull: int
    ejector_save: int
    seats: int


class _PushIt(Protocol):
    speed: int


class _Landing(Protocol):
    step: float
    deviation_dice: int
    damage_modifier: int
    mishap_above: int
    crash_on: int
    reach: float


class _Pilot(Protocol):
    ld: int


class _Ace(Protocol):
    modifier: int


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


class _Crash(Protocol):
    strength: int


class _TouchAndGo(Protocol):
    modifier: int
    lifts_off: Literal["on", "off"]


class _HotAndHeavy(Protocol):
    modifier: int
    to_hit: int


class _PrecisePlacement(Protocol):
    modifier: int
    precise: Literal["on", "off"]


class _NiftyFlying(Protocol):
    modifier: int
    under_cover: Literal["on", "off"]


class _Blast(Protocol):
    level: float
    partial: int


class _HqDamage(Protocol):
    loss: int
    communications: int
    targeting: int


class _Pod(Protocol):
    deviation: int
    radius: float
    height: float
    seats: int


class _Teleport(Protocol):
    fighters: int
    deviation: int


class _Sweep(Protocol):
    radius: float


class _Deployment(Protocol):
    reserves: Literal["free", "fixed"]
    depth: float


class _Sight(Protocol):
    full_cover_below: float


class _Fighter(Protocol):
    radius: float
    height: float


class _Move(Protocol):
    step: float
    difficult: float
    run_factor: float
    run_stop: float
    charge_beyond: float
    safe_jump: float


class _Overwatch(Protocol):
    fleeting: int


class _Evasive(Protocol):
    to_hit: int


class _Fall(Protocol):
    edge: float
    heavy: float
    fatal: float


class _Shooting(Protocol):
    arc: int
    easiest: int
    second_die: int
    hardest: int
    hit_base: int
    partial_cover: int
    full_cover: int
    fast_target: int
    fast_move: float
    large_target: int
    wound_best: int
    wound_worst: int
    wound_even: int
    wound_limit: int
    share_within: float
    blast_step: float
    blast_die: int
    blast_limit: float
    ammo_fails: int
    ammo_on: int
    explodes_strength: int


class _Carapace(Protocol):
    divisor: int


class _Flak(Protocol):
    blast_save: int


class _Throw(Protocol):
    base: float
    per_strength: float
    furthest: float
    scatter: float


class _Initiative(Protocol):
    always_fails: int


class _Pinning(Protocol):
    friend: float


class _Injury(Protocol):
    flesh: int
    out: int
    crawl: float
    high_impact: int


class _Nerve(Protocol):
    friend: float
    leader: float
    flee_dice: int


class _Bottle(Protocol):
    percent: int
    first_turn: int
    ahead: Literal["tests", "stands"]


class _Melee(Protocol):
    charge: int
    higher: int
    heavy: int
    barrier: int
    broken_ws: int
    clumsy_fumble: int
    several_dice: int
    several_score: int
    most_parries: int
    head_butt: int
    follow_up: float


class _Victory(Protocol):
    turns: int
    hopeless: Literal["plays-on", "ends"]


class _PostGame(Protocol):
    out_on: int
    old_wound: int
    first_up_to: int
    recruits: int
    crew_ld: int
    borrowed_damage: int


class _Serious(Protocol):
    dead: int
    multiple: int
    chest: int
    leg: int
    arm: int
    head: int
    eye: int
    deafened: int
    shock: int
    hand: int
    old_wound: int
    recovery: int
    captured: int
    unmarked: int
    scars: int
    loss: int
    lowest: int


class _Experience(Protocol):
    ganger: int
    veteran: int
    hit: int
    winner: int
    promotion: int


class _Levels(Protocol):
    start: int
    first_step: int
    first_end: int
    second_step: int
    second_end: int
    third_step: int
    third_end: int
    last_step: int
    last_end: int


class _Highest(Protocol):
    m: int
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int


class Rules(OrbitRules):
    channel: Literal["clear", "noisy"]
    storm: Literal["off", "on"]
    jamming: Literal["off", "on"]
    machinery: Literal["off", "on"]
    landing_scatter: Literal["leadership", "fixed"]
    obstructed_landing: Literal["nearest", "crash"]
    pot_shots_at: Literal["lz", "touchdown"]
    crash_damage: Literal["both", "ship", "aboard"]
    precise_tie: Literal["ordinary", "on-target", "fail"]
    aim_at: Literal["arrival", "call"]
    turn_to_face: Literal["on", "off"]
    blast_walls: Literal["shelter", "ignore"]
    surplus_wounds: Literal["roll", "lost"]
    call: _Call
    hq: _Hq
    interference: _Interference
    travel: _Travel
    ship: _Ship
    push_it: _PushIt
    landing: _Landing
    pilot: _Pilot
    ace: _Ace
    scatter: _Scatter
    wind: _Wind
    crash: _Crash
    touch_and_go: _TouchAndGo
    hot_and_heavy: _HotAndHeavy
    precise_placement: _PrecisePlacement
    nifty_flying: _NiftyFlying
    blast: _Blast
    hq_damage: _HqDamage
    pod: _Pod
    teleport: _Teleport
    sweep: _Sweep
    deployment: _Deployment
    sight: _Sight
    fighter: _Fighter
    move: _Move
    overwatch: _Overwatch
    evasive: _Evasive
    fall: _Fall
    shooting: _Shooting
    carapace: _Carapace
    flak: _Flak
    throw: _Throw
    initiative: _Initiative
    pinning: _Pinning
    injury: _Injury
    nerve: _Nerve
    bottle: _Bottle
    melee: _Melee
    victory: _Victory
    post_game: _PostGame
    serious: _Serious
    experience: _Experience
    levels: _Levels
    highest: _Highest
