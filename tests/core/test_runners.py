import pytest

import fitreel
from fitreel.core.errors import OptionError
from fitreel.core.runners import Entrant
from fitreel.core.training import Training


@pytest.mark.parametrize(
    "given",
    [
        "gd,adam=0.1,adam=2,mini-batch",
        " GD, Adam = 1e-1,adam=2, mini_batch,",
        ["gd,adam=.1", "adam=2", "mini-batch"],
    ],
)
def test_text_and_lists_name_the_same_runners(given):
    training = Training(runners=given)
    assert training.entrants == (
        Entrant("gd"),
        Entrant("adam", 0.1),
        Entrant("adam", 2),
        Entrant("mini-batch"),
    )
    assert {training} == {Training(runners=training.runners)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runners": ""}, "1 to 6 runners"),
        ({"runners": [f"gd={rate}" for rate in range(1, 8)]}, "this has 7"),
        ({"runners": 3}, "must be text"),
        ({"runners": ["gd", 0.1]}, "must be text"),
        ({"runners": "gd,sgd"}, "Unknown runner 'sgd'"),
        ({"runners": "gd=0.1,gd=1e-1"}, "gd=0.1 twice"),
        *(({"runners": f"adam={rate}"}, "above 0") for rate in ("", "0", "-1", "nan", "inf", "fast")),
        ({"runners": "gd,rmsprop", "momentum": 0.5}, "--momentum needs --runners with"),
        ({"runners": "gd,mini-batch", "objective": "x^2"}, "leave out the runner mini-batch"),
    ],
)
def test_wrong_runners_name_the_cause(options, message):
    with pytest.raises(OptionError, match=message):
        Training(**options)


def test_a_fit_refuses_runners():
    with pytest.raises(OptionError, match="reports one run"):
        fitreel.fit(runners=["gd", "adam"])
