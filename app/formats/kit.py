"""Pictures for an article: a GIF, an MP4 and a still of each scene, with a page that shows them."""

from pathlib import Path

from fitreel.formats.gif import Limits, collect_gif, gif_of
from fitreel.pipeline.clips import SEGMENT, last_frame, segments, stills
from fitreel.pipeline.request import Request

PAGE = "article.md"


def make_kit(request: Request, folder: Path) -> list[Path]:
    from fitreel.export.pictures.article import Figure, write_article
    from fitreel.export.video.mp4 import write_mp4

    builder, limits = request.builder, Limits.of(request.settings)
    names = [[f"{source.name}.{suffix}" for suffix in ("gif", "mp4", "png")] for source in request.sources]
    targets = [*(folder / name for trio in names for name in trio), folder / PAGE]
    with request.writing(targets) as drafts:
        moving, standing = request.gif_jobs(), request.still_jobs()
        gifs = [gif_of(job, limits) for job in moving]
        clips = [
            [artifact for beat in job.timeline.gif_beats for artifact in segments(job, beat)]
            for job in moving
        ]
        posters = [stills(job, [job.timeline.poster]) for job in standing]
        builder.make("Drawing", [*gifs, *(artifact for clip in clips for artifact in clip), *posters])

        figures = []
        for place, job in enumerate(moving):
            gif, video, still = (drafts[folder / name] for name in names[place])
            collect_gif(job, gifs[place], gif)
            write_mp4(video, [builder.folder(artifact) / SEGMENT for artifact in clips[place]], job.brief.fps)
            (builder.folder(posters[place]) / last_frame(standing[place].timeline.poster)).rename(still)
            timeline = job.timeline
            words = [timeline.beats[beat].words for beat in timeline.gif_beats if timeline.beats[beat].words]
            alt = ". ".join([timeline.title, *words[-1:]])
            figures.append(Figure(timeline.title, " ".join(words), alt, *names[place]))
        write_article(drafts[folder / PAGE], request.title, figures, request.settings.dataset.credit)
    return targets
