// The games to pick from.

import { button, element, fill } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { addressOf, topBar } from "../shared/top-bar.js";

export async function showGallery(root) {
  document.title = "New match";
  fill(root, topBar(element("h1", {}, "New match")), element("main.screen", {}, await gallery("Pick a game")));
}

export async function gallery(heading) {
  const { games, saved, faults } = await ask("games");
  const cards = games.map(gameCard);
  const oninput = ({ target }) => {
    for (const card of cards)
      card.hidden = !card.firstChild.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  };
  const search = element("input", { type: "search", placeholder: "Search", "aria-label": "Search the games", oninput });
  const workshop = element("a.button", { href: "#workshop" }, "Make your own game");
  return element(
    "section",
    {},
    element("div.heading", {}, element("h2", {}, heading), element("div.tools", {}, workshop, search)),
    element("div.chips", { role: "group", "aria-label": "Your saved setups" }, saved.map(savedSetup)),
    faults.map((fault) => element("p.fault.prose", {}, fault)),
    element("ul.games", {}, cards),
  );
}

function gameCard(game) {
  const picture = element("img", { src: `game/${game.id}/example`, alt: "", loading: "lazy" });
  const credit = game.is_starter ? "A starter script" : game.designer && `by ${game.designer}`;
  const designer = credit && element("small", {}, credit);
  const about = element("div", {}, element("h3", {}, game.title), designer, element("p", {}, game.summary));
  const goTo = (screen, words) => button(".chip", {}, () => (location.hash = addressOf(screen, game.id)), words);
  return element(
    "li.panel",
    {},
    element("a", { href: addressOf("new", game.id) }, picture, about),
    element(
      "footer.tools",
      {},
      goTo("practise", "Practise"),
      goTo("playtest", "Playtest"),
      game.is_script && goTo("workshop", "Edit"),
    ),
  );
}

const savedSetup = ({ game, name }) => element("a.button", { href: addressOf("new", game, "saved", name) }, name);
