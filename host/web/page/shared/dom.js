// Building the page. Text only ever becomes a text node, so a name or a message cannot become markup.

export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(key, value === true ? "" : value);
  }
  return fill(made, ...children);
}

// Replaces the children. The focus returns to the element with the same `data-key`, if there is one.
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return parent;
}

// The second click of a double click is ignored: by then the button may stand for something else.
export function button(tag, properties, act, ...children) {
  const onclick = (event) => event.detail > 1 || act(event);
  return element(`button${tag}`, { type: "button", ...properties, onclick }, ...children);
}

export const key = (name) => element("kbd", { "aria-hidden": "true" }, name);

export const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

export const labelled = (words, control, ...more) =>
  element("label.field", {}, element("span.name", {}, words), control, ...more);

// `options` maps each value to its words. A Map keeps its order, even where the values are numbers.
export function select(options, chosen, properties = {}) {
  const each = ([value, words]) => element("option", { value, selected: value === chosen }, words);
  return element("select", properties, (options instanceof Map ? [...options] : Object.entries(options)).map(each));
}

// What a field with `list: id` offers.
export const datalist = (id, values, labels = []) =>
  element(
    "datalist",
    { id },
    values.map((value, number) => element("option", { value }, labels[number])),
  );

export function table([header, rows]) {
  const head = header.map((words) => element("th", { scope: "col" }, words));
  const cell = (content, column) => element("td", { "data-name": header[column] }, content);
  const body = rows.map((row) => element("tr", {}, row.map(cell)));
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

// Wraps `work` so that only one run is under way. Calls that come meanwhile cause one more run afterwards.
export function coalesce(work) {
  let isRunning = false;
  let isDue = false;
  return async () => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

// What the host has half done in this tab, kept through a reload.
export const draft = {
  load: (name) => JSON.parse(sessionStorage.getItem(name) ?? "{}"),
  save(name, value) {
    try {
      sessionStorage.setItem(name, JSON.stringify(value));
    } catch {
      // A large upload does not fit, and then only a reload loses it.
      sessionStorage.removeItem(name);
    }
  },
  drop: (name) => sessionStorage.removeItem(name),
};
