"""The symbols of a line's two knobs."""

import re
from typing import NamedTuple

SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))


class Notation(NamedTuple):
    c: str  # the intercept, first as in every pair of weights
    m: str

    def in_formula(self, source: str) -> str:
        """Typst maths, in which `$m` and `$c` stand for the symbols."""
        lowered = {ord(small): f"_{digit}" for small, digit in SUBSCRIPTS.items()}
        return re.sub(r"\$([mc])\b", lambda found: getattr(self, found[1]).translate(lowered), source)


NOTATIONS = {
    "mc": Notation("c", "m"),
    "wb": Notation("b", "w"),
    "beta": Notation("β₀", "β₁"),
    "theta": Notation("θ₀", "θ₁"),
}
