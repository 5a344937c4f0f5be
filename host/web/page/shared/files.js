// Files that go to dmhost, and files that come from it.

import { element } from "./dom.js";
import { ask, request } from "./server.js";

// A file as a request's JSON holds it.
export function uploadOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

// Sends a file as it is, for one that may be large.
export const sendFile = (path, file, more = {}) =>
  ask(`${path}?${new URLSearchParams({ name: file.name, ...more })}`, file);

// Something to click, which asks for files and calls `take` with them.
export function filePicker(label, take, shown, multiple = false) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    return take(files);
  };
  return element(
    "label.picker",
    {},
    element("input", { type: "file", "aria-label": label, multiple, onchange }),
    shown,
  );
}

// Calls `take` with the files that are dropped on the element, and returns the element.
export function acceptsDrops(target, take) {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  target.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("dropping");
  });
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.remove("dropping");
    take([...event.dataTransfer.files]);
  });
  return target;
}

// Saves the answer to a request with the host's downloads, and returns the file's name. Any remarks join `notes`.
export async function download(path, body, notes = []) {
  const response = await request(path, body);
  notes.push(...JSON.parse(response.headers.get("X-Notes")));
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

// A picture that is dragged out of the desk has this among its types. No page of the desk takes it, so that it counts
// as posted only when another program has. Nor does a stray file replace the page.
export const OWN_DRAG = "application/x-dmhost";

function refuseDrop(event) {
  event.preventDefault();
  event.stopPropagation();
  event.dataTransfer.dropEffect = "none";
}

for (const name of ["dragenter", "dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes(OWN_DRAG) && refuseDrop(event), true);
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files") && !event.target.matches?.("input[type=file]")) refuseDrop(event);
  });
}
