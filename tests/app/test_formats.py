import re
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pptx
import pypdfium2
import pytest
from PIL import Image, ImageSequence
from sample_sound import Hum

import fitreel
from fitreel.export.audio import speech
from fitreel.formats import loop
from fitreel.stage.frame.theme import DARK


def tag_place(pixels):
    """Where Glide's label is, as a share of the width."""
    model = np.frombuffer(bytes.fromhex(DARK.model[1:]), np.uint8)
    middle = np.asarray(pixels, int)[len(pixels) // 3 : 2 * len(pixels) // 3, :, :3]
    columns = np.nonzero((abs(middle - model) < 40).all(axis=-1))[1]
    return (columns.min() + columns.max()) / 2 / middle.shape[1]


def cues_of(path):
    cues = re.findall(r"00:(\d\d):(\d\d),(\d+) --> .*\n((?:.+\n)+)", Path(path).read_text())
    return {" ".join(text.split()): 60 * int(m) + int(s) + int(ms) / 1000 for m, s, ms, text in cues}


def loudness(path, fps):
    """The peak of the sound during each frame."""
    with av.open(str(path)) as film:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in film.decode(audio=0)])
    each = 48_000 // fps
    return abs(samples[: len(samples) // each * each]).reshape(-1, each).max(axis=1)


def delays_of(path):
    with Image.open(path) as gif:
        return gif.size, [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def test_picture_captions_and_sound_keep_time(tiny, small, frames_of):
    film = fitreel.render(tiny.glide, out="film.mp4", **small)
    frames, cues, heard = frames_of(film.path), cues_of("film.srt"), loudness(film.path, 5)
    moves, rests = round(5 * cues["The cost is 0.818."]), round(5 * cues["Done."])
    assert [tag_place(frames[index]) for index in (moves - 1, rests - 1, -1)] == pytest.approx(
        [0.29, 0.71, 0.5], abs=0.02
    )
    assert len(heard) == len(frames)
    assert heard[moves:rests].min() > 0.01
    assert max(heard[: moves - 1].max(), heard[rests + 1 :].max()) < 0.001


def test_scenes_join_into_one_film_with_chapters(tiny, small):
    film = fitreel.render(tiny.linger, tiny.glide, out="film.mp4", **small)
    assert {path.name for path in film.files} == {"film.mp4", "film.srt", "film.vtt", "film.chapters.txt"}
    words = list(cues_of("film.srt"))
    assert words.index("Stay a while.") < words.index("Now glide.") < words.index("Done.")
    assert words[0] != "Now linger."  # the film's question comes first
    assert words[-1] != "Done."  # and its answer last
    with av.open("film.mp4") as opened:
        chapters, seconds = opened.chapters(), opened.duration / av.time_base
    assert [chapter["metadata"]["title"] for chapter in chapters] == ["Lingering", "Gliding"]
    assert chapters[-1]["end"] * chapters[-1]["time_base"] == pytest.approx(seconds, abs=0.05)
    assert Path("film.chapters.txt").read_text().startswith("0:00 Lingering\n")


def test_a_voice_sets_the_pace_and_moves_captions_to_a_track(tiny, small, monkeypatch, tasks_run):
    monkeypatch.setattr(speech, "Voice", Hum)
    film = fitreel.render(tiny.glide, out="film.mp4", voice=True, **small)
    cues, heard = cues_of("film.srt"), loudness(film.path, 5)
    assert cues["Done."] - cues["The cost is 0.818."] == pytest.approx(18 / 2, abs=0.7)
    starts = round(5 * cues["Done."])
    assert heard[starts : starts + 12].min() > 0.05 > heard[-1]
    with av.open("film.mp4") as opened:
        assert len(opened.streams.subtitles) == 1

    tasks_run.clear()
    fitreel.render(tiny.glide, out="again.mp4", voice=True, **small)
    assert not tasks_run
    other = fitreel.render(tiny.glide, out="other.mp4", voice_name="xx", **small)
    assert tasks_run == [3, 1]  # three sentences and the soundtrack, but no picture
    assert other.path.read_bytes() != film.path.read_bytes()


def test_a_missing_voice_is_reported_before_drawing(tiny, small, tasks_run):
    with pytest.raises(fitreel.FitreelError, match=r"absent\.onnx"):
        fitreel.render(tiny.glide, out="film.mp4", voice_name="./absent.onnx", **small)
    assert tasks_run == [3]


def test_a_still_is_the_poster_beat_without_its_caption(tiny):
    pixels = np.asarray(Image.open(fitreel.render(tiny.glide, out="still.png", size=(854, 480))))
    assert pixels.shape[:2] == (480, 854)
    assert tag_place(pixels) == pytest.approx(0.71, abs=0.02)
    assert (pixels[400:] == pixels[-1, 0]).all()


def test_a_gif_is_the_marked_beats(tiny):
    gif = fitreel.render(tiny.glide, out="loop.gif")
    size, delays = delays_of(gif)
    assert (size, min(delays), gif.notes) == ((960, 540), 40, ())
    with Image.open(gif) as opened:
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(opened)]
    # It opens on its result, and that dissolves into the start: so the loop has no jolt.
    np.testing.assert_array_equal(frames[0], frames[-1])
    changes = [np.abs(after.astype(int) - before).max() for before, after in pairwise(frames[:9])]
    assert max(changes) < 60
    places = [*map(tag_place, frames[8:])]
    assert places == sorted(places)
    assert (places[0], places[-1]) == pytest.approx((0.29, 0.71), abs=0.02)


def test_a_long_gif_drops_frames_but_keeps_its_length(tiny):
    whole = fitreel.render(tiny.linger, out="whole.gif", size="320x180", fps=25)
    gif = fitreel.render(tiny.linger, out="loop.gif", size="320x180")
    delays = delays_of(gif)[1]
    assert len(delays) <= 350 < len(delays_of(whole)[1])
    assert sum(delays) == pytest.approx(sum(delays_of(whole)[1]), abs=80)  # one frame
    assert gif.notes == ("To keep the GIF of linger within 350 frames, lowered its frame rate to 12.5 fps.",)


def test_a_gif_gives_up_frame_rate_and_then_size(tiny):
    look = {"size": "640x360", "fps": 20}
    megabytes = fitreel.render(tiny.glide, out="whole.gif", **look).path.stat().st_size / 1e6
    slower = fitreel.render(tiny.glide, out="slower.gif", max_mb=0.8 * megabytes, **look)
    smaller = fitreel.render(tiny.glide, out="smaller.gif", max_mb=0.4 * megabytes, **look)
    assert slower.path.stat().st_size <= 0.8e6 * megabytes
    assert smaller.path.stat().st_size <= 0.4e6 * megabytes
    assert (delays_of(slower)[0], min(delays_of(slower)[1][:-2])) == ((640, 360), 100)
    assert "10 fps and its size to {}x{}".format(*delays_of(smaller)[0]) in smaller.notes[0]
    with pytest.raises(fitreel.OutputError, match="even at 320x180"):
        fitreel.render(tiny.glide, out="speck.gif", max_mb=0.0001, **look)


def test_the_default_byte_limit_holds_unless_a_size_is_asked_for(tiny, monkeypatch):
    monkeypatch.setattr(loop, "DEFAULT_MB", 0.04)
    assert fitreel.render(tiny.glide, out="default.gif").path.stat().st_size <= 40_000
    assert fitreel.render(tiny.glide, out="asked.gif", size="640x360").path.stat().st_size > 40_000


def test_a_deck_has_a_slide_for_each_beat(tiny, small, frames_of):
    deck = pptx.Presentation(str(fitreel.render(tiny.glide, out="deck.pptx", **small).path))
    notes = [slide.notes_slide.notes_text_frame.text for slide in deck.slides]
    assert notes == ["Meet Temperature.", "The cost is 0.818.", "Done."]
    parts = {link.target_part.content_type: link.target_part for link in deck.slides[1].part.rels.values()}
    Path("clip.mp4").write_bytes(parts["video/mp4"].blob)
    frames = frames_of("clip.mp4")
    assert [tag_place(frames[0]), tag_place(frames[-1])] == pytest.approx([0.29, 0.71], abs=0.02)
    assert loudness("clip.mp4", 5).max() > 0.01


def test_html_and_pdf_carry_the_words(tiny, small):
    assert "The cost is 0.818." in fitreel.render(tiny.glide, out="deck.html", **small).path.read_text()
    pages = pypdfium2.PdfDocument(fitreel.render(tiny.glide, out="handout.pdf", **small).path)
    assert "The cost is 0.818." in "".join(page.get_textpage().get_text_range() for page in pages)


def test_slides_of_several_scenes_are_720p(tiny):
    deck = pptx.Presentation(str(fitreel.render(tiny.crowded, tiny.glide, out="deck.pptx", fps=1).path))
    links = deck.slides[0].part.rels.values()
    assert {link.target_part.image.size for link in links if "image" in link.reltype} == {(1280, 720)}


def test_a_kit_links_every_file_that_it_writes(tiny, small, frames_of):
    kit = fitreel.kit(tiny.glide, tiny.crowded, out="my kit", **small)
    page = (kit.path / "article.md").read_text()
    assert {*re.findall(r"\]\((.+?)\)", page), "article.md"} == {path.name for path in kit.path.iterdir()}
    assert len(kit.files) == 7
    assert "![Gliding. The cost is 0.818.](glide.gif)" in page
    assert tag_place(frames_of(kit.path / "glide.mp4")[-1]) == pytest.approx(0.71, abs=0.02)
    with av.open(str(kit.path / "glide.mp4")) as clip:
        assert not clip.streams.audio


def test_the_contact_sheet_shows_each_beat_twice(tiny, small):
    sheet = np.asarray(Image.open(fitreel.check(tiny.glide, out="sheet.png", **small).sheet))
    pictures = (sheet == tuple(bytes.fromhex(DARK.background[1:]))).all(axis=-1).sum() / (320 * 180)
    assert 5.5 < pictures < 6


def test_an_earlier_films_chapters_are_replaced(tiny, small):
    Path("film.chapters.txt").write_text("0:00 Old\n0:30 Older\n")
    film = fitreel.render(tiny.glide, out="film.mp4", **small)
    assert Path("film.chapters.txt") in film.files
    assert Path("film.chapters.txt").read_text() == "0:00 Gliding\n"


def test_a_deck_has_no_empty_slide_for_a_lead_in(tiny, small):
    deck = pptx.Presentation(str(fitreel.render(tiny.glide, tiny.crowded, out="deck.pptx", **small).path))
    notes = [slide.notes_slide.notes_text_frame.text for slide in deck.slides]
    assert notes[1:5] == ["Meet Temperature.", "The cost is 0.818.", "Done.", "Two labels collide."]


def test_a_scene_that_refuses_is_named_with_the_way_round_it(tiny, small):
    options = {"x": [1, 2], "y": [3, 5], **small}
    with pytest.raises(fitreel.SceneError, match=r"scene overfit that refuses.*name the others: road$"):
        fitreel.render("road", "overfit", **options)
    with pytest.raises(fitreel.SceneError) as alone:
        fitreel.render("overfit", **options)
    assert "others" not in str(alone.value)


def test_footage_is_the_film_in_prores_with_uncompressed_sound(tiny, small, frames_of, tasks_run):
    film, footage = (
        fitreel.render(tiny.glide, out=out, captions="track", **small) for out in ("a.mp4", "b.mov")
    )
    assert Path("a.srt").read_text() == Path("b.srt").read_text()
    assert abs(frames_of(film.path).astype(int) - frames_of(footage.path)).mean() < 2
    with av.open(footage.path) as opened:
        assert [each.codec_context.name for each in opened.streams] == ["prores", "pcm_s24le", "mov_text"]
        picture, sound = (each.duration * each.time_base for each in opened.streams.get(0, 1))
    assert picture == sound
    tasks_run.clear()
    again = fitreel.render(tiny.glide, out="c.mov", captions="track", **small)
    assert again.path.read_bytes() == footage.path.read_bytes()
    assert not tasks_run


def test_transparent_footage_has_no_background(tiny, small):
    with av.open(fitreel.render(f"{tiny.glide}@rest", out="a.mov", transparent=True, **small).path) as opened:
        alpha = next(opened.decode(video=0)).to_ndarray(format="rgba")[..., 3]
    assert (np.median(alpha), alpha.max()) == (0, 255)


@pytest.mark.parametrize("out", ["a.mp4", "a.mov", "a.html"])
def test_a_higher_quality_spends_more_bytes(tiny, small, out):
    sizes = [
        fitreel.render(f"{tiny.glide}@rest", out=out, quality=quality, **small).path.stat().st_size
        for quality in ("standard", "high")
    ]
    assert sizes[0] < sizes[1]


def test_a_master_is_in_stereo(tiny, small):
    with av.open(fitreel.render(f"{tiny.glide}@move", out="a.mp4", quality="high", **small).path) as opened:
        assert opened.streams.audio[0].layout.name == "stereo"
