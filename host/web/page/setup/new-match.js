// The form for a new match, with a picture of what it would start.

import { button, coalesce, datalist, draft, element, fill, labelled, select } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { addressOf, topBar } from "../shared/top-bar.js";
import { setupFields } from "./setup-fields.js";
import { startFrom, startsPanel } from "./starts.js";

// The address may go on to name what to start from: #new/GAME/saved/NAME, or #new/GAME/match/ID.
export async function showNewMatch(root, game, _signal, [kind, name] = []) {
  const form = await ask(`game/${game}`);
  const blank = { dmo: "", ec: "", episode: "", title: "", id: "", season: form.season, chat: form.chat };
  const filled = { ...blank, values: {}, files: {}, contents: {}, answers: {}, ...draft.load(`new/${game}`) };
  if (kind) {
    history.replaceState(null, "", addressOf("new", game));
    await startFrom(game, filled, kind, name);
  }
  await showForm(root, game, form, filled);
}

async function showForm(root, game, form, filled) {
  const faults = {};
  const pictures = element("div.previews");
  const doubts = element("ul.doubts");
  const refusal = element("p.fault", { role: "alert" });
  const keep = () => draft.save(`new/${game}`, filled);

  const refresh = coalesce(async () => {
    keep();
    fill(refusal);
    const preview = await ask(`game/${game}/preview`, filled);
    for (const [name, shown] of Object.entries(faults)) fill(shown, preview.detail_faults[name]);
    setup.show(preview);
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
  const setup = setupFields(game, form.fields, filled, refresh);

  function detail(name, words, control) {
    control.value = filled[name];
    control.addEventListener("input", () => {
      filled[name] = control.value;
      refresh();
    });
    faults[name] = element("span.fault", { role: "status" });
    return labelled(words, control, faults[name]);
  }

  async function startMatch() {
    if (!fields.reportValidity()) return;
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

  const player = () => element("input", { required: true, list: "people", autocomplete: "off" });
  const chats = Object.fromEntries(form.chats.map((chat) => [chat, chat === "plain" ? "any platform" : chat]));
  const details = element(
    "fieldset.panel.pairs",
    {},
    element("legend", {}, "The match"),
    detail("dmo", "Death Match Opponent (DMO)", player()),
    detail("ec", "Elimination Candidate (EC)", player()),
    detail("season", "Season", element("input", { placeholder: "optional", list: "seasons" })),
    detail("episode", "Episode", element("input", { placeholder: "such as 4, or final" })),
    detail("title", "Title", element("input", { placeholder: "optional" })),
    detail("chat", "Posting on", select(chats)),
    detail("id", "Short id", element("input", { placeholder: "made up if empty" })),
    datalist("people", form.people),
    datalist("seasons", form.seasons),
  );
  const starts = startsPanel(game, filled, {
    onReplaced: () => showForm(root, game, form, filled),
    onSaved: keep,
    isComplete: () => [...setup.root.querySelectorAll("input")].every((input) => input.reportValidity()),
  });
  // Only this button starts the match. Enter in a field does not, since the setup may be half made.
  const start = button(".primary.large", {}, startMatch, "Start the match");
  const about = element("p.muted", {}, form.summary, form.designer && ` Designed by ${form.designer}.`);
  const foot = element("div.start", {}, refusal, element("div.row", {}, starts.saveButton, start));
  const fields = element(
    "form",
    { onsubmit: (event) => event.preventDefault() },
    about,
    details,
    starts.root,
    setup.root,
    foot,
  );
  const note = element("p.muted", {}, "Whatever the setup leaves to chance will differ in the real match.");
  const tryIt = (screen, words) => button("", {}, () => (location.hash = addressOf(screen, game, "setup")), words);
  const trying = element("div.tools", {}, tryIt("practise", "Practise"), tryIt("playtest", "Playtest this setup"));
  const preview = element("section", { "aria-label": "Preview" }, trying, doubts, pictures, note);
  document.title = `New match of ${form.title}`;
  fill(root, topBar(element("h1", {}, form.title)), element("main.new-match", {}, fields, preview));
  if (!filled.dmo) details.querySelector("input").focus();
  await refresh();
}
