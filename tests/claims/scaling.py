import numpy as np


def is_past_the_limit(said):
    design = np.vander(said.dataset.x, 2)
    return said.tag("learning rate") > 1 / np.linalg.eigvalsh(design.T @ design / len(design)).max()


def helps(does):
    return lambda said: (
        (1.49 * said.steps < said.at("pace").steps) if does else (1.51 * said.steps >= said.at("pace").steps)
    )


CLAIMS = {
    "nudge": lambda said: said.numbers[0] != 1,
    **dict.fromkeys(("explode", "explode_mild"), is_past_the_limit),
    **dict.fromkeys(("divide", "centre"), helps(True)),
    **dict.fromkeys(("divide_little", "centre_little"), helps(False)),
    "faster": lambda said: said.numbers[0] < said.at("pace").steps,
    "no_faster": lambda said: said.numbers[0] >= said.at("pace").steps,
}
