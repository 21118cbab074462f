from decimal import Decimal

import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.gradient import Gradient
from fitreel.scenes.props.gradient.evaluated_formula import Evaluated
from fitreel.scenes.props.gradient.gradient_arrows import GradientArrow
from fitreel.scenes.props.gradient.update_sums import UpdateTable, first_step_sums
from fitreel.scenes.props.shared.tangent import Tangent

CRICKETS = bundled("crickets")


@pytest.fixture(scope="module", params=[CRICKETS, AWKWARD["falling"]], ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Gradient, request.param)


def ball_on_the_map(moment):
    """Its rise and height."""
    return np.array(moment.values(moment.scene.map, moment.marks[moment.scene.ball][0].points))


def by_the_formulas(data, rise, height):
    """The cost, and its derivatives by the rise and by the height."""
    u = (data.x - data.x.min()) / np.ptp(data.x)
    errors = data.y - height - rise * u
    return np.mean(errors**2), -2 / len(u) * np.array([np.sum(errors * u), np.sum(errors)])


def test_tangents_arrows_and_formulas_all_show_the_gradient(shown):
    data, beats = shown
    start = ball_on_the_map(beats["flip"])
    cost, gradient = by_the_formulas(data, *start)

    moment = beats["partials"]
    cuts = zip(moment.scene.cuts[::-1], moment.of(Tangent), start, gradient, strict=True)
    for plot, (tangent,), here, derivative in cuts:
        x, y = moment.values(plot, tangent.points)
        assert (x.mean(), y.mean(), *np.diff(y) / np.diff(x)) == pytest.approx(
            (here, cost, derivative), abs=1e-5
        )

    moment = beats["flip"]
    tips = [moment.values(moment.scene.map, head.points[0]) for _, head, _ in moment.of(GradientArrow)]
    assert np.array(tips) == pytest.approx(np.array([start + gradient, start - gradient]))
    written = [numbers_in(marks[-1].text)[0] for marks in beats["formulas"].of(Evaluated)]
    assert written[::-1] == pytest.approx(gradient, rel=5e-3)


def test_the_tangents_are_as_steep_on_screen_as_their_derivatives(shown):
    data, beats = shown
    gradient = by_the_formulas(data, *ball_on_the_map(beats["flip"]))[1]
    across, up = np.transpose([np.diff(mark.points, axis=0)[0] for (mark,) in beats["partials"].of(Tangent)])
    by_rise, by_height = up / across / gradient
    assert by_rise == pytest.approx(by_height)


def test_a_falling_line_s_rise_is_called_negative(shown):
    data, beats = shown
    assert ("rise r (negative)" in beats["knobs"].texts) == (np.polyfit(data.x, data.y, 1)[0] < 0)


def test_the_ball_takes_the_step_that_is_printed(shown):
    data, beats = shown
    cells = [mark.text for mark in beats["update"].of(UpdateTable)[0]]
    old, rate, derivative, new = np.reshape(numbers_in(" ".join(cells)), (4, 2))
    before, after = ball_on_the_map(beats["update"]), ball_on_the_map(beats["fell"])
    close = 5e-3 * np.abs(derivative).max()
    assert [*old, *new, *(old - rate * derivative)] == pytest.approx([*before, *after, *after], abs=close)
    costs = [by_the_formulas(data, *line)[0] for line in (before, after)]
    assert numbers_in(beats["fell"].words) == pytest.approx(costs, rel=5e-3)


def test_the_printed_numbers_add_up_as_printed():
    def exact(text):
        return Decimal(text.replace("−", "-").replace(",", ""))

    for rng in map(np.random.default_rng, range(150)):
        y = (rng.normal(size=9) + rng.choice([0, 5, -300])) * 10.0 ** rng.integers(-8, 12)
        run = train(Polynomial(rng.random(9), y), Training(steps=1))
        sums = first_step_sums(run, run.learning_rate)
        for old, derivative, new, true in zip(
            sums.old, sums.derivatives, sums.new, run.weights[1], strict=True
        ):
            half_a_digit = Decimal(5).scaleb(exact(new).as_tuple().exponent - 1)
            assert abs(exact(old) - exact(sums.rate) * exact(derivative) - exact(new)) < half_a_digit
            assert abs(Decimal(true).scaleb(-sums.power) - exact(new)) <= half_a_digit


def test_the_words_follow_the_outcome():
    assert "rose" in moments(Gradient, CRICKETS, training=Training(learning_rate=0.9))
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    at_rest = moments(Gradient, CRICKETS, training=Training(start_slope=slope, start_intercept=intercept))
    assert {"no_arrows", "stayed"} <= set(at_rest) and "flip" not in at_rest
    with pytest.raises(SceneError, match="--learning-rate"):
        moments(Gradient, CRICKETS, training=Training(learning_rate=1e200))
