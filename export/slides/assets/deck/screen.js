const PATIENCE = 700; // milliseconds that a clip may take before the finished picture stands in for it
const fontsLoaded = Promise.allSettled([...document.fonts].map((font) => font.load()));

// Shows one slide at a time. What is showing stays until its successor can be drawn, so no gap or wrong
// frame comes between them. Only the clip in use is ever loaded.
class SlideScreen extends EventTarget {
  #element;
  #muted;
  #wanted = {};
  #turn = 0;
  #video; // of the wanted slide, once it shows
  #isLoading = false;

  constructor(element, { muted }) {
    super();
    this.#element = element;
    this.#muted = muted;
  }

  // Seconds into the clip, or Infinity at its end.
  get time() {
    if (!this.#video || this.#video.seeking) return this.#wanted.time;
    return this.#video.ended ? Infinity : this.#video.currentTime;
  }

  show({ index, time, playing }) {
    const isNew = index !== this.#wanted.index;
    this.#wanted = { index, time, playing };
    if (isNew) {
      this.#turn++;
      this.#video?.pause();
      this.#video = undefined;
      this.#isLoading = false;
    }
    if (this.#video) this.#steer();
    else if (this.#isLoading) return;
    else if (time < lengths[index]) this.#showClip(index, ++this.#turn);
    else this.#showPoster(index, ++this.#turn).then(() => this.#wait(this.#isLoading));
  }

  async #showPoster(index, turn) {
    this.#wait(true);
    const figure = copyOf(await slideAt(index), "figure");
    await Promise.all([figure.querySelector("img").decode(), fontsLoaded]);
    if (turn === this.#turn && !this.#video) this.#put(figure);
  }

  async #showClip(index, turn) {
    this.#isLoading = true;
    this.#wait(true);
    const timer = setTimeout(() => turn === this.#turn && this.#showPoster(index, turn), PATIENCE);
    const [slide, clip] = await Promise.all([slideAt(index), clipAt(index)]);
    clearTimeout(timer);
    if (turn !== this.#turn) return;
    const video = document.createElement("video");
    const isReady = await this.#load(video, clip.text).then(() => true, () => false);
    if (turn !== this.#turn) return release(video);
    this.#isLoading = false;
    if (!isReady) {
      // A browser that cannot decode the clip still gets the finished picture.
      release(video);
      this.show({ index, time: Infinity, playing: false });
      return this.dispatchEvent(new Event("ended"));
    }
    const figure = copyOf(slide, "figure");
    const poster = figure.querySelector("img");
    video.ariaLabel = poster.alt;
    video.onended = () => this.dispatchEvent(new Event("ended"));
    const still = document.createElement("canvas");
    copyFrame(video, still); // a new video is clear for an instant
    keepCopying(video, still);
    poster.replaceWith(still, video);
    this.#put(figure);
    this.#wait(false);
    this.#video = video;
    this.#steer();
  }

  async #load(video, address) {
    const happens = (event) =>
      new Promise((resolve, reject) => {
        video.addEventListener(event, resolve, { once: true });
        video.onerror = reject;
      });
    video.muted = this.#muted;
    video.playsInline = true;
    video.preload = "auto";
    video.src = URL.createObjectURL(await (await fetch(address)).blob());
    video.load();
    await Promise.all([happens("loadeddata"), fontsLoaded]);
    if (this.#seek(video)) await happens("seeked");
  }

  #seek(video) {
    const time = Math.min(this.#wanted.time, video.duration);
    const isElsewhere = Math.abs(time - video.currentTime) > 0.001;
    if (isElsewhere) video.currentTime = time;
    return isElsewhere;
  }

  #steer() {
    const video = this.#video;
    const { time, playing } = this.#wanted;
    if (!playing) video.pause();
    // One seek at a time, or a scrub would show nothing until it stops.
    video.onseeked = video.seeking ? () => video === this.#video && this.#steer() : null;
    if (video.seeking) return;
    this.#seek(video);
    if (!playing || time >= video.duration) return;
    video.play().catch((error) => {
      // Browsers allow no sound before the first key or click.
      if (error.name !== "NotAllowedError" || video.muted || video !== this.#video) return;
      video.muted = true;
      this.#steer();
    });
  }

  #put(figure) {
    const old = this.#element.querySelector("video");
    this.#element.replaceChildren(figure);
    if (old) release(old);
  }

  #wait(isWaiting) {
    this.#element.ariaBusy = isWaiting;
  }
}

// After two quick seeks Chromium may go on showing the first one's frame, so a paused clip shows a copy.
// A frame can also arrive after "seeked".
function keepCopying(video, canvas) {
  function copy() {
    if (video.paused && video.readyState > 1) copyFrame(video, canvas);
  }
  function atEachFrame() {
    copy();
    video.requestVideoFrameCallback?.(atEachFrame);
  }
  video.addEventListener("seeked", () => {
    copy();
    video.style.opacity = Number(!video.paused);
  });
  video.onplaying = () => (video.style.opacity = 1);
  atEachFrame();
}

function copyFrame(video, canvas) {
  [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
  canvas.getContext("2d").drawImage(video, 0, 0);
}

// Frees its bytes and its decoder.
function release(video) {
  URL.revokeObjectURL(video.src);
  video.removeAttribute("src");
  video.load();
}
