// Playing against the computer, by clicking.

import { boardPanel } from "../match/board.js";
import { tableButtons } from "../match/table-buttons.js";
import { dialog } from "../shared/dialogs.js";
import { button, draft, element, fill, key, paragraphs } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { showAgain, topBar } from "../shared/top-bar.js";
import { chosenGame, postOf } from "./chosen-game.js";

export async function showPractice(root, game, signal, [from] = []) {
  const { chosen, back } = chosenGame(game, from);
  const keptAs = `practice${location.hash}`;
  signal.addEventListener("abort", () => draft.drop(keptAs));
  fill(root, topBar(element("h1", {}, "Practice"), back));

  // A reload goes on with the same match.
  let practice = draft.load(keptAs).key;
  const path = (what) => `practice/${practice}/${what}`;
  let state = practice && (await ask(`practice/${practice}`).catch(() => null));
  if (!state) {
    practice = (await ask("practice", chosen)).key;
    state = await ask(`practice/${practice}`);
  }
  if (signal.aborted) return;
  draft.save(keptAs, { key: practice });

  const shown = { state };
  const board = boardPanel(shown, { add: (words) => click(words), drag: (start, end) => click(start, end) });
  const status = element("p.turn", { role: "status" });
  const text = element("input", { "aria-label": "Your move", spellcheck: "false", autocomplete: "off" });
  const words = element("div.chips", { role: "group", "aria-label": "Words of a move" });
  const notice = element("div.notices", { "aria-live": "polite" });
  const posts = element("ol.posts", { "aria-label": "What you are told, the latest first" });
  const table = tableButtons({ command });
  const undo = button("", {}, () => inTurn(() => enter("/undo")), "Undo");
  const timeOut = button("", {}, () => inTurn(() => enter("/timeout dmo")), "Run out of time");
  let beforeClicks = [];
  let queue = Promise.resolve();

  // Clicks are done in order. One that was made before the board changed is dropped.
  function inTurn(work) {
    const seen = state.entry;
    const done = queue.then(() => seen === state.entry && work());
    queue = done.catch(() => {});
    return done;
  }

  async function enter(line) {
    show(await ask(path("line"), { text: line, seen: state.entry }));
    if (!state.refusal || beforeClicks.length) [text.value, beforeClicks] = ["", []];
    await letComputerMove();
  }

  async function letComputerMove() {
    if (state.is_computers_turn) show(await ask(path("reply"), {}));
  }

  function click(...spots) {
    return inTurn(async () => {
      const isCommand = text.value.startsWith("/");
      const after = isCommand
        ? { text: [text.value.trimEnd(), ...spots].join(" ") }
        : await ask(path("click"), { text: text.value, spots });
      beforeClicks.push(text.value);
      text.value = after.text;
      board.showPreview({ cells: after.text.toUpperCase().split(/[\s;,]+/) });
      if (after.is_whole) await enter(after.text);
    });
  }

  function takeBackClick() {
    text.value = beforeClicks.pop() ?? text.value.replace(/\s*\S+\s*$/, "");
    board.showPreview({ cells: text.value.toUpperCase().split(/[\s;,]+/) });
  }

  function command(line) {
    if (!line.endsWith(" ")) return inTurn(() => enter(line));
    text.value = line;
    text.focus();
  }

  function turnInWords() {
    if (state.result) return state.result;
    if (state.question) return `As the host, answer this: ${state.question}`;
    if (state.is_computers_turn) return state.warnings.length ? "The computer is stuck." : "The computer is thinking…";
    return state.prompt ? `Your turn: ${state.prompt}.` : "Nobody is to move.";
  }

  function post({ is_private, is_new, text: said, pictures }) {
    const picture = (name) =>
      element("img", { src: `${path("picture")}?${new URLSearchParams({ name })}`, alt: `The picture ${name}` });
    const tag = `li.prose${is_private ? ".private" : ""}${is_new ? ".new" : ""}`;
    return element(tag, {}, is_private && element("strong", {}, "Only for you"), pictures.map(picture), said);
  }

  function show(next) {
    state = shown.state = next;
    board.update(state, { entry: true });
    fill(status, turnInWords()).classList.toggle("over", Boolean(state.result));
    const chip = (word) =>
      element("button.chip", { type: "button", "data-key": word, onclick: () => click(word) }, word);
    fill(words, state.words.map(chip));
    table.showDetails(state);
    text.placeholder = `Click, or type${state.example ? `: ${state.example.slice(0, 30)}` : ""}`;
    entry.hidden = Boolean(state.result);
    undo.disabled = !state.can_undo;
    timeOut.disabled = !state.prompt;
    const proposal = state.proposal;
    fill(
      notice,
      proposal && button(".offer", {}, () => inTurn(() => enter(proposal)), `Do you mean ${proposal}?`),
      !proposal && state.refusal && element("div.notice.refused.prose", {}, state.refusal),
      state.warnings.map((warning) => element("div.notice.refused.prose", {}, warning)),
      state.remarks.length > 0 && element("div.notice.prose", {}, paragraphs(state.remarks)),
    );
    const passing = ({ url, alt }) => element("li.new", {}, element("img", { src: url, alt }));
    fill(posts, state.passing.map(passing).reverse(), state.posts.map(post).reverse());
  }

  const play = () => inTurn(() => text.value.trim() && enter(text.value));

  async function showRules() {
    dialog("The rules", element("div.prose.rules", {}, postOf(await ask(path("rules"))))).classList.add("wide");
  }

  addEventListener(
    "keydown",
    (event) => {
      if (document.querySelector("dialog[open]")) return;
      // Enter plays what has been clicked together, wherever the focus is.
      if (event.key === "Enter" && text.value.trim()) {
        event.preventDefault();
        play();
      } else if (event.key === "Escape") {
        [text.value, beforeClicks] = ["", []];
        board.showPreview(null);
      }
    },
    { signal },
  );

  const entry = element(
    "section.panel.message",
    {},
    words,
    text,
    element(
      "div.row",
      {},
      element("button.quiet", { type: "button", onclick: takeBackClick }, "Back"),
      button(".primary", {}, play, "Play", key("Enter")),
    ),
  );
  const tools = element(
    "div.tools",
    {},
    undo,
    timeOut,
    button("", {}, showRules, "Rules"),
    button("", {}, showAgain, "Start again"),
  );
  const about = element("small", {}, state.introduction, " Nothing is kept or posted.");
  const side = element("div.beside", {}, status, entry, notice, table.root, tools, about, posts);
  document.title = `Practice: ${state.title}`;
  fill(root, topBar(element("h1", {}, document.title), back), element("main.practice", {}, board.root, side));
  show(state);
  await inTurn(letComputerMove);
}
