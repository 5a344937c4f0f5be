// The clock, who is awaited, the tab's title and the bell.

import { button, element, fill, paragraphs } from "../shared/dom.js";

const RINGS_AFTER = { holding: ["preparing", "running", "up"], preparing: ["running", "up"], running: ["up"] };
let audio;

// A browser plays no sound until the page has been touched.
for (const name of ["pointerdown", "keydown"])
  addEventListener(name, () => (audio ??= new AudioContext()), { once: true });

function ring(times) {
  for (let stroke = 0; audio && stroke < times; stroke++) {
    const [tone, volume, at] = [
      new OscillatorNode(audio, { frequency: 880 }),
      new GainNode(audio),
      audio.currentTime + stroke * 0.3,
    ];
    volume.gain.setValueAtTime(0.3, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.28);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.3);
  }
}

export function clockPanel(match) {
  const face = element("div.face", { role: "timer" });
  const words = element("small");
  const awaited = element("div.awaited", { "aria-live": "polite" });
  const until = element("div.until");
  const tools = element("div.clock-tools");
  const root = element(
    "section.panel.clock",
    { "aria-label": "The clock" },
    element("div.dial", {}, face, words),
    awaited,
    tools,
    until,
  );
  let [phase, message] = [];

  function buttonsFor(clock) {
    const command = (label, word, key = word) =>
      button(".quiet", { "data-key": key }, () => match.enter(`/clock ${word}`), label);
    const isPreparing = ["holding", "preparing"].includes(clock.phase);
    if (clock.phase === "paused") return command("Resume", "resume", "pause");
    return [
      clock.face && clock.phase !== "stopped" && command("Pause", "pause"),
      isPreparing && command("Both ready", "ready"),
    ];
  }

  function update(state, changes) {
    const { clock, inbox } = state;
    if (RINGS_AFTER[phase]?.includes(clock.phase) && !("entry" in changes)) ring(3);
    else if (inbox && inbox.id !== message) ring(1);
    if (clock.phase !== phase || "over" in changes) fill(tools, !state.result && buttonsFor(clock));
    [phase, message] = [clock.phase, inbox?.id];
    root.dataset.phase = state.result ? "over" : phase;
    fill(face, clock.face).classList.toggle("long", clock.face.includes("h"));
    fill(words, clock.words);
    fill(until, paragraphs(clock.each.length > 0 ? clock.each : clock.until ? [`Until ${clock.until}`] : []));
    if (changes.awaited || "result" in changes)
      fill(
        awaited,
        (state.result ? [state.result] : state.awaited).map((each) => element("p", {}, each)),
      );
    const time = phase === "up" ? "TIME IS UP" : phase !== "stopped" && clock.face;
    document.title = [inbox && `(${inbox.count})`, time, state.result ?? state.awaited[0], state.title]
      .filter(Boolean)
      .join(" · ");
  }

  return { root, update };
}
