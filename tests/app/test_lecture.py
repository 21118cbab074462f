"""A lesson's entries: scenes with their own data, training and words, and cards."""

import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from lesson_tools import planned, saved, script
from PIL import Image
from pptx import Presentation
from pypdfium2 import PdfDocument
from watching import numbers_in

import fitreel
from fitreel.data.catalog import bundled
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.play import watch
from fitreel.stage.frame.theme import DARK

SHORT = Path(__file__).parents[2] / "examples" / "short.toml"
TYPED = '#read("x") $ * _ <b>&amp; \\ @a {z} "q"'
QUIZ = {"card": "quiz", "text": "Which way?", "choices": ["Uphill", "Downhill"], "answer": "B", "pause": 3}


def said(lesson, **options):
    return {f"{beat['scene']}.{beat['name']}": beat["words"] for beat in script(lesson=lesson, **options)}


def drawn(lesson, **options):
    """The text at the end of each beat."""
    found = {}
    with planned(lesson=lesson, **options) as request:
        for job in request.film_jobs():

            def read(scene, beat, _, job=job):
                texts = [mark.text for _, mark in drawn_text(scene.mobjects)]
                found[f"{job.name}.{job.timeline.beats[beat].name}"] = texts

            ends = {index: [beat.frames - 1] for index, beat in enumerate(job.timeline.beats)}
            watch(job.source.load(), job.load(), ends, read)
    return found


def test_a_scene_appears_twice_at_two_rates_in_its_own_words():
    entry = {"scene": "descent", "keep": ["step", "result"]}
    lesson = saved(
        entry | {"sentences": {"converged": "Home."}},
        entry | {"training": {"learning_rate": 0.9}, "labels": {"learning_rate": "stride"}},
        training={"learning_rate": 0.05},
        opening=False,
        recap=False,
    )
    texts = drawn(lesson)
    assert {"learning rate", "0.05"} <= {*texts["descent.step"]}
    assert {"stride", "0.9"} <= {*texts["descent-2.step"]}
    assert [*said(lesson)] == ["descent.step", "descent.result", "descent-2.step", "descent-2.result"]
    assert said(lesson)["descent.result"] == "Home." != said(lesson)["descent-2.result"]


def test_an_entrys_own_table_is_fitted_and_credited_and_the_question_is_still_answered(houses):
    own = {"source": str(houses), "credit": "An agent", "y": {"name": "Asking price"}}
    texts = drawn(
        lesson := saved("road@score", {"scene": "descent", "keep": ["ruler", "faster"], "data": own})
    )
    assert "Asking price" in texts["descent.ruler"]
    crickets = bundled("crickets")
    where, answer = numbers_in(said(lesson)["epilogue.closing"])
    assert [where] == numbers_in(said(lesson)["road.opening"])
    assert answer == pytest.approx(np.polyval(np.polyfit(crickets.x, crickets.y, 1), where), abs=0.05)
    assert f"{crickets.credit}; An agent" in " ".join(texts["epilogue.closing"])


@pytest.mark.parametrize(
    ("scenes", "recalled"),
    [
        (["rules@program", "data@trend"], []),
        (["data@trend", "candidates"], ["Guess"]),
        (["candidates@line", "road"], ["Guess", "Score"]),
        (["road@score", "descent@guess"], ["Guess", "Score"]),
        (["road@score", "descent@faster"], ["Guess", "Score", "Step downhill"]),
    ],
)
def test_the_recap_covers_only_what_was_shown(scenes, recalled):
    lesson, last = saved(*scenes), scenes[-1].partition("@")[0]
    texts = drawn(lesson).get(f"{last}.recap", [])
    assert [text for text in texts if text in ("Guess", "Score", "Step downhill")] == recalled
    ending = " ".join(said(lesson).get(f"{last}.{beat}", "") for beat in ("recap", "closing"))
    assert ("downhill" in ending) == ("learns" in ending) == (len(recalled) == 3)


def test_the_opening_and_the_recap_stand_inside_the_cards_and_can_be_dropped(tiny):
    entries = ({"card": "title", "title": "Week 4"}, "road@score", "descent@faster", QUIZ)
    assert [*said(saved(*entries))] == [
        "title.card",
        *("road.opening", "road.score", "descent.faster", "descent.recap", "descent.closing"),
        *("quiz.question", "quiz.answer"),
    ]
    assert "road.opening" not in said(saved(*entries, opening=False))
    assert len(said(saved(*entries, recap=False))) == 6
    assert len(said(saved(*entries), bare=True)) == 5


def test_a_quiz_gives_its_answer_after_the_pause_or_on_the_next_slide(small, frames_of):
    def lit(frames):
        return (
            np.abs(frames.astype(int) - [*bytes.fromhex(DARK.best[1:])]).max(axis=-1).min(axis=(-1, -2)) < 35
        )

    asking, longer = (script(lesson=saved(QUIZ | {"pause": pause}))[0]["seconds"] for pause in (3, 5))
    assert longer - asking == pytest.approx(2)
    frames = frames_of(fitreel.render(lesson=saved(QUIZ), out="quiz.mp4", size="960x540", fps=5))
    assert asking <= lit(frames).argmax() / 5 <= asking + 0.6
    slides = Presentation(
        fitreel.render(lesson=saved(QUIZ | {"answer": "Neither"}), out="quiz.pptx", **small).path
    ).slides
    texts = [{shape.text_frame.text for shape in slide.shapes if shape.has_text_frame} for slide in slides]
    assert [("Which way?" in each, "Neither" in each) for each in texts] == [(True, False), (True, True)]


def test_a_hold_can_shorten_a_card():
    Image.new("RGB", (4, 4)).save("photo.png")
    (beat,) = script(lesson=saved({"card": "picture", "picture": "photo.png", "hold": {"card": 1}}))
    assert beat["seconds"] == pytest.approx(1, abs=0.25)


def test_a_cards_text_stays_text_and_follows_the_notation(small):
    lesson = saved({"card": "text", "title": TYPED, "text": "Turn {m}.", "formula": "$m x + $c"})
    title, text, formula = sorted(drawn(lesson, notation="theta")["text.card"])
    assert (title, text, formula) == (TYPED, "Turn θ₁.", "θ_1 x + θ_0 []")
    (slide,) = Presentation(fitreel.render(lesson=lesson, out="card.pptx", **small).path).slides
    assert slide.shapes.title.text == TYPED
    fitreel.kit(lesson=lesson, notation="wb", out="kit", **small)
    assert "Turn w." in Path("kit/article.md").read_text("utf-8")
    long = saved({"card": "text", "title": TYPED, "text": "One.\nTwo.\nThree."})
    pages = PdfDocument(fitreel.render(lesson=long, out="card.pdf", **small).path)
    assert TYPED in pages[0].get_textpage().get_text_range()


def test_a_picture_card_is_unstretched_and_keys_the_cache(small):
    lesson = saved({"card": "picture", "picture": "photo.png"})
    for color in ((255, 0, 0), (0, 255, 0)):
        Image.new("RGB", (40, 80), color).save("photo.png")
        pixels = np.asarray(Image.open(fitreel.render(lesson=lesson, out="card.png", **small)).convert("RGB"))
        height, width = np.ptp(np.argwhere((pixels == color).all(axis=-1)), axis=0)
        assert height / width == pytest.approx(2, abs=0.1)
    with pytest.raises(fitreel.OutputError, match="is an input"):
        fitreel.render(lesson=lesson, out="photo.png")


@pytest.mark.parametrize("size", ["320x180", "180x320", "240x240", "420x180"])
def test_cards_have_no_layout_faults_in_any_shape(size):
    Image.new("RGB", (300, 100)).save("photo.png")
    long = "A step of 0.5 is the steepness times the learning rate. "
    lesson = saved(
        {"card": "title", "title": long, "text": long},
        {
            "card": "text",
            "title": "Steps",
            "text": f"{long}\n{long * 3}",
            "formula": "J = 1/N sum (y - hat(y))^2",
            "say": "Look.",
        },
        {"card": "picture", "picture": "photo.png", "title": long, "text": long},
        QUIZ | {"title": "Check", "choices": [long, "No", "Yes", long]},
        look={"footer": "Statistics"},
    )
    assert fitreel.check(lesson=lesson, size=size, fps=2).faults == ()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (3, "entry 2 of lesson.toml should be"),
        ({"scene": "road", "skp": []}, "entry 2 of lesson.toml. Did you mean 'skip'"),
        ({"scene": "road", "skip": ["huoses"]}, "Did you mean 'houses'"),
        ({"scene": "road", "skip": [".."]}, "No beat of road is left"),
        ({"scene": "road", "hold": {"scor": 1}}, "Did you mean 'score'"),
        ({"scene": "road", "hold": {"score": -1}}, "hold.score should be greater"),
        ({"scene": "road", "name": "../up"}, "letters, digits and hyphens"),
        ({"scene": "road", "name": "First"}, "Two entries"),
        ({"scene": "road", "training": {"degree": 2}}, "no effect on road"),
        ({"scene": "road", "training": {"stps": 1}}, "Did you mean 'steps'"),
        ({"scene": "road", "sentences": {"score": "{nothing}"}}, "Unknown placeholder"),
        ({"scene": "road", "data": {"source": "absent.csv"}}, "absent.csv"),
        ({"card": "quizz"}, "Did you mean 'quiz'"),
        ({"card": "quiz", "text": "Why?"}, "needs the key 'answer'"),
        ({"card": "text", "text": " "}, "nothing on it"),
        ({"card": "text", "text": "Word.\n" * 60}, "more than fits"),
        ({"card": "picture", "picture": "lesson.toml"}, "lesson.toml"),
        ({"card": "text", "formula": r"\frac{a}{b}"}, "not LaTeX"),
        ({"card": "text", "formula": '#read("lesson.toml")'}, "may not hold #"),
        ({"card": "text", "formula": 'x_std.read("lesson.toml")'}, "may not hold std"),
        ({"card": "text", "formula": "a $ b $ c"}, r"may not hold \$"),
    ],
)
def test_a_mistake_in_an_entry_is_named(entry, message):
    with pytest.raises(fitreel.FitreelError, match=message):
        script(
            lesson=saved(
                {"scene": "descent", "name": "first", "keep": ["guess"]}, entry, opening=False, recap=False
            )
        )


@pytest.mark.parametrize("outline", [False, True])
def test_a_lecture_saved_anew_elsewhere_is_the_same_lecture(houses, tiny, outline):
    Image.new("RGB", (30, 10)).save("photo.png")
    shutil.copy(tiny.file, "mine.py")
    lesson = saved(
        {"card": "picture", "picture": "photo.png", "text": TYPED, "say": ""},
        {
            "scene": "mine.py:Glide",
            "name": "own",
            "skip": ["rest"],
            "hold": {"meet": 4},
            "training": {"steps": 2},
        }
        | {"data": {"source": str(houses), "x": {"name": "Floor"}}, "sentences": {"move": "Now {cost}."}},
        "candidates@knobs",
        QUIZ,
        recap=False,
        look={"notation": "wb", "logo": "photo.png", "footer": TYPED},
        film={"captions": "none"},
        sentences={"common": {"opening": "Well?"}},
    )
    fitreel.lesson(lesson=lesson, out="course/new.toml", outline=outline)
    assert script(lesson="course/new.toml") == script(lesson=lesson)
    assert drawn("course/new.toml") == drawn(lesson)


def test_an_outline_is_short_and_names_the_beats(command):
    text = command("lesson", "road", "descent@step", "--outline", "--theme", "light").out
    assert tomllib.loads(text) == {
        "version": 2,
        "language": "en",
        "opening": True,
        "recap": True,
        "scenes": [{"scene": "road"}, {"scene": "descent", "keep": ["step"]}],
        "look": {"theme": "light"},
    }
    assert "houses, first_road" in text
    assert len(text.splitlines()) < 30


def test_stored_words_that_were_left_as_printed_follow_the_notation():
    words = {"candidates": {"knobs": "So it predicts m times x, plus c."}}
    assert said(saved("candidates@knobs", sentences=words), notation="wb") == {
        "candidates.knobs": "So it predicts w times x, plus b."
    }


def test_the_short_is_upright_sound_and_under_a_minute():
    width, height = map(int, tomllib.loads(SHORT.read_text())["look"]["size"].split("x"))
    assert width / height == 9 / 16
    assert 30 < sum(beat["seconds"] for beat in fitreel.list(lesson=SHORT)["beats"]) < 60
    checked = fitreel.check(lesson=SHORT, size="180x320", fps=4)
    assert (checked.faults, checked.notes) == ((), ())
