// What is to be posted, as a row of cards.

import { button, element, fill, key } from "../shared/dom.js";
import { OWN_DRAG } from "../shared/files.js";
import { request } from "../shared/server.js";
import { copyLater } from "./clipboard.js";

const FATE_LABELS = { next: "Next", held: "Held until the bell", delivered: "Done", skipped: "Skipped" };

export function outboxPanel(match, boardLoaded) {
  const cards = element("ol.cards");
  const tools = element("div.tools");
  const said = element("p.clipboard", { role: "status" });
  const nextPaste = element("div.next-paste", {}, said);
  // A dragged picture carries its address into the chat, so that must be a copy's, which holds no token.
  const pictures = new Map();
  let isCopying = false;

  function pictureOf(id) {
    if (!pictures.has(id)) {
      const loading = request(match.path(`item/${id}`)).then((response) => response.blob());
      pictures.set(
        id,
        loading.then((blob) => ({ blob, url: URL.createObjectURL(blob) })),
      );
      pictures.get(id).catch(() => pictures.delete(id));
    }
    return pictures.get(id);
  }

  function forgetPicturesBut(items) {
    for (const [id, picture] of pictures) {
      if (items.some((item) => item.id === id)) continue;
      picture.then(({ url }) => URL.revokeObjectURL(url)).catch(() => {});
      pictures.delete(id);
    }
  }

  function say(words, tone = "") {
    fill(said, words).dataset.tone = tone;
  }

  async function finish(fate, ids) {
    const { said, tone } = await match.change(fate, { ids });
    say(said, tone);
  }

  const contentOf = async ({ kind, text, ids }) =>
    kind === "text" ? new Blob([text], { type: "text/plain" }) : (await pictureOf(ids[0])).blob;

  // `ready` is a line that is still on its way. A second copy is ignored meanwhile, since it would undo the first.
  async function copy(expectedKind, wanted, ready = Promise.resolve()) {
    if (isCopying) return;
    isCopying = true;
    const paste = ready.then(() => match.ask("paste", wanted));
    try {
      await copyLater(expectedKind, paste, contentOf);
    } catch (fault) {
      const notCopied = `NOT copied, so do not paste. It is still waiting: try again. (${fault.message})`;
      await paste.then(
        () => say(notCopied, "fault"),
        (refusal) => say(refusal.message),
      );
      isCopying = false;
      return;
    }
    await finish("copied", (await paste).ids).finally(() => (isCopying = false));
  }

  function copyNext(afterLine) {
    const next = match.state.outbox.find((item) => item.fate === "next");
    return copy(next?.kind ?? (afterLine && "picture"), {}, afterLine);
  }

  function thumbnail(item) {
    const image = element("img", {
      alt: item.text || `Picture for ${item.to}`,
      draggable: String(item.fate !== "held"),
      ondragstart: (event) => event.dataTransfer.setData(OWN_DRAG, "picture"),
      ondragend: (event) => event.dataTransfer.dropEffect !== "none" && finish("dragged", item.ids),
    });
    boardLoaded()
      .then(() => pictureOf(item.id))
      .then(
        ({ url }) => (image.src = url),
        () => (image.alt = "This picture could not be drawn."),
      );
    return image;
  }

  function card(item) {
    const what = `${item.to} ${item.kind}`;
    const [isNext, isWaiting] = [item.fate === "next", !["delivered", "skipped"].includes(item.fate)];
    const copyButton = button(
      "",
      { "aria-label": `Copy ${what}`, "data-key": `copy ${item.id}`, disabled: item.fate === "held" },
      () => (isNext ? copyNext() : copy(item.kind, { item: item.id })),
      isWaiting ? "Copy" : "Copy again",
    );
    const textButton = button(
      ".quiet",
      { "aria-label": `Copy the text of the ${what}`, title: "Copy its text (Shift-Enter)" },
      () => copy("text", { item: item.id, as_text: true }),
      "Text",
    );
    const skip = button(".quiet", { "aria-label": `Skip ${what}` }, () => finish("skipped", item.ids), "Skip");
    return element(
      item.is_private ? "li.card.private" : "li.card",
      { "data-fate": item.fate, "aria-label": what },
      element("header", {}, element("strong", {}, item.to), element("span", {}, FATE_LABELS[item.fate])),
      item.kind === "picture" ? thumbnail(item) : element("div.text", { tabindex: -1 }, item.text),
      element("footer", {}, copyButton, item.kind === "picture" && item.text && textButton, isWaiting && skip),
    );
  }

  function update(state, changes) {
    if ("entry" in changes && !isCopying) say("");
    if (!["outbox", "over", "slot_notice", "can_send"].some((name) => name in changes)) return;
    forgetPicturesBut(state.outbox);
    const more = state.more > 0 && element("li.muted", {}, `and ${state.more} more`);
    fill(cards, state.outbox.length ? [state.outbox.map(card), more] : element("li.muted", {}, "Nothing to post."));
    const next = cards.querySelector("[data-fate=next]");
    cards.scrollLeft = next ? next.offsetLeft - cards.offsetLeft - 56 : cards.scrollWidth;
    const item = state.outbox.find(({ fate }) => fate === "next");
    const label = item && [`Copy: ${item.to} ${item.kind}`, key("Enter")];
    fill(nextPaste, said, item && button(".primary", { "data-key": "next" }, () => copyNext(), label));
    const command = (words, line) => button(".chip", { "data-key": line }, () => match.enter(line), words);
    fill(
      tools,
      state.slot_notice && command("Tell the room that a move is in", state.slot_notice),
      next && state.can_send && command("Send to Discord", "/send"),
      next && command("I posted it all", "/posted"),
    );
  }

  const heading = element("div.row", {}, element("h2", {}, "Outbox"), tools);
  const root = element("section.outbox", { "aria-label": "Outbox" }, heading, cards);
  const copyText = () => copy("text", { as_text: true });
  const forgetCopy = () => said.dataset.tone === "fault" || say("");
  return { root, nextPaste, update, copyNext, copyText, forgetCopy };
}
