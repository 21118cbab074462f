import numpy as np
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale
from watching import numbers_in

from fitreel.core.dataset import Dataset
from fitreel.scenes.props.logistic.answers import AnswerPlot
from fitreel.scenes.props.logistic.boundary import Boundary
from fitreel.scenes.world.scatter import ModelLine


def curve(moment):
    """The drawn model's x and heights."""
    plot = next(part for part in moment.marks if isinstance(part, AnswerPlot))
    return moment.values(plot, moment.of(ModelLine)[0][-1].points)


def chances(said):
    """The heights alone, between the lines of 0 and 1, so that x may be a date."""
    bounds = said.moment.of(AnswerPlot)[0][-1].points[:, 0, 1]
    return (said.moment.of(ModelLine)[0][-1].points[:, 1] - bounds[0]) / np.ptp(bounds)


def best_chances(table):
    inputs = scale(np.column_stack([(x - x[0]) / np.ptp(x) for x, _ in table.inputs]))
    return (
        LogisticRegression(C=np.inf, tol=1e-9, max_iter=9999).fit(inputs, table.y).predict_proba(inputs)[:, 1]
    )


def drawn_loss(said, table):
    """The log loss on screen, or else that of the boundary, which is on screen only as a picture."""
    if written := said.moment.after("log loss"):
        return written[0]
    boundary = next(part for part in said.moment.marks if isinstance(part, Boundary))
    return log_loss(table.y, expit(boundary.odds(np.column_stack([x for x, _ in table.inputs]))))


def is_lowest(said, table):
    """Whether that is within 1% of the least, or None if three figures cannot tell."""
    if is_separable([x for x, _ in table.inputs], table.y):
        return False
    excess = drawn_loss(said, table) / log_loss(table.y, best_chances(table)) - 1
    return None if 0.005 < excess < 0.015 else bool(excess < 0.01)


def counted(said):
    return [numbers_in(text)[0] for text in said.moment.texts if text.endswith("guessed wrong")]


def mends(said):
    return counted(said) < counted(said.at("misses"))


def wrong_by_the_second(table):
    return (best_chances(Dataset(table.further_inputs[0][0], table.y)).round() != table.y).sum()


def is_separable(inputs, answers):
    """Whether some weights put no row on the wrong side, and some on the right one."""
    inputs = np.column_stack([np.ones(len(answers)), *((x - x.mean()) / x.std() for x in inputs)])
    margins = inputs * (2 * answers - 1)[:, None]
    return linprog(-margins.sum(axis=0), -margins, 0 * answers, bounds=(-1, 1)).fun < -1e-9


def by_the_first(said):
    return is_separable([said.dataset.x], said.dataset.y)


def by_all(said):
    return is_separable([x for x, _ in said.dataset.inputs], said.dataset.y)


def gain(said):
    (before,), (after,) = (each.moment.after("log loss") for each in (said.at("restart"), said))
    return after < 0.99 * before


CLAIMS = {
    "nonsense": lambda said: (
        not 0 <= said.numbers[0] <= 100 and min(chances(said)) <= said.numbers[0] / 100 <= max(chances(said))
    ),
    "bounded": lambda said: np.abs(chances(said) - 0.5).max() < 0.52,
    "power": lambda said: max(chances(said)) <= 1 + 1e-6,
    "wrong": lambda said: said.costs[0] > 1,
    "restart": lambda said: np.abs(chances(said) - 0.5).max() < 0.011,
    "descend": gain,
    **dict.fromkeys(("descend_rising", "descend_level"), lambda said: not gain(said)),
    **dict.fromkeys(("bowl", "bowl_long", "map"), lambda said: not by_the_first(said)),
    "fitted_best": lambda said: is_lowest(said.at("descend"), said.dataset.first_input) is not False,
    "fitted_short": lambda said: not is_lowest(said.at("boundary"), said.dataset.first_input),
    "weigh_best": lambda said: is_lowest(said, said.dataset) is not False,
    **dict.fromkeys(("misses", "misses_alike"), lambda said: said.numbers == counted(said)),
    "swing_best": lambda said: (
        is_lowest(said, said.dataset) is not False and mends(said) and said.numbers == counted(said)
    ),
    "swing_second": lambda said: (
        mends(said)
        and said.numbers == [*counted(said), wrong_by_the_second(said.dataset)]
        and 4 * said.numbers[1] <= 3 * said.numbers[0] + counted(said.at("misses"))[0]
    ),
    "swing_idle": lambda said: not mends(said) and said.numbers == counted(said),
    **dict.fromkeys(("swing_short", "weigh_short"), lambda said: not is_lowest(said, said.dataset)),
    **dict.fromkeys(
        ("swing_none", "weigh_none"), lambda said: np.ptp(best_chances(said.dataset).round()) == 0
    ),
    **dict.fromkeys(("bowl_open", "map_open", "fitted_endless"), by_the_first),
    **dict.fromkeys(("swing_endless", "weigh_endless"), by_all),
    **dict.fromkeys(("fitted_flat", "boundary_weak"), lambda said: np.ptp(chances(said)) < 0.23),
    "boundary_either": lambda said: min(chances(said)) < 0.5 < max(chances(said)),
    "boundary_yes": lambda said: min(chances(said)) > 0.499,
    "boundary_no": lambda said: max(chances(said)) < 0.501,
    "boundary_neither": lambda said: np.abs(chances(said) - 0.5).max() < 0.011,
    "ask": lambda said: (
        numbers_in(next(iter(said.moment.tags.values()))) == said.numbers[-2:]
        and abs(100 * expit(said.numbers[-2]) - said.numbers[-1]) < 2
    ),
}
