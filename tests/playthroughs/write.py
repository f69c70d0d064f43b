"""Writes each shipped scenario's playthrough again: `python -m tests.playthroughs.write`.

Run it after a change to a rule, a bot or the wording, and read the difference.
"""

from pathlib import Path

from sim.catalogue import bot_for, game_of
from sim.engine.events import TurnBegan
from sim.engine.players import play_out
from sim.files.scenario import load_scenario, shipped_scenarios

FOLDER = Path(__file__).parent
SEED = 1
TEMPERAMENTS = ("reckless", "steady")


def playthrough(name):
    """A seeded game between two bots, as its log would show it."""
    scenario = load_scenario(name)
    game = game_of(scenario)
    bots = [bot_for(scenario, each) for each in TEMPERAMENTS]
    history = play_out(game, game.set_up(scenario), SEED, bots)
    lines = [f"{scenario.name}, seed {SEED}", game.aim(history.start)]
    for entry in history.entries:
        if entry.reason:
            lines.append(f"> {entry.reason}")
        for beat in entry.beats:
            event = beat.event
            if isinstance(event, TurnBegan):
                lines += ["", f"== {game.heading(beat.state, event)}"]
            elif event.line.title:
                dice = f" {list(event.roll.faces)}" if event.roll else ""
                words = f"{event.line.title}: {event.line.verdict} ({event.line.tone}). {event.line.text}"
                lines.append(f"  {event.rule}{dice} {words}".rstrip())
    for index, side in enumerate(history.state.sides):
        tally = game.tally(history.state, index)
        lines += ["", f"== {side.name}: {', '.join(filter(None, [tally.score, ' '.join(tally.losses)]))}"]
        lines += [f"  {each.name}, {each.role}: {each.fate}" for each in tally.roster]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for listing in shipped_scenarios():
        (FOLDER / f"{listing.id}.txt").write_text(playthrough(listing.id), "utf-8", newline="\n")
