"""Manim's own mobjects and animations, on the stage and on parts, against plain Manim."""

import manim as m
import numpy as np
import pytest

from fitreel import SceneError
from fitreel.data.catalog import bundled
from fitreel.stage import (
    Ball,
    Curve,
    Depth,
    Dial,
    Dots,
    Fill,
    Label,
    LessonScene,
    Part,
    Plot,
    Region,
    Sketch,
    Stroke,
    appear,
    dim,
    draw,
    straight,
    turn,
    vanish,
)
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, plan, played, watch

FPS, SIZE = 5, (320, 180)
BRIEF = Brief(bundled("crickets"), size=SIZE, fps=FPS, captions=False)
CORNERS = np.array([[-2.0, -1], [1, -1], [1, 0.5], [-1, 2]])
ORANGE = "#FF8000"


def scene_of(*beats):
    class Trial(LessonScene):
        sentences = {"beat": ""}

        def construct(self):
            for beat in beats:
                with self.beat("beat", hold=0):
                    beat(self)

    return Trial


def ours(*beats, only=None):
    scene, frames = scene_of(*beats), []
    wanted = {at: range(10_000) for at in range(len(beats)) if only in (None, at)}
    draw_frames(scene, BRIEF, wanted, lambda frame: frames.append(frame.pixels.astype(int)))
    return np.array(frames)


def plain(script, folder):
    """Manim starts a play on its first moment and never draws its last, so its frames are one behind."""
    frames = []

    class Renderer(m.CairoRenderer):
        def add_frame(self, frame, num_frames=1):
            frames.extend([frame.astype(int)] * num_frames)

    class Trial(m.Scene):
        def construct(self):
            script(self)
            self.wait(1 / FPS, frozen_frame=True)

    look = {
        "pixel_width": SIZE[0],
        "pixel_height": SIZE[1],
        "frame_rate": FPS,
        "background_color": BRIEF.theme.background,
    }
    quiet = {
        "dry_run": True,
        "disable_caching": True,
        "progress_bar": "none",
        "verbosity": "ERROR",
        "media_dir": str(folder),
    }
    with m.tempconfig(look | quiet):
        Trial(renderer=Renderer()).render()
    return np.array(frames[1:])


def assert_alike(first, second, pixels=0):
    assert first.shape == second.shape
    assert (np.abs(first - second).max(axis=-1) > 40).sum(axis=(1, 2)).max() <= pixels


def part(shift=0):
    return Sketch(lambda: [Fill(CORNERS + shift, ORANGE)], Depth.ERRORS)  # at the depth of Manim's own


def polygon(shift=0):
    return m.Polygon(*np.pad(CORNERS + shift, ((0, 0), (0, 1))), color=ORANGE, fill_opacity=1, stroke_width=0)


ANIMATIONS = {
    "FadeIn": lambda make: m.FadeIn(make(), shift=m.UP, scale=0.5),
    "FadeOut": lambda make: m.FadeOut(make(), shift=m.RIGHT),
    "Indicate": lambda make: m.Indicate(make()),
    "GrowFromCenter": lambda make: m.GrowFromCenter(make()),
    "Wiggle": lambda make: m.Wiggle(make(), scale_value=1.5, run_time=2),
    "Rotate": lambda make: m.Rotate(make(), 2, about_point=m.RIGHT),
    "Rotating": lambda make: m.Rotating(make(), run_time=1),
    "Circumscribe": lambda make: m.Circumscribe(make()),
    "animate": lambda make: make().animate.scale(0.5).to_edge(m.LEFT).set_color(m.BLUE),
    "stretch": lambda make: make().animate(rate_func=m.there_and_back).stretch(2, 0).set_opacity(0.4),
    "group": lambda make: m.VGroup(make(), make(2), m.Dot()).animate.arrange(m.RIGHT).scale(0.7),
    "group fades": lambda make: m.FadeIn(m.VGroup(make(-1.5), make(1.5)), lag_ratio=0.5),
    "lagged": lambda make: m.LaggedStart(m.FadeIn(make(-2)), m.GrowFromEdge(make(2), m.UP), lag_ratio=1),
    "next_to": lambda make: m.FadeIn(m.Square(1).next_to(make(), m.UR)),
    "Transform": lambda make: m.Transform(make(), make(2).scale(0.5)),
    "FadeTransform": lambda make: m.FadeTransform(make(), m.Square(2, fill_opacity=1).shift(4 * m.RIGHT)),
    "MoveAlongPath": lambda make: m.MoveAlongPath(make(), m.Arc(2)),
}


@pytest.mark.parametrize("name", ANIMATIONS)
def test_a_part_moves_as_manims_polygon_does(name, tmp_path):
    frames = ours(lambda scene: scene.play(ANIMATIONS[name](part)))
    assert np.ptp(frames, axis=0).max() > 100
    assert_alike(frames, plain(lambda scene: scene.play(ANIMATIONS[name](polygon)), tmp_path), pixels=3)


@pytest.mark.parametrize(
    "animation", [m.Create, m.Write, m.Uncreate, lambda line: m.Write(m.VGroup(line)), draw]
)
def test_a_line_is_traced(animation):
    line = np.array([[-4.0, 0], [4, 0]])
    frames = ours(lambda scene: scene.play(animation(Sketch(lambda: [Stroke(line, ORANGE, 30)])), run_time=2))
    inked = np.abs(frames[:, 90] - frames[0, 0, 0]).max(axis=-1) > 30
    lengths = inked.sum(axis=1)[:: -1 if animation is m.Uncreate else 1]
    assert (np.diff(lengths) >= -4).all()
    assert lengths[0] < 40 and lengths[-1] > 170 and ((lengths > 40) & (lengths < 150)).any()
    assert inked[:, 72].sum() > inked[:, 247].sum()  # from its start


def test_updaters_and_traced_paths_run_on_across_beats(tmp_path):
    def begin(scene, seconds=2):
        dot = m.Dot(3 * m.LEFT, radius=0.3).add_updater(lambda dot, dt: dot.rotate(dt, about_point=m.ORIGIN))
        scene.add(dot, m.TracedPath(dot.get_center, stroke_width=12))
        scene.wait(seconds)

    beats = begin, lambda scene: scene.wait(2)
    whole = ours(*beats)
    assert np.array_equal(whole[2 * FPS :], ours(*beats, only=1))
    assert_alike(whole[:-1], plain(lambda scene: begin(scene, 4), tmp_path)[:-1], pixels=25)


def test_a_value_tracker_drives_a_part(tmp_path):
    def script(scene, follower):
        tracker = m.ValueTracker(0)
        scene.add(follower(tracker))
        scene.play(tracker.animate.set_value(2), rate_func=m.rush_into)

    def as_part(tracker):
        return Sketch(lambda: [Fill(CORNERS + tracker.get_value(), ORANGE)])

    theirs = plain(
        lambda scene: script(scene, lambda t: m.always_redraw(lambda: polygon(t.get_value()))), tmp_path
    )
    assert_alike(ours(lambda scene: script(scene, as_part)), theirs)
    assert_alike(
        ours(lambda scene: script(scene, lambda t: m.always_redraw(lambda: part(t.get_value())))), theirs
    )


def test_a_tracker_that_is_only_set_is_seen_too():
    def script(scene):
        tracker = m.ValueTracker(-3)
        scene.add(Ball(lambda: (tracker.get_value(), 0), ORANGE, 40))
        scene.wait(1 / FPS)
        tracker.set_value(3)
        scene.wait(1 / FPS)

    assert ours(script)[:, 90, [92, 227], 0].tolist() == [[255, 16], [16, 255]]


@pytest.mark.parametrize("rate", [m.linear, m.rush_from, m.there_and_back])
@pytest.mark.parametrize("given_to_play", [True, False])
def test_a_dial_turns_at_the_rate_function(rate, given_to_play):
    dial, seen = Dial(1), []

    def script(scene):
        scene.play(turn(dial, 3), rate_func=rate) if given_to_play else scene.play(
            turn(dial, 3, rate_func=rate)
        )

    watch(scene_of(script), BRIEF, {0: range(FPS)}, lambda *_: seen.append(dial.value))
    assert seen == pytest.approx([1 + 2 * rate(frame / FPS) for frame in range(1, FPS + 1)])


def test_wait_until_ends_when_its_condition_holds():
    def script(scene):
        dot = m.Dot().add_updater(lambda dot, dt: dot.shift(dt * m.RIGHT))
        scene.add(dot)
        scene.wait_until(lambda: dot.get_x() > 1.3)

    assert plan(scene_of(script), BRIEF).beats[0].frames == 7


def test_sections_are_beats_and_a_skipped_one_takes_no_time():
    class Sections(LessonScene):
        sentences = {"last": "The end."}

        def construct(self):
            self.dot = m.Dot()
            for name, skip in (("first", False), ("skipped", True), ("last", False)):
                self.next_section(name, skip_animations=skip)
                self.play(self.dot.animate.shift(m.RIGHT))

    ended = played(Sections, BRIEF)
    assert [(beat.name, beat.words, beat.frames) for beat in ended.beats] == [
        ("first", "", 5),
        ("last", "The end.", 5),
    ]
    assert ended.dot.get_x() == pytest.approx(3)


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("animated", [False, True])
def test_what_stands_on_a_plot_moves_with_it_once(grouped, animated):
    def script(scene):
        plot, height = Plot(Region(-4, -3, 2, 2), (0, 10, "x"), [0, 4, 1]), Dial(1)
        dots = Dots(plot, np.array([2.0, 9]), lambda: np.array([height(), 3]))
        scene.add(plot, dots)
        assert (plot.width, plot.height) == pytest.approx((6, 5), abs=0.3)
        before, moved = plot.c2p(2, 2), m.VGroup(plot, dots) if grouped else plot
        if animated:
            scene.play(moved.animate.scale(0.5, about_point=m.ORIGIN).shift(m.RIGHT))
        else:
            moved.scale(0.5, about_point=m.ORIGIN).shift(m.RIGHT)
        later = straight(plot, lambda x: x / 5)
        scene.play(turn(height, 2), m.Create(later))
        assert plot.c2p(2, 2) == pytest.approx(before / 2 + m.RIGHT)
        assert dots.posed_marks()[0].points == pytest.approx(plot.c2p([2, 9], [2, 3])[:, :2])
        assert later.get_end() == pytest.approx(plot.c2p(10, 2))

    assert played(scene_of(script), BRIEF).beats


def test_a_copy_stands_still_and_a_transformed_part_follows_its_target():
    def script(scene):
        across = Dial(0)
        ball, other = Ball(lambda: (across(), 0)), Label("other", (0, 3))
        ghost = ball.copy()
        scene.play(turn(across, 2), m.Transform(other, ball))
        scene.play(turn(across, 3))
        assert [each.get_x() for each in (ghost, ball, other)] == pytest.approx([0, 3, 3])

    assert played(scene_of(script), BRIEF).beats


def test_the_stages_own_fades_work_on_manims_mobjects(tmp_path):
    def script(scene, enter, fade, leave):
        shape = m.VGroup(polygon())
        scene.play(enter(shape), rate_func=m.linear)
        scene.play(fade(shape), rate_func=m.linear)
        scene.play(leave(shape), rate_func=m.linear)

    theirs = plain(
        lambda scene: script(scene, m.FadeIn, lambda shape: shape.animate.fade(0.7), m.FadeOut), tmp_path
    )
    assert np.abs(ours(lambda scene: script(scene, appear, dim, vanish)) - theirs).max() <= 3


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        (lambda scene: scene.play(m.Transform(part(), m.Circle())), "FadeTransform"),
        (lambda scene: scene.play(m.Transform(m.Square(), part())), "FadeTransform"),
        (lambda scene: scene.play(m.ApplyWave(part())), "Turn a dial"),
        (
            lambda scene: scene.play(m.ShowPassingFlash(Curve(scene.data_plot(scene.layout.stage), np.sin))),
            "Create",
        ),
        (lambda scene: scene.play(scene.camera.frame.animate.scale(2)), "self.view"),
        (lambda scene: scene.play(m.Wait(), subcaption="Hello"), "sentences"),
        (lambda scene: Dial().animate.set_value(1), "turn"),
        (lambda scene: turn(m.ValueTracker(), 1), "animate.set_value"),
        (lambda scene: Plot(scene.layout.stage, (3, 1), (0, 1)), "a higher one"),
    ],
)
def test_what_cannot_work_says_what_to_use(script, remedy):
    with pytest.raises(SceneError, match=remedy):
        played(scene_of(script), BRIEF)


def test_a_part_may_keep_its_own_colour_in_an_attribute():
    class TwoTone(Part):
        def __init__(self):
            super().__init__()
            self.color = ORANGE

        def compose(self):
            return [Fill(CORNERS, self.color), Fill(CORNERS + 3, "#0000FF")]

    assert [mark.color for mark in TwoTone().shift(m.UP).posed_marks()] == [ORANGE, "#0000FF"]
