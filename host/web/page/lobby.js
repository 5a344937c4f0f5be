// The first screen: the archive's matches, the gallery of games, and the standings.

import { button, element, fill, select } from "./dom.js";
import { openExport } from "./publish.js";
import { ask, showError } from "./server.js";

const DUE_REFRESH_MS = 5000;

export function topBar(...children) {
  const mark = element("img", { src: "icon.svg", alt: "", width: 26, height: 26 });
  return element(
    "header.top",
    {},
    element("a.brand", { href: "#", "aria-label": "dmhost: all matches" }, mark, element("span", {}, "dmhost")),
    ...children,
  );
}

export async function showLobby(root, subject, signal) {
  document.title = "dmhost";
  const season = decodeURIComponent(subject);
  const archive = await ask(`archive?season=${encodeURIComponent(season)}`);
  const inPlay = archive.matches.filter((match) => !match.over && !match.void);
  const finished = archive.matches.filter((match) => !inPlay.includes(match));
  const onchange = (event) => (location.hash = `season/${encodeURIComponent(event.target.value)}`);
  const seasons = Object.fromEntries([["", "All seasons"], ...archive.seasons.map((name) => [name, name])]);
  const players = [...new Set(archive.matches.flatMap((match) => [match.dmo, match.ec]))];
  showError(archive.warnings.join("\n"));
  fill(
    root,
    topBar(
      element("span.spacer"),
      archive.seasons.length > 0 && select(seasons, season, { onchange, "aria-label": "Season" }),
      archive.matches.length > 0 && button("", {}, () => openExport({ season }, players), "Export all"),
    ),
    element(
      "main.lobby",
      {},
      section("In play", inPlay.length > 0 && element("ul.matches", {}, inPlay.map(matchRow))),
      section(
        archive.matches.length ? "Start a match" : "Pick a game to start your first match",
        element("ul.games", {}, archive.games.map(gameCard)),
      ),
      section("The season", archive.season && [element("p", {}, archive.season.result), table(archive.season.table)]),
      section("Standings", archive.standings.length > 0 && element("div.tables", {}, archive.standings.map(table))),
      section("Finished", finished.length > 0 && element("ul.matches", {}, finished.map(matchRow))),
      archive.more && element("p.muted", {}, "These are the latest matches. Pick a season to see older ones."),
    ),
  );
  showWhoIsDue(root, archive.due);
  if (signal.aborted || inPlay.length === 0) return;
  const timer = setInterval(async () => showWhoIsDue(root, await ask("archive/due")), DUE_REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function showWhoIsDue(root, due) {
  const line = ({ text, phase }) => element("p", { "data-phase": phase }, text);
  for (const place of root.querySelectorAll("[data-due]")) fill(place, (due[place.dataset.due] ?? []).map(line));
}

const section = (title, content) => content && element("section", {}, element("h2", {}, title), content);

function matchRow(match) {
  const about = [match.title, match.game, match.season, match.date].filter(Boolean).join(" · ");
  const who = element(
    "div",
    {},
    element("strong", {}, `${match.dmo} against ${match.ec}`),
    element("small", {}, about),
    element("div.due", { "data-due": match.id }),
  );
  const result = element(match.over ? "span.tag" : "span.tag.live", {}, match.result);
  return element("li", {}, element("a.panel", { href: `#match/${match.id}` }, who, result));
}

function gameCard(game) {
  const picture = element("img", { src: `game/${game.id}/example`, alt: "", loading: "lazy" });
  const designer = game.designer && element("small", {}, `by ${game.designer}`);
  const about = element("div", {}, element("h3", {}, game.title), designer, element("p", {}, game.summary));
  return element("li", {}, element("a.panel", { href: `#new/${game.id}` }, picture, about));
}

function table([header, rows]) {
  const head = element(
    "tr",
    {},
    header.map((words) => element("th", { scope: "col" }, words)),
  );
  const body = rows.map((row) =>
    element(
      "tr",
      {},
      row.map((cell) => element("td", {}, cell)),
    ),
  );
  return element("div.panel", {}, element("table", {}, element("thead", {}, head), element("tbody", {}, body)));
}
