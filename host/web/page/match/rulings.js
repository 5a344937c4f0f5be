// The host's rulings. Each says what it will do before it is given.

import { dialog } from "../shared/dialogs.js";
import { button, coalesce, element, fill, labelled, paragraphs, select } from "../shared/dom.js";

const FIELD_LABELS = {
  NAME: "Player",
  POINTS: "Points, or with a minus sign",
  REASON: "Reason, which the players will see",
  TEXT: "Your words",
  CHOICE: "Your choice",
};

export function rulingsPanel(match) {
  const root = element("section.rulings", { "aria-label": "Rulings" });
  const urgent = element("section.urgent", { "aria-label": "Rulings that are due" });
  let details = { rulings: [] };

  function open(ruling, seen) {
    const players = Object.fromEntries(match.state.players.map(({ seat, name }) => [seat, name]));
    const controls = ruling.asks.map((what) =>
      what === "NAME" ? select(players) : element("input", { autocomplete: "off" }),
    );
    const line = () => [ruling.line, ...controls.map((control) => control.value)].join(" ");
    const does = element("div.reading.prose", { "aria-live": "polite" });
    const give = element("button.primary", { disabled: true }, ruling.label);
    const preview = coalesce(async () => {
      const found = await match.ask("preview", { text: line() });
      const isBlank =
        found.fate === "refused" && controls.every((control) => control.matches("select") || !control.value);
      does.dataset.fate = isBlank ? "" : found.fate;
      fill(does, paragraphs(isBlank ? [ruling.does] : [found.heading, ...found.sentences].filter(Boolean)));
      give.disabled = found.fate !== "accepted";
    });

    function onsubmit(event) {
      event.preventDefault();
      asking.close();
      match.enter(line(), seen);
    }

    const fields = controls.map((control, number) => labelled(FIELD_LABELS[ruling.asks[number]], control));
    const asking = dialog(
      ruling.label,
      element("form", { onsubmit, oninput: preview }, fields, does, element("footer", {}, give)),
    );
    preview();
  }

  function draw() {
    const { rulings, entry } = details;
    const each = (ruling) => {
      const give = () => (ruling.asks.length ? open(ruling, entry) : match.enter(ruling.line, entry));
      const properties = { "data-key": ruling.line, title: ruling.does };
      if (ruling.place === "rare") return button(".chip", properties, give, `${ruling.label}…`);
      return button(
        ".ruling",
        properties,
        give,
        element("strong", {}, ruling.label),
        element("small", {}, ruling.does),
      );
    };
    const isUrgent = ({ place, seat }) =>
      place === "now" || (place === "at the bell" && match.state.late.includes(seat));
    const rare = rulings.filter(({ place }) => place === "rare");
    const usual = rulings.filter((ruling) => !isUrgent(ruling) && !rare.includes(ruling));
    const post = (what) =>
      button(".chip", { "data-key": what }, () => match.enter(`/post ${what}`), `Post the ${what}`);
    const posts = element("div.chips", {}, ["rules", "board", "score", "time"].map(post));
    fill(urgent, rulings.filter(isUrgent).map(each));
    fill(root, element("h2", {}, "Rulings"), usual.map(each), element("div.chips", {}, rare.map(each)), posts);
  }

  function showDetails(latest) {
    details = latest;
    draw();
  }

  return { root, urgent, showDetails, update: (_state, changes) => changes.late && draw() };
}
