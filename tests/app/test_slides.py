"""A branded, upright lecture with cards, from its lesson file to each kind of slides."""

import io
import re
from base64 import b64decode
from pathlib import Path

import lxml.html
import numpy as np
import pptx
import pypdfium2
import pytest
import uharfbuzz as hb
from PIL import Image
from sample_deck import own_font

import fitreel

TITLE, FOOTER = "<b>$x$</b> & #y", "</p> *Week* 4"
QUESTION = "Which way does the ball roll when it stands on the wall of the bowl?"
LOGO = (255, 0, 255)


@pytest.fixture
def render(tiny, tmp_path):
    Image.new("RGB", (60, 20), LOGO).save("logo.png")
    Path("lesson.toml").write_text(f"""
        version = 2
        opening = false
        recap = false
        [[scenes]]
        card = "title"
        title = '{TITLE}'
        [[scenes]]
        scene = '{tiny.crowded}'
        [[scenes]]
        card = "quiz"
        text = '{QUESTION}'
        answer = "Downhill."
    """)
    brand = {"logo": "logo.png", "font": own_font(tmp_path).plain.file, "footer": FOOTER}
    return lambda out: fitreel.render(lesson="lesson.toml", out=out, size="360x640", fps=2, **brand).path


def has_logo(picture):
    return (abs(np.asarray(picture.convert("RGB")).astype(int) - LOGO).max(axis=-1) < 30).sum() > 100


def test_powerpoint_gets_the_words_as_text_and_the_picture_without_them(render):
    deck = pptx.Presentation(render("deck.pptx"))
    assert deck.slide_width * 16 == deck.slide_height * 9
    title, _, question, answer = (
        {shape.text for shape in slide.shapes if shape.has_text_frame} for slide in deck.slides
    )
    assert (title, question, answer - question) == ({TITLE, FOOTER}, {QUESTION, FOOTER}, {"Downhill."})
    assert [len(slide.element.xpath("//p:video")) for slide in deck.slides] == [0, 1, 0, 0]
    picture = Image.open(io.BytesIO(deck.slides[3].shapes[0].image.blob))
    assert has_logo(picture)
    assert len(picture.crop((0, 0, 360, 480)).getcolors()) == 1
    theme = next(link for link in deck.slide_master.part.rels.values() if link.reltype.endswith("theme"))
    assert b'typeface="Ownly"' in theme.target_part.blob


def test_the_page_has_the_cards_the_footer_the_logo_and_the_font(render):
    source = render("deck.html").read_text("utf-8")
    slides = lxml.html.fromstring(source).xpath("//li/figure")
    texts = [{passage.text_content() for passage in slide[1:]} for slide in slides]
    assert (texts[0], texts[3]) == ({TITLE, FOOTER}, {QUESTION, "Downhill.", FOOTER})
    assert all(
        has_logo(Image.open(io.BytesIO(b64decode(slide[0].get("src").split(",")[1])))) for slide in slides
    )
    fonts = (hb.Face(b64decode(font)) for font in re.findall(r"font/ttf;base64,([^)]+)", source))
    assert next(fonts).get_name(hb.OTNameIdPredefined.FONT_FAMILY) == "Ownly"


def test_the_handout_has_each_card_once_as_text(render):
    _, page = pypdfium2.PdfDocument(render("handout.pdf"))
    text = " ".join(page.get_textpage().get_text_range().split())
    assert [text.count(each) for each in (FOOTER, "Downhill.")] == [4, 1]
    assert has_logo(page.render().to_pil())
