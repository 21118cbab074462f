"""A model's cost against that of always guessing the mean."""

from dataclasses import dataclass
from typing import Literal

_FEW_ROWS, _BEYOND_LUCK = 30, 0.99  # a test on fewer is easily won or lost by luck, though not by such a lead
_LEVEL = 0.01  # a smaller lead is no win
_LITTLE, _MOST, _ALL = 0.1, 0.5, 0.9995


@dataclass(frozen=True)
class Contest:
    model_cost: float
    mean_cost: float

    @property
    def lead(self) -> float:
        """The share by which the lower cost is below the higher."""
        low, high = sorted((self.model_cost, self.mean_cost))
        return 1 - low / high if high else 0.0

    @property
    def winner(self) -> Literal["model", "mean", "neither"]:
        if self.lead < _LEVEL:
            return "neither"
        return "model" if self.model_cost < self.mean_cost else "mean"

    def may_be_luck(self, rows: int) -> bool:
        return rows < _FEW_ROWS and self.lead < _BEYOND_LUCK

    @property
    def explained(self) -> Literal["all", "most", "some", "little", "nothing", "less"]:
        """How much of the mean's cost the model removes. Only a fit without an intercept adds to it."""
        if self.winner != "model":
            return "less" if self.winner == "mean" else "nothing"
        if self.lead > _ALL:
            return "all"
        return "most" if self.lead > _MOST else "some" if self.lead >= _LITTLE else "little"
