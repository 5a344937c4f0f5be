// Dialogs, which take the keys until they are closed.

import { button, element, fill } from "./dom.js";

export function dialog(title, ...children) {
  const close = button(".quiet", { "aria-label": "Close" }, () => shown.close(), "✕");
  const header = element("header", {}, element("h2", {}, title), close);
  const shown = element("dialog", { "aria-label": title, onclose: () => shown.remove() }, header, ...children);
  // The focus would return to the button that opened it, and the next Enter would open it again.
  document.activeElement.blur();
  document.body.append(shown);
  shown.addEventListener("close", () => shown.contains(document.activeElement) && document.activeElement.blur());
  shown.showModal();
  shown.querySelector("input, select, .primary")?.focus();
  return shown;
}

// Fields and one button. If `act` throws or returns words, they are shown; otherwise the dialog closes.
export function formDialog(title, fields, label, act) {
  const outcome = element("p.prose", { role: "status" });
  const submit = element("button.primary", {}, label);

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    fill(outcome, "Working…").classList.remove("fault");
    try {
      const words = await act();
      if (typeof words === "string") fill(outcome, words);
      else shown.close();
    } catch (refusal) {
      fill(outcome, refusal.message).classList.add("fault");
    }
    submit.disabled = false;
  }

  // Otherwise Enter would ask for the file again.
  const onchange = ({ target }) => target.type === "file" && submit.focus();
  const shown = dialog(title, element("form", { onsubmit, onchange }, fields, outcome, element("footer", {}, submit)));
  return shown;
}

export const mayReplace = (work) =>
  confirmed(`Replace your ${work}?`, `The ${work} that you have made here will be lost, unless saved.`, "Replace");

// Resolves to true or false for the button that is pressed, and to null if the dialog is only closed.
export function confirmed(title, question, yes, no = "Cancel") {
  return new Promise((resolve) => {
    const answer = (value) => () => {
      resolve(value);
      shown.close();
    };
    const footer = element("footer", {}, button("", {}, answer(false), no), button(".primary", {}, answer(true), yes));
    const shown = dialog(title, element("p.prose", {}, question), footer);
    shown.addEventListener("close", () => resolve(null));
  });
}
