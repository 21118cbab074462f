"""Feature scaling: the change of x that shapes the valley which descent has to cross."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import PolynomialFit
from fitreel.core.training import Scale

WORST_AUTO_CONDITION = 200


@dataclass(frozen=True)
class Scaling:
    """u = (x − origin) / span. Weights multiply powers of u, or orthonormal polynomials of it."""

    kind: Literal["minmax", "standard", "none", "orthonormal"]
    origin: float
    span: float


def choose_scaling(x: Floats, fit: PolynomialFit, scale: Scale) -> Scaling:
    if scale == "none":
        return Scaling("none", 0.0, 1.0)
    # Shifting x would give a line through the origin an intercept, so there it is only stretched.
    low, high = float(x.min()), float(x.max())
    minmax = (
        Scaling("minmax", low, high - low) if fit.basis.intercept else Scaling("minmax", 0.0, max(-low, high))
    )
    if scale == "minmax":
        return minmax
    if scale == "auto" and fit.basis.degree > 1:
        return Scaling("orthonormal", minmax.origin, minmax.span)
    if scale == "auto" and np.linalg.cond(scaled_factor(fit, minmax)) ** 2 <= WORST_AUTO_CONDITION:
        return minmax
    mean = float(x.mean()) if fit.basis.intercept else 0.0
    return Scaling("standard", mean, float(np.sqrt(np.mean((x - mean) ** 2))))


def scaled_factor(fit: PolynomialFit, scaling: Scaling) -> Floats:
    """The triangular R, where RᵀR holds the mean products of the scaled features."""
    if scaling.kind == "orthonormal":
        return np.eye(len(fit.weights))
    return fit.factor @ fit.basis.from_powers(scaling.origin, scaling.span)
