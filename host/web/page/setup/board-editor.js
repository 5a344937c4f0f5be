// A board that several keys describe. dmhost says what each square is, and what a click on it changes.

import { button, element, fill } from "../shared/dom.js";
import { ask } from "../shared/server.js";

export function boardEditor(game, field, filled, setValues) {
  const root = element("div.map-editor");
  let tool = Object.keys(field.editor.tools)[0];
  let latest = null;
  let clicks = Promise.resolve();

  // Each click builds on the last, so they go one at a time.
  function click(square) {
    const body = () => ({ ...filled, key: field.key, tool, square, resolved: latest.resolved });
    clicks = clicks.catch(() => {}).then(async () => setValues(await ask(`game/${game}/click`, body())));
  }

  function square({ name, kind, look, sign }) {
    const properties = { type: "button", "data-key": name, "data-look": look, "aria-label": `${name}: ${kind}` };
    return element("button", { ...properties, disabled: look === "fixed", onclick: () => click(name) }, sign);
  }

  function draw() {
    if (!latest) return;
    if (!filled.values[field.key])
      return fill(
        root,
        button("", {}, () => click(""), "Draw my own board"),
      );
    const choose = ([name, words]) => {
      const onclick = () => {
        tool = name;
        draw();
      };
      return element(
        "button.chip",
        { type: "button", "data-key": name, "aria-pressed": String(name === tool), onclick },
        words,
      );
    };
    const rows = latest.editors[field.key].map((row) => element("div", {}, row.map(square)));
    fill(
      root,
      element("small", {}, "Click a doorway to make it a wall, or to open it. Click a room to:"),
      element(
        "div.chips",
        { role: "group", "aria-label": "A click on a room" },
        Object.entries(field.editor.tools).map(choose),
      ),
      element("div.map.lattice", { role: "group", "aria-label": "The board" }, rows),
    );
  }

  function show(preview) {
    latest = preview;
    draw();
  }

  return { root, show };
}
