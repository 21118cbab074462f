"""An MP4, with its captions and chapters beside it."""

from pathlib import Path

from fitreel.export.video.mp4 import write_mp4
from fitreel.formats.film import assemble
from fitreel.pipeline.clips import segments
from fitreel.pipeline.request import Request


def make_film(request: Request, out: Path) -> list[Path]:
    return assemble(request, request.film_jobs(), out, segments, write_mp4)
