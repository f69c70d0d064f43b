"""Finished battles, and their post-games played with scripted dice."""

from dataclasses import replace

from sim.engine.game import Result
from sim.games.skirmish.campaign import GANGS
from sim.games.skirmish.rules.postgame.sequence import BeginPart, Gather, OpenPostGame
from tests.games.skirmish.games import KIT, game, play, red


def veteran(name="Ann", *, skills=(), profile=(), **changes):
    """A ganger on the table, a long way from an advance."""
    fighter = red(name, 2 + 2 * (ord(name[0]) % 20), 5, **{"xp": 101} | changes)
    skills = tuple(KIT.skills[each] for each in skills)
    return replace(fighter, skills=skills, profile=replace(fighter.profile, **dict(profile)))


def casualty(name="Ann", **changes):
    return replace(veteran(name, **changes), place="out")


def ended(*models, winner=1, hits=(), **others):
    return replace(game(*models, **others), stack=(), result=Result(winner, "It is over"), hits=dict(hits))


def gangs_of(state):
    return [GANGS.muster(state.scenario, side) for side in (0, 1)]


def part(state, names, *faces, ends_round=False, gang=None):
    """Play just these parts of the first side's post-game, with exactly these dice."""
    own, other = gangs_of(state)
    start = GANGS.interlude(state, [gang or own, other], ends_round)
    steps = (Gather(), *(BeginPart(0, name) for name in names.split(", ")), start.stack[-1])
    return play(replace(start, stack=steps), OpenPostGame(), *faces)


def gang(outcome):
    return outcome.state.post_game.gangs[0]


def card(outcome, name="Ann"):
    return gang(outcome).fighter(name)


def changes(outcome, name="Ann"):
    """How a fighter's characteristics have changed."""
    was = vars(outcome.state.post_game.before[0].fighter(name).profile)
    return {
        key: value - was[key] for key, value in vars(card(outcome, name).profile).items() if value != was[key]
    }
