// The proof's page. Whatever comes from a record only ever becomes a text node.

import { firstBreak, readRecord, receiptIn } from "./chain.js";
import { Telling } from "./telling.js";

const LARGEST_PROOF = 64 * 1024 * 1024;
const byId = (id) => document.getElementById(id);

// The record that is shown: its `entries`, its `telling`, where its chain is `broken`, and its `source`.
let shown = null;
let latestOpening = 0;

function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const linkTo = (number, words) => Object.assign(element("a", words), { href: `#entry-${number}` });

function sayVerdict(tone, heading, ...lines) {
  byId("verdict").className = `box ${tone}`;
  const paragraphs = lines.filter(Boolean).map((line) => element("p", line));
  byId("verdict").replaceChildren(element("h1", heading), ...paragraphs);
}

// `source` names a file that was dropped here, of which nothing is used but its entries.
async function openProof(readPage, source = "") {
  const opening = ++latestOpening;
  shown = null;
  for (const id of ["about", "found", "rulings", "turns"]) byId(id).replaceChildren();
  byId("finder").hidden = true;
  if (source) byId("illustrations")?.remove();
  if (!crypto.subtle) {
    const advice = "Open the file itself in a browser, on a computer if need be, or from an https address.";
    sayVerdict("unknown", "Nothing could be checked", "This viewer keeps its cryptography from the page.", advice);
    return;
  }
  sayVerdict("unknown", "Checking…", source);
  let record = null;
  try {
    record = readRecord((await readPage()).getElementById("record").textContent);
    record.broken = await firstBreak(record);
  } catch {
    record = null;
  }
  if (opening !== latestOpening) return;
  if (record === null) {
    const why = `${source || "This file"} is no proof, or is damaged or cut short. Ask the host for it again.`;
    sayVerdict("bad", "The record cannot be read", why);
    return;
  }
  shown = { ...record, source, telling: new Telling(record.entries) };
  showEntries();
  byId("finder").hidden = false;
  findReceipt();
}

// Anyone can sign a chain, so an entry may hold anything. One that cannot be told is shown as it is.
function toldEntry(number) {
  try {
    return shown.telling.entry(number);
  } catch {
    shown.firstStrange ??= number;
    const rows = [["As it is", JSON.stringify(shown.entries[number])]];
    return { title: `Entry ${number}`, marks: ["Not as dmhost writes it"], rows };
  }
}

function showEntries() {
  const { entries, telling, broken } = shown;
  const told = entries.map((_, number) => toldEntry(number));
  try {
    const result = !broken && element("p", element("strong", telling.result()));
    byId("about").append(element("h2", telling.heading()), element("small", telling.about()), result || "");
    document.title = `Proof: ${telling.heading()}`;
  } catch {
    shown.firstStrange ??= 0;
  }
  const ruling = ({ title, summary, isRuling }, number) =>
    isRuling && element("li", linkTo(number, title), element("div", summary));
  const rulings = told.map(ruling).filter(Boolean);
  byId("rulings").append(
    element("h2", "The host's corrections and rulings"),
    rulings.length ? element("ul", rulings) : element("p", "The record has no correction, overruling or penalty."),
  );
  const list = element("ol.entries");
  for (const [number, each] of told.entries())
    list.append(Object.assign(card(each, number), { id: `entry-${number}` }));
  byId("turns").append(element("h2", "Every entry, in order"), list);
}

function card({ title, marks, rows, isRuling, isCancelled }, number) {
  const isUnproven = shown.broken !== null && number >= shown.broken.number;
  const allMarks = isUnproven ? [number === shown.broken.number ? "Altered" : "Not proven", ...marks] : marks;
  const row = ([label, text, style]) => [element("dt", label), element(style ? `dd.${style}` : "dd", String(text))];
  const { setup, script } = shown.entries[number] ?? {};
  const folded = (summary, text) => element("details", element("summary", summary), element("pre", String(text)));
  const made = element(
    "li.entry",
    element("h3", title),
    allMarks.map((mark) => element("span.mark", mark)),
    element("dl", rows.flatMap(row)),
    setup && folded("The whole setup", JSON.stringify(setup, null, 1)),
    script && folded("The game's script", script),
  );
  made.classList.toggle("by-host", Boolean(isRuling));
  made.classList.toggle("cancelled", Boolean(isCancelled));
  made.classList.toggle("unproven", isUnproven);
  return made;
}

// `found` is the entry that has the player's receipt: -1 if none has, and null until one is typed.
function showVerdict(found) {
  const { entries, broken, firstStrange, source } = shown;
  const from = source && `This is about ${source}, checked by this page.`;
  const last = entries.length - 1;
  if (broken || firstStrange !== undefined) {
    const { number, how } = broken ?? { number: firstStrange, how: "it is not as dmhost writes it" };
    const what = [linkTo(number, `Entry ${number}`), `: ${how}. Nothing from there on is proven.`];
    sayVerdict("bad", `✗ The record was altered at entry ${number}`, what, from);
  } else if (found === -1) {
    sayVerdict("bad", "✗ Your receipt is not in this record", "Check it letter by letter. More is below.", from);
  } else if (!entries[last].over) {
    const why = `Its chain holds, but it ends at entry ${last}, with no winner. A later receipt would show a cut.`;
    sayVerdict("unknown", "This record stops before the match's end", why, from);
  } else {
    const next =
      found === null
        ? "To be sure that it is the match you played, check your last receipt below."
        : `Your receipt shows that entries 0 to ${found} are the match you played.`;
    sayVerdict(
      "good",
      "✓ The chain of receipts is whole",
      `Entries 0 to ${last} all match their receipts.`,
      next,
      from,
    );
  }
}

function findReceipt() {
  const { entries, broken } = shown;
  const typed = receiptIn(byId("receipt").value);
  const say = (tone, ...lines) => element(`div.box.${tone}`, ...lines.map((line) => element("p", line)));
  const number = typed?.isEnough ? entries.findIndex((entry) => String(entry?.receipt).startsWith(typed.digits)) : null;
  const last = entries.length - 1;
  let answer = [];
  if (typed === null) {
    answer = [say("unknown", "A receipt has only the digits 0 to 9 and the letters a to f.")];
  } else if (number === null) {
    answer = typed.digits ? [element("p", element("small", "Go on: it takes 12 characters."))] : [];
  } else if (number < 0) {
    const why = `the record was cut short after entry ${last}, or altered and its chain rebuilt.`;
    answer = [say("bad", "✗ No entry has that receipt.", `If it is typed correctly and is from this match, ${why}`)];
  } else if (broken && number >= broken.number) {
    answer = [say("bad", `✗ Entry ${number} has that receipt, but the record was altered at entry ${broken.number}.`)];
  } else {
    const rest = number < last ? ` It says nothing of the later entries, up to ${last}.` : " That is all of it.";
    const meaning = `Everything up to there is just as it was when you got the receipt.${rest}`;
    const found = say("good", ["✓ That is the receipt of ", linkTo(number, `entry ${number}`), "."], meaning);
    answer = [found, element("ol.entries", card(toldEntry(number), number))];
  }
  byId("found").replaceChildren(...answer);
  showVerdict(number);
}

function openFile(file) {
  if (!file) return;
  scrollTo(0, 0);
  // A page that is parsed like this runs no script and loads nothing.
  const parsed = async () => new DOMParser().parseFromString(await file.slice(0, LARGEST_PROOF).text(), "text/html");
  openProof(parsed, `the file “${file.name}”`);
}

byId("receipt").addEventListener("input", findReceipt);
byId("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  findReceipt();
});
byId("other").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
openProof(() => document);
