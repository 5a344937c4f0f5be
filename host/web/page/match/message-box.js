// Where a message is pasted or clicked together, with how dmhost reads it.

import { dialog } from "../shared/dialogs.js";
import { button, coalesce, element, fill, key, paragraphs } from "../shared/dom.js";
import { messageDraft } from "./drafts.js";

const ENTER_LABELS = { proposal: "Only log it", chat: "Log it as chat", refused: "Refuse it" };

export function messageBox(match, board, outbox) {
  const drafts = messageDraft(match);
  const text = element("textarea", {
    rows: 1,
    "aria-label": "The player's message, or a / command",
    spellcheck: "false",
  });
  const took = element("input.took", { placeholder: "time taken", "aria-label": "Time taken, such as 104s or 3h" });
  const senders = element("div.segments.senders", { role: "group", "aria-label": "Whose message it is" });
  const words = element("div.chips", { role: "group", "aria-label": "Words of a move" });
  const reading = element("div.reading.prose", { "aria-live": "polite" });
  const offers = element("div.offers");
  const enter = button(".primary", {}, () => pressEnter(), "Enter it", key("Enter"));
  const back = element("button.quiet", { type: "button", onclick: takeBack }, "Back", key("⌫"));
  const actions = element(
    "div.row.actions",
    {},
    element("div", {}, button(".quiet", {}, clear, "Clear", key("Esc")), back),
    enter,
  );
  let chosen = null;
  let isPasted = false;
  // The text before each click, so that a wrong one can be taken back.
  let beforeClicks = [];
  let preview = null;
  let lastPaste = "";
  let moveWords = {};
  let sending = null;
  let isRestored = false;
  let pending = 0;
  let clicksUnderWay = 0;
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
    is_typed: !isPasted,
    took: took.value,
  });

  const read = coalesce(async () => {
    const { offer, view, entry } = match.state;
    if (sending) return;
    const asked = isEmpty() ? offer && { text: offer.line } : line();
    const before = text.value;
    const found = asked && (await match.ask("preview", { ...asked, view }));
    if (before !== text.value || entry !== match.state.entry) return;
    preview = found;
    board.showPreview(found);
    draw();
  });

  function edited() {
    if (isEmpty()) [isPasted, beforeClicks] = [false, []];
    if (isRestored) drafts.save({ text: text.value, took: took.value, chosen, is_pasted: isPasted });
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
    fill(enter, (sender && preview?.is_logged && ENTER_LABELS[preview.fate]) || "Enter it", key("Enter"));
    const label = isEmpty() ? offer?.label : preview?.proposal;
    const letStand = () => {
      took.value = "";
      pressEnter();
    };
    fill(
      offers,
      inbox && element("p.inbox", {}, element("strong", {}, `Inbox (${inbox.count}): `), inbox.first),
      label && button(".offer", { "data-key": "offer" }, takeOffer, element("span", {}, label), key("Ctrl-Y")),
      preview?.is_late && !isEmpty() && button("", {}, letStand, "Let it stand"),
      inbox && button("", {}, () => match.enter(`/dismiss ${inbox.id}`), "Dismiss"),
      inbox?.is_late && button("", {}, () => match.enter(`/accept untimed ${inbox.id}`), "Let it stand"),
    );
  }

  // Keys that are pressed quickly are done in order, each after the last has been answered.
  function enqueue(work) {
    pending++;
    const done = queue.then(work).finally(() => pending--);
    queue = done.catch(() => {});
    return done;
  }

  async function submit(confirms, seen) {
    const sent = line();
    sending = sent;
    const outcome = await match.change("line", { ...sent, confirms, seen }).finally(() => (sending = null));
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
    if (isEmpty() && clicksUnderWay === 0) return outbox.copyNext(pending > 0 ? queue : undefined);
    // A quick second Enter copies what the first brings, and never sends the message again.
    if (sending?.text === pressedOn) {
      const failed = () => Promise.reject(new Error("That was not entered, so nothing is copied."));
      return outbox.copyNext(queue.then(() => text.value === pressedOn && failed()));
    }
    return enqueue(() => isEmpty() || submit(null, seen));
  }

  function takeOffer() {
    const { offer, entry } = match.state;
    if (!isEmpty()) return preview?.proposal && enqueue(() => isEmpty() || submit(preview.proposal, entry));
    return offer && enqueue(() => match.change("offer", { text: offer.line, seen: entry }));
  }

  function afterClick(clicked) {
    beforeClicks.push(text.value);
    text.value = clicked;
    edited();
  }

  const joined = (more, separator = " ") => (isEmpty() ? more : `${text.value.trimEnd()}${separator}${more}`);

  // The game says what a click or a drag adds to the move so far.
  function click(...spots) {
    if (isCommand()) return afterClick(joined(spots.join(" ")));
    clicksUnderWay++;
    const work = async () => afterClick((await match.ask("click", { text: text.value, spots })).text);
    return enqueue(work).finally(() => clicksUnderWay--);
  }

  function command(line, isWhole = false) {
    if (isWhole || !isCommand()) [text.value, isPasted] = ["", false];
    afterClick(joined(line, "; "));
    if (line.endsWith(" ")) text.focus();
  }

  const add = (words) => click(words);
  const drag = (from, to) => (match.state.drag ? command(`${match.state.drag} ${from} ${to}`) : click(from, to));

  // Without a click to take back, it is the last word.
  function takeBack() {
    enqueue(() => {
      text.value = beforeClicks.pop() ?? text.value.replace(/\s*\S+\s*$/, "");
      edited();
    });
  }

  // A host may type the time first, and paste the message next. A message's link gives a time too.
  const isForTheTime = ({ target, clipboardData }) =>
    target === took && (!isEmpty() || /^\s*https?:\S+\s*$/.test(clipboardData.getData("text/plain")));

  function paste(event) {
    scrollTo(0, 0);
    if (isEmpty() || text.selectionEnd - text.selectionStart === text.value.length) isPasted = true;
    // A paste takes the place of the last one, unless the host is putting a message together.
    if (event.target === text && text.value !== lastPaste) return;
    event.preventDefault();
    [text.value, isPasted, beforeClicks] = [event.clipboardData.getData("text/plain"), true, []];
    lastPaste = text.value;
    text.focus({ preventScroll: true });
    edited();
  }

  function update(_state, changes) {
    if ("entry" in changes) preview = null;
    // A name or a time that was given for no message belongs to that turn alone.
    if ("entry" in changes && isEmpty()) [chosen, took.value] = [null, ""];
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

  async function restore() {
    const kept = await drafts.load();
    if (kept.text && isEmpty())
      [text.value, took.value, chosen, isPasted] = [kept.text, kept.took, kept.chosen, kept.is_pasted];
    isRestored = true;
    if (match.state.players) edited();
  }

  // The next paste must go to the message, so the time's field gives up the keys.
  function onKeyInTook(event) {
    if (!["Enter", "Escape"].includes(event.key) || event.repeat) return;
    event.preventDefault();
    text.focus({ preventScroll: true });
    if (event.key === "Escape") clear();
    else if (!isEmpty()) pressEnter();
  }

  function onTyping() {
    beforeClicks = [];
    edited();
  }

  restore();
  text.addEventListener("input", onTyping);
  took.addEventListener("input", edited);
  took.addEventListener("keydown", onKeyInTook);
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
  const focus = () => text.focus();
  return {
    root,
    update,
    showDetails,
    add,
    command,
    drag,
    paste,
    isForTheTime,
    pressEnter,
    takeOffer,
    takeBack,
    clear,
    isEmpty,
    isSettled: () => isEmpty() || Boolean(sending),
    focus,
  };
}
