// Telling a match in words, from its hashed entries alone.

const SHOWN_DIGITS = 20;
// These are listed at the top, since they are what a player disputes.
const RULINGS = {
  undo: "Correction",
  fix: "Correction",
  overrule: "Overruled by the host",
  award: "Points from the host",
  forfeit: "Forfeit by the host's ruling",
  winner: "Winner named by the host",
  enforce: "Penalty for a refused message",
  timeout: "Time-out",
  limit: "New time limit",
  edit: "Details edited",
};
const OTHER_KINDS = { refusal: "Not accepted", note: "Note", say: "The host's words", command: "The host's command" };
const SCRIPT_COMMANDS = {
  "/answer": "The host's answer to the script",
  "/by-hand": "Script stopped: the host judges by hand",
};
const FIXES = { replace: "Replaces entry", after: "Adds a line after entry", drop: "Takes out entry" };
const DETAILS = ["season", "episode", "title", "date", "void"];

export class Telling {
  constructor(entries) {
    this.entries = entries;
    this.names = entries.findLast((entry) => entry?.players)?.players ?? { dmo: "The DMO", ec: "The EC" };
    this.cancelledBy = cancellations(entries);
    this.standingFixes = entries.filter((entry) => entry?.kind === "fix" && !this.cancelledBy.has(entry.entry));
  }

  named(text) {
    return String(text).replace(/‹(dmo|ec)›/g, (_, seat) => this.names[seat]);
  }

  heading() {
    return `${this.names.dmo} (DMO) against ${this.names.ec} (EC)`;
  }

  about() {
    const [first] = this.entries;
    const details = Object.assign({}, ...this.entries.filter((entry) => ["new", "edit"].includes(entry.kind)));
    const facts = [first.setup.title || first.game, details.title, details.season && `season ${details.season}`];
    facts.push(details.episode && `episode ${details.episode}`);
    facts.push(details.date ?? first.at.slice(0, 10), first.rebuilt && "rebuilt afterwards from a chat log");
    return [...facts, details.void && "void"].filter(Boolean).join(" · ");
  }

  result() {
    const last = this.entries.at(-1);
    return last.over ? `${this.names[last.winner]} won: ${this.named(last.cause ?? "by the record")}.` : "";
  }

  // One entry: its title, what sets it apart, and rows of a label, a text and perhaps a style.
  entry(number) {
    const entry = this.entries[number];
    const act = entry.act ?? entry;
    const kinds = [...new Set([kindOf(entry), kindOf(act)])];
    const labels = (table) => kinds.filter((kind) => Object.hasOwn(table, kind)).map((kind) => table[kind]);
    const [rulings, others] = [labels({ ...RULINGS, ...SCRIPT_COMMANDS }), labels(OTHER_KINDS)];
    const cancelledBy = this.cancelledBy.get(number);
    const marks = [...rulings, ...others, act.warning && "Warning", entry.edited && "From an edited message"];
    marks.push(entry.unconfirmed && "Sender not confirmed", cancelledBy && `Taken back by entry ${cancelledBy}`);
    const rows = [...this.entered(entry, act), ...this.outcome(entry, this.entries[number - 1])];
    const fix = cancelledBy === undefined && isPlayed(act) && this.laterFixBefore(number);
    rows.push(["Later", fix && `Entry ${fix.entry} changed what came before, so this result may have changed too.`]);
    const reason = entry.players ? `the names are now ${namesText(entry.players)}` : (entry.reason ?? act.reason);
    const about = [[...rulings, ...others].join(", "), act.seat && `(${this.names[act.seat]})`].filter(Boolean);
    const ending = cancelledBy ? ` (taken back by entry ${cancelledBy})` : "";
    rows.push(["Entered", `${entry.at.replace("T", " ").replace("Z", " UTC")}, by ${entry.host}`]);
    rows.push(["Receipt", entry.receipt.slice(0, SHOWN_DIGITS), "digits"]);
    return {
      title: `Entry ${number} · ${this.named(entry.turn ?? "The start")}`,
      marks: marks.filter(Boolean),
      rows: rows.filter(([, text]) => text || text === 0),
      // On the host's own table commands are the game itself, so only one that needed a reason is listed.
      isRuling: rulings.length > 0 || (act.kind === "command" && Boolean(act.reason)),
      isCancelled: cancelledBy !== undefined,
      summary: `${about.join(" ")}${reason ? `: ${reason}` : ""}${ending}`,
    };
  }

  // The latest fix that was entered after this line, and comes before it in the order of play.
  laterFixBefore(number) {
    return this.standingFixes.findLast((fix) => fix.entry > number && this.placeOf(fix.entry) < this.placeOf(number));
  }

  placeOf(number) {
    const { kind, how, target } = this.entries[number];
    if (kind !== "fix") return number;
    return target < number ? this.placeOf(target) + (how === "after" ? 1 / (number + 1) : 0) : 0;
  }

  *entered(entry, act) {
    const player = this.names[act.seat];
    if (entry.kind === "new") {
      yield ["Game", `${entry.game}, rules revision ${entry.revision}`];
      yield ["Players", namesText(entry.players)];
      yield ["Seed", entry.seed, "digits"];
    } else if (entry.kind === "edit") {
      yield ["Players", entry.players && namesText(entry.players)];
      for (const key of DETAILS.filter((each) => each in entry)) yield [`New ${key}`, String(entry[key]) || "none"];
    } else if (entry.kind === "refusal") {
      yield [`${player} sent`, entry.text];
    } else if (entry.kind === "move" && "confirms" in entry) {
      yield [`${player} sent`, this.entries[entry.confirms].text];
      yield ["Then", `The host confirmed a reading of entry ${entry.confirms}.`];
    } else if (entry.kind === "move") {
      yield [`${player} sent`, entry.line?.replace(/^[^:]*?(\([^()]*\)\s*)?:\s*/, "")];
    } else if (entry.kind === "note") {
      yield ["Note", entry.text];
    } else {
      yield ["Host typed", entry.line];
    }
    if (entry.kind === "undo") yield ["Effect", `Takes back entry ${entry.target}.`];
    if (entry.kind === "fix") yield ["Effect", fixText(entry)];
    if ("of" in act) yield ["For", `The refused message of entry ${act.of}.`];
    yield ["Read as", act.move && `${entry.kind === "move" || !player ? "" : `${player}: `}${this.named(act.move)}`];
    yield ["Reason", entry.reason ?? act.reason];
    if (["move", "refusal"].includes(act.kind) || "took" in act) yield ["Time taken", timeText(act)];
  }

  *outcome(entry, before) {
    if (entry.error) yield ["Why not", this.named(entry.error.message)];
    yield ["Proposed", entry.proposal];
    const events = entry.events ?? [];
    const audiences = { ...this.names, public: "all", host: "the host", spectator: "spectators" };
    for (const audience of new Set(events.map(({ to }) => to ?? "public"))) {
      const texts = events.filter(({ to }) => (to ?? "public") === audience).map(({ text }) => this.named(text));
      yield [`For ${audiences[audience]}`, texts.join("\n"), "told"];
    }
    const { scores } = entry;
    if (scores && JSON.stringify(scores) !== JSON.stringify(before?.scores ?? null)) {
      yield ["Score", `${this.names.dmo} ${scores.dmo}, ${this.names.ec} ${scores.ec}`];
    }
    if (entry.over && entry.winner !== before?.winner) yield ["Winner", this.names[entry.winner]];
  }
}

// For each entry that no longer stands, the correction that took it back.
function cancellations(entries) {
  const undos = entries.filter((entry) => entry?.kind === "undo");
  const cancelled = new Map(undos.map((undo) => [undo.target, undo.entry]));
  const undone = new Set(cancelled.keys());
  const places = new Map();
  const holders = new Map();
  for (const fix of entries.filter((entry) => entry?.kind === "fix" && ["replace", "drop"].includes(entry.how))) {
    const place = places.get(fix.target) ?? fix.target;
    places.set(fix.entry, place);
    if (undone.has(fix.entry)) continue;
    const holder = holders.get(place) ?? place;
    if (!cancelled.has(holder)) cancelled.set(holder, fix.entry);
    holders.set(place, fix.entry);
  }
  return cancelled;
}

// A script's own commands are told apart from the table's.
function kindOf({ kind, move }) {
  const command = kind === "command" && move.split(" ")[0];
  return Object.hasOwn(SCRIPT_COMMANDS, command) ? command : kind;
}

const isPlayed = ({ kind }) => !["new", "refusal", "note", "say", "undo", "fix", "edit"].includes(kind);

const namesText = ({ dmo, ec }) => `${dmo} (DMO), ${ec} (EC)`;

function fixText(fix) {
  const change = fix.how === "setup" ? "Changes the setup." : `${FIXES[fix.how]} ${fix.target}.`;
  return `${change} The later moves were played again, but their entries keep the words of the time.`;
}

function timeText({ took, allowed }) {
  const limit = allowed === undefined ? "" : `, of ${lengthText(allowed)} allowed`;
  return (took === undefined ? "Not timed" : lengthText(took)) + limit;
}

function lengthText(seconds) {
  const inWords = `${seconds} ${seconds === 1 ? "second" : "seconds"}`;
  if (seconds < 600) return inWords;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min (${inWords})`;
}
