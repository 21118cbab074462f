import subprocess
import sys

import numpy as np
import pytest

from fitreel.core.errors import DataError, OptionError
from fitreel.data.load import load_dataset


@pytest.mark.parametrize(
    ("arguments", "rows", "line"),
    [
        ((), 15, [0.211925009, -0.309144391]),
        (("Diabetes", "AGE"), 442, [1.10495671, 98.5230843]),
        (("diabetes", 1, "disease progression"), 442, [1.10495671, 98.5230843]),
    ],
)
def test_published_lines(arguments, rows, line):
    data = load_dataset(*arguments)
    assert len(data) == rows
    assert np.polyfit(data.x, data.y, 1) == pytest.approx(line)


@pytest.mark.parametrize("number", "1234")
def test_anscombe_pairs_share_a_line(number):
    data = load_dataset("anscombe", x=f"x{number}")
    assert data.y_column.name == f"y{number}"
    assert np.polyfit(data.x, data.y, 1) == pytest.approx([0.5, 3], abs=0.005)


def test_defaults_names_and_credit():
    crickets, diabetes = load_dataset(), load_dataset("diabetes")
    assert (crickets.x_column.label, crickets.y_column.label) == ("Temperature (°F)", "Chirps per second")
    assert "Pierce" in crickets.credit
    assert np.corrcoef(diabetes.x, diabetes.y)[0, 1] ** 2 == pytest.approx(0.344, abs=5e-4)


def test_mistakes_name_the_choices():
    with pytest.raises(DataError, match='3 "bmi"'):
        load_dataset("diabetes", x="weight")
    with pytest.raises(DataError, match="crickets, diabetes, anscombe"):
        load_dataset("cricket")
    with pytest.raises(OptionError, match="--sheet"):
        load_dataset("crickets", sheet="one")


def test_bundled_sets_do_not_import_pandas():
    code = "import sys, fitreel.data.load as load; load.load_dataset(); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_penguins_have_their_published_counts_and_means():
    gentoo = load_dataset("penguins", "flipper_length_mm", "species", positive="gentoo")
    assert (len(gentoo), gentoo.y.sum(), gentoo.y_column.answers) == (342, 123, ("", "Gentoo"))
    birds = load_dataset("penguins")
    assert (birds.x.mean(), birds.y.mean()) == pytest.approx((200.9, 4202), 2e-4)
    assert "Gorman" in birds.credit


def test_two_answers_are_both_named():
    table = {"x": [1, 2, 3, 4], "y": ["Cat", "dog", "cat", "Dog"]}
    assert load_dataset(table, "x", "y", positive="DOG").y_column.answers == ("Cat", "dog")
