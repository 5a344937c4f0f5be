// The first screen: the matches in play, and then the season.

import { restore } from "../shared/backups.js";
import { button, element, fill, paragraphs, select, table } from "../shared/dom.js";
import { acceptsDrops } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { addressOf, menu, topBar } from "../shared/top-bar.js";
import { gallery } from "./gallery.js";
import { archiveMenu, seasonActions } from "./menu.js";

const DUE_REFRESH_MS = 5000;

// Without a season it shows the latest, and with an empty one, every match.
export async function showHome(root, season, signal) {
  document.title = "dmhost";
  const archive = await ask(season === undefined ? "archive" : `archive?season=${encodeURIComponent(season)}`);
  const isEmpty = archive.players.length === 0 && archive.seasons.length === 0;
  const warnings = archive.warnings.length > 0 && element("div.notice.prose.doubt", {}, paragraphs(archive.warnings));
  const sections = isEmpty
    ? [
        element("div.heading", {}, element("h2", {}, "Prepare your season"), actionsFor(archive)),
        await gallery("Pick a game to start your first match"),
      ]
    : [inPlay(archive), theSeason(archive)];
  fill(root, topBar(menu(archiveMenu())), element("main.screen", {}, warnings, sections));
  acceptsDrops(root, restore).classList.add("takes-drops");
  showWhoIsDue(root, archive.due);
  if (signal.aborted || archive.in_play.length === 0) return;
  const timer = setInterval(async () => showWhoIsDue(root, await ask("archive/due")), DUE_REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function inPlay(archive) {
  const start = element("a.button.primary", { href: "#games" }, "Start a match");
  const rows = archive.in_play.map(matchInPlay);
  return element(
    "section",
    {},
    element("div.heading", {}, element("h2", {}, "In play"), start),
    rows.length ? element("ul.matches", {}, rows) : element("p.muted", {}, "No match is in play."),
  );
}

function matchInPlay(match) {
  const names = element("strong", {}, `${match.dmo} against ${match.ec}`);
  const due = element("div.due", { "data-due": match.id });
  const link = element("a.panel", { href: `#match/${match.id}` }, names, element("small", {}, match.about), due);
  return element("li", {}, link);
}

function showWhoIsDue(root, due) {
  const line = ({ text, phase }) => element("p", { "data-phase": phase }, text);
  for (const place of root.querySelectorAll("[data-due]")) fill(place, (due[place.dataset.due] ?? []).map(line));
}

function actionsFor(archive) {
  const action = ([label, act]) =>
    act && (typeof act === "string" ? element("a.button", { href: act }, label) : button("", {}, act, label));
  return element("div.tools", {}, Object.entries(seasonActions(archive)).map(action));
}

function theSeason(archive) {
  const onchange = (event) => (location.hash = addressOf("season", event.target.value));
  const seasons = new Map([...archive.seasons.map(({ name, title }) => [name, title]), ["", "All matches"]]);
  const choice = select(seasons, archive.season?.name ?? "", { onchange, "aria-label": "Season" });
  return element(
    "section.season",
    {},
    element("div.heading", {}, archive.seasons.length ? choice : element("h2", {}, "Results"), actionsFor(archive)),
    archive.season && element("p", {}, archive.season.result),
    archive.results.length > 0 && element("ul.results.panel", {}, archive.results.map(result)),
    archive.more && element("p.muted", {}, "These are the latest matches. Pick a season to see older ones."),
    element(
      "div.tables",
      {},
      archive.standings.map((each) => element("div.panel", {}, table(each))),
    ),
  );
}

function result(match) {
  const names = element("strong", {}, `${match.dmo} against ${match.ec}`);
  const outcome = element("div.outcome", {}, match.result, match.left && element("small", {}, `${match.left} left`));
  const about = element("div", {}, names, element("small", {}, match.about));
  return element("li", {}, element("a", { href: `#match/${match.id}` }, about, outcome));
}
