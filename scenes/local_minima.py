"""One valley or many: a line's convex cost, and a wave's cost that traps descent."""

from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.local_minima import FREQUENCY_RANGE, noisy_wave
from fitreel.core.studies.shared.pivot import Pivot, slopes_by_step
from fitreel.scenes.base import STEPPING, LessonScene
from fitreel.scenes.props.local_minima.balls import Balls
from fitreel.scenes.props.local_minima.chord import Chord, ChordNote
from fitreel.scenes.props.local_minima.wave_card import ValleyTag, WaveCard
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.props.shared.score_plot import ScorePlot, slope_valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import Digits, count
from fitreel.stage.playback import speeding_up
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, best_line, straight

# Where the balls start, as shares of the cost's axis.
STARTS = np.array([0.005, 0.08, 0.19, 0.32, 0.39, 0.61, 0.68, 0.81, 0.87, 0.99])
GENTLE_PACE = 0.12  # of the largest stable rate


class LocalMinima(LessonScene):
    honours = STEPPING
    labels = {
        "kicker": "Local minima",
        "title": "One valley, or many?",
        "frequency": "frequency",
        "convex": "convex",
        "not_convex": "not convex",
        "found": "cost {cost}",
        "empty": "no ball",
        "pile": "×{balls}",
        "local": "local minimum",
        "lowest": "lowest of all",
    }
    sentences = {
        "lead_in": "Descent stops wherever the ground is flat. Is that always the lowest place?",
        "valley": "Tilt a line, and its cost traces a valley. Could a deeper one hide somewhere?",
        "convex": "Join any two points. This chord never dips under the curve: the cost is convex.",
        "wave": "Not every cost is so kind. Fit a wave to these made-up points, by tuning its frequency.",
        "not_convex": "This cost has hills. A chord can dip under it, so it is not convex.",
        "drop": "Drop {balls} balls on it, each one a different wave. Where will they end up?",
        "roll": "Each rolls downhill until the ground is flat. They settle in {valleys} different valleys.",
        "step": "Now each ball takes its own steps, using {method}.",
        "thrown": "These steps are so big that they throw {lost} of the {balls} balls out of the picture.",
        "stuck": "Only {lucky} of the {balls} found the wave that fits. The rest are stuck in local minima.",
        "ended": "At step {steps}, the deepest valley holds {lucky} of the {balls} balls. Other valleys are local minima.",
        "line_again": "A line's cost is convex, so it has just one valley. Drop the balls on that.",
        "together": "Wherever they start, all the balls roll to the same best line.",
        "stopped": "The run ends before they have all settled, but there is only one best line to find.",
        "diverged": "Even one valley cannot hold them when the steps are this big.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.plan_the_runs()
        self.tilt_the_line()
        self.stretch_a_chord()
        self.fit_a_wave()
        self.cut_through_a_hill()
        self.drop_the_balls()
        if self.balls.steps:
            self.let_them_roll()
        self.judge_the_waves()
        self.return_to_the_line()
        self.roll_together()

    def set_stage(self) -> None:
        stage, cost = self.layout.stage, self.label("cost")
        left, right = stage.columns(5, 6, gap=3 * GAP)
        upper, self.card_room = stage.rows(2.3, 1, gap=GAP / 2)
        self.pivot, self.plot = Pivot(self.dataset, self.training.scale), self.data_plot(left)
        self.dots = Dots(self.plot, self.x, self.y)
        self.valley = slope_valley(right, self.pivot, self.label("slope"), cost)

        self.wave = wave = noisy_wave()
        self.wave_plot = Plot(left, Axis.around(wave.x, "x", 0.03), Axis.around(wave.y, "y"))
        self.widened, frequencies = Dial(0), Axis(*FREQUENCY_RANGE, self.label("frequency"))
        self.hills = ScorePlot(lambda: right.toward(upper, self.widened()), frequencies, wave.cost, cost)

    def plan_the_runs(self) -> None:
        wave, training = self.wave, self.training
        path = wave.descend([*map(self.hills.along, STARTS)], training)
        self.balls, self.settled = Balls(self.hills, path), wave.is_flat(path[-1])
        self.first_valleys, self.last_valleys = wave.valley_of(path[[0, -1]])
        self.runs = [self.pivot.descend(self.valley.along(share), training, GENTLE_PACE) for share in STARTS]

    def tilt_the_line(self) -> None:
        plot, valley = self.plot, self.valley
        slope = Dial(valley.x.low)

        def line(x: Floats) -> Floats:
            return self.pivot.predict(slope(), x)

        model = straight(plot, line), Residuals(plot, self.x, self.y, line), valley.ball(slope)
        self.line_fit = self.dots, valley.curve, *model
        with self.beat("valley", hold=0.3):
            self.play(appear(plot, self.dots, valley, *model), run_time=0.7)
            self.play(turn(slope, valley.x.high), draw(valley.curve), run_time=2.7)
            self.play(turn(slope, self.pivot.best), run_time=1.3)

    def stretch_a_chord(self) -> None:
        chord = Chord(self.valley, 0.05, 0.62)
        self.chord = chord, ChordNote(chord, self.label("convex"))
        with self.beat("convex", hold=0.6):
            self.play(draw(chord), run_time=1)
            self.play(*chord.slide(0.42, 0.96), run_time=1.4)
            self.play(*chord.slide(0.14, 0.87), run_time=1.4)
            self.play(appear(self.chord[1]), run_time=0.5)

    def fit_a_wave(self) -> None:
        plot, wave, hills = self.wave_plot, self.wave, self.hills
        frequency = Dial(hills.x.low)
        self.wave_fit = (
            Dots(plot, wave.x, wave.y),
            Curve(plot, lambda x: wave.predict(frequency(), x)),
            Residuals(plot, wave.x, wave.y, lambda x: wave.predict(frequency(), x)),
            hills.ball(frequency),
        )
        with self.beat("wave", hold=0.3):
            # The pictures cross-fade, while what has lettering takes turns.
            self.play(
                vanish(self.plot, self.valley, *self.chord, during=(0, 0.5)),
                vanish(*self.line_fit, during=(0.2, 0.8)),
                appear(*self.wave_fit, during=(0.2, 0.8)),
                appear(plot, hills, during=(0.5, 1)),
                run_time=1.1,
            )
            self.play(turn(frequency, hills.x.high), draw(hills.curve), run_time=4)
            self.play(turn(frequency, wave.floors[wave.deepest]), run_time=1.6)

    def cut_through_a_hill(self) -> None:
        chord = Chord(self.hills, 0.42, 0.58)
        self.chord = chord, ChordNote(chord, self.label("not_convex"))
        with self.beat("not_convex", hold=0.6):
            self.play(draw(chord), run_time=1)
            self.play(*chord.slide(0.54, 0.93), run_time=1.8)
            self.play(appear(self.chord[1]), run_time=0.5)

    def drop_the_balls(self) -> None:
        valleys, costs = np.unique(self.first_valleys), self.wave.cost(self.balls.path[-1])
        rooms, digits = self.card_room.columns(*[1] * len(valleys), gap=GAP), Digits.of(costs)

        def verdict(valley: int) -> str:
            found = costs[self.last_valleys == valley]
            return self.label("found", cost=digits(found.min())) if len(found) else self.label("empty")

        self.cards = [
            WaveCard(room, self.wave, valley, self.balls, verdict(valley))
            for room, valley in zip(rooms, valleys, strict=True)
        ]
        self.balls.drawn.value = 0
        with self.beat("drop", balls=count(len(STARTS)), hold=0.5):
            self.play(vanish(self.wave_plot, *self.wave_fit, *self.chord), run_time=0.4)
            self.play(turn(self.widened, 1), appear(*self.cards, during=(0.7, 1)), run_time=1.2)
            self.play(draw(self.balls), run_time=1.6)

    def let_them_roll(self) -> None:
        balls, ends = self.balls, self.last_valleys
        # The wave has its own rows, so its batches may differ from those of the line's runs.
        size = self.training.batch_size
        run = self.runs[0]
        assert run.recipe
        run = replace(
            run, recipe=replace(run.recipe, batch_size=size if size and size < len(self.wave.x) else None)
        )
        lost, plain = int((ends < 0).sum()), run.optimizer == "gd" and not run.batch_size
        rolled = plain and self.settled and (ends == self.first_valleys).all()
        with self.beat(
            "roll",
            says="thrown" if lost else "roll" if rolled else "step",
            valleys=count(len(set(ends))),
            lost=count(lost),
            balls=count(len(ends)),
            method=self.method_name(run),
            gif=True,
            hold=0.2,
        ):
            self.wait(0.5)
            self.play(speeding_up(balls.step, balls.steps), run_time=4.5)

    def judge_the_waves(self) -> None:
        def tag(card: WaveCard) -> ValleyTag:
            balls = int((ends == card.valley).sum())
            pile = self.label("pile", balls=count(balls)) if self.settled and balls > 1 else ""
            return ValleyTag(card, self.label("lowest" if card.is_best else "local"), pile)

        ends = self.last_valleys
        self.tags, lucky = [*map(tag, self.cards)], int((ends == self.wave.deepest).sum())
        with self.beat(
            "stuck",
            says="stuck" if self.settled and 0 < lucky < len(ends) and ends.min() >= 0 else "ended",
            lucky=count(lucky),
            balls=count(len(ends)),
            steps=count(self.balls.steps),
            gif=True,
            poster=True,
            hold=1.5,
        ):
            for is_best in (True, False):
                tags = [tag for tag in self.tags if tag.card.is_best == is_best]
                self.play(draw(*tags), *(turn(tag.card.judged, 1) for tag in tags), run_time=1)
                self.wait(0.7)

    def return_to_the_line(self) -> None:
        valley, hills = self.valley, self.hills
        self.line_balls = balls = Balls(valley, slopes_by_step(self.runs))

        def line(ball: int, x: Floats) -> Floats:
            return self.pivot.predict(balls.settings()[ball], x)

        lines = [straight(self.plot, partial(line, ball), width=3) for ball in range(len(STARTS))]
        with self.beat("line_again", hold=0.4):
            self.play(vanish(hills, self.balls, *self.cards, *self.tags), run_time=0.4)
            self.remove(hills.curve)
            self.play(
                draw(Morph(hills.curve, valley.curve)),
                appear(valley, self.plot, self.dots, during=(0.7, 1)),
                run_time=1.7,
            )
            self.wait(0.8)
            self.play(draw(balls), appear(*lines), run_time=1.2)

    def roll_together(self) -> None:
        balls, ring = self.line_balls, Ring(self.valley.on_curve(self.pivot.best))
        outcome = "stopped" if any(run.steps_to_within() is None for run in self.runs) else "together"
        with self.beat(
            "together", says="diverged" if any(run.status == "diverged" for run in self.runs) else outcome
        ):
            self.play(speeding_up(balls.step, balls.steps), run_time=3)
            self.play(draw(ring, best_line(self.plot, self.best_fit)), run_time=0.7)
