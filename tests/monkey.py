"""Sends random clicks, keys, drags and resizes to every screen: `python -m tests.monkey --events 100000`."""

import argparse
import logging
import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pygame

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.catalogue import GAMES, bot_for, game_of
from sim.engine.players import play_out
from sim.files.save import Save
from sim.files.scenario import load_scenario, shipped_scenarios, with_rules
from sim.games.massed.rules.fighting.barrage import Overhead
from sim.lessons.reading import load_lesson, shipped_lessons
from sim.scenes.programme import shipped_scenes
from sim.window.browse import Browser
from sim.window.play.what_if import WhatIf
from sim.window.teaching.lesson import LessonScreen, Practice
from sim.window.teaching.show_me import ShowMe
from tests.player import Player
from tests.playtest.tiny import in_process
from tests.workers import AtOnce, at_once, one_thread_each, real_worker, short_plan

SIZES = (960, 540), (1280, 720), (1366, 768), (1600, 900), (1920, 1080), (1000, 1000), (2200, 600)
TURN_LIMITS = "victory.turns", "victory.rounds", "massed.turns"
WAR = Path(__file__).parent / "campaign" / "war" / "war.toml"  # a short campaign through every game
STRAYING = 25  # moves on other screens, before it is put back
KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789[].-=",
    *(
        "return",
        "space",
        "escape",
        "tab",
        "backspace",
        "delete",
        "home",
        "up",
        "down",
        "left",
        "right",
        "f1",
        "f2",
    ),
)
TEXTS = (
    "1",
    "4",
    "12",
    "0",
    "-3",
    "2.5",
    '4"',
    "999999",
    "nan",
    "1e9",
    "5..7",
    "Søren",
    "<b>",
    "=1+1",
    "{x}",
    "'",
)


def scenario(rng, game):
    return load_scenario(rng.choice([each.path for each in shipped_scenarios() if each.game == game]))


def short(rng, game):
    """For the screens that have bots play a whole game before they show anything."""
    loaded = scenario(rng, game)
    limit = next(name for name in TURN_LIMITS if name in loaded.rules.settings)
    return with_rules(loaded, {limit: 2})


def replay(app, rng, game):
    loaded = short(rng, game)
    rules, bots = game_of(loaded), [bot_for(loaded, "reckless") for _ in range(2)]
    screen = app.resume(Save(play_out(rules, rules.set_up(loaded), rng.randrange(10**6), bots)))
    screen.review(1)
    return screen


def what_if(app, rng):
    match = replay(app, rng, rng.choice(list(GAMES))).match
    match.jump(lambda: None)
    app.shell.draw()  # the dialog takes its size from the window
    entries = enumerate(match.history.entries)
    rolls = [(at, beat) for at, entry in entries for beat, each in enumerate(entry.beats) if each.rolls]
    if rolls:
        app.shell.ask(WhatIf(app.shell, match, *rng.choice(rolls), may_keep=True))


def campaign(app, rng, reached):
    """Bots play it until it has `reached` somewhere, or is over."""
    running = Running.start(load_campaign(WAR), rng.randrange(10**6))
    while not (running.result or reached(running)):
        running.leave_leg_to_bots()
        running.go_on()
    return app.resume_campaign(running.as_save())


def any_leg(app, rng):
    return campaign(app, rng, lambda running: rng.random() < 0.2)


def interlude(app, rng, game):
    campaign(app, rng, lambda running: running.in_interlude and running.battle.game == game).show_leg()


def look_back(app, rng):
    playing = campaign(app, rng, lambda running: running.campaign.legs and rng.random() < 0.3)
    playing.look_back(rng.choice(playing.running.campaign.legs).played)


def practice(app, rng):
    lessons = map(load_lesson, rng.sample(list(shipped_lessons()), len(shipped_lessons())))
    lesson = next(each for each in lessons if each.practice)
    tried = Practice(rng.randrange(10**6), rng.random() < 0.5, ())
    app.shell.show(LessonScreen(app.shell, lesson, app.contents, tried))


def show_me(app, rng):
    app.show_front()
    app.show_me(rng.choice(list(GAMES)))


def balance(app, rng):
    app.playtest(short(rng, rng.choice(list(GAMES))))
    app.shell.screen.tab = "balance"


def barrage(app, rng):
    """Twenty in a row, since the monkey would seldom play as far as one."""
    loaded = with_rules(scenario(rng, "massed"), {"side-1.ship": "on", "side-2.ship": "on"})
    rules = game_of(loaded)
    state = replace(rules.set_up(loaded), turn=1)
    app.begin(
        replace(state, stack=(Overhead("barrage"),) * 20 + state.stack),
        rng.randrange(10**6),
        ("human", "human"),
    )


def projector(app, rng):
    app.show_front()  # the scenes lead back to where they were asked for
    app.play_scenes(rng.sample(list(shipped_scenes()), 2))


def screens():
    """How to open each, by name."""
    ways = {
        "front page": lambda app, rng: app.show_front(),
        "campaigns": lambda app, rng: app.show_campaigns(rng.choice([WAR, WAR, None])),
        "campaign": any_leg,
        "campaign battle": lambda app, rng: any_leg(app, rng).show_leg(),
        "campaign replay": look_back,
        "post-game": lambda app, rng: interlude(app, rng, "skirmish"),
        "refit": lambda app, rng: interlude(app, rng, "fleet"),
        "show me": show_me,
        "projector": projector,
        "what if": what_if,
        "practice": practice,
        "balance": balance,
        "menu": lambda app, rng: app.show_menu(),
        "lesson": lambda app, rng: app.learn(rng.choice(list(shipped_lessons()))),
        "scatter lab": lambda app, rng: app.lab(scenario(rng, "skirmish")),
        "quick battle": lambda app, rng: app.quick_battle().enter(),
        "gangs": lambda app, rng: app.quick_battle().show_library(),
        "barrage": barrage,
        "new table": lambda app, rng: app.edit(),
    }
    for game in GAMES:
        ways |= {
            f"{game}": lambda app, rng, game=game: app.start(
                scenario(rng, game), players=("human", rng.choice(["human", "steady"]))
            ),
            f"{game} replay": lambda app, rng, game=game: replay(app, rng, game),
            f"{game} demo": lambda app, rng, game=game: app.demo(scenario(rng, game)),
            f"{game} playtest": lambda app, rng, game=game: app.playtest(short(rng, game)),
        }
        if game != "fleet":
            paths = [each.path for each in shipped_scenarios() if each.game == game]
            ways[f"{game} editor"] = lambda app, rng, paths=paths: app.edit(copy(rng.choice(paths)))
    return ways


def copy(path):
    Path(path.name).write_bytes(path.read_bytes())
    return Path(path.name).absolute()


@contextmanager
def cage(home, rng, impatient):
    """Keeps its files in one folder and its batches short. A patient run leaves nothing to timing."""
    go = Browser.go
    stand_ins = {
        "sim.window.browse.Browser.go": lambda self, to: go(self, to if to.is_relative_to(home) else home),
        "webbrowser.open": lambda address: None,
        "secrets.randbelow": rng.randrange,
        "sim.window.shell.Shell._toggle_full_screen": lambda self: None,
        "sim.window.playtest.setup.make_plan": short_plan,
    }
    if not impatient:
        stand_ins |= {
            "sim.window.shell.ThreadPoolExecutor": lambda size: AtOnce(),
            "sim.window.playtest.running.threading": SimpleNamespace(
                Thread=lambda target, daemon: SimpleNamespace(start=target)
            ),
            "sim.playtest.pools.local": in_process,
        }
    with ExitStack() as stack:
        stack.enter_context(chdir(home))
        stack.enter_context(patch.dict(os.environ, HOTLZ_HOME=str(home), HOME=str(home)))
        stack.enter_context(real_worker() if impatient else at_once())
        if impatient:
            stack.enter_context(one_thread_each())
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(name, stand_in))
        yield


class Monkey(Player):
    def __init__(self, rng, impatient):
        super().__init__(SIZES[0], rng.choice([0, 0, 4]))
        self.rng, self.at, self.seen = rng, (0, 0), Counter()
        self.impatient = impatient

    @property
    def kind(self):
        """That of the screen, or of the dialog over it if that is as good as a screen."""
        dialog = self.shell.dialog
        return type(dialog if isinstance(dialog, WhatIf | ShowMe) else self.shell.screen).__name__

    def post(self, kind, **fields):
        self.seen[self.kind] += 1
        super().post(kind, **fields)

    def somewhere(self):
        """On a control, near the last place, or anywhere at all."""
        rng, spots, scale = self.rng, [each.rect for each in self.ui.spots if each.rect], self.ui.pen.scale
        if (luck := rng.random()) < 0.15:
            return tuple(part + rng.choice([0, 1]) * rng.randint(-60, 60) for part in self.at)
        rect = rng.choice(spots) if spots and luck < 0.65 else self.ui.pen.area
        return round(scale * rng.uniform(rect.left, rect.right)), round(
            scale * rng.uniform(rect.top, rect.bottom)
        )

    def move(self):
        self.at = self.somewhere()
        self.post(pygame.MOUSEMOTION, pos=self.at, rel=(0, 0), buttons=(0, 0, 0))

    def poke(self, drags=0):
        button = self.rng.choice([1, 1, 1, 1, 1, 1, 3, 2])
        self.move()
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.at, button=button)
        for _ in range(drags):
            self.move()
            self.frame()
            if self.rng.random() < 0.1:
                self.key()
        self.post(pygame.MOUSEBUTTONUP, pos=self.at, button=button)
        while self.impatient and not drags and self.rng.random() < 0.35:
            if self.rng.random() < 0.5:
                self.frame()
            self.post(pygame.MOUSEBUTTONDOWN, pos=self.at, button=button)
            self.post(pygame.MOUSEBUTTONUP, pos=self.at, button=button)

    def key(self):
        """Mostly one that the screen takes."""
        rng = self.rng
        named = rng.choice(list(self.ui.keys)) if self.ui.keys and rng.random() < 0.7 else rng.choice(KEYS)
        *held, name = named.lower().replace("enter", "return").replace("esc", "escape").split()
        mod = pygame.KMOD_CTRL * ("ctrl" in held) | pygame.KMOD_SHIFT * (
            "shift" in held or rng.random() < 0.05
        )
        try:
            code = pygame.key.key_code(name)
        except ValueError:
            code = pygame.K_ESCAPE
        self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=name * (len(name) == 1))

    def resize(self):
        """It soon goes back to the smallest window, which is the quickest to draw."""
        window = self.shell.window
        window.size = self.rng.choice(SIZES) if window.size == SIZES[0] else SIZES[0]
        self.post(pygame.WINDOWRESIZED)

    def meddle(self):
        rng = self.rng
        acts = {
            self.poke: 40,
            self.key: 26,
            self.move: 10,
            lambda: self.poke(drags=2): 9,
            lambda: self.post(pygame.MOUSEWHEEL, x=0, y=rng.choice([-3, -1, 1, 3])): 6,
            lambda: self.post(pygame.TEXTINPUT, text=rng.choice(TEXTS)): 40 if self.ui.focus else 1,
            self.resize: 0.4 if self.shell.window.size == SIZES[0] else 3,
            lambda: self.post(pygame.WINDOWLEAVE): 1,
        }
        rng.choices(list(acts), list(acts.values()))[0]()
        if not self.impatient or rng.random() < 0.7:  # else the next comes before this has been drawn
            self.frame(0.1)


def run(screen, seed, events, home, impatient=False):
    """Raises the first fault. Gives how many input events each kind of screen had: a click is three."""
    rng = random.Random(f"{screen} {seed}")
    with cage(home, rng, impatient):
        monkey = Monkey(rng, impatient)
        try:
            while monkey.seen.total() < events:
                screens()[screen](monkey.app, rng)
                monkey.frame()
                opened, away = monkey.kind, 0
                while monkey.seen.total() < events and away < STRAYING:
                    monkey.meddle()
                    away += monkey.kind != opened
            monkey.shell.finish_jobs()
            monkey.frame()
        finally:
            monkey.close()
    return monkey.seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", nargs="*", help=f"any of {list(screens())}; all, if none is named")
    parser.add_argument("--events", type=int, default=10_000)
    parser.add_argument("--each", type=int, default=1000, help="events before the next screen is opened")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument(
        "--impatient",
        action="store_true",
        help="with the real worker and threads, double-clicking and never waiting; a seed may not repeat",
    )
    given = parser.parse_args()
    names, seen, faults = given.screens or list(screens()), Counter(), 0
    logging.disable()
    for seed in range(given.seed, given.seed + given.events // given.each):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            try:
                seen += run(name := names[seed % len(names)], seed, given.each, Path(home), given.impatient)
            except Exception:
                faults += 1
                print(
                    f'To repeat this fault: "{name}" --seed {seed} --events {given.each} --each {given.each}'
                )
                print(traceback.format_exc(-6), flush=True)
    print(f"{seen.total():,} events in clean runs: {dict(seen)}. Faults: {faults}")
    return bool(faults)


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    sys.exit(main())
