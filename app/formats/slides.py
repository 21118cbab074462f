"""Decks and handouts: a slide for each beat."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

from fitreel.export.slides.deck import Deck, Section, Slide
from fitreel.pipeline.clips import FIRST_FRAME, SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Production
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.sound import SOUNDTRACK, soundtrack


def make_pptx(production: Production, out: Path) -> list[Path]:
    from fitreel.export.slides.pptx import write_pptx

    return _make(production, out, _clips, write_pptx)


def make_html(production: Production, out: Path) -> list[Path]:
    from fitreel.export.slides.html import write_html

    return _make(production, out, _clips, write_html)


def make_pdf(production: Production, out: Path) -> list[Path]:
    from fitreel.export.slides.pdf import write_pdf

    return _make(production, out, _pictures, write_pdf)


def _make(
    production: Production,
    out: Path,
    draw: Callable[[Production, Sequence[Take]], list[list[Slide]]],
    write: Callable[[Path, Deck], None],
) -> list[Path]:
    takes, settings = production.slide_takes(), production.settings
    with production.writing([out]) as drafts:
        drawn = zip(takes, draw(production, takes), strict=True)
        sections = tuple(Section(take.script.title, tuple(slides)) for take, slides in drawn)
        theme = settings.theme
        write(drafts[out], Deck(production.title, settings.language, theme.background, theme.text, sections))
    return [out]


def _clips(production: Production, takes: Sequence[Take]) -> list[list[Slide]]:
    from fitreel.export.video.mp4 import write_mp4

    shop = production.shop
    cut = [(take, beat) for take in takes for beat in take.script.slide_beats]
    pictures = {place: segments(*place, with_ends=True) for place in cut}
    sounds = {place: part for place in cut if (part := soundtrack([place], {}, under_a_speaker=True))}
    shop.make("Drawing", [*chain(*pictures.values()), *sounds.values()])

    def slide(take: Take, index: int) -> Slide:
        beat, fps = take.script.beats[index], take.brief.fps
        folders, sound = [shop.folder(part) for part in pictures[take, index]], sounds.get((take, index))
        clip = folders[0] / "clip.mp4"
        write_mp4(
            clip,
            [folder / SEGMENT for folder in folders],
            fps,
            shop.folder(sound) / SOUNDTRACK if sound else None,
        )
        return Slide(
            beat.words, clip, folders[0] / FIRST_FRAME, folders[-1] / last_frame(index), beat.frames / fps
        )

    return [[slide(take, index) for index in take.script.slide_beats] for take in takes]


def _pictures(production: Production, takes: Sequence[Take]) -> list[list[Slide]]:
    """Slides that do not move: the finished picture stands in for the clip."""
    parts = {take: stills(take, take.script.slide_beats) for take in takes}
    production.shop.make("Drawing", parts.values())

    def slide(take: Take, index: int) -> Slide:
        picture = production.shop.folder(parts[take]) / last_frame(index)
        return Slide(take.script.beats[index].words, picture, picture, picture, 0)

    return [[slide(take, index) for index in take.script.slide_beats] for take in takes]
