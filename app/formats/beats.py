"""A film's beats as a list: what `fitreel list` prints."""

from itertools import groupby
from typing import Any, NamedTuple

from fitreel.pipeline.narration import narrated
from fitreel.pipeline.request import Request


class _Row(NamedTuple):
    scene: str
    name: str
    words: str
    seconds: float
    extra: bool  # the film would not play it unless it were asked for
    sentence: str


class Beats(dict[str, Any]):
    """It prints as a table, which also gives a sentence's key where that is not its beat's name."""

    def __init__(self, rows: list[_Row]) -> None:
        super().__init__(beats=[dict(zip(row._fields[:-1], row, strict=False)) for row in rows])
        self._rows = rows

    def __str__(self) -> str:
        width, lines = max(len(row.name) for row in self._rows), []
        for scene, group in groupby(self._rows, lambda row: row.scene):
            rows = [*group]
            lines.append(f"{scene}, {sum(row.seconds for row in rows if not row.extra):.1f} s")
            for row in rows:
                key = f" [{row.sentence}]" * (row.sentence not in ("", row.name))
                words = " ".join(row.words.split())
                lines.append(
                    f"{'+' if row.extra else ' '} {row.name:{width}} {row.seconds:5.1f} s  {words}{key}"
                )
        legend = {
            "+ marks an extra beat, which plays if it is picked, or with @all.": any(
                row.extra for row in self._rows
            ),
            "To reword a sentence, use its beat's name, or the [key] if it has one.": True,
        }
        return "\n".join([*lines, "", *filter(legend.get, legend)])


def beats_of(request: Request, with_extras: bool) -> Beats:
    rows = []
    for job in narrated(request, request.film_jobs()).jobs:
        playing = {beat.name: beat for beat in job.timeline.beats}
        whole = job.but(extras=("all",)) if with_extras and job.brief.kept is None else job
        for beat in whole.timeline.beats:
            told = beat if whole is job else playing.get(beat.name, beat)
            seconds = round(told.frames / job.brief.fps, 3)
            rows.append(
                _Row(job.name, beat.name, told.words, seconds, beat.name not in playing, told.sentence)
            )
    return Beats(rows)
