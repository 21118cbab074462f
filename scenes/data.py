"""A table becomes a scatter plot, shows its trend, and raises the film's question."""

from dataclasses import replace

import numpy as np

from fitreel.core.studies.data import LEAST_CORRELATION, Cloud, can_recorrelate, trend
from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.data.cricket import Cricket, has_crickets
from fitreel.scenes.props.data.scatter import Address, Band, Flight, clearest
from fitreel.scenes.props.data.table import NARROWEST, DataTable, lines_in
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.query import Query, x_pin
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.frame.layout import DOWN, GAP, Region
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import Digits, count


class Data(FilmScene):
    extras = ("listen", "what_if_rising", "what_if_gentle", "what_if_falling", "correlation")
    labels = {
        "kicker": "The data",
        "title": "From a table to a picture",
        "more": "and {more} more rows",
        "correlation": "correlation",
    }
    sentences = {
        "lead_in": "The machine has only measurements to go on.",
        "table": "Each row pairs what we know with what we want.",
        "table_crickets": "Each row pairs a temperature with a chirp rate.",
        "scan": "Does one tell us about the other? In a table, it is hard to see.",
        "listen": "Hear the coolest row, then the warmest. Is there a pattern?",
        "one_row": "Take one: along to {across}, and up to {up}.",
        "all_rows": "In the same way, every row becomes a dot.",
        "rising": "Now a pattern shows: they climb.",
        "falling": "Now a pattern shows: they fall.",
        "rising_weak": "They climb, but only loosely.",
        "falling_weak": "They fall, but only loosely.",
        "flat": "They neither climb nor fall much.",
        "what_if_rising": "Correlation asks how tightly dots keep to a line. Right on a rising one, it is 1.",
        "what_if_gentle": "Make that line gentler, and it is still 1. Only the tightness counts.",
        "what_if_falling": "With no line to keep to, it is 0. Right on a falling one, it is −1.",
        "perfect": "Our dots score {r}: a perfect correlation.",
        "strong": "Our dots score {r}: a strong correlation.",
        "moderate": "Our dots score {r}: a moderate correlation.",
        "weak": "Our dots score {r}: a weak correlation.",
        "none": "Our dots score {r}: next to no correlation.",
        "constant": "In fact they are all equally high.",
        "question": "But no row has exactly {where}. Where would you put its dot?",
        "question_again": "Now a new row comes, at {where}. Where would you put its dot?",
    }

    def construct(self) -> None:
        self.trend = trend(self.dataset.x, self.dataset.y)
        self.set_stage()
        self.read_the_table()
        if self.plays("listen"):
            self.compare_rows()
        self.place_one_row()
        self.place_every_row()
        self.follow_the_trend()
        if self.plays(*self.extras[1:]) and np.ptp(self.dataset.y):
            self.measure_the_correlation()
        self.ask_the_question()

    def set_stage(self) -> None:
        dataset, (side, rest) = self.dataset, self.rooms()
        lines = lines_in(side)
        listed = len(self.x) if len(self.x) <= lines else lines - 1
        more = self.label("more", more=count(len(dataset) - listed)) if listed < len(self.x) else ""
        self.table = DataTable(
            side, (dataset.x_column, dataset.y_column), (self.x[:listed], self.y[:listed]), more
        )
        if not self.layout.upright:
            rest = replace(rest, left=self.table.room.right + 2 * GAP)
        self.row, self.singing = Dial(0), Dial(0)
        self.cursor, self.cricket = self.table.cursor(self.row), []
        self.world.fill_the_frame(rest).jump()
        if has_crickets(dataset):
            ends = 0.1 if self.layout.upright else 0.2
            perch = rest.inset(0.7 * ends * rest.width, ends * rest.height)
            self.cricket = [self.named("cricket", Cricket(perch, self.singing, self.clock))]
            self.hear(sound.chirps, lambda: (self.singing(), float(self.y[round(self.row())])))
        else:
            zoom = self.layout.stage.width / self.table.room.width if self.layout.upright else 1
            self.view.go_to(self.table.room, zoom).jump()
        self.add(self.table, *self.cricket)

    def rooms(self) -> tuple[Region, Region]:
        """For the table, and for the plot beside it or over it."""
        layout = self.layout
        if layout.upright:
            rest, side = layout.split(1.35, 1, gap=GAP)
            return side.inset(0.1 * side.width, 0), rest
        share = max(1 / 3.3, NARROWEST / (layout.stage.width - 2 * GAP))
        side, rest = layout.split(share, 1 - share)
        return replace(
            side, top=layout.title.bottom - 1.5 * GAP
        ), rest  # its headings stay clear of the title

    def read_the_table(self) -> None:
        with self.beat("table", says="table_crickets" if self.cricket else "table", hold=0.3):
            self.play(appear(self.cursor), turn(self.singing, 1), run_time=0.6)
            for row in range(1, min(len(self.table.rows), 4)):
                self.play(turn(self.row, row, during=(0.5, 1)), run_time=0.8)
            self.play(turn(self.singing, 0), run_time=0.3)

    def compare_rows(self) -> None:
        listed = self.x[: len(self.table.rows)]
        with self.beat("listen", says="listen" if self.cricket else "scan", hold=0.3):
            for row in (listed.argmin(), listed.argmax()):
                self.play(turn(self.row, int(row)), run_time=0.4)
                self.play(turn(self.singing, 1, during=(0, 0.15)), run_time=1.6)
                self.play(turn(self.singing, 0), run_time=0.25)

    def place_one_row(self) -> None:
        self.hush()
        table, scatter = self.table, self.world.scatter
        places = scatter.point(self.x, self.y)
        row = clearest(places[: len(table.rows)], scatter.area)
        self.address = address = on_top(Address(table.rows[row], scatter, places[row]))
        self.flight = on_top(Flight(table, places, first=row))
        across, up = table.rows[row]
        with self.beat("one_row", across=across, up=up, gif=True, hold=1.2):
            self.play(
                *self.only(table, self.cursor, scatter, address, self.flight),
                self.view.home(),
                turn(self.row, row),
                run_time=0.9,
            )
            self.play(turn(address.across, 1, steadily), run_time=1.1)
            self.play(turn(address.up, 1, steadily), run_time=1.1)
            self.play(turn(self.flight.first_flown, 1), run_time=0.6)

    def place_every_row(self) -> None:
        world = self.world
        with self.beat("all_rows", gif=True, hold=0):
            self.play(
                vanish(self.address, self.cursor, during=(0, 0.2)),
                turn(self.flight.flown, 1, steadily),
                run_time=2,
            )
            self.remove(self.flight)
            self.add(world.dots)
            self.play(vanish(self.table, during=(0, 0.3)), world.fill_the_frame(during=(0.2, 1)), run_time=1)

    def follow_the_trend(self) -> None:
        self.band = on_top(Band(self.world.scatter, self.x, self.y))
        says = self.trend.direction + "_weak" * (self.trend.strength == "weak")
        with self.beat("trend", says=says if np.ptp(self.dataset.y) else "constant", gif=True, poster=True):
            self.play(draw(self.band), run_time=1.3)

    def measure_the_correlation(self) -> None:
        world, real = self.world, self.trend.correlation
        score, rise = Dial(real), Dial(1)
        corner = world.scatter.inside().at(0.5, 1)
        tag = world.scatter_tag(
            lambda: correlation_text(score()),
            corner,
            self.theme.data,
            DOWN,
            size="title",
            note=self.label("correlation"),
        )
        if can_recorrelate(self.dataset.y):
            cloud, middle = (
                Cloud(self.dataset.x, self.dataset.y, self.rows, self.training.seed),
                (self.y.min() + self.y.max()) / 2,
            )
            imagined = world.scatter.dots(
                self.x, lambda: middle + rise() * (cloud.heights(score()) - middle), len(self.x)
            )
            with self.beat("what_if_rising"):
                self.play(*self.only(world.scatter, imagined, tag), run_time=1)
                self.cue(2)
                self.play(turn(score, 1), run_time=1.6)
            with self.beat("what_if_gentle"):
                self.play(turn(rise, 0.2), run_time=2)
            with self.beat("what_if_falling"):
                self.play(turn(rise, 1), turn(score, 0), run_time=1.5)
                self.wait(1)
                self.cue(2)
                self.play(turn(score, -1), run_time=1.5)
        with self.beat("correlation", says=self.trend.strength, r=correlation_text(real)):
            self.play(turn(score, real), run_time=1.2)
            self.play(appear(*(part for part in (world.dots, tag) if part not in self.parts)), run_time=0.4)

    def ask_the_question(self) -> None:
        world, where = self.world, asked_x(self.dataset)
        heights, asked = world.scatter.y, self.asked_text()
        level = Dial(heights.low + 0.84 * heights.span)
        says = "question_again" if is_measured(self.dataset) else "question"
        with self.beat("question", says=says, where=asked):
            self.play(
                *self.only(world.scatter, world.dots, x_pin(world, asked, where)),
                turn(world.scatter.ticks, PINNED),
                run_time=0.6,
            )
            self.play(draw(Query(world.scatter, where, level)), run_time=1)
            for share in (0.2, 0.7):
                self.play(turn(level, heights.low + share * heights.span), run_time=1.1)


def correlation_text(value: float) -> str:
    """Never rounded to a perfect score unless it is one."""
    if 0.995 <= abs(value) < LEAST_CORRELATION["perfect"]:
        return Digits(3, 0)(float(np.clip(value, -0.999, 0.999)))
    return Digits(2, 0)(value)
