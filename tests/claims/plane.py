import numpy as np

from fitreel.scenes.props.plane.comparison import Comparison
from fitreel.scenes.world.chart import Chart
from fitreel.stage.marks import Fill
from fitreel.stage.series import Dots


def _gain(cost, before):
    return 1 - cost / before if before else 0


def _plane_and_line(said):
    return said.tag("the plane"), said.tag("the best line")


def _is_the_best_plane(said):
    """Its cost is at most the line's, and speech rounds it."""
    (cost, line), (spoken,) = _plane_and_line(said), said.numbers
    return cost <= line and abs(spoken - cost) <= 0.05 * cost


def _weight(said):
    return said.moment.after("weight")[0]


def _is_per_unit(said):
    amount, change = said.numbers[0], said.numbers[-1]
    return abs(abs(_weight(said)) * amount - change) <= 0.011 * change


def _with_all(said):
    return _gain(said.tag("all the inputs"), said.tag("two inputs"))


def _drawn_lengths(said):
    (bars,) = (mark.points for mark in said.moment.of(Comparison)[0] if isinstance(mark, Fill))
    return np.ptp(bars[..., 0], axis=1)


def _is_reversed(said):
    """The longer bar is that of the input whose bare weight was the smaller, and it is the one named."""
    lengths, bare = _drawn_lengths(said), _drawn_lengths(said.at("weights"))
    winner = said.dataset.inputs[lengths.argmax()][1].name
    return lengths.argmax() == bare.argmin() and f"{winner} counts more" in said.moment.words


def _is_a_tie(said):
    lengths = _drawn_lengths(said)
    return lengths.max() <= 1.2 * lengths.min() + 1e-3


def _move_together(said):
    ((dots,),) = said.moment.of(Dots)
    return said.moment.of(Chart) and abs(np.corrcoef(dots.points.T)[0, 1]) > 0.65


CLAIMS = {
    "better": lambda said: _is_the_best_plane(said) and _gain(*_plane_and_line(said)) > 0.01,
    "same": lambda said: _is_the_best_plane(said) and _gain(*_plane_and_line(said)) <= 0.01,
    **dict.fromkeys(
        ("stopped", "diverged"),
        lambda said: _is_the_best_plane(said) and said.tag("the plane") < said.at("train").costs[0],
    ),
    "rises": lambda said: _is_per_unit(said) and _weight(said) > 0,
    "sinks": lambda said: _is_per_unit(said) and _weight(said) < 0,
    "level": lambda said: _weight(said) == 0,
    "bars": lambda said: not _is_a_tie(said),
    "bars_reversed": lambda said: _is_reversed(said) and not _is_a_tie(said),
    "bars_tied": _is_a_tie,
    "alike": _move_together,
    "caution": lambda said: said.tag("barely changed") <= 1.03 * said.tag("before"),
    "all_better": lambda said: _with_all(said) > 0.01,
    "all_same": lambda said: _with_all(said) <= 0.01,
}
