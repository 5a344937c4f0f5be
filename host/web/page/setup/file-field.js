// A setup key that takes a file. It holds an upload, or what came with another setup, or nothing.

import { mayReplace } from "../shared/dialogs.js";
import { button, element, fill } from "../shared/dom.js";
import { acceptsDrops, uploadOf } from "../shared/files.js";

const LARGEST_UPLOAD = 4 * 1024 * 1024;

export function fileField(field, words, filled, onChange) {
  const chosen = element("span");
  const tooLarge = element("span.fault");
  const input = element("input", { type: "file", "aria-label": words, onchange: () => take(input.files[0]) });

  const headings = field.editor?.parts.filter((part) => !part.is_optional).map((part) => part.key);
  const help = headings && element("small", {}, `Or a sheet with a row for each, headed ${headings.join(", ")}:`);

  function draw() {
    const isHeld = field.key in filled.contents && !field.editor;
    const name = filled.files[field.key]?.name ?? (isHeld && "As in the setup that you started from");
    input.hidden = Boolean(name);
    input.value = "";
    fill(chosen, name && [element("strong", {}, name), button(".quiet", {}, () => take(), "Remove")]);
  }

  async function take(file) {
    fill(tooLarge, file?.size > LARGEST_UPLOAD && `${file.name} is too large: the most is 4 MiB.`);
    if (tooLarge.firstChild) return draw();
    if (field.editor && field.key in filled.contents && !(await mayReplace(`${field.editor.thing}s`))) return draw();
    if (file) filled.files[field.key] = await uploadOf(file);
    else delete filled.files[field.key];
    delete filled.contents[field.key];
    draw();
    onChange();
  }

  draw();
  return { root: acceptsDrops(element("div.upload", {}, help, input, chosen, tooLarge), ([file]) => take(file)), draw };
}
