// Choosing which games a leaderboard or an export covers.

import { html } from "../dom.js";
import { entry, row, select, stack } from "../phone/widgets.js";

/** @import { CompetitionLine, SeasonView } from "../protocol.js" */
/** @import { Choices } from "../types.js" */

/** @typedef {Record<string, string>} Period  The query that asks the host for it. */

/** @param {URLSearchParams} query @returns {Period} */
export const periodIn = (query) =>
  Object.fromEntries([...query].filter(([key, value]) => value && ["season", "from", "to"].includes(key)));

/**
 * @param {SeasonView[]} seasons
 * @param {CompetitionLine[]} competitions
 * @param {Period} chosen
 * @param {(period: Period) => unknown} onChange
 */
export function periodPicker(seasons, competitions, chosen, onChange) {
  /** @type {Choices<Period | null>} */
  const options = [[{}, "All time"]];
  for (const { id, name } of seasons) options.push([{ season: `${id}` }, name]);
  for (const { id, name } of competitions) options.push([{ competition: `${id}` }, name]);
  options.push([null, "Between two dates"]);

  const days = { from: chosen.from ?? "", to: chosen.to ?? "" };
  const sendDays = () => onChange(periodIn(new URLSearchParams(days)));
  /** @param {string} label @param {"from" | "to"} key */
  const day = (label, key) => {
    const element = entry(label, { type: "date", value: days[key], required: false });
    element.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) days[key] = target.value;
      sendDays();
    });
    return element;
  };
  const dates = html("div", { hidden: !(days.from || days.to) }, row(day("From", "from"), day("To", "to")));
  /** @param {Period | null} period */
  const choose = (period) => {
    dates.hidden = period !== null;
    return period ? onChange(period) : sendDays();
  };
  return stack(select("Period", options, dates.hidden ? chosen : null, choose), dates);
}
