"use strict";
const index = document.querySelector(".index");
const matches = [...document.querySelectorAll(".match")];
let match = null;
let step = 0;
let zoomed = true;

const part = (selector) => match.querySelector(selector);
const steps = () => part(".log").children;

// The address is the only state, so that any step can be linked to.
function route() {
  const [id, number] = location.hash.slice(1).split("/");
  const wanted = matches.find((each) => each.dataset.id === id) || (index ? null : matches[0]);
  if (index) index.hidden = wanted !== null;
  for (const each of matches) each.hidden = each !== wanted;
  if (wanted !== match) requestAnimationFrame(() => scrollTo(0, 0));
  match = wanted;
  if (match) show(parseInt(number, 10) || 0);
}

function go(number) {
  show(number);
  history.replaceState(null, "", `#${match.dataset.id}/${step}`);
}

function show(number) {
  const last = steps().length - 1;
  step = Math.max(0, Math.min(last, number));
  const item = steps()[step];
  part("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  const log = part(".log");
  log.scrollTop = item.offsetTop - (log.clientHeight - item.offsetHeight) / 2;
  part(".now").replaceChildren(...item.cloneNode(true).childNodes);
  part(".now").classList.toggle("cancelled", item.classList.contains("cancelled"));
  part("input").value = step;
  for (const button of match.querySelectorAll("[data-go]")) {
    button.disabled = step === (["first", "back"].includes(button.dataset.go) ? 0 : last);
  }
  let drawn = item;
  while (drawn && !drawn.dataset.picture) drawn = drawn.previousElementSibling;
  if (drawn) draw(drawn.dataset);
}

// On a phone the board is enlarged to fill the screen, and its side panel is a tap away.
function draw({ picture, board }) {
  const image = part("img");
  image.src = `data:image/png;base64,${picture}`;
  image.hidden = false;
  const stage = part(".stage");
  stage.classList.toggle("zoomed", zoomed && Boolean(board));
  part(".zoom").hidden = !board;
  part(".zoom").textContent = zoomed ? "Show the whole picture" : "Enlarge the board";
  if (!board) return;
  const [left, top, width, height, whole] = board.split(" ").map(Number);
  const share = (pixels) => `${(100 * pixels) / width}%`;
  stage.style.setProperty("--shape", width / height);
  stage.style.setProperty("--width", share(whole));
  stage.style.setProperty("--margin", `${share(-top)} 0 -100% ${share(-left)}`);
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
    show(step);
  } else if (item && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go([...steps()].indexOf(item));
  }
});
addEventListener("hashchange", route);
route();
