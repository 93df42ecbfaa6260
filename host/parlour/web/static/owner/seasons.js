// Naming seasons, and taking the records away.

import { fill, html } from "../lib/dom.js";
import { button, entry, form, link, muted, name, nameEntry, openSheet, row, stack } from "../lib/phone/widgets.js";
import { get, post, remove } from "../lib/request.js";
import { periodPicker } from "../lib/venue/period.js";
import { closeAndRefresh, confirming, listing } from "./listing.js";

/** @import { SeasonView } from "../lib/protocol.js" */
/** @import { Fields } from "../lib/types.js" */
/** @import { Period } from "../lib/venue/period.js" */

const PATH = "/api/owner/seasons";
const EXPORTS = {
  games: "Games",
  players: "Players",
  plays: "Every play",
  tournaments: "Fixtures",
  standings: "League standings",
};

/** @param {string} day */
const inWords = (day) => new Date(`${day}T12:00`).toLocaleDateString([], { dateStyle: "medium" });
/** @param {SeasonView} season */
const spanOf = ({ first_day, last_day }) =>
  last_day ? `${inWords(first_day)} to ${inWords(last_day)}` : `From ${inWords(first_day)}`;

/** @param {SeasonView} [season] */
function openSeason(season) {
  const path = season ? `${PATH}/${season.id}` : PATH;
  const fields = [
    nameEntry("Name", { value: season?.name }),
    row(
      entry("First day", { name: "first_day", type: "date", value: season?.first_day }),
      entry("Last day", { name: "last_day", type: "date", value: season?.last_day, required: false }),
    ),
    muted("It has a leaderboard of its own, which the TV shows while it lasts. The last day can wait."),
  ];
  /** @param {Fields} typed */
  const save = (typed) => post(path, { ...typed, last_day: typed.last_day || null }).then(closeAndRefresh);
  openSheet(season ? "Season" : "New season", () => [
    form(fields, "Save", save),
    season &&
      button(
        "Delete",
        confirming("Delete it?", "Its games are kept.", "Delete", () => remove(path)),
        "quiet",
      ),
  ]);
}

export const drawSeasons = () =>
  listing(
    "Seasons",
    () => get("/api/seasons"),
    (seasons) => [
      seasons.map((season) => link(name(season.name), spanOf(season), () => openSeason(season))),
      link("New season", "A fresh leaderboard from a given day", () => openSeason()),
    ],
  );

async function openExports() {
  const files = stack();
  /** @param {Period} period */
  function offer(period) {
    const query = Object.keys(period).length ? `?${new URLSearchParams(period)}` : "";
    /** @param {string} what @param {string} form */
    const file = (what, form) =>
      html(
        "a",
        { class: "button", href: `/api/owner/export/${what}.${form}${query}`, download: true },
        form.toUpperCase(),
      );
    const isBackwards = period.to < period.from;
    fill(
      files,
      isBackwards
        ? html("p", { class: "problem" }, "The last day is before the first.")
        : Object.entries(EXPORTS).map(([what, title]) => [
            html("h3", {}, title),
            row(file(what, "csv"), file(what, "json")),
          ]),
    );
  }
  offer({});
  const picker = periodPicker(await get("/api/seasons"), await get("/api/competitions"), {}, offer);
  openSheet("Export", () => [picker, files]);
}

export const exportLink = () => link("Export", "Games, players, plays and standings as CSV or JSON", openExports);
