"""A table becomes a scatter plot, shows its trend, and raises the film's question."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.data import Cloud, can_recorrelate, trend
from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.data.catalog import bundled
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.data.correlation_scale import CorrelationScale, correlation_text
from fitreel.scenes.props.data.cricket import Cricket, Song
from fitreel.scenes.props.data.scatter import Address, Band, Flight, clearest
from fitreel.scenes.props.data.table import MOST_LINES, DataTable, RowCards
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.query import Query
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots


class Data(LessonScene):
    labels = {
        "kicker": "The data",
        "title": "From a table to a picture",
        "sample": "{shown} of the {rows} rows are drawn",
        "more": "and {more} more rows",
        "known": "x: what we know",
        "wanted": "y: what we want",
        "second": "one second of song",
        "rising_line": "rising line",
        "no_tilt": "no tilt",
        "falling_line": "falling line",
        "what_if": "What if…",
        "correlation": "Correlation",
    }
    sentences = {
        "lead_in": "It all starts with measurements.",
        "table": "Here are {rows} rows. Each pairs what we know, x, with what we want, y.",
        "table_crickets": "Each row pairs the temperature, x, with a cricket's chirps, y.",
        "scan": "Does x tell us about y? In a table, it is hard to see.",
        "listen": "Hear the coolest row, then the warmest. Is there a pattern?",
        "one_row": "Take one row. Go along to {across}, and up to {up}. That's its dot.",
        "all_rows": "The other rows follow the same way.",
        "rising": "From left to right, the dots climb.",
        "falling": "From left to right, the dots fall.",
        "rising_weak": "From left to right, they climb, but only loosely.",
        "falling_weak": "From left to right, they fall, but only loosely.",
        "flat": "From left to right, they neither climb nor fall much.",
        "what_if_rising": "Let's score that. A perfect rising line scores 1.",
        "what_if_falling": "No tilt scores 0, and a falling line scores −1.",
        "perfect": "Our dots score {r}: a perfect correlation.",
        "strong": "Our dots score {r}: a strong correlation.",
        "moderate": "Our dots score {r}: a moderate correlation.",
        "weak": "Our dots score {r}: a weak correlation.",
        "none": "Our dots score {r}: next to no correlation.",
        "constant": "In fact y is the same in every row, so x makes no difference to it at all.",
        "question": "But no row has an x of {where}. Where would its dot go?",
        "question_again": "Now a new row comes, with an x of {where}. Where will its dot go?",
    }

    def construct(self) -> None:
        self.where = asked_x(self.dataset)
        self.trend = trend(self.dataset.x, self.dataset.y)
        self.set_stage()
        if self.has_crickets():
            self.meet_the_cricket()
            self.listen_to_two_rows()
        else:
            self.read_the_table()
            self.scan_the_table()
        self.place_one_row()
        self.place_every_row()
        self.follow_the_trend()
        if can_recorrelate(self.dataset.y):
            self.imagine_other_clouds()
        if np.ptp(self.dataset.y):
            self.name_the_correlation()
        else:
            self.admit_that_y_is_constant()
        self.ask_the_question()

    def has_crickets(self) -> bool:
        """The bundled ones, with the chirps as y."""
        crickets = bundled("crickets")
        return self.dataset.credit == crickets.credit and np.array_equal(self.dataset.y, crickets.y)

    def set_stage(self) -> None:
        across, up = self.dataset.x_column, self.dataset.y_column
        self.side, self.main = self.layout.stage.columns(1, 2, gap=2 * GAP)
        listed = len(self.x) if len(self.x) <= MOST_LINES else MOST_LINES - 2
        self.table = DataTable(
            self.side,
            (across, up),
            (self.x[:listed], self.y[:listed]),
            self.label("more", more=count(len(self.dataset) - listed)) if listed < len(self.x) else "",
            (self.asked_text(unit=False), "?"),
        )
        self.main = replace(self.main, left=self.table.room.right + 2 * GAP)
        self.line = Dial(0)  # the highlighted one
        self.cursor = self.table.cursor(self.line)
        self.plot = Plot(self.main, *self.data_axes(also_x=self.where))
        self.score = Dial(self.trend.correlation)
        self.singing, self.perched = Dial(0), Dial(0)
        meanings = [self.label(key) for key in ("rising_line", "no_tilt", "falling_line")]
        self.scale = CorrelationScale(self.side, meanings)
        self.needle = self.scale.needle(self.score)
        self.pets: list[Part] = []
        self.imagined: list[Part] = []

    def row_cards(self, region: Region) -> RowCards:
        roles = self.label("known"), self.label("wanted")
        names = self.dataset.x_column.label, self.dataset.y_column.label
        return RowCards(region, roles, names, self.table.rows, self.line)

    def read_the_table(self) -> None:
        self.close_up: list[Part] = [self.row_cards(self.main)]
        with self.beat("table"):
            self.play(appear(self.table, during=(0, 0.3)), draw(self.table), run_time=1.6)
            self.play(appear(self.cursor, *self.close_up), run_time=0.8)

    def scan_the_table(self) -> None:
        with self.beat("scan", hold=0.2):
            for line in range(1, min(len(self.table.rows), 5)):
                self.play(turn(self.line, line, during=(0, 0.4)), run_time=0.8)

    def chirp_rate(self) -> float:
        return float(self.y[round(self.line())])

    def meet_the_cricket(self) -> None:
        cards, below = self.main.rows(2, 3, gap=1.5 * GAP)
        meadow, song = below.columns(3, 2)
        perch = Region(*self.plot.area.at(0.76, 0), *self.plot.area.at(1, 0.26))
        self.pets = [Cricket(lambda: meadow.toward(perch, self.perched()), self.singing, self.clock)]
        self.close_up = [
            self.row_cards(cards),
            Song(song.inset(0, 3 * GAP), self.chirp_rate, self.label("second")),
        ]
        self.hear(sound.chirps, lambda: (self.singing(), self.chirp_rate()))
        with self.beat("table", says="table_crickets", hold=0):
            self.play(appear(self.table, *self.pets, during=(0, 0.4)), draw(self.table), run_time=1.1)
            self.play(appear(self.cursor, *self.close_up), run_time=0.5)
            self.sing(2.1)

    def sing(self, seconds: float) -> None:
        self.play(turn(self.singing, 1, during=(0, 0.25 / seconds)), run_time=seconds)
        self.play(turn(self.singing, 0), run_time=0.25)

    def listen_to_two_rows(self) -> None:
        with self.beat("listen", hold=0):
            for line in (self.x.argmin(), self.x.argmax()):
                self.play(turn(self.line, int(line)), run_time=0.4)
                self.sing(1.4)

    def place_one_row(self) -> None:
        table, plot, listed = self.table, self.plot, len(self.table.rows)
        places = plot.point(self.x, self.y)
        line = clearest(places[:listed], plot.area)
        self.address = address = Address(table.rows[line], plot, places[line])
        self.flight = Flight(table, places, first=line)
        across, up = table.rows[line]
        with self.beat("one_row", across=across, up=up, gif=True, hold=0.5):
            self.play(
                vanish(*self.close_up, during=(0, 0.5)),
                turn(self.perched, 1),
                appear(plot, during=(0.5, 1)),
                run_time=0.7,
            )
            self.play(turn(self.line, line), appear(address), draw(self.flight), run_time=0.4)
            self.play(turn(address.across, 1, steadily), run_time=1)
            self.play(turn(address.up, 1, steadily), run_time=1)
            self.play(turn(self.flight.first_flown, 1), run_time=0.7)
            self.wait(1)

    def place_every_row(self) -> None:
        self.dots, flight = Dots(self.plot, self.x, self.y), self.flight
        with self.beat("all_rows", gif=True, hold=0):
            self.play(vanish(self.address), turn(self.line, 0), turn(self.singing, 1), run_time=0.4)
            self.play(
                turn(flight.flown, 1, steadily),
                turn(self.line, self.table.lines - 1, steadily, during=flight.leaving_the_table),
                run_time=2.3,
            )
            self.remove(flight)
            self.add(self.dots)
            self.play(vanish(self.cursor), turn(self.singing, 0), run_time=0.3)
        self.hush()

    def imagined_y(self) -> Floats:
        return self.y if self.score() == self.trend.correlation else self.cloud.heights(self.score())

    def follow_the_trend(self) -> None:
        self.band = Band(self.plot, self.x, self.imagined_y)
        ends = self.x.min() + np.ptp(self.x) * np.array([0.12, 0.88])
        tail, tip = self.plot.point(ends, self.best_fit(ends))
        self.arrow = Arrow(tail, tip, width=7, within=self.plot.area)
        name = self.trend.direction + "_weak" * (self.trend.strength == "weak")
        with self.beat("trend", says=name, gif=True, poster=True, hold=0.8):
            self.play(draw(self.band), run_time=1)
            self.play(draw(self.arrow), run_time=0.8)

    def heading(self, key: str) -> Label:
        room = self.scale.heading
        return Label(self.label(key), room.center, size="large", bold=True, within=room)

    def imagine_other_clouds(self) -> None:
        self.cloud = Cloud(self.dataset.x, self.dataset.y, self.rows, self.training.seed)
        self.imagined = [Dots(self.plot, self.x, self.imagined_y), self.heading("what_if")]
        with self.beat("what_if_rising", hold=0.5):
            self.play(dim(self.table, *self.pets, to=0), vanish(self.arrow), run_time=0.4)
            self.play(appear(self.scale, *self.imagined), dim(self.dots, to=0.16), run_time=0.5)
            self.play(turn(self.score, 1), run_time=1.5)
            self.play(appear(self.needle), run_time=0.4)
        with self.beat("what_if_falling", hold=0.5):
            self.play(turn(self.score, 0), run_time=1.1)
            self.wait(0.5)
            self.play(turn(self.score, -1), run_time=1.1)

    def name_the_correlation(self) -> None:
        with self.beat("correlation", says=self.trend.strength, r=correlation_text(self.trend.correlation)):
            if not self.imagined:
                self.play(dim(self.table, to=0), run_time=0.5)
                self.play(appear(self.scale, self.needle), run_time=0.7)
            self.play(turn(self.score, self.trend.correlation), run_time=1.2)
            self.play(vanish(*self.imagined), dim(self.dots, *self.pets, to=1), run_time=0.4)
            self.play(appear(name := self.heading("correlation")), run_time=0.4)
        self.explaining = [self.scale, self.needle, name, self.arrow]

    def admit_that_y_is_constant(self) -> None:
        self.line.value = 0
        with self.beat("constant"):
            self.play(appear(self.cursor), run_time=0.4)
            self.play(turn(self.line, self.table.lines - 1), run_time=3)
        self.explaining = [self.cursor, self.arrow]

    def ask_the_question(self) -> None:
        height = Dial(0.85)
        name = "question_again" if is_measured(self.dataset) else "question"
        with self.beat("question", says=name, where=self.asked_text(), hold=0.6):
            self.play(vanish(*self.explaining), run_time=0.3)
            self.play(dim(self.table, to=1), run_time=0.3)
            self.play(turn(self.table.opened, 1), run_time=0.5)
            self.play(draw(Query(self.plot, self.where, height=height)), run_time=0.7)
            for share in (0.25, 0.62):
                self.play(turn(height, share), run_time=0.8)
