"""Pictures for an article: one GIF, one still, or the whole kit."""

from pathlib import Path

from fitreel.core.errors import OptionError
from fitreel.formats.gif import Limits, collect_loop, loop
from fitreel.pipeline.clips import SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Production
from fitreel.pipeline.scene_job import Take

PAGE = "article.md"


def make_gif(production: Production, out: Path) -> list[Path]:
    take = _only(production.gif_takes(), out)
    with production.writing([out]) as drafts:
        part = loop(take, Limits.of(production.settings))
        production.shop.make("Drawing", [part])
        collect_loop(take, part, drafts[out])
    return [out]


def make_still(production: Production, out: Path) -> list[Path]:
    take = _only(production.still_takes(), out)
    with production.writing([out]) as drafts:
        part = stills(take, [take.script.poster])
        production.shop.make("Drawing", [part])
        (production.shop.folder(part) / last_frame(take.script.poster)).rename(drafts[out])
    return [out]


def make_kit(production: Production, folder: Path) -> list[Path]:
    from fitreel.export.pictures.article import Figure, write_article
    from fitreel.export.video.mp4 import write_mp4

    shop, limits = production.shop, Limits.of(production.settings)
    names = [[f"{role.name}.{suffix}" for suffix in ("gif", "mp4", "png")] for role in production.roles]
    targets = [*(folder / name for trio in names for name in trio), folder / PAGE]
    with production.writing(targets) as drafts:
        moving, standing = production.gif_takes(), production.still_takes()
        gifs = [loop(take, limits) for take in moving]
        clips = [[part for beat in take.script.gif_beats for part in segments(take, beat)] for take in moving]
        posters = [stills(take, [take.script.poster]) for take in standing]
        shop.make("Drawing", [*gifs, *(part for clip in clips for part in clip), *posters])

        figures = []
        for place, take in enumerate(moving):
            gif, video, still = (drafts[folder / name] for name in names[place])
            collect_loop(take, gifs[place], gif)
            write_mp4(video, [shop.folder(part) / SEGMENT for part in clips[place]], take.brief.fps)
            (shop.folder(posters[place]) / last_frame(standing[place].script.poster)).rename(still)
            script = take.script
            words = [script.beats[beat].words for beat in script.gif_beats if script.beats[beat].words]
            alt = ". ".join([script.title, *words[-1:]])
            figures.append(Figure(script.title, " ".join(words), alt, *names[place]))
        write_article(drafts[folder / PAGE], production.title, figures, production.settings.dataset.credit)
    return targets


def _only(takes: list[Take], out: Path) -> Take:
    if len(takes) > 1:
        raise OptionError(
            f"A {out.suffix} file shows one scene, not {len(takes)}. Name one, as in "
            f"`fitreel render {takes[0].role.name} -o {out}`, or use `fitreel kit -o FOLDER` for one of each."
        )
    return takes[0]
