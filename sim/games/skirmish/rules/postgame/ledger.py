"""Reading and changing the gangs while the post-game is played."""

from sim.engine.rolling import Who
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.gang import LastingGang, PostGame
from sim.games.skirmish.rules.state import Play, Skirmish


def post_game_of(state: Skirmish) -> PostGame:
    if state.post_game is None:
        raise Refused("That belongs to the post-game.")
    return state.post_game


def gang_in_hand(state: Skirmish) -> LastingGang:
    """The gang of the side whose part it is."""
    return post_game_of(state).gangs[state.side]


def member(state: Skirmish, name: str) -> Fighter:
    fighter = gang_in_hand(state).fighter(name)
    assert fighter
    return fighter


def own(play: Play, name: str) -> Who:
    return Who(name, play.state.side)


def put_post_game(play: Play, post_game: PostGame) -> None:
    play.state = replace(play.state, post_game=post_game)


def put_gang(play: Play, gang: LastingGang) -> None:
    post_game = post_game_of(play.state)
    gangs = list(post_game.gangs)
    gangs[play.state.side] = gang
    put_post_game(play, replace(post_game, gangs=tuple(gangs)))


def put_member(play: Play, fighter: Fighter) -> None:
    put_gang(play, gang_in_hand(play.state).with_fighter(fighter))


def took_part(state: Skirmish, name: str) -> bool:
    """Whether a fighter was in the battle, and did more than wait in reserve."""
    fighter = state.fighters.get(name)
    if fighter is None:
        return False
    return not (fighter.in_reserve and fighter.reinforcement) or name in state.hits
