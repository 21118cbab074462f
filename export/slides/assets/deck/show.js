// Where the talk is. It says "change" when that changes, and "steered" too if this window changed it.
class Show extends EventTarget {
  #screen;
  #state = { index: -1, playing: false, blank: false };

  constructor(screen) {
    super();
    this.#screen = screen;
    screen.addEventListener("ended", () => this.dispatchEvent(new Event("change")));
  }

  get state() {
    const { index, playing, blank } = this.#state;
    const time = this.#screen.time < lengths[index] ? this.#screen.time : Infinity;
    return { index, time, playing: playing && time < Infinity, blank };
  }

  // A clip that is playing waits while the screen is blank.
  set state(state) {
    this.#state = state;
    this.#screen.show({ ...state, playing: state.playing && !state.blank });
    this.dispatchEvent(new Event("change"));
  }

  // Going forward plays a beat; going back shows how it ended.
  go(wanted) {
    const index = Math.max(0, Math.min(wanted, lengths.length - 1));
    if (index === this.#state.index) return this.#change({ blank: false });
    const playing = index > this.#state.index;
    this.#change({ index, playing, time: playing ? 0 : Infinity, blank: false });
  }

  // From a blank screen, a step only brings the slide back.
  step(by) {
    this.go(this.#state.index + (this.#state.blank ? 0 : by));
  }

  replay() {
    this.#change({ time: 0, playing: true, blank: false });
  }

  pause() {
    const { time, playing, blank } = this.state;
    if (time === Infinity) this.replay();
    else this.#change({ playing: blank || !playing, blank: false });
  }

  scrub(time) {
    this.#change({ time: Math.max(time, 0), playing: false });
  }

  skip(seconds) {
    const { index, time } = this.state;
    this.scrub(Math.min(time, lengths[index]) + seconds);
  }

  blank() {
    this.#change({ blank: !this.#state.blank });
  }

  #change(changes) {
    this.state = { ...this.state, ...changes };
    this.dispatchEvent(new Event("steered"));
  }
}
