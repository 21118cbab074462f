"""Decks and handouts: a slide for each beat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

from fitreel.export.slides.deck import Clip, Deck, Face, Font, Line, Palette, Passage, Section, Slide
from fitreel.pipeline.clips import FIRST_FRAME, SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Request
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.sound import SOUNDTRACK, soundtrack
from fitreel.stage.engine.record import Beat
from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.theme import Theme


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
    jobs, settings = [job.but(lettered=False) for job in request.slide_jobs()], request.settings
    with request.writing([out]) as drafts:
        sections = _sections([job.timeline.title for job in jobs], draw(request, jobs), request.title)
        look = jobs[0].brief.size, _palette(settings.theme), _font(settings.brand)
        write(drafts[out], Deck(request.title, settings.language, *look, sections))
    return [out]


def _sections(titles: Sequence[str], slides: Sequence[list[Slide]], lesson: str) -> tuple[Section, ...]:
    """What has no title joins the section before it."""
    sections: list[Section] = []
    for title, own in zip(titles, slides, strict=True):
        if sections and not title:
            sections[-1] = Section(sections[-1].title, (*sections[-1].slides, *own))
        else:
            sections.append(Section(title or lesson, tuple(own)))
    return tuple(sections)


def _palette(theme: Theme) -> Palette:
    accents = theme.data, theme.model, theme.error, theme.best, theme.slope, theme.intercept
    return Palette(theme.background, theme.panel, theme.text, theme.quiet, accents)


def _font(brand: Brand) -> Font:
    from fitreel.export.slides.fonts import INTER

    faces = (Face(Path(face.file), face.member) if face.file else INTER for face in brand.faces)
    return Font(brand.family, *faces)


def _slide(beat: Beat, poster: Path, clip: Clip | None = None) -> Slide:
    return Slide(beat.words, poster, clip, tuple(_passages(beat)))


def _passages(beat: Beat) -> Iterator[Passage]:
    for _, group in groupby(beat.texts, lambda line: (line.role, line.paragraph)):
        first, *_ = texts = list(group)
        lines = tuple(Line(t.text, t.left + t.across * t.width, t.width, t.baseline) for t in texts)
        yield Passage(first.role, first.source, lines, first.size, first.across, first.color, first.bold)


def _clips(request: Request, jobs: Sequence[SceneJob]) -> list[list[Slide]]:
    """A beat of one frame is a plain picture."""
    from fitreel.export.video.mp4 import write_mp4

    builder = request.builder
    order = [(job, index) for job in jobs for index in job.timeline.slide_beats]
    moving = [(job, index) for job, index in order if job.timeline.beats[index].frames > 1]
    pictures = {
        (job, index): segments(job, index, with_ends=True)
        if (job, index) in moving
        else [stills(job, [index])]
        for job, index in order
    }
    sounds = {
        place: artifact for place in moving if (artifact := soundtrack([place], {}, under_a_speaker=True))
    }
    builder.make("Drawing", [*chain(*pictures.values()), *sounds.values()])

    def slide(job: SceneJob, index: int) -> Slide:
        beat, fps, sound = job.timeline.beats[index], job.brief.fps, sounds.get((job, index))
        folders = [builder.folder(artifact) for artifact in pictures[job, index]]
        poster = folders[-1] / last_frame(index)
        if (job, index) not in moving:
            return _slide(beat, poster)
        clip = Clip(folders[0] / "clip.mp4", folders[0] / FIRST_FRAME, beat.frames / fps)
        track = builder.folder(sound) / SOUNDTRACK if sound else None
        write_mp4(clip.file, [folder / SEGMENT for folder in folders], fps, track)
        return _slide(beat, poster, clip)

    return [[slide(job, index) for index in job.timeline.slide_beats] for job in jobs]


def _pictures(request: Request, jobs: Sequence[SceneJob]) -> list[list[Slide]]:
    artifacts = {job: stills(job, job.timeline.slide_beats) for job in jobs}
    request.builder.make("Drawing", artifacts.values())

    def slide(job: SceneJob, index: int) -> Slide:
        drawn = _slide(job.timeline.beats[index], request.builder.folder(artifacts[job]) / last_frame(index))
        # On paper, a card that is read out would stand beside itself.
        return replace(drawn, words="") if job.brief.card and job.brief.card.say is None else drawn

    return [[slide(job, index) for index in job.timeline.slide_beats] for job in jobs]
