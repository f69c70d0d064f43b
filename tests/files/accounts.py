"""What a save or a scenario holds, as a player would read it. No class or field is named in the text."""

from sim.catalogue import GAMES, game_of
from sim.engine.events import TurnBegan


def save_account(save):
    history = save.history
    game = history.game
    lines = [
        f"{GAMES[game.name].title}: {history.state.scenario.name}",
        f"Seed {history.seed}, played by {' and '.join(save.players)}",
    ]
    for number, entry in enumerate(history.entries):
        lines.append(_command(number, entry, history.before(number), game))
        for beat in entry.beats:
            if isinstance(beat.event, TurnBegan):
                lines.append(f"  == {game.heading(beat.state, beat.event)}")
            elif beat.event.line.title:
                lines.append(f"  {_log_line(entry, beat)}")
    lines.append(f"Now: {_moment(game, history.state)}")
    lines += _tallies(game, history.state)
    return "\n".join(lines) + "\n"


def scenario_account(scenario):
    game = game_of(scenario)
    lines = [f"{GAMES[game.name].title}: {scenario.name}", *_tallies(game, game.set_up(scenario))]
    if table := getattr(scenario, "table", None):
        lines.append(f"Table {table.width:g} by {table.depth:g}")
        for piece in table.pieces:
            lines.append(
                f"  {piece.name}, {piece.kind}, {piece.base:g} to {piece.top:g} high, {_plan(piece)}"
            )
        lines += [f"  Ground, {each.kind}, {_plan(each)}" for each in table.ground]
    if scenario.game == "skirmish":
        lines += [f"  Zone {zone.name}, {_plan(zone)}" for zone in scenario.objective.zones]
    return "\n".join(lines) + "\n"


def _plan(thing):
    centre = thing.shape.centroid
    return f"area {thing.shape.area:.1f} about {centre.x:.1f}, {centre.y:.1f}"


def _command(number, entry, before, game):
    if not number:
        return "The game begins"
    line = f"{number}. {_moment(game, before)}: {'by hand' if entry.human else 'by the bot'}"
    return f"{line}. {entry.reason}" if entry.reason else line


def _moment(game, state):
    if state.result:
        return f"{game.turn} {state.turn}, over. {state.result.reason}"
    return f"{game.turn} {state.turn}, {state.phase}, {state.sides[state.side].name} to decide"


def _log_line(entry, beat):
    event = beat.event
    line = " | ".join([event.line.title, event.line.verdict, event.line.text]).rstrip()
    if event.roll:
        line = f"[d{event.roll.sides}: {' '.join(map(str, event.roll.faces))}] {line}"
    rolls = {ask.key for ask, _ in beat.rolls}
    if rolls & set(entry.typed):
        line += " (typed in)"
    if rolls & set(entry.rerolled):
        line += " (re-rolled)"
    return line


def _tallies(game, state):
    lines = [game.aim(state)]
    for number, side in enumerate(state.sides):
        tally = game.tally(state, number)
        lines.append(" | ".join(filter(None, [side.name, tally.score, *tally.losses])))
        for each in tally.roster:
            lines.append("  " + " | ".join(filter(None, [each.name, each.role, each.kit, each.fate])))
    return lines
