// Starting the form from a prepared setup, a saved one or an earlier match, and saving it under a name.

import { confirmed, formDialog, mayReplace } from "../shared/dialogs.js";
import { button, element, fill, labelled, select } from "../shared/dom.js";
import { ask } from "../shared/server.js";

const PARTS = ["values", "files", "contents", "answers"];

// Whether the host has made a setup that is not kept anywhere. `filled.kept` is the setup as last loaded or saved.
function hasUnsavedWork(filled) {
  const given = (part) => Object.entries(filled[part]).filter(([, value]) => value !== "");
  return PARTS.some((part) => given(part).length > 0) && setupAsText(filled) !== filled.kept;
}

const setupAsText = (filled) => JSON.stringify(PARTS.map((part) => filled[part]));

// Returns whether the form has changed.
export async function startFrom(game, filled, kind, name) {
  if (hasUnsavedWork(filled) && !(await mayReplace("setup"))) return false;
  Object.assign(filled, await ask(`game/${game}/starts`, { kind, name }));
  Object.assign(filled, { kept: setupAsText(filled), name: kind === "saved" ? name : "" });
  return true;
}

export function startsPanel(game, filled, { onReplaced, onSaved, isComplete }) {
  const root = element("fieldset.panel", { hidden: true });
  const begin = async (kind, name) => (await startFrom(game, filled, kind, name)) && onReplaced();

  async function remove(name) {
    if (!(await confirmed(`Delete “${name}”?`, "Matches that began from it are not changed.", "Delete it"))) return;
    await ask(`game/${game}/delete`, { kind: "saved", name });
    await draw();
  }

  async function draw() {
    const { prepared, saved, match } = await ask(`game/${game}/starts`);
    const chip = (kind, [name, label]) => button(".chip", {}, () => begin(kind, name), label);
    const own = ([name]) =>
      element(
        "span",
        {},
        chip("saved", [name, name]),
        button(".chip.quiet", { "aria-label": `Delete ${name}` }, () => remove(name), "✕"),
      );
    const onchange = ({ target }) => begin("match", target.value).finally(() => (target.value = ""));
    const earlier = select(new Map([["", "An earlier match…"], ...match]), "", {
      onchange,
      "aria-label": "An earlier match",
    });
    fill(
      root,
      element("legend", {}, "Start from"),
      element("div.chips", { role: "group", "aria-label": "Your saved setups" }, saved.map(own)),
      element(
        "div.chips",
        { role: "group", "aria-label": "Prepared setups" },
        prepared.map((each) => chip("prepared", each)),
      ),
      match.length > 0 && earlier,
    );
    root.hidden = prepared.length + saved.length + match.length === 0;
  }

  function openSave() {
    if (!isComplete()) return;
    const name = element("input", { required: true, autocomplete: "off", value: filled.name || filled.values.title });
    let taken = filled.name;
    formDialog("Save this setup", labelled("Its name", name), "Save", async () => {
      const { is_saved } = await ask(`game/${game}/save`, {
        ...filled,
        name: name.value,
        replaces: name.value === taken,
      });
      taken = name.value;
      if (!is_saved) return `You have a setup called “${taken}”. Press Save again to replace it.`;
      Object.assign(filled, { kept: setupAsText(filled), name: taken });
      onSaved();
      await draw();
    });
  }

  draw();
  return { root, saveButton: button("", {}, openSave, "Save this setup…") };
}
