"""Each sentence that compares or judges, read back against the numbers that it and the screen give."""

import re
from importlib import import_module
from pkgutil import iter_modules

import claims
import numpy as np
import pytest
from claims import Said
from rotation import in_rotation
from tables import extreme, serving
from watching import moments

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.scenes import SUMMARIES, scene_class

COMPARING = re.compile(
    r"\b(falls?|rises|drops|stays|less|only|lowest|beats?|wins|tie|First|finishes|much|overfitting|harm"
    r"|correlation|removes|ended on|ends at|blown|bigger|shrink|times|saves|cuts|help|arrived|no row|new row)\b"
)
OPTIONS = [
    {},
    {"learning_rate": 1e-9, "steps": 30},
    {"steps": 3},
    {"steps": 60},
    {"steps": 400},
    {"learning_rate": 0.9, "steps": 4},
    {"learning_rate": 3.0},
    {"optimizer": "momentum", "steps": 90},
    {"optimizer": "adam"},
    {"batch_size": 2, "steps": 100},
]


CLAIMS = {
    module.name.replace("_", "-"): import_module(f"claims.{module.name}").CLAIMS
    for module in iter_modules(claims.__path__)
}


def test_every_sentence_that_compares_numbers_has_its_claim():
    for name in SUMMARIES:
        for key, words in scene_class(name).sentences.items():
            has_a_number = re.search(r"\{(?!model|method|far|rule|[mc]\})", words)
            assert key in CLAIMS.get(name, {}) or not (has_a_number and COMPARING.search(words)), (name, key)


def ordinary(seed):
    random = np.random.default_rng(seed)
    x = random.integers(1, 30, random.choice([6, 12, 40])) / random.choice([1, 4])
    x[:4] = 1, 2, 3, 4
    return Dataset(
        x, (x ** random.choice([0, 1, 2]) + random.normal(size=len(x)) * 10 ** random.uniform(-5, 2))
    )


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        *in_rotation(CLAIMS, range(10), one_in=3),
        *(pytest.param(name, seed, marks=pytest.mark.sweep) for name in CLAIMS for seed in range(10, 20)),
    ],
)
def test_each_comparison_is_true_of_the_numbers_shown(name, seed):
    dataset = extreme(seed) if seed % 3 == 0 else ordinary(seed)
    try:
        beats = moments(scene_class(name), dataset, fps=1, training=Training(**OPTIONS[seed % len(OPTIONS)]))
    except SceneError:
        assert name in ("overfit", "race")
        return
    for key in beats.keys() & CLAIMS[name].keys():
        assert CLAIMS[name][key](Said(beats, key, serving(name, dataset))), (
            beats[key].words,
            beats[key].texts,
        )
