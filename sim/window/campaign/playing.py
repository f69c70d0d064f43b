"""Opens a campaign's screens."""

from sim.files.autosaves import AutosaveFile
from sim.files.save import Save
from sim.files.saves.campaign import Played
from sim.window.campaign.briefing import Tables
from sim.window.campaign.legs import LegScreen, PastLeg
from sim.window.campaign.route import Route
from sim.window.campaign.screen import CampaignScreen
from sim.window.campaign.sitting import Sitting
from sim.window.shell import Shell


class Playing(Sitting):
    def __init__(self, shell: Shell, save: Save, file: AutosaveFile) -> None:
        super().__init__(shell, save, file)
        self.route = Route(self.running.plan)
        self.tables = Tables(self.running.plan)
        if file.opened is None:
            self.autosave.write()  # so that Continue has a new campaign from the first

    def show_campaign(self, battle: str | None = None) -> None:
        screen = CampaignScreen(self, self.route, self.tables)
        self.shell.show(screen)
        if battle:
            screen.choose(battle)

    def show_leg(self, replay: bool = False) -> None:
        screen = LegScreen(self)
        self.shell.show(screen)
        if replay:
            screen.match.replay_last()

    def look_back(self, played: Played) -> None:
        screen = PastLeg(self, played)
        self.shell.show(screen)
        screen.review(1)
