"""Each error tugs the line. Two pulls make one arrow, and one step."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.optimizers import EPSILON
from fitreel.core.rounding import tidy
from fitreel.core.studies.gradient import low_line
from fitreel.core.studies.shared.rates import first_gains, is_adaptive
from fitreel.scenes.base import STARTING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.gradient.tugs import Strips, Tugs, Turning
from fitreel.scenes.props.shared.arrow_tags import ArrowTags
from fitreel.scenes.props.shared.pointing import along_the_ground
from fitreel.scenes.world.equation import Equation, Term, bracketed
from fitreel.scenes.world.tags import Tag
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Trail
from fitreel.stage.marks import Letters, Stroke
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import number, read_back
from fitreel.stage.part import Part, Sketch
from fitreel.stage.text import Maths

FORMULAS = (
    "(partial {{J: error}})/(partial {{$c: intercept}}) = -2/N sum ({{y: data}} - {{hat(y): model}})",
    "(partial {{J: error}})/(partial {{$m: slope}}) = -2/N sum x ({{y: data}} - {{hat(y): model}})",
)
ZOOM = 2.4  # on the map
_NARROWEST = 540 * PX  # for a formula
_NEXT_TO_NOTHING = 1e-6  # of y's size
_WELL_ABOVE = 1e4  # times ε, a derivative whose adaptive step shows no trace of it


def _is_whole(equation: Equation) -> bool:
    """Whether it fits its room, with no name cut short."""
    is_cut = any("…" in mark.text for mark in equation.marks() if isinstance(mark, Letters))
    return not is_cut and equation.size > em("small")


class Gradient(FilmScene):
    honours = STARTING | {"learning_rate", "scale", "optimizer", "momentum"}
    needs, teaches = ("knobs", "cost", "bowl"), {"gradient": "arrows"}
    labels = {
        "kicker": "The gradient",
        "title": "Every dot pulls",
        "lift": "average pull",
        "tilt": "turning pull",
        "error": "error",
        "lost": "lost",
        "uphill": "gradient: uphill",
        "downhill": "step: downhill",
        "old": "old",
        "rate": "learning rate",
        "derivative": "steepness",
        "new": "new",
        "rate_short": "rate",
        "gain_nesterov": "boost",
        "gain_rmsprop": "size ÷ 10",
        "gain_adam": "size",
    }
    sentences = {
        "lead_in": "With two knobs, which way is down? Ask the dots.",
        "tugs": "Every dot tugs at the line, as hard as it is missed.",
        "lift_up": "Their average pull says: lift it. That is a job for {c}.",
        "lift_down": "Their average pull says: lower it. That is a job for {c}.",
        "lift_none": "On average they cancel, so {c} has no reason to move.",
        "tilt_up": "Far from zero, a tug has more leverage. Together they turn {m} up.",
        "tilt_down": "Far from zero, a tug has more leverage. Together they turn {m} down.",
        "tilt_none": "Far from zero, a tug has more leverage. But here those cancel.",
        "strips": "Why follow a pull? Close an error a bit, and its square loses two strips, each as long as the error.",
        "partials": "So turn one knob alone, and the cost J falls at twice its pull. That is a partial derivative.",
        "formulas": "In symbols: minus twice the average error, and the same with x as its lever.",
        "bowl": "Now look down on the bowl. The middle ring is lowest, and our line is here.",
        "arrows": "Draw each derivative along its own knob. Its sign makes it point uphill.",
        "sum": "Together they make the gradient: the steepest way up.",
        "flip": "We want less cost, so we step the opposite way.",
        "no_arrows": "Here both derivatives are zero, so there are no arrows to draw.",
        "no_sum": "Together they make the gradient, which is zero too.",
        "no_flip": "No way leads down from here, so a step goes nowhere.",
        "update": "From {c}, subtract its derivative, times a small number: the learning rate.",
        "flip_adaptive": "We want less cost, so each knob moves against its derivative. {method} sets how far.",
        "update_momentum": "Momentum adds up past derivatives, but so far there is just one. Subtract it, times the rate.",
        "update_nesterov": "Nesterov looks ahead, which boosts this first step. Subtract that, times the rate.",
        "update_rmsprop": "At first, RMSProp divides by a tenth of the derivative's size. So {c} moves ten times the rate.",
        "update_adam": "On its first step, Adam divides the derivative by its own size. So {c} moves by just the rate.",
        "update_tiny": "{method} divides the derivative by a running size plus a tiny number. Then comes the rate.",
        "update_slope": "Do the same for {m}, with its own derivative.",
        "fell": "One step, and the cost falls.",
        "rose": "This step is too long, and the cost rises.",
        "stayed": "After that step, the cost looks the same.",
    }
    also_filled = dict.fromkeys(("fell", "rose", "stayed"), "before after")

    def construct(self) -> None:
        self.plan_the_step()
        self.explain_terms()
        self.set_stage()
        self.tug_at_the_line()
        self.add_up_the_pulls()
        self.shave_a_square()
        self.name_the_derivatives()
        self.look_down_on_the_bowl()
        self.values: list[Tag] = []
        if self.gradient.any():
            self.draw_the_arrows()
        else:
            self.stand_at_the_bottom()
        self.work_out_the_step()
        self.take_the_step()

    def plan_the_step(self) -> None:
        world, given = self.world, self.training.given(STARTING)
        intercept, slope = world.problem.coefficients(low_line(world.knobs)).tolist()
        run = self.train(steps=1, **({} if given else {"start_slope": slope, "start_intercept": intercept}))
        self.start, self.end, self.rate = run.weights[0], run.weights[-1], run.learning_rate or 0.0
        sizes = _NEXT_TO_NOTHING * world.problem.y_size * np.array([1, world.knobs.leverage])
        self.adapts, self.method = is_adaptive(self.training), self.method_name(run)
        if self.adapts:  # it makes a whole step of any derivative that is well above ε
            sizes = np.minimum(sizes, EPSILON / 1000)
        self.gains = first_gains(self.training, run.gradients[0])
        self.gradient = np.where(np.abs(run.gradients[0]) > sizes, run.gradients[0], 0.0)
        self.inks = self.theme.intercept, self.theme.slope
        world.visits.append(self.start)

    def figures(self, knob: int) -> int:
        """Three, or as many as make the step come out by hand as it is written."""
        old, new = (read_back(self.world.knob_text(knob, line)) for line in (self.start, self.end))

        def comes_out(figures: int) -> bool:
            derivative, gain = (
                2 * tidy(self.gradient[knob] / 2, figures),
                read_back(self.gain_text(knob, figures)),
            )
            by_hand = old - read_back(number(self.rate)) * derivative * (1 / gain if self.adapts else gain)
            return read_back(self.world.knob_text(knob, np.full(2, by_hand))) == new

        return next(filter(comes_out, range(3, 6)), 3)

    def gain_text(self, knob: int, figures: int) -> str:
        """What the derivative is multiplied by, or if the method is adaptive, divided by: rounded as that is."""
        gain, size = float(self.gains[knob]), abs(float(self.gradient[knob]))
        if not self.adapts:
            return number(gain, 7)
        if size < _WELL_ABOVE * EPSILON:
            return number(1 / gain, figures)
        return number(tidy(1 / gain / size, 1) * 2 * tidy(size / 2, figures), figures + 1)

    def pull_text(self, knob: int) -> str:
        figures = self.figures(knob)
        return number(tidy(self.gradient[knob] / -2, figures), figures)

    def derivative_text(self, knob: int) -> str:
        return number(-2 * read_back(self.pull_text(knob)), self.figures(knob) + 1)

    def set_stage(self) -> None:
        world = self.world
        share = max(1 / 2.9, _NARROWEST / (self.layout.stage.width - 2 * GAP))
        self.beside, self.panel = self.layout.split(1 - share, share, upright=(2.3, 1))
        self.on_plot = *self.plot, world.line, world.pivot
        self.open_on(*self.on_plot, world.fill_the_frame(), world.move_to(self.start))

    def tug_at_the_line(self) -> None:
        self.tugs = Tugs(self.world)
        with self.beat("tugs", gif=True):
            self.play(draw(self.tugs), run_time=2.2)

    def add_up_the_pulls(self) -> None:
        panel, self.pulls = self.panel, []
        # Under the plot, two numbers fit side by side, but each formula needs the whole width.
        self.rooms = panel.inset(0, 0 if self.layout.upright else panel.height / 9).rows(1, 1)
        rooms = panel.columns(1, 1, gap=GAP) if self.layout.upright else self.rooms
        for knob, (name, room) in enumerate(zip(("lift", "tilt"), rooms, strict=True)):
            way, at = -np.sign(self.gradient[knob]), room.at(0, 0.5) + 2 * GAP * RIGHT
            sign = (
                Turning(at + GAP * RIGHT, way)
                if knob
                else Arrow(at - way * 3.5 * GAP * UP, at + way * 3.5 * GAP * UP, self.inks[0], 12)
            )
            words = replace(room, left=at[0] + 2.6 * GAP)
            self.pulls.append(
                Tag(
                    "+" * bool(way > 0) + self.pull_text(knob),
                    words.at(0, 0.5),
                    words,
                    self.inks[knob],
                    RIGHT,
                    "hero",
                    note=self.label(name),
                    gap=0,
                )
            )
            with self.beat(
                name, says=f"{name}_{('none', 'up', 'down')[int(way)]}", gif=True, poster=bool(knob)
            ):
                self.play(
                    turn(self.tugs.levered, 1) if knob else self.world.fill_the_frame(self.beside),
                    run_time=1.6 if knob else 0.8,
                )
                self.cue(1 + knob)
                self.play(draw(sign), appear(self.pulls[-1], during=(0.5, 1)), run_time=1.1)

    def shave_a_square(self) -> None:
        strips = Strips(self.world.subject, self.label("error"), self.label("lost"))
        with self.beat("strips"):
            self.show(strips, *self.fit, self.world.step_aside(), seconds=1.2)
            self.cue(2)
            self.play(turn(strips.closed, 1, during=(0.2, 1)), run_time=3)

    def name_the_derivatives(self) -> None:
        colors, sums = self.theme, []
        for knob, room in enumerate(self.rooms):
            origin = self.pulls[knob].box().center
            terms = [
                Term("∂"),
                Term("J", colors.error),
                Term("/∂"),
                Term(symbols()[knob], self.inks[knob]),
                Term(" = −2 × "),
                Term(bracketed(self.pull_text(knob)), self.inks[knob], origin),
            ]
            sums.append(Equation(terms, room, 1.15 * em("title")))
        with self.beat("partials"):
            self.show(
                *self.on_plot, self.tugs, *self.pulls, self.world.fill_the_frame(self.beside), seconds=1
            )
            self.wait(1.5)
            self.play(vanish(*self.pulls, during=(0, 0.15)), draw(*sums), run_time=2.4)
        with self.beat("formulas", hold=2.5):
            self.show(
                *self.on_plot,
                self.tugs,
                *(Formula(source, room) for source, room in zip(FORMULAS, self.rooms, strict=True)),
                seconds=1.2,
            )

    def look_down_on_the_bowl(self) -> None:
        world = self.world
        self.map = *self.fit, world.pivot, *world.floor, world.bowl, world.bowl_ball
        world.orbit.swing.value = 1
        with self.beat("bowl", hold=0.8):
            self.show(*self.map, world.step_aside(), seconds=1.1)
            spot = world.aim(world.orbit.from_above(self.start), ZOOM)
            self.play(
                turn(world.orbit.overhead, 1),
                dim(world.bowl, to=0.55),
                self.view.go_to(spot + GAP * DOWN, ZOOM),
                run_time=2.2,
            )

    def name_the_part(self, tags: ArrowTags, knob: int, part: Floats, side: int) -> None:
        text = Maths(f"∂J/∂{symbols()[knob]} = {self.derivative_text(knob)}")
        size = min(em("value"), self.world.subject.width / 23)
        subject = self.world.subject  # the working will come over its top
        room = replace(
            subject, left=subject.left - GAP, top=min(subject.top, self.setting_for(knob)[2].bottom - GAP / 2)
        )
        style = {"size": size, "plate": True, "within": room}
        self.values.append(tags.at(part, text, self.inks[knob], (side, 0), [*self.values], **style))

    def stand_at_the_bottom(self) -> None:
        world = self.world
        tags = ArrowTags(world, world.orbit.place(self.start), np.zeros((1, 2)))
        for knob, side in enumerate((1, -1)):
            self.name_the_part(tags, knob, side * 1.5 * GAP * RIGHT, side)
        with self.beat("arrows", says="no_arrows"):
            self.play(appear(*self.values), run_time=1)
        with self.beat("sum", says="no_sum"):
            self.play(draw(world.bottom), run_time=1)
        with self.beat("flip", says="no_flip"):
            self.play(vanish(*self.values), run_time=1)

    def draw_the_arrows(self) -> None:
        world, colors, at = self.world, self.theme, self.world.orbit.place(self.start)
        parts = np.array(
            [
                along_the_ground(world, self.start, way)
                for way in np.diag(self.gradient * self.world.problem.rate_limit / 8)
            ]
        )
        longest = min(115 * PX, 0.36 * world.subject.height / ZOOM)
        parts *= longest / np.hypot(*parts.sum(axis=0))
        whole = parts.sum(axis=0)
        back = -(parts * self.gains[:, None]).sum(axis=0)
        back *= np.clip(
            np.hypot(*(world.orbit.place(self.end) - at)), 0.435 * longest, 0.87 * longest
        ) / np.hypot(*back)
        tags = ArrowTags(world, at, np.array([*parts, whole, back]))
        for knob, part in enumerate(parts):
            self.name_the_part(tags, knob, part, 1 if part[0] > parts[1 - knob, 0] else -1)
        sides = [Arrow(at, at + part, ink, 4) for part, ink in zip(parts, self.inks, strict=True)]
        box = Sketch(lambda: [Stroke(at + np.array([parts[0], whole, parts[1]]), colors.text, 1.4, (3, 5))])
        uphill = tags.arrow(whole, self.label("uphill"), colors.text, self.values)
        downhill = tags.arrow(back, self.label("downhill"), colors.model, [uphill[1]])
        with self.beat("arrows"):
            for arrow, value in zip(sides, self.values, strict=True):
                self.play(draw(arrow), appear(value, during=(0.5, 1)), run_time=1.3)
        with self.beat("sum"):
            self.play(appear(box), run_time=0.6)
            self.play(draw(uphill[0]), appear(uphill[1], during=(0.6, 1)), run_time=1.3)
        with self.beat("flip", says="flip" + "_adaptive" * self.adapts, method=self.method):
            self.play(
                dim(*sides, box, to=0.4, during=(0, 0.4)),
                vanish(*self.values, during=(0, 0.4)),
                draw(downhill[0], during=(0.4, 1)),
                appear(downhill[1], during=(0.8, 1)),
                run_time=2.4,
            )
        self.map += (*sides, uphill[0], downhill[0])

    def setting_for(self, knob: int) -> tuple[list[Part], Tag, Region]:
        """What stays on stage while a knob's step is worked out, the knob's tag, and the room for the working."""
        world, height = self.world, 1.8 * em("hero")
        if not self.layout.upright:
            band = replace(world.stage, left=world.column.center[0]).cut_top(height)[0]
            return [*self.map], (world.c_tag, world.m_tag)[knob], band
        # There the working would hide the arrows, so it takes the plot's place.
        room = Region.around(world.column.center, world.column.width - GAP, 1.5 * height)
        head, band = room.within(world.column).cut_bottom(height, gap=0)
        text = Maths(f"{symbols()[knob]} = {world.knob_text(knob, self.start)}")
        on_the_map = [part for part in self.map if part not in (*self.fit, world.pivot)]
        return on_the_map, Tag(text, head.center, head, self.inks[knob]), band

    def working(self, knob: int, tag: Tag, tightness: int) -> list[Term]:
        """At a tightness of 1 it has less space and a shorter name, and at 2 the knob's letter for its old value."""
        world, optimizer, ink = self.world, self.training.optimizer, self.inks[knob]
        value, gain = self.values[knob].box().at(0.8, 0.5), []
        if self.adapts or optimizer == "nesterov":
            text = self.gain_text(knob, self.figures(knob))
            gain = [
                Term("  ÷  " if self.adapts else "  ×  "),
                Term(text, name=self.label(f"gain_{optimizer}")),
            ]
        old = symbols()[knob] if tightness > 1 else world.knob_text(knob, self.start)
        terms = [
            Term(old, ink, tag.box().center, self.label("old")),
            Term("  −  "),
            Term(
                number(self.rate), self.theme.model, None, self.label("rate_short" if tightness else "rate")
            ),
            Term("  ×  "),
            Term(bracketed(self.derivative_text(knob)), ink, value, self.label("derivative")),
            *gain,
            Term("  =  "),
            Term(world.knob_text(knob, self.end), ink, None, self.label("new")),
        ]
        return [term._replace(text=term.text.replace("  ", " ")) for term in terms] if tightness else terms

    def work_out_the_step(self) -> None:
        optimizer = self.training.optimizer
        is_tiny = self.adapts and abs(self.gradient[0]) < _WELL_ABOVE * EPSILON
        first = "update" if optimizer == "gd" else "update_tiny" if is_tiny else f"update_{optimizer}"
        for knob, name in enumerate(("update", "update_slope")):
            picture, tag, band = self.setting_for(knob)
            equations = [Equation(self.working(knob, tag, tightness), band) for tightness in range(3)]
            equation = next(filter(_is_whole, equations), equations[-1])
            self.next_picture(*picture, tag, self.values[knob])
            with self.beat(name, says=name if knob else first, method=self.method):
                self.play(draw(equation), run_time=2 if knob else 3.4)
                self.play(vanish(self.values[knob]), run_time=0.4)

    def take_the_step(self) -> None:
        world, step, lines = self.world, Dial(), np.array([self.start, self.end])
        before, after = (world.cost_text(line) for line in lines)
        says = "stayed" if before == after else "fell" if read_back(after) < read_back(before) else "rose"
        cost = world.tag(
            world.cost_words,
            world.in_the_bowl,
            self.theme.error,
            size="title",
            gap=3 * GAP,
            note=lambda: self.label("was", before=before) * round(step()),
        )
        self.next_picture(
            *(part for part in self.map if not isinstance(part, Arrow)), world.m_tag, world.c_tag, cost
        )
        with self.beat("result", says=says, before=before, after=after):
            self.add(Trail(world.orbit.place(lines), step, width=2.5, within=world.in_view))
            self.wait(0.6)
            self.play(world.following(lines, turn(step, 1)), run_time=1.4)
