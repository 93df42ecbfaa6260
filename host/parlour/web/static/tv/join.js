// How to join from a phone, who is waiting to play, and what the owner has yet to set up.

import { tablePath } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { teamsIn } from "../lib/doubles.js";
import { get, getPicture, onRefusal, poll } from "../lib/request.js";
import { fitted, slot, textSlot } from "../lib/slot.js";

/** @import { Invitation } from "../lib/replies.js" */
/** @import { FindPart } from "../lib/types.js" */

const ASK_EVERY_MS = 4000;

// `onQrCode` hears whether there is one to scan. While the host is away, the last invitation stays up.
/** @param {FindPart} part @param {string} tableId @param {(isShown: boolean) => void} onQrCode */
export function mountJoin(part, tableId, onQrCode) {
  const join = slot(part("join"), drawJoin);
  const setup = textSlot(part("setup"));
  const waiting = slot(part("waiting"), drawWaiting);
  /** @type {{ address: string | null, picture: string | null }} */
  let qrCode = { address: null, picture: null };

  async function readSeats() {
    if (!["idle", "connecting"].includes(part("tv").dataset.mode ?? "")) return waiting(null);
    const seats = await get(`${tablePath(tableId)}/seats`);
    const { home, away } = teamsIn(seats);
    waiting((home || away) && { names: [home?.name, away?.name].filter(Boolean), doubles: seats.doubles });
  }

  async function readInvitation() {
    const invitation = await get(`/api/join?${new URLSearchParams({ table: tableId })}`);
    const { url, code, qr, problem } = invitation;
    if (qr !== qrCode.address) qrCode = { address: qr, picture: qr && (await getPicture(qr)) };
    setup(setupOf(invitation));
    join({ url, code, qr: qrCode.picture, problem });
    onQrCode(qr !== null);
  }

  // The address may name a table that does not exist, or never could.
  poll(() => readSeats().catch(onRefusal(() => waiting(null))), ASK_EVERY_MS);
  poll(() => readInvitation().catch(onRefusal(() => join(null))), ASK_EVERY_MS);
}

/** @param {Invitation} invitation */
function setupOf({ owner_code, screen }) {
  if (owner_code) return `Owner: set a password at /owner with code ${owner_code}`;
  return screen && `No join code on this screen yet. Owner: approve screen ${screen} at /owner`;
}

/** @param {Pick<Invitation, "url" | "code" | "qr" | "problem">} invitation */
const drawJoin = ({ url, code, qr, problem }) => [
  qr && html("img", { src: qr, alt: `QR code for ${url}` }),
  html(
    "div",
    { class: "invitation" },
    (qr || code) && html("div", { class: "title" }, qr ? "Scan to play" : "Join code"),
    code && fitted("code", code),
    fitted(
      "address",
      problem ??
        url
          ?.replace(/^http:\/\//, "")
          .split("/")
          .map(breakable),
    ),
  ),
];

/** @param {string} piece @param {number} n */
const breakable = (piece, n) => (n ? [html("wbr"), `/${piece}`] : piece);

/** @param {{ names: string[], doubles?: boolean }} seated */
function drawWaiting({ names, doubles }) {
  const wanted = doubles ? " would like a game of doubles" : " is waiting for an opponent";
  const [first, second] = names.map((name) => html("bdi", {}, name));
  return fitted("names", first, second ? [" against ", second] : wanted);
}
