"""Decks and handouts: a slide for each beat."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

from fitreel.export.slides.deck import Deck, Section, Slide
from fitreel.pipeline.clips import FIRST_FRAME, SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.sound import SOUNDTRACK, soundtrack


def make_pptx(request: Request, out: Path) -> list[Path]:
    from fitreel.export.slides.pptx import write_pptx

    return _make(request, out, _clips, write_pptx)


def make_html(request: Request, out: Path) -> list[Path]:
    from fitreel.export.slides.html import write_html

    return _make(request, out, _clips, write_html)


def make_pdf(request: Request, out: Path) -> list[Path]:
    from fitreel.export.slides.pdf import write_pdf

    return _make(request, out, _pictures, write_pdf)


def _make(
    request: Request,
    out: Path,
    draw: Callable[[Request, Sequence[SceneJob]], list[list[Slide]]],
    write: Callable[[Path, Deck], None],
) -> list[Path]:
    jobs, settings = request.slide_jobs(), request.settings
    with request.writing([out]) as drafts:
        drawn = zip(jobs, draw(request, jobs), strict=True)
        sections = tuple(Section(job.timeline.title, tuple(slides)) for job, slides in drawn)
        theme = settings.theme
        write(drafts[out], Deck(request.title, settings.language, theme.background, theme.text, sections))
    return [out]


def _clips(request: Request, jobs: Sequence[SceneJob]) -> list[list[Slide]]:
    from fitreel.export.video.mp4 import write_mp4

    builder = request.builder
    order = [(job, beat) for job in jobs for beat in job.timeline.slide_beats]
    pictures = {place: segments(*place, with_ends=True) for place in order}
    sounds = {
        place: artifact for place in order if (artifact := soundtrack([place], {}, under_a_speaker=True))
    }
    builder.make("Drawing", [*chain(*pictures.values()), *sounds.values()])

    def slide(job: SceneJob, index: int) -> Slide:
        beat, fps = job.timeline.beats[index], job.brief.fps
        folders, sound = (
            [builder.folder(artifact) for artifact in pictures[job, index]],
            sounds.get((job, index)),
        )
        clip = folders[0] / "clip.mp4"
        write_mp4(
            clip,
            [folder / SEGMENT for folder in folders],
            fps,
            builder.folder(sound) / SOUNDTRACK if sound else None,
        )
        return Slide(
            beat.words, clip, folders[0] / FIRST_FRAME, folders[-1] / last_frame(index), beat.frames / fps
        )

    return [[slide(job, index) for index in job.timeline.slide_beats] for job in jobs]


def _pictures(request: Request, jobs: Sequence[SceneJob]) -> list[list[Slide]]:
    """Slides that do not move: the finished picture stands in for the clip."""
    artifacts = {job: stills(job, job.timeline.slide_beats) for job in jobs}
    request.builder.make("Drawing", artifacts.values())

    def slide(job: SceneJob, index: int) -> Slide:
        picture = request.builder.folder(artifacts[job]) / last_frame(index)
        return Slide(job.timeline.beats[index].words, picture, picture, picture, 0)

    return [[slide(job, index) for index in job.timeline.slide_beats] for job in jobs]
