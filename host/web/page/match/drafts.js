// A half-typed message. A tab keeps its own through a reload, and dmhost keeps the latest through a restart.

import { coalesce, draft } from "../shared/dom.js";

export function messageDraft(match) {
  const name = `message/${match.id}`;
  let latest;
  let sent;
  // The page already says so if the desk is not answering, and the tab still has the draft.
  const send = coalesce(async () => {
    const sending = JSON.stringify(latest);
    if (sending === sent) return;
    await fetch(match.path("draft"), { method: "POST", body: sending }).then(
      () => (sent = sending),
      () => {},
    );
  });

  async function load() {
    const own = draft.load(name);
    return "text" in own ? own : match.ask("draft");
  }

  function save(value) {
    draft.save(name, value);
    // A tab in which nothing has been typed leaves another's draft alone.
    if (!latest && !value.text) return;
    latest = value;
    send();
  }

  return { load, save };
}
