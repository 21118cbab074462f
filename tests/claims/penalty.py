from watching import numbers_in

from fitreel.core.studies.penalty.paths import CLEARLY


def before(moment, name):
    """The number that stands before these words."""
    return numbers_in(moment.texts[moment.texts.index(name) - 1])[0]


def kept(moment):
    """The price, how many weights it keeps, and of how many."""
    return next(numbers_in(text) for text in moment.texts if " keeps " in text)


def two_weights(moment):
    start = moment.texts.index("weights m")
    return [numbers_in(text)[0] for text in moment.texts[start + 3 : start + 5]]


def largest_weight(moment):
    start = moment.texts.index("weights m, log scale")
    return abs(next(numbers_in(text)[0] for text in moment.texts[start + 1 :] if text[0] != "x"))


def scores(said):
    marked = next(name for name in ("at the best λ", "at this λ") if name in said.moment.texts)
    return before(said.moment, marked), before(said.moment, "with no price")


def is_level(said):
    ours, free = scores(said)
    return abs(ours - free) <= CLEARLY * free


VERDICTS = {
    "helps": lambda said: scores(said)[0] < scores(said)[1],
    "hurts": lambda said: scores(said)[0] > scores(said)[1],
    "level": is_level,
    "fewer": lambda said: is_level(said) and kept(said.moment)[1] < kept(said.moment)[2],
    "empty": lambda said: kept(said.moment)[1] == 0,
    "needed": lambda said: "with no price" not in said.moment.texts,
}

CLAIMS = {
    "curve_wild": lambda said: largest_weight(said.moment) > 2 * largest_weight(said.at("tame").moment),
    "shrink": lambda said: (
        sum(each**2 for each in two_weights(said.moment))
        <= sum(each**2 for each in two_weights(said.at("circle").moment))
    ),
    "corner_plain": lambda said: two_weights(said.moment).count(0) == 1,
    "corner_twins": lambda said: two_weights(said.moment).count(0) == 1,
    "corner_tie": lambda said: two_weights(said.moment) == [0, 0],
    "paths_lasso": lambda said: kept(said.moment)[1:] == [0, *said.numbers],
    "paths_ridge": lambda said: kept(said.moment)[1:] == 2 * said.numbers,
    "order_lasso": lambda said: kept(said.moment)[1] == said.moment.words.count(",") + 1,
    **{f"{whose}_{verdict}": claim for whose in ("best", "given") for verdict, claim in VERDICTS.items()},
}
