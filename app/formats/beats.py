"""A film's beats as a list: what `fitreel list` prints."""

from typing import Any

from fitreel.pipeline.request import Request


def beats_of(request: Request, with_extras: bool) -> list[dict[str, Any]]:
    """`extra` marks a beat that the film would not play unless it were asked for."""
    listed = []
    for job in request.film_jobs():
        playing = {beat.name: beat for beat in job.timeline.beats}
        whole = job.but(extras=("all",)) if with_extras and job.brief.kept is None else job
        for beat in whole.timeline.beats:
            told = playing.get(beat.name, beat) if whole is not job else beat
            listed.append(
                {
                    "scene": job.name,
                    "name": beat.name,
                    "words": told.words,
                    "seconds": round(told.frames / job.brief.fps, 3),
                    "extra": beat.name not in playing,
                }
            )
    return listed
