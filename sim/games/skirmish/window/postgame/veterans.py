"""The gangs of a single skirmish or of a campaign, as the library needs to know them."""

from contextlib import suppress

from sim.campaign.running import Running
from sim.engine.history import History
from sim.errors import BadInput, Refused
from sim.files.save import Save
from sim.games.skirmish.campaign import post_game_after
from sim.games.skirmish.files.carding import gang_of_side
from sim.games.skirmish.files.gangs import Gang, parse_gang
from sim.games.skirmish.files.keeping import Veterans, mark_of, with_those_at_home
from sim.games.skirmish.rules.postgame.gang import LastingGang
from sim.games.skirmish.rules.postgame.ledger import post_game_of
from sim.games.skirmish.rules.postgame.single import HoldSinglePostGame
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.words import plain


def _filed(scenario: Scenario, side: int) -> Gang:
    return gang_of_side(scenario.source, scenario.sides[side].name)


def post_game_for(history: History[Skirmish]) -> HoldSinglePostGame:
    """The command that begins the post-game of a skirmish that is over."""
    state = history.state
    start = post_game_after(history)
    usual = post_game_of(start)
    taken = {plain(name) for name in (*state.fighters, *state.craft)}
    gangs = list(usual.before)
    for side, gang in enumerate(gangs):
        with suppress(BadInput):  # a gang that cannot be kept can still have its post-game
            gangs[side] = with_those_at_home(gang, _filed(history.start.scenario, side), taken)
    return HoldSinglePostGame(
        ends_round=True,
        goes_on=False,
        skills=usual.skills,
        recruit=usual.recruit,
        gangs=tuple(gangs),
        hits=tuple(start.hits.items()),
    )


def after_skirmish(history: History[Skirmish], side: int) -> Veterans:
    """However often a battle is undone and fought on, it is the same battle."""
    post_game = post_game_of(history.state)
    filed = _filed(history.start.scenario, side)
    mark = mark_of(history.seed, history.start.scenario.name, side, filed.text)
    return Veterans(filed, post_game.before[side].fighters, post_game.gangs[side], mark)


def after_campaign(save: Save, side: int) -> Veterans:
    """`side` is the campaign's number for it."""
    running = Running(save)
    plan = running.plan
    fought = [plan.battle(each.battle) for each in running.standing.fought if not each.forfeit]
    skirmishes = [each for each in fought if each.game == Scenario.game]
    mustered = [each for each in skirmishes if side in each.fresh] or skirmishes[:1]
    first = running.played(mustered[-1].name, interlude=True) if mustered else None
    if first is None:
        raise Refused("No gang has been through a post-game in this campaign.")
    before = post_game_of(first.history.start).before[first.standing.seats[side]]
    if before.own_ships:
        filed = parse_gang(plan.sides[side].gang, before.name)
    else:
        filed = gang_of_side(plan.scenarios[mustered[-1].scenario].text, mustered[-1].seats[side])
    after = running.standing.forces[Scenario.game][side]
    assert isinstance(after, LastingGang)
    mark = mark_of(running.campaign.seed, plan.name, side, filed.text)
    return Veterans(filed, before.fighters, after, mark)
