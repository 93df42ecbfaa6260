// Tidying the queue.

import { link, muted, name } from "../lib/phone/widgets.js";
import { get, remove } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { confirming, listing } from "./listing.js";

/** @import { PlayerView } from "../lib/protocol.js" */

/** @param {PlayerView[]} queue */
function drawWaiting(queue) {
  /** @param {PlayerView} player */
  const drop = (player) =>
    confirming("Take off the queue?", `${isolated(player.name)} loses their place.`, "Take off", () =>
      remove(`/api/owner/queue/${player.id}`),
    );
  return queue.length ? queue.map((player) => link(name(player.name), "", drop(player))) : muted("Nobody is waiting.");
}

export const drawQueue = () => listing("Queue", async () => (await get("/api/venue")).queue, drawWaiting);
