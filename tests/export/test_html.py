import io
from base64 import b64decode
from bisect import bisect
from dataclasses import replace
from itertools import groupby

import pytest
from PIL import Image
from playwright.sync_api import expect
from sample_deck import AWKWARD_SHOWN, END, START, awkward, lesson, red, slides_of

from fitreel.export.slides.deck import Section
from fitreel.export.slides.html import write_html

TOLERANCE = 14  # of a colour, between a clip and its poster; frames are 20 apart


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport={"width": 480, "height": 270}, offline=True)


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return lesson(tmp_path_factory.mktemp("clips"))


@pytest.fixture
def present(context, tmp_path):
    """Opens a deck from file://, and fails the test if the page errs or asks for anything outside itself."""
    path = tmp_path / "deck.html"
    page = context.new_page()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def present(deck):
        write_html(path, deck)
        page.goto(path.as_uri())
        return page

    yield present
    for window in context.pages:
        window.close()
    assert {url for url in requests if not url.startswith(("blob:", "data:"))} == {path.as_uri()}
    assert not errors


def meaning(picture):
    """Which slide a screenshot shows and how far it has played, or its colour if it shows none."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    colour = image.getpixel((image.width // 2, image.height // 2))
    for index in range(4):
        if abs(colour[0] - red(index)) <= TOLERANCE and abs(colour[2] - 128) <= TOLERANCE:
            return index, round((colour[1] - START) / (END - START), 1)
    return colour


def rests_on(window, index):
    for _ in range(200):
        if (shown := meaning(window.locator(".screen").screenshot())) == (index, 1):
            return
        window.wait_for_timeout(50)
    pytest.fail(f"the screen shows {shown}, not the end of slide {index}")


def frames_after(page, key, index):
    """The pictures that the browser composes, from a key press until slide `index` has ended."""
    times, frames = [], []
    session = page.context.new_cdp_session(page)

    def record(frame):
        # Chromium encodes frames in parallel, so on a busy machine they arrive out of order.
        place = bisect(times, frame["metadata"]["timestamp"])
        times.insert(place, frame["metadata"]["timestamp"])
        frames.insert(place, meaning(b64decode(frame["data"])))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def wait_until(condition):
        for _ in range(400):
            if condition():
                return
            page.wait_for_timeout(25)
        pytest.fail(f"after {key} the screen showed {frames}")

    session.on("Page.screencastFrame", record)
    session.send("Page.startScreencast", {"format": "png"})
    wait_until(lambda: frames)
    top = page.locator(".screen > :last-child")
    before = top.get_attribute("src")
    page.keyboard.press(key)
    settled = "(layer, before) => layer.src !== before && (layer.ended ?? true)"
    wait_until(lambda: top.evaluate(settled, before))
    rests_on(page, index)  # by screenshot, as a busy recording may miss the last frame
    session.remove_listener("Page.screencastFrame", record)
    session.detach()
    return [frame for frame, _ in groupby([*frames, (index, 1)])]


def assert_plays(page, key, previous, index):
    frames = frames_after(page, key, index)
    assert frames[0] == (previous, 1)
    assert {frame[0] for frame in frames[1:]} <= {index}
    assert frames[1:] == sorted(frames[1:])
    assert page.locator(".screen > :last-child").evaluate("clip => clip.played.start(0)") == 0


def test_forward_back_and_forward_again_show_no_wrong_frame(present, deck):
    page = present(deck)
    rests_on(page, 0)
    assert_plays(page, "ArrowRight", 0, 1)
    assert frames_after(page, "ArrowLeft", 0) == [(1, 1), (0, 1)]
    assert_plays(page, "ArrowRight", 0, 1)
    assert_plays(page, "r", 1, 1)


def test_a_clicker_crosses_scenes_and_a_reload_keeps_the_place(present, deck):
    page = present(deck)
    for key in ["PageDown", "Space", "ArrowDown"]:
        page.keyboard.press(key)
    rests_on(page, 3)
    page.keyboard.press("PageUp")
    rests_on(page, 2)
    page.wait_for_url("**/deck.html#/1/3")
    page.reload()
    rests_on(page, 2)


def test_overview_and_full_screen(present, deck):
    page = present(deck)
    page.keyboard.press("o")
    page.get_by_alt_text("Tune in.").click()
    rests_on(page, 3)
    page.get_by_label("Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    rests_on(page, 3)


def test_the_speakers_view_shows_picture_and_words_and_steers(present, deck):
    page = present(deck)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    rests_on(speaker, 0)
    expect(speaker.locator(".words")).to_have_text("Four houses.")
    page.keyboard.press("ArrowRight")
    speaker.keyboard.press("ArrowRight")
    rests_on(speaker, 2)
    rests_on(page, 2)
    assert speaker.locator("video").last.evaluate("clip => clip.muted && clip.played.length")
    expect(speaker.locator(".words")).to_have_text("One road.")
    expect(speaker.locator(".place")).to_have_text("3 / 4")
    assert meaning(speaker.locator(".next img").screenshot()) == (3, 1)
    speaker.close()
    page.keyboard.press("ArrowRight")
    rests_on(page, 3)


def test_racing_through_a_long_deck_keeps_few_clips_loaded(present, deck):
    *others, last = slides_of(deck)
    page = present(replace(deck, sections=(Section("Long", (*others * 43, last)),)))
    page.evaluate(
        "async () => { for (const _ of slides) await new Promise(go => setTimeout(go, 0, Reveal.next())) }"
    )
    rests_on(page, 3)
    assert page.locator("video").count() <= 2


def test_a_clip_that_cannot_be_played_leaves_its_finished_picture(present, deck):
    slide = slides_of(deck)[0]
    rests_on(present(replace(deck, sections=(Section("Scene", (replace(slide, clip=slide.first),)),))), 0)


def test_text_stays_text(present, tmp_path):
    page = present(awkward(tmp_path))
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    assert {
        page.locator("head title").text_content(),
        page.locator("h2").text_content(),
        page.locator(".slides img").get_attribute("alt"),
        speaker.locator("h1").inner_text(),
        speaker.locator(".words").inner_text(),
    } == {AWKWARD_SHOWN}
    assert not any(window.evaluate("'ran' in window") for window in (page, speaker))
