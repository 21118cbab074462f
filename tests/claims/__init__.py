"""A module for each scene, whose CLAIMS say what must be on screen for each of its sentences to be true."""

import re
from dataclasses import dataclass
from decimal import Decimal

from watching import numbers_in

from fitreel.core.dataset import Dataset
from fitreel.scenes.props.race.lanes import Lane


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


def ties(costs):
    return min(costs) >= 0.99 * max(costs)
