from dataclasses import dataclass

from sim.dice.sources import Seeded
from sim.engine.events import Event
from sim.engine.game import Begin, Game, Result, State, Step
from sim.engine.wording import usual_line
from sim.frozen import replace


@dataclass(frozen=True)
class Say(Step):
    words: str

    def run(self, play):
        for word in self.words.split():
            play.emit(Event(word))
        if "end" in self.words:
            play.state = replace(play.state, result=Result(None, "Said so"), stack=())


class Wait(Step):
    def waits(self, state):
        return True


def answering(heard, said):
    return lambda state, event: [Say(said)] if event.rule == heard else []


def spoken(*stack):
    game = Game(
        "talk", (answering("b", "first"), answering("a", "second"), answering("first", "echo")), usual_line
    )
    return " ".join(event.rule for event in game.apply(State(stack=stack), Begin(), Seeded(1)).events)


def test_reactions_answer_in_their_own_order_before_the_rest_of_the_stack():
    assert spoken(Say("a b"), Say("rest")) == "a b first echo second rest"


def test_one_step_draws_each_answer_once():
    assert spoken(Say("a a"), Say("a")) == "a a second a second"


def test_play_stops_at_a_decision():
    assert spoken(Say("one"), Wait(), Say("two")) == "one"


def test_nothing_answers_the_end_of_the_game():
    assert spoken(Say("a end"), Say("rest")) == "a end"
