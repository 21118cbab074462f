from watching import numbers_in


def _gain(cost, before):
    return 1 - cost / before if before else 0


def _is_the_best_plane(said):
    """Its cost stands over the line's, and speech rounds it."""
    (cost, line), (spoken,) = said.costs, said.numbers
    return cost <= line and abs(spoken - cost) <= 0.05 * cost


def _weight(said):
    return said.tag("weight: change per unit")


def _is_per_unit(said):
    amount, change = said.numbers[0], said.numbers[-1]
    return abs(abs(_weight(said)) * amount - change) <= 0.06 * change


def _with_all(said):
    (note,) = said.moment.tags
    return _gain(*said.costs, *numbers_in(note))


CLAIMS = {
    "better": lambda said: _is_the_best_plane(said) and _gain(*said.costs) > 0.01,
    "same": lambda said: _is_the_best_plane(said) and _gain(*said.costs) <= 0.01,
    **dict.fromkeys(
        ("stopped", "diverged"),
        lambda said: _is_the_best_plane(said) and said.costs[0] < said.at("train").costs[0],
    ),
    "rises": lambda said: _is_per_unit(said) and _weight(said) > 0,
    "sinks": lambda said: _is_per_unit(said) and _weight(said) < 0,
    "level": lambda said: _weight(said) == 0,
    "all_better": lambda said: _with_all(said) > 0.01,
    "all_same": lambda said: _with_all(said) <= 0.01,
}
