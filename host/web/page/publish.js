// After a match: verifying it, and exporting one or many.

import { button, dialog, element, fill, labelled, paragraphs, select } from "./dom.js";
import { ask, request } from "./server.js";

export async function openExport(scope, players) {
  const views = { public: "The room: what was posted", spectator: "Spectators: every move and piece" };
  for (const name of players) views[name] = `${name}: with their own secrets`;
  views.host = "The host: everything";
  const format = select(await ask("formats"), "html");
  const view = select(views, "public");
  const live = element("input", { type: "checkbox" });
  const liveRow = element("label.switch", { hidden: true }, live, "Show the secrets of a match that is still in play");
  const outcome = element("p", { role: "status" });
  view.addEventListener("change", () => (liveRow.hidden = view.value !== "spectator"));

  async function download() {
    fill(outcome, "Exporting…").className = "";
    try {
      const response = await request("export", {
        ...scope,
        format: format.value,
        view: view.value,
        live: live.checked,
      });
      const name = response.headers.get("Content-Disposition").split('"')[1];
      const href = URL.createObjectURL(await response.blob());
      element("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      fill(outcome, `Saved ${name} with your downloads.`);
    } catch (refusal) {
      fill(outcome, refusal.message).className = "fault";
    }
  }

  const footer = element("footer", {}, button(".primary", {}, download, "Download"));
  dialog("Export", labelled("Format", format), labelled("As seen by", view), liveRow, outcome, footer);
}

export function openVerify(match) {
  const receipt = element("input", { autocomplete: "off", spellcheck: "false" });
  const outcome = element("div.prose", { role: "status" });

  async function verify(event) {
    event?.preventDefault();
    fill(outcome, "Replaying the match…");
    const report = ask(`match/${match}/verify`, { receipt: receipt.value });
    fill(
      outcome,
      await report.then(
        (found) => paragraphs(found.paragraphs),
        (refusal) => element("p.fault", {}, refusal.message),
      ),
    );
  }

  const field = labelled("A receipt from a post, to check that the record still holds it", receipt);
  const footer = element("footer", {}, element("button.primary", {}, "Check the receipt"));
  dialog("Verify", outcome, element("form", { onsubmit: verify }, field, footer));
  verify();
}
