"""The flat half of the world: the line, its numbers and the scatter."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.losses import HUBER_DELTA, loss_for
from fitreel.core.run import Run, between_steps
from fitreel.core.studies.shared.knobs import (
    COST_OPTIONS,
    Knobs,
    cost_options,
    knobs_for,
    knobs_under,
    main_run,
    of_a_line,
    under_its_cost,
)
from fitreel.core.studies.shared.question import asked_x
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.scenes.world.areas import LossAreas
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.rooms import Rooms
from fitreel.scenes.world.scatter import ModelLine, Pivot, Rise, Ruler, Scatter, on_top
from fitreel.scenes.world.tags import CostName, Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, Live, blend, now, phase
from fitreel.stage.motion import Turn
from fitreel.stage.numbers import Digits, count, number, power_of
from fitreel.stage.part import Part
from fitreel.stage.series import Function, Residuals, squares_on
from fitreel.stage.text import Maths, width_of
from fitreel.stage.type.line_digits import CostDigits

MOST_SQUARES, FEW_SQUARES = 30, 14  # more would be one red blot, so a larger table has a few
Shared = TypeVar("Shared", bound=Part)


class LineWorld:
    """The line is (c, m) on two dials. The tags read another two, which during a run show only recorded steps."""

    def __init__(
        self, scene: LessonScene, knobs: Knobs | None = None, training: Training | None = None
    ) -> None:
        """Its cost is that of `training`, or else the one that the scene honours. With `knobs`, it is the squared error."""
        if training is None:
            is_scored = not knobs and scene.training.given(COST_OPTIONS)
            training = scene.training if is_scored else of_a_line(scene.brief.training)
        self.scene, self.training = scene, under_its_cost(training)
        self.knobs = knobs or knobs_under(scene.dataset.first_input, self.training)
        self.problem, self.objective = self.knobs.problem, self.knobs.objective
        self.guess, self.best = self.knobs.guess, self.knobs.best
        self.is_logistic = self.training.loss == "log"
        self.runs_straight = self.training.loss in ("huber", "mae")  # far out, unlike a square
        # A join turns one scene's knobs into the next one's, which must then mean the same.
        self._kind = "" if self._shares_the_line() else f" {self.is_logistic} {self.problem.scaling}"
        self._cost_kind = "" if self.knobs.is_plain else f" {cost_options(self.training)}"
        dials = self._dials(f"line{self._kind}", *map(Dial, [*self.guess] * 2))
        self.c, self.m, self._read_c, self._read_m = dials
        self.bent = Dial(1)  # under the log loss, from the straight guess of the squared error to the S
        self.stage, self.rooms = scene.layout.stage, (rooms := Rooms.of(scene.layout))
        self.column, self.subject = rooms.column, rooms.subject
        self.inset, self.readouts = rooms.inset, rooms.readouts
        self.visits: list[Floats] = []  # further lines that the bowl must hold
        self._set_the_scatter()

    def _shares_the_line(self) -> bool:
        if self.knobs.is_plain:
            return True
        return not self.is_logistic and self.problem.scaling == self._plain.problem.scaling

    @property
    def _plain(self) -> Knobs:
        return knobs_for(self.scene.dataset.first_input, self.training.scale)

    def _dials(self, name: str, *dials: Dial) -> list[Dial]:
        return [self.scene.named(f"{name} {index}", dial) for index, dial in enumerate(dials)]

    def _shared(self, name: str, part: Shared) -> Shared:
        return self.scene.named(name, part)

    def require_a_minimum(self) -> None:
        if self.objective.minimum is None:
            raise SceneError(f"{self.scene.name} needs a lowest point. {self.objective.obstacle(self.best)}")

    # The line.

    def weights(self) -> Floats:
        return np.array([self.c(), self.m()])

    def recorded(self) -> Floats:
        return np.array([self._read_c(), self._read_m()])

    def heights(self, x: ArrayLike) -> Floats:
        heights = self.knobs.heights(self.weights(), x)
        if self.is_logistic and (bent := self.bent()) < 1:
            return blend(self._plain.heights(self._plain.guess, x), heights, bent)
        return heights

    def move_to(self, weights: ArrayLike, **timing: Any) -> Turn:
        dials = self.c, self.m, self._read_c, self._read_m
        return Turn(zip(dials, np.tile(weights, 2).tolist(), strict=True), **timing)

    def tilt_to(self, slope: float, **timing: Any) -> Turn:
        return Turn([(self.m, slope), (self._read_m, slope)], **timing)

    def following(self, lines: Floats, stepping: Turn) -> Turn:
        """A turn of a step dial, which takes the line through these weights."""
        (step,) = stepping.goals

        def follow() -> None:
            self.c.value, self.m.value = between_steps(lines, step.value).tolist()
            self._read_c.value, self._read_m.value = between_steps(lines, round(step.value)).tolist()

        stepping.then = follow
        return stepping

    @cached_property
    def run(self) -> Run:
        return main_run(self.scene.dataset.first_input, self.training)

    # Its numbers.

    @cached_property
    def digits(self) -> CostDigits:
        return CostDigits(self.objective)

    @cached_property
    def _knob_digits(self) -> list[Digits]:
        """Three figures, or more where those would not tell apart lines that look different."""
        finest = self.knobs.size / np.array([1, self.knobs.leverage])
        sizes = np.abs([self.guess, self.best, finest]).max(axis=0)
        return [
            Digits(max(2 - power_of(size), 1 - power_of(step)), power_of(size))
            for size, step in zip(sizes, finest, strict=True)
        ]

    def knob_text(self, knob: int, weights: Floats | None = None) -> str:
        digits, value = self._knob_digits[knob], (self.recorded() if weights is None else weights)[knob]
        return digits(round(float(value), digits.places))

    def cost_text(self, weights: Floats | None = None) -> str:
        return self.digits.cost(self._cost(*(self.recorded() if weights is None else weights)))

    @cached_property
    def _cost(self) -> Callable[[float, float], float]:
        """A frame asks several times, and each answer may read every row."""
        return lru_cache(maxsize=4)(lambda c, m: float(self.objective.cost([c, m])))

    def cost_names(self, penalised: bool = True) -> list[str]:
        """The loss, and then each penalty."""
        training, label = self.training, self.scene.label
        loss = label(
            f"loss_{training.loss.replace('-', '_')}", delta=number(training.huber_delta or HUBER_DELTA)
        )
        prices = {"lasso": training.l1, "ridge": training.l2} if penalised else {}
        return [
            loss,
            *(label(f"plus_{name}", price=number(price)) for name, price in prices.items() if price),
        ]

    @cached_property
    def named_cost(self) -> list[Part]:
        """At the head of the column, unless it is the mean squared error."""
        return (
            []
            if self.knobs.is_plain
            else [self._shared("cost name", CostName(self.cost_names(), self.readouts))]
        )

    def tag(
        self,
        text: Live[str],
        at: Live[ArrayLike],
        color: Color | None = None,
        toward: Live[ArrayLike] = RIGHT,
        **style: Any,
    ) -> Tag:
        """Beside a point of the subject, wherever the view has it, and clear of the inset's column."""
        room = replace(self.subject, left=self.subject.left - GAP)
        return Tag(
            text,
            lambda: self.scene.view.seen(np.asarray(now(at))),
            style.pop("within", room),
            color,
            toward,
            **style,
        )

    def scatter_tag(
        self,
        text: Live[str],
        at: Live[ArrayLike],
        color: Color | None = None,
        toward: Live[ArrayLike] = RIGHT,
        **style: Any,
    ) -> Tag:
        scatter = self.scatter
        return Tag(
            text,
            at,
            style.pop("within", scatter.above_the_ruler),
            color,
            toward,
            seen=scatter.lettering,
            **style,
        )

    def cost_words(self) -> str:
        return f"{self.scene.label('cost')} {self.cost_text()}"

    # The scatter.

    def _scatter_on(self, across: Axis, up: Axis, note: str) -> Scatter:
        return Scatter(self.stage, across, up, note, apart=self.scene.layout.narrow)

    def _set_the_scatter(self) -> None:
        scene, knobs, x, y = self.scene, self.knobs, self.scene.x, self.scene.y
        is_near = bool(abs(knobs.origin - x.mean()) < 1.5 * np.ptp(x)) or knobs.is_pinned
        held = np.append([x.min(), x.max(), asked_x(scene.dataset)], [knobs.origin] * is_near)
        size = np.ptp(y) or self.problem.y_size
        lines = np.concatenate([knobs.heights(line, held) for line in (self.guess, self.best)])
        lines = lines if knobs.is_pinned else lines.clip(y.min() - size / 3, y.max() + size / 3)
        across, up = scene.data_axes(held, lines)
        note = scene.label("sample", shown=count(len(x))) if len(x) < len(scene.dataset) else ""
        up = replace(up, low=up.low - 0.06 * up.span)
        if self.is_logistic and (answers := scene.dataset.y_column.answers):
            up = replace(up, label=scene.label("chance_of", yes=answers[1]))
        self.scatter = scatter = self._scatter_on(across, up, note)
        self._dials("scatter", *scatter.dials, scatter.admitting)
        self._shared("scatter", scatter)
        self.dots = self._shared("dots", scatter.dots(x, y, len(x)))
        self.line = self._shared(
            f"line{self._kind}", ModelLine(scatter, self.heights, 160 if self.is_logistic else 2)
        )
        self.ruler = self._shared("ruler", Ruler(scatter, knobs))
        self.pivot = self._shared(f"pivot{self._kind}", Pivot(scatter, lambda: self._rise()[0]))
        self.rise = self._shared("rise", Rise(scatter, self._rise))
        self.errors = self._shared(f"errors{self._kind}", on_top(Residuals(scatter, x, y, self.heights)))
        self.c_tag = self._shared(f"c{self._kind}", self._knob_tag(0, ()))
        self.m_tag = self._shared(f"m{self._kind}", self._knob_tag(1, [self.c_tag]))

    def _rise(self) -> Floats:
        origin, unit, (c, m) = self.knobs.origin, self.knobs.unit, self.weights()
        low, high = self.heights([origin, origin + unit]) if self.is_logistic else (c, c + m)
        return self.scatter.point([origin, origin + unit, origin + unit], [low, low, high])

    def _knob_tag(self, knob: int, clear_of: tuple[()] | list[Tag]) -> Tag:
        """On the plot, by the pivot or the rise. Once the plot is an inset, next to it."""
        scatter, colors = self.scatter, self.scene.theme
        side = (1, -1 if self.guess[1] >= 0 else 1)  # away from the line
        if self.is_logistic:  # or from the row of dots that an S lies along
            side = (1, 1 if self.guess[0] < 0 else -1)

        def is_inset() -> bool:
            return scatter.detail() < 0.5

        def place() -> tuple[Floats, Region]:
            if is_inset():
                return self.rooms.knob(knob, scatter.spread())
            return self._rise()[knob], scatter.above_the_ruler()

        return Tag(
            lambda: Maths(f"{symbols()[knob]} = {self.knob_text(knob)}"),
            lambda: place()[0],
            lambda: place()[1],
            (colors.intercept, colors.slope)[knob],
            lambda: RIGHT if is_inset() else side,
            gap=0.7 * GAP,
            clear_of=clear_of,
            seen=lambda: scatter.lettering() + phase(scatter.detail(), 0.12, 0),
        )

    def fill_the_frame(self, room: Region | None = None, **timing: Any) -> Turn:
        return self.scatter.glide_to(room or self.stage, **timing)

    def step_aside(self, readouts: bool = False, **timing: Any) -> Turn:
        """The scatter becomes the inset. It spreads over the column where it can, unless `readouts` need their room."""
        if readouts or self.named_cost or not self.rooms.spread:
            return self.scatter.glide_to(self.inset, 0, **timing)
        return self.scatter.spread_over(self.rooms.spread.cut_bottom(1.3 * em("value"), gap=0)[0], **timing)

    def points(self) -> Floats:
        """Where the dots and the line now are, for keeping words clear of them."""
        scatter, along = self.scatter, np.linspace(self.scatter.x.low, self.scatter.x.high, 30)
        return scatter.point(np.append(self.scene.x, along), np.append(self.scene.y, self.heights(along)))

    def areas(self, heights: Function) -> LossAreas:
        """What the misses of this model cost, before any penalty."""
        x, y = self.scene.x, self.scene.y
        rows = np.argsort(x)[
            np.unique(
                np.linspace(0, len(x) - 1, MOST_SQUARES if len(x) <= MOST_SQUARES else FEW_SQUARES)
                .round()
                .astype(int)
            )
        ]
        if (
            self.is_logistic and len(x) > MOST_SQUARES
        ):  # most rows then cost next to nothing, so the dearest are shown
            rows = np.unique(np.column_stack([x, y]), axis=0, return_index=True)[1]
            rows = rows[np.argsort(-np.abs(self.knobs.heights(self.best, x) - y)[rows])[: FEW_SQUARES // 2]]
        return on_top(LossAreas(self.scatter, x[rows], y[rows], heights, loss_for(self.training)))

    @cached_property
    def squares(self) -> LossAreas:
        """They are squares only where the loss is."""
        return self._shared(f"squares {self.training.loss}", self.areas(self.heights))

    def loss_tag(self, penalised: bool = True) -> Tag:
        """The cost under its name, in a place that is now free. It serves where no average square can."""

        def words() -> str:
            cost = self._cost(*self.recorded()) - (
                0 if penalised else float(self.knobs.price(self.recorded()))
            )
            return f"{self.scene.label('cost')} {self.digits.cost(cost)}"

        scatter, name = self.scatter, " ".join(self.cost_names(penalised))
        width = max(width_of(words(), "title", bold=True), width_of(name, "body"))
        taken = np.vstack([self.points(), *squares_on(*self.squares.ends(), 0.5, scatter.area)])
        near = scatter.area.at(0.2 if self.problem.best[1] >= 0 else 0.8, 0.8)
        at = scatter.clearing(width + GAP, 2 * em("title"), taken, near)
        return self.scatter_tag(
            words, at, self.scene.theme.error, (0, 0), size="title", note=name, plate=True
        )

    @cached_property
    def score(self) -> tuple[MeanSquare, Tag]:
        """The average square and the cost beside it, in a place that is free when they are first asked for."""
        scatter = self.scatter

        def side() -> float:
            return float(self.problem.cost(self.weights()) ** 0.5 / scatter.y.span * scatter.area.height)

        words = width_of(self.cost_words(), "title", bold=True) + GAP
        corners: Callable[[], Floats] = lambda: squares_on(*self.squares.ends(), 1, scatter.area)  # noqa: E731
        taken = np.vstack([self.points(), corners().reshape(-1, 2)])
        if self.scene.layout.narrow:  # squares are large there, so their sides count too
            taken = np.vstack(
                [taken, np.linspace(corners(), np.roll(corners(), 1, axis=1), 6).reshape(-1, 2)]
            )
        way, near = (DOWN, 0.0) if self.scene.layout.upright else (RIGHT, 0.2)
        more = way * (words, em("title") + GAP)
        width, height = np.maximum(side() + np.abs(more), (words, 0))
        at = scatter.clearing(width, height, taken, scatter.area.at(near, 0.9)) - more / 2
        square = on_top(MeanSquare(corners, side, at, lambda: scatter.area))
        tag = self.scatter_tag(
            self.cost_words,
            lambda: square.box().at(*(1 + way) / 2),
            self.scene.theme.error,
            way,
            size="title",
        )
        return square, tag
