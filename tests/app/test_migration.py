"""Lessons of format version 1. `printed-1.toml` is what `fitreel lesson all` wrote in that version."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from numpy.testing import assert_allclose

import fitreel
from fitreel.config.options import RenderOptions
from fitreel.config.resolve import settle
from fitreel.core.models.polynomial import problem_for
from fitreel.core.train import train
from fitreel.pipeline.request import open_request
from fitreel.stage.frame.theme import LIGHT

PRINTED = Path(__file__).with_name("lessons") / "printed-1.toml"
SMALL = {"size": "320x180", "fps": 1}


def stored(lesson):
    Path("stored.toml").write_text(tomli_w.dumps({"version": 1, **lesson}), encoding="utf-8")
    return "stored.toml"


def opened(lesson, *scenes, **options):
    """The film's words, and the notes that come with it."""
    with open_request(scenes, settle({"lesson": lesson, **SMALL, **options}, RenderOptions)) as request:
        return [beat.words for job in request.film_jobs() for beat in job.timeline.beats], " ".join(
            request.builder.notes
        )


def test_left_as_printed_it_gives_todays_film_and_colours():
    assert opened(PRINTED) == (opened(None, *tomllib.loads(PRINTED.read_text("utf-8"))["scenes"])[0], "")
    assert settle({"lesson": PRINTED, "theme": "light"}, RenderOptions).theme == LIGHT


# What the crickets' film of version 1 did not say, since its runs came out otherwise.
UNSAID = re.compile(
    r"stopped|diverged|close$|_again$|_rough|_idle|_far|_poorly|_logged|_other|_level|more_rising|_wandering|_lost|_little|_mild|_even"
    r"|stand_in|data\.(table|scan|falling|flat|perfect|moderate|weak|none|constant|\w+_weak)$|corner$|drag_alike|go_left|stay|stepping"
    r"|nowhere|no_arrows|rose|overflowed|no_steps|exact_missed|oval|round|stall_slope|slow|arrives|no_faster|minima\.(step|thrown|ended)"
    r"|_six|logged|chosen|tie|nobody|caveat|_closer|_calm|_holds|_open|best_curve|(mean|neither)_wins|model_wins$|explains_(?!most)"
)


@pytest.mark.parametrize("others_too", [False, True])
def test_every_changed_word_is_still_said_or_is_named_in_a_note(others_too):
    """First with only what its author could hear changed, and then with everything, as in a translation."""
    lesson = tomllib.loads(PRINTED.read_text("utf-8"))
    heard = []
    for kind in ("sentences", "labels"):
        for scene, texts in lesson[kind].items():
            for key, text in texts.items():
                is_heard = kind == "sentences" and not UNSAID.search(f"{scene}.{key}")
                heard += [f"{scene}.{key}"] * is_heard
                if is_heard or others_too:
                    texts[key] = f"<{scene}.{key}> " + " ".join(re.findall(r"\{\w+\}", text))
    words, notes = opened(stored(lesson))
    lost = {key for key in heard if f"<{key}>" not in " ".join(words)}
    assert all(f"sentences.{key}" in notes for key in lost), lost
    superseded = {"predict.model_wins_few"} if others_too else set()
    assert lost == {"brute-force.descent", "brute-force.compare", "overfit.best_line", *superseded}
    assert ("labels.road.north" in notes) == others_too


def test_a_changed_sentence_brings_its_extra_beat_and_no_other():
    lesson = stored(
        {"sentences": {"squares": {"bell": "Mine."}, "data": {"listen": ""}, "surface": {"map": "My map."}}}
    )
    words, notes = opened(lesson, "data", "squares", "surface", "descent")
    assert {"Mine.", "My map."} <= {*words}
    assert not any("Drag" in each or not each for each in words)
    assert not notes


def test_a_sentence_whose_picture_is_gone_is_said_and_named():
    words, notes = opened(stored({"sentences": {"radio": {"knob": "Pin it."}}}), "radio")
    assert "Pin it." in words
    assert "sentences.radio.knob" in notes


@pytest.mark.parametrize("outlier", [30, 9000])
def test_a_stored_rate_takes_the_steps_that_it_took(outlier):
    x = np.append(np.linspace(10, 20, 400), outlier)
    np.savetxt("rows.csv", np.column_stack([x, np.sqrt(x)]), delimiter=",")
    lesson = stored(
        {"data": {"source": "rows.csv"}, "training": {"scale": "auto", "learning_rate": 0.3, "steps": 5}}
    )
    settings = settle({"lesson": lesson}, RenderOptions)
    scaled = (x - 10) / 20 if outlier == 30 else (x - x.mean()) / x.std()  # what "auto" was
    design, weights = np.vander(scaled, 2), np.array([0, np.sqrt(outlier)])
    for _ in range(5):
        weights -= 0.3 * 2 * design.T @ (design @ weights - np.sqrt(x)) / len(x)
    run = train(problem_for(settings.dataset, settings.training), settings.training)
    assert_allclose(np.polyval(run.coefficients[-1][::-1], x), design @ weights)
    assert settle({"lesson": lesson, "learning_rate": 0.3}, RenderOptions).training.scale == "auto"


def test_an_option_that_its_scene_no_longer_uses_gets_a_note():
    _, notes = opened(stored({"scenes": ["brute-force"], "training": {"optimizer": "adam"}}))
    assert "--optimizer is not used by brute-force" in notes


def test_saved_anew_it_is_version_2_and_gives_the_same_film():
    old = stored(
        {
            "scenes": ["squares", "gradient"],
            "training": {"learning_rate": 0.3},
            "colors": {"dark": {"model": "#FFA500"}},
            "sentences": {"squares": {"bell": "Mine."}, "gradient": {"cut_rise": "Mine too."}},
        }
    )
    new = tomllib.loads(fitreel.lesson(lesson=old, out="new.toml"))
    assert (new["version"], new["training"]["scale"], new["colors"]["dark"]["model"]) == (
        2,
        "minmax",
        "#FFA500",
    )
    assert opened("new.toml")[0] == opened(old)[0]
