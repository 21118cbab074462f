"""Each sentence that compares or judges, read back against the numbers that it and the screen give."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pytest
from tables import extreme
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.props.predict.score_bars import ScoreBar
from fitreel.scenes.props.race.lanes import LaneResult

COMPARING = re.compile(
    r"\b(falls?|rises|drops|stays|less|only|lowest|beats?|wins|tie|First|finishes|much|overfitting|harm"
    r"|correlation|removes|ended on|ends at|blown|bigger|shrink|times|saved|arrived|no row|new row)\b"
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

    def readout(self, name):
        return read_number(self.moment.readouts[name])

    def scored(self, place):
        """The cost on one of the candidates' cards."""
        return [numbers_in(text)[0] for text in self.moment.texts if re.match(r"cost \d", text)][place]

    @property
    def bars(self):
        return [read_number(marks[-1].text) for marks in self.moment.of(ScoreBar)]

    @property
    def finishes(self):
        return [numbers_in(marks[-1].text)[0] for marks in self.moment.of(LaneResult) if marks[0].opacity]

    def gives_the_share(self):
        (written,) = re.findall(r"[\d.]+(?=%)", self.moment.words)
        share, half = (
            100 * (1 - min(self.bars) / max(self.bars)),
            0.5 * 10.0 ** Decimal(written).as_tuple()[2],
        )
        if ">" in self.moment.words:
            return float(written) < share < 100
        return abs(float(written) - share) <= half + 1e-9 and (float(written) == 100) == (min(self.bars) == 0)


def between(low, high):
    return lambda said: low <= abs(said.numbers[0]) < high


def wins(said):
    return said.bars[0] < said.bars[1] and said.gives_the_share()


def ties(said):
    return min(said.bars) >= 0.99 * max(said.bars)


def divides_to_the_limit(said):
    sums = [numbers_in(text) for text in said.moment.texts if text[0].isdigit() and "÷" in text]
    return said.at("zigzag").numbers[0] < said.numbers[0] < said.at("blow_up").numbers[0] and all(
        float(f"{factor / curvature:.3g}") == pytest.approx(limit, 1e-12) or limit > 1000
        for factor, curvature, limit in sums
    )


def tunes_the_best_slope(said):
    x, y = said.dataset.x, said.dataset.y
    return said.numbers[0] == pytest.approx(x @ y / (x @ x), rel=0.01, abs=1e-3 * y.std() / np.abs(x).max())


def is_past_the_limit(said):
    design = np.vander(said.dataset.x, 2)
    limit = 1 / np.linalg.eigvalsh(design.T @ design / len(design)).max()
    return said.numbers[0] > limit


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
    "candidates": {
        "line_helps": lambda said: said.numbers == [said.scored(1)] < [said.scored(0)],
        "line_idle": lambda said: said.scored(1) >= 0.95 * said.scored(0),
        "parabola_helps": lambda said: said.numbers == [said.scored(2)] < [said.scored(1)],
        "parabola_idle": lambda said: said.scored(2) >= 0.95 * said.scored(1),
    },
    "road": {
        "run_converged": lambda said: said.numbers[0] < min(said.at("cost").numbers),
        "run_stopped": lambda said: said.numbers[1] == said.readout("Cost: their mean"),
        "run_diverged": lambda said: said.readout("Cost: their mean") > 2 * said.at("cost").numbers[1],
    },
    "squares": {
        "large": lambda said: said.numbers[0] ** 2 == said.numbers[1] > said.numbers[0],
        "small": lambda said: said.numbers[1] ** 2 == said.numbers[2] < said.numbers[1],
    },
    "brute-force": {
        "winner": lambda said: said.readout("cost") == said.numbers[0] <= said.at("cheapest").numbers[0],
        "descent_stopped": lambda said: said.numbers[0] == said.readout("step"),
    },
    "radio": {
        "stopped": lambda said: said.numbers[1] != said.numbers[2],
        "converged": tunes_the_best_slope,
        "converged_poorly": tunes_the_best_slope,
    },
    "derivative": {
        "stopped": lambda said: said.numbers[1] > said.numbers[2],
        "close": lambda said: (
            said.numbers[1] <= 1.01 * said.moment.scene.problem.best_cost + 1e-6 * said.dataset.y.var()
        ),
        "arrived": lambda said: "0" in said.moment.texts,
    },
    "surface": {
        "roll_stopped": lambda said: said.numbers[0] == said.readout("step"),
        "roll_converged": lambda said: said.readout("cost") == said.at("cut").numbers[0],
        "roll_diverged": lambda said: said.readout("cost") > said.at("start").readout("cost"),
    },
    "gradient": {
        "fell": lambda said: said.numbers[0] > said.numbers[1],
        "rose": lambda said: said.numbers[0] < said.numbers[1],
    },
    "descent": {
        "more_falling": lambda said: said.numbers[0] > said.numbers[1] == said.readout("cost"),
        "more_rising": lambda said: said.numbers[0] < said.numbers[1] == said.readout("cost"),
        "more_level": lambda said: said.at("guess").numbers == said.numbers == [said.readout("cost")],
        "stopped": lambda said: said.readout("cost") > said.at("exact").numbers[0],
        "close": lambda said: said.readout("cost") == said.at("exact").numbers[0],
        "diverged": lambda said: said.readout("cost") > said.at("guess").numbers[0],
        "exact_missed": lambda said: said.numbers[0] < said.numbers[1] == said.readout("cost"),
        "exact_close": lambda said: said.numbers == [said.readout("cost")],
    },
    "learning-rate": {
        "right": lambda said: said.numbers[1] < said.at("crawl").numbers[1],
        "right_far": lambda said: said.numbers[1] < said.at("crawl").numbers[1],
        "zigzag": lambda said: said.at("right").numbers[0] < said.numbers[0] < said.at("blow_up").numbers[0],
        "curvature": divides_to_the_limit,
    },
    "scaling": {
        "nudge": lambda said: said.numbers[0] != 1,
        "needle": between(10, np.inf),
        "oval": between(1.1, 10.1),
        "explode": is_past_the_limit,
        "explode_mild": is_past_the_limit,
        "faster": lambda said: said.numbers[0] < said.at("pace").numbers[0],
        "no_faster": lambda said: said.numbers[0] >= said.at("pace").numbers[0],
    },
    "local-minima": {
        "stuck": lambda said: 0 < said.numbers[0] < said.numbers[1],
        "ended": lambda said: said.numbers[1] <= said.numbers[2],
    },
    "race": {
        "winner": lambda said: (
            said.finishes.count(said.numbers[-1]) == 1 and said.numbers[-1] == min(said.finishes)
        ),
        "tie": lambda said: (
            said.finishes.count(min(said.finishes)) > 1 and said.numbers == [min(said.finishes)]
        ),
        "mini_batch": lambda said: said.numbers[0] < len(said.dataset),
        "nobody": lambda said: not said.finishes,
        "rematch": lambda said: said.numbers[1] < min(said.at([*said.beats][-2]).finishes, default=np.inf),
    },
    "overfit": {
        "climb_threads": lambda said: said.readout("seen cost") == 0 < said.at("line").numbers[0],
        "climb_closer": lambda said: 0 < said.numbers[1] < said.at("line").numbers[0],
        "climb_level": lambda said: said.numbers[1] >= 0.79 * said.at("line").numbers[0],
        "test_overfits": lambda said: (
            said.numbers[0]
            > max(said.at("line").numbers[0], float(f"{said.moment.scene.sweep.fits[0].unseen_cost:.3g}"))
        ),
        "test_holds": lambda said: said.numbers[0] <= 1.25 * said.at("line").numbers[0],
        "best_line": lambda said: said.readout("unseen cost") <= said.at("test").numbers[0],
        "best_curve": lambda said: (
            said.numbers == [said.readout("degree")]
            and said.readout("unseen cost") <= said.at("test").numbers[0]
        ),
    },
    "predict": {
        **dict.fromkeys(
            ["model_wins", "model_wins_few", "explains_most", "explains_some", "explains_little"], wins
        ),
        **dict.fromkeys(["neither_wins", "neither_wins_few", "explains_nothing"], ties),
        **dict.fromkeys(
            ["mean_wins", "mean_wins_few", "explains_less"], lambda said: said.bars[0] > said.bars[1]
        ),
        "explains_all": lambda said: said.bars[0] < 0.001 * said.bars[1],
    },
}


def test_every_sentence_that_compares_numbers_has_its_claim():
    for name in SUMMARIES:
        for key, words in scene_class(name).sentences.items():
            has_a_number = re.search(r"\{(?!model|method|far|rule)", words)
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


def test_a_tiny_rate_does_not_make_the_cost_fall_to_itself():
    beats = moments(
        scene_class("descent"), bundled("crickets"), training=Training(learning_rate=1e-9, steps=9)
    )
    assert beats["more_level"].words.endswith("stays at about 13.9.")


def test_a_small_cost_is_never_all_gone():
    x = np.arange(1, 16) / 10
    beats = moments(scene_class("predict"), Dataset(x, 9.81 * x + np.sin(40 * x) / 100), fps=1)
    said = Said(beats, "model_wins", None)
    assert said.bars[0] > 0
    assert 99.9 < said.numbers[0] < 100


def test_a_curve_that_beats_the_line_is_not_called_overfitting():
    x = np.array([1.0, 1, 2, 2, 3, 3, 4, 4, 5])
    beats = moments(scene_class("overfit"), Dataset(x, 40 * (x - 2.5) ** 2 + np.cos(9 * np.arange(9))), fps=1)
    assert "overfitting" not in " ".join(moment.words for moment in beats.values())


@pytest.mark.parametrize("name", ["descent", "surface", "race"])
def test_a_logs_own_steps_are_the_ones_shown(name):
    crickets = bundled("crickets")
    best = np.polyfit(crickets.x, crickets.y, 1)[::-1]
    log = ((20, 0, 0), (10, 0.1, 40), (*best, 80), (*best, 120))
    last = [*moments(scene_class(name), crickets, fps=1, training=Training(run=log)).values()][-2]
    assert ("step 80" if name == "race" else "120") in last.texts


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("first", [0, 1985, 1.8e9])
def test_the_equation_on_screen_gives_the_answer_beside_it(degree, first):
    x = first + np.arange(30.0)
    dataset = Dataset(x, 340 + 1.5 * (x - first) + np.sin(x), Column("Year"))
    answer = moments(scene_class("predict"), dataset, fps=1, training=Training(degree=degree))["answer"]
    asked, said = numbers_in(answer.words)
    spans = next(
        (marks[:-4] for marks in answer.marks.values() if getattr(marks[0], "text", "") == "ŷ = "), []
    )
    assert spans or degree == 4 or (degree, first) == (2, 1.8e9)  # one too long to read is left out
    if spans:
        sums = (
            "".join(mark.text for mark in spans[1:]).replace(",", "").replace("×10", "e").replace("²", "**2")
        )
        sums = re.sub(r"(?<=\d) ?(?=[x(])", "*", sums.translate(str.maketrans("−⁻⁰¹³⁴⁵⁶⁷⁸⁹", "--013456789")))
        assert eval(sums, {"x": asked}) == pytest.approx(said, abs=0.5)
