import numpy as np
from watching import numbers_in

from fitreel.stage.markers import Arrow


def _costs_differ(said):
    note = f"deepest of {said.numbers[0]:g}"
    return len(set(said.costs)) == 2 and said.moment.tags[note].endswith(
        f"{min(said.costs):g}".replace("-", "−")
    )


def _is_tagged(words):
    return lambda said: words in said.moment.texts


def _climbs(said):
    before, after = numbers_in(said.moment.tags["overshoot"])
    return after > before


def pushes(moment):
    """Each of the ground's arrows, from its tail to its tip."""
    arrows = (marks for marks in moment.of(Arrow) if marks and marks[0].color != moment.scene.theme.model)
    return np.array([head.points[0] - shaft.points[0] for shaft, head in arrows])


def _pushes_oppose(said):
    arrows = pushes(said.moment)
    return (arrows @ arrows[0] < 0).any() and np.hypot(*arrows[-1]) < np.hypot(*arrows[0])


def _is_plain_higher(said):
    own, plain = said.moment.scene.outing.runs
    return plain.costs[-1] > own.costs[-1]


def _arrives_first(said):
    own, plain = said.moment.scene.outing.runs
    (step,) = map(int, said.numbers)
    own_gap, plain_gap = (np.hypot(*(run.weights[step] - own.weights[-1])) for run in (own, plain))
    is_shown = any(text.endswith(f"arrives in {step:,} steps") for text in said.moment.texts)
    return is_shown and own_gap < plain_gap and own.costs[step] < plain.costs[step]


def _lowest_in_sight(said):
    ground = said.moment.scene.terrain.landscape
    return np.nanmin(ground.cost(ground.weights(np.random.default_rng(0).uniform(-1, 1, (10_000, 2)))))


def _leaps_higher(said):
    costs = [float(f"{cost:.3g}") for cost in said.moment.scene.outing.leap.costs]
    return said.costs[0] > min(costs[: costs.index(said.costs[0])])


CLAIMS = {
    "leap_away": _leaps_higher,
    "leap_climbs": _leaps_higher,
    "rival_crawls": lambda said: said.numbers[0] < said.moment.scene.outing.leap.learning_rate,
    "back_calms": _pushes_oppose,
    "rival_passed": _arrives_first,
    "onward_calmed": lambda said: (
        "back_calms" in said.beats
        and np.divide(*(run.learning_rate for run in said.moment.scene.outing.runs)) > 5
    ),
    "ends_apart": _costs_differ,
    "ends_together": lambda said: len(said.costs) == 1,
    "end_valley": lambda said: len(said.costs) == 1 or "stall_not" in said.beats,
    "end_lowest": lambda said: said.moment.scene.outing.runs[0].costs[-1] <= _lowest_in_sight(said) + 1e-5,
    "ends_blown_up": _is_tagged("blown up"),
    "ends_endless": _is_tagged("falls for ever"),
    "ends_out_of_steps": _is_tagged("out of steps"),
    "back_overshoot": _climbs,
    "back_too_long": _climbs,
    "rival_creeping": _is_plain_higher,
    "rival_higher": _is_plain_higher,
    "rival_lower": lambda said: not _is_plain_higher(said),
    "whole_creeping": lambda said: any(
        text.endswith(f"{said.numbers[0]:,.0f} steps") for text in said.moment.texts
    ),
    "stall": lambda said: said.tag("steepness") < 0.1,
}
