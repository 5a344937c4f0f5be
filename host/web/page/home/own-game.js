// The way to a game of the host's own: a brief for their AI assistant, which answers with a script.

import { button, element, fill } from "../shared/dom.js";
import { ask } from "../shared/server.js";

export function ownGame(folder) {
  const outcome = element("p", { role: "status" });
  // It is fetched first, since Safari allows a write to the clipboard only during the click itself.
  const brief = ask("brief");

  async function copy() {
    const { text } = await brief;
    try {
      await navigator.clipboard.writeText(text);
      fill(outcome, "Copied. Paste it to your assistant, and then your game's rules.");
    } catch {
      const box = element("textarea", { readonly: true, rows: 6, "aria-label": "The brief" }, text);
      fill(outcome, "Copy this by hand:", box);
      box.select();
    }
  }

  const how = `Your AI assistant can write a new game as a script, from its rules and this brief. Save the script as
    NAME.game in ${folder}, and it appears here.`;
  return element(
    "div.panel.own-game.prose",
    {},
    element("h3", {}, "Your own game"),
    element("p", {}, how),
    button("", {}, copy, "Copy the brief"),
    outcome,
  );
}
