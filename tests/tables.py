"""Tables that look nothing like the crickets."""

from dataclasses import replace
from datetime import datetime

import numpy as np

from fitreel.core.dataset import Column, Dataset
from fitreel.data.catalog import bundled


def _table(x, y, x_column=Column("x"), y_column=Column("y")):  # noqa: B008 (frozen)
    return Dataset(np.asarray(x, float), np.asarray(y, float), x_column, y_column)


_rng = np.random.default_rng(7)
_along, _noise = np.sort(_rng.random(24)), _rng.normal(size=24)
_many = _rng.normal(50, 12, 20_000)

AWKWARD = {
    "falling": _table(
        20_000 + 220_000 * _along,
        8500 - 4700 * _along + 600 * _noise,
        Column("Distance", "km"),
        Column("Price", "€"),
    ),
    "years": _table(
        np.arange(1996, 2020), 360 + 2.1 * np.arange(24) + _noise, Column("Year"), Column("CO₂", "ppm")
    ),
    "billions": _table(1e9 + 900 * _along, 1e12 * (2 + 3 * _along + 0.4 * _noise)),
    "far-offsets": _table(2000 + _along, 1e6 - _along + 0.2 * _noise),
    "tiny": _table(_along, 1e-6 * (1 + 2 * _along + 0.3 * _noise)),
    "no-trend": _table(_along, 5 + _noise - np.polyval(np.polyfit(_along, _noise, 1), _along)),
    "constant": _table(np.arange(12), np.full(12, 7)),
    "perfect": _table(np.arange(12), 3 + 2 * np.arange(12)),
    "outlier": _table(10 * _along, np.where(np.arange(24) == 15, 5000, 3 + 8 * _along + _noise)),
    "repeated": _table(np.repeat([1, 2, 3], 8), np.repeat([2, 3, 5], 8) + 0.5 * _noise),
    "three-rows": _table([1, 2, 4], [2, 5, 6]),
    "both-sides": _table(40 * _along - 22, 3 - 12 * _along + 2 * _noise),
    "many-rows": _table(_many, 3 * _many + _rng.normal(0, 25, len(_many))),
    "dates": _table(
        np.arange(24) * 30.0, 190 + 80 * _along + 9 * _noise, Column("Date", "", datetime(2005, 2, 7))
    ),
    "long-names": _table(
        100 * _along,
        40 + 30 * _along + 4 * _noise,
        Column("Gross enrolment in tertiary education, both sexes, of the relevant age group", "%"),
        Column("Средняя продолжительность жизни при рождении 平均寿命", "years"),
    ),
    "markup": _table(
        _along, _along + 0.2 * _noise, Column('$a_b$ #x *<i>&\\ {y} "-->'), Column("two\nlines", "<b>")
    ),
}


def extreme(seed):
    """A table in which several things are odd at once: size, offset, scale, spacing, noise, outliers, names."""
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    rows = pick(5, 9, 14, 40, 150, 700, 3000)
    along = pick(
        random.random(rows),
        np.linspace(0, 1, rows),
        random.lognormal(0, 2, rows),
        np.arange(rows) % 4 / 3,
        random.random(rows) / 20 + (np.arange(rows) % 3 == 0),
    )
    along = (along - along.min()) / np.ptp(along)
    shape = pick(along, -along, along**2, np.sin(6 * along), 0 * along)
    heights = shape + random.normal(size=rows) * pick(1e-4, 0.02, 0.2, 0.2, 2)
    if random.random() < 0.25:
        heights[random.integers(rows)] += pick(-300, 20)
    if random.random() < 0.2:
        along[random.integers(rows)] = pick(-8, 400)
    across, up = pick(1e-7, 1e-2, 1, 30, 2e4, 1e9), pick(1e-19, 1e-3, 1, 50, 1e5, 1e12)
    x = across * (along + pick(0, 0, -0.5, 3, 70, -1e3, 1e8))
    y = up * (heights + pick(0, 0, 2, -40, 1e4, 1e6))
    if across > 1 and random.random() < 0.4:
        x = x.round()
    names = pick(
        (Column("x"), Column("y")),
        (Column("Distance from the city centre", "km"), Column("Asking price", "€")),
        (AWKWARD["long-names"].x_column, AWKWARD["long-names"].y_column),
        (Column("Date", "", datetime(1999, 12, 30, 6)), Column("Level", "mm")),
    )
    if names[0].first_date:
        x = (along - along.min()) / np.ptp(along) * pick(0.002, 1.5, 40, 9000)
    return _table(x, y, *names)


def serving(scene, table):
    """The table with what that scene needs: a second input that tells some of y, or a y of yes and no."""
    if scene == "plane" and not table.further_inputs:
        told = (table.y - table.y.mean()) / (table.y.std() or 1)
        second = 40 + 6 * told + 9 * np.random.default_rng(1).normal(size=len(table))
        return replace(table, further_inputs=((second, Column("Humidity", "%")),))
    if scene == "logistic" and not table.is_yes_or_no:
        return replace(table, y=1.0 * (table.y.argsort().argsort() >= len(table) // 2))
    return table


CRICKETS = bundled("crickets")
PLAIN = [CRICKETS, AWKWARD["falling"]]  # whose pictures are read back in full
