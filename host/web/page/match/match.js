// A match's screen: it lays out the parts, and keeps them up to date.

import { button, coalesce, element, fill, paragraphs } from "../shared/dom.js";
import { ask, NOT_ANSWERING, showError } from "../shared/server.js";
import { menu, topBar } from "../shared/top-bar.js";
import { watch } from "../shared/watch.js";
import { boardPanel } from "./board.js";
import { clockPanel } from "./clock.js";
import { listenForKeys } from "./keys.js";
import { logPanel } from "./log.js";
import { MEND, mendScript } from "./mending.js";
import { matchMenu } from "./menu.js";
import { messageBox } from "./message-box.js";
import { outboxPanel } from "./outbox.js";
import { overruleButton } from "./overruling.js";
import { rulingsPanel } from "./rulings.js";
import { tableButtons } from "./table-buttons.js";

export function showMatch(root, id, signal) {
  let watching;
  const match = {
    id,
    state: {},
    path: (what) => `match/${id}/${what}`,
    ask: (what, body) => ask(match.path(what), body),
    async change(what, body) {
      try {
        return await match.ask(what, body);
      } finally {
        watching.lookNow();
      }
    },
    enter(text, seen = match.state.entry) {
      scrollTo(0, 0);
      return match.change("line", { text, seen });
    },
    viewAs(view) {
      watching?.stop();
      watching = watch(match.path(`watch?view=${view}`), update, () => showError(NOT_ANSWERING));
    },
  };

  const outbox = outboxPanel(match, () => board.loaded());
  const board = boardPanel(match, { add: (words) => box.add(words), drag: (from, to) => box.drag(from, to) });
  const box = messageBox(match, board, outbox);
  const clock = clockPanel(match);
  const rulings = rulingsPanel(match);
  const overrule = overruleButton(match);
  const table = tableButtons(box);
  const log = logPanel(match);
  const title = element("h1");
  const notices = element("section.notices", { "aria-label": "What happened", "aria-live": "polite" });
  const hints = element("section.hints.prose", { "aria-label": "Hints, for you alone" });

  const loadDetails = coalesce(async () => {
    await board.loaded();
    const details = await match.ask("details");
    for (const part of [rulings, table, log, box]) part.showDetails(details);
  });

  function update(state, changes) {
    if ("fault" in changes) showError(state.fault);
    if (state.fault) return root.firstChild ?? fill(root, topBar());
    match.state = state;
    if (!layout.isConnected) fill(root, bar, layout);
    for (const part of [board, clock, outbox, box, rulings, overrule]) part.update(state, changes);
    if (changes.title || "is_void" in changes) fill(title, state.is_void && "Void · ", state.title);
    if (changes.hints)
      fill(hints, state.hints.length > 0 && [element("h2", {}, "For you alone"), paragraphs(state.hints)]);
    if (changes.notices) {
      const shown = state.notices.slice(0, state.has_bot ? 4 : 1).map((each) => notice(each, match, box));
      fill(notices, shown);
      // The page must not move under a move that is being clicked.
      if (box.isSettled()) notices.querySelector(".refused:first-child strong")?.scrollIntoView({ block: "nearest" });
    }
    if ("entry" in changes) loadDetails();
  }

  const bar = topBar(title, menu(matchMenu(match)));
  const layout = element(
    "main.match",
    {},
    element("div.stage", {}, board.root, outbox.root),
    element(
      "div.side",
      {},
      clock.root,
      box.root,
      notices,
      element("div.next-steps", {}, rulings.urgent, outbox.nextPaste),
      hints,
      table.root,
      rulings.root,
      overrule.root,
      log.root,
    ),
  );

  listenForKeys(box, outbox, signal);
  signal.addEventListener("abort", () => watching.stop());
  match.viewAs("public");
}

function notice({ tone, heading, remarks }, match, box) {
  const press = (label, line) => () => (label === MEND ? mendScript(match, heading) : box.command(line, true));
  const remark = ({ text, button: label, line }) =>
    element("p", {}, text, label && [" ", button(".chip", {}, press(label, line), label)]);
  return element(`div.notice.prose.${tone}`, {}, heading && element("strong", {}, heading), remarks.map(remark));
}
