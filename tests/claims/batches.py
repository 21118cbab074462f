import math

from watching import numbers_in

from fitreel.scenes.world.tags import Tag


def ends(said):
    """The constant run's late cost, and the falling one's: as a percentage above the lowest, or in full."""
    texts = [marks[-1].text for marks in said.at("compare").moment.of(Tag)][-2:]
    return [math.inf if text == "blows up" else numbers_in(text)[0] for text in texts]


def ratio(said):
    constant, falling = ends(said)
    return falling / constant if constant else 1 if not falling else math.inf


def rows_read(said):
    return numbers_in(said.moment.tags["rows read"])


def batch(said):
    return numbers_in(said.at("batch").moment.tags["rows per step"])


def rate(said):
    return numbers_in(said.moment.tags["learning rate"])[0]


def bottoms_apart(said):
    """On the map, between the batch's bottom and that of all rows."""
    scene = said.moment.scene
    own, best = scene.floor.place([scene.deal.bowls[scene.shown].floor(), scene.study.problem.best])
    return math.dist(own, best)


# The screen has two figures, so a factor of 1.5 may read as a tenth more or less.
CLAIMS = {
    "batch": lambda said: batch(said) == [*said.numbers, len(said.dataset)],
    "batch_whole": lambda said: batch(said) == [len(said.dataset)] * 2,
    **dict.fromkeys(("own_trough", "map_trough"), lambda said: batch(said)[0] == 1),
    **dict.fromkeys(("own_bowl", "map"), lambda said: bottoms_apart(said) > 0),
    **dict.fromkeys(("own_same", "map_same"), lambda said: bottoms_apart(said) < 0.01),
    "epoch": lambda said: rows_read(said) == [len(said.dataset)] * 2 and said.tag("epochs") == 1,
    "epoch_long": lambda said: rows_read(said)[0] < len(said.dataset) and said.tag("epochs") < 1,
    "up_close_jitters": lambda said: 0 < ends(said)[0] < math.inf,
    "up_close_short": lambda said: 0 < ends(said)[0] < math.inf,
    "up_close_blows_up": lambda said: ends(said)[0] == math.inf,
    **dict.fromkeys(("fall", "fall_higher"), lambda said: rate(said) <= rate(said.at("calm"))),
    "fall_blows_up": lambda said: ends(said)[1] == math.inf,
    "compare_calmer": lambda said: ratio(said) < 0.74 and "up_close_jitters" in said.beats,
    "compare_nearer": lambda said: ratio(said) < 0.74,
    "compare_further": lambda said: ratio(said) > 1.35,
    "compare_level": lambda said: 0.6 < ratio(said) < 1.65,
    "compare_needless": lambda said: ratio(said) > 0.6,
    "compare_neither": lambda said: ends(said) == [math.inf] * 2,
}
