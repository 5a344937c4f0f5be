// A season's look: its colours, logo, background and art, with a picture that shows each change.

import { button, coalesce, datalist, element, fill, labelled, paragraphs, select } from "../shared/dom.js";
import { acceptsDrops, filePicker, sendFile } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { topBar } from "../shared/top-bar.js";

const PICTURES = {
  logo: "It stands beside the title.",
  background: "It lies behind everything, softened.",
  art: "Pictures for pieces and cards, each file named after one, such as Knight.png.",
};

export async function showLook(root, season = "") {
  const path = `look/${crypto.randomUUID()}`;
  const [{ games }, archive] = await Promise.all([ask("games"), ask("archive")]);
  const titles = Object.fromEntries(games.map(({ id, title }) => [id, title]));
  const game = select(titles, archive.last_game, { onchange: () => change({}) });
  const name = element("input", {
    value: season,
    list: "seasons",
    autocomplete: "off",
    placeholder: "every season that has not begun",
  });
  const font = element("input", { autocomplete: "off", onchange: () => change({ font: font.value }) });
  const [picture, doubts, bases] = [element("div.previews"), element("ul.doubts"), element("div.chips")];
  const [colours, pictures] = [element("div.colours"), element("div.previews")];
  const outcome = element("div.prose", { role: "status" });
  let due = { season };

  const refresh = coalesce(async () => {
    const sent = due;
    due = {};
    const look = await ask(path, { ...sent, game: game.value });
    fill(picture, element("img", { src: look.picture.url, alt: "How a picture will look" }));
    fill(
      doubts,
      look.doubts.map((doubt) => element("li", {}, doubt)),
    );
    fill(
      pictures,
      Object.keys(PICTURES).map((kind) => pictureField(kind, look)),
    );
    font.placeholder = look.has.font ? "a font of your own" : "the usual one";
    // A colour's picker stays open while it is dragged, so its field is made again only for a new start.
    if (!("season" in sent || "base" in sent)) return;
    fill(
      bases,
      look.bases.map((base) => button(".chip", {}, () => change({ base, colours: {} }), base)),
    );
    fill(colours, look.colours.map(colourField));
  });

  function change(more) {
    Object.assign(due, more);
    fill(outcome);
    return refresh();
  }

  function colourField({ name, meaning, value }) {
    const oninput = ({ target }) => change({ colours: { ...due.colours, [name]: target.value } });
    return element("label.switch", {}, element("input", { type: "color", value, oninput }), meaning);
  }

  function pictureField(kind, look) {
    async function take(files) {
      try {
        for (const file of kind === "art" ? files : files.slice(0, 1)) await sendFile(`${path}/${kind}`, file);
      } catch (fault) {
        await change({});
        throw fault;
      }
      await change({});
    }
    const has = kind === "art" ? look.art.length > 0 : look.has[kind];
    const picker = filePicker(
      kind,
      take,
      element("span.button", {}, has && kind !== "art" ? "Change…" : "Choose…"),
      kind === "art",
    );
    const remove =
      has && button(".quiet", { "aria-label": `Remove the ${kind}` }, () => change({ remove: kind }), "Remove");
    const help = element("small", {}, PICTURES[kind], kind === "art" && has && ` So far: ${look.art.join(", ")}.`);
    return acceptsDrops(
      element("div.field", {}, element("span.name", {}, kind), element("div.tools", {}, picker, remove), help),
      take,
    );
  }

  async function save() {
    while (Object.keys(due).length > 0) await refresh();
    const { warnings } = await ask(`${path}/save`, { season: name.value });
    const whose = name.value.trim() ? `Season “${name.value.trim()}” has` : "Seasons that begin from now on have";
    fill(outcome, paragraphs([`Saved. ${whose} this look.`, ...warnings]));
  }

  const group = (legend, ...fields) => element("fieldset.panel", {}, element("legend", {}, legend), fields);
  const form = element(
    "form",
    { onsubmit: (event) => event.preventDefault() },
    group(
      "The look of",
      labelled("Season", name),
      datalist(
        "seasons",
        archive.seasons.map((each) => each.name),
      ),
    ),
    group("Pictures", pictures),
    group("Colours", bases, colours, labelled("A font on this computer", font)),
    element("div.start", {}, outcome, button(".primary.large", {}, save, "Save the look")),
  );
  const preview = element("section", { "aria-label": "Preview" }, picture, doubts, labelled("Shown on", game));
  document.title = "The season's look";
  await refresh();
  fill(root, topBar(element("h1", {}, "The season's look")), element("main.new-match.look", {}, form, preview));
}
