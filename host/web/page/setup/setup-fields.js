// The setup's part of the form: a field for each key, uploads, and dmhost's questions about them.

import { element, fill, labelled, select } from "../shared/dom.js";
import { boardEditor } from "./board-editor.js";
import { fileField } from "./file-field.js";
import { listEditor } from "./list-editor.js";
import { mapEditor } from "./map-editor.js";
import { namedRows } from "./named-rows.js";

const WHOLE_SETUP = { key: "", kind: "file", help: "If you have one. The other fields override it." };

export function setupFields(game, fields, filled, onChange) {
  const faults = {};
  const inputs = {};
  // Each of these is shown every preview.
  const editors = [];
  const questions = element("div.questions");

  function setValues(values) {
    Object.assign(filled.values, values);
    for (const [key, value] of Object.entries(values)) if (inputs[key]) inputs[key].value = value;
    onChange();
  }

  function editorFor(field, words, value, set) {
    if (field.kind === "map") return [mapEditor(field, value, set)];
    if (field.kind === "rows") return [{ root: namedRows(field, value, set) }];
    if (field.kind !== "file") return [];
    const file = fileField(field, words, filled, onChange);
    const edited = () => {
      file.draw();
      onChange();
    };
    return field.editor ? [listEditor(field, filled, edited), file] : [file];
  }

  function inputFor(field, value, oninput) {
    if (field.kind === "long") return element("textarea", { rows: 4, placeholder: field.default, oninput }, value);
    if (field.kind === "text") return element("input", { value, placeholder: field.default, oninput });
    const others = field.choices.map((choice) => [choice, choice]);
    return select(new Map([["", `as usual: ${field.default}`], ...others]), value, { oninput });
  }

  function row(field) {
    const words = field.key.split(".").at(-1).replaceAll("_", " ") || "setup file";
    const set = (value) => {
      filled.values[field.key] = value;
      onChange();
    };
    faults[field.key] = element("span.fault", { role: "status" });
    const notes = [element("small", {}, field.help), faults[field.key]];
    const value = filled.values[field.key] ?? "";
    const own = editorFor(field, words, value, set);
    editors.push(...own);
    if (own.length > 0)
      return element(
        "div.field",
        {},
        element("span.name", {}, words),
        own.map(({ root }) => root),
        notes,
      );
    inputs[field.key] = inputFor(field, value, ({ target }) => set(target.value));
    const board = field.editor?.kind === "board" && boardEditor(game, field, filled, setValues);
    if (board) editors.push(board);
    return [labelled(words, inputs[field.key], notes), board?.root];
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
    for (const editor of editors) editor.show?.(preview);
    fill(questions, preview.questions.map(question));
  }

  return { root, show };
}
