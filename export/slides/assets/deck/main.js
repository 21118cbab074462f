const PHONE = "(hover: none) and (max-width: 600px), (hover: none) and (max-height: 600px)";

function start() {
  const isSpeakers = location.hash.endsWith(SPEAKER);
  const modes = document.body.classList;
  const show = new Show(new SlideScreen(byId("screen"), { muted: isSpeakers }));
  const overview = new Overview(show);
  const link = new Link(show);
  const canOpenAgain = !isSpeakers && location.protocol !== "about:"; // in a notebook it has no address
  const showWords = (isWanted) => (button("words").ariaPressed = modes.toggle("worded", isWanted));
  const actions = {
    forward: () => show.step(1),
    back: () => show.step(-1),
    first: () => show.go(0),
    last: () => show.go(Infinity),
    pause: () => show.pause(),
    rewind: () => show.skip(-1),
    wind: () => show.skip(1),
    replay: () => show.replay(),
    blank: () => show.blank(),
    words: () => showWords(!modes.contains("worded")),
    overview: () => overview.toggle(),
    speaker: () => canOpenAgain && link.openSpeakerView(),
    fullScreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  };

  let described;
  async function describe() {
    const { index, blank } = show.state;
    modes.toggle("blank", blank);
    if (index === described) return;
    described = index;
    if (isSpeakers) describeForSpeaker(show);
    const address = new URL(location.href);
    address.hash = `${index + 1}${isSpeakers ? SPEAKER : ""}`;
    history.replaceState(history.state, "", address);
    const slide = await slideAt(index);
    if (index === described) byId("words").textContent = slide.querySelector(".words").textContent;
  }

  const followAddress = () => show.go((location.hash.match(/\d+/)?.[0] ?? 1) - 1);
  show.addEventListener("change", describe);
  addEventListener("hashchange", followAddress);
  followAddress();

  modes.add(isSpeakers ? "speaker" : "audience");
  byId("stage").hidden = false;
  button("speaker").hidden = !canOpenAgain;
  showWords(matchMedia(PHONE).matches);
  runToolbar(show, actions);
  listenToKeys(show, overview, actions);
  listenToPointers(show);
  if (!isSpeakers) return link.answerSpeaker();
  show.scrub(Infinity); // until it hears where the audience is
  link.callAudience();
  runClock();
}

start();
