// Correcting a match's names, season, date or reported result, or making it void.

import { formDialog } from "../shared/dialogs.js";
import { element, labelled, select } from "../shared/dom.js";

const LABELS = { dmo: "DMO", ec: "EC", season: "Season", episode: "Episode", title: "Title", date: "Date" };

export async function openDetails(match) {
  const before = await match.ask("about");
  const control = (name) =>
    element("input", { type: name === "date" ? "date" : "text", autocomplete: "off", value: before[name] });
  const controls = Object.fromEntries(Object.keys(LABELS).map((name) => [name, control(name)]));
  const isVoid = element("input", { type: "checkbox", checked: before.void });
  const { reported } = before;
  const winner = select({ dmo: before.dmo, ec: before.ec }, reported?.winner);
  const score = element("input", { autocomplete: "off", placeholder: "such as 3-1", value: reported?.score });
  const fields = [
    element(
      "div.pairs",
      {},
      Object.entries(LABELS).map(([name, label]) => labelled(label, controls[name])),
      reported && [labelled("Winner", winner), labelled("Score, DMO first", score)],
    ),
    element("label.switch", {}, isVoid, "Void: leave it out of the season and the standings"),
    element("small", {}, "The change goes on the record. Nothing is posted."),
  ];
  formDialog("Details", fields, "Save", async () => {
    const after = [...Object.entries(controls).map(([name, { value }]) => [name, value]), ["void", isVoid.checked]];
    const changes = after.filter(([name, value]) => value !== before[name]);
    if (reported) await match.change("result", { winner: winner.value, score: score.value });
    if (changes.length > 0) await match.change("about", Object.fromEntries(changes));
  });
}
