"""Small skirmishes for tests, scripted play, and a player who gives random legal commands."""

from dataclasses import dataclass, replace
from itertools import combinations

from sim.dice.sources import Scripted
from sim.engine.game import Begin
from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.rules.calling.calls import CallCraft, requests
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, Passengers, TakeOff, Unload
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.games.skirmish.rules.models import HQ, Battery, Craft, Fighter, Side
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.jumping import Jump
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.referee import Change, PlaceModel, adjustable
from sim.games.skirmish.rules.scenario import Objective, Scenario
from sim.games.skirmish.rules.shooting.aiming import could_share, legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.rules.turn.deployment import Deploy, deployment_zone
from sim.games.skirmish.rules.turn.turn import Acting, Done, StartTurn
from sim.table.standing import floors, footing, overlap
from sim.table.table import Table

KIT = stock_kit()


def red(name, *at, role="ganger", weapons=("autogun",), side=0, **changes):
    """A fighter of the first side, facing north. With no position, it waits on the HQ ship."""
    arms = tuple(KIT.weapons.get(each, each) for each in (*weapons, "knife"))
    where = {"place": "table", "at": (*at, 0)[:3]} if at else {"reinforcement": True}
    if "craft" in changes:
        where["place"] = "aboard"
    return replace(Fighter(name, side, role, KIT.profiles[role], arms), **where | changes)


def blue(name, *at, facing=180, **changes):
    """A fighter of the second side, facing south."""
    return red(name, *at, side=1, facing=facing, **changes)


def ship(*at, name="Ship", side=0, **changes):
    where = {"stage": "landed", "at": (*at, 0)[:3]} if at else {}
    return replace(Craft.stock_ship(STOCK_RULES, name, side), **where | changes)


def pod(kind="pod", **changes):
    return replace(Craft.stock_pod(STOCK_RULES, "Pod", 0, kind), **changes)


@dataclass(frozen=True)
class Held(Acting):
    """A phase that never passes by itself, so that a test sees one command and no more."""

    def waits(self, state):
        return True


def game(*things, phase="movement", options=(), rules=STOCK_RULES, objective=None, **table):
    """Models and pieces on a 48×48 table, in the first side's first turn. A ship aloft awaits its LZ."""
    rules = rules.changed(dict(options))
    hq = replace(
        HQ.stock(rules), batteries=tuple(map(Battery, KIT.support_weapons.values())), teleporter=True
    )
    craft = tuple(each for each in things if isinstance(each, Craft))
    scenario = Scenario(
        name="Test",
        table=Table(48, 48, tuple(each for each in things if not isinstance(each, Fighter | Craft)), **table),
        rules=rules,
        sides=(Side("Red", hq), Side("Blue", hq)),
        fighters=tuple(each for each in things if isinstance(each, Fighter)),
        craft=craft,
        objective=objective or Objective(),
    )
    aloft = (ChooseLZ(each.name) for each in craft if each.stage == "aloft" and each.kind == "ship")
    return replace(Skirmish.of(scenario), turn=1, stack=(*aloft, Held(phase)))


def play(state, command, *faces, bearings=()):
    """Apply a command with exactly these dice: one more roll, or one fewer, fails the test."""
    dice = Scripted(faces, bearings)
    outcome = SKIRMISH.apply(state, command, dice)
    assert (dice.faces_left, dice.bearings_left) == ([], []), "dice were left over"
    check_state(outcome.state)
    check_events(outcome.state, outcome.events)
    return outcome


def resolve(state, step, *faces, bearings=()):
    return play(replace(state, stack=(step, *state.stack)), Begin(), *faces, bearings=bearings)


def next_turn(state, *faces, side=0, bearings=()):
    """Skip to the start of a side's next turn, and play up to its first decision."""
    return resolve(replace(state, stack=()), StartTurn(side), *faces, bearings=bearings)


def in_phase(state, name, side=0):
    return replace(state, side=side, stack=(Held(name),))


def events(outcome, kind):
    """The events of one type, or under one rule."""
    return [e for e in outcome.events if (e.rule == kind if isinstance(kind, str) else isinstance(e, kind))]


def only(outcome, kind):
    (event,) = events(outcome, kind)
    return event


def verdicts(outcome):
    return [event.line.verdict for event in outcome.events if event.line.title]


def check_events(state, happened):
    for event in happened:
        assert event.rule in state.rules.rules
        if event.roll and event.roll.passed is not None:
            assert (event.roll.chance > 0) if event.roll.passed else (event.roll.chance < 1), event


def check_state(state):
    """What must hold at every decision of every game."""
    assert list(state.fighters) == [each.name for each in state.scenario.fighters]
    for one, other in combinations(state.bodies(), 2):
        assert not overlap(one, other), (one, other)
    for fighter in state.fighters.values():
        assert (fighter.place == "aboard") == bool(fighter.craft), fighter
        assert not (fighter.down and fighter.pinned), fighter
        if fighter.place == "table" and ladder_under(state, fighter):
            assert state.in_contact(fighter), fighter
            assert not fighter.down, fighter
        elif fighter.place == "table":
            assert footing(state.table, state.body(fighter), state.rules.move.step) is None, fighter
    for craft in state.craft.values():
        assert len(state.aboard(craft.name)) <= (0 if craft.stage in ("wrecked", "lost") else craft.seats)
        # Under the other ruling a ship comes to rest in whatever it hit.
        if craft.on_table and state.rules.obstructed_landing == "nearest":
            assert footing(state.table, craft.body(), state.rules.landing.step) is None, craft


def random_command(state, rng, referee=0.0):
    """A legal command of any kind. `referee` is how often to try a referee's ruling first."""
    tries = _rulings(state, rng) if rng.random() < referee else []
    tries += _choices(state, rng)
    for command in tries:
        if command.refusal(state) is None:
            return command
    raise AssertionError(f"No command is legal at {state.decision}")


def _spot(state, rng, near=None, within=0):
    table = state.table
    if near:
        point = near[0] + rng.uniform(-within, within), near[1] + rng.uniform(-within, within)
    else:
        point = rng.uniform(0, table.width), rng.uniform(0, table.depth)
    return *point, rng.choice([floor.height for floor in floors(table, point)] or [0])


def _aim(state, rng):
    """Often at a model, so that things are hit and landed on."""
    bodies = state.bodies()
    return rng.choice(bodies).at[:2] if bodies and rng.random() < 0.6 else _spot(state, rng)[:2]


def _choices(state, rng):
    decision = state.decision
    if isinstance(decision, ChooseLZ):
        stunts = tuple(each for each in list(stunts_of(state.rules)) if rng.random() < 0.5)
        clear = room_for(state, state.craft[decision.ship]).nearest(_aim(state, rng))
        return [Land(_spot(state, rng), stunts), Land(clear, stunts, rng.uniform(0, 360))]
    if isinstance(decision, ChooseAim):
        return [Aim(_aim(state, rng))]
    tries = []
    for craft in state.fleet(state.side):
        tries += [Board(each.name, craft.name) for each in state.deployed(state.side) if rng.random() < 0.3]
        tries += [Disembark(each.name, _spot(state, rng, craft.at, 4)) for each in state.aboard(craft.name)]
        tries += [Unload(craft.name), TakeOff(craft.name)]
    if not isinstance(decision, Passengers):
        tries += [_varied(state, rng, call) for call in requests(state)]
        tries += [order for each in state.gang(state.side) for order in _orders(state, rng, each)]
    rng.shuffle(tries)
    tries.insert(0 if rng.random() < 0.05 else len(tries), Done())
    return tries


def _varied(state, rng, call):
    if isinstance(call, CallCraft) and rng.random() < 0.3:
        call = replace(call, fighters=call.fighters[:1])
    return replace(call, aim=_aim(state, rng)) if call.aim else call


def _shoot(state, rng, shot):
    others = [each.name for each in could_share(state, shot) if rng.random() < 0.5]
    return replace(Shoot.of(shot), shared_with=tuple(others))


def _orders(state, rng, fighter):
    name, enemy = fighter.name, rng.choice(state.enemies(fighter.side) or [fighter])
    if state.phase == "deployment":
        middle = deployment_zone(state, fighter.side).shape.representative_point().coords[0]
        deploy = Deploy(name, rng.choice([None, _spot(state, rng, middle, 4)]))
        return [deploy] if rng.random() < 0.3 else []
    if fighter.place != "table":
        return []
    if state.phase == "shooting":
        return [_shoot(state, rng, shot) for shot in legal_shots(state, fighter)]
    closer = [here + (there - here) / 8 for here, there in zip(fighter.at, enemy.at, strict=True)]
    others = [Charge(name, enemy.name), Overwatch(name), Hide(name), Face(name, rng.uniform(0, 360))]
    if fighter.holding_fire or rng.random() < 0.1:
        others.append(HoldFire(name, hold=not fighter.holding_fire))
    if rng.random() < 0.05:
        others.append(StandFast(name, stand=name not in state.standing_fast))
    if fighter.at[2]:
        others.append(Jump(name, _spot(state, rng, fighter.at, 4)))
    via = (_spot(state, rng, fighter.at, 2),) if rng.random() < 0.2 else ()
    return [
        Move(name, _spot(state, rng, closer, 4), via=via),
        *(each for each in others if rng.random() < 0.3),
    ]


def _rulings(state, rng):
    model = rng.choice([*state.fighters.values(), *state.craft.values()])
    tries = [PlaceModel(model.name, _spot(state, rng, _aim(state, rng), 3))]
    for what, (_, least, most) in adjustable(model).items():
        tries.append(Change(model.name, what, rng.randint(least, min(most, least + 4))))
    return [rng.choice(tries), tries[0]]
