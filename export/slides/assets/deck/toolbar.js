const LINGER = 2500; // milliseconds for which the toolbar outstays the pointer

const button = (name) => byId("toolbar").querySelector(`[name="${name}"]`);

function runToolbar(show, actions) {
  const scrubber = byId("scrubber");
  let frame;

  function draw() {
    const { index, time, playing, blank } = show.state;
    const length = lengths[index];
    byId("place").textContent = `${index + 1} / ${lengths.length}`;
    button("pause").value = time === Infinity ? "ended" : playing && !blank ? "playing" : "paused";
    button("pause").disabled = scrubber.disabled = !length;
    button("blank").ariaPressed = blank;
    scrubber.max = length;
    scrubber.value = Math.min(time, length);
    scrubber.style.setProperty("--played", length && scrubber.value / length);
    cancelAnimationFrame(frame);
    if (playing && !blank && toolbarShows()) frame = requestAnimationFrame(draw);
  }

  for (const each of byId("toolbar").querySelectorAll("button")) {
    each.onclick = () => actions[each.name]();
    each.onmousedown = (event) => event.preventDefault(); // with the focus, it would take Space from a clicker
  }
  scrubber.oninput = () => show.scrub(scrubber.valueAsNumber);
  scrubber.onpointerup = () => setTimeout(() => scrubber.blur());
  button("fullScreen").hidden = !document.fullscreenEnabled;
  show.addEventListener("change", draw);
  byId("toolbar").addEventListener("focusin", draw);
  wakeWhilePointing(draw);
}

const toolbarShows = () => document.body.matches(".awake, .speaker, :has(#toolbar:is(:hover, :focus-within))");

function wakeWhilePointing(onWaking) {
  let timer;
  const wake = () => {
    document.body.classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("awake"), LINGER);
    onWaking();
  };
  // A tap wakes it only once it is over, or the same tap would press whatever appears under the finger.
  byId("stage").addEventListener("click", wake);
  addEventListener("input", wake);
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && wake());
  wake();
}
