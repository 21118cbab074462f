"""Cells grouped by shape: their text with each digit turned into 0.

A million cells have a few dozen shapes. Each shape is understood once, in Python, and NumPy then
picks the digits out of all its cells.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Rows = NDArray[np.intp]

ZEROS = bytes.maketrans(b"123456789", b"000000000")
LOOKALIKES = {
    **dict.fromkeys("\u00a0\u2009\u202f\u3000", " "),
    **dict.fromkeys("−–‐‑－", "-"),
    **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),
    **dict(zip("０１２３４５６７８９．，％’", "0123456789.,%'", strict=True)),
}


@dataclass(frozen=True)
class Group:
    shape: str
    rows: Rows
    starts: Rows  # where each cell begins in `letters`
    letters: NDArray[np.uint8]

    def pick(self, positions: Iterable[int]) -> NDArray[np.uint8]:
        """The characters at these positions, a row for each cell."""
        return np.column_stack([self.letters[self.starts + position] for position in positions])

    def floats(self, positions: Iterable[int]) -> NDArray[np.float64]:
        """The number that these characters spell in each cell, with either decimal mark."""
        letters = self.pick(positions)
        if letters.shape[1] < 16 and letters[0].tobytes().isdigit():  # several times quicker
            return (letters - ord("0")) @ 10.0 ** np.arange(letters.shape[1])[::-1]
        letters[letters == ord(",")] = ord(".")
        with np.errstate(over="ignore"):
            return letters.view(f"S{letters.shape[1]}").ravel().astype(float)

    def numbers(self, found: re.Match[str]) -> dict[str, Any]:
        """Those in the named parts of a match with the shape."""
        named = (name for name, text in found.groupdict().items() if text and text[0] == "0")
        return {name: self.floats(range(*found.span(name))) for name in named}


def plain(text: str) -> str:
    if not text.isascii():
        for lookalike, letter in LOOKALIKES.items():
            text = text.replace(lookalike, letter)
    return text


def shape_of(text: str) -> str:
    return plain(text).encode(errors="replace").translate(ZEROS).decode()


def matcher(spellings: Iterable[str]) -> Callable[[str], re.Match[str] | None]:
    """Gives the first of these patterns that a whole shape fits, in any letter case."""
    patterns = [re.compile(rf"\s*{spelling}\s*", re.IGNORECASE) for spelling in spellings]

    @lru_cache(maxsize=4096)
    def match(shape: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.fullmatch(shape) for pattern in patterns)), None)

    return match


def grouped(texts: Sequence[str], rows: Rows) -> list[Group]:
    if not len(texts):
        return []
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "") for text in texts)
    codes, shapes = pd.factorize(np.array(shape_of(joined).split("\0"), dtype=object))
    letters = np.frombuffer(plain(joined).encode("ascii", "replace"), np.uint8)  # a byte for each character
    starts = np.append(0, np.flatnonzero(letters == 0) + 1)
    members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    return [Group(shape, rows[own], starts[own], letters) for shape, own in zip(shapes, members, strict=True)]
