"""The five update rules, as PyTorch defines them. Each is pure: its memory goes in and comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import get_args

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.training import Optimizer

MOMENTUM = 0.9
RMSPROP_DECAY = 0.99
ADAM_DECAY = 0.999
EPSILON = 1e-8

Memory = tuple[Floats, Floats]  # of past gradients, and of their squares; both start at 0
# The direction; its gain, which is how many times a steady gradient it would be; and the new memory.
Update = tuple[Floats, float | Floats, Memory]


def _plain(gradient: Floats, memory: Memory, step: int) -> Update:
    return gradient, 1.0, memory


def _momentum(kept: float, gradient: Floats, memory: Memory, step: int) -> Update:
    velocity = kept * memory[0] + gradient
    return velocity, (1 - kept**step) / (1 - kept), (velocity, memory[1])


def _nesterov(kept: float, gradient: Floats, memory: Memory, step: int) -> Update:
    velocity, gain, memory = _momentum(kept, gradient, memory, step)
    return gradient + kept * velocity, 1 + kept * gain, memory


def _rmsprop(gradient: Floats, memory: Memory, step: int) -> Update:
    square = RMSPROP_DECAY * memory[1] + (1 - RMSPROP_DECAY) * gradient * gradient
    size = np.sqrt(square) + EPSILON
    return gradient / size, 1 / size, (memory[0], square)


def _adam(kept: float, gradient: Floats, memory: Memory, step: int) -> Update:
    # Decayed sums divided by their total weight equal PyTorch's bias-corrected means, in fewer operations.
    total = kept * memory[0] + gradient
    squares = ADAM_DECAY * memory[1] + gradient * gradient
    mean = total * ((1 - kept) / (1 - kept**step))
    size = np.sqrt(squares * ((1 - ADAM_DECAY) / (1 - ADAM_DECAY**step))) + EPSILON
    return mean / size, 1 / size, (total, squares)


@dataclass(frozen=True)
class Rule:
    """Step n, counted from 1, subtracts the rate times the direction of `update(gradient, memory, n)`."""

    update: Callable[[Floats, Memory, int], Update]
    # The largest stable rate as a multiple of plain descent's. None for the adaptive rules, whose
    # steps are bounded by the rate and so cannot run away.
    stability: float | None
    # The default rate: a share of plain descent's limit, or if adaptive, of the way to the minimum.
    pace: float
    # The same with mini-batches: a share of the rate that keeps their noise small, or of the way.
    batch_pace: float
    settles: bool = True  # False if it may jitter around the minimum for ever


def rule_for(optimizer: Optimizer, momentum: float | None = None) -> Rule:
    kept = MOMENTUM if momentum is None else momentum
    return {
        "gd": Rule(_plain, 1.0, pace=0.25, batch_pace=1.0),
        "momentum": Rule(partial(_momentum, kept), 1 + kept, pace=0.1, batch_pace=1 - kept),
        "nesterov": Rule(
            partial(_nesterov, kept), (1 + kept) / (1 + 2 * kept), pace=0.1, batch_pace=1 - kept
        ),
        "rmsprop": Rule(_rmsprop, None, pace=0.01, batch_pace=0.015, settles=False),
        "adam": Rule(partial(_adam, kept), None, pace=0.1, batch_pace=0.02),
    }[optimizer]


RULES: dict[Optimizer, Rule] = {optimizer: rule_for(optimizer) for optimizer in get_args(Optimizer)}
