// The stream view: the last picture that the room was given, and the clock.

import { watch } from "./watch.js";

const [picture, face, words] = ["picture", "face", "words"].map((id) => document.getElementById(id));

function show(state, changes) {
  if (state.fault) return showNoClock();
  if (changes.picture) Object.assign(picture, { src: `picture?${Date.now()}`, hidden: false });
  face.textContent = state.clock.face;
  words.textContent = state.picture ? state.clock.words : "The match will begin soon.";
  document.body.dataset.phase = state.clock.phase;
}

function showNoClock() {
  face.textContent = words.textContent = "";
}

watch("watch", show, showNoClock);
