const KEY = { f: 70, r: 82, s: 83, f5: 116 };
const slides = [...document.querySelectorAll("[data-clip]")];
const stage = new SlideScreen(document.querySelector(".reveal > .screen"), { muted: false });
let speaker;
let shown = -1;

const current = () => slides.indexOf(Reveal.getCurrentSlide());

function show({ play }) {
  if (Reveal.isOverview()) return;
  shown = current();
  stage.show(slides[shown], { play });
  speaker?.show(slides, shown, { play });
}

// Going forward plays a beat; going back shows how it ended.
const follow = () => show({ play: current() > shown });

function openSpeakerView() {
  if (speaker && !speaker.closed) return speaker.focus();
  const popup = window.open("", "_blank", "width=1100,height=720");
  if (!popup) return; // blocked, which the browser says itself
  speaker = new SpeakerView(popup);
  speaker.show(slides, current(), { play: false });
}

function showKeysWhilePointing() {
  const keys = document.querySelector(".keys");
  let timer;
  const wake = () => {
    keys.classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => keys.classList.remove("awake"), 2500);
  };
  addEventListener("pointermove", wake);
  addEventListener("pointerdown", wake);
  for (const button of keys.children) {
    button.onclick = () => Reveal.triggerKey(Number(button.dataset.key));
    button.onmousedown = (event) => event.preventDefault(); // a focused button would keep the bar in view
  }
  wake();
}

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  controls: false,
  help: false, // it is in English only
  hash: true,
  hashOneBasedIndex: true,
  navigationMode: "linear",
  postMessage: false,
  scrollActivationWidth: null,
  transition: "none",
  keyboard: {
    [KEY.r]: () => show({ play: true }),
    [KEY.s]: openSpeakerView,
    [KEY.f5]: () => Reveal.triggerKey(KEY.f), // a clicker's "start" button, which would reload the page
  },
}).then(() => {
  Reveal.on("slidechanged", follow);
  Reveal.on("overviewshown", () => stage.clear());
  Reveal.on("overviewhidden", follow);
  follow();
  showKeysWhilePointing();
});
