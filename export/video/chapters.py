"""Chapters, as a video's description lists them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

SHORTEST_SECONDS = 10  # YouTube ignores a list that holds a shorter chapter


@dataclass(frozen=True)
class Chapter:
    """Times are seconds from the start of the film."""

    start: float
    end: float
    title: str


def merge_short(chapters: Sequence[Chapter]) -> list[Chapter]:
    """Joins each short chapter to the one before it. A short opening runs on into the next."""
    merged: list[Chapter] = []
    for chapter in chapters:
        if merged and (_is_short(chapter) or _is_short(merged[-1])):
            merged[-1] = replace(merged[-1], end=chapter.end)
        else:
            merged.append(chapter)
    return merged


def write_chapters(path: Path, chapters: Sequence[Chapter]) -> None:
    lines = (f"{_clock(chapter.start)} {' '.join(chapter.title.split())}\n" for chapter in chapters)
    path.write_text("".join(lines), encoding="utf-8")


def _is_short(chapter: Chapter) -> bool:
    return round(chapter.end - chapter.start, 6) < SHORTEST_SECONDS


def _clock(time: float) -> str:
    minutes, seconds = divmod(int(round(time, 6)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
