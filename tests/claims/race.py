import numpy as np

from fitreel.scenes.props.race.lanes import Lane
from fitreel.scenes.props.race.racers import Track


def result(said, name):
    """The step at which it finishes, as its lane has it after the race."""
    text = next(marks[-1].text for marks in said.beats["race"].of(Lane) if marks[3].text == name)
    return float(text.removeprefix("step ").replace(",", "")) if text.startswith("step") else np.inf


def strides(said):
    (track,) = (part for part in said.moment.marks if isinstance(part, Track))
    return np.hypot(*np.diff(track.route(), axis=0).T)


def paths_are_alike(said):
    plain, own = (part.route()[:300] for part in said.moment.marks if isinstance(part, Track))
    along = np.linspace(plain[:-1], plain[1:], 20).reshape(-1, 1, 2)
    return np.linalg.norm(own - along, axis=-1).min(axis=0).max() < 0.15 * np.linalg.norm(own[-1] - own[0])


CLAIMS = {
    "gd": lambda said: strides(said)[-1] < strides(said)[0] / 4,
    "momentum": lambda said: result(said, "momentum") <= result(said, "plain descent"),
    "paths_alike": paths_are_alike,
    "winner": lambda said: (
        said.finishes.count(said.numbers[-1]) == 1 and said.numbers[-1] == min(said.finishes)
    ),
    "tie": lambda said: said.finishes.count(min(said.finishes)) > 1 and said.numbers == [min(said.finishes)],
    "nobody": lambda said: not said.finishes,
    "rematch": lambda said: said.numbers[0] < min(said.at([*said.beats][-2]).finishes, default=np.inf),
}
