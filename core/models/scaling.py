"""Feature scaling: the change of x that shapes the valley which descent has to cross."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import PolynomialFit
from fitreel.core.rounding import multiple_of, round_unit
from fitreel.core.training import Scale

WORST_AUTO_CONDITION = 200
_PLAIN_CONDITION = 30  # up to here, x is better left as the viewer knows it
_RULER_REACH = 1.5  # standard deviations: about a ruler's unit, and how far below the mean its zero lies


@dataclass(frozen=True)
class Scaling:
    """u = (x − origin) / span. Weights multiply powers of u, or orthonormal polynomials of it."""

    kind: Literal["ruler", "minmax", "standard", "none", "orthonormal"]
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
    mean = float(x.mean()) if fit.basis.intercept else 0.0
    standard = Scaling("standard", mean, float(np.sqrt(np.mean((x - mean) ** 2))))
    return _ruler(standard, low, fit) if scale == "auto" else standard


def _ruler(standard: Scaling, lowest: float, fit: PolynomialFit) -> Scaling:
    """A round zero near the low end of x, and a round unit. Each is left alone where it serves as it is."""
    if not fit.basis.intercept:
        return Scaling("ruler", 0.0, round_unit(standard.span))
    unit = round_unit(_RULER_REACH * standard.span)
    aim = max(standard.origin - _RULER_REACH * standard.span, lowest)
    plainest_first = [
        Scaling("ruler", origin, span) for origin in (0.0, multiple_of(unit, aim)) for span in (1.0, unit)
    ]
    for ruler in plainest_first[:-1]:
        if np.linalg.cond(scaled_factor(fit, ruler)) <= _PLAIN_CONDITION**0.5:
            return ruler
    return plainest_first[-1]


def scaled_factor(fit: PolynomialFit, scaling: Scaling) -> Floats:
    """The triangular R, where RᵀR holds the mean products of the scaled features."""
    if scaling.kind == "orthonormal":
        return np.eye(len(fit.weights))
    return fit.factor @ fit.basis.from_powers(scaling.origin, scaling.span)
