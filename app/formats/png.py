"""A scene's still."""

from pathlib import Path

from fitreel.formats.alpha import with_alpha
from fitreel.pipeline.clips import last_frame, stills
from fitreel.pipeline.request import Request, only_job


def make_still(request: Request, out: Path) -> list[Path]:
    job = with_alpha(only_job(request.still_jobs(), out), request.settings)
    with request.writing([out]) as drafts:
        artifact = stills(job, [job.timeline.poster])
        request.builder.make("Drawing", [artifact])
        (request.builder.folder(artifact) / last_frame(job.timeline.poster)).rename(drafts[out])
    return [out]
