"""One valley or many: a line's convex cost, and a wave's cost that traps descent."""

from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.local_minima import FREQUENCY_RANGE, noisy_wave
from fitreel.scenes.base import STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.local_minima.balls import Balls
from fitreel.scenes.props.local_minima.chord import Chord, ChordNote
from fitreel.scenes.props.shared.aside import alone_in_the_column
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.world.scatter import ModelLine, Scatter, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, Region
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import count
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import straight

# Where the balls start, as shares of the cost's axis.
STARTS = np.array([0.005, 0.08, 0.19, 0.32, 0.39, 0.61, 0.68, 0.81, 0.87, 0.99])
FIRST = 6  # the one that is followed
_WALL = 0.095  # from the deepest floor to clear of its walls, as a share of the axis


class LocalMinima(FilmScene):
    honours = STEPPING
    needs = ("knobs", "cost", "valley")
    labels = {
        "kicker": "Local minima",
        "title": "One valley, or many?",
        "frequency": "frequency",
        "convex": "convex",
        "not_convex": "not convex",
        "local": "local minimum",
        "lowest": "lowest of all",
        "lucky": "{lucky} of {balls} balls",
    }
    sentences = {
        "lead_in": "Descent stops where the ground is flat. Is that always the lowest place?",
        "valley": "Could a deeper valley be hiding, somewhere out of sight?",
        "convex": "No. Join any two points, and no hill ever pokes through. Such a cost is called convex.",
        "wave": "Other rules are less kind. Fit a wave to these made-up points, by tuning its frequency.",
        "not_convex": "This cost has hills, and they do poke through. So it is not convex.",
        "one": "Follow one ball. It only knows the ground under it.",
        "trapped": "Flat ground, so it stops. Yet the wave fits badly. This is a local minimum.",
        "wandered": "This is where its steps leave it.",
        "drop": "Now drop ten, each a different wave. Where will they end up?",
        "roll": "Each one just rolls into whichever valley it started above.",
        "step": "Now each ball takes its own steps, using {method}.",
        "thrown": "These steps are so big that they throw some balls out of the picture.",
        "stuck": "Only {lucky} found the wave that fits. Where you start decides where you end.",
        "ended": "When the run ends, the deepest valley holds {lucky} of them. The others are local minima.",
        "line_again": "With {c} held, our line's cost has one valley. Drop the balls on that.",
        "together": "Wherever they start, they all reach the same bottom.",
        "stopped": "The run ends before they have all settled, but there is only one bottom to find.",
        "diverged": "Even one valley cannot hold them when the steps are this big.",
    }
    also_filled = {
        "drop": "balls",
        "roll": "valleys",
        "thrown": "lost balls",
        "stuck": "balls",
        "ended": "steps balls",
    }

    def construct(self) -> None:
        self.explain_terms()
        self.set_stage()
        self.stretch_a_chord()
        self.fit_a_wave()
        self.cut_through_a_hill()
        self.follow_one_ball()
        self.drop_the_balls()
        if self.balls.steps:
            self.let_them_roll()
        self.count_the_lucky()
        self.return_to_the_line()

    def set_stage(self) -> None:
        world, self.wave = self.world, noisy_wave()
        self.hills = Valley(
            world.subject,
            Axis(*FREQUENCY_RANGE, self.label("frequency"), self.theme.text),
            self.wave.cost,
            self.label("cost"),
        )
        self.path = self.wave.descend([*map(self.hills.along, STARTS)], self.training)
        self.balls, self.settled = Balls(self.hills, self.path), self.wave.is_flat(self.path[-1])
        self.first_valleys, self.last_valleys = self.wave.valley_of(self.path[[0, -1]])
        self.open_on(
            *self.fit,
            world.pivot,
            world.c_tag,
            world.valley,
            world.valley.curve,
            world.valley_ball,
            world.step_aside(),
            world.tilt_to(world.knobs.valley.best),
        )

    def stretch_a_chord(self) -> None:
        world, valley = self.world, self.world.valley
        with self.beat("valley", hold=1):
            for share in (0.05, 0.95):
                self.play(world.tilt_to(valley.along(share)), run_time=1.6)
        chord = Chord(valley, 0.05, 0.62)
        with self.beat("convex"):
            self.play(draw(chord), world.tilt_to(world.knobs.valley.best), run_time=1.2)
            self.play(*chord.slide(0.42, 0.96), run_time=1.6)
            self.play(*chord.slide(0.14, 0.87), run_time=1.6)
            self.play(appear(ChordNote(chord, self.label("convex"))), run_time=0.5)

    def fit_a_wave(self) -> None:
        wave, self.frequency = self.wave, Dial(self.hills.along(0.05))
        stage = self.world.stage
        room = Region.around(stage.center, stage.width, min(stage.height, 0.85 * stage.width))
        self.waves = plot = Scatter(room, Axis.around(wave.x, "x", 0.03), Axis.around(wave.y, "y"))

        def heights(x: Floats) -> Floats:
            return wave.predict(self.frequency(), x)

        self.inset = plot, plot.dots(wave.x, wave.y, len(wave.x)), ModelLine(plot, heights, samples=200)
        with self.beat("wave", hold=0.8):
            self.show(*self.inset, seconds=1.2)
            self.cue(2)
            self.play(turn(self.frequency, self.hills.along(0.4)), run_time=3.6)

    def cut_through_a_hill(self) -> None:
        hills, chord = self.hills, Chord(self.hills, 0.54, 0.93)
        self.ball = hills.ball(self.frequency)
        with self.beat("not_convex"):
            self.show(
                *self.inset,
                hills,
                self.ball,
                alone_in_the_column(self.world, self.waves),
                turn(self.frequency, hills.x.low),
                seconds=1.1,
            )
            self.play(turn(self.frequency, hills.x.high), draw(hills.curve), run_time=2.8)
            self.play(draw(chord), run_time=1.2)
            self.play(appear(ChordNote(chord, self.label("not_convex"))), run_time=0.5)

    def floor_tag(self, valley: int, text: str, color: Color | None = None) -> Tag:
        """It keeps to its own side of the deepest valley."""
        hills, deepest = self.hills, self.wave.deepest
        is_deepest = valley == deepest

        def room() -> Region:
            inside, middle = hills.inside(), float(hills.on_curve(self.wave.floors[deepest])[0])
            wall = 0 if is_deepest else _WALL * hills.area.width
            return (
                replace(inside, right=middle - wall)
                if valley < deepest
                else replace(inside, left=middle + wall)
            )

        return self.world.tag(
            text,
            lambda: self.hills.on_curve(self.wave.floors[valley]),
            color,
            RIGHT if is_deepest else DOWN,
            size="large",
            gap=2 * GAP,
            within=room,
        )

    def follow_one_ball(self) -> None:
        hills, path, step, ended = self.hills, self.path[:, FIRST], Dial(), int(self.last_valleys[FIRST])
        near, cost = hills.x.span / 6, float(self.wave.cost(path[0]))
        around = Axis(path[0] - 0.6 * near, path[0] + 1.4 * near), Axis(cost - 0.4, cost + 0.15)
        rolling = speeding_up(step, len(path) - 1)
        rolling.then = lambda: setattr(self.frequency, "value", float(between_steps(path, step.value)))
        self.picture = *self.inset, hills, hills.curve
        with self.beat("one", hold=0.4):
            self.show(
                *self.picture, self.ball, turn(self.frequency, path[0]), hills.look_at(*around), seconds=1.6
            )
            self.play(rolling, run_time=2.6)
        is_trapped = self.wave.is_flat(path[-1]) and ended not in (-1, self.wave.deepest)
        with self.beat("trapped", says="trapped" if is_trapped else "wandered"):
            self.cue(2)
            self.play(hills.look_at(), run_time=2.2)
            self.play(appear(*[self.floor_tag(ended, self.label("local"))] * is_trapped), run_time=0.5)

    def drop_the_balls(self) -> None:
        with self.beat("drop", balls=count(len(STARTS))):
            self.show(self.hills, self.hills.curve, self.hills.glide_to(self.world.stage), seconds=1)
            self.play(draw(self.balls), run_time=1.8)

    def let_them_roll(self) -> None:
        balls, ends, size = self.balls, self.last_valleys, self.training.batch_size
        is_batched = self.training.optimizer == "gd" and bool(size and size < len(self.wave.x))
        method = (
            self.label("mini_batch", size=count(size or 0))
            if is_batched
            else self.label(self.training.optimizer)
        )
        rolled = method == self.label("gd") and self.settled and (ends == self.first_valleys).all()
        lost, room = int((ends < 0).sum()), self.hills.inside()
        says = "thrown" if lost else "roll" if rolled else "step"
        with self.beat(
            "roll",
            says=says,
            valleys=count(len(set(ends))),
            lost=count(lost),
            balls=count(len(ends)),
            method=method,
            gif=True,
            hold=0.5,
        ):
            self.play(
                appear(
                    *[Tag(method, room.at(0, 0), room, self.theme.model, size="large")] * (says == "step")
                ),
                run_time=0.4,
            )
            self.play(speeding_up(balls.step, balls.steps), run_time=3.6)

    def count_the_lucky(self) -> None:
        ends, deepest = self.last_valleys, self.wave.deepest
        lucky = int((ends == deepest).sum())
        says = "stuck" if self.settled and 0 < lucky < len(ends) and ends.min() >= 0 else "ended"
        best = self.floor_tag(
            deepest, self.label("lucky", lucky=count(lucky), balls=count(len(ends))), self.theme.best
        )
        best.note, self.frequency.value = self.label("lowest"), float(self.wave.floors[deepest])
        others = [self.floor_tag(valley, self.label("local")) for valley in (deepest - 1, deepest + 1)]
        with self.beat(
            "stuck",
            says=says,
            lucky=count(lucky),
            balls=count(len(ends)),
            steps=count(self.balls.steps),
            gif=True,
            poster=True,
        ):
            self.show(*self.picture, self.balls, self.hills.glide_to(self.world.subject), seconds=1)
            self.play(
                draw(Ring(self.hills.on_curve(self.wave.floors[deepest]), radius=30)),
                appear(best),
                run_time=1,
            )
            self.cue(2)
            self.play(appear(*others), run_time=0.8)

    def return_to_the_line(self) -> None:
        world, valley = self.world, self.world.valley
        runs = [world.knobs.valley.descend(valley.along(share), self.training) for share in STARTS]
        steps = max(run.steps for run in runs)
        balls = Balls(
            valley,
            np.column_stack([np.pad(run.weights[:, 0], (0, steps - run.steps), "edge") for run in runs]),
        )
        bending, plot = Morph(self.hills.curve, valley.curve), self.plot

        def line(ball: int, x: Floats) -> Floats:
            return world.knobs.heights(world.knobs.valley.lines(balls.settings()[ball]), x)

        lines = [
            on_top(straight(world.scatter, partial(line, ball), width=2.5)) for ball in range(len(STARTS))
        ]
        with self.beat("line_again", hold=0.8):
            self.remove(self.hills.curve)
            self.add(bending)
            self.play(*self.only(bending, valley, *plot, world.c_tag), draw(bending), run_time=2)
            self.remove(bending)
            self.add(valley.curve)
            self.cue(2)
            self.play(draw(balls), appear(*lines), run_time=1.4)
        says = "stopped" if any(run.steps_to_within() is None for run in runs) else "together"
        with self.beat(
            "together", says="diverged" if any(run.status == "diverged" for run in runs) else says
        ):
            self.play(speeding_up(balls.step, balls.steps), run_time=3)
            self.play(draw(Ring(valley.on_curve(world.knobs.valley.best), radius=30)), run_time=0.6)
