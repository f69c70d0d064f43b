"""One sitting at a campaign: it keeps the campaign on disk, and moves between its screens."""

from functools import partial

from sim.campaign.course import joining, seated
from sim.campaign.running import Running
from sim.files.autosaves import AutosaveFile
from sim.files.save import Save
from sim.files.saves.campaign import Played
from sim.window.play.autosave import Autosave
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.shell import Message, Shell
from sim.window.ui import Action
from sim.window.widgets import Button
from sim.words import listed


class Sitting:
    """A subclass makes the screens, which in turn know only this."""

    def __init__(self, shell: Shell, save: Save, file: AutosaveFile) -> None:
        self.shell = shell
        self.running = Running(save)
        self.seat([each if each in PLAYERS else HUMAN for each in save.players])
        self.saved: Save | None = None  # as the player last saved it by name
        self.autosave = Autosave(shell, self, file)

    def show_campaign(self, battle: str | None = None) -> None:
        """With that battle chosen, or else the present one."""
        raise NotImplementedError

    def show_leg(self, replay: bool = False) -> None:
        """With `replay`, what set the leg going is animated."""
        raise NotImplementedError

    def look_back(self, played: Played) -> None:
        raise NotImplementedError

    def as_save(self) -> Save:
        return self.running.as_save()

    def seat(self, players: list[str]) -> None:
        """They are in the leg's order."""
        self.running.players = seated(players, self.running.campaign.standing.seats)

    @property
    def untouched(self) -> bool:
        return len(self.running.history.entries) == 1 and not self.running.pending

    @property
    def interlude(self) -> str:
        """What the present game calls its interlude."""
        return joining(self.running.battle.game).interlude_name

    @property
    def where(self) -> str:
        running = self.running
        if running.in_interlude:
            return f"The {self.interlude} after {running.battle.name}"
        return f"Battle {len(running.campaign.standing.fought) + 1}: {running.battle.name}"

    def resume(self) -> None:
        """Show it where it was left."""
        if self.running.result or (self.untouched and not self.running.leg_is_over):
            self.show_campaign()
        else:
            self.show_leg()

    def fight(self) -> None:
        self.with_its_rules(partial(self.show_leg, self.untouched))

    def go_on(self, to_interlude: bool = True) -> None:
        """From a leg that is over."""

        def go() -> None:
            running = self.running
            ended = running.battle.name
            running.go_on()
            self.autosave.update()
            if running.result:
                self.show_campaign()
            elif to_interlude and running.in_interlude:
                self.show_leg(replay=True)
            else:
                self.show_campaign(ended)

        self.with_its_rules(go)

    def undo(self) -> None:
        self._travel(self.running.undo)

    def redo(self) -> None:
        self._travel(self.running.redo)

    def _travel(self, move: Action) -> None:
        """What has changed is shown where it happened."""
        move()
        self.autosave.update()
        if self.running.result:
            self.show_campaign()
        else:
            self.show_leg()

    def with_its_rules(self, go: Action) -> None:
        """Go on, but ask first if its house rules in Python have not been given again."""
        shell = self.shell
        missing = self.running.missing_house()
        if not missing:
            go()
            return

        def agree() -> None:
            self.running.use_stock_rules()
            shell.ask(None)
            go()

        text = (
            f"This campaign has house rules in {listed(missing)}, and a save does not hold their code.\n"
            "To keep them, open the save with `hotlz play`, and give them to --house."
        )
        stay = Button("Not now", partial(shell.ask, None), "Enter", primary=True)
        shell.ask(Message("Play on under the stock rules?", text, stay, Button("Use the stock rules", agree)))
