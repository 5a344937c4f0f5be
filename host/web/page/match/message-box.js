// Where a message is pasted or clicked together, with how dmhost reads it.

import { dialog } from "../shared/dialogs.js";
import { button, coalesce, draft, element, fill, key, paragraphs } from "../shared/dom.js";

const ENTER_LABELS = { proposal: "Only log it", chat: "Log it as chat", refused: "Refuse it" };

export function messageBox(match, board, outbox) {
  const kept = draft.load(`message/${match.id}`);
  const text = element(
    "textarea",
    { rows: 1, "aria-label": "The player's message, or a / command", spellcheck: "false" },
    kept.text,
  );
  const took = element("input.took", {
    placeholder: "time taken",
    "aria-label": "Time taken, such as 104s or 3h",
    value: kept.took,
  });
  const senders = element("div.segments.senders", { role: "group", "aria-label": "Whose message it is" });
  const words = element("div.chips", { role: "group", "aria-label": "Words of a move" });
  const reading = element("div.reading.prose", { "aria-live": "polite" });
  const offers = element("div.offers");
  const enter = button(".primary", {}, () => pressEnter(), "Enter it", key("Enter"));
  const actions = element("div.row", {}, button(".quiet", {}, clear, "Clear", key("Esc")), enter);
  let { chosen = null, isPasted = false } = kept;
  let preview = null;
  let lastPaste = "";
  let moveWords = {};
  let isSending = false;
  let queue = Promise.resolve();

  // A paste is always a player's message, so that nobody can send the host a command.
  const isCommand = () => text.value.startsWith("/") && !isPasted;
  const filledIn = () => chosen ?? match.state.sender;
  const isEmpty = () => !text.value.trim();
  const line = () => ({
    text: text.value,
    seat: isCommand() ? null : filledIn(),
    is_message: !isCommand(),
    is_seat_chosen: Boolean(chosen),
    took: took.value,
  });

  const read = coalesce(async () => {
    const { offer, view, entry } = match.state;
    if (isSending) return;
    const asked = isEmpty() ? offer && { text: offer.line } : line();
    const before = text.value;
    const found = asked && (await match.ask("preview", { ...asked, view }));
    if (before !== text.value || entry !== match.state.entry) return;
    preview = found;
    board.showPreview(found);
    draw();
  });

  function edited() {
    if (isEmpty()) isPasted = false;
    draft.save(`message/${match.id}`, { text: text.value, took: took.value, chosen, isPasted });
    preview &&= { ...preview, proposal: null };
    actions.hidden = isEmpty();
    read();
  }

  function draw() {
    const { players, offer, inbox, example } = match.state;
    const sender = isCommand() ? null : (!isEmpty() && preview?.sender) || filledIn();
    const choose = (seat) => () => {
      chosen = seat;
      edited();
    };
    fill(
      senders,
      players.map(({ seat, name }) =>
        button("", { "aria-pressed": String(seat === sender), "data-key": seat }, choose(seat), name),
      ),
    );
    const chip = (word) => element("button.chip", { type: "button", "data-key": word, onclick: () => add(word) }, word);
    fill(words, (moveWords[sender] ?? []).map(chip));
    text.placeholder = `Paste anywhere, type or click${example[sender] ? `: ${example[sender].slice(0, 24)}` : ""}`;
    reading.dataset.fate = preview?.fate ?? "";
    fill(reading, preview?.heading && element("strong", {}, preview.heading), paragraphs(preview?.sentences ?? []));
    fill(enter, (sender && ENTER_LABELS[preview?.fate]) ?? "Enter it", key("Enter"));
    const label = isEmpty() ? offer?.label : preview?.proposal;
    fill(
      offers,
      inbox && element("p.inbox", {}, element("strong", {}, `Inbox (${inbox.count}): `), inbox.first),
      label && button(".offer", { "data-key": "offer" }, takeOffer, element("span", {}, label), key("Ctrl-Y")),
      inbox && button("", {}, () => match.enter(`/dismiss ${inbox.id}`), "Dismiss"),
      inbox?.is_late && button("", {}, () => match.enter(`/accept untimed ${inbox.id}`), "Let it stand"),
    );
  }

  // Keys that are pressed quickly are done in order, each after the last has been answered.
  function enqueue(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  async function submit(confirms, seen) {
    const sent = line();
    isSending = true;
    const outcome = await match.change("line", { ...sent, confirms, seen }).finally(() => (isSending = false));
    if (outcome.is_taken && text.value === sent.text) [text.value, took.value, chosen, preview] = ["", "", null, null];
    edited();
    if (outcome.stranger) askWho(outcome.stranger);
  }

  function askWho(name) {
    const answer = (seat) => async () => {
      await match.ask("person", { name, seat });
      asking.close();
      if (seat) enqueue(() => submit(null, match.state.entry));
    };
    const choices = match.state.players.map((player) => button("", {}, answer(player.seat), player.name));
    const footer = element("footer", {}, choices, button("", {}, answer(null), "Someone else"));
    const asking = dialog(`This message is headed “${name}”. Who is that?`, footer);
  }

  function pressEnter() {
    const [pressedOn, seen] = [text.value, match.state.entry];
    // A second Enter must not send again what the first has failed to enter.
    return enqueue(() => (isEmpty() ? outbox.copyNext() : text.value === pressedOn && submit(null, seen)));
  }

  function takeOffer() {
    const { offer, entry } = match.state;
    if (!isEmpty()) return preview?.proposal && enqueue(() => isEmpty() || submit(preview.proposal, entry));
    return offer && enqueue(() => match.change("offer", { text: offer.line, seen: entry }));
  }

  function add(more, separator = " ") {
    text.value = isEmpty() ? more : `${text.value.trimEnd()}${separator}${more}`;
    edited();
  }

  function command(line) {
    if (!isCommand()) [text.value, isPasted] = ["", false];
    add(line, "; ");
    if (line.endsWith(" ")) text.focus();
  }

  const drag = (from, to) => (match.state.drag ? command(`${match.state.drag} ${from} ${to}`) : add(`${from} ${to}`));

  function paste(event) {
    scrollTo(0, 0);
    if (isEmpty() || text.selectionEnd - text.selectionStart === text.value.length) isPasted = true;
    // A paste takes the place of the last one, unless the host is putting a message together.
    if (event.target === text && text.value !== lastPaste) return;
    event.preventDefault();
    [text.value, isPasted] = [event.clipboardData.getData("text/plain"), true];
    lastPaste = text.value;
    text.focus({ preventScroll: true });
    edited();
  }

  function update(_state, changes) {
    if ("entry" in changes) preview = null;
    if (["entry", "offer", "inbox", "view"].some((name) => name in changes)) {
      draw();
      edited();
    }
  }

  function showDetails(details) {
    moveWords = details.words;
    draw();
  }

  function clear() {
    [text.value, took.value, chosen] = ["", "", null];
    edited();
  }

  text.addEventListener("input", edited);
  text.addEventListener("keydown", (event) => event.key === "Escape" && clear());
  took.addEventListener("input", edited);
  took.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && pressEnter());
  const root = element(
    "section.panel.message",
    { "aria-label": "Enter a message" },
    element("div.row", {}, senders, took),
    text,
    words,
    reading,
    offers,
    actions,
  );
  return { root, update, showDetails, add, command, drag, paste, pressEnter, takeOffer, focus: () => text.focus() };
}
