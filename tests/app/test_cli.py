import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_type_hints

import numpy as np
import pytest

from fitreel.config.options import TrainingOptions
from fitreel.config.settings import LOG_OPTIONS
from fitreel.core.training import Training

SMALL = ("--size", "320x180", "--fps", "5")


def strict_json(text):
    return json.loads(text, parse_constant=lambda constant: pytest.fail(f"{constant} is not JSON"))


def test_list_names_scenes_and_data(command):
    listed = strict_json(command("list", "--json").out)
    assert len(listed["scenes"]) == 23
    assert set(listed["datasets"]) == {"crickets", "diabetes", "anscombe", "penguins"}
    assert all(name in command("list").out for name in ("brute-force", "anscombe"))


def test_fit_prints_json_alone_and_says_what_it_skipped(command, houses):
    done = command("fit", "--data", houses, "-x", "area", "-y", "2", "--json")
    report = strict_json(done.out)
    area, price = np.array([[50, 60, 80, 100, 120], [150, 185, 238, 310, 355]])
    line = np.polyfit(area, price, 1)
    assert (report["rows_used"], report["rows_skipped"]) == (5, 1)
    assert report["exact"]["coefficients"] == pytest.approx(line[::-1])
    assert report["exact"]["mse"] == pytest.approx(np.mean((np.polyval(line, area) - price) ** 2))
    assert report["exact"]["r_squared"] == pytest.approx(np.corrcoef(area, price)[0, 1] ** 2)
    assert report["run"]["coefficients"] == pytest.approx(line[::-1], rel=1e-4)
    assert report["run"]["status"] == "converged"
    assert f"Skipped 1 row: {next(iter(report['skipped']))}" in done.err


def test_fit_in_words(command):
    assert "y = 0.211925 x - 0.309144" in command("fit").out


def test_fit_states_the_scaling_and_the_start_from_which_its_step_can_be_redone(command, houses):
    options = "fit", "--data", houses, "--learning-rate", 0.001, "--steps", 1
    run = strict_json(command(*options, "--json").out)["run"]
    area, price = np.array([[50, 60, 80, 100, 120], [150, 185, 238, 310, 355]])
    origin, span = run["scaling"]["origin"], run["scaling"]["span"]
    u, errors = (area - origin) / span, price - np.polyval(run["start"][::-1], area)
    moved = 0.001 * 2 * (errors.mean() + (errors * u).mean() * u)
    assert np.polyval(run["coefficients"][::-1], area) == pytest.approx(price - errors + moved)
    assert "(x - 50) / 50" in command(*options).out
    assert "y = 0 x + 360" in command(*options).out


def test_fit_and_render_say_how_a_column_was_read(command, tiny):
    Path("runs.csv").write_text("at,won\n6:30,no\n7:00,yes\n9:15,yes\n")
    for words in (["fit"], ["render", tiny.glide, "-o", "a.png", *SMALL]):
        (line,) = (line for line in command(*words, "--data", "runs.csv").err.splitlines() if "Read" in line)
        assert '"9:15" is 9.25' in line
        assert '"yes" is 1' in line


def test_divergence_is_a_result(command):
    done = command("fit", "--scale", "none", "--learning-rate", "1e300", "--json")
    assert (done.code, strict_json(done.out)["run"]["status"]) == (0, "diverged")


def test_training_options_reach_the_run(command):
    run = strict_json(command("fit", "--steps", 0, "--start-slope", -2, "--no-intercept", "--json").out)[
        "run"
    ]
    assert (run["steps"], run["coefficients"]) == (0, pytest.approx([0, -2]))


def test_a_log_is_replayed(command):
    Path("log.csv").write_text("slope,intercept\n0,0\n0.1,2\n0.2,1\n")
    run = strict_json(command("fit", "--run", "log.csv", "--json").out)["run"]
    assert (run["steps"], run["coefficients"], run["optimizer"]) == (2, pytest.approx([1, 0.2]), None)


def test_every_training_setting_is_an_option_with_the_same_choices():
    offered, defined = get_type_hints(TrainingOptions), get_type_hints(Training)
    assert set(offered) == {*(field.name for field in fields(Training)), *LOG_OPTIONS}
    assert all(offered[name] == defined[name] for name in ("scale", "optimizer", "loss"))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("rendr", "render"),
        ("fit --stpes 3", "--steps"),
        ("fit --steps many", "many"),
        ("render --fps 29.97", "whole number"),
        ("fit --degree 1.5", "whole number"),
        ("fit cars.csv", "--data"),
        ("render cars.csv", "--data cars.csv"),
        ("fit --steps 1000001", "1,000,000"),
        ("fit --optimizer sgd", "adam"),
        ("fit --data absent.csv", "absent.csv"),
        ("fit --data diabetes -x bmj", "bmi"),
        ("render decent", "Did you mean 'descent'"),
        ("render descent@step..guess", "guess..step"),
        ("render absent.py", "absent.py"),
        ("render -o film.avi", ".pptx"),
        ("render road radio -o both.gif", "fitreel kit"),
        ("render -o lesson.png", "fitreel kit"),
        ("render descent -o a.gif --voice", "--voice is for .mp4"),
        ("render descent --max-mb 2", "--max-mb is for .gif"),
        ("render descent -o a.gif --max-mb nan", "above 0"),
        ("render --size 1000x2000", "9:16 to 21:9"),
        ("kit descent --voice -o kit", "not for a kit"),
        ("render --size 1001x1000", "1002x1000"),
        ("render --size 853x480", "even"),
        ("render --size 160x90", "320x180"),
        ("render --size 15360x8640", "7680x4320"),
        ("render --size big", "1280x720"),
        ("render --fps 0", "1 to 120"),
        ("render --jobs 0", "--jobs"),
        ("render --theme blue", "light"),
        ("check -o sheet.jpg", ".png"),
        ("kit descent", "--out"),
    ],
)
def test_a_mistake_exits_2_and_names_the_remedy(command, arguments, expected):
    done = command(*arguments.split())
    assert (done.code, done.out) == (2, "")
    assert expected in done.err
    assert not list(Path().iterdir())


def test_render_names_its_output_after_scene_and_data(command, tiny, houses):
    done = command("render", tiny.glide, "--data", houses, *SMALL)
    assert Path(done.out.strip()) == Path("renders/glide-houses.mp4")
    assert {path.suffix for path in Path("renders").iterdir()} == {".mp4", ".srt", ".vtt"}
    assert "Skipped 1 row" in done.err
    assert "100%" in done.err


def test_check_exits_1_on_a_fault(command, tiny):
    clean, crowded = command("check", tiny.glide, *SMALL), command("check", tiny.crowded, *SMALL)
    assert (clean.code, crowded.code) == (0, 1)
    assert "crowded (film), pile" in crowded.out
    assert "“first” overlaps “second”" in crowded.out


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [("render --help", {"numpy"}), ("fit --json", {"manim", "pandas", "pydantic", "av"})],
)
def test_short_commands_load_only_what_they_need(arguments, spared):
    command = [sys.executable, "-X", "importtime", "-m", "fitreel", *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "cyclopts" in loaded
    assert not loaded & spared
    assert "--help" not in arguments or "Examples:" in done.stdout
