"""Which of a scene's beats an entry leaves in."""

from collections.abc import Sequence

from fitreel.config.entries import Entry
from fitreel.core.errors import OptionError
from fitreel.spelling import unknown
from fitreel.stage.engine.record import LEAD_IN


def extras_for(entry: Entry, extras: Sequence[str]) -> tuple[str, ...]:
    """A range that begins or ends on an extra beat takes in those between."""
    ends = [pick.split("..") for pick in entry.keep]
    if any(pick == ["all"] or (len(pick) > 1 and {*pick} & {*extras}) for pick in ends):
        return ("all",)
    return tuple(name for name in extras if [name] in ends)


def is_picked(entry: Entry) -> bool:
    return bool(entry.keep) and "all" not in entry.keep


def span(pick: str, beats: Sequence[str], scene: str) -> Sequence[str]:
    """The beats of "NAME" or "FIRST..LAST". Either end of a range may be left open."""
    first, dots, last = pick.partition("..")
    ends = (first or beats[0], last or beats[-1]) if dots else (first, first)
    for name in ends:
        if name not in beats:
            raise unknown("beat", name, dict.fromkeys(each for each in beats if each != LEAD_IN), scene)
    start, end = map(beats.index, ends)
    if start > end:
        raise OptionError(f"In {scene}, {last} comes before {first}. Write {last}..{first}.")
    return beats[start : end + 1]


def kept(entry: Entry, playing: Sequence[str], valid: Sequence[str], scene: str) -> tuple[str, ...]:
    """Of the beats that are `playing`, after the lead-in. Any `valid` one may be skipped, playing or not."""
    picks = [pick for pick in entry.keep if pick != "all"]
    wanted = {name for pick in picks for name in span(pick, valid, scene)}
    for name in sorted(wanted.intersection(picks).difference(playing)):
        raise OptionError(
            f"In this film, {scene} does not play {name}. Choose from: {', '.join(playing[1:])}."
        )
    skipped = {name for pick in entry.skip for name in span(pick, valid, scene)}
    left = tuple(name for name in playing if (name in wanted or not is_picked(entry)) and name not in skipped)
    if not {*left} - {LEAD_IN}:
        raise OptionError(f"No beat of {scene} is left to play. Keep one, or take the scene out.")
    return left
