// The boards in Overrule mode. A piece is dragged, or its cell is clicked with one of the tools.

import { button, element, fill, select } from "../shared/dom.js";

export function overrulingBoards(players, change, quoted) {
  const tools = element("div.segments", { role: "group", "aria-label": "What a click does" });
  const choice = element("span");
  const grids = element("div.grids");
  const root = element("div.boards", { hidden: true }, element("div.tools", {}, tools, choice), grids);
  let found = null;
  let tool = "Move";
  let pieces = null;
  let picked = null;
  let dragged = null;

  function click({ name, piece }) {
    if (tool === "Put") change(`/put ${name} ${pieces.value}`);
    else if (tool === "Move" && picked) move(picked, name);
    else if (tool === "Move" && piece) picked = name;
    else if (tool === "Remove" && piece) change(`/clear ${name}`);
    else if (piece) change(`${piece.is_hidden ? "/reveal" : "/hide"} ${name}`);
    draw();
  }

  function move(from, to) {
    picked = null;
    if (from !== to) change(`/move ${from} ${to}`);
  }

  grids.addEventListener("pointerdown", (event) => {
    dragged = event.target.closest("button.taken")?.dataset.key;
  });
  grids.addEventListener("pointerup", (event) => {
    const to = document.elementFromPoint(event.clientX, event.clientY)?.closest("button")?.dataset.key;
    if (dragged && to && to !== dragged) move(dragged, to);
    dragged = null;
  });

  function cell(each) {
    const { name, piece } = each;
    const holds = piece && [players[piece.owner], piece.name, piece.is_hidden && "face down"].filter(Boolean).join(" ");
    const properties = { "data-key": name, "aria-label": piece ? `${name}: ${holds}` : name, title: holds };
    const classes = piece ? `.taken.${piece.owner ?? "neutral"}${name === picked ? ".picked" : ""}` : "";
    const text = piece && element("b", {}, piece.name || players[piece.owner]);
    return button(classes, properties, () => click(each), element("small", {}, name.split(" ").at(-1)), text);
  }

  function draw() {
    const names = ["Move", "Put", "Remove", ...(found.are_face_down ? ["Turn over"] : [])];
    const choose = (name) => () => {
      tool = name;
      picked = null;
      draw();
    };
    fill(
      tools,
      names.map((name) => button("", { "aria-pressed": String(name === tool), "data-key": name }, choose(name), name)),
    );
    choice.hidden = tool !== "Put";
    const row = (cells) => element("div.cells", {}, cells.map(cell));
    const grid = ({ name, rows }) => element("div.grid", {}, name && element("h3", {}, `Board ${name}`), rows.map(row));
    fill(grids, found.boards.map(grid));
  }

  function pieceChoice() {
    const owned = Object.entries(players).flatMap(([seat, player]) =>
      found.pieces.map((name) => [name ? `${seat} ${quoted(name)}` : seat, `${player}'s ${name || "piece"}`]),
    );
    const neutral = found.neutral.map((name) => [quoted(name), name]);
    return select(new Map([...owned, ...neutral]), null, { "aria-label": "The piece to put" });
  }

  function show(latest) {
    found = latest;
    root.hidden = !found.boards.length;
    pieces ??= fill(choice, pieceChoice()).firstChild;
    draw();
  }

  return { root, show };
}
