// The computer plays both seats, and its report is shown in a frame.

import { button, draft, element, fill, labelled, select } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { topBar } from "../shared/top-bar.js";
import { chosenGame, copyText, forTheAssistant } from "./chosen-game.js";

const LOOK_EVERY = 300;
const PLAYERS = { random: "Random: quick", search: "Searching: slower, and says more" };

export async function showPlaytest(root, game, signal, [from] = []) {
  const { chosen, back } = chosenGame(game, from);
  const keptAs = `playtest${location.hash}`;
  const title = element("h1", {}, "Playtest");
  const players = select(PLAYERS, draft.load(keptAs).players);
  const matches = element("input", { type: "number", min: 1, max: 100000, placeholder: "the usual" });
  const outcome = element("div.tools", { role: "status" });
  const report = element("div.report");
  let latest = null;

  const stop = () => latest && ask(`playtest/${latest}/stop`, {});

  async function start(event) {
    event?.preventDefault();
    latest = null;
    fill(report);
    fill(outcome, "Starting…");
    const wanted = { ...chosen, players: players.value, matches: matches.value ? Number(matches.value) : null };
    const started = await ask("playtest", wanted).finally(() => fill(outcome));
    if (signal.aborted) return ask(`playtest/${started.key}/stop`, {});
    draft.save(keptAs, { key: started.key, players: players.value });
    await follow(started);
  }

  async function follow(first) {
    const { key } = first;
    latest = key;
    document.title = title.textContent = `Playtest: ${first.title}`;
    players.options[1].disabled = !first.can_search;
    if (!first.can_search) players.options[1].textContent = "Searching: not in a game with secrets or chance";
    const bar = element("progress", { "aria-label": "Matches played" });
    const count = element("span");
    fill(outcome, bar, count, button("", {}, stop, "Stop, and report"));
    let found = first;
    while (!found.is_done && !found.failure) {
      if (found.wanted && found.played) Object.assign(bar, { max: found.wanted, value: found.played });
      const of = found.wanted ? ` of ${found.wanted.toLocaleString("en")}` : "";
      const isDrawing = found.wanted && found.played === found.wanted;
      fill(count, isDrawing ? "Writing the report…" : `${found.played.toLocaleString("en")}${of} matches played`);
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
      if (latest !== key || signal.aborted) return;
      found = await ask(`playtest/${key}`);
    }
    if (latest === key) showReport(found);
  }

  function showReport({ key, failure, findings }) {
    if (failure) return fill(outcome, element("p.fault", {}, failure));
    const copied = element("span");
    const copy = async () => (await copyText(forTheAssistant(findings))) && fill(copied, "Copied.");
    fill(
      outcome,
      button("", {}, () => download(`playtest/${key}/file`), "Save the report"),
      findings.length > 0 && button("", {}, copy, "Copy its findings for your assistant"),
      copied,
    );
    fill(report, element("iframe", { src: `playtest/${key}/report`, title: "The report", sandbox: "" }));
  }

  signal.addEventListener("abort", () => {
    draft.drop(keptAs);
    stop();
  });
  const controls = element(
    "form.controls",
    { onsubmit: start },
    labelled("Players", players),
    labelled("Matches", matches),
    element("button.primary", {}, "Playtest again"),
    outcome,
  );
  fill(root, topBar(title, back), element("main.playtest", {}, controls, report));
  // A reload finds the playtest as it was.
  const kept = draft.load(keptAs).key;
  const earlier = kept && (await ask(`playtest/${kept}`).catch(() => null));
  await (earlier ? follow(earlier) : start());
}
