"""Each sentence that compares or judges, read back against the numbers that it and the screen give."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pytest
from tables import extreme
from watching import moments, numbers_in

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.props.race.lanes import Lane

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


@dataclass
class Said:
    """One beat of a played scene."""

    beats: dict
    name: str
    dataset: Dataset

    def __post_init__(self):
        self.moment = self.beats[self.name]
        self.numbers = numbers_in(self.moment.words)

    def at(self, prefix):
        return next(Said(self.beats, name, self.dataset) for name in self.beats if name.startswith(prefix))

    @property
    def costs(self):
        return self.moment.after("cost")

    def tag(self, note):
        return numbers_in(self.moment.tags[note])[0]

    @property
    def steps(self):
        return next(numbers_in(text)[0] for text in self.moment.tags.values() if text.endswith("steps"))

    @property
    def finishes(self):
        results = (marks[-1].text for marks in self.moment.of(Lane))
        return [numbers_in(text)[0] for text in results if text.startswith("step")]

    def gives_the_share(self):
        (written,) = re.findall(r"[\d.]+(?=%)", self.moment.words)
        share, half = (
            100 * (1 - min(self.costs) / max(self.costs)),
            0.5 * 10.0 ** Decimal(written).as_tuple()[2],
        )
        return abs(float(written) - share) <= half + 1e-9 and (float(written) == 100) == (
            min(self.costs) == 0
        )

    @property
    def contest(self):
        """The model's cost on hidden dots, and the average's."""
        return self.at("baseline").costs


def between(low, high):
    return lambda said: low <= abs(said.numbers[0]) < high


def ties(costs):
    return min(costs) >= 0.99 * max(costs)


def is_past_the_limit(said):
    design = np.vander(said.dataset.x, 2)
    return said.tag("learning rate") > 1 / np.linalg.eigvalsh(design.T @ design / len(design)).max()


def helps(does):
    return lambda said: (
        (1.49 * said.steps < said.at("pace").steps) if does else (1.51 * said.steps >= said.at("pace").steps)
    )


def asks(is_measured):
    def claim(said):
        x, column = said.dataset.x, said.dataset.x_column
        return column.first_date or np.isclose(x, said.numbers[0], 1e-15, 0).any() == is_measured

    return claim


CLAIMS = {
    "data": {
        "perfect": between(1, 1.01),
        "strong": between(0.7, 1),
        "moderate": between(0.4, 0.7),
        "weak": between(0.1, 0.4),
        "none": between(0, 0.1),
        "question": asks(False),
        "question_again": asks(True),
    },
    "road": {
        "run_converged": lambda said: said.costs < said.at("cost").costs,
        "run_stopped": lambda said: said.numbers == said.costs,
        "run_diverged": lambda said: said.costs[0] > 2 * said.at("cost").costs[0],
    },
    "squares": {
        "large": lambda said: said.numbers[0] ** 2 == said.numbers[1] > said.numbers[0],
        "small": lambda said: said.numbers[1] ** 2 == said.numbers[2] < said.numbers[1],
    },
    "brute-force": {"winner": lambda said: said.costs <= said.at("cheapest").costs},
    "radio": {
        "converged": lambda said: said.costs[0] > said.moment.scene.world.problem.best_cost,
        "diverged": lambda said: said.costs > said.at("sweep").costs,
    },
    "derivative": {
        "positive": lambda said: said.tag("derivative") > 0,
        "negative": lambda said: said.tag("derivative") < 0,
        "stopped": lambda said: said.tag("derivative") != 0,
        "arrived": lambda said: said.tag("derivative") == 0,
    },
    "surface": {
        "roll_converged": lambda said: said.costs < said.at("start").costs,
        "roll_diverged": lambda said: said.costs > said.at("start").costs,
    },
    "gradient": {
        "lift_up": lambda said: said.tag("average pull") > 0,
        "tilt_up": lambda said: said.tag("turning pull") > 0,
        "tilt_down": lambda said: said.tag("turning pull") < 0,
        "fell": lambda said: said.costs[0] < said.moment.scene.problem.cost(said.moment.scene.start),
        "rose": lambda said: said.costs[0] > said.moment.scene.problem.cost(said.moment.scene.start),
    },
    "descent": {
        "more_falling": lambda said: said.costs < said.at("guess").costs,
        "more_rising": lambda said: said.costs > said.at("guess").costs,
        "more_level": lambda said: said.costs == said.at("guess").costs,
        **dict.fromkeys(("stopped", "close"), lambda said: said.numbers == said.moment.after("step")),
        "diverged": lambda said: said.costs > said.at("guess").costs,
    },
    "learning-rate": {
        **dict.fromkeys(("right", "right_far"), lambda said: said.steps < said.at("crawl").steps),
        "zigzag": lambda said: (
            said.at("right").tag("learning rate")
            < said.tag("learning rate")
            < said.at("blow_up").tag("learning rate")
        ),
    },
    "scaling": {
        "nudge": lambda said: said.numbers[0] != 1,
        **dict.fromkeys(("explode", "explode_mild"), is_past_the_limit),
        **dict.fromkeys(("divide", "centre"), helps(True)),
        **dict.fromkeys(("divide_little", "centre_little"), helps(False)),
        "faster": lambda said: said.numbers[0] < said.at("pace").steps,
        "no_faster": lambda said: said.numbers[0] >= said.at("pace").steps,
    },
    "local-minima": {
        "stuck": lambda said: 0 < said.numbers[0] == said.tag("lowest of all") < 10,
        "ended": lambda said: said.numbers[0] == said.tag("lowest of all"),
    },
    "race": {
        "winner": lambda said: (
            said.finishes.count(said.numbers[-1]) == 1 and said.numbers[-1] == min(said.finishes)
        ),
        "tie": lambda said: (
            said.finishes.count(min(said.finishes)) > 1 and said.numbers == [min(said.finishes)]
        ),
        "nobody": lambda said: not said.finishes,
        "rematch": lambda said: said.numbers[0] < min(said.at([*said.beats][-2]).finishes, default=np.inf),
    },
    "overfit": {
        "climb_threads": lambda said: (
            said.tag("cost on seen dots") == 0 < said.at("line").tag("cost on seen dots")
        ),
        "climb_closer": lambda said: (
            0 < said.tag("cost on seen dots") < said.at("line").tag("cost on seen dots")
        ),
        "climb_level": lambda said: (
            said.tag("cost on seen dots") >= 0.79 * said.at("line").tag("cost on seen dots")
        ),
        **dict.fromkeys(
            ("test_overfits", "test_one_miss"),
            lambda said: said.tag("cost on unseen dots") > said.tag("a line's cost"),
        ),
        "test_holds": lambda said: said.tag("cost on unseen dots") <= 1.25 * said.tag("a line's cost"),
        "best_line": lambda said: said.moment.after("degree") == [1],
        "best_curve": lambda said: said.numbers == said.moment.after("degree") > [1],
    },
    "predict": {
        **dict.fromkeys(("model_wins", "model_wins_few"), lambda said: said.contest[0] < said.contest[1]),
        **dict.fromkeys(("mean_wins", "mean_wins_few"), lambda said: said.contest[0] > said.contest[1]),
        **dict.fromkeys(("neither_wins", "neither_wins_few"), lambda said: ties(said.contest)),
        **dict.fromkeys(("explains_most", "explains_some", "explains_little"), Said.gives_the_share),
        "explains_nothing": lambda said: ties(said.costs),
        "explains_all": lambda said: said.costs[0] < 0.001 * said.costs[1],
    },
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


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("name", CLAIMS)
def test_each_comparison_is_true_of_the_numbers_shown(name, seed):
    dataset = extreme(seed) if seed % 3 == 0 else ordinary(seed)
    try:
        beats = moments(scene_class(name), dataset, fps=1, training=Training(**OPTIONS[seed % len(OPTIONS)]))
    except SceneError:
        assert name in ("overfit", "race")
        return
    for key in beats.keys() & CLAIMS[name].keys():
        assert CLAIMS[name][key](Said(beats, key, dataset)), (beats[key].words, beats[key].texts)
