"""Starting a campaign: which one, who plays each side, and with what gang."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.campaign.choosing import open_sides, with_gang, with_options
from sim.campaign.finding import Listing, own_campaign_listings, own_campaigns, shipped_campaigns
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.catalogue import GAMES, Box
from sim.draw import theme
from sim.engine.battle import Battle, Scenario
from sim.engine.campaign import SIDES, Plan
from sim.engine.players import USUAL_TEMPERAMENT
from sim.files import given
from sim.files.folders import own_gangs
from sim.files.house import is_house_file, read_house
from sim.files.options import Options
from sim.files.save import Save
from sim.window.bars import PAD, draw_bar, draw_hints, panels
from sim.window.browse import choose_to_open
from sim.window.campaign.briefing import Tables, draw_table, fill_stakes, how_it_is_won, under_route
from sim.window.campaign.route import END, Route
from sim.window.column import Column, scrolling
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.shell import Dialog, Screen, Shell
from sim.window.ui import Field, Ui
from sim.window.widgets import Button, button, field, segments
from sim.words import listed


class Chosen:
    """A campaign, with what the player has laid over it."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self.path = path
        self.filed = plan
        self.gangs: dict[int, Path] = {}
        self.options = Options()
        self.plan = plan
        self.route = Route(plan)
        self.tables = Tables(plan)
        self.stop = plan.battles[0].name
        own = next(iter(open_sides(plan)), 0)
        self.players = [HUMAN if side == own else USUAL_TEMPERAMENT for side in SIDES]

    def lay(self, gangs: dict[int, Path], options: Options) -> None:
        """If any is refused, all stays as it was."""
        plan = with_options(self.filed, options)
        for side, path in gangs.items():
            plan = with_gang(plan, side, path)
        self.plan = plan
        self.gangs = gangs
        self.options = options

    def table(self) -> Battle:
        return self.tables.start(self.stop or self.route.stops[-2])


class Starting(Screen):
    def __init__(self, shell: Shell, begin: Callable[[Save], object], path: Path | None = None) -> None:
        """A file that is given is read at once, so that its faults are told before the screen changes."""
        self.shell = shell
        self.begin = begin
        self.shipped = shipped_campaigns()
        self.own = own_campaign_listings()
        self.seed = Field(allowed="0123456789", longest=9)
        self.chosen = Chosen(path, load_campaign(path)) if path else None
        self.reading: Path | None = None
        if path is None:
            self.choose(self.shipped[0].path)

    def choose(self, path: Path) -> None:
        """Reading a campaign checks every one of its tables, so the worker does it."""

        def take(plan: Plan | None) -> None:
            if self.reading == path:
                self.reading = None
                self.chosen = Chosen(path, plan) if plan else self.chosen
                self.shell.stale = True

        self.reading = path
        self.shell.work_out(partial(load_campaign, path), take, partial(take, None))

    def subject(self) -> Scenario | None:
        return self.chosen.table().scenario if self.chosen else None

    def tick(self, seconds: float) -> bool:
        return self.chosen is not None and self.chosen.tables.read_another()

    def takes(self, path: Path) -> bool:
        """Whether a dropped file is house rules or a gang for the campaign on show."""
        if self.chosen is None:
            return False
        is_gang = any(box.screens().holds_force(path) for box in GAMES.values() if box.has_library)
        if is_gang:
            return bool(open_sides(self.chosen.plan))
        return path.suffix.lower() == ".toml" and is_house_file(path)

    def take(self, path: Path) -> None:
        chosen = self.chosen
        assert chosen
        if not is_house_file(path):
            self.take_gang(open_sides(chosen.plan)[0], path)
        else:
            house = read_house(path)
            others = [each for each in chosen.options.house if each.file != house.file]
            chosen.lay(chosen.gangs, Options(house=[*others, house]))
            self.shell.notify(f"House rules taken up: {house.name}")

    def take_gang(self, side: int, path: Path | None) -> None:
        """With no path, the side has the campaign's own again."""
        if chosen := self.chosen:
            gangs = {each: gang for each, gang in chosen.gangs.items() if each != side}
            chosen.lay(gangs | ({side: path} if path else {}), chosen.options)
            self.shell.ask(None)

    def _start(self, chosen: Chosen) -> None:
        seed = given.seed(int(self.seed.text) if self.seed.text else None)
        self.begin(Running.start(chosen.plan, seed, chosen.players).as_save())

    def draw(self, ui: Ui) -> None:
        pen = ui.pen
        chosen = self.chosen
        pen.box(pen.area, theme.BACKDROP)
        draw_bar(pen, "Campaigns")
        home = Button("Main menu", self.shell.go_home, "Esc", icon="menu")
        button(ui, FRect(pen.area.right - 168, 7, 160, 30), home)
        left, middle, right = panels(pen.area)
        if chosen:
            band, left, middle, right = under_route(pen.area, chosen.route.height)
            chosen.route.draw(ui, band, None, chosen.tables, chosen.stop, partial(setattr, chosen, "stop"))
            draw_table(ui, middle, chosen.table())
        if self.reading:
            pen.chip("Reading the campaign…", middle.center, theme.CREAM, theme.INK, 14)
        self._draw_list(ui, left)
        pen.box(right, theme.PANEL)
        if chosen:
            inner = right.inflate(-2 * PAD, -20)
            inner.height -= 48
            with scrolling(ui, "setup", inner) as column:
                self._fill_setup(column, chosen)
            why_not = "The campaign is still being read." if self.reading else None
            start = Button("Start the campaign", partial(self._start, chosen), "Enter", why_not, primary=True)
            Column(ui, inner.move_to(top=inner.bottom + 8)).buttons(start)
        draw_hints(ui, "Choose a campaign, or drop one here, or a gang or house rules for it.")

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        inner = rect.inflate(-2 * PAD, -14)
        inner.height -= 42
        here = self.reading or (self.chosen and self.chosen.path)
        with scrolling(ui, "campaigns", inner) as column:
            for heading, listings in ("Campaigns", self.shipped), ("Your own", self.own):
                self._fill_list(column, heading, listings, here)
            if self.chosen and self.chosen.stop != END:
                battle = self.chosen.plan.battle(self.chosen.stop)
                column.heading(battle.name)
                column.text(battle.briefing or self.chosen.table().scenario.briefing, size=12.5)
                fill_stakes(column, self.chosen.plan, battle)
        browse = partial(
            choose_to_open, self.shell, "Open a campaign", own_campaigns(), [".toml"], self.shell.open_file
        )
        foot = Column(ui, inner.move_to(top=inner.bottom + 6))
        foot.buttons(Button("Open a file", browse, "O", icon="folder", tip="A campaign of your own"))
        paths = [each.path for each in (*self.shipped, *self.own)]
        at = paths.index(here) if here in paths else -1
        ui.key("↑ ↓", None, "campaign")
        for key, step in ("Up", -1), ("Down", 1):
            ui.key(key, partial(self.choose, paths[(at + step) % len(paths)]))

    def _fill_list(self, column: Column, heading: str, listings: Sequence[Listing], here: object) -> None:
        if listings:
            column.heading(heading)
        for each in listings:
            choose = partial(self.choose, each.path)
            column.item(
                each.name, each.summary or each.path.name, choose, selected=each.path == here, inset=12
            )

    def _fill_setup(self, column: Column, chosen: Chosen) -> None:
        plan = chosen.plan
        column.title(plan.name)
        column.text(plan.briefing or plan.summary)
        column.text(how_it_is_won(plan), theme.MUTED, 12.5)
        for side in SIDES:
            name = plan.sides[side].name
            column.heading(name, colour=theme.side_ink(side))
            seat = partial(chosen.players.__setitem__, side)
            segments(column.ui, column.take(30), name, PLAYERS, chosen.players[side], seat)
            if plan.sides[side].any_gang:
                ask = partial(self.shell.ask, Gangs(self, chosen, side))
                column.buttons(Button(f"Another gang for {name}", ask, icon="person"), height=28)
        column.y += 6
        if chosen.options.house:
            names = listed(each.name for each in chosen.options.house)
            take_off = partial(chosen.lay, chosen.gangs, Options())
            column.item("House rules", names, take_off, note="take off", chip=theme.OBSTRUCTED, inset=12)
        field(column.ui, column.take(32), "Seed", self.seed, "Seed: random")


class Gangs(Dialog):
    title = "Choose a gang"

    def __init__(self, screen: Starting, chosen: Chosen, side: int) -> None:
        self.shell = screen.shell
        self.chosen = chosen
        self.side = side
        self.take = partial(screen.take_gang, side)
        self.shelved: list[tuple[str, str, Path]] | None = None

    def _box(self) -> Box:
        return next(GAMES[each.game] for each in self.chosen.plan.battles if GAMES[each.game].has_library)

    def fill(self, column: Column) -> None:
        if self.shelved is None:
            self.shelved = self._box().library()
        taken = self.chosen.gangs.get(self.side)
        own = self.chosen.filed.sides[self.side].name
        column.text("The campaign plays with a copy of the gang.")
        column.item(
            f"As the campaign has it: {own}", "", partial(self.take, None), selected=not taken, inset=14
        )
        for name, about, path in self.shelved:
            column.item(name, about, partial(self.take, path), selected=path == taken, inset=14)
        browse = partial(choose_to_open, self.shell, "Open a gang", own_gangs(), [".toml"], self.take)
        column.buttons(Button("Open a gang file", browse, "O", icon="folder"))
