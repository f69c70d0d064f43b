"""Plays in the window as a person does: by posting mouse and key events, and by nothing else."""

import time

import pygame

from sim.catalogue import bot_for
from sim.files.scenario import load_scenario
from sim.games.skirmish.game import set_up
from sim.window.app import App


class Player:
    def __init__(self, size=(1600, 900), speed=0):
        self.app = App(size)
        self.shell, self.ui = self.app.shell, self.app.shell.ui
        self.shell.speed = speed
        self.mod = 0
        pygame.event.clear()

    def start(self, scenario="cinder-wells", seed=1, players=("human", "human"), deploy=False, **options):
        loaded = load_scenario(scenario, options)
        if deploy:
            self.app.begin(set_up(loaded, deploy), seed, players)
        else:
            self.app.start(loaded, seed, players)
        self.wait()
        return self

    def skip_to(self, reached):
        """Bots play both sides up to there."""
        history = self.match.history
        while not reached(history.state):
            history.play(bot_for(history.state.scenario, "steady").decide(history.state).command)
        self.match.jump(lambda: None)
        self.shell.stale = True
        self.wait()
        return self

    def close(self):
        self.shell.running = False  # without asking about unsaved work
        self.shell.run()

    @property
    def match(self):
        return self.shell.screen.match

    @property
    def desk(self):
        return self.shell.screen.desk

    @property
    def state(self):
        return self.match.state

    @property
    def tool(self):
        return self.shell.screen.tool

    @property
    def notice(self):
        return self.shell.notice and self.shell.notice[0]

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def frame(self, seconds=0.02):
        busy = self.shell.step(pygame.event.get(), seconds)
        if self.shell.faults:
            raise self.shell.faults[0]
        return busy

    def wait(self, most=5000):
        """Until the window has nothing more to show."""
        for _ in range(most):
            if not self.frame(0.1):
                return
            time.sleep(0.001)
        raise AssertionError("The window never came to rest")

    def pixels(self, where):
        """`where` is the name of a control, or a point of the table."""
        if isinstance(where, str):
            names = {spot.name: spot.rect.center for spot in self.ui.spots if spot.rect}
            assert where in names, f"{where} is not among {list(names)}"
            x, y = names[where]
        else:
            x, y = self.desk.view.camera.to_screen(where)
        units = self.ui.pen.scale / self.ui.density
        return round(x * units), round(y * units)

    def point(self, where):
        self.post(pygame.MOUSEMOTION, pos=self.pixels(where), rel=(0, 0), buttons=(0, 0, 0))
        self.frame()

    def click(self, where, button=1, wait=True):
        self.point(where)
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            self.post(kind, pos=self.pixels(where), button=button)
        self.wait() if wait else self.frame()

    def drag(self, start, end):
        self.point(start)
        first, last = self.pixels(start), self.pixels(end)
        self.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        self.post(pygame.MOUSEMOTION, pos=last, rel=(0, 0), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=last, button=1)
        self.wait()

    def wheel(self, clicks, wait=True):
        self.post(pygame.MOUSEWHEEL, x=0, y=clicks)
        self.wait() if wait else self.frame()

    def press(self, *keys, wait=True):
        for key in keys:
            mod = self.mod | (pygame.KMOD_CTRL if key.startswith("ctrl ") else 0)
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(key.removeprefix("ctrl ")), mod=mod, unicode="")
            self.wait() if wait else self.frame()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def click_log(self, title):
        self.click(
            next(
                spot.name
                for spot in self.ui.spots
                if spot.name.endswith(f": {title}") and spot.name.startswith("Log")
            )
        )

    def said(self, rule):
        return [event for event in self.match.history.events if event.rule == rule]
