// Keys, clickers, the mouse and fingers.
const KEYS = {
  forward: ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter", "n"],
  back: ["ArrowLeft", "ArrowUp", "PageUp", "Backspace", "p"],
  first: ["Home"],
  last: ["End"],
  pause: ["k", "MediaPlayPause"],
  rewind: ["j"],
  wind: ["l"],
  replay: ["r"],
  blank: ["b", "."],
  words: ["c"],
  overview: ["o", "Escape"],
  speaker: ["s"],
  fullScreen: ["f", "F5"], // F5 is a clicker's "start" button, which would reload the page
};
const TYPING_PAUSE = 3000; // milliseconds after which a half-typed number is forgotten
const SWIPE = 40; // pixels

function actionOf({ key, code, shiftKey }) {
  if (key === " " && shiftKey) return "back";
  // A keyboard of another alphabet has the letters' places.
  const name = /^[^\0-~]$/.test(key) ? code.replace("Key", "") : key;
  return Object.keys(KEYS).find((action) => KEYS[action].includes(name.length > 1 ? name : name.toLowerCase()));
}

function listenToKeys(show, overview, actions) {
  const typed = byId("typed");
  let timer;

  function typeNumber(key) {
    const number = typed.value;
    if (key === "Shift") return false; // some keyboards need it for digits
    typed.value = /^\d$/.test(key) ? number + key : key === "Backspace" ? number.slice(0, -1) : "";
    clearTimeout(timer);
    timer = setTimeout(() => (typed.value = ""), TYPING_PAUSE);
    if (number && key === "Enter") show.go(number - 1);
    return typed.value || (number && ["Enter", "Backspace", "Escape"].includes(key));
  }

  function steer(event) {
    const { key, target } = event;
    const action = actionOf(event);
    if (overview.isOpen && !["overview", "fullScreen"].includes(action)) return overview.steer(key);
    if (typeNumber(key)) return true;
    if (target.matches("button") && [" ", "Enter"].includes(key)) return false;
    if (target.matches("input") && /^(Arrow|Home|End)/.test(key)) return false;
    actions[action]?.();
    return action;
  }

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && steer(event)) event.preventDefault();
  });
}

// A click goes forward and a swipe either way. A tap is left to bring up the toolbar.
function listenToPointers(show) {
  for (const area of [byId("screen"), byId("words")]) {
    let start;
    area.onpointerdown = (event) => (start = event.isPrimary && event.button === 0 && event);
    area.onpointerup = (event) => {
      if (!start) return;
      const [across, down] = [event.x - start.x, event.y - start.y];
      start = undefined;
      if (event.pointerType === "mouse") {
        if (area.id === "screen" && Math.hypot(across, down) < 5) show.step(1);
      } else if (Math.abs(across) > Math.max(SWIPE, Math.abs(down)) && visualViewport.scale < 1.05) {
        show.step(-Math.sign(across));
      }
    };
  }
}
