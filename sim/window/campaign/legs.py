"""The game screen, for a battle or an interlude of a campaign."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sim.files.save import Save
from sim.files.saves.campaign import Played
from sim.window.bars import undo_buttons
from sim.window.campaign.sitting import Sitting
from sim.window.play.screen import GameScreen, Note
from sim.window.widgets import Button


def _has_house_rules(sitting: Sitting) -> bool:
    """The settings that the campaign itself changes are told in its own words, and not as house rules."""
    return bool(sitting.running.plan.house or sitting.running.plan.settings)


class LegScreen(GameScreen):
    """The leg in play."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.shell, replace(sitting.as_save(), history=sitting.running.history))
        self.sitting = sitting
        self.keeper = sitting
        self.autosave = sitting.autosave
        self.names_rules = _has_house_rules(sitting)

    def _keep(self) -> None:
        running = self.sitting.running
        self.sitting.seat(self.match.players)
        running.real_dice = self.match.real_dice
        running.pending = self.match.pending
        super()._keep()

    def _notes(self) -> list[Note]:
        sitting = self.sitting
        changes = [] if sitting.running.in_interlude else [each.says for each in sitting.running.changes]
        tip = "\n".join(["Click for the campaign screen", *changes])
        note = Note("Campaign", f"{sitting.running.plan.name} · {sitting.where}", sitting.show_campaign, tip)
        return [note, *super()._notes()]

    def _undo_buttons(self, busy: str | None) -> list[Button]:
        """At either end of the leg, they lead into the next."""
        match = self.match
        sitting = self.sitting
        undo = match.undo if match.history.can_undo or match.pending else sitting.undo
        redo = sitting.redo if sitting.running.can_step_forward else match.redo
        return undo_buttons(undo, sitting.running.can_undo, redo, sitting.running.can_redo, busy)

    def _ways_out(self) -> list[Button]:
        tip = "The route and the rosters. There you can leave the rest of this to the bots."
        return [Button("Campaign", self.sitting.show_campaign, icon="flag", tip=tip), *super()._ways_out()]

    def _onward(self) -> list[Button]:
        return [Button("On with the campaign", self.sitting.go_on, "Enter", primary=True)]


class PastLeg(GameScreen):
    """The replay of a finished leg, in which nothing can be changed."""

    def __init__(self, sitting: Sitting, played: Played) -> None:
        super().__init__(sitting.shell, Save(played.history, played.players))
        self.sitting = sitting
        self.battle = played.standing.battle
        self.keeper = sitting
        self.autosave = sitting.autosave
        self.names_rules = _has_house_rules(sitting)
        self.match.sealed = "The campaign has gone on from this. Undo, on its screen, steps back."

    def review(self, position: int | None = None, leave: Callable[[], object] | None = None) -> None:
        super().review(position, partial(self.sitting.show_campaign, self.battle))

    def tick(self, seconds: float) -> bool:
        if self.desk.opened is None:  # a tool of the game's own has been opened over the replay, and closed
            self.review(self.match.review)
        return super().tick(seconds)

    def _notes(self) -> list[Note]:
        text = f"{self.sitting.running.plan.name} · Looking back at {self.battle}"
        return [Note("Campaign", text, self.sitting.show_campaign), *super()._notes()]

    def _ways_out(self) -> list[Button]:
        return [Button("Campaign", self.sitting.show_campaign, icon="flag"), *super()._ways_out()]
