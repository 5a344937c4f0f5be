// What the top bar offers in a match.

import { openExport, openVerify } from "../shared/publish.js";

export function matchMenu(match) {
  const names = () => match.state.players.map((player) => player.name);
  return {
    "Stream view": () => open(match.state.stream, "_blank", "noreferrer"),
    Verify: () => openVerify(match.id),
    Export: () => openExport({ match: match.id }, names()),
  };
}
