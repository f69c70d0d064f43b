"""The facts of a command, as an option gives them."""

from sim.engine.options import Option
from sim.games.skirmish.bot.chart import UNSEEN, chart_of
from sim.games.skirmish.odds.scatter import landing_odds, pod_odds, strike_odds, teleport_odds
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike, Sweep, Teleport
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, Passengers, TakeOff, Unload
from sim.games.skirmish.rules.movement.advancing import Way
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.jumping import Jump
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.postgame.advances import ChooseTable, Learn
from sim.games.skirmish.rules.postgame.injuries import ChooseTreatment, Treat
from sim.games.skirmish.rules.postgame.sequence import OpenPostGame
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import bystanders, shot_odds
from sim.games.skirmish.rules.state import Command, Skirmish
from sim.games.skirmish.rules.strikes.pods import sweep_check
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim, Strike
from sim.games.skirmish.rules.turn.deployment import Deploy, PlaceAll
from sim.games.skirmish.rules.turn.seeing import lookouts
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleOut
from sim.table.terrain import Point, Spot, apart
from sim.words import count, listed

# Each command's kind, and what its fighter does
ALONE: dict[type, tuple[str, str]] = {
    Hide: ("hide", "hides"),
    Overwatch: ("overwatch", "goes on overwatch"),
    Face: ("face", "turns"),
    HoldFire: ("hold fire", "holds fire, or stops holding it"),
    StandFast: ("stand fast", "stands fast, or stops doing so"),
}


def describe(state: Skirmish, command: Command) -> Option:
    match command:
        case Move(fighter=name):
            return moving(state, name, command.way(state))
        case Jump(fighter=name, to=to):
            return Option("jump", f"{name} jumps to {_told(to)}", name, at=to, seen_by=seen_by(state, to))
        case Charge(fighter=name, target=target):
            way = command.way(state)
            end = way.route.spots[-1]
            chance = 0.0 if way.short else 1.0
            return Option("charge", f"{name} charges {target}", name, target, end, chance=chance)
        case Shoot():
            return _shot(state, command)
        case Hide() | Overwatch() | Face() | HoldFire() | StandFast():
            kind, does = ALONE[type(command)]
            at = state.fighters[command.fighter].at
            return Option(
                kind, f"{command.fighter} {does}", command.fighter, at=at, seen_by=seen_by(state, at)
            )
        case Land():
            return _landing(state, command)
        case Aim() | CallCraft() | CallStrike() | Teleport() | Sweep():
            return _from_orbit(state, command)
        case Unload(craft=name):
            return Option("unload", f"Everyone gets out of {name}", name)
        case Disembark(fighter=name, to=to):
            craft = state.fighters[name].craft
            return Option("get out", f"{name} gets out of {craft}", name, craft, to)
        case Board(fighter=name, ship=ship):
            return Option("board", f"{name} boards {ship}", name, ship)
        case TakeOff(ship=name):
            aboard = tuple(each.name for each in state.aboard(name))
            return Option("take off", f"{name} lifts off with {len(aboard)} aboard", name, using=aboard)
        case PlaceAll(fighters=names, spots=spots):
            middle = tuple(sum(axis) / len(spots) for axis in zip(*spots, strict=True))
            words = f"Deploy {count(len(names), 'fighter')} round {_told(middle)}"
            return Option("deploy", words, at=middle, using=names)
        case Deploy(fighter=name, to=to):
            return Option("deploy", f"Deploy {name} at {_told(to) if to else 'HQ'}", at=to, using=(name,))
        case OpenPostGame():
            return Option("done", "Begin the post-game")
        case Treat(again=again) if isinstance(step := state.decision, ChooseTreatment):
            injury = step.injury(state)
            if again:
                return Option("treat", f"Roll {step.fighter}'s injury again", step.fighter, using=(injury,))
            return Option("done", f"Let {step.fighter}'s injury stand", step.fighter, using=(injury,))
        case Learn(table=table) if isinstance(step := state.decision, ChooseTable):
            return Option("learn", f"{step.fighter} learns from {table}", step.fighter, using=(table,))
        case BottleOut():
            return Option("bottle out", "Give up the game")
        case Done() if isinstance(state.decision, Passengers):
            return Option("done", "The rest stay where they are")
        case Done():
            return Option("done", f"End {state.phase}")
    raise TypeError(f"No option stands for {command}")


def _told(point: tuple[float, ...]) -> str:
    return f"{point[0]:.1f}, {point[1]:.1f}"


def seen_by(state: Skirmish, at: Spot) -> int:
    """About how many enemies on their feet would see a fighter there."""
    chart = chart_of(state.scenario)
    if not chart.places:
        return 0
    index = chart.nearest(at)
    hulls = state.hulls()
    covers = [chart.sight(each.at, hulls)[1, index] for each in lookouts(state, state.side)]
    return len(covers) - covers.count(UNSEEN)


def moving(state: Skirmish, name: str, way: Way) -> Option:
    end = way.route.spots[-1]
    words = f"{name} {way.action}s to {_told(end)}"
    return Option("run" if way.action == "run" else "walk", words, name, at=end, seen_by=seen_by(state, end))


def _shot(state: Skirmish, order: Shoot) -> Option:
    shot = order.shot(state)
    odds = [shot_odds(state, shot, nth) for nth in range(1 + len(shot.shared))]
    caught = bystanders(state, shot)
    friends = [chance for name, chance in caught.items() if state.model(name).side == state.side]
    return Option(
        "shoot",
        f"{order.fighter} shoots at {listed((order.target, *order.shared_with))} with the {order.weapon}",
        order.fighter,
        order.target,
        at=shot.at,
        using=(order.weapon,),
        chance=float(odds[0].hit),
        harm=float(sum(each.taken_out for each in odds)),
        risk=max(friends, default=0.0),
        distance=shot.distance,
    )


def _landing(state: Skirmish, order: Land) -> Option:
    ship, _, lz, _ = order.plan(state)
    odds = landing_odds(state, ship, lz, order.stunts)
    flying = f", flying {listed(order.stunts)}" if order.stunts else ""
    return Option(
        "land",
        f"{ship.name} lands at {_told(lz)}{flying}",
        ship.name,
        at=lz,
        using=order.stunts,
        chance=float(odds.on_target + odds.clear),
        risk=float(odds.crash),
        seen_by=seen_by(state, lz),
    )


def _from_orbit(state: Skirmish, order: Aim | CallCraft | CallStrike | Teleport | Sweep) -> Option:
    match order:
        case Aim(at=at):
            arrival = state.decision
            assert isinstance(arrival, ChooseAim)
            if isinstance(arrival, Strike):
                return _strike(state, arrival.name, at, order.heading)
            return _pod(state, Option("drop", f"{arrival.name} drops", arrival.name), at)
        case CallCraft(craft=name, fighters=fighters, aim=aim):
            load = (*(each.name for each in state.aboard(name)), *fighters)
            option = Option("call", f"Call {name} down with {len(load)} aboard", name, using=load)
            return option if aim is None else _pod(state, option, aim)
        case CallStrike(weapon=weapon, aim=aim):
            if aim is None:
                return Option("launch", f"Launch the {weapon}, to be aimed when it arrives", using=(weapon,))
            return _strike(state, weapon, aim, order.heading)
        case Teleport(fighters=fighters, aim=aim):
            words = f"Teleport {listed(fighters)} to {_told(aim)}"
            chance = 1 - float(teleport_odds(state, aim).off_table)
            return Option("teleport", words, at=on_top(state, aim), using=fighters, chance=chance)
        case Sweep(aim=aim):
            chance = float(sweep_check(state).chance)
            return Option("sweep", f"Sweep round {_told(aim)}", at=on_top(state, aim), chance=chance)


def _pod(state: Skirmish, option: Option, aim: Point) -> Option:
    assert option.who
    odds = pod_odds(state, state.craft[option.who], aim)
    words = f"{option.words} at {_told(aim)}"
    return option._replace(words=words, at=odds.aim, chance=float(odds.on_target + odds.clear))


def _strike(state: Skirmish, name: str, aim: Point, heading: float) -> Option:
    weapon = state.battery(state.side, name).weapon
    odds = strike_odds(state, weapon, state.hq(state.side).targeting, aim, heading)
    enemies = state.enemies(state.side)
    nearest = min(enemies, key=lambda each: apart(each.at, aim), default=None)
    return Option(
        "strike",
        f"The {name} strikes at {_told(aim)}",
        target=nearest.name if nearest else None,
        at=odds.aim,
        using=(name,),
        chance=float(odds.any_enemy),
        harm=float(sum(odds.out.get(each.name, 0) for each in enemies)),
        risk=float(odds.any_friend),
        distance=apart(nearest.at, aim) if nearest else None,
    )
