"""A scene's still, as a vector drawing."""

from pathlib import Path

from fitreel.formats.alpha import with_alpha
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.request import Request, only_job


def make_svg(request: Request, out: Path) -> list[Path]:
    job = with_alpha(only_job(request.still_jobs(), out), request.settings)
    with request.writing([out]) as drafts:
        poster = job.timeline.poster
        drawing = request.builder.text(digest("svg", job.beat_key(poster)), lambda: job.svg(poster))
        drafts[out].write_text(drawing, encoding="utf-8")
    return [out]
