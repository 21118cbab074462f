"""Shares a grid of cases between `make test` and `make sweep`."""

import itertools

import pytest


def in_rotation(*choices, one_in):
    """Every combination. The ordinary suite takes an even spread."""
    return [
        pytest.param(*picked, marks=[pytest.mark.sweep] * bool(sum(places) % one_in))
        for numbered in itertools.product(*map(enumerate, choices))
        for places, picked in [zip(*numbered, strict=True)]
    ]
