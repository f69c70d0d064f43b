"""What a save of a massed battle may hold, by tag."""

from sim.massed import (
    close_combat,
    events,
    firing,
    morale,
    movement,
    psychic,
    referee,
    scenario,
    state,
    turn,
    units,
    victory,
)

KINDS: dict[str, type] = {
    # The scenario and its units
    "massed.scenario": scenario.Scenario,
    "massed.objective": scenario.Objective,
    "massed.weapon": units.Weapon,
    "massed.profile": units.Profile,
    "massed.stand": units.Stand,
    "massed.unit": units.Unit,
    "massed.side": units.Side,
    "massed.state": state.Massed,
    # Commands
    "massed.orders": turn.Orders,
    "massed.hold": turn.Hold,
    "massed.move": movement.Move,
    "massed.charge": movement.Charge,
    "massed.fire": firing.Fire,
    "massed.terrify": psychic.Terrify,
    "massed.place": referee.Place,
    "massed.change": referee.Change,
    # Steps
    "massed.phase": state.Phase,
    "massed.hand-over": state.HandOver,
    "massed.start-turn": turn.StartTurn,
    "massed.ordering": turn.Ordering,
    "massed.initiative": turn.Initiative,
    "massed.lead": turn.Lead,
    "massed.alternating": turn.Alternating,
    "massed.fall-back": movement.FallBack,
    "massed.close-combat": close_combat.CloseCombat,
    "massed.take-stock": morale.TakeStock,
    "massed.rally": morale.Rally,
    "massed.recover": morale.Recover,
    "massed.score": victory.Score,
    # Events
    "massed.marched": events.Marched,
    "massed.aimed": events.Aimed,
    "massed.blows": events.Blows,
    "massed.scored": events.Scored,
}
