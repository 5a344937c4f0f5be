// A setup key that holds a list, such as cards: each item opens to be changed, and is put in words by dmhost.

import { mayReplace } from "../shared/dialogs.js";
import { button, element, fill, labelled } from "../shared/dom.js";
import { patternEditor } from "./pattern-editor.js";

export function listEditor(field, filled, onChange) {
  const { thing, parts } = field.editor;
  const root = element("div.list-editor");
  const total = element("small");
  const items = () => filled.contents[field.key];
  let usual = null;

  function change(work, opened) {
    work();
    draw(opened);
    onChange();
  }

  function control(item, part, edited) {
    const set = (value) => {
      item[part.key] = value;
      edited();
    };
    if (part.kind === "pattern") return patternEditor(part, item[part.key], set);
    if (part.kind === "switches") return switches(part, item[part.key] ?? [], set);
    const properties = { type: part.kind, value: String(item[part.key] ?? ""), min: 0, autocomplete: "off" };
    return labelled(part.label, element("input", { ...properties, oninput: ({ target }) => set(target.value) }));
  }

  function row(item, number, opened) {
    const name = element("strong", {}, item.name || `A new ${thing}`);
    const edited = () => {
      fill(name, item.name || `A new ${thing}`);
      onChange();
    };
    const remove = button(".chip", {}, () => change(() => items().splice(number, 1)), `Remove this ${thing}`);
    const body = element("div.item");
    const shown = element("details", { name: field.key }, element("summary", {}, name, element("small.said")), body);
    // A deck has many patterns, so one is drawn only when its card is opened.
    function drawBody() {
      const each = (wanted) => parts.filter(wanted).map((part) => control(item, part, edited));
      const isShort = (part) => ["text", "number"].includes(part.kind) && !part.is_optional;
      const isRare = (part) => part.is_optional && !item[part.key]?.length;
      const rare = each(isRare);
      const more =
        rare.length > 0 && element("details", {}, element("summary", {}, "More"), element("div.item", {}, rare));
      fill(
        body,
        element("div.numbers", {}, each(isShort)),
        each((part) => !isShort(part) && !isRare(part)),
        more,
        remove,
      );
    }
    shown.addEventListener("toggle", () => shown.open && !body.firstChild && drawBody());
    if (item === opened) {
      drawBody();
      shown.open = true;
    }
    return shown;
  }

  function begin(list) {
    delete filled.files[field.key];
    filled.contents[field.key] = structuredClone(list);
  }

  function add(list) {
    const item = structuredClone(field.editor.new);
    change(() => {
      if (list) begin(list);
      items().push(item);
    }, item);
    root.querySelector("details[open] input").focus();
  }

  function draw(opened) {
    if (!items()) {
      const edit = button("", { disabled: !usual }, () => change(() => begin(usual)), `Edit these ${thing}s`);
      return fill(
        root,
        element(
          "div.tools",
          {},
          edit,
          button("", {}, () => add([]), "Make my own"),
        ),
      );
    }
    const useUsual = async () => (await mayReplace(`${thing}s`)) && change(() => delete filled.contents[field.key]);
    const reset = button(".chip", {}, useUsual, `Use the usual ${thing}s`);
    const tools = element(
      "div.tools",
      {},
      button("", {}, () => add(), `Add a ${thing}`),
      reset,
      total,
    );
    fill(
      root,
      items().map((item, number) => row(item, number, opened)),
      tools,
    );
  }

  function show(preview) {
    usual = preview.resolved[field.key] ?? null;
    if (!items()) return draw();
    const count = items().reduce((sum, item) => sum + (Number(item.quantity ?? 1) || 0), 0);
    fill(total, `${count} in all`);
    for (const [number, said] of root.querySelectorAll(".said").entries())
      fill(said, preview.editors[field.key]?.[number]);
  }

  draw();
  return { root, show };
}

function switches(part, chosen, set) {
  const on = new Set(chosen);
  const each = ([name, meaning]) => {
    const onchange = () => {
      if (!on.delete(name)) on.add(name);
      set([...on]);
    };
    return element(
      "label.switch",
      {},
      element("input", { type: "checkbox", checked: on.has(name), onchange }),
      `${name}: ${meaning}`,
    );
  };
  return element("div.field", {}, element("span.name", {}, part.label), Object.entries(part.choices).map(each));
}
