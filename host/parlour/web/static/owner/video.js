// Who may see the camera's pictures, and how much room the clips of scores may take.

import { button, choices, confirmSheet, muted, select, toast } from "../lib/phone/widgets.js";
import { get, messageOf, post, remove } from "../lib/request.js";
import { closeAndRefresh, listing } from "./listing.js";

/** @import { Audience, VideoChoices } from "../lib/replies.js" */
/** @import { Choices } from "../lib/types.js" */

/** @type {Choices<Audience>} */
const AUDIENCES = [
  ["anyone", "Anyone"],
  ["players", "Players"],
  ["screens", "My screens"],
];
const MEANINGS = {
  anyone: "Anyone on the network can see replays, clips and the live table.",
  players: "Only your screens, and phones that have joined with the code, can see them.",
  screens:
    "Only you, your programs, the host's own screen and approved screens can see them. Players cannot save clips.",
};
/** @type {Choices<number>} */
const ROOM = [
  [0, "Keep none"],
  [50, "50 MB"],
  [200, "200 MB"],
  [1000, "1 GB"],
];

let redraws = 0;

// Puts the controls back as the host has them, so that they never show a choice that does not hold.
function putBack() {
  redraws += 1;
  return closeAndRefresh();
}

/** @param {Partial<VideoChoices>} change */
const choose = (change) =>
  post("/api/owner/video", change).then(closeAndRefresh, (error) => {
    toast(messageOf(error));
    return putBack();
  });

const deleteAll = () => remove("/api/owner/clips").then(closeAndRefresh);

/** @param {VideoChoices} chosen */
function draw({ pictures, clips_mb, clips, used_mb }) {
  /** @param {number} megabytes */
  function setRoom(megabytes) {
    if (megabytes >= used_mb && (megabytes || !clips)) return choose({ clips_mb: megabytes });
    const text = megabytes ? "The oldest are deleted until the rest fit." : "All that are kept now are deleted.";
    return putBack().then(() => confirmSheet("Delete clips?", text, "Delete", () => choose({ clips_mb: megabytes })));
  }
  return [
    choices("Who may see the camera's pictures", AUDIENCES, pictures, (pictures) => choose({ pictures })),
    muted(MEANINGS[pictures], " They show only the table, and whatever is held over it."),
    select("Room for clips of scores", ROOM, clips_mb, setRoom),
    muted(clips ? `${clips} kept, in ${used_mb} MB. The oldest make way.` : "None is kept yet."),
    clips > 0 &&
      button(
        "Delete every clip",
        () => confirmSheet("Delete every clip?", "Scores are kept.", "Delete", deleteAll),
        "quiet",
      ),
  ];
}

const load = async () => ({ ...(await get("/api/owner/video")), redraws });

export const drawVideo = () => listing("Video", load, draw);
