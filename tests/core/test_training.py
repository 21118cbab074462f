import numpy as np
import pytest

from fitreel.core.errors import OptionError
from fitreel.core.training import Training

LOG = ((1.0, 0.0), (1.0, 2.0))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scale": "zscore"}, "auto, minmax, standard, none"),
        ({"optimizer": "sgd"}, "gd, momentum, nesterov, rmsprop, adam"),
        ({"no_intercept": "no"}, "--no-intercept"),
        ({"degree": 0}, "--degree .* 1 to 20"),
        ({"degree": 21}, "--degree .* 1 to 20"),
        ({"degree": 1.5}, "whole number"),
        ({"degree": True}, "whole number"),
        ({"steps": -1}, "--steps"),
        ({"steps": 1_000_001}, "1,000,000"),
        ({"batch_size": 0}, "--batch-size"),
        ({"seed": -1}, "--seed"),
        ({"learning_rate": 0}, "above 0"),
        ({"learning_rate": np.nan}, "finite"),
        ({"learning_rate": "0.1"}, "finite"),
        ({"start_slope": np.inf}, "--start-slope"),
        ({"start_intercept": 10**400}, "--start-intercept"),
        ({"no_intercept": True, "start_intercept": 1}, "leave out --start-intercept"),
        ({"run": LOG, "learning_rate": 0.1, "steps": 5}, "leave out --learning-rate, --steps"),
        ({"run": LOG, "optimizer": "adam"}, "leave out --optimizer"),
        ({"run": LOG, "degree": 2}, "leave out --degree"),
        ({"run": LOG, "no_intercept": True}, "leave out --no-intercept"),
        ({"run": ()}, "has 0"),
        ({"run": LOG * 500_001}, "has 1,000,002"),
        ({"run": ((1,),)}, "an intercept and a slope"),
        ({"run": ((np.nan, 0),)}, "no start"),
    ],
)
def test_wrong_settings_name_the_cause(options, message):
    with pytest.raises(OptionError, match=message):
        Training(**options)


@pytest.mark.filterwarnings("error")
def test_the_limits_themselves_and_numpy_numbers_are_accepted():
    training = Training(degree=np.int64(20), steps=1_000_000, learning_rate=np.float32(0.5))
    assert training == Training(degree=20, steps=1_000_000, learning_rate=0.5)
