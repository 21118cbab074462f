"""What each scene takes of a table. Knowing it loads no Manim."""

from typing import Any

from fitreel.core.training import Training

_DIABETES = {
    "source": "diabetes",
    "x": {"column": ["bmi", "s5", "bp", "age", "sex", "s1", "s2", "s3", "s4", "s6"]},
    "y": {"column": "progression"},
}
# What these scenes take if no columns are chosen, as a lesson's [data] would give it.
SUITED: dict[str, dict[str, Any]] = {
    "plane": _DIABETES,
    "penalty": _DIABETES,
    "logistic": {
        "source": "penguins",
        "positive": "Adelie",
        "x": {"column": ["bill_length_mm", "bill_depth_mm"]},
        "y": {"column": "species"},
    },
}
TAKE_SEVERAL_INPUTS = ("descent", *SUITED)


def takes_a_table(scene: str, training: Training) -> bool:
    return scene != "landscape" and not (scene == "race" and training.objective)
