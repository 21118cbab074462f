import re
import shutil
import tomllib
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tomli_w
from PIL import Image

import fitreel
from fitreel.config.options import RenderOptions
from fitreel.config.resolve import settle
from fitreel.data.catalog import BUNDLED
from fitreel.pipeline.request import open_request
from fitreel.scenes import SUMMARIES
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.play import watch
from fitreel.stage.frame.theme import DARK

LESSONS = Path(__file__).with_name("lessons")
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


def settings_of(lesson, **options):
    return settle({"lesson": lesson, **options}, RenderOptions)


def saved(text):
    Path("lesson.toml").write_text(text, encoding="utf-8")
    return "lesson.toml"


def all_words(lesson):
    """Each scene's captions, and the text drawn in the middle and at the end of each beat."""
    found = {}
    with open_request([], settings_of(lesson, fps=4, size="320x180")) as request:
        for job in request.film_jobs():
            beats = job.timeline.beats
            words = found[job.source.name] = {beat.words for beat in beats}

            def read(scene, *_, words=words):
                for _, mark in drawn_text(scene.mobjects):
                    # A formula's text is its Typst source, in which only what is quoted is words.
                    words.update(re.findall(r'"(.*?)"', mark.text) if mark.maths else [mark.text])

            wanted = {index: {beat.frames // 3, beat.frames - 1} for index, beat in enumerate(beats)}
            watch(job.source.load(), job.load(), wanted, read)
        found["title"] = {request.title}
    return found


def test_a_stored_version_1_lesson_keeps_its_meaning():
    settings = settings_of(LESSONS / "version-1.toml")
    dataset, training = settings.dataset, settings.training
    assert (dataset.x.tolist(), dataset.y.tolist()) == ([1.5, 2.5, 4, 6], [30, 42, 55, 81])
    assert (dataset.x_column.label, dataset.y_column.label) == ("Study (h)", "Score (points)")
    assert (dataset.credit, settings.language, settings.scenes) == ("Invented data", "en-GB", ["descent"])
    assert (training.optimizer, training.learning_rate, training.steps, training.seed) == (
        "momentum",
        0.05,
        40,
        7,
    )
    assert (training.scale, training.batch_size, training.start_slope, training.start_intercept) == (
        "standard",
        2,
        1,
        5,
    )
    pixels = np.asarray(Image.open(fitreel.render(lesson=LESSONS / "version-1.toml", out="still.png")))
    assert (pixels.shape[:2], tuple(pixels[0, 0, :3])) == ((180, 320), (255, 255, 240))
    assert "Down the hill" in all_words(LESSONS / "version-1.toml")["descent"]


def test_a_printed_lesson_renders_the_same_film(command, houses, tasks_run):
    given = ("descent", "--data", houses, "--steps", 9, "--theme", "light", "--size", "320x180", "--fps", 2)
    command("render", *given, "-o", "direct.mp4")
    lesson = saved(command("lesson", *given).out)
    command("render", "--lesson", lesson, "-o", "cached.mp4")
    assert len(tasks_run) == 1
    done = command("render", "--lesson", lesson, "--no-cache")
    assert Path(done.out.strip()) == Path("renders/lesson.mp4")
    assert Path("renders/lesson.mp4").read_bytes() == Path("direct.mp4").read_bytes()


def test_paths_are_relative_to_the_lesson(tiny, small, houses):
    Path("course").mkdir()
    shutil.copy(tiny.file, "mine.py")
    Path("log.csv").write_text("slope,intercept\n0,0\n3,0\n")
    saved(fitreel.lesson("mine.py:Glide", data=houses, run="log.csv", **small))
    for name in ("mine.py", "log.csv", "houses.csv", "lesson.toml"):
        shutil.move(name, "course")
    fitreel.render(lesson="course/lesson.toml", out="film.mp4")
    assert f"The cost is {np.mean(np.square([0, 5, -2, 10, -5])):g}." in Path("film.srt").read_text()


def test_options_win_and_take_what_no_longer_applies_with_them(tiny, houses):
    lesson = saved(fitreel.lesson(tiny.glide, data="diabetes", steps=9, theme="light"))
    kept = settings_of(lesson, data="diabetes", steps=3, theme="dark")
    assert (kept.training.steps, kept.theme, bool(kept.credit)) == (3, DARK, True)
    other_table = settings_of(lesson, data=houses).dataset
    assert (other_table.x_column.name.lower(), other_table.credit) == ("area", "")
    assert settings_of(lesson, x="bp").dataset.x_column != kept.dataset.x_column
    assert len(settings_of(lesson, x=[1, 2, 3], y=[2, 4, 7]).dataset) == 3


def test_data_without_a_file_cannot_go_into_a_lesson(tiny):
    with pytest.raises(fitreel.OptionError, match="DataFrame"):
        fitreel.lesson(tiny.glide, data=pd.DataFrame({"a": [1, 2, 3], "b": [2, 4, 7]}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("version = 3\nnovelty = true", "version 3 lesson.*Upgrade"),
        ("scenes = ['road']", "version = 2"),
        ("version = 2\nextras.squares = ['drog']", "Did you mean 'drag'"),
        ("version = 1\n[data\n", "not valid TOML.*line 2"),
        ("version = 1\n[trainig]", "Did you mean 'training'"),
        ("version = 1\ntraining.learning_rat = 1", r"\[training\].*Did you mean 'learning_rate'"),
        ("version = 1\ntraining.steps = '9'", "training.steps should be a valid integer"),
        ("version = 1\ntraining = 3", "training should be a table"),
        ("version = 1\ndata.x.nme = 'a'", "Did you mean 'name'"),
        ("version = 1\ndata.y.column = [1]", "header or a number"),
        ("version = 1\nlook.size = '4x3'", "320x180"),
        ("version = 1\nlanguage = 'Plain English'", "pt-BR"),
        ("version = 1\ncolors.dark.modle = '#FFFFFF'", "Did you mean 'model'"),
        ("version = 1\ncolors.dark.model = 'red'", "#FFD166"),
        ("version = 1\nsentences.glid.move = ''", "Did you mean 'glide'"),
        ("version = 1\nsentences.glide.mvoe = ''", "Did you mean 'move'"),
        ("version = 1\nlabels.descent.titel = ''", "Did you mean 'title'"),
        ("version = 1\nsentences.glide.move = '{cots}'", "sentences.glide.move. Did you mean 'cost'"),
        ("version = 1\nsentences.glide.rest = '{cost}'", "Unknown placeholder 'cost'"),
    ],
)
def test_a_mistake_is_named_with_the_nearest_valid_choice(tiny, text, expected):
    with pytest.raises(fitreel.OptionError, match=expected):
        fitreel.render(tiny.glide, lesson=saved(text))


def test_words_stay_text(tiny, small):
    typed = '$ # _ * < & \\ { } " {x.__class__}'
    lesson = {
        "version": 1,
        "sentences": {"glide": {"meet": "{x}", "rest": typed}},
        "data": {"x": {"name": "{y}"}},
    }
    fitreel.render(tiny.glide, lesson=saved(tomli_w.dumps(lesson)), out="film.mp4", **small)
    captions = Path("film.srt").read_text().splitlines()
    assert {typed, "{y}"} <= set(captions)


def test_a_translation_is_seen_and_not_given_an_english_voice():
    lesson = LESSONS / "russian.toml"
    said = " ".join(all_words(lesson)["descent"])
    for sentence in tomllib.loads(lesson.read_text("utf-8"))["sentences"]["descent"].values():
        assert sentence.partition("{")[0] in said
    checked = fitreel.check(lesson=lesson, fps=2)
    assert {fault.kind for fault in checked.faults} <= {
        "unshown"
    }  # it speaks of numbers that have left the picture
    assert any("in English" in note for note in checked.notes)
    with pytest.raises(fitreel.OptionError, match="--voice-name"):
        fitreel.render(lesson=lesson, voice=True)


def in_cyrillic(value):
    if isinstance(value, dict):
        return {key: in_cyrillic(item) for key, item in value.items()}
    return re.sub(
        r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or found[0].lower().translate(CYRILLIC), value
    )


def test_no_visible_english_is_out_of_a_lessons_reach():
    scenes = [name for name in SUMMARIES if find_spec(f"fitreel.scenes.{name.replace('-', '_')}")]
    lesson = tomllib.loads(fitreel.lesson(*(f"{name}@all" for name in scenes)))
    lesson["data"] = in_cyrillic(lesson["data"]) | {"source": "crickets"}
    # A lesson names only the first input, so a translator gives these scenes a table with headers of their own.
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(60, 3)), columns=["рост", "вес", "возраст"])
    table["итог"] = table @ [3, 2, 1] + random.normal(0, 2, 60)
    table.assign(ответ=1 * (table["итог"] > 0)).to_csv("данные.csv", index=False)
    for entry in (entry for entry in lesson["scenes"] if "data" in entry):
        x, y = ([1, 2], 5) if entry["scene"] == "logistic" else ([1, 2, 3], 4)
        entry["data"] = {"source": "данные.csv", "credit": "перепись", "x": {"column": x}, "y": {"column": y}}
    lesson |= {kind: in_cyrillic(lesson[kind]) for kind in ("sentences", "labels")}
    shown = all_words(saved(tomli_w.dumps(lesson)))
    assert all(len(shown[scene]) > 10 for scene in scenes)
    # Single letters are the symbols of formulas, as is a coefficient before x. NaN is NaN in any language,
    # and so are a function's name and a citation.
    latin, cited = re.compile(r"\b(?![a-z]x(?![a-z])|NaN\b|sigmoid$)[A-Za-z]{2,}"), BUNDLED["anscombe"].credit
    english = [
        f"{scene}: {text}"
        for scene, texts in shown.items()
        for text in texts
        if latin.search(text.replace(cited, ""))
    ]
    assert not english, "\n".join(english)


def test_a_logged_run_wins_over_a_lessons_training(tiny, small, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path("lesson.toml").write_text('version = 1\n[data]\nsource = "Anscombe"\n[training]\nsteps = 3\n')
    fitreel.render(tiny.glide, lesson="~/lesson.toml", run=[(1, 1), (0.5, 3)], out="film.mp4", **small)
    assert "The cost is 1.25." in Path("film.srt").read_text()  # Anscombe's 13.75 over 11 rows


def test_a_lesson_saved_in_another_folder_is_utf8_and_finds_its_files(command, houses, tiny):
    shutil.copy(tiny.file, "mine.py")
    Path("log.csv").write_text("slope,intercept\n0,0\n2,5\n")
    done = command(
        "lesson", "mine.py:Glide", "descent", "--data", houses, "--run", "log.csv", "-o", "a/b.toml"
    )
    assert (done.code, done.out) == (0, "a/b.toml\n")
    assert tomllib.loads(Path("a/b.toml").read_bytes().decode("utf-8"))["data"]["source"] == "../houses.csv"
    settings = settings_of("a/b.toml")
    assert settings.dataset.x.tolist() == [50, 60, 80, 100, 120]
    assert fitreel.check(lesson="a/b.toml", size="320x180", fps=1).faults == ()


def test_saving_a_lesson_keeps_the_edited_one_and_spares_the_table(houses):
    text = fitreel.lesson("descent", out="lesson.toml")
    assert fitreel.lesson("descent", out="lesson.toml") == text == Path("lesson.toml").read_text("utf-8")
    for edit in ("# mine", "# mine too"):
        saved(edit)
        fitreel.lesson("descent", out="lesson.toml")
    kept = {path.name: path.read_text("utf-8") for path in Path().glob("*.toml")}
    assert kept == {"lesson.toml": text, "lesson.1.toml": "# mine", "lesson.2.toml": "# mine too"}
    with pytest.raises(fitreel.OutputError, match="is an input"):
        fitreel.lesson("descent", data=houses, out=houses)
