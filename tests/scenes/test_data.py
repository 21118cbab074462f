from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import pearsonr
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Dataset
from fitreel.data.catalog import bundled
from fitreel.scenes.data import Data
from fitreel.scenes.props.data.table import DataTable
from fitreel.scenes.props.shared.query import Query
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import plan
from fitreel.stage.engine.record import SAMPLE_RATE
from fitreel.stage.series import Dots


@pytest.fixture(scope="module", params=[bundled("crickets"), AWKWARD["falling"]], ids=["crickets", "falling"])
def played(request):
    return request.param, moments(Data, request.param)


def beats(dataset):
    return {beat.sentence: beat for beat in plan(Data, Brief(dataset, size=(320, 180))).beats}


def dots(moment):
    """The topmost dots, in the data's units."""
    return moment.values(moment.scene.plot, moment.of(Dots)[-1][0].points)


def test_the_table_lists_the_rows_and_each_lands_in_its_place(played):
    dataset, seen = played
    texts = [
        mark.text for mark in seen["all_rows"].of(DataTable)[0] if hasattr(mark, "text") and mark.opacity
    ]
    cells = np.reshape([read_number(text) for text in texts if text[0].isdigit()], (-1, 2))
    assert len(cells) >= 13
    np.testing.assert_allclose(cells, np.column_stack([dataset.x, dataset.y])[: len(cells)], rtol=1e-3)
    np.testing.assert_allclose(dots(seen["all_rows"]), (dataset.x, dataset.y))
    assert numbers_in(seen["one_row"].words) in cells.tolist()


def test_the_needle_reads_the_correlation_of_the_dots_on_screen(played):
    dataset, seen = played
    real = pearsonr(dataset.x, dataset.y).statistic
    for name, expected in (("what_if_rising", 1), ("what_if_falling", -1), ("strong", real)):
        moment = seen[name]
        assert pearsonr(*dots(moment)).statistic == pytest.approx(expected)
        assert read_number(moment.marks[moment.scene.needle][-1].text) == round(expected, 2)
    assert numbers_in(seen["strong"].words) == [round(real, 2)]
    assert "Correlation" not in seen["what_if_falling"].texts
    assert "Correlation" in seen["strong"].texts


def test_the_question_stands_at_an_x_that_no_row_has(played):
    dataset, seen = played
    moment = seen["question"]
    [asked] = numbers_in(moment.words)
    assert moment.values(moment.scene.plot, moment.of(Query)[0][0].points)[0] == pytest.approx([asked] * 2)
    assert dataset.x.min() < asked < dataset.x.max()
    assert asked not in dataset.x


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
        (AWKWARD["constant"], {"flat", "constant"}),
        (bundled("diabetes", "age"), {"rising_weak", "weak"}),
    ],
)
def test_a_trend_is_called_what_it_is(dataset, names):
    assert names <= beats(dataset).keys()


def test_chirps_come_at_the_rate_of_the_highlighted_row():
    listen = beats(bundled("crickets"))["listen"]
    seconds = listen.frames / 30
    loudness = np.abs(listen.sound.samples(0, round(seconds * SAMPLE_RATE)))
    for start, rate in ((0.7, 15.4), (2.8, 19.8)):  # the coolest row, then the warmest
        second = loudness[round(start * SAMPLE_RATE) :][:SAMPLE_RATE]
        spectrum = np.abs(np.fft.rfft(second - second.mean(), 10 * SAMPLE_RATE))[:1000]
        assert spectrum.argmax() / 10 == pytest.approx(rate, abs=0.15)


@pytest.mark.parametrize(
    "dataset",
    [replace(bundled("crickets"), credit=""), bundled("crickets", "Chirps")],
    ids=["own", "swapped"],
)
def test_other_tables_have_no_crickets(dataset):
    assert not any(beat.sound or "cricket" in beat.words for beat in beats(dataset).values())
