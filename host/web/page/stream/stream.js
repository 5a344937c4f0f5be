// The stream view: the last picture that the room was given, and the clock.

import { watch } from "../shared/watch.js";

const [picture, face, words] = ["picture", "face", "words"].map((id) => document.getElementById(id));

function show(state, changes) {
  if (state.fault) return showNoClock();
  if (changes.picture) Object.assign(picture, { src: `picture?${Date.now()}`, hidden: false });
  face.textContent = state.clock.face;
  const { clock } = state;
  const told = clock.each.length > 0 ? clock.each.join("\n") : clock.words + (clock.until && `, until ${clock.until}`);
  words.textContent = state.picture ? told : "The match will begin soon.";
  document.body.dataset.phase = state.clock.phase;
}

function showNoClock() {
  face.textContent = words.textContent = "";
}

watch("watch", show, showNoClock);
