// After a match: verifying it, and exporting one or many.

import { dialog, formDialog } from "./dialogs.js";
import { element, fill, labelled, paragraphs, select } from "./dom.js";
import { download } from "./files.js";
import { ask } from "./server.js";

export async function openExport(scope, players) {
  const views = { public: "The room: what was posted", spectator: "Spectators: every move and piece" };
  for (const name of players) views[name] = `${name}: with their own secrets`;
  views.host = "The host: everything";
  const format = select(await ask("formats"), "html");
  const view = select(views, "public");
  const live = element("input", { type: "checkbox" });
  const liveRow = element("label.switch", { hidden: true }, live, "Show the secrets of a match that is still in play");
  view.addEventListener("change", () => (liveRow.hidden = view.value !== "spectator"));
  const subject = scope.match ? "this match" : scope.season ? `season “${scope.season}”` : "all seasons";
  const fields = [labelled("Format", format), labelled("As seen by", view), liveRow];
  formDialog(`Export ${subject}`, fields, "Download", async () => {
    const [wanted, notes] = [{ ...scope, format: format.value, view: view.value, live: live.checked }, []];
    const name = await download("export", wanted, notes);
    return [`Saved ${name} with your downloads.`, ...notes].join("\n");
  });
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
