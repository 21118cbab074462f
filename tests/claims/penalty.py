import numpy as np
from watching import numbers_in

from fitreel.core.studies.penalty.paths import CLEARLY
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Fill, Rules, Stroke


def after(moment, *names):
    """The number that follows one of these names."""
    return next(numbers_in(text)[-1] for text in moment.texts if text.startswith(names) and numbers_in(text))


def kept(moment):
    """The price, how many weights it keeps, and of how many."""
    return next(numbers_in(text) for text in moment.texts if " keeps " in text)


def from_zero(moment):
    """How far the ball is from the map's zero, across and up."""
    (cross,) = (
        mark for mark in moment.marks[moment.scene.map] if isinstance(mark, Rules) and mark.opacity < 1
    )
    ball = moment.of(Ball)[0][0].points.mean(axis=0)
    return np.abs(ball - (cross.points[1, 0, 0], cross.points[0, 0, 1])).round(9)


def keeps(moment, kind):
    return next(numbers_in(text) for text in moment.texts if text.startswith(f"{kind} keeps"))


def bar_lengths(moment):
    """Ridge's, and the lasso's."""
    sides = (next(mark for mark in marks if isinstance(mark, Fill)) for marks in moment.of(WeightBars))
    return [np.ptp(bars.points[..., 0], axis=1) for bars in sides]


def is_sparser(said):
    ridge, lasso = bar_lengths(said.moment)
    return np.count_nonzero(lasso) == keeps(said.moment, "lasso")[0] < np.count_nonzero(ridge)


def is_a_u(said):
    marks = (mark for marks in said.moment.marks.values() for mark in marks if isinstance(mark, Stroke))
    curve = next(mark.points for mark in marks if mark.color == said.moment.scene.theme.error)
    ball = said.moment.of(Ball)[0][0].points.mean(axis=0)
    return np.allclose(ball, curve[curve[:, 1].argmin()]) and ball[1] < curve[[0, -1], 1].min()


def ours(moment):
    return next(numbers_in(text)[0] for text in moment.texts if text.startswith(("best: ", "here: ")))


def scores(said):
    return ours(said.moment), after(said.moment, "no price: ")


def is_level(said):
    own, free = scores(said)
    return abs(own - free) <= CLEARLY * free


VERDICTS = {
    "helps": lambda said: scores(said)[0] < scores(said)[1],
    "hurts": lambda said: scores(said)[0] > scores(said)[1],
    "level": is_level,
    "fewer": lambda said: is_level(said) and kept(said.moment)[1] < kept(said.moment)[2],
    "empty": lambda said: kept(said.moment)[1] == 0,
    "needed": lambda said: not any(text.startswith("no price") for text in said.moment.texts),
}

CLAIMS = {
    "curve_wild": lambda said: said.tag("largest weight") > said.at("tame").tag("largest weight"),
    "tame_helps": lambda said: (
        said.tag("cost on the faint dots") < said.at("price").tag("cost on the faint dots")
    ),
    "touch": lambda said: np.hypot(*from_zero(said.moment)) < np.hypot(*from_zero(said.at("map").moment)),
    **dict.fromkeys(
        ("corner_plain", "corner_twins", "dearer_stuck"),
        lambda said: from_zero(said.moment)[0] > from_zero(said.moment)[1] == 0,
    ),
    "corner_tie": lambda said: from_zero(said.moment).all(),
    "dearer_tie": lambda said: not from_zero(said.moment).any(),
    "shrink": lambda said: (
        keeps(said.moment, "ridge") == 2 * said.numbers
        and bar_lengths(said.moment)[0].sum() < bar_lengths(said.moment)[1].sum()
    ),
    "sparse": is_sparser,
    "sparse_not": lambda said: keeps(said.moment, "lasso") == keeps(said.moment, "ridge"),
    "drop": lambda said: said.numbers[0] == kept(said.moment)[1] < kept(said.moment)[2],
    "drop_none": lambda said: kept(said.moment)[1] == kept(said.moment)[2],
    "few": lambda said: after(said.moment, "from ") == said.numbers[0] <= len(said.dataset) / 3,
    "between": is_a_u,
    **{f"{whose}_{verdict}": claim for whose in ("best", "given") for verdict, claim in VERDICTS.items()},
    "best_trade": lambda said: (
        said.numbers[:2] == kept(said.moment)[1:]
        and abs(said.numbers[2] - 100 * (np.divide(*scores(said)) - 1)) <= 0.5 < said.numbers[2] <= 10
    ),
    "best_fewer": lambda said: VERDICTS["fewer"](said) and said.numbers == kept(said.moment)[1:],
}
