"""Picking, skipping and holding beats, and listing them."""

import json
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest
from lesson_tools import planned, saved, script
from PIL import Image, ImageSequence
from pptx import Presentation

import fitreel
from fitreel.pipeline.narration import captioned
from fitreel.scenes import SUMMARIES


def pictures(job, wanted):
    found = []
    job.draw(wanted, lambda frame: found.append(frame.pixels[..., :3].astype(int)))
    return found


def end_of(job, name):
    index = [beat.name for beat in job.timeline.beats].index(name)
    return pictures(job, {index: [job.timeline.beats[index].frames - 1]})[0]


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("descent@step", "step"),
        ("descent@guess..step", "guess arrow step"),
        ("descent@exact..", "exact too_far"),
        ("squares@drag, errors", "errors drag"),
        ("squares@smooth..terms", "smooth terms"),
        ("squares@small..terms", "small fits drag bell terms"),
    ],
)
def test_beats_are_picked_by_name_and_by_range(scene, expected):
    assert [beat["name"] for beat in script(scene)] == expected.split()


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ("squares@drat", "Did you mean 'drag'.*errors, cancel.*bell"),
        ("squares@errors..nothing", "Unknown beat 'nothing'"),
        ("squares@", "Choose from"),
        ("squares@drag..errors", "Write errors..drag"),
        ("descent@lead_in", "No beat of descent is left"),
    ],
)
def test_a_wrong_pick_lists_the_right_ones(scene, message):
    with pytest.raises(fitreel.OptionError, match=message):
        script(scene)


def test_a_beat_that_the_film_has_no_use_for_is_refused():
    with pytest.raises(fitreel.OptionError, match="descent does not play about_cost"):
        script("road", "descent@about_cost")


@pytest.mark.parametrize(
    "scene",
    [pytest.param(name, marks=[pytest.mark.sweep] * (name != "squares")) for name in SUMMARIES],
)
def test_a_beat_alone_ends_on_the_picture_that_it_has_in_the_scene(scene):
    least = 2 if scene == "radio" else 0.2  # its static is never twice the same
    with planned(f"{scene}@all", fps=2) as request:
        (whole,) = request.still_jobs()
        for beat in whole.timeline.beats:
            with planned(f"{scene}@{beat.name}", fps=2) as alone:
                job = alone.still_jobs()[0].but(extras=("all",))
                assert np.abs(end_of(job, beat.name) - end_of(whole, beat.name)).mean() < least, beat.name


def test_a_beat_alone_starts_from_the_picture_that_came_before_it():
    with planned("squares@all", fps=30) as whole, planned("squares@drag", fps=30) as alone:
        (first,) = pictures(alone.gif_jobs()[0], {0: [0]})
        assert np.abs(first - end_of(whole.gif_jobs()[0], "fits")).mean() < 0.05


@pytest.mark.parametrize(
    "scenes", [["squares@errors,drag"], ["descent@guess,map"], ["descent@arrow", "road@score"]]
)
def test_what_is_left_out_is_bridged_without_a_jump(scenes):
    with planned(*scenes, fps=30, bare=True, captions="none") as request:
        jobs = captioned(request)
        last = len(jobs[-1].timeline.beats) - 1
        frames = [end_of(jobs[0], jobs[0].timeline.beats[0].name), *pictures(jobs[-1], {last: range(36)})]
    steps = [np.abs(after - before).mean() for before, after in pairwise(frames)]
    assert max(steps) < 0.3 * np.abs(frames[-1] - frames[0]).mean()
    assert steps[0] < 1.5


def test_a_cut_scene_of_manims_own_mobjects_keeps_what_its_updaters_did(frames_of, small):
    Path("mine.py").write_text(
        """
from manim import Dot, RIGHT
from fitreel.stage import LessonScene

class Drift(LessonScene):
    def construct(self):
        self.add(dot := Dot([-5, 0, 0], radius=0.5))
        for name, speed in (("first", 0), ("second", 2), ("third", 0)):
            dot.clear_updaters().add_updater(lambda dot, dt, speed=speed: dot.shift(speed * dt * RIGHT))
            with self.beat(name, says="", hold=0):
                self.wait(2)
"""
    )
    whole, cut = (
        frames_of(fitreel.render(scene, out="film.mp4", **small))
        for scene in ("mine.py", "mine.py@first,third")
    )
    places = [np.argwhere(frame[..., 0] > 128)[:, 1].mean() for frame in cut]
    assert places[-1] == pytest.approx(np.argwhere(whole[-1, ..., 0] > 128)[:, 1].mean(), abs=0.5)
    assert 0 < np.diff(places).max() < 0.5 * (places[-1] - places[0])


@pytest.mark.parametrize("scene", ["squares@drag", "data@one_row,correlation", "local-minima@one,roll"])
def test_check_finds_no_fault_in_a_sound_cut(scene):
    assert fitreel.check(scene, size="320x180", fps=4).faults == ()


def test_every_format_takes_a_pick(tiny, small):
    picked = f"{tiny.glide}@meet,rest"
    fitreel.render(picked, out="film.mp4", **small)
    assert Path("film.srt").read_text().splitlines()[2::4] == [
        "Meet Temperature.",
        "Done.",
    ]
    slides = Presentation(fitreel.render(picked, out="deck.pptx", **small).path).slides
    assert [slide.notes_slide.notes_text_frame.text for slide in slides] == ["Meet Temperature.", "Done."]
    still = np.asarray(
        Image.open(fitreel.render(f"{tiny.glide}@meet", out="a.png", bare=True, **small)).convert("L")
    )
    assert np.argwhere(still > 128)[:, 1].max() < 160  # the scene's own still has it on the right
    loop = Image.open(fitreel.render(f"{tiny.glide}@meet", out="a.gif", bare=True, **small))
    assert all(np.asarray(frame.convert("L"))[:, 160:].max() < 128 for frame in ImageSequence.Iterator(loop))


def test_the_list_gives_the_films_own_words_and_lengths(command, houses, tiny, small):
    options = ("--data", houses, "--size", "320x180", "--fps", 5)
    beats = json.loads(command("list", tiny.glide, tiny.linger, *options, "--json").out)["beats"]
    command("render", tiny.glide, tiny.linger, *options, "-o", "film.mp4")
    with av.open("film.mp4") as film:
        assert film.streams.video[0].frames == round(5 * sum(beat["seconds"] for beat in beats))
    assert {"scene": "glide", "name": "meet", "words": "Meet area.", "extra": False}.items() < beats[
        2
    ].items()
    assert "Meet area." in Path("film.srt").read_text()


def test_the_list_marks_extra_beats_and_names_a_sentence_that_the_outcome_picked(command):
    beats = fitreel.list("squares")["beats"]
    assert [beat["name"] for beat in beats if beat["extra"]] == ["large", "small", "fits", "drag", "bell"]
    (line,) = (line for line in command("list", "squares").out.splitlines() if line.startswith("+ drag"))
    assert line.endswith("the other line resists. [drag_apart]")


def test_a_skip_leaves_out_beats_and_a_hold_lengthens_one(tiny):
    def seconds(**entry):
        return {
            beat["name"]: beat["seconds"] for beat in script(lesson=saved({"scene": tiny.glide, **entry}))
        }

    plain, held = seconds(), seconds(hold={"move": 7})
    assert held == plain | {"move": 2 + 7}
    assert [*seconds(skip=["move"])] == ["meet", "rest"]


def test_a_new_hold_redraws_one_beat(tiny, small, tasks_run):
    for hold in (3, 3.4):
        fitreel.render(
            lesson=saved(
                {"scene": tiny.linger},
                {"scene": tiny.glide, "hold": {"meet": hold}},
                recap=False,
                opening=False,
            ),
            out="a.html",
            **small,
        )
    assert tasks_run[1:] == [1]


def test_rewording_a_sentence_that_is_never_said_gets_a_note(small):
    words = {"descent": {"diverged": "Gone.", "converged": "Home."}}
    (note,) = fitreel.render(lesson=saved("descent", sentences=words), out="a.png", **small).notes
    assert ("descent.diverged" in note, "descent.converged" in note) == (True, False)
    assert (
        fitreel.render(
            lesson=saved("descent", sentences={"descent": {"guess": "Go."}}), out="a.png", **small
        ).notes
        == ()
    )
