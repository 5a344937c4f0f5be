// Mending a match's script after a fault. The move that met the fault stays in the message box.

import { confirmed, formDialog } from "../shared/dialogs.js";
import { element, fill } from "../shared/dom.js";
import { copyText, forTheAssistant } from "../trying/chosen-game.js";
import { scriptEditor } from "../trying/editor.js";

export const MEND = "Mend the script…";

export async function mendScript(match, fault) {
  let { script } = await match.ask("script");
  const editor = scriptEditor((edited) => (script = edited));
  const copied = element("span.muted");
  const copy = async () =>
    (await copyText(forTheAssistant([fault, script]))) && fill(copied, "Copied. Paste its new script over this one.");
  const copyButton = element("button", { type: "button", onclick: copy }, "Copy both for your assistant");
  const fields = [element("p.prose.fault", {}, fault), element("div.tools", {}, copyButton, copied), editor.root];

  async function use() {
    const { line, changes } = await match.ask("script", { script });
    if (changes && !(await confirmed("Change the past?", changes, "Mend it all the same")))
      return "Nothing is changed.";
    await match.enter(line);
  }

  formDialog("Mend the script, for this match alone", fields, "Use this script", use).classList.add("wide");
  const line = Number(fault.match(/on line (\d+)/)?.[1] ?? 1);
  editor.show(script);
  editor.mark([line]);
  editor.goTo(line);
}
