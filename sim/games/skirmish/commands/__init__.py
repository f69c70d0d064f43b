"""The skirmish's own commands."""

from sim.games.skirmish.commands import battle, best, duels, lab, making, odds, roll, sight
from sim.terminal.commands import Commands

COMMANDS = Commands(
    main=(lab.lab, roll.roll, sight.sight, making.bring_in, making.generate, battle.battle),
    odds=(
        odds.landing,
        odds.strike,
        odds.travel,
        odds.comms,
        best.best_lz,
        best.best_strike,
        duels.shot,
        duels.fight,
    ),
)
