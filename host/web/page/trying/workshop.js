// The workshop: a host's own game, from the brief for their assistant to a card in the gallery.

import { confirmed, formDialog } from "../shared/dialogs.js";
import { button, coalesce, element, fill, labelled, paragraphs } from "../shared/dom.js";
import { acceptsDrops, filePicker, sendFile } from "../shared/files.js";
import { ask } from "../shared/server.js";
import { addressOf, topBar } from "../shared/top-bar.js";
import { copyText, forTheAssistant, postOf, workshopDraft } from "./chosen-game.js";
import { scriptEditor } from "./editor.js";

const PAUSE_BEFORE_CHECKING = 700;

// The address may name a script to open: #workshop/GAME.
export async function showWorkshop(root, game) {
  const work = workshopDraft.load();
  const editor = scriptEditor(onEdit);
  const findings = element("div.findings", { role: "status" });
  const start = element("div.first-posts");
  const briefCopied = element("span.muted");
  const picturesAdded = element("span.muted");
  const keptAs = element("span");
  const tryButton = (screen, words) =>
    button("", {}, () => (location.hash = addressOf(screen, "draft", "workshop")), words);
  const needingAStart = [
    tryButton("playtest", "Playtest"),
    tryButton("practise", "Practise"),
    button(".primary", {}, keep, "Keep it in the gallery"),
  ];
  let waiting;
  let isThorough = false;
  let suggestedName = "";

  function onEdit(script) {
    work.script = script;
    workshopDraft.save(work);
    fill(keptAs);
    findings.classList.add("outdated");
    clearTimeout(waiting);
    waiting = setTimeout(check, PAUSE_BEFORE_CHECKING);
  }

  const check = coalesce(async () => {
    const asked = { script: work.script, is_thorough: isThorough };
    isThorough = false;
    if (!asked.script.trim()) return showChecked(null);
    fill(findings, element("p.muted", {}, asked.is_thorough ? "Checking, for up to a minute or so…" : "Checking…"));
    const checked = await ask("workshop/check", asked).catch((refusal) => ({
      faults: [{ line: 0, text: refusal.message, match: [] }],
      notes: [],
    }));
    if (asked.script === work.script) showChecked(checked, asked.is_thorough);
  });

  function showChecked(checked, wasThorough) {
    findings.classList.remove("outdated");
    editor.mark(checked?.faults.map((fault) => fault.line) ?? []);
    for (const each of needingAStart) each.disabled = !checked?.start;
    suggestedName = checked?.start?.name ?? "";
    if (!checked)
      fill(findings, element("p.muted", {}, "Its faults, its rules and its first picture will appear here."));
    else if (checked.faults.length) fill(findings, faultList(checked.faults));
    else fill(findings, noFault(checked.notes, wasThorough));
    fill(
      start,
      checked?.start && [
        element("h2", {}, "The first picture"),
        element("img", { src: checked.start.picture.url, alt: checked.start.picture.alt }),
        element("h2", {}, "The rules post"),
        element("div.panel.prose.rules", {}, postOf(checked.start.rules)),
      ],
    );
  }

  function faultList(faults) {
    const after = ({ match }) => (match.length ? `It comes after these moves: ${match.join(" | ")}` : "");
    const item = (fault) =>
      element(
        "div.notice.refused.prose",
        {},
        fault.line > 0 && button(".chip", {}, () => editor.goTo(fault.line), `Go to line ${fault.line}`),
        element("p", {}, fault.text),
        element("small", {}, after(fault)),
      );
    const copied = element("span.muted");
    const words = forTheAssistant(faults.map((fault) => `${fault.text}\n${after(fault)}`.trim()));
    const copy = async () => (await copyText(words)) && fill(copied, "Copied. Paste its new script over this one.");
    const copyButton = button("", {}, copy, "Copy the faults for your assistant");
    return [faults.map(item), element("div.tools", {}, copyButton, copied)];
  }

  function noFault(notes, wasThorough) {
    const harder = () => {
      isThorough = true;
      check();
    };
    return element(
      "div.notice.done.prose",
      {},
      element("strong", {}, `A ${wasThorough ? "thorough" : "quick"} check found no fault.`),
      paragraphs([...notes, "That shows that it runs. To see whether it is right, playtest it, and read the report."]),
      !wasThorough && button(".chip", {}, harder, "Check it thoroughly"),
    );
  }

  async function open(fetching) {
    const opened = await fetching;
    const isUnkept = work.script.trim() && ![work.kept, opened.script].includes(work.script);
    const question = "That takes the place of the script in the workshop, which is not kept in the gallery.";
    if (isUnkept && !(await confirmed("Replace your script?", question, "Replace it"))) return;
    Object.assign(work, opened, { kept: opened.script });
    workshopDraft.save(work);
    editor.show(work.script);
    fill(keptAs);
    await check();
  }

  async function take(files) {
    const pictures = files.filter((file) => file.type.startsWith("image/") || /\.heic$/i.test(file.name));
    const added = [];
    for (const picture of pictures) added.push((await sendFile("workshop/picture", picture)).name);
    if (added.length) fill(picturesAdded, `Added ${added.join(", ")}.`);
    const script = files.find((file) => !pictures.includes(file));
    await (script ? open(sendFile("workshop/file", script)) : check());
  }

  function keep() {
    // Another title means that another game has been pasted over the one that was kept.
    const title = (script) => script.match(/(?:"""|''')\s*(.*)/)?.[1];
    const keptName = title(work.script) === title(work.kept) ? work.name : "";
    const name = element("input", { required: true, value: keptName || suggestedName });
    formDialog("Keep it in the gallery", labelled("A short name", name), "Keep it", async () => {
      const asked = { script: work.script, name: name.value, replaces: name.value === keptName };
      let kept = await ask("workshop/keep", asked);
      if (kept.is_taken) {
        const question = `You already have a script called ${kept.game}. Matches that have begun keep their own copy.`;
        if (!(await confirmed("Replace it?", question, "Replace it"))) return "Choose another name.";
        kept = await ask("workshop/keep", { ...asked, replaces: true });
      }
      Object.assign(work, { name: kept.game, kept: asked.script });
      workshopDraft.save(work);
      fill(keptAs, "It is kept. ", element("a.button", { href: addressOf("new", kept.game) }, "Host a match of it"));
    });
  }

  async function copyBrief() {
    if (await copyText(ask("brief").then(({ text }) => text)))
      fill(briefCopied, "Copied. Paste it to your assistant, and then your game's rules.");
  }

  const { own, starters } = await ask("workshop/scripts");
  const group = (label, games) =>
    games.length > 0 &&
    element(
      "optgroup",
      { label },
      games.map((each) => element("option", {}, each)),
    );
  const onchange = ({ target }) => {
    const picked = target.value;
    target.value = "";
    return open(ask(`workshop/script/${encodeURIComponent(picked)}`));
  };
  const scripts = element(
    "select",
    { "aria-label": "Open a script", onchange },
    element("option", { value: "" }, "Open…"),
    group("Yours", own),
    group("Starters", starters),
  );
  const upload = filePicker("Upload a script or its pictures", take, element("span.button", {}, "Upload…"), true);
  const step = (heading, ...children) => element("section", {}, element("h2", {}, heading), ...children);
  const tools = (...children) => element("div.tools", {}, ...children);
  const writing = element(
    "div.column",
    {},
    step(
      "1. Ask your AI assistant",
      element("p", {}, "Give it this brief and then your game's rules, and it writes the game as a script."),
      tools(button("", {}, copyBrief, "Copy the brief"), briefCopied),
    ),
    step("2. Paste its script", tools(scripts, upload, picturesAdded), editor.root),
  );
  const judging = element(
    "div.column",
    {},
    step("3. Mend any fault", findings),
    step("4. Try it, and keep it", tools(needingAStart), keptAs),
    start,
  );
  document.title = "Workshop";
  const back = element("a.button.quiet", { href: "#games" }, "All games");
  const screen = acceptsDrops(element("main.workshop", {}, writing, judging), take);
  fill(root, topBar(element("h1", {}, "Workshop"), back), screen);
  editor.show(work.script);
  showChecked(null);
  if (game) {
    history.replaceState(null, "", "#workshop");
    await open(ask(`workshop/script/${encodeURIComponent(game)}`));
  }
  if (!start.firstChild) await check();
}
