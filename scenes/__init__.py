"""The scenes, one file each. Listing them loads no Manim."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fitreel.scenes.base import LessonScene

SUMMARIES = {
    "rules": "Programs follow rules; learning finds them",
    "data": "A table becomes a scatter plot, and raises a question",
    "candidates": "A line is a predictor with two knobs",
    "road": "Four houses and a road: the cost of a line",
    "squares": "Why errors are squared",
    "brute-force": "Trying every line, and why that does not scale",
    "radio": "Tuning one slope by its static",
    "derivative": "Rise over run, shrunk to a point",
    "surface": "Every line is a point on a bowl",
    "gradient": "Every dot pulls; two pulls make one step",
    "descent": "Riding with the ball to the best line",
    "learning-rate": "Steps too small, right, too large and explosive",
    "scaling": "What the ruler was for",
    "local-minima": "One valley or many",
    "race": "Five optimisers from one start",
    "overfit": "A curve that memorises",
    "predict": "Testing on unseen rows, and answering the question",
    "residuals": "What a line leaves over, and the share that it explains",
    "plane": "A second input makes the line a plane",
    "batches": "One batch at a time, and a falling rate",
    "penalty": "A price on large weights: ridge and lasso",
    "logistic": "Yes or no: the line bends into an S",
    "landscape": "Any typed cost as terrain, with runs over it",
}

WHOLE_FILM = tuple(name for name in SUMMARIES if name != "landscape")  # which shows no table

DEFAULT_LESSON = ("data", "candidates", "road", "radio", "surface", "descent", "predict")


def scene_class(name: str) -> "type[LessonScene]":
    """`brute-force` is the class `BruteForce` in `brute_force.py`."""
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    found: type[LessonScene] = getattr(module, name.rpartition(".")[2].title().replace("-", ""))
    return found
