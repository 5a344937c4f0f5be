// Setting up the Discord bot, and for a match its channels and players, and starting it.

import { formDialog } from "../shared/dialogs.js";
import { button, datalist, element, fill, labelled, paragraphs, select } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { topBar } from "../shared/top-bar.js";
import { FINDING_AN_ID } from "./people.js";

const [WEBHOOK, OTHER] = ["webhook", "other"];
const panel = (legend, ...parts) => element("fieldset.panel", {}, element("legend", {}, legend), parts);
const link = (href, words) => element("a.button", { href, target: "_blank", rel: "noreferrer" }, words);

export async function showDiscord(root, matchId) {
  const account = element("div.previews", {}, "Asking Discord…");
  const forMatch = matchId ? matchSetup(matchId) : null;
  const later = element("p.muted", {}, "To give a match its channels, open it and choose Discord.");
  const back = matchId && element("a.button", { href: `#match/${matchId}` }, "Back to the match");
  document.title = "Discord";
  fill(
    root,
    topBar(element("h1", {}, "Discord"), back),
    element("main.screen.narrow", {}, panel("Your bot", account), forMatch?.root ?? later),
  );

  async function connect(token = "") {
    const found = await ask("discord", { token }).catch((refusal) => ({ fault: refusal.message }));
    fill(account, found.name ? connected(found) : notConnected(found));
    await forMatch?.show(found.servers ?? {}, Boolean(found.name));
  }

  function tokenForm() {
    const token = element("input", { type: "password", required: true, autocomplete: "off" });
    const submit = element("button.primary", {}, "Check and keep it");
    const onsubmit = (event) => {
      event.preventDefault();
      submit.disabled = true;
      return connect(token.value);
    };
    return element("form.tools", { onsubmit }, labelled("The bot's token", token), submit);
  }

  const again = () => button("", {}, () => connect(), "Look again");

  const notConnected = ({ fault, steps, portal }) => [
    steps &&
      element("p", {}, "The bot is your own, and runs on this computer. Making it takes about five minutes, once."),
    steps && [
      element(
        "ol.steps",
        {},
        steps.map((step) => element("li", {}, step)),
      ),
      element("div", {}, link(portal, "Open Discord's portal")),
    ],
    fault && [element("p.fault", {}, fault), element("div", {}, again())],
    tokenForm(),
  ];

  const connected = ({ name, invitation, servers, kept_in }) => [
    element("p", {}, `The bot is ${name}. It is in ${Object.keys(servers).join(", ") || "no server yet"}.`),
    kept_in && element("small", {}, `Its token is kept in ${kept_in}.`),
    element("div.tools", {}, link(invitation, "Invite it to a server"), again()),
    element("details", {}, element("summary", {}, "Use another token"), tokenForm()),
  ];

  await forMatch?.show({}, false);
  await connect();
}

function matchSetup(id) {
  const root = element("section");
  const path = `match/${id}/discord`;
  const remarks = element("div.prose", { role: "status" });
  const seen = element("div");
  let [servers, hasBot] = [{}, false];

  function say(lines, isFault = true) {
    fill(remarks, paragraphs(lines)).classList.toggle("fault", isFault);
  }

  async function show(known = servers, isConnected = hasBot) {
    [servers, hasBot] = [known, isConnected];
    const setup = await ask(path);
    const { dmo, ec } = setup.players;
    const labels = {
      public: "The room, where both players see the game",
      dmo: `${dmo.name}'s own, hidden from ${ec.name}`,
      ec: `${ec.name}'s own, hidden from ${dmo.name}`,
      spectator: "The spectators', hidden from both players",
    };
    fill(
      root,
      panel(
        "Channels",
        setup.places.map((place) => placeField(place, labels[place.audience])),
      ),
      panel("The players", [dmo, ec].map(playerField), element("small", {}, FINDING_AN_ID), seen),
      panel("This match", controls(setup), remarks),
    );
    if (!hasBot) return;
    // Those who have written in the channels are only offered, so the fields work without them.
    const people = await ask(`${path}/people`).catch(() => ({ seen: {} }));
    fill(seen, datalist("seen", Object.keys(people.seen), Object.values(people.seen)));
  }

  async function setPlace(place) {
    try {
      say((await ask(`${path}/place`, place)).warnings);
    } finally {
      await show();
    }
  }

  function placeField({ audience, channel, is_webhook, is_unconfirmed }, label) {
    const several = Object.keys(servers).length > 1;
    const channels = Object.entries(servers).flatMap(([server, list]) =>
      list.map(([key, name]) => [key, several ? `${name}, in ${server}` : name]),
    );
    const own = is_webhook ? [[WEBHOOK, "a webhook"]] : channel ? [[channel, `channel ${channel}`]] : [];
    const options = new Map([["", "none"], ...own, ...channels, [OTHER, "a link or a webhook…"]]);
    const chosen = is_webhook ? WEBHOOK : channel;
    function onchange({ target }) {
      if (target.value !== OTHER) return setPlace({ audience, where: target.value });
      target.value = chosen;
      openOther(audience, label);
    }
    const confirm = () => setPlace({ audience, is_hidden: true });
    const doubt = is_unconfirmed && button("", {}, confirm, "I have checked that this channel is hidden");
    return [labelled(label, select(options, chosen, { onchange, "data-key": audience })), doubt];
  }

  function openOther(audience, label) {
    const where = element("input", { required: true, autocomplete: "off" });
    const isHidden = element("input", { type: "checkbox" });
    const help =
      "For the bot, right-click a channel or a thread, and Copy Link. A webhook needs no bot, and only posts: Edit Channel, Integrations, Webhooks, Copy Webhook URL.";
    const fields = [
      labelled("Its link, or a webhook's address", where, element("small", {}, help)),
      audience !== "public" &&
        element("label.switch", {}, isHidden, "For a webhook: I have checked that its channel is hidden"),
    ];
    formDialog(label, fields, "Use it", () => setPlace({ audience, where: where.value, is_hidden: isHidden.checked }));
  }

  function playerField({ name, id: user }) {
    const fault = element("span.fault");
    const onchange = ({ target }) =>
      ask("people", { name, discord: target.value, match: id }).then(
        () => fill(fault),
        (refusal) => fill(fault, refusal.message),
      );
    const properties = { value: user, list: "seen", autocomplete: "off", "data-key": name, onchange };
    return labelled(`${name}'s Discord id`, element("input", properties), fault);
  }

  function controls({ is_running, is_auto }) {
    const isAuto = element("input", { type: "checkbox", checked: is_auto, disabled: is_running });
    async function check() {
      say(["Checking…"], false);
      const { faults } = await ask(`${path}/check`, {});
      say(faults.length ? faults : ["All is ready."], faults.length > 0);
    }
    async function run() {
      say([is_running ? "Stopping…" : "Connecting…"], false);
      try {
        await ask(`${path}/bot`, { runs: !is_running, is_auto: isAuto.checked });
        location.hash = `match/${id}`;
      } catch (refusal) {
        say([refusal.message]);
      }
    }
    return [
      element("label.switch", {}, isAuto, "Enter and post each plain, legal, timely move without asking me"),
      element(
        "div.tools",
        {},
        button("", {}, check, "Check everything"),
        button(".primary", {}, run, is_running ? "Stop the bot" : "Start the bot"),
      ),
    ];
  }

  return { root, show };
}
