// The setup's part of the form: a field for each key, uploads, and dmhost's questions about them.

import { button, element, fill, labelled, select } from "../shared/dom.js";
import { uploadOf } from "../shared/files.js";
import { mapEditor } from "./map-editor.js";
import { namedRows } from "./named-rows.js";

const LARGEST_UPLOAD = 256 * 1024;
const WHOLE_SETUP = { key: "", kind: "file", help: "If you have one. The other fields override it." };

export function setupFields(fields, filled, onChange) {
  const faults = {};
  const editors = {};
  const questions = element("div.questions");

  function row(field) {
    const words = field.key.split(".").at(-1).replaceAll("_", " ") || "setup file";
    const set = (value) => {
      filled.values[field.key] = value;
      onChange();
    };
    faults[field.key] = element("span.fault", { role: "status" });
    const notes = [element("small", {}, field.help), faults[field.key]];
    const value = filled.values[field.key] ?? "";
    const oninput = (event) => set(event.target.value);
    if (field.kind === "file")
      return element("div.field", {}, element("span.name", {}, words), upload(field, words), notes);
    if (field.kind === "map") {
      editors[field.key] = mapEditor(field, value, set);
      return element("div.field", {}, element("span.name", {}, words), editors[field.key].root, notes);
    }
    if (field.kind === "rows")
      return element("div.field", {}, element("span.name", {}, words), namedRows(field, value, set), notes);
    if (field.kind === "long")
      return labelled(words, element("textarea", { rows: 4, placeholder: field.default, oninput }, value), notes);
    if (field.kind === "text")
      return labelled(words, element("input", { value, placeholder: field.default, oninput }), notes);
    const others = field.choices.map((choice) => [choice, choice]);
    return labelled(
      words,
      select(Object.fromEntries([["", `as usual: ${field.default}`], ...others]), value, { oninput }),
      notes,
    );
  }

  function upload(field, words) {
    const chosen = element("span");
    const input = element("input", { type: "file", "aria-label": words, onchange: () => take(input.files[0]) });

    function keep(file) {
      if (file) filled.files[field.key] = file;
      else delete filled.files[field.key];
      input.hidden = Boolean(file);
      input.value = "";
      fill(chosen, file && [element("strong", {}, file.name), button(".quiet", {}, () => take(), "Remove")]);
    }

    async function take(file) {
      if (file?.size > LARGEST_UPLOAD) {
        input.value = "";
        return fill(faults[field.key], `${file.name} is too large: the most is 256 KiB.`);
      }
      keep(file && (await uploadOf(file)));
      onChange();
    }

    keep(filled.files[field.key]);
    return element("div.upload", {}, input, chosen);
  }

  function question({ text, choices }, number) {
    const choice = ([value, words]) => {
      const onchange = () => {
        filled.answers[text] = value;
        onChange();
      };
      const checked = filled.answers[text] === value;
      const radio = element("input", {
        type: "radio",
        name: `question-${number}`,
        "data-key": text + value,
        checked,
        onchange,
      });
      return element("label.switch", {}, radio, words);
    };
    return element("fieldset.question", {}, element("legend", {}, text), Object.entries(choices).map(choice));
  }

  const groupOf = (field) => field.key.split(".").slice(0, -1).join(".");
  const groups = [...new Set(fields.map(groupOf))].filter(Boolean);
  const own = fields.filter((field) => !groupOf(field));
  const files = [...own.filter((field) => field.kind === "file"), WHOLE_SETUP];
  const root = element(
    "fieldset.panel",
    {},
    element("legend", {}, "The setup"),
    files.slice(0, -1).map(row),
    questions,
    own.filter((field) => !files.includes(field)).map(row),
    groups.map((group) =>
      element(
        "details",
        {},
        element("summary", {}, group),
        fields.filter((field) => groupOf(field) === group).map(row),
      ),
    ),
    row(WHOLE_SETUP),
  );

  function show(preview) {
    for (const [key, shown] of Object.entries(faults)) {
      fill(shown, preview.faults[key]?.join("\n"));
      if (preview.faults[key]) shown.closest("details")?.setAttribute("open", "");
    }
    for (const [key, map] of Object.entries(preview.maps)) editors[key].startFrom(map);
    fill(questions, preview.questions.map(question));
  }

  return { root, show };
}
