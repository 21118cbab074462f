"""Small decks to test with. A frame's red tells its slide and its green how far it has played."""

from itertools import count

import av
from PIL import Image

from fitreel.export.slides.deck import Deck, Section, Slide

SIZE = (160, 90)
FRAMES, FPS = 11, 20
START, END = 20, 220  # green, in a clip's first and last frames

AWKWARD = (
    '$x$ $title #y _a_ *b* <i> &amp; \\n {c} "q" --> </script><script>ran=1</script> _x0041_'
    " #panic() \x07\x00 Цена 気温\r\nsecond line"
)
AWKWARD_SHOWN = AWKWARD.replace("\x07\x00", "^G^@").replace("\r\n", "\n")


def red(index):
    return 40 + 50 * index


def make_slide(folder, index, words):
    greens = range(START, END + 1, (END - START) // (FRAMES - 1))
    frames = [Image.new("RGB", SIZE, (red(index), green, 128)) for green in greens]
    clip, first, poster = (folder / f"{index}.{part}" for part in ("clip", "first", "poster"))
    frames[0].save(first, "PNG")
    frames[-1].save(poster, "PNG")
    with av.open(clip, "w", format="mp4") as container:
        stream = container.add_stream("libx264", FPS, {"crf": "10"}, width=SIZE[0], height=SIZE[1])
        stream.codec_context.colorspace = 6  # BT.601, which is what PyAV converts to
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())
    return Slide(words, clip, first, poster, FRAMES / FPS)


def make_deck(folder, scenes, title="A lesson", language="en-GB"):
    """`scenes` maps each scene's title to its beats' words."""
    indices = count()
    sections = tuple(
        Section(name, tuple(make_slide(folder, next(indices), words) for words in beats))
        for name, beats in scenes.items()
    )
    return Deck(title, language, "#101400", "#F2F4F8", sections)


def lesson(folder):
    return make_deck(folder, {"The road": ["Four houses.", "", "One road."], "The radio": ["Tune in."]})


def awkward(folder):
    return make_deck(folder, {AWKWARD: [AWKWARD]}, AWKWARD)


def slides_of(deck):
    return [slide for section in deck.sections for slide in section.slides]
