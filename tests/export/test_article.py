import random
import string
from urllib.parse import unquote

import pytest
from lxml import html
from markdown_it import MarkdownIt
from sample_deck import AWKWARD, AWKWARD_SHOWN

from fitreel.export.pictures.article import Figure, write_article


def rendered(folder, title, figures, credit):
    write_article(folder / "page.md", title, figures, credit)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return html.fromstring(markdown.render((folder / "page.md").read_text(encoding="utf-8")))


def assert_shown(folder, typed, shown):
    page = rendered(folder, typed, [Figure(typed, typed, typed, "a.gif", "a.mp4", "a.png")], typed)
    tags = [element.tag for element in page.iterdescendants() if element.tag != "br"]
    assert tags == ["h1", "h2", "p", "img", "p", "p", "a", "a", "hr", "p"]
    for line_break in page.iter("br"):
        line_break.text = "\n"
    assert {page[index].text_content() for index in (0, 1, 3, -1)} == {shown}
    assert page.find(".//img").get("alt") == shown.replace("\n", " ")


def test_each_scene_has_its_gif_caption_and_links(tmp_path):
    figures = [
        Figure("Road", "The cost is 0.8.", "Four houses", "road.gif", "road.mp4", "road.png"),
        Figure("Radio", "", "A dial", "my radio (1).gif", "my radio (1).mp4", "#2.png"),
    ]
    page = rendered(tmp_path, "A lesson", figures, "")
    assert page.xpath("//h1/text() | //h2/text() | //img/@alt") == [
        *("A lesson", "Road", "Four houses", "Radio", "A dial")
    ]
    assert [unquote(link) for link in page.xpath("//@src | //@href")] == [
        name for figure in figures for name in (figure.picture, figure.video, figure.still)
    ]
    assert "\nThe cost is 0.8.\n" in (tmp_path / "page.md").read_text(encoding="utf-8")


def test_text_stays_text(tmp_path):
    assert_shown(tmp_path, AWKWARD, AWKWARD_SHOWN)


@pytest.mark.parametrize(
    "text", ["1. one", "12) twelve", "- dash", "---", "    code", "a\n\nb\n===", "end #"]
)
def test_text_starts_no_block(tmp_path, text):
    assert_shown(tmp_path, text, text)


def test_any_punctuation_reads_back(tmp_path):
    generator = random.Random(1)
    for _ in range(150):
        text = "".join(generator.choices(string.punctuation + "ab1   ", k=generator.randint(3, 12)))
        assert_shown(tmp_path, text, text)


def test_nothing_is_left_for_a_sites_maths_or_templates(tmp_path):
    write_article(tmp_path / "page.md", r"$x$ \(y\) {{ a }} {% b %} :smile:", [], "")
    assert not set((tmp_path / "page.md").read_text(encoding="utf-8")) & set("$\\{}")
