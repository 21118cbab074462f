import numpy as np
from watching import numbers_in


def is_past_the_limit(said):
    design = np.vander(said.dataset.x, 2)
    return said.tag("learning rate") > 1 / np.linalg.eigvalsh(design.T @ design / len(design)).max()


def needed(text):
    return np.inf if text.startswith("over") else numbers_in(text)[0]


def steps(said):
    return next(needed(text) for text in said.moment.tags.values() if text.endswith("steps"))


def compared(said, case):
    return needed(said.moment.tags[case])


def helps(does):
    return lambda said: (
        (1.49 * steps(said) < steps(said.at("pace")))
        if does
        else (1.51 * steps(said) >= steps(said.at("pace")))
    )


CLAIMS = {
    "nudge": lambda said: said.numbers[0] != 1,
    **dict.fromkeys(("explode", "explode_mild"), is_past_the_limit),
    **dict.fromkeys(("divide", "centre"), helps(True)),
    **dict.fromkeys(("divide_little", "centre_little"), helps(False)),
    "faster": lambda said: said.numbers[0] < steps(said.at("pace")),
    **dict.fromkeys(
        ("pace_never", "divide_never", "centre_never", "again_never"), lambda said: steps(said) == np.inf
    ),
    "compare_zero": lambda said: compared(said, "with zero moved") < compared(said, "with the unit changed"),
    "compare_mild": lambda said: compared(said, "with no ruler") < 4.1 * compared(said, "with the ruler"),
    "no_faster": lambda said: said.numbers[0] >= steps(said.at("pace")),
}
