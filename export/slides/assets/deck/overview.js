// The list of all slides, to pick one from.
class Overview {
  #element = byId("overview");
  #show;

  constructor(show) {
    this.#show = show;
    this.#element.onclick = ({ target }) => {
      if (!target.matches("button")) return;
      this.toggle();
      show.go(Number(target.value));
    };
  }

  get isOpen() {
    return document.body.classList.contains("overview");
  }

  toggle() {
    if (!document.body.classList.toggle("overview")) return document.activeElement.blur();
    const slide = byId(`slide-${this.#show.state.index}`);
    this.#element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    slide?.setAttribute("aria-current", "true");
    slide?.querySelector("button").focus({ preventScroll: true });
    slide?.scrollIntoView({ block: "center" });
  }

  // Moves the focus, and says whether the key was one that does.
  steer(key) {
    const buttons = [...this.#element.querySelectorAll("button")];
    const at = Math.max(buttons.indexOf(document.activeElement), 0);
    const moves = {
      ArrowLeft: () => buttons[at - 1],
      ArrowRight: () => buttons[at + 1],
      ArrowUp: () => nearestInNextRow(buttons.slice(0, at + 1).reverse()),
      ArrowDown: () => nearestInNextRow(buttons.slice(at)),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    };
    const next = moves[key]?.();
    next?.focus({ preventScroll: true });
    next?.parentElement.scrollIntoView({ block: "nearest" });
    return key in moves;
  }
}

function nearestInNextRow([from, ...others]) {
  const box = (each) => each.parentElement.getBoundingClientRect();
  const beyond = others.filter((each) => box(each).top !== box(from).top);
  const distance = (each) => Math.abs(box(each).left - box(from).left);
  return beyond.filter((each) => box(each).top === box(beyond[0]).top).sort((a, b) => distance(a) - distance(b))[0];
}
