const index = document.querySelector(".index");
const matches = [...document.querySelectorAll(".match")];
const unknown = document.querySelector("#unknown");
const pageTitle = document.title;
const phone = matchMedia("(max-width: 40rem) and (min-height: 31rem)");
// Browsers refuse to change the address more often than this, for long.
const ADDRESS_MS = 400;
let match = null;
let step = 0;
let zoomed = true;
let addressTimer = null;
let painting = 0;

const part = (selector) => match.querySelector(selector);
const steps = () => [...part(".log").children];

// The address is the only state, so that any step can be linked to.
function route() {
  clearTimeout(addressTimer);
  addressTimer = null;
  const [id, turn, key] = location.hash.slice(1).split("/").map(decoded);
  const named = matches.find((each) => each.dataset.id === id);
  const wanted = named || (index ? null : matches[0]);
  if (index) index.hidden = wanted !== null;
  for (const each of matches) each.hidden = each !== wanted;
  if (wanted !== match) requestAnimationFrame(() => scrollTo(0, 0));
  match = wanted;
  document.title = match ? part("h1").textContent : pageTitle;
  const linked = named && turn ? linkedStep(turn, key) : { number: 0 };
  if (match) show(linked.number);
  unknown.textContent = id && !named ? `This page has no match “${id}”.` : (linked.trouble ?? "");
  unknown.hidden = !unknown.textContent;
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// A link's key finds its row wherever corrections have put it. The turn's name serves for a link without one.
function linkedStep(turn, key) {
  const items = steps();
  const keyed = items.findIndex((item) => words(item.dataset.keys).includes(key));
  if (keyed >= 0) return { number: keyed };
  const inTurn = items.filter((item) => item.dataset.turn === turn);
  const number = items.indexOf(inTurn.find((item) => item.classList.contains("played")) ?? inTurn[0]);
  if (key) {
    const instead = number < 0 ? "This is the match's start." : "This is its turn, as that now stands.";
    const trouble = `The linked line is not here: it has been corrected, or belongs to another view. ${instead}`;
    return { number: Math.max(0, number), trouble };
  }
  if (number < 0) return { number: 0, trouble: `This match has no turn “${turn}”, so it opens at its start.` };
  return { number };
}

function go(number, isFromLog = false) {
  unknown.hidden = true;
  show(number, isFromLog);
  if (addressTimer === null) followInAddress();
}

function followInAddress() {
  const wanted = match && steps()[step].querySelector(".label").hash;
  addressTimer = null;
  if (!wanted || location.hash === wanted) return;
  history.replaceState(null, "", wanted);
  addressTimer = setTimeout(followInAddress, ADDRESS_MS);
}

function show(number, isFromLog = false) {
  const items = steps();
  step = Math.max(0, Math.min(items.length - 1, number));
  const item = items[step];
  part("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  const log = part(".log");
  if (!isFromLog) log.scrollTop = item.offsetTop - (log.clientHeight - item.offsetHeight) / 2;
  part(".now").replaceChildren(...item.cloneNode(true).childNodes);
  part(".now").classList.toggle("cancelled", item.classList.contains("cancelled"));
  part("input").value = step;
  for (const button of match.querySelectorAll("[data-go]")) {
    button.disabled = step === (["first", "back"].includes(button.dataset.go) ? 0 : items.length - 1);
  }
  const drawn = items
    .slice(0, step + 1)
    .filter((each) => each.dataset.size)
    .map((each) => each.dataset);
  if (drawn.length) draw(drawn.slice(drawn.findLastIndex((each) => each.first)));
}

const words = (text) => text.split(" ").filter(Boolean);
const knownStrips = new WeakMap();

function loaded(strip) {
  const image = Object.assign(new Image(), { src: `data:image/webp;base64,${strip}` });
  return new Promise((resolve) => (image.onload = () => resolve(image)));
}

function stripsOf(picture) {
  if (!knownStrips.has(picture)) knownStrips.set(picture, Promise.all(words(picture.strips).map(loaded)));
  return knownStrips.get(picture);
}

// The number of the tile in each column and row, after a run's pictures so far. render/tiles.py packs them.
function tilesAfter(run) {
  const columns = [];
  for (const { changes, size } of run) {
    const [, height, , down] = words(size).map(Number);
    const rows = Math.ceil(height / down);
    let place = 0;
    for (const stretch of words(changes)) {
      const [skipped, first, more] = stretch.split(",").map((number) => parseInt(number || "0", 16));
      place += skipped;
      for (let tile = first; tile <= first + more; tile++, place++) {
        const column = Math.floor(place / rows);
        columns[column] ??= [];
        columns[column][place % rows] = tile;
      }
    }
  }
  return columns;
}

async function draw(run) {
  const own = ++painting;
  await new Promise(requestAnimationFrame);
  if (own !== painting) return;
  const strips = (await Promise.all(run.map(stripsOf))).flat();
  if (own !== painting || !match) return;
  const { board, size } = run.at(-1);
  const [wholeWidth, wholeHeight, across, down] = words(size).map(Number);
  const [left, top, width, height] =
    board && zoomed && phone.matches ? words(board).map(Number) : [0, 0, wholeWidth, wholeHeight];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  const sources = strips.flatMap((strip) =>
    Array.from({ length: strip.height / down }, (_, row) => [strip, 0, row * down, across, down]),
  );
  context.translate(-left, -top);
  tilesAfter(run).forEach((tiles, column) => {
    tiles.forEach((tile, row) => {
      context.drawImage(...sources[tile], column * across, row * down, across, down);
    });
  });
  Object.assign(part("img"), { src: canvas.toDataURL(), hidden: false });
  // On a phone the board is enlarged to fill the screen, and its side panel is a tap away.
  part(".zoom").hidden = false;
  part(".zoom").disabled = !board;
  part(".zoom").textContent = zoomed ? "Show the whole picture" : "Enlarge the board";
}

const targets = { first: () => 0, back: () => step - 1, on: () => step + 1, last: () => Infinity };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last" };

addEventListener("keydown", (event) => {
  if (!match || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(targets[keys[event.key]]());
});
addEventListener("input", (event) => go(Number(event.target.value)));
addEventListener("click", (event) => {
  const item = event.target.closest(".log li");
  if (event.target.dataset.go) {
    go(targets[event.target.dataset.go]());
  } else if (event.target.matches(".zoom")) {
    zoomed = !zoomed;
    show(step, true);
  } else if (item && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(steps().indexOf(item), true);
  }
});
addEventListener("hashchange", route);
phone.addEventListener("change", () => match && show(step));
document.body.classList.add("scripted");
route();
