"""What a save of a fleet action may hold, by tag."""

from sim.fleet import boarding, events, gunnery, orders, piloting, referee, refit, rounds, scenario, ships

_KINDS: dict[str, type] = {
    # The scenario and its models
    "scenario": scenario.Scenario,
    "objective": scenario.Objective,
    "side": ships.Side,
    "design": ships.Design,
    "ship": ships.Ship,
    "site": ships.Site,
    # Commands
    "move": piloting.Move,
    "ram": piloting.Ram,
    "grapple": boarding.Grapple,
    "dock": boarding.Dock,
    "board": boarding.Board,
    "cast-off": boarding.CastOff,
    "fire": gunnery.Fire,
    "power-down": orders.PowerDown,
    "power-up": orders.PowerUp,
    "allow": orders.Allow,
    "plot": orders.Plot,
    "launching": orders.Launching,
    "patch": refit.Patch,
    "mend": refit.Mend,
    "hire": refit.Hire,
    "heal": refit.Heal,
    "to-yard": refit.ToYard,
    "place": referee.Place,
    "change": referee.Change,
    "done": rounds.Done,
    # Steps
    "acting": rounds.Acting,
    "phase": rounds.Phase,
    "start-round": rounds.StartRound,
    "end-round": rounds.EndRound,
    "judge": rounds.Judge,
    "next-battle": rounds.NextBattle,
    # Events
    "turning": events.Turning,
    "flew": events.Flew,
    "fired": events.Fired,
    "closed": events.Closed,
    "boarded": events.Boarded,
    "damaged": events.Damaged,
    "critical": events.Critical,
    "destroyed": events.Destroyed,
    "taken": events.Taken,
    "jumped": events.Jumped,
    "battle-ended": events.BattleEnded,
}
KINDS = {f"fleet.{tag}": kind for tag, kind in _KINDS.items()}
