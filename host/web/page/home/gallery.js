// The games to pick from.

import { element, fill } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { addressOf, topBar } from "../shared/top-bar.js";
import { ownGame } from "./own-game.js";

export async function showGallery(root) {
  document.title = "New match";
  fill(root, topBar(element("h1", {}, "New match")), element("main.screen", {}, await gallery("Pick a game")));
}

export async function gallery(heading) {
  const { games, saved, faults, folder } = await ask("games");
  const cards = games.map(gameCard);
  const oninput = ({ target }) => {
    for (const card of cards) card.hidden = !card.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  };
  const search = element("input", { type: "search", placeholder: "Search", "aria-label": "Search the games", oninput });
  return element(
    "section",
    {},
    element("div.heading", {}, element("h2", {}, heading), search),
    element("div.chips", { role: "group", "aria-label": "Your saved setups" }, saved.map(savedSetup)),
    faults.map((fault) => element("p.fault.prose", {}, fault)),
    element("ul.games", {}, cards),
    ownGame(folder),
  );
}

function gameCard(game) {
  const picture = element("img", { src: `game/${game.id}/example`, alt: "", loading: "lazy" });
  const credit = game.is_starter ? "A starter script" : game.designer && `by ${game.designer}`;
  const designer = credit && element("small", {}, credit);
  const about = element("div", {}, element("h3", {}, game.title), designer, element("p", {}, game.summary));
  return element("li", {}, element("a.panel", { href: addressOf("new", game.id) }, picture, about));
}

const savedSetup = ({ game, name }) => element("a.button", { href: addressOf("new", game, "saved", name) }, name);
