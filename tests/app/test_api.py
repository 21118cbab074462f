import base64
import json
import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.linear_model import SGDRegressor

import fitreel

X, Y = [1.0, 2, 4, 7], [3.0, 4, 9, 13]
NOTEBOOK = Path(__file__).parents[2] / "examples/lesson.ipynb"


def test_a_frame_arrays_and_a_path_give_one_fit():
    frame = pd.DataFrame({"km": X, "price": Y})
    frame.to_csv("cars.csv", index=False)
    for given in (
        {"data": frame, "x": "km", "y": "price"},
        {"x": np.array(X), "y": Y},
        {"data": Path("cars.csv")},
    ):
        assert fitreel.fit(**given).exact.coefficients == pytest.approx(np.polyfit(X, Y, 1)[::-1])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"learning_rat": 1}, "Did you mean 'learning_rate'"),
        ({"fps": 2.5}, "whole number"),
        ({"fps": True}, "whole number"),
        ({"voice": "cori"}, "True or False"),
        ({"theme": "Light"}, "Did you mean 'light'"),
        ({"size": (100, 100, 3)}, "width and a height"),
        ({"decimal": ","}, "point, comma"),
        ({"lesson": 3}, "path"),
        ({"out": 3}, "path"),
    ],
)
def test_a_wrong_option_is_an_option_error(options, expected):
    with pytest.raises(fitreel.OptionError, match=expected):
        fitreel.render("descent", **options)


def test_calls_leave_no_trace_on_each_other_or_on_manim(tiny, small):
    from manim import config

    def still(**options):
        return np.asarray(
            Image.open(fitreel.render(tiny.glide, out="a.png", no_cache=True, **small, **options))
        )

    settings = str(config)
    first, other, again = still(), still(theme="light", x=X, y=Y), still()
    assert first.mean() < 64 < 192 < other.mean()
    assert (first == again).all()
    assert str(config) == settings


def test_a_class_is_drawn_as_it_stands_at_each_call(tiny, small):
    scene = runpy.run_path(str(tiny.file))["Glide"]
    first = fitreel.render(scene, out="first.png", **small).path.read_bytes()
    assert first == fitreel.render(tiny.glide, out="file.png", **small).path.read_bytes()
    scene.labels["tag"] = "changed in a later cell"
    assert first != fitreel.render(scene, out="second.png", **small).path.read_bytes()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def broken(:", "line 1"),
        ("\nimport absent_library", "line 2: ModuleNotFoundError"),
        ("open('absent.csv')", "line 1: FileNotFoundError"),
        ("from fitreel.scenes.base import LessonScene", "defines no subclass"),
        ("{base}class A(LessonScene):\n def construct(self): 1 / 0", "line 3: ZeroDivisionError"),
        ("{base}class A(LessonScene):\n def construct(self): pass", "no beat"),
        ("{base}class A(LessonScene): pass\nclass B(A): pass", "mine.py:A, mine.py:B"),
    ],
)
def test_a_mistake_in_a_scene_file_is_placed(source, expected):
    Path("mine.py").write_text(source.format(base="from fitreel.scenes.base import LessonScene\n"))
    with pytest.raises(fitreel.FitreelError, match=expected):
        fitreel.render("mine.py", out="a.png")


def test_what_is_not_a_scene_is_refused():
    with pytest.raises(fitreel.OptionError, match="subclass of LessonScene"):
        fitreel.render(["road", "radio"])


def test_an_option_that_no_scene_uses_is_an_error_and_that_some_use_a_note(tiny, small, monkeypatch):
    monkeypatch.setattr("fitreel.pipeline.declarations.SUMMARIES", ["descent"])
    with pytest.raises(fitreel.OptionError, match=r"--optimizer has no effect on glide.*use it: descent"):
        fitreel.check(tiny.glide, optimizer="adam")
    checked = fitreel.check(tiny.glide, tiny.crowded, steps=3, seed=4, degree=1, **small)
    assert checked.notes == ("--steps is not used by crowded.",)


@pytest.mark.parametrize(("out", "tag"), [("a.mp4", "video"), ("a.gif", "img"), ("a<b>.pptx", "a")])
def test_a_result_shows_itself_in_a_notebook(tiny, small, out, tag):
    result = fitreel.render(tiny.glide, out=out, **small)
    shown = result._repr_html_()
    assert shown.startswith(f"<{tag} ")
    assert "<b>" not in shown
    assert base64.b64decode(re.search(r'base64,(.*?)"', shown)[1]) == result.path.read_bytes()


def test_the_example_notebook_runs():
    cells = [
        "".join(cell["source"])
        for cell in json.loads(NOTEBOOK.read_text())["cells"]
        if cell["cell_type"] == "code"
    ]
    names = {}
    exec(cells[0], names)
    names["LOOK"] = {"size": "320x180", "fps": 2}
    for cell in cells[1:]:
        exec(cell, names)
    assert {path.suffix for path in Path("renders").iterdir()} >= {".gif", ".mp4", ".png"}
    assert names["replayed"].run.coefficients == pytest.approx(names["fitted"].exact.coefficients, rel=1e-2)


def test_a_table_in_a_scenes_place_is_pointed_to_data():
    with pytest.raises(fitreel.OptionError, match=r"DataFrame.*data="):
        fitreel.render(pd.DataFrame({"x": X, "y": Y}))


def test_a_log_of_scikit_learns_own_arrays_is_replayed():
    x, y = np.array([[0.0], [1], [2]]), [1, 3, 4]
    model, log = SGDRegressor(random_state=0), []
    for _ in range(5):
        model.partial_fit(x, y)
        log.append((model.coef_.copy(), model.intercept_.copy()))
    run = fitreel.fit(x=x, y=y, run=log).run
    assert (run.steps, run.mse) == (4, pytest.approx(np.mean((model.predict(x) - y) ** 2)))
