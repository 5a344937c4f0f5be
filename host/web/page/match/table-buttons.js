// A game's own commands, as rows of buttons. Each click adds to the line, which Enter then gives.

import { element, fill } from "../shared/dom.js";

export function tableButtons(box) {
  const root = element("section.table-buttons", { "aria-label": "The table" });

  function showDetails({ buttons }) {
    const chip = ({ label, line }) =>
      element(
        "button.chip",
        { type: "button", title: line, "data-key": line, onclick: () => box.command(line) },
        label,
      );
    const row = (name) =>
      element(
        "div.chips",
        { role: "group", "aria-label": name },
        element("strong", {}, name),
        buttons.filter((each) => each.row === name).map(chip),
      );
    const heading = buttons.every(({ line }) => line.startsWith("/answer")) ? "The script asks you alone" : "The table";
    fill(
      root,
      buttons.length > 0 && [element("h2", {}, heading), [...new Set(buttons.map((each) => each.row))].map(row)],
    );
  }

  return { root, showDetails };
}
