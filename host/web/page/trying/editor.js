// A plain box for a script, with numbered lines, of which some can be marked.

import { element, fill } from "../shared/dom.js";

export function scriptEditor(onEdit) {
  const text = element("textarea", {
    "aria-label": "The script",
    placeholder: "Paste your assistant's script here, or drop its file.",
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const numbers = element("div.line-numbers", { "aria-hidden": "true" });
  let marked = [];

  function drawNumbers() {
    const number = (_, at) => element(marked.includes(at + 1) ? "b" : "span", {}, String(at + 1));
    fill(numbers, text.value.split("\n").map(number));
    numbers.scrollTop = text.scrollTop;
  }

  // A new line keeps the indentation, which Python needs.
  function onKey(event) {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    const line = text.value.slice(0, text.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    // Only this older call leaves the edit for Ctrl-Z to undo.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }

  text.addEventListener("keydown", onKey);
  text.addEventListener("scroll", () => (numbers.scrollTop = text.scrollTop));
  text.addEventListener("input", () => {
    drawNumbers();
    onEdit(text.value);
  });

  return {
    root: element("div.script-editor", {}, numbers, text),
    show(script) {
      text.value = script;
      drawNumbers();
    },
    mark(lines) {
      marked = lines;
      drawNumbers();
    },
    goTo(line) {
      const lines = text.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
      text.focus();
      text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
      text.scrollTop = (line - 1) * Number.parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 2;
    },
  };
}
