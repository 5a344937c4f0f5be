// What the top bar offers in a match.

import { openHandOver, openProof } from "../shared/backups.js";
import { openExport, openVerify } from "../shared/publish.js";
import { addressOf } from "../shared/top-bar.js";
import { openDetails } from "./details.js";

export function matchMenu(match) {
  const names = () => match.state.players.map((player) => player.name);
  return {
    "Stream view": () => open(match.state.stream, "_blank", "noreferrer"),
    Discord: `#discord/${match.id}`,
    Details: () => openDetails(match),
    "Use its setup": () => (location.hash = addressOf("new", match.state.game, "match", match.id)),
    "Hand over": () => openHandOver(match.id),
    Proof: () => openProof(match.id),
    Verify: () => openVerify(match.id),
    Export: () => openExport({ match: match.id }, names()),
  };
}
