"""The post-game's side panel: its opening, its few choices, and its end."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

from sim.dice.rolls import Roll
from sim.draw import theme
from sim.draw.dice import draw_dice
from sim.draw.theme import TONES, side_ink
from sim.engine.events import Event, Line
from sim.engine.players import TEMPERAMENTS, USUAL_TEMPERAMENT, play_on
from sim.errors import BadInput
from sim.games.skirmish.files.keeping import keeping
from sim.games.skirmish.rules.postgame.advances import ChooseTable, Learn
from sim.games.skirmish.rules.postgame.events import Serious
from sim.games.skirmish.rules.postgame.injuries import (
    HARMLESS,
    LOWERS,
    ChooseTreatment,
    Treat,
    d66,
    medic_of,
    serious_injury_on,
    suffered,
)
from sim.games.skirmish.rules.postgame.ledger import member, post_game_of
from sim.games.skirmish.rules.postgame.sequence import OpenPostGame
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.describe import arms
from sim.games.skirmish.window.postgame.keeping import KeepGang
from sim.games.skirmish.window.postgame.sheet import members
from sim.games.skirmish.window.postgame.veterans import after_skirmish, post_game_for
from sim.games.skirmish.wording.postgame import CHARACTERISTICS, INJURIES, MEANINGS
from sim.window.column import Column
from sim.window.play.match import HUMAN, Match
from sim.window.play.reviewing import Ending
from sim.window.play.speed import next_speed
from sim.window.play.swapped import with_permission
from sim.window.play.tool import Desk, Tool
from sim.window.widgets import Button
from sim.words import count, listed, percent

Buttons = Callable[[], list[list[Button]]]


def skip_to_the_end(match: Match[Skirmish]) -> None:
    """A bot makes the choices that are left, and one undo takes them all back."""
    match.playback.hold = None
    while match.pending:  # so that the dice that were typed stand
        match.answer(None)
    kinds = [each if each in TEMPERAMENTS else USUAL_TEMPERAMENT for each in match.players]
    bots = [match.bots[kind] for kind in kinds]
    match.jump(partial(play_on, match.history, bots, undoable=HUMAN in match.players))


class BattleEnding(Ending[Skirmish]):
    """A single skirmish's ending, which offers the post-game."""

    def __init__(self, desk: Desk[Skirmish], buttons: Buttons) -> None:
        tip = "Injuries, experience and repairs. Afterwards you may keep either gang in the library."
        post_game = Button("Post-game", self._hold, "P", icon="medic", tip=tip)
        super().__init__(desk, lambda: [[post_game], *buttons()])

    def _hold(self) -> None:
        give = partial(self.match.give, post_game_for(self.match.history))
        with_permission(self.desk, give)


class PostGameTool(Tool[Skirmish]):
    def footer(self) -> list[list[Button]]:
        tip = "A bot makes any choices that are left. Undo takes it all back."
        why_not = self.match.why_not_change()
        return [[Button("Skip to the end", partial(skip_to_the_end, self.match), "E", why_not, tip=tip)]]


class Opening(PostGameTool):
    hint = "Point at a fighter for its whole card."

    def panel(self, column: Column) -> None:
        state = self.state
        post_game = post_game_of(state)
        column.title("The post-game" if post_game.ends_round else "A pause between battles")
        column.text(f"{post_game.result.reason}.")
        casualties = sum(each.lost for each in state.fighters.values())
        parts = {
            "Injuries": f"{count(casualties, 'fighter')} went out or were left down"
            if casualties
            else "No one went out or was left down",
            "Experience": "A d6 for each who fought and lives, and more for wounding hits",
            "Ships": "The HQ ship's crew mend what they can, and its weapons are reloaded"
            if post_game.ends_round
            else "Damage and spent weapons last until the end of the round",
            "Next battle": "A gang that is below its number takes on a juve"
            if post_game.ends_round
            else "The injured test to fight on"
            if post_game.goes_on
            else "No skirmish follows, so no one tests to fight on",
        }
        for number, (title, detail) in enumerate(parts.items(), 1):
            at, _ = column.item(title, detail)
            column.pen.text(str(number), at, 17, theme.MUTED, bold=True, anchor="center")
        column.y += 4
        real = self.match.real_dice
        flip = partial(self.match.use_real_dice, not real)
        column.toggle("Real dice", "Roll them yourself, and type in each result", real, flip)
        column.y += 4
        column.buttons(self.order("Roll the dice", OpenPostGame(), "Enter", primary=True, icon="dice"))


class Rolling(PostGameTool):
    hint = "Space skips to the next choice."

    def _pause(self) -> None:
        playback = self.match.playback
        # It stops before the next roll, so that this one can be read.
        playback.hold = None if playback.hold else next((each.event for each in playback.queue[1:]), None)

    def _skip(self) -> None:
        self.match.playback.hold = None
        self.match.skip()

    def panel(self, column: Column) -> None:
        shown = self.match.shown
        playback = self.match.playback
        if not any(each.event is playback.hold for each in playback.queue):
            playback.hold = None
        column.title(shown.sides[shown.side].name, side_ink(shown.side))
        column.y += 6
        column.buttons(
            Button("Go on" if playback.hold else "Pause", self._pause, "P"),
            Button("Skip", self._skip, "Space"),
            Button("Speed", partial(next_speed, self.desk.shell), "A"),
        )


class Learning(PostGameTool):
    hint = "Point at a table for what its skills do."

    def __init__(self, desk: Desk[Skirmish], step: ChooseTable) -> None:
        super().__init__(desk)
        self.step = step

    def panel(self, column: Column) -> None:
        column.title(f"{self.step.fighter} learns a skill")
        fighter = member(self.state, self.step.fighter)
        column.text(f"{fighter.role.capitalize()} · {arms(fighter)}", theme.MUTED, 12.5)
        column.text("Choose a table. A die then picks one of its skills.")
        for number, (table, skills) in enumerate(self.step.tables(self.state).items(), 1):
            learn = partial(self.match.give, Learn(table))
            tip = "\n".join([table, *(f"{each.title}: {each.text}" for each in skills)])
            names = listed([each.title for each in skills], "or")
            note = f"1 in {len(skills)}" if len(skills) > 1 else "certain"
            at, _ = column.item(table, names, learn, tip=tip, note=note, inset=38)
            column.pen.chip(str(number), at, theme.DIVIDER, theme.TEXT, 11)
            column.ui.key(str(number), learn)


def _prospect(injury: Serious) -> str:
    if injury in HARMLESS:
        return "No harm"
    return INJURIES[injury] if injury in ("dead", "captured", "multiple") else "A lesser injury"


class Treating(PostGameTool):
    hint = "The second roll stands, even if it is worse."

    def __init__(self, desk: Desk[Skirmish], step: ChooseTreatment) -> None:
        super().__init__(desk)
        self.step = step

    def as_rolled(self) -> Event:
        """The roll that is in question, which is not in the log until the player has chosen."""
        step = self.step
        injury = step.injury(self.state)
        meaning, tone = MEANINGS.get(injury, ("", "harm"))
        if injury in LOWERS:
            meaning = f"lowers {CHARACTERISTICS[LOWERS[injury]]}"
        if injury == "eye" and suffered(member(self.state, step.fighter), injury):
            meaning = "loses the other eye, and retires"
        line = Line(
            f"Serious injury: {step.fighter}", INJURIES[injury], f"d66 = {d66(step.faces)}: {meaning}", tone
        )
        return Event("post-game.injury", side=self.state.side, roll=Roll(step.faces), line=line)

    def panel(self, column: Column) -> None:
        state = self.state
        step = self.step
        medic = medic_of(state)
        assert medic
        line = self.as_rolled().line
        column.title(f"Treat {step.fighter}?")
        column.byline(f"{medic.name} can have one serious injury rolled again.")
        at, _ = column.item(line.verdict, line.text, inset=76)
        draw_dice(column.pen, step.faces, (at[0] - 27, at[1] - 12), 24, room=54)
        column.heading("A second roll")
        rolls = [serious_injury_on(state.rules, d66(faces)) for faces in product(range(1, 7), repeat=2)]
        inks = {
            "No harm": TONES["good"],
            INJURIES["dead"]: TONES["harm"],
            INJURIES["captured"]: TONES["away"],
        }
        for prospect, many in Counter(map(_prospect, rolls)).most_common():
            column.figure(prospect, percent(many / len(rolls), 0), inks.get(prospect, TONES["warning"]))
        column.y += 6
        later = len(step.still_to_roll(state))
        column.text(
            f"{count(later, 'more casualty', 'more casualties')} to come."
            if later
            else "This is the last casualty."
        )
        column.buttons(
            self.order("Roll again", Treat(again=True), "Enter", primary=True, icon="dice", share=1.3),
            self.order("Let it stand", Treat(again=False), "L"),
        )


class Closing(Tool[Skirmish]):
    hint = "Point at a name for the fighter's card, or at the rest of its line for all its rolls."

    def __init__(self, desk: Desk[Skirmish], buttons: Buttons) -> None:
        super().__init__(desk)
        self.buttons = buttons

    def panel(self, column: Column) -> None:
        post_game = post_game_of(self.state)
        column.title("The post-game is over" if post_game.ends_round else "The pause is over")
        for side, gang in enumerate(post_game.gangs):
            column.heading(gang.name, colour=side_ink(side))
            roll = members(post_game.before[side], gang)
            hurt = [each for each in roll if each.now.name in post_game.hurt and not each.fate]
            advances = sum(
                each.rule == "post-game.advance" and each.side == side for each in self.match.events(0)
            )
            column.tiles(
                ("Lost", str(sum(bool(each.fate) for each in roll)), theme.HIT),
                ("Injured", str(len(hurt)), theme.OBSTRUCTED),
                ("Advances", str(advances), theme.ON_TARGET),
            )
            if self.state.scenario.source:  # a campaign's gang is kept from its last screen
                column.buttons(self._keep_button(side))
        column.y += 8
        for row in self.buttons():
            column.buttons(*row)

    def _keep_button(self, side: int) -> Button:
        name = self.state.sides[side].name
        kept = self.keep(f"kept {side}", self.desk.shell.dialog is None, partial(self._is_kept, side))
        return Button(
            f"{name} kept" if kept else f"Keep {name}…",
            partial(self._keep, side),
            str(side + 1),
            icon="tick" if kept else "save",
            tip="See what is written into the library, and to which gang",
        )

    def _is_kept(self, side: int) -> bool:
        with suppress(BadInput):  # the button says why, when it is pressed
            return keeping(after_skirmish(self.match.history, side)).case == "written"
        return False

    def _keep(self, side: int) -> None:
        shell = self.desk.shell
        shell.ask(KeepGang(shell, after_skirmish(self.match.history, side)))
