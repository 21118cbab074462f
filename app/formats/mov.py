"""Footage for a video editor: ProRes 4444 with uncompressed sound."""

from pathlib import Path

from fitreel.export.video.mov import write_mov
from fitreel.formats.alpha import with_alpha
from fitreel.formats.film import assemble
from fitreel.pipeline.clips import prores_segments
from fitreel.pipeline.request import Request


def make_footage(request: Request, out: Path) -> list[Path]:
    jobs = [with_alpha(job, request.settings) for job in request.film_jobs()]
    return assemble(request, jobs, out, prores_segments, write_mov, uncompressed_sound=True)
