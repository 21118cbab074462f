"""The optimisers as their papers write them, on the rows themselves."""

import numpy as np


def steps_of(optimizer, x, y, start, rate, count, kept=0.9):
    """The weights (c, m) at the start and after each step."""
    design, path = np.column_stack([np.ones_like(x), x]), [np.array(start, float)]
    velocity = square = np.zeros(2)
    for step in range(1, count + 1):
        gradient = 2 * design.T @ (design @ path[-1] - y) / len(y)
        if optimizer == "adam":
            velocity, square = kept * velocity + (1 - kept) * gradient, 0.999 * square + 0.001 * gradient**2
            move = velocity / (1 - kept**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        elif optimizer == "rmsprop":
            square = 0.99 * square + 0.01 * gradient**2
            move = gradient / (np.sqrt(square) + 1e-8)
        else:
            velocity = kept * velocity + gradient
            move = gradient + kept * velocity if optimizer == "nesterov" else velocity
        path.append(path[-1] - rate * move)
    return np.array(path)


def costs_of(path, x, y):
    return np.mean((path[:, :1] + path[:, 1:] * x - y) ** 2, axis=1)


def settles_at(path, x, y):
    """The first step from which the cost is within 1% of the least for thirty more."""
    is_close = costs_of(path, x, y) <= 1.01 * np.mean((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2)
    return next(step for step in range(len(path) - 30) if is_close[step : step + 31].all())
