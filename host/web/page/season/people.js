// The people: each one's face, chat names and Discord id.

import { formDialog } from "../shared/dialogs.js";
import { button, element, fill, labelled, paragraphs } from "../shared/dom.js";
import { acceptsDrops, filePicker, sendFile } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { topBar } from "../shared/top-bar.js";

export const FINDING_AN_ID =
  "In Discord, switch on Settings, Advanced, Developer Mode. Then right-click the person, and Copy User ID.";

export async function showPeople(root) {
  const list = element("ul.people");
  const remarks = element("div.prose.fault", { role: "status" });

  function show({ people, warnings }) {
    fill(list, people.length ? people.map(card) : element("li.muted", {}, "Nobody is known yet."));
    fill(remarks, paragraphs(warnings));
  }

  // One file that cannot be used holds up no other.
  async function giveFaces(files, person = "") {
    const faults = [];
    for (const file of files)
      await sendFile("face", file, { person }).then(show, (fault) => faults.push(fault.message));
    if (faults.length > 0) fill(remarks, paragraphs(faults));
  }

  function card(person) {
    const face = person.avatar
      ? element("img.face", { src: `face/${person.avatar}`, alt: `${person.name}'s face` })
      : element("span.face", {}, "Add a face");
    const take = (files) => giveFaces(files.slice(0, 1), person.name);
    const about = [person.aliases.join(", "), person.discord && `Discord ${person.discord}`].filter(Boolean);
    const words = element(
      "div",
      {},
      element("strong", {}, person.name),
      about.map((line) => element("small", {}, line)),
    );
    const edit = button("", { "aria-label": `Edit ${person.name}` }, () => openPerson(person), "Edit");
    return acceptsDrops(
      element("li.panel", {}, filePicker(`A face for ${person.name}`, take, face), words, edit),
      take,
    );
  }

  function openPerson(person) {
    const name = element("input", { required: true, autocomplete: "off", value: person?.name });
    const aliases = element("textarea", { rows: 3 }, person?.aliases.join("\n"));
    const discord = element("input", { autocomplete: "off", inputmode: "numeric", value: person?.discord });
    const dropsFace = element("input", { type: "checkbox" });
    const fields = [
      labelled("Name", name, person && element("small", {}, "A new name reaches all their matches.")),
      labelled("Names in chat, one to a line", aliases),
      labelled("Discord id, for the bot", discord, element("small", {}, FINDING_AN_ID)),
      person?.avatar && element("label.switch", {}, dropsFace, "Remove their face"),
    ];
    formDialog(person?.name ?? "A new person", fields, "Save", async () => {
      // A name that proves to be known already loses nothing by an empty field.
      const given = (control, value) => (person || control.value.trim() ? value : null);
      const change = {
        name: person?.name ?? name.value,
        new_name: person && name.value,
        aliases: given(aliases, aliases.value.split("\n")),
        discord: given(discord, discord.value),
        drops_face: dropsFace.checked,
      };
      show(await ask("people", change));
    });
  }

  const many = filePicker("Add faces", giveFaces, element("span.button", {}, "Add faces…"), true);
  const tools = element(
    "div.tools",
    {},
    button(".primary", {}, () => openPerson(), "Add a person"),
    many,
  );
  const help = element(
    "p.muted",
    {},
    "Drop a picture on a person, or add many at once, each file named after its person.",
  );
  document.title = "People";
  show(await ask("people"));
  const main = element("main.screen", {}, element("section", {}, tools, help, remarks, list));
  fill(root, topBar(element("h1", {}, "People")), acceptsDrops(main, giveFaces));
}
