// A setup's map, painted by clicking. A mark of two characters alternates from cell to cell, as triangles do.

import { mayReplace } from "../shared/dialogs.js";
import { button, element, fill } from "../shared/dom.js";

const LARGEST_SIDE = 26;
const BLANK_SIDE = 6;
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function mapEditor(field, text, onChange) {
  const marks = Object.keys(field.marks);
  const root = element("div.map-editor");
  const markOf = (character) => marks.find((mark) => mark.includes(character));
  const asMap = (given) => {
    const found = given
      .trim()
      .split("\n")
      .map((row) => [...row.trim()]);
    return given.trim() && found.flat().every(markOf) ? found : null;
  };
  // A key may also take words in place of a map, such as a size.
  const takesWords = Boolean(field.default) && !asMap(field.default);
  const oninput = ({ target }) => onChange(target.value);
  const words = element("input", { "aria-label": field.key, placeholder: field.default, oninput });
  let rows = asMap(text);
  words.value = rows ? "" : text;
  let usual = "";
  let brush = marks.length > 2 ? marks[1] : null;
  let focused = [0, 0];

  function characterFor(mark, row, col) {
    const top = rows.findIndex((each) => each.some((character) => mark.includes(character)));
    const left = rows[top]?.findIndex((character) => mark.includes(character));
    const shift = top < 0 ? 0 : mark.indexOf(rows[top][left]) + top + left;
    return mark[(shift + row + col) % mark.length];
  }

  function change(work) {
    work();
    onChange(rows?.map((row) => row.join("")).join("\n") ?? "");
    draw();
  }

  function begin() {
    const size = usual.match(/^(\d+) *[x×] *(\d+)$/i)?.slice(1) ?? [BLANK_SIDE, BLANK_SIDE];
    const [across, down] = size.map((side) => Math.min(LARGEST_SIDE, Number(side)));
    rows = asMap(usual) ?? Array.from({ length: down }, () => Array(across).fill(marks[0][0]));
    words.value = "";
  }

  function paint(row, col) {
    const now = markOf(rows[row][col]);
    const mark = brush && brush !== now ? brush : marks[Number(now === marks[0] && !brush)];
    focused = [row, col];
    rows[row][col] = characterFor(mark, row, col);
  }

  function resize(moreRows, moreColumns) {
    const side = (now, more) => Math.min(LARGEST_SIDE, Math.max(1, now + more));
    const columns = Array.from({ length: side(rows[0].length, moreColumns) });
    rows = Array.from({ length: side(rows.length, moreRows) }, (_, row) =>
      columns.map((_, col) => rows[row]?.[col] ?? "."),
    );
    focused = [0, 0];
  }

  function cell(character, row, col) {
    const properties = {
      type: "button",
      "data-key": `${row},${col}`,
      "data-mark": marks.indexOf(markOf(character)),
      "data-character": character,
      "aria-label": `Row ${row + 1}, column ${col + 1}: ${field.marks[markOf(character)]}`,
      tabindex: row === focused[0] && col === focused[1] ? 0 : -1,
      onclick: () => change(() => paint(row, col)),
      onkeydown(event) {
        if (!STEPS[event.key]) return;
        event.preventDefault();
        root.querySelector(`[data-key="${row + STEPS[event.key][0]},${col + STEPS[event.key][1]}"]`)?.focus();
      },
    };
    return element("button", properties, { "^": "▲", v: "▼", ".": "" }[character] ?? character);
  }

  function draw() {
    const tool = (words, work, more = {}) =>
      element("button.chip", { type: "button", "data-key": words, onclick: () => change(work), ...more }, words);
    if (!rows)
      return fill(
        root,
        (takesWords || words.value) && words,
        button("", { "data-key": "0,0" }, () => change(begin), "Draw my own board"),
      );
    const brushes =
      brush &&
      marks.map((mark) => tool(field.marks[mark], () => (brush = mark), { "aria-pressed": String(mark === brush) }));
    const sizes = { "+ row": [1, 0], "− row": [-1, 0], "+ column": [0, 1], "− column": [0, -1] };
    fill(
      root,
      brushes && element("div.chips", { role: "group", "aria-label": "Paint with" }, brushes),
      element(
        "div.map",
        { role: "group", "aria-label": "The map" },
        rows.map((each, row) =>
          element(
            "div",
            {},
            each.map((character, col) => cell(character, row, col)),
          ),
        ),
      ),
      element(
        "div.chips",
        {},
        Object.entries(sizes).map(([words, by]) => tool(words, () => resize(...by))),
        button(
          ".chip",
          {},
          async () => (await mayReplace("board")) && change(() => (rows = null)),
          "Use the usual board",
        ),
      ),
    );
  }

  function show({ resolved }) {
    if (!rows && field.key in resolved) usual = resolved[field.key] ?? "";
  }

  draw();
  return { root, show };
}
