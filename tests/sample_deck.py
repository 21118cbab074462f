"""Small decks to test with. A frame's red tells its slide and its green how far it has played."""

from dataclasses import replace
from itertools import count

import av
import uharfbuzz as hb
from PIL import Image

from fitreel.export.slides.deck import Clip, Deck, Face, Font, Line, Palette, Passage, Section, Slide
from fitreel.export.slides.fonts import INTER

SIZE = (160, 90)
SHAPES = [(90, 160), (96, 120), (90, 90), (120, 90), (210, 90)]
FRAMES, FPS = 11, 20
START, END = 20, 220  # green, in a clip's first and last frames

ACCENTS = ("#5CC8FF", "#FFD166", "#FF7A6B", "#6FE3A5", "#C9A7FF", "#FF9FD2")
DARK = Palette("#101400", "#181E2A", "#F2F4F8", "#A3AEC2", ACCENTS)

AWKWARD = (
    '$x$ $title #y _a_ *b* <i> &amp; \\n {c} "q" --> </script><script>ran=1</script> _x0041_'
    " #panic() \x07\x00 Цена 気温\r\nsecond line"
)
AWKWARD_SHOWN = AWKWARD.replace("\x07\x00", "^G^@").replace("\r\n", "\n")


def red(index):
    return 40 + 50 * index


def passage(role, lines, x, baseline, size=0.05, across=0, color=DARK.ink):
    placed = [Line(text, x, 0.4, baseline + 1.3 * size * row) for row, text in enumerate(lines)]
    return Passage(role, " ".join(lines), tuple(placed), size, across, color, role == "title")


CARD = (
    passage("title", ["HELD TITLE"], 0.05, 0.15, size=0.1),
    passage("body", ["A paragraph that", "was wrapped."], 0.5, 0.7, across=0.5, color="#FFFF00"),
    passage("footer", ["Statistics 101"], 0.95, 0.95, size=0.04, across=1, color=DARK.quiet),
)


def make_slide(folder, index, words, size=SIZE, fps=FPS):
    greens = range(START, END + 1, (END - START) // (FRAMES - 1))
    frames = [Image.new("RGB", size, (red(index), green, 128)) for green in greens]
    clip, first, poster = (folder / f"{index}.{part}" for part in ("clip", "first", "poster"))
    frames[0].save(first, "PNG")
    frames[-1].save(poster, "PNG")
    with av.open(clip, "w", format="mp4") as container:
        stream = container.add_stream("libx264", fps, {"crf": "10"}, width=size[0], height=size[1])
        stream.codec_context.colorspace = 6  # BT.601, which is what PyAV converts to
        stream.codec_context.color_trc, stream.codec_context.color_primaries = 13, 1  # sRGB, like the posters
        stream.codec_context.color_range = 1
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())
    return Slide(words, poster, Clip(clip, first, FRAMES / fps))


def make_deck(folder, scenes, title="A lesson", language="en-GB", size=SIZE, fps=FPS):
    """`scenes` maps each scene's title to its beats' words."""
    indices = count()
    sections = tuple(
        Section(name, tuple(make_slide(folder, next(indices), words, size, fps) for words in beats))
        for name, beats in scenes.items()
    )
    return Deck(title, language, size, DARK, Font("Inter", INTER, INTER), sections)


def lesson(folder, **options):
    scenes = {"The road": ["Four houses.", "", "One road."], "The radio": ["Tune in."]}
    return make_deck(folder, scenes, **options)


def with_slides(deck, *slides):
    return replace(deck, sections=(replace(deck.sections[0], slides=slides),))


def lettered(folder, **options):
    """The same text over a clip, and on a card."""
    deck = make_deck(folder, {"Scene": ["Moving.", "Still."]}, **options)
    moving, still = (replace(slide, passages=CARD) for slide in deck.slides)
    return with_slides(deck, moving, replace(still, clip=None))


def awkward(folder):
    deck = make_deck(folder, {AWKWARD: [AWKWARD]}, AWKWARD)
    roles = {"title": 0.1, "body": 0.3, "footer": 0.9}
    passages = tuple(passage(role, [AWKWARD], 0.05, baseline, 0.02) for role, baseline in roles.items())
    return with_slides(deck, replace(next(deck.slides), passages=passages))


def own_font(folder):
    """A font that no system has: Inter at one weight, called Ownly."""
    face, wanted = hb.Face(hb.Blob.from_file_path(str(INTER.file))), hb.SubsetInput()
    wanted.unicode_set.update(set(range(32, 127)))
    wanted.pin_all_axes_to_default(face)
    content = hb.subset(face, wanted).blob.data
    (folder / "own font").write_bytes(
        content.replace(*(name.encode("utf-16-be") for name in ("Inter", "Ownly")))
    )
    return Font("Ownly", *[Face(folder / "own font")] * 2)
