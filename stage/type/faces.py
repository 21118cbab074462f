"""A typeface at one weight."""

from typing import NamedTuple

MEDIUM, BOLD = 500, 700


class Face(NamedTuple):
    """Whatever is kept about text is kept under its face, so that one font never stands in for another."""

    weight: int = MEDIUM
    file: str = ""  # Inter has none
    member: int = 0  # of a collection
    digest: str = ""  # tells a file from what it held before


INTER = Face()
MATHS = Face(0)  # stands for the face of formulas
