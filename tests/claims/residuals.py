import re

import numpy as np
from watching import numbers_in

from fitreel.stage.series import Dots


def removed(said):
    """The share of the mean's cost, by the two costs on screen."""
    mean, model = said.at("shrink").costs
    return 1 - model / mean


def gives_the_share(said):
    (written,) = re.findall(r"[>]?[\d.]+%", said.moment.words)
    return abs(numbers_in(written)[0] / 100 - removed(said)) < 0.015


def judges(verdict):
    return lambda said: verdict in said.moment.texts


def is_wider_where_it_says(said):
    x, misses = said.moment.values(said.moment.scene.swing, said.moment.of(Dots)[0][0].points)
    left, right = (np.abs(third).mean() for third in np.array_split(misses[x.argsort()], 3)[::2])
    return ("on the left" if left > right else "on the right") in said.moment.words


CLAIMS = {
    "funnel": is_wider_where_it_says,
    "pattern_bend": judges("a clear bend"),
    "pattern_slight": judges("a slight bend"),
    "pattern_none": judges("no clear bend"),
    "pattern_shaky": judges("no sure bend"),
    "remains_gone": lambda said: not {"a clear bend", "a slight bend"} & {*said.moment.texts},
    "remains_some": lambda said: bool({"a clear bend", "a slight bend"} & {*said.moment.texts}),
    "shrink": lambda said: removed(said) > 0,
    **dict.fromkeys(("shrink_not", "share_not"), lambda said: abs(removed(said)) < 0.02),
    **dict.fromkeys(("shrink_grows", "share_grows"), lambda said: removed(said) < 0),
    "share": gives_the_share,
}
