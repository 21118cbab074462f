const wordsOf = (slide) => slide.querySelector(".notes").textContent;

// A second window with the picture, its words, the next slide and a clock. It is filled from this page;
// reveal.js's own would load the whole deck twice more.
class SpeakerView {
  #window;
  #screen;

  constructor(popup) {
    this.#window = popup;
    const page = popup.document;
    page.head.replaceChildren(document.querySelector("style").cloneNode(true));
    page.body.replaceChildren(document.getElementById("speaker").content.cloneNode(true));
    page.documentElement.lang = document.documentElement.lang;
    page.title = document.title;
    page.onkeydown = (event) => this.#steer(event);
    this.#screen = new SlideScreen(this.#find(".screen"), { muted: true });
    this.#startClock();
    addEventListener("pagehide", () => popup.close());
  }

  get closed() {
    return this.#window.closed;
  }

  focus() {
    this.#window.focus();
  }

  show(slides, index, { play }) {
    if (this.closed) return;
    const [slide, next] = slides.slice(index);
    this.#screen.show(slide, { play });
    this.#find("h1").textContent = slide.querySelector("h2").textContent;
    this.#find(".words").textContent = wordsOf(slide);
    this.#find(".place").textContent = `${index + 1} / ${slides.length}`;
    this.#find(".next").hidden = !next;
    if (!next) return;
    this.#find(".next img").src = posterOf(next);
    this.#find(".next p").textContent = wordsOf(next);
  }

  #find(selector) {
    return this.#window.document.querySelector(`.speaker ${selector}`);
  }

  #steer(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!document.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }

  // A click on the clock sets it back to zero.
  #startClock() {
    const clock = this.#find(".clock");
    let start;
    const tick = () => (clock.textContent = new Date(Date.now() - start).toISOString().slice(11, 19));
    clock.onclick = () => {
      start = Date.now();
      tick();
    };
    clock.onclick();
    this.#window.setInterval(tick, 250);
  }
}
