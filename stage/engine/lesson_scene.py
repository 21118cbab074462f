"""What every scene of the lesson starts from: the data's plot, the run, and their names."""

from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np
from manim import config
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.core.sampling import rows_to_draw
from fitreel.core.studies.shared.question import asked_x
from fitreel.core.train import objective_for, train
from fitreel.data.catalog import bundled
from fitreel.stage.axis import Axis
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.joining import JoinedScene
from fitreel.stage.engine.renderer import BeatRenderer, ManimRenderer
from fitreel.stage.frame.layout import Region
from fitreel.stage.labels import Label
from fitreel.stage.live import Live
from fitreel.stage.numbers import count, measure
from fitreel.stage.plot import Plot
from fitreel.stage.terrain.line_landscape import LineLandscape

MOST_DOTS = 500


class LessonScene(JoinedScene):
    """`x` and `y` are the rows to draw: all of them, or a telling sample of a big table. Fit `dataset`."""

    def __init__(self, brief: Brief | None = None, renderer: BeatRenderer | None = None) -> None:
        # Manim's own command passes nothing: it gets the crickets, at the size that it was asked for.
        brief = brief or Brief(
            bundled("crickets"), size=(config.pixel_width, config.pixel_height), fps=round(config.frame_rate)
        )
        super().__init__(
            brief, renderer or ManimRenderer(StageCamera(brief.size, brief.fps, brief.theme.background))
        )
        obeyed = {name: getattr(brief.training, name) for name in {*self.honours, "seed"}}
        if self.only_loss:
            if brief.training.given(["loss"]) and brief.training.loss != self.only_loss:
                raise SceneError(
                    f"{self.name} always uses the {self.only_loss} loss, so leave out --loss {brief.training.loss}."
                )
            obeyed["loss"] = self.only_loss
        self.training = type(brief.training)(**obeyed)
        self.rows = rows_to_draw(self.dataset, MOST_DOTS, self.training.seed)
        self.x, self.y = self.dataset.x[self.rows], self.dataset.y[self.rows]

    def setup(self) -> None:
        super().setup()
        if self.draws_the_rows:
            self.admit_sampling()

    def admit_sampling(self) -> None:
        if len(self.rows) < len(self.dataset):
            heading = self.layout.title
            corner = heading.at(1, 1.35 if self.brief.compact or not self.brief.heading else 1)
            note = self.label("sample", shown=count(len(self.rows)))
            label = Label(
                note,
                corner,
                self.theme.quiet,
                "small",
                "top-right",
                width=heading.width * (1 if self.layout.upright else 0.48),
                within=self.layout.safe,
            )
            label.fixed_in_frame = True
            self.add(label)

    @cached_property
    def problem(self) -> Polynomial:
        """The fit of every row, under the options that the scene honours."""
        return problem_for(self.dataset, self.training)

    @cached_property
    def objective(self) -> Objective:
        """What those options ask to be minimised. With no other loss, penalty or expression, it is `problem`."""
        return objective_for(self.dataset, self.training)

    def train(self, **changes: Any) -> Run:
        """A real run on every row, with the user's options and then these changes."""
        training = replace(self.training, **changes)
        return cast(Run, train(objective_for(self.dataset, training), training))

    def best_fit(self, x: ArrayLike) -> Floats:
        return self.problem.predict(self.problem.best, x)

    def data_axes(self, also_x: ArrayLike = (), also_y: ArrayLike = ()) -> tuple[Axis, Axis]:
        """Named axes that hold the drawn rows, and these values too."""
        across, up = self.dataset.x_column, self.dataset.y_column
        name = self.label("date_axis", date=across.first_date.date()) if across.first_date else across.label
        return (
            Axis.around(np.append(self.x, also_x), name, 0.05, first_date=across.first_date),
            Axis.around(np.append(self.y, also_y), up.label, 0.12, first_date=up.first_date),
        )

    def data_plot(self, region: Live[Region], also_y: ArrayLike = ()) -> Plot:
        return Plot(region, *self.data_axes(also_y=also_y))

    def x_text(self, value: float, finer: float = 1) -> str:
        """An x as one would say it, with its unit, or as a date."""
        return measure(value, self.dataset.x_column, float(np.ptp(self.x)) / finer)

    def asked_text(self, unit: bool = True) -> str:
        """The film's question, written finely enough not to be mistaken for a neighbouring row's x."""
        value = asked_x(self.dataset)
        distances = np.abs(self.dataset.x - value)
        return measure(value, self.dataset.x_column, 4 * float(distances[distances > 0].min()), unit)

    def y_text(self, value: float) -> str:
        return measure(value, self.dataset.y_column, float(np.ptp(self.y)) * 10)

    def height_name(self, problem: Polynomial) -> str:
        """What a line's first weight really is."""
        origin, column = problem.scaling.origin, self.dataset.x_column
        where = self.x_text(origin, finer=100)
        bare = not (column.unit or column.first_date)
        return (
            self.label("height", where=f"x = {where}" if bare else where)
            if origin
            else self.label("intercept")
        )

    def method_name(self, run: Run[Objective]) -> str:
        if run.batch_size and run.optimizer == "gd":
            return self.label("mini_batch", size=count(run.batch_size))
        return self.label(run.optimizer) if run.optimizer else ""

    def landscape(self, problem: Polynomial, visited: Floats) -> LineLandscape:
        return LineLandscape(problem, visited, self.height_name(problem), self.label("slope"))
