const posterOf = (slide) => slide.querySelector("img").src;

// Shows one slide at a time. What is showing stays until its successor can be drawn, so no gap or wrong
// frame comes between them. Only the clip in use is ever loaded.
class SlideScreen {
  #element;
  #muted;
  #turn = 0;

  constructor(element, { muted }) {
    this.#element = element;
    this.#muted = muted;
  }

  async show(slide, { play }) {
    const turn = ++this.#turn;
    // A browser that cannot decode the clip still gets the finished picture.
    const layer = await (play ? this.#clip(slide).catch(() => this.#poster(slide)) : this.#poster(slide));
    if (turn !== this.#turn) return this.#discard(layer);
    // A new video is clear for an instant, so the layer before it stays beneath.
    [...this.#element.children].slice(0, -1).forEach((old) => this.#discard(old));
    this.#element.lastChild?.pause?.();
    this.#element.append(layer);
    if (layer.play) this.#play(layer);
  }

  clear() {
    this.#turn++;
    [...this.#element.children].forEach((layer) => this.#discard(layer));
  }

  async #poster(slide) {
    const image = this.#element.ownerDocument.createElement("img");
    image.src = posterOf(slide);
    await image.decode();
    return image;
  }

  async #clip(slide) {
    const video = this.#element.ownerDocument.createElement("video");
    video.muted = this.#muted;
    video.playsInline = true;
    video.preload = "auto";
    video.src = URL.createObjectURL(await (await fetch(slide.dataset.clip)).blob());
    await new Promise((resolve, reject) => {
      video.onloadeddata = resolve;
      video.onerror = reject;
      video.load();
    });
    return video;
  }

  #play(video) {
    video.play().catch((error) => {
      // Browsers allow no sound before the first key or click.
      if (error.name !== "NotAllowedError" || video.muted) return;
      video.muted = true;
      this.#play(video);
    });
  }

  #discard(layer) {
    layer.remove();
    URL.revokeObjectURL(layer.src);
    layer.removeAttribute("src");
    layer.load?.(); // frees a video's decoder
  }
}
