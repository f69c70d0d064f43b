"""The post-game after a single skirmish, which carries on in that game's own history."""

from dataclasses import dataclass

from sim.frozen import replace
from sim.games.skirmish.rules.postgame.gang import LastingGang
from sim.games.skirmish.rules.postgame.sequence import HoldPostGame
from sim.games.skirmish.rules.state import Play
from sim.saved import saved


@saved("hold-single-post-game")
@dataclass(frozen=True, kw_only=True)
class HoldSinglePostGame(HoldPostGame):
    """It brings what the battle's state lacks, and waits before the first roll."""

    gangs: tuple[LastingGang, ...]  # with those who stayed away
    hits: tuple[tuple[str, int], ...]  # which an older save did not count

    def run(self, play: Play) -> None:
        play.state = self.start(replace(play.state, hits=dict(self.hits)), self.gangs)
