// Shows the screen that the address names: #SCREEN/SUBJECT.

import { showGallery } from "./home/gallery.js";
import { showHome } from "./home/home.js";
import { showMatch } from "./match/match.js";
import { showNewMatch } from "./setup/new-match.js";
import { fill } from "./shared/dom.js";
import { showError } from "./shared/server.js";
import { topBar } from "./shared/top-bar.js";

// Each is given an element to fill, the subject if there is one, and a signal that is aborted when the host leaves.
const SCREENS = {
  season: showHome,
  games: showGallery,
  new: showNewMatch,
  match: showMatch,
};
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  showError(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [name, subject] = location.hash.slice(1).split("/");
  const root = fill(Object.assign(document.createElement("div"), { id: "screen" }), topBar());
  document.getElementById("screen").replaceWith(root);
  const show = Object.hasOwn(SCREENS, name) ? SCREENS[name] : showHome;
  show(root, subject && decodeURIComponent(subject), leaving.signal);
}

addEventListener("unhandledrejection", ({ reason }) => showError(reason.message));
document.getElementById("error").addEventListener("click", () => showError(null));
addEventListener("hashchange", route);
route();
