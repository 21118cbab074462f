"""Two inputs that move together, and the trade in which one of them leaves its weight to the others."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.sampling import Indices
from fitreel.core.studies.plane import handed_over
from fitreel.scenes.props.shared.many_inputs import ManyInputs
from fitreel.scenes.world.chart import Chart
from fitreel.stage.axis import Axis
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Arrow
from fitreel.stage.series import Dots


class Trade:
    """`made` takes the bars from the best fit to its `end`, if there is a cheap one. The first of the `pair` gives."""

    def __init__(self, many: ManyInputs, pair: tuple[int, int], rows: Indices) -> None:
        fitting, bars = many.fitting, many.bars
        bars.lit = np.array(pair)
        inputs = [fitting.dataset.inputs[index] for index in pair]
        self.chart = Chart(
            many.plot.region,
            *(
                Axis.around(values[rows], column.label, first_date=column.first_date)
                for values, column in inputs
            ),
        )
        self.dots = Dots(self.chart, inputs[0][0][rows], inputs[1][0][rows])
        self.made, self.end = Dial(), handed_over(fitting, pair[0])
        end = fitting.best if self.end is None else self.end
        many.end = lambda: blend(fitting.best, end, self.made())
        starts, ends = (bars.ends(fitting.effects(each)) for each in (fitting.best, end))

        def tip(index: int) -> Floats:
            return blend(starts[index], ends[index], self.made())

        takers = np.setdiff1d(np.intersect1d(bars.singled_out, bars.order[: bars.named]), pair[0])
        self.cut = Arrow(starts[pair[0]], ends[pair[0]], width=6)
        self.answers = [Arrow(starts[index], partial(tip, index), width=3) for index in takers]
