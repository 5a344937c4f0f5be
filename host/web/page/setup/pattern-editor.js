// A pattern of marks around a centre, painted by clicking. It grows as marks reach its edge.

import { element, fill } from "../shared/dom.js";

const [LEAST_REACH, MOST_REACH] = [2, 7];

export function patternEditor(part, text, onChange) {
  const [blank, centre, ...brushes] = Object.keys(part.choices);
  const root = element("div.field.map-editor");
  const marks = marksIn(text ?? "", centre, blank);
  let brush = brushes[0];

  const places = () => [...marks.keys()].map((place) => place.split(",").map(Number));
  const span = (least, most) => Array.from({ length: most - least + 1 }, (_, step) => least + step);
  const markAt = (x, y) => (x === 0 && y === 0 ? centre : (marks.get(`${x},${y}`) ?? blank));

  function asText() {
    const [across, down] = [0, 1].map((axis) => [0, ...places().map((place) => place[axis])]);
    const row = (y) =>
      span(Math.min(...across), Math.max(...across))
        .map((x) => markAt(x, y))
        .join("");
    return marks.size === 0 && part.is_optional
      ? ""
      : span(Math.min(...down), Math.max(...down))
          .map(row)
          .join("\n");
  }

  function paint(x, y) {
    if (markAt(x, y) === brush) marks.delete(`${x},${y}`);
    else marks.set(`${x},${y}`, brush);
    onChange(asText());
    draw();
  }

  function cell(x, y) {
    const mark = markAt(x, y);
    const where = [y && `${Math.abs(y)} ${y < 0 ? "up" : "down"}`, x && `${Math.abs(x)} ${x < 0 ? "left" : "right"}`];
    const label = `${where.filter(Boolean).join(", ") || "Centre"}: ${part.choices[mark]}`;
    const properties = { type: "button", "data-key": `${x},${y}`, "data-step": mark, "aria-label": label };
    return element(
      "button",
      { ...properties, disabled: mark === centre, onclick: () => paint(x, y) },
      mark !== blank && mark,
    );
  }

  function draw() {
    const furthest = Math.max(0, ...places().flat().map(Math.abs));
    const reach = Math.min(MOST_REACH, Math.max(LEAST_REACH, furthest + 1));
    const choose = (mark) => {
      const onclick = () => {
        brush = mark;
        draw();
      };
      const properties = { type: "button", "data-key": mark, "aria-pressed": String(mark === brush), onclick };
      return element(
        "button.chip",
        properties,
        element("b", { "data-step": mark, "aria-hidden": "true" }, mark),
        part.choices[mark],
      );
    };
    const rows = span(-reach, reach).map((y) =>
      element(
        "div",
        {},
        span(-reach, reach).map((x) => cell(x, y)),
      ),
    );
    fill(
      root,
      element("span.name", {}, part.label),
      element("div.chips", { role: "group", "aria-label": "Paint with" }, brushes.map(choose)),
      element("div.map", { role: "group", "aria-label": part.label }, rows),
    );
  }

  draw();
  return root;
}

// Each mark by its place from the centre, as "across,down".
function marksIn(text, centre, blank) {
  const rows = text.trim().split("\n");
  const top = Math.max(
    0,
    rows.findIndex((row) => row.includes(centre)),
  );
  const left = rows[top].indexOf(centre);
  const all = rows.flatMap((row, y) => [...row].map((mark, x) => [`${x - left},${y - top}`, mark]));
  return new Map(all.filter(([, mark]) => mark !== centre && mark !== blank));
}
