// The bar across the top of every screen, and moving between screens.

import { button, element } from "./dom.js";

export function topBar(...children) {
  const mark = element("img", { src: "icon.svg", alt: "", width: 26, height: 26 });
  const home = element(
    "a.brand",
    { href: "#", "aria-label": "dmhost: all matches" },
    mark,
    element("span", {}, "dmhost"),
  );
  return element("header.top", {}, home, ...children);
}

// `actions` maps each label to a function or an address. In a narrow window they fold away behind one button.
export function menu(actions) {
  const show = (isOpen) => opener.setAttribute("aria-expanded", String(isOpen));
  const opener = button(".quiet", { "aria-expanded": "false" }, () => show(opener.ariaExpanded !== "true"), "More ▾");
  const item = ([label, action]) =>
    typeof action === "string"
      ? element("a.button.quiet", { href: action }, label)
      : button(".quiet", {}, action, label);
  return element(
    "div.menu",
    {},
    opener,
    element("nav", { onclick: () => show(false) }, Object.entries(actions).map(item)),
  );
}

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(".menu")) document.querySelector(".menu > button")?.setAttribute("aria-expanded", "false");
});

export const addressOf = (...parts) => `#${parts.map(encodeURIComponent).join("/")}`;

// Shows this screen afresh, after a change to what it shows.
export const showAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));
