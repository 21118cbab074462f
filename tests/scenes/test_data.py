import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS, PLAIN
from watching import brief_for, moments, numbers_in, read_number

from fitreel.core.dataset import Dataset
from fitreel.data.catalog import bundled
from fitreel.scenes.data import Data
from fitreel.scenes.props.data.table import DataTable
from fitreel.scenes.props.shared.query import Query
from fitreel.stage.engine.play import plan
from fitreel.stage.engine.record import SAMPLE_RATE
from fitreel.stage.series import Dots


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Data, request.param)


def beats(dataset):
    return {beat.sentence: beat for beat in plan(Data, brief_for(Data, dataset, fps=30)).beats}


def test_the_table_lists_rows_and_each_lands_in_its_place(shown):
    table, seen = shown
    listed = [
        read_number(mark.text)
        for mark in seen["one_row"].of(DataTable)[0]
        if re.fullmatch(r"[\d.,]+", getattr(mark, "text", ""))
    ]
    assert_allclose(np.reshape(listed, (-1, 2)), np.column_stack([table.x, table.y])[:7], rtol=5e-3)
    landed = seen["all_rows"]
    assert_allclose(
        landed.values(landed.scene.world.scatter, landed.of(Dots)[0][0].points), [table.x, table.y]
    )


def test_correlation_is_that_of_the_dots_on_screen_however_steep_their_line(shown):
    _, seen = shown
    heights = {}
    for key in ("what_if_rising", "what_if_gentle", "what_if_falling", "strong"):
        dots = seen[key].of(Dots)[0][0].points
        assert read_number(seen[key].tags["correlation"]) == pytest.approx(
            np.corrcoef(dots.T)[0, 1], abs=0.005
        )
        heights[key] = np.ptp(dots[:, 1])
    assert heights["what_if_gentle"] < heights["what_if_rising"] / 3


def test_the_question_stands_at_an_x_that_no_row_has(shown):
    table, seen = shown
    (asked,), guide = numbers_in(seen["question"].words), seen["question"].of(Query)[0][0]
    assert asked not in table.x
    assert_allclose(seen["question"].on_scatter(guide.points)[0], asked)


def test_where_every_whole_x_is_measured_the_question_asks_for_a_new_row():
    x = np.arange(5000.0)
    [asked] = numbers_in(beats(Dataset(x, x**2))["question_again"].words)
    assert asked in x[1000:4000]


@pytest.mark.parametrize(
    ("dataset", "names"),
    [
        (AWKWARD["falling"], {"falling", "strong"}),
        (AWKWARD["perfect"], {"rising", "perfect"}),
        (AWKWARD["no-trend"], {"flat", "none"}),
        (AWKWARD["constant"], {"constant"}),
        (bundled("diabetes", "age"), {"rising_weak", "weak"}),
    ],
)
def test_a_trend_is_called_what_it_is(dataset, names):
    assert names <= beats(dataset).keys()


def test_chirps_come_at_the_rate_of_the_highlighted_row():
    listen = beats(CRICKETS)["listen"]
    loudness = np.abs(listen.sound.samples(0, round(listen.frames / 30 * SAMPLE_RATE)))
    for start, rate in ((0.8, 14.7), (3.0, 19.8)):  # the coolest row that is listed, then the warmest
        second = loudness[round(start * SAMPLE_RATE) :][:SAMPLE_RATE]
        spectrum = np.abs(np.fft.rfft(second - second.mean(), 10 * SAMPLE_RATE))[:1000]
        assert spectrum.argmax() / 10 == pytest.approx(rate, abs=0.15)


@pytest.mark.parametrize("dataset", [AWKWARD["falling"], replace(CRICKETS, x=CRICKETS.y, y=CRICKETS.x)])
def test_other_tables_have_no_crickets(dataset):
    assert not any(beat.sound or "cricket" in beat.words for beat in beats(dataset).values())
