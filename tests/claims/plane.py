import numpy as np

from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.stage.marks import Fill


def _gain(cost, before):
    return 1 - cost / before if before else 0


def _is_the_best_plane(said):
    """Its cost stands over the line's, and speech rounds it."""
    (cost, line), (spoken,) = said.costs, said.numbers
    return cost <= line and abs(spoken - cost) <= 0.05 * cost


def _weight(said):
    return said.moment.after("weight")[0]


def _is_per_unit(said):
    amount, change = said.numbers[0], said.numbers[-1]
    return abs(abs(_weight(said)) * amount - change) <= 0.011 * change


def _with_all(said):
    return _gain(said.tag("all the inputs"), said.tag("two inputs"))


def _drawn_lengths(said):
    (bars,) = (mark.points for mark in said.moment.of(WeightBars)[0] if isinstance(mark, Fill))
    return np.ptp(bars[..., 0], axis=1)


def _is_reversed(said):
    """The longer bar is that of the input whose bare weight was the smaller, and it is the one named."""
    lengths, bare = _drawn_lengths(said), _drawn_lengths(said.at("weights"))
    winner = said.dataset.inputs[lengths.argmax()][1].name
    return lengths.argmax() == bare.argmin() and f"{winner} wins" in said.moment.words


CLAIMS = {
    "better": lambda said: _is_the_best_plane(said) and _gain(*said.costs) > 0.01,
    "same": lambda said: _is_the_best_plane(said) and _gain(*said.costs) <= 0.01,
    **dict.fromkeys(
        ("stopped", "diverged"),
        lambda said: _is_the_best_plane(said) and said.costs[0] < said.at("train").costs[0],
    ),
    "rises": lambda said: _is_per_unit(said) and _weight(said) > 0,
    "sinks": lambda said: _is_per_unit(said) and _weight(said) < 0,
    "level": lambda said: _weight(said) == 0,
    "bars_reversed": _is_reversed,
    "caution": lambda said: said.costs[0] <= 1.03 * said.at("all_").tag("all the inputs"),
    "all_better": lambda said: _with_all(said) > 0.01,
    "all_same": lambda said: _with_all(said) <= 0.01,
}
