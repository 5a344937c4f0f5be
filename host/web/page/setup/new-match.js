// The form for a new match, with a picture of what it would start.

import { button, coalesce, draft, element, fill, labelled, select } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { topBar } from "../shared/top-bar.js";
import { setupFields } from "./setup-fields.js";

export async function showNewMatch(root, game) {
  const form = await ask(`game/${game}`);
  const blank = { dmo: "", ec: "", episode: "", title: "", id: "", season: form.season, chat: form.chat };
  const filled = { ...blank, values: {}, files: {}, answers: {}, ...draft.load(`new/${game}`) };
  const faults = {};
  const pictures = element("div.previews");
  const doubts = element("ul.doubts");
  const refusal = element("p.fault", { role: "alert" });
  const start = element("button.primary.large", {}, "Start the match");

  const refresh = coalesce(async () => {
    draft.save(`new/${game}`, filled);
    const preview = await ask(`game/${game}/preview`, filled);
    for (const [name, shown] of Object.entries(faults)) fill(shown, preview.detail_faults[name]);
    setup.show(preview);
    fill(refusal);
    fill(
      doubts,
      preview.doubts.map((doubt) => element("li", {}, doubt)),
    );
    pictures.classList.toggle("outdated", !preview.pictures.length);
    if (preview.pictures.length)
      fill(
        pictures,
        preview.pictures.map(({ url, alt }) => element("img", { src: url, alt })),
      );
  });
  const setup = setupFields(form.fields, filled, refresh);

  function detail(name, words, control) {
    control.value = filled[name];
    control.addEventListener("input", () => {
      filled[name] = control.value;
      refresh();
    });
    faults[name] = element("span.fault", { role: "status" });
    return labelled(words, control, faults[name]);
  }

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const { match } = await ask(`game/${game}/start`, filled);
      draft.drop(`new/${game}`);
      location.hash = `match/${match}`;
    } catch (fault) {
      fill(refusal, fault.message);
      start.disabled = false;
    }
  }

  const name = () => element("input", { required: true, list: "people", autocomplete: "off" });
  const chats = Object.fromEntries(form.chats.map((chat) => [chat, chat === "plain" ? "any platform" : chat]));
  const details = element(
    "fieldset.panel.pairs",
    {},
    element("legend", {}, "The match"),
    detail("dmo", "Death Match Opponent (DMO)", name()),
    detail("ec", "Elimination Candidate (EC)", name()),
    detail("season", "Season", element("input", { placeholder: "optional" })),
    detail("episode", "Episode", element("input", { placeholder: "such as 4, or final" })),
    detail("title", "Title", element("input", { placeholder: "optional" })),
    detail("chat", "Posting on", select(chats)),
    detail("id", "Short id", element("input", { placeholder: "made up if empty" })),
    element(
      "datalist",
      { id: "people" },
      form.people.map((value) => element("option", { value })),
    ),
  );
  const startFrom = (name) => () => {
    draft.save(`new/${game}`, { ...filled, values: form.prepared[name], files: {} });
    showNewMatch(root, game);
  };
  const tables = Object.entries(form.prepared).map(([name, values]) =>
    button(".chip", {}, startFrom(name), values.title ?? name),
  );
  const prepared =
    tables.length > 0 &&
    element(
      "fieldset.panel",
      {},
      element("legend", {}, "Start from a prepared table"),
      element("div.chips", {}, tables),
    );
  const about = element("p.muted", {}, form.summary, form.designer && ` Designed by ${form.designer}.`);
  const note = element("p.muted", {}, "Whatever the setup leaves to chance will differ in the real match.");
  document.title = `New match of ${form.title}`;
  fill(
    root,
    topBar(element("h1", {}, form.title)),
    element(
      "main.new-match",
      {},
      element("form", { onsubmit }, about, details, prepared, setup.root, element("div.start", {}, refusal, start)),
      element("section", { "aria-label": "Preview" }, doubts, pictures, note),
    ),
  );
  details.querySelector("input").focus();
  await refresh();
}
