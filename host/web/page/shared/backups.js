// Backing up, handing over and restoring; and a finished match's proof.

import { dialog, formDialog } from "./dialogs.js";
import { element, fill, paragraphs } from "./dom.js";
import { download, filePicker, sendFile } from "./files.js";
import { ask } from "./server.js";
import { addressOf, showAgain } from "./top-bar.js";

async function save(path, body) {
  const notes = [];
  const name = await download(path, body, notes);
  return [`Saved ${name} with your downloads.`, ...notes].join("\n");
}

export function openBackUp() {
  const about = "One file, with every match, result, person, theme and picture. Keep it on another disk.";
  const picker = filePicker("Restore from a file", restore, element("span.button", {}, "Restore from a file…"), true);
  const back = "To restore one, or to take over a co-host's match, drop the file on the first screen.";
  formDialog("Back up", [paragraphs([about, back]), picker], "Download", () => save("backup", {}));
}

export function openHandOver(match) {
  const steps = [
    "Send this file to your co-host, who drops it on the first screen of their desk.",
    "It has the outbox, the inbox and the clock, which runs on. Enter nothing more here until they send theirs back.",
  ];
  formDialog("Hand over", paragraphs(steps), "Download", () => save("backup", { match }));
}

export async function openProof(match) {
  const held = await ask(`match/${match}/proof`);
  const about = "One page for both players, which checks the record and their receipts in a browser. Read this first:";
  const fields = [element("p", {}, about), element("div.prose", {}, paragraphs(held.paragraphs))];
  formDialog("Proof", fields, "Download", () => save(`match/${match}/proof`, {}));
}

export async function restore(files) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  const body = element("div.prose", { role: "status" });
  const shown = dialog("Restore", body);
  const told = [];
  let match = null;
  for (const file of files) {
    const outcome = await takeIn(file, body, shown).catch((refusal) => ({ fault: refusal.message }));
    if (outcome === null) return showAgain();
    told.push(outcome.fault ? element("p.fault", {}, outcome.fault) : paragraphs(outcome.paragraphs));
    match = outcome.match;
  }
  showAgain();
  const link =
    files.length === 1 && match && element("a.button.primary", { href: addressOf("match", match) }, "Open it");
  dialog("Restore", element("div.prose", { role: "status" }, told), link && element("footer", {}, link));
}

// Nothing is changed until every question has its answer. It gives null if the host closes the dialog instead.
async function takeIn(file, body, shown) {
  const answers = {};
  for (;;) {
    fill(body, `Checking ${file.name}…`);
    const outcome = await sendFile("import", file, answers);
    if (!outcome.questions) return outcome;
    const chosen = shown.open && (await answersTo(outcome.questions, body, shown));
    if (!chosen) return null;
    Object.assign(answers, chosen);
  }
}

function answersTo(questions, body, shown) {
  const asked = ({ key, text, choices }) => [
    element("p", {}, element("strong", {}, text)),
    ...Object.entries(choices).map(([value, words], place) =>
      element("label.switch", {}, element("input", { type: "radio", name: key, value, checked: place === 0 }), words),
    ),
  ];
  return new Promise((resolve) => {
    const onsubmit = (event) => {
      event.preventDefault();
      resolve(Object.fromEntries(new FormData(event.target)));
    };
    const footer = element("footer", {}, element("button.primary", {}, "Go on"));
    fill(body, element("form", { onsubmit }, questions.map(asked), footer));
    shown.addEventListener("close", () => resolve(null));
  });
}
