import subprocess
import sys
from importlib import import_module
from pathlib import Path

import av
import numpy as np
import pytest
from rotation import in_rotation
from tables import AWKWARD, CRICKETS, serving
from watching import brief_for, moments

from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.tables import SUITED
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, inspect, plan

SMALL = {"size": (320, 180), "fps": 10}
every_scene = pytest.mark.parametrize("name", SUMMARIES)


@every_scene
def test_length_and_captions_keep_their_limits(name):
    beats = plan(scene_class(name), Brief(serving(name, CRICKETS), size=(320, 180), extras=("all",))).beats
    longest = 140 if name in SUITED else 110  # these bring a new model, and have several parts
    assert 25 <= sum(beat.frames for beat in beats) / 30 <= longest
    for beat in beats:
        assert len(beat.words.split()) / beat.frames * 30 * 60 <= 140
        assert " ".join(line for cue in beat.cues for line in cue.lines) == beat.words
        for cue in beat.cues:
            assert len(cue.lines) <= 2
            assert max(map(len, cue.lines)) <= 42
            assert max(len(" ".join(cue.lines)) / 17, 1) <= cue.end - cue.start + 1e-9 <= 7.001
            assert cue.end <= beat.frames / 30


@every_scene
def test_the_gif_is_short_and_laid_out_for_its_size(name):
    brief = Brief(
        serving(name, CRICKETS), size=(320, 180), fps=25, captions=False, compact=True, heading=True
    )
    assert 5 <= sum(beat.frames for beat in plan(scene_class(name), brief).beats if beat.in_gif) / 25 <= 12
    assert (
        inspect(
            scene_class(name),
            Brief(
                serving(name, CRICKETS), size=(320, 180), fps=1, captions=False, compact=True, heading=True
            ),
        )
        == []
    )


@every_scene
def test_something_moves_in_every_beat(name):
    scene, first, moved = scene_class(name), {}, set()

    def compare(frame):
        if not np.array_equal(first.setdefault(frame.beat, frame.pixels.copy()), frame.pixels):
            moved.add(frame.beat)

    brief = brief_for(scene, CRICKETS, **SMALL, captions=False)
    beats = plan(scene, brief).beats
    draw_frames(scene, brief, {index: range(0, beat.frames, 6) for index, beat in enumerate(beats)}, compare)
    assert moved == set(range(len(beats)))


@pytest.mark.parametrize(
    ("name", "table"),
    in_rotation(SUMMARIES, ["diabetes", *AWKWARD], one_in=4),
)
def test_no_layout_faults_on_any_table(name, table):
    dataset = AWKWARD[table] if table in AWKWARD else bundled(table)
    try:
        assert inspect(scene_class(name), brief_for(scene_class(name), dataset, fps=1)) == []
    except SceneError:
        assert table in ("three-rows", "constant", "repeated")


@every_scene
def test_no_layout_faults_when_the_run_blows_up(name):
    brief = brief_for(scene_class(name), CRICKETS, training=Training(learning_rate=0.9), fps=1)
    assert inspect(scene_class(name), brief) == []


@every_scene
def test_other_data_never_hears_of_crickets(name):
    for moment in moments(scene_class(name), AWKWARD["falling"]).values():
        shown = " ".join([moment.words, *moment.texts]).lower()
        assert not any(word in shown for word in ("cricket", "chirp", "temperature", "°f"))


@every_scene
def test_beats_keep_their_names_whatever_the_run_comes_to(name):
    def beats(table, **options):
        brief = Brief(serving(name, table), Training(**options), size=(320, 180), fps=1)
        return {beat.name: beat.sentence for beat in plan(scene_class(name), brief).beats}

    usual = beats(CRICKETS)
    for other in (beats(CRICKETS, learning_rate=9.0), beats(CRICKETS, steps=3), beats(AWKWARD["falling"])):
        # Another table or run may need a beat of its own, but no sentence moves to another beat's name.
        assert other.keys() - usual.keys() <= {"guest", "more_rows"}
        assert [each for each in other if each in usual] == [each for each in usual if each in other]


def test_a_scene_runs_under_manims_own_command_with_its_sound(tmp_path):
    source = Path(import_module("fitreel.scenes.radio").__file__).resolve()
    command = [
        sys.executable,
        "-m",
        "manim",
        "-r",
        "320,180",
        "--fps",
        "5",
        source.name,
        "--media_dir",
        tmp_path,
    ]
    subprocess.run(command, cwd=source.parent, check=True, capture_output=True)
    frames = sum(
        beat.frames for beat in plan(scene_class("radio"), Brief(CRICKETS, size=(320, 180), fps=5)).beats
    )
    with av.open(next(tmp_path.rglob("Radio.mp4"))) as film:
        assert len(film.streams.audio) == 1
        assert sum(1 for _ in film.decode(video=0)) == frames
