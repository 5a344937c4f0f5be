// Reading a proof's entries, and checking their chain of receipts with the browser's own cryptography.

const SHORTEST_RECEIPT = 12;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

// A receipt covers each number as it was written, and JavaScript would turn 1.0 into 1. So every string and number is
// read as a string, marked "s" or "n". What is hashed and what is shown both come from that one reading.
export function readRecord(text) {
  const marked = (token) => (token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`);
  JSON.parse(text);
  const record = JSON.parse(text.replace(STRING_OR_NUMBER, marked));
  if (!record.sentries.map || record.sentries.length === 0) throw new Error("It has no entries.");
  return { id: String(unmarked(record.smatch)), marked: record.sentries, entries: unmarked(record.sentries) };
}

function unmarked(value) {
  if (typeof value === "string") return value.startsWith("n") ? Number(value.slice(1)) : value.slice(1);
  if (Array.isArray(value)) return value.map(unmarked);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.slice(1), unmarked(inner)]));
}

// With keys sorted, no spaces, and nothing escaped that need not be.
function canonical(value) {
  if (typeof value === "string") return value.startsWith("n") ? value.slice(1) : JSON.stringify(value.slice(1));
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return String(value);
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${canonical(key)}:${canonical(value[key])}`).join(",")}}`;
}

// JavaScript's own order puts an emoji before some other letters.
function byCodePoint(first, second) {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at += 1;
  return (first.codePointAt(at) ?? -1) - (second.codePointAt(at) ?? -1);
}

// The first entry that does not hold, and how; or null if the chain is whole.
export async function firstBreak({ entries, marked }) {
  let key = null;
  let previous = "";
  for (const [number, entry] of entries.entries()) {
    if (!Number.isInteger(entry?.entry)) return { number, how: "it is not an entry" };
    if (entry.entry !== number) {
      return { number, how: `entry ${entry.entry} stands in its place, so one was dropped or moved` };
    }
    if ((entry.kind === "new") !== (number === 0)) return { number, how: "it is of a kind that cannot stand there" };
    key ??= await keyFrom(entry.key);
    if (key === null) return { number, how: "its key is missing or damaged" };
    const { sreceipt: _, ...unsigned } = marked[number];
    const signed = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(previous + canonical(unsigned)));
    previous = [...new Uint8Array(signed)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (previous !== entry.receipt) return { number, how: "it does not match its receipt" };
  }
  return null;
}

function keyFrom(digits) {
  if (typeof digits !== "string" || !/^[0-9a-f]{64}$/.test(digits)) return null;
  const bytes = Uint8Array.from(digits.match(/../g), (pair) => Number.parseInt(pair, 16));
  return crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
}

// A receipt as it is retyped from a picture, or pasted with the words before it. Null if it is none.
export function receiptIn(typed) {
  const code = typed.toLowerCase().split("receipt").at(-1);
  const digits = code
    .replace(/[\s:.`*-]/g, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");
  return /^[0-9a-f]{0,64}$/.test(digits) ? { digits, isEnough: digits.length >= SHORTEST_RECEIPT } : null;
}
