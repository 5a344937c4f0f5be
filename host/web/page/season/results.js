// Results of matches that were hosted elsewhere: typed, or from a sheet.

import { confirmed, dialog, formDialog } from "../shared/dialogs.js";
import { button, datalist, element, labelled, paragraphs, select } from "../shared/dom.js";
import { uploadOf } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { addressOf, showAgain } from "../shared/top-bar.js";

const input = (properties) => element("input", { autocomplete: "off", ...properties });

export async function openResult(season) {
  const [{ games }, { people }] = await Promise.all([ask("games"), ask("people")]);
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const controls = {
    game: input({ required: true, list: "games" }),
    dmo: input({ required: true, list: "people" }),
    ec: input({ required: true, list: "people" }),
    winner: select({ "": "", dmo: "The DMO", ec: "The EC" }, "", { required: true }),
    score: input({ placeholder: "such as 3-1" }),
    date: input({ type: "date", required: true, value: today }),
    season: input({ value: season, placeholder: "optional" }),
    episode: input({ placeholder: "such as 4, or final" }),
  };
  const labels = { dmo: "DMO", ec: "EC", score: "Score, DMO first" };
  for (const seat of ["dmo", "ec"]) {
    const option = controls.winner.querySelector(`[value=${seat}]`);
    controls[seat].addEventListener(
      "input",
      ({ target }) => (option.textContent = target.value || `The ${labels[seat]}`),
    );
  }
  const fields = Object.entries(controls).map(([name, control]) => labelled(labels[name] ?? name, control));
  const lists = [
    datalist(
      "games",
      games.map(({ title }) => title),
    ),
    datalist(
      "people",
      people.map(({ name }) => name),
    ),
  ];
  const toSheet = () => {
    shown.close();
    openSheet(controls.season.value);
  };
  const shown = formDialog(
    "A match that was hosted elsewhere",
    [element("div.pairs", {}, fields), lists, button("", {}, toSheet, "Read many from a sheet…")],
    "Record it",
    async () => {
      const given = Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, control.value]));
      showOutcome(await ask("result", given), given.season);
    },
  );
}

function openSheet(season) {
  const file = element("input", { type: "file", required: true });
  const seasonField = input({ value: season, placeholder: "optional" });
  const help =
    "Head its columns game, dmo, ec, winner and date. You may add episode, season, score and id. " +
    "To correct a result, change the sheet and read it again.";
  const fields = [
    labelled("The sheet: .xlsx, .ods or CSV", file, element("small", {}, help)),
    labelled("Season, for rows that name none", seasonField),
  ];
  formDialog("Results from a sheet", fields, "Read it", async () => {
    const sheet = { file: await uploadOf(file.files[0]), season: seasonField.value, answers: {} };
    let outcome = await ask("results", sheet);
    while (outcome.question) {
      const answer = await confirmed(
        "A row is in doubt",
        outcome.question,
        "It is a correction",
        "It is another match",
      );
      if (answer === null) return "Nothing was recorded.";
      sheet.answers[outcome.question] = answer;
      outcome = await ask("results", sheet);
    }
    showOutcome(outcome, sheet.season);
  });
}

function showOutcome({ lines, warnings }, season) {
  history.replaceState(null, "", addressOf("season", season.trim()));
  showAgain();
  const done = button(".primary", {}, () => shown.close(), "Done");
  const doubts = warnings.length > 0 && element("div.notice.prose.doubt", {}, paragraphs(warnings));
  const shown = dialog("Recorded", doubts, element("div.prose", {}, paragraphs(lines)), element("footer", {}, done));
}
