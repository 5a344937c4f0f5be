// A setup key that holds things by name, such as counters: a row for each, kept as JSON.

import { button, element, fill, select } from "../shared/dom.js";

export function namedRows(field, value, onChange) {
  const isPlain = field.columns[0].key === "";
  const rows = Object.entries(JSON.parse(value || "{}")).map(([name, held]) => ({
    name,
    held: isPlain ? { "": held } : held,
  }));
  const root = element("div.named-rows");

  // Such a row would be left out, so its field holds the form up until it is mended.
  function markFaults() {
    const keys = rows.map(({ name }) => name.trim().toLowerCase());
    for (const [number, shown] of root.querySelectorAll(":scope > div").entries()) {
      const isRepeated = keys.indexOf(keys[number]) < number;
      const fault = !keys[number]
        ? "Give this row a name, or remove it."
        : isRepeated
          ? "Another row has this name."
          : "";
      shown.querySelector("input").setCustomValidity(fault);
      fill(shown.querySelector(".fault"), fault);
    }
  }

  function changed() {
    markFaults();
    const given = (held) => Object.fromEntries(Object.entries(held).filter(([, typed]) => typed !== ""));
    const named = rows
      .filter(({ name }, number) => name.trim() && rows.findIndex((row) => row.name === name) === number)
      .map(({ name, held }) => [name, isPlain ? (held[""] ?? "") : given(held)]);
    onChange(named.length ? JSON.stringify(Object.fromEntries(named)) : "");
  }

  function control(row, column) {
    const label = column.key.replaceAll("_", " ") || "value";
    const shown = String(row.held[column.key] ?? "");
    const oninput = (event) => {
      row.held[column.key] = event.target.value;
      changed();
    };
    const choices = Object.fromEntries([["", column.default], ...column.choices.map((choice) => [choice, choice])]);
    const input = column.choices.length
      ? select(choices, shown, { oninput })
      : element("input", { value: shown, title: column.help, oninput });
    return element(column.choices.length ? "label" : "label.wide", {}, element("small", {}, label), input);
  }

  function line(row) {
    const oninput = (event) => {
      row.name = event.target.value;
      changed();
    };
    const remove = () => {
      rows.splice(rows.indexOf(row), 1);
      draw();
      changed();
    };
    const name = element("label", {}, element("small", {}, "name"), element("input", { value: row.name, oninput }));
    return element(
      "div",
      { role: "group", "aria-label": field.key },
      name,
      field.columns.map((column) => control(row, column)),
      button(".quiet", { "aria-label": "Remove" }, remove, "✕"),
      element("span.fault", { role: "status" }),
    );
  }

  function add() {
    rows.push({ name: "", held: {} });
    draw();
    markFaults();
    root.querySelector(":scope > div:last-of-type input").focus();
  }

  const draw = () => fill(root, rows.map(line), button(".chip", {}, add, `Add to the ${field.key}`));
  return draw();
}
