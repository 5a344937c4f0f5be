// The large picture, whose cells and pieces can be clicked and dragged.

import { button, element, fill } from "../shared/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function boardPanel(match, message) {
  const picture = element("img", { draggable: "false" });
  const overlay = document.createElementNS(SVG, "svg");
  const stamp = element("span.stamp", { hidden: true }, "Preview: not entered yet");
  const views = element("div.segments", { role: "group", "aria-label": "Whose view is shown" });
  const frame = element("div.frame", {}, picture, overlay);
  let shown = null;
  let preview = null;
  let dragged = null;
  let focused = 0;

  overlay.setAttribute("role", "group");
  overlay.setAttribute("aria-label", "Cells and pieces. The arrow keys move, and Space adds one to the move.");

  const spotAt = (target) => shown.spots[target?.dataset?.key];
  const centre = ({ outline }) =>
    [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);

  function polygon(spot, number) {
    const made = document.createElementNS(SVG, "polygon");
    const attributes = { points: spot.outline.join(" "), role: "button", "aria-label": spot.words, "data-key": number };
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.tabIndex = number === Math.min(focused, shown.spots.length - 1) ? 0 : -1;
    made.classList.toggle("piece", spot.holds_piece);
    made.classList.toggle("named", Boolean(preview?.cells.includes(spot.words) && !preview.picture));
    return made;
  }

  function draw() {
    shown = preview?.picture ?? match.state.picture;
    // Setting the same address again would fetch it again.
    if (picture.getAttribute("src") !== shown.url) picture.src = shown.url;
    Object.assign(picture, { alt: shown.alt, width: shown.size[0], height: shown.size[1] });
    overlay.setAttribute("viewBox", `0 0 ${shown.size.join(" ")}`);
    fill(overlay, shown.spots.map(polygon));
    stamp.hidden = !preview?.picture;
    frame.classList.toggle("previewing", !stamp.hidden);
  }

  function nearest(from, [across, down]) {
    const [x, y] = centre(from);
    const distances = shown.spots.map(centre).map(([toX, toY]) => {
      const ahead = (toX - x) * across + (toY - y) * down;
      return ahead > 12 ? ahead + 2 * Math.abs((toX - x) * down + (toY - y) * across) : Infinity;
    });
    const best = Math.min(...distances);
    return best < Infinity ? distances.indexOf(best) : shown.spots.indexOf(from);
  }

  overlay.addEventListener("keydown", (event) => {
    const spot = spotAt(event.target);
    if (!STEPS[event.key] && event.key !== " ") return;
    event.preventDefault();
    if (event.key === " ") return message.add(spot.words);
    event.target.tabIndex = -1;
    focused = nearest(spot, STEPS[event.key]);
    overlay.children[focused].tabIndex = 0;
    overlay.children[focused].focus();
  });
  overlay.addEventListener("pointerdown", (event) => {
    dragged = event.button === 0 ? spotAt(event.target) : null;
    if (dragged?.holds_piece) event.target.classList.add("named");
    overlay.classList.toggle("dragging", Boolean(dragged?.holds_piece));
  });
  overlay.addEventListener("pointerup", (event) => {
    const spot = spotAt(document.elementFromPoint(event.clientX, event.clientY));
    if (spot && dragged?.holds_piece && spot.is_cell && spot.words !== dragged.words)
      message.drag(dragged.words, spot.words);
    else if (spot && spot.words === dragged?.words) message.add(spot.words);
    endDrag();
  });
  overlay.addEventListener("pointerleave", () => dragged && endDrag());

  function endDrag() {
    dragged = null;
    overlay.classList.remove("dragging");
    draw();
  }

  function update(state, changes) {
    if ("entry" in changes) preview = null;
    if (changes.picture || "entry" in changes) draw();
    if (!changes.view && !changes.players) return;
    const names = {
      public: "Room",
      ...Object.fromEntries(state.players.map(({ seat, name }) => [seat, name])),
      host: "Host",
    };
    const tab = ([view, name]) =>
      button("", { "aria-pressed": String(view === state.view), "data-key": view }, () => match.viewAs(view), name);
    fill(views, Object.entries(names).map(tab));
  }

  function showPreview(found) {
    preview = found;
    draw();
  }

  const root = element(
    "section.board",
    { "aria-label": "The board" },
    element("div.board-bar", {}, views, stamp),
    frame,
  );
  // Whatever else must be fetched waits for this, so that the board comes first.
  const loaded = () => picture.decode().catch(() => {});
  return { root, update, showPreview, loaded };
}
