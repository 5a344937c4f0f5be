// This host's settings.

import { confirmed, formDialog } from "../shared/dialogs.js";
import { button, element, labelled, select } from "../shared/dom.js";
import { ask } from "../shared/server.js";

const POSTS = { one: "The picture alone, where it holds the whole post", both: "Always the text and the picture" };

export async function openSettings() {
  const settings = await ask("settings");
  const chats = Object.fromEntries(settings.chats.map((chat) => [chat, chat === "plain" ? "any platform" : chat]));
  const controls = {
    name: element("input", { value: settings.name, autocomplete: "off" }),
    chat: select(chats, settings.chat),
    posts: select(POSTS, settings.posts),
    mirror: element("input", { value: settings.mirror, placeholder: "none", autocomplete: "off" }),
  };
  const fields = [
    labelled("Your name, in the records", controls.name),
    labelled("New matches are posted on", controls.chat),
    labelled("What is copied for a post", controls.posts),
    labelled("Mirror", controls.mirror, element("small", {}, "A shared folder, from which a co-host can carry on.")),
    element("small", {}, `Your matches are kept in ${settings.archive}`),
    button("", {}, changeAddress, "Change the desk's address…"),
  ];
  formDialog("Settings", fields, "Save", async () => {
    const values = Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
    return (await ask("settings", values)).warnings.join("\n") || undefined;
  });
}

async function changeAddress() {
  const why = "Do this if somebody else may have seen it. Your other tabs, and each stream's link, stop working.";
  if (await confirmed("Change the desk's address?", why, "Change it"))
    location.replace((await ask("address", {})).path);
}
