// The log. An entry opens with its board, its explanation, and what another line would have done.

import { dialog } from "../shared/dialogs.js";
import { button, coalesce, element, fill, labelled, paragraphs } from "../shared/dom.js";

const MOST_LISTED = 60;

export function logPanel(match) {
  const list = element("ol.entries");
  const search = element("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the log",
    oninput: draw,
  });
  let entries = [];

  function draw() {
    const wanted = search.value.toLowerCase();
    const found = entries.filter(({ entry, line, result }) =>
      `${entry} ${line} ${result}`.toLowerCase().includes(wanted),
    );
    const row = ({ entry, line, result, stands, is_refusal }) => {
      const words = element("span", {}, element(stands ? "span" : "del", {}, line), element("small", {}, result));
      return element(
        "li",
        {},
        button(
          is_refusal ? ".refusal" : "",
          { "data-key": `entry ${entry}` },
          () => open(entry),
          element("b", {}, entry),
          words,
        ),
      );
    };
    const older = found.length > MOST_LISTED && element("li.muted", {}, "Search to find older entries.");
    fill(list, found.slice(-MOST_LISTED).reverse().map(row), older);
  }

  function open(first) {
    let [number, seen] = [first, match.state.entry];
    const heading = element("strong");
    const picture = element("div");
    const account = element("div.prose", { "aria-live": "polite" });
    const instead = element("input", {
      autocomplete: "off",
      placeholder: `${match.state.players[0].name}: another move, or drop`,
    });
    const reason = element("input", { autocomplete: "off" });
    const fix = element("button.primary", { disabled: true }, "Fix it");

    const load = coalesce(async () => {
      const found = await match.ask(`entry/${number}`, { text: instead.value });
      fill(heading, `Entry ${number}. ${entries[number].line}`);
      if (found.picture) fill(picture, element("img", { src: found.picture.url, alt: found.picture.alt }));
      fill(account, paragraphs(found.paragraphs));
      fix.disabled = !found.can_fix;
    });

    const step = (by) => () => {
      number = Math.max(0, Math.min(entries.length - 1, number + by));
      instead.value = "";
      load();
    };

    function enter(line) {
      shown.close();
      match.enter(line, seen);
    }

    function onsubmit(event) {
      event.preventDefault();
      enter(`/fix ${number} ${instead.value}${reason.value.trim() && ` -- ${reason.value}`}`);
    }

    const arrow = (words, sign, by) =>
      element("button", { type: "button", "aria-label": words, onclick: step(by) }, sign);
    const explain = button("", {}, () => enter(`/explain ${number} public`), "Explain to the room");
    instead.addEventListener("input", () => {
      fix.disabled = true;
      load();
    });
    const form = element(
      "form",
      { onsubmit },
      labelled("What if it had been", instead),
      labelled("Reason for the fix", reason),
      element("footer", {}, explain, fix),
    );
    const shown = dialog(
      "The log",
      element("div.row", {}, arrow("The entry before", "←", -1), heading, arrow("The entry after", "→", 1)),
      element("div.inspection", {}, element("div", {}, picture, form), account),
    );
    shown.classList.add("wide");
    load();
  }

  function showDetails(details) {
    entries = details.log;
    draw();
  }

  const root = element(
    "section.log",
    { "aria-label": "Log" },
    element("div.row", {}, element("h2", {}, "Log"), search),
    list,
  );
  return { root, showDetails };
}
