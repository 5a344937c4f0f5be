// The game that an address names: #SCREEN/GAME, #SCREEN/GAME/setup for the form's setup, or #SCREEN/draft/workshop.

import { copyLater } from "../match/clipboard.js";
import { dialog } from "../shared/dialogs.js";
import { draft, element } from "../shared/dom.js";
import { addressOf } from "../shared/top-bar.js";

// Unlike other drafts, a script outlasts its tab: it may be an evening's work.
export const workshopDraft = {
  load: () => ({ script: "", name: "", kept: "", ...JSON.parse(localStorage.getItem("workshop") ?? "{}") }),
  save: (value) => localStorage.setItem("workshop", JSON.stringify(value)),
};

// `chosen` is for the request, and `back` is the link to where the host came from.
export function chosenGame(game, from) {
  const link = (href, words) => element("a.button.quiet", { href }, words);
  if (from === "workshop")
    return { chosen: { script: workshopDraft.load().script }, back: link("#workshop", "Back to the workshop") };
  if (from === "setup")
    return { chosen: { ...draft.load(`new/${game}`), game }, back: link(addressOf("new", game), "Back to the setup") };
  return { chosen: { game }, back: link("#games", "All games") };
}

export const postOf = (blocks) =>
  blocks.map(({ kind, text }) => element({ heading: "h3", code: "pre" }[kind] ?? "p", {}, text));

// `words` may be a promise. It resolves to whether they are on the clipboard; if not, they are shown to copy by hand.
export async function copyText(words) {
  const text = Promise.resolve(words);
  try {
    const paste = text.then((content) => ({ kind: "text", content }));
    await copyLater("text", paste, ({ content }) => new Blob([content], { type: "text/plain" }));
    return true;
  } catch {
    const box = element("textarea", { readonly: true, rows: 10, "aria-label": "The text to copy" }, await text);
    dialog("Copy this by hand", box);
    box.select();
    return false;
  }
}

export const forTheAssistant = (findings) =>
  ["dmhost found the following in the script. Mend what is wrong, and answer with the whole script.", ...findings].join(
    "\n\n",
  );
