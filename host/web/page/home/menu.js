// What the first screen offers: in its top bar, and beside the season that it shows.

import { openExport } from "../shared/publish.js";

export function archiveMenu() {
  return {
    "New match": "#games",
  };
}

export function seasonActions(archive) {
  const season = archive.season?.name ?? "";
  return {
    Export: archive.players.length > 0 && (() => openExport({ season }, archive.players)),
  };
}
