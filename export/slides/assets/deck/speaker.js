// The speaker's window is this same file, opened again. The two tell each other where the talk is.
const SPEAKER = "/speaker"; // ends that window's address
const CALLING = 400; // milliseconds

class Link {
  #show;
  #other;

  constructor(show) {
    this.#show = show;
    show.addEventListener("steered", () => this.#send({ state: show.state }));
  }

  openSpeakerView() {
    if (this.#other && !this.#other.closed) return this.#other.focus();
    const address = new URL(`#${this.#show.state.index + 1}${SPEAKER}`, location.href);
    open(address, location.pathname + SPEAKER, "width=1180,height=740");
  }

  // A page that is reloaded forgets the windows that it opened, but a window never forgets its opener.
  // So it is the speaker's that calls, and keeps calling.
  callAudience() {
    const caller = Math.random();
    const call = () => this.#send({ caller });
    this.#other = opener;
    this.#listen((source) => source === opener);
    setInterval(call, CALLING);
    call();
  }

  answerSpeaker() {
    let known;
    this.#listen(
      (source) => source?.opener === window,
      ({ data: { caller }, source }) => {
        if (caller === known) return;
        [known, this.#other] = [caller, source];
        this.#send({ state: this.#show.state });
      },
    );
  }

  #listen(isPartner, onCall) {
    addEventListener("message", (event) => {
      const { deck, state } = event.data ?? {};
      if (deck !== location.pathname || !isPartner(event.source)) return;
      if (!state) onCall?.(event);
      else if (state.index in lengths) this.#show.state = state;
    });
  }

  #send(message) {
    this.#other?.postMessage({ deck: location.pathname, ...message }, "*"); // a file has no origin to name
  }
}

async function describeForSpeaker(show) {
  const { index } = show.state;
  const slide = await slideAt(index);
  if (index !== show.state.index) return;
  document.querySelector("header h1").textContent = slide.closest("section").querySelector("h2").textContent;
  const next = index + 1 in lengths && (await slideAt(index + 1));
  if (index !== show.state.index) return;
  byId("next").replaceChildren(...(next ? [copyOf(next, "figure"), copyOf(next, ".words")] : []));
}

// It runs on through a reload, and a click sets it back to zero.
function runClock() {
  const clock = byId("clock");
  const tick = () => {
    const time = new Date(Date.now() - history.state.start).toISOString().slice(11, 19);
    clock.textContent = time.replace(/^00:/, "");
  };
  clock.onclick = () => {
    history.replaceState({ start: Date.now() }, "");
    tick();
  };
  clock.onmousedown = (event) => event.preventDefault();
  if (!history.state) clock.onclick();
  setInterval(tick, 250);
  tick();
}
