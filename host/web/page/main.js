// Shows the screen that the address names.

import { showLobby } from "./lobby.js";
import { showMatch } from "./match.js";
import { showNewMatch } from "./new-match.js";
import { showTrouble } from "./server.js";

const SCREENS = { match: showMatch, new: showNewMatch };
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  showTrouble(null);
  document.querySelector("dialog")?.close();
  const [name, subject = ""] = location.hash.slice(1).split("/");
  const root = Object.assign(document.createElement("div"), { id: "screen" });
  document.getElementById("screen").replaceWith(root);
  (Object.hasOwn(SCREENS, name) ? SCREENS[name] : showLobby)(root, subject, leaving.signal);
}

addEventListener("unhandledrejection", ({ reason }) => showTrouble(reason.message));
document.getElementById("trouble").addEventListener("click", () => showTrouble(null));
addEventListener("hashchange", route);
route();
