// What is to be posted, as a row of cards.

import { button, element, fill, key } from "../shared/dom.js";
import { request } from "../shared/server.js";

const FATE_LABELS = { next: "Next", held: "Held until the bell", delivered: "Done", skipped: "Skipped" };

export function outboxPanel(match) {
  const cards = element("ol.cards");
  const tools = element("div.tools");
  const said = element("p.clipboard", { role: "status" });
  // A dragged picture carries its address into the chat, so that must be a copy's, which holds no token.
  const pictures = new Map();

  function pictureOf(id) {
    if (!pictures.has(id)) {
      const loading = request(match.path(`item/${id}`)).then((response) => response.blob());
      pictures.set(
        id,
        loading.then((blob) => ({ blob, url: URL.createObjectURL(blob) })),
      );
      loading.catch(() => pictures.delete(id));
    }
    return pictures.get(id);
  }

  function say(words, tone = "") {
    fill(said, words).dataset.tone = tone;
  }

  async function finish(fate, ids) {
    const item = await match.change(fate, { ids });
    say(item.said, !item.is_true ? "fault" : fate === "skipped" ? "" : item.is_private ? "private" : "public");
  }

  async function copy(ids) {
    let paste;
    try {
      paste = await match.ask("paste", { ids });
    } catch (refusal) {
      return say(refusal.message);
    }
    try {
      if (paste.text !== null) await navigator.clipboard.writeText(paste.text);
      else await navigator.clipboard.write([new ClipboardItem({ "image/png": (await pictureOf(paste.ids[0])).blob })]);
    } catch (fault) {
      return say(`NOT copied, so do not paste. The item is still waiting: try again. (${fault.message})`, "fault");
    }
    await finish("copied", paste.ids);
  }

  function thumbnail(item) {
    const ondragend = (event) => event.dataTransfer.dropEffect !== "none" && finish("dragged", [item.id]);
    const image = element("img", { alt: `Picture for ${item.to}`, draggable: String(item.fate !== "held"), ondragend });
    pictureOf(item.id).then(
      ({ url }) => (image.src = url),
      () => (image.alt = "This picture could not be drawn."),
    );
    return image;
  }

  function card(item) {
    const what = `${item.to} ${item.text === null ? "picture" : "text"}`;
    const isWaiting = !["delivered", "skipped"].includes(item.fate);
    const copying = () => (item.fate === "next" ? copy([]) : copy([item.id]));
    return element(
      item.is_private ? "li.card.private" : "li.card",
      { "data-fate": item.fate, "aria-label": what },
      element("header", {}, element("strong", {}, item.to), element("span", {}, FATE_LABELS[item.fate])),
      item.text === null ? thumbnail(item) : element("div.text", { tabindex: -1 }, item.text),
      element(
        "footer",
        {},
        button(
          item.fate === "next" ? ".primary" : "",
          { "aria-label": `Copy ${what}`, "data-key": `copy ${item.id}`, disabled: item.fate === "held" },
          copying,
          isWaiting ? "Copy" : "Copy again",
          item.fate === "next" && key("Enter"),
        ),
        isWaiting && button(".quiet", { "aria-label": `Skip ${what}` }, () => finish("skipped", [item.id]), "Skip"),
      ),
    );
  }

  function update(state, changes) {
    if (
      "entry" in changes &&
      state.outbox.some((item) => item.fate === "next") &&
      !state.outbox.some((item) => item.fate === "delivered")
    )
      say("");
    if (!changes.outbox && !("over" in changes)) return;
    for (const [id, picture] of pictures) {
      if (state.outbox.some((item) => item.id === id)) continue;
      picture.then(
        ({ url }) => URL.revokeObjectURL(url),
        () => {},
      );
      pictures.delete(id);
    }
    const more = state.more > 0 && element("li.muted", {}, `and ${state.more} more`);
    fill(cards, state.outbox.length ? [state.outbox.map(card), more] : element("li.muted", {}, "Nothing to post."));
    const next = cards.querySelector("[data-fate=next]");
    cards.scrollLeft = next ? next.offsetLeft - cards.offsetLeft - 56 : cards.scrollWidth;
    const command = (words, line) => button(".chip", { "data-key": line }, () => match.enter(line), words);
    fill(
      tools,
      next && state.can_send && command("Send to Discord", "/send"),
      next && command("I posted it all", "/posted"),
    );
  }

  const root = element(
    "section.outbox",
    { "aria-label": "Outbox" },
    element("div.row", {}, element("h2", {}, "Outbox"), said, tools),
    cards,
  );
  return { root, update, copyNext: () => copy([]) };
}
