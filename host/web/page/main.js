// Shows the screen that the address names.

import { showLobby } from "./lobby.js";
import { showMatch } from "./match.js";
import { showNewMatch } from "./new-match.js";
import { showError } from "./server.js";

const SCREENS = { match: showMatch, new: showNewMatch };
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  showError(null);
  document.querySelector("dialog")?.close();
  const [name, subject = ""] = location.hash.slice(1).split("/");
  const root = Object.assign(document.createElement("div"), { id: "screen" });
  document.getElementById("screen").replaceWith(root);
  (Object.hasOwn(SCREENS, name) ? SCREENS[name] : showLobby)(root, subject, leaving.signal);
}

addEventListener("unhandledrejection", ({ reason }) => showError(reason.message));
document.getElementById("error").addEventListener("click", () => showError(null));
addEventListener("hashchange", route);
route();
