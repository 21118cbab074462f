"""An MP4, with its captions and chapters beside it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.export.video.captions import Caption, write_srt, write_vtt
from fitreel.export.video.chapters import Chapter, merge_short, write_chapters
from fitreel.export.video.mp4 import write_mp4
from fitreel.pipeline.clips import SEGMENT, segments
from fitreel.pipeline.request import Production
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.sound import SOUNDTRACK, Cut, Recordings, record, seconds_of, soundtrack


def make_film(production: Production, out: Path) -> list[Path]:
    shop, takes = production.shop, production.film_takes()
    srt, vtt, listing = (out.with_suffix(suffix) for suffix in (".srt", ".vtt", ".chapters.txt"))
    # An earlier film's chapters would be wrong for this one, so they are replaced too.
    targets = [srt, vtt, listing, out] if len(takes) > 1 or listing.exists() else [srt, vtt, out]
    with production.writing(targets) as drafts:
        recordings: Recordings = {}
        if (voice := _voice_name(production.settings)) is not None:
            takes = [take.but(captions=False) for take in takes]
            recordings = record(shop, voice, [beat.words for take in takes for beat in take.script.beats])
            takes = [_paced(take, recordings) for take in takes]

        cut = [(take, beat) for take in takes for beat in range(len(take.script.beats))]
        pictures = [part for take, beat in cut for part in segments(take, beat)]
        sound = soundtrack(cut, recordings)
        shop.make("Drawing", [*pictures, sound] if sound else pictures)

        captions = _captions(cut)
        chapters = _chapters(takes) if listing in targets else []
        write_srt(drafts[srt], captions)
        write_vtt(drafts[vtt], captions)
        if chapters:
            write_chapters(drafts[listing], chapters)
        write_mp4(
            drafts[out],
            [shop.folder(part) / SEGMENT for part in pictures],
            takes[0].brief.fps,
            shop.folder(sound) / SOUNDTRACK if sound else None,
            captions if voice else (),
            chapters,
            production.settings.language,
        )
    return targets


def _voice_name(settings: Settings) -> str | None:
    if "voice_name" in settings.options:
        return str(at_home(settings.options["voice_name"]))
    if not settings.options.get("voice"):
        return None
    if settings.language.lower().partition("-")[0] != "en":
        raise OptionError(
            f"The default voice speaks English, and the lesson's language is {settings.language!r}. "
            "Choose a Piper voice for it with --voice-name."
        )
    from fitreel.export.audio.speech import DEFAULT_VOICE

    return DEFAULT_VOICE


def _paced(take: Take, recordings: Recordings) -> Take:
    return take.but(
        speech={beat.words: seconds_of(recordings[beat.words]) for beat in take.script.beats if beat.words}
    )


def _captions(cut: Cut) -> list[Caption]:
    captions, frames = [], 0
    for take, index in cut:
        beat, start = take.script.beats[index], frames / take.brief.fps
        captions += [Caption(start + cue.start, start + cue.end, cue.lines) for cue in beat.cues]
        frames += beat.frames
    return captions


def _chapters(takes: Sequence[Take]) -> list[Chapter]:
    lengths = (sum(beat.frames for beat in take.script.beats) / take.brief.fps for take in takes)
    spans = pairwise(accumulate(lengths, initial=0.0))
    return merge_short([Chapter(*span, take.script.title) for span, take in zip(spans, takes, strict=True)])
