"""The rules of the film, read from whole films as `render` plans them."""

from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS, PLAIN
from watching import brief_for, moments, numbers_in

from fitreel.config.options import RenderOptions
from fitreel.config.resolve import settle
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.pipeline.request import open_request
from fitreel.pipeline.scene_job import joined
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.data import Data
from fitreel.scenes.links import linked
from fitreel.scenes.props.data.cricket import Cricket
from fitreel.scenes.radio import Radio
from fitreel.scenes.road import Road
from fitreel.scenes.world.scatter import ModelLine
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.play import inspect, plan, watch
from fitreel.stage.engine.record import SAMPLE_RATE


@contextmanager
def film(*scenes, table=CRICKETS, **options):
    columns = {} if table is CRICKETS else {"x": table.x, "y": table.y}
    with open_request(
        scenes, settle({"size": "320x180", "fps": 5, **columns, **options}, RenderOptions)
    ) as request:
        yield request


def script(*scenes, **options):
    with film(*scenes, **options) as request:
        return [(job.source.name, beat) for job in request.film_jobs() for beat in job.timeline.beats]


@pytest.mark.parametrize("table", [*PLAIN, bundled("diabetes")])
def test_the_default_lesson_is_five_minutes_at_most_and_earns_its_two_names(table):
    beats = script(table=table, fps=30)
    assert sum(beat.frames for _, beat in beats) <= 300 * 30
    assert [scene for scene, beat in beats if "linear regression" in beat.words] == ["candidates"]
    assert [scene for scene, beat in beats if "gradient descent" in beat.words] == ["descent"]


@pytest.mark.parametrize("scenes", [(), ("all",), ("race", "radio", "data", "candidates", "scaling")])
def test_nothing_is_defined_twice(scenes):
    names = [beat.name for _, beat in script(*scenes, fps=1) if beat.name.startswith(("ruler", "about"))]
    if scenes == ("all",):
        names.remove("ruler")  # the penguins get one of their own
    assert len(names) == len({*names})
    assert (names == ["ruler"]) == (len(scenes) < 2)


def test_a_scene_alone_defines_what_it_needs():
    assert [beat.name for _, beat in script("descent")][:5] == [
        "ruler",
        "about_knobs",
        "about_cost",
        "about_bowl",
        "guess",
    ]


def test_the_best_line_is_not_seen_until_descent_finds_it():
    best = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    names = [*SUMMARIES][1 : [*SUMMARIES].index("descent")]
    for name in names:
        for key, moment in moments(scene_class(name), CRICKETS, fps=1, extras=(), later=("descent",)).items():
            if moment.of(ModelLine) and moment.of(ModelLine)[0] and moment.scene.world.dots in moment.marks:
                assert np.abs(np.polyval(moment.line - best, CRICKETS.x)).max() > 0.3 * CRICKETS.y.std(), (
                    name,
                    key,
                )


def frames(job, wanted):
    found = []
    job.draw(wanted, lambda frame: found.append(frame.pixels[..., :3].astype(int)))
    return found


@pytest.mark.parametrize("scenes", [("all",), tuple(reversed(SUMMARIES))])
def test_each_scenes_last_picture_is_the_next_ones_first_and_no_join_is_blank(scenes):
    with film(*scenes, fps=60) as request:
        for before, job in pairwise(joined(job.but(captions=False) for job in request.film_jobs())):
            ending, join = before.timeline.beats[-1], job.timeline.beats[0]
            (left,) = frames(before, {len(before.timeline.beats) - 1: [ending.frames - 1]})
            first, last, own = frames(job, {0: [0, join.frames - 1], 1: [0]})
            assert np.abs(first - left).mean() < 1.5, job.source.name
            assert np.abs(own - last).mean() < 1.5, job.source.name
            assert (np.abs(last - last[0, 0]).max(axis=-1) > 30).mean() > 0.01, job.source.name


def test_a_film_has_no_standing_heading_but_a_slide_a_still_and_a_gif_do():
    def titled(job, beat, frame):
        texts = []
        watch(
            job.source.load(),
            job.load(),
            {beat: [frame]},
            lambda scene, *_: texts.extend(mark.text for _, mark in drawn_text(scene.mobjects)),
        )
        return job.timeline.title in texts

    with film("candidates", "road") as request:
        job = request.film_jobs()[1]
        assert [titled(job, 0, 7), titled(job, 0, job.timeline.beats[0].frames - 1), titled(job, 3, 7)] == [
            True,
            False,
            False,
        ]
        assert all(
            titled(jobs[1], 3, 7) for jobs in (request.slide_jobs(), request.still_jobs(), request.gif_jobs())
        )


def test_extra_beats_play_only_when_asked_for():
    plain, every = ([beat.name for _, beat in script(name)] for name in ("squares", "squares@all"))
    assert [name for name in every if name not in plain] == ["large", "small", "fits", "drag", "bell"]


@pytest.mark.parametrize("seconds", [3.5, 8.0])
def test_motion_lands_with_its_sentence_at_any_voices_pace(seconds):
    words = Radio.sentences["go_right"]
    brief, arrows = brief_for(Radio, CRICKETS, fps=10, captions=False, speech={"tangent": seconds}), []
    beat = [beat.words for beat in plan(Radio, brief).beats].index(words)
    watch(
        Radio, brief, {beat: range(200)}, lambda scene, *_: arrows.append(scene.ways["go_left"].shown.value)
    )
    leaves = np.argmax(np.array(arrows) < 1) / 10
    assert leaves == pytest.approx(seconds * words.index("Downhill") / len(words), abs=0.25)


def test_a_film_opens_on_a_singing_cricket_and_closes_with_the_answer_and_the_credit():
    found = moments(Road, CRICKETS, opens=True, closes=True)
    opening = plan(Road, linked(brief_for(Road, CRICKETS), opens=True)).beats[0]
    assert found["opening_crickets"].of(Cricket)
    assert np.abs(opening.sound.samples(0, SAMPLE_RATE)).max() > 0.01
    (asked,), (where, answer) = numbers_in(opening.words), numbers_in(found["closing"].words)
    assert asked == where not in CRICKETS.x
    assert answer == pytest.approx(np.polyval(np.polyfit(CRICKETS.x, CRICKETS.y, 1), where), abs=0.05)
    assert CRICKETS.credit in " ".join(found["closing"].texts)


@pytest.mark.parametrize("options", [{}, {"degree": 2}, {"learning_rate": 50.0}])
def test_the_recap_runs_down_to_the_best_fit(options):
    table = AWKWARD["falling"]
    moment = moments(Data, table, training=Training(**options), closes=True)["recap"]
    x, y = moment.on_scatter(moment.of(ModelLine)[0][-1].points)
    assert_allclose(y, np.polynomial.Polynomial.fit(table.x, table.y, options.get("degree", 1))(x), rtol=1e-4)


@pytest.mark.parametrize("table", ["billions", "constant", "dates", "long-names"])
def test_the_opening_and_closing_have_no_layout_faults(table):
    assert inspect(Data, linked(Brief(AWKWARD[table], size=(320, 180), fps=1), opens=True, closes=True)) == []
