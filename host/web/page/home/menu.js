// What the first screen offers: in its top bar, and beside the season that it shows.

import { openResult } from "../season/results.js";
import { openSettings } from "../season/settings.js";
import { openBackUp } from "../shared/backups.js";
import { openExport } from "../shared/publish.js";
import { addressOf } from "../shared/top-bar.js";

export function archiveMenu() {
  return {
    People: "#people",
    Discord: "#discord",
    "Back up": openBackUp,
    Settings: openSettings,
  };
}

export function seasonActions(archive) {
  const season = archive.season?.name ?? "";
  return {
    People: archive.players.length === 0 && "#people",
    "Add results": () => openResult(season),
    Look: addressOf("look", season),
    Export: archive.players.length > 0 && (() => openExport({ season }, archive.players)),
  };
}
