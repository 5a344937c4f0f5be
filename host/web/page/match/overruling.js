// Overrule mode. It is a dialog of its own, and nothing in it reaches the match until the host confirms.

import { dialog } from "../shared/dialogs.js";
import { button, coalesce, element, fill, labelled, paragraphs, select } from "../shared/dom.js";
import { overrulingBoards } from "./overruling-boards.js";

const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

export function overruleButton(match) {
  const opener = button("", { hidden: true }, () => open(match), "Overrule the game…");
  return {
    root: opener,
    update(state) {
      opener.hidden = !state.can_overrule;
    },
  };
}

function open(match) {
  const seen = match.state.entry;
  const players = Object.fromEntries(match.state.players.map(({ seat, name }) => [seat, name]));
  const commands = [];
  let line = "";

  const boards = overrulingBoards(players, change, quoted);
  const stocks = element("div.stocks");
  const picture = element("img");
  const result = element("div.prose", { "aria-live": "polite" });
  const reason = element("input", { autocomplete: "off", oninput: () => refresh() });
  const back = button("", { disabled: true }, takeBack, "Take back the last change");
  const confirm = button(".primary", { disabled: true }, give, "Confirm the ruling");
  const turn = ([seat, name]) => button(".chip", {}, () => change(`/turn ${seat}`), `${name}'s turn`);

  const look = coalesce(async () => {
    const asked = JSON.stringify([commands, reason.value]);
    const found = await match.ask("overruling", { commands, reason: reason.value }).catch(refused);
    if (!found) return;
    line = found.line;
    boards.show(found);
    fill(
      stocks,
      found.counters.map(counter),
      found.piles.map((each) => pile(each, found.cards)),
    );
    Object.assign(picture, { src: found.picture.url, alt: found.picture.alt });
    fill(result, found.fault ? element("p.fault", {}, found.fault) : paragraphs(found.sentences));
    // What is confirmed must be what is shown.
    const isShown = asked === JSON.stringify([commands, reason.value]);
    confirm.disabled = !isShown || !commands.length || Boolean(found.fault);
  });

  function refresh() {
    confirm.disabled = true;
    back.disabled = !commands.length;
    look();
  }

  function refused(refusal) {
    commands.pop();
    fill(result, element("p.fault", {}, refusal.message));
  }

  function change(command) {
    commands.push(command);
    refresh();
  }

  function takeBack() {
    commands.pop();
    refresh();
  }

  function give() {
    shown.close();
    match.enter(line, seen);
  }

  function counter({ key, label, count }) {
    const onchange = (event) => change(`/set ${key} ${event.target.value}`);
    return labelled(label, element("input", { type: "number", min: 0, value: count, "data-key": key, onchange }));
  }

  function pile({ key, label, cards, is_hand: isHand }, names) {
    const take = (card) =>
      button(
        ".chip",
        { "aria-label": `Take ${card} from ${label}` },
        () => change(`/take ${quoted(card)} ${key}`),
        `${card} ✕`,
      );
    const choices = new Map([["", "Add…"], ...names.map((name) => [name, name])]);
    const onchange = (event) => change(`/add ${key} ${quoted(event.target.value)}`);
    const add = select(choices, "", { "aria-label": `Add to ${label}`, onchange });
    const open = isHand || commands.some((command) => command.includes(key));
    return element("details", { open }, element("summary", {}, label), element("div.chips", {}, cards.map(take), add));
  }

  const shown = dialog(
    "Overrule the game",
    element("p.muted", {}, "This shows every secret. Your changes hold from now on, and the players are told of them."),
    element(
      "div.overruling",
      {},
      element("div.changes", {}, boards.root, element("div.chips", {}, Object.entries(players).map(turn)), stocks),
      element(
        "div.result",
        {},
        picture,
        result,
        labelled("Reason, which the players will see", reason),
        element("footer", {}, back, confirm),
      ),
    ),
  );
  shown.classList.add("wide");
  refresh();
}
