// Shows the screen that the address names: #SCREEN/SUBJECT.

import { showGallery } from "./home/gallery.js";
import { showHome } from "./home/home.js";
import { showMatch } from "./match/match.js";
import { showDiscord } from "./season/discord.js";
import { showLook } from "./season/look.js";
import { showPeople } from "./season/people.js";
import { showNewMatch } from "./setup/new-match.js";
import { fill } from "./shared/dom.js";
import { Refusal, showError } from "./shared/server.js";
import { topBar } from "./shared/top-bar.js";
import { showPlaytest } from "./trying/playtest.js";
import { showPractice } from "./trying/practice.js";
import { showWorkshop } from "./trying/workshop.js";

// Each is given an element to fill, the subject, a signal that is aborted when the host leaves, and any further parts.
const SCREENS = {
  season: showHome,
  games: showGallery,
  new: showNewMatch,
  match: showMatch,
  people: showPeople,
  look: showLook,
  discord: showDiscord,
  practise: showPractice,
  playtest: showPlaytest,
  workshop: showWorkshop,
};
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  showError(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // Pictures that are still to come, such as the gallery's, would hold up the next screen.
  for (const image of document.querySelectorAll("#screen img")) image.removeAttribute("src");
  const [name, subject, ...more] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const root = fill(Object.assign(document.createElement("div"), { id: "screen" }), topBar());
  document.getElementById("screen").replaceWith(root);
  const show = Object.hasOwn(SCREENS, name) ? SCREENS[name] : showHome;
  show(root, subject, leaving.signal, more);
}

addEventListener("unhandledrejection", (event) => {
  showError(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});
document.getElementById("error").addEventListener("click", () => showError(null));
addEventListener("hashchange", route);
route();
