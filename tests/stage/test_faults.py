import numpy as np
import pytest

from fitreel.core.dataset import Dataset
from fitreel.data.catalog import bundled
from fitreel.scenes.base import LessonScene
from fitreel.scenes.data import Data
from fitreel.scenes.props.data import table
from fitreel.stage.axis import Axis
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import inspect
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.theme import DARK
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs
from fitreel.stage.motion import turn
from fitreel.stage.part import Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots

MIDDLE = np.zeros(2)
ROW = np.linspace((-2, 0), (2, 1), 400)
RINGS = Discs(ROW[::20], DARK.background, 14), Discs(ROW[::20], "#5CC8FF", 12, hollow=4)


@pytest.mark.parametrize(
    ("plant", "kinds"),
    [
        (lambda dial: [Label("one", MIDDLE), Label("two", MIDDLE + 1)], set()),
        (lambda dial: [Label("one", MIDDLE), Label("two", MIDDLE + 0.1)], {"overlap"}),
        (
            lambda dial: [Label("still", MIDDLE), Label("passing", lambda: np.array([6 * dial() - 3, 0]))],
            {"overlap"},
        ),
        (lambda dial: [Label("off the edge", np.array([7, 0]))], {"outside"}),
        (
            lambda dial: [Label("tall", MIDDLE, size="hero", within=Region.around(MIDDLE, 3, 0.2))],
            {"outside"},
        ),
        (lambda dial: [Label("123,456,789", MIDDLE, width=0.7)], {"number"}),
        (lambda dial: [Label("a cost of 9.11×10⁻¹⁹", MIDDLE, width=0.7)], {"number"}),
        (lambda dial: [Plot(Region(0, 0, 0.9, 3), Axis(-1e6, -5e5), Axis(0, 1))], {"ticks"}),
        (lambda dial: [Plot(Region(0, 0, 3, 3), Axis(1.79e12, 1.79e12 + 2e4), Axis(0, 1))], set()),
        (lambda dial: [Sketch(lambda: [Discs(at, "#5CC8FF", edge=DARK.background) for at in ROW])], {"dots"}),
        (lambda dial: [Sketch(lambda: [Discs(ROW, "#5CC8FF", edge=DARK.background)])], set()),
        (lambda dial: [Sketch(lambda: [Discs(ROW, "#5CC8FF"), *RINGS])], set()),
        (lambda dial: [Sketch(lambda: [Discs(ROW, "#5CC8FF"), RINGS[0]])], {"dots"}),
        (lambda dial: [Label("tiny", MIDDLE, size=20 * PX)], {"small"}),
        (lambda dial: [Label("no such \U0010fff0", MIDDLE)], {"glyph"}),
        (lambda dial: [Label("平均寿命 Продолжительность", MIDDLE)], set()),
        (lambda dial: [Ball(lambda: np.array([np.nan if 0.3 < dial() < 0.7 else 0, 0]))], {"not-finite"}),
    ],
)
def test_each_planted_fault_is_found_and_nothing_else(plant, kinds):
    class Planted(LessonScene):
        sentences = {"only": "Something may be wrong."}

        def construct(self):
            dial = Dial()
            self.add(*plant(dial))
            with self.beat("only"):
                self.play(turn(dial, 1), run_time=2)

    assert {fault.kind for fault in inspect(Planted, Brief(bundled("crickets"), size=(320, 180)))} == kinds


def counters(dial, how_many):
    return [Label(lambda: f"{dial():.2f}", np.array([0, row - 2])) for row in range(how_many)]


@pytest.mark.parametrize(
    ("words", "plant", "kinds"),
    [
        ("Three move.", lambda dial: counters(dial, 3), set()),
        ("Four move.", lambda dial: counters(dial, 4), {"busy"}),
        ("It is about 0.2, not 1,500.", lambda dial: [Label("−0.212 or 1460", MIDDLE)], set()),
        ("It is about 0.3.", lambda dial: [Label("0.212", MIDDLE)], {"unshown"}),
        ("It is 0.2125.", lambda dial: [Label("0.212", MIDDLE)], {"unshown"}),
        (
            "Look.",
            lambda dial: [Label(lambda: "a note that is gone too soon" * (0.4 < dial() < 0.7), MIDDLE)],
            {"fast"},
        ),
        (
            "Look.",
            lambda dial: [Label(lambda: "it is a lot to do in so few " * 2 * (dial() > 0.5), MIDDLE)],
            {"fast"},
        ),
    ],
)
def test_a_beat_that_cannot_be_taken_in_is_found(words, plant, kinds):
    class Planted(LessonScene):
        sentences = {"only": words}

        def construct(self):
            dial = Dial()
            self.add(*plant(dial))
            with self.beat("only"):
                self.play(turn(dial, 1), run_time=2)

    assert {fault.kind for fault in inspect(Planted, Brief(bundled("crickets"), size=(320, 180)))} == kinds


@pytest.mark.parametrize(("rows", "kinds"), [(slice(200), {"sample"}), (slice(-200, None), set())])
def test_dots_that_leave_out_a_deciding_row_are_found(rows, kinds):
    x, y = np.append(np.arange(900) % 10, 300.0), np.append(np.arange(900) % 10 * 2, 5.0)

    class Sampled(LessonScene):
        sentences = {"only": "Some of the rows."}

        def construct(self):
            self.add(Dots(self.data_plot(self.layout.stage), x[rows], y[rows]))
            with self.beat("only"):
                self.wait(1)

    assert {fault.kind for fault in inspect(Sampled, Brief(Dataset(x, y), size=(320, 180), fps=1))} == kinds


def test_a_table_that_shows_one_value_as_another_is_found(monkeypatch):
    monkeypatch.setattr(table, "column_texts", lambda values, column: [f"{value:.0f}" for value in values])
    brief = Brief(Dataset(np.array([0.4, 30, 900]), np.array([1.0, 5, 7])), size=(320, 180), fps=1)
    assert {(fault.kind, fault.detail) for fault in inspect(Data, brief)} == {
        ("value", "the table shows 0.4 as “0”")
    }
