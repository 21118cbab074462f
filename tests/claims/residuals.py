import re

from watching import numbers_in


def removed(said):
    """The share of the mean's cost, by the two costs on screen."""
    mean, model = said.at("shrink").costs
    return 1 - model / mean


def gives_the_share(said):
    (written,) = re.findall(r"[>]?[\d.]+%", said.moment.words)
    return abs(numbers_in(written)[0] / 100 - removed(said)) < 0.015


def judges(verdict):
    return lambda said: verdict in said.moment.texts


CLAIMS = {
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
