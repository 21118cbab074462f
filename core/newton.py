"""The true minimum of a sum of convex terms, found by Newton's method and not by descent."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Term
from fitreel.core.models.exact import row_blocks

FINEST = 1e-12  # of a typical miss
SHARPENING = 0.1
MOST_STEPS = 100  # for each softness


def newton_steps(terms: Sequence[Term], coarse: float, typical: float) -> Iterator[Floats]:
    """Steps from offset 0 that add up to the minimum. The terms' columns should be about orthonormal.

    Corners are first rounded over `coarse`, and sharpened each time that the steps have settled.
    """
    finest = FINEST * typical
    softness = coarse if any(term.loss.is_straight_far_out for term in terms) else finest
    while True:
        for _ in range(MOST_STEPS):
            step = _step(terms, softness)
            yield step
            terms = [term.about(step) for term in terms]
            if np.abs(step).max() <= max(softness / 10, finest):
                break
        if softness <= finest:
            return
        softness *= SHARPENING


def _step(terms: Sequence[Term], softness: float) -> Floats:
    size = terms[0].matrix.shape[1]
    gradient, hessian = np.zeros(size), np.zeros((size, size))
    for term in terms:
        for rows in row_blocks(len(term.base)):
            block, (slopes, bends) = term.matrix[rows], term.loss.rounded(term.base[rows], softness)
            gradient += term.price * (slopes @ block)
            hessian += term.price * ((block.T * bends) @ block)
    way = -np.linalg.lstsq(hessian, gradient, rcond=1e-15)[0]
    moves = [term.matrix @ way for term in terms]

    def steepness(share: float) -> float:
        return sum(
            term.price
            * float(term.loss.rounded(term.base[rows] + share * move[rows], softness)[0] @ move[rows])
            for term, move in zip(terms, moves, strict=True)
            for rows in row_blocks(len(move))
        )

    return way * _share_to_the_floor(steepness, -float(gradient @ way))


def _share_to_the_floor(steepness: Callable[[float], float], first_fall: float) -> float:
    """All of a step that is still going down at its end, or else the part that ends about level."""
    low, high, share = 0.0, 1.0, 1.0
    for _ in range(60 if first_fall > 0 else 0):
        slope = steepness(share)
        if abs(slope) <= first_fall / 10 or (slope < 0 and share == 1):
            return share
        low, high = (share, high) if slope < 0 else (low, share)
        share = (low + high) / 2
    return low
