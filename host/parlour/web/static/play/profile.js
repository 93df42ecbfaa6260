// A player's colour and logo.

import { html } from "../lib/dom.js";
import { form, openSheet } from "../lib/phone/widgets.js";
import { post } from "../lib/request.js";
import { COLORS, drawLogo, inkOn, LOGOS } from "../lib/teams.js";
import { must } from "../lib/values.js";
import { keepingLink } from "./keeping.js";

/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Child, Style } from "../lib/types.js" */

/** @typedef {{ value: string, title: string, content?: Child, style?: Style }} Swatch */

/** @param {string} label @param {string} key @param {string | null} chosen @param {Swatch[]} options */
function swatches(label, key, chosen, options) {
  /** @param {Swatch} swatch */
  const swatch = ({ value, title, content, style }) =>
    html(
      "label",
      { style },
      html("input", { type: "radio", name: key, value, checked: value === chosen, "aria-label": title }),
      content,
    );
  return [html("h3", {}, label), html("div", { class: `swatches ${key}s` }, options.map(swatch))];
}

/** @param {TableClient} table */
export function openProfile(table) {
  const { color, logo } = must(table.player);
  const colors = COLORS.map(({ name, color }) => ({
    value: color,
    title: name,
    style: { background: color, color: inkOn(color) },
  }));
  const logos = LOGOS.map((value) => ({ value, title: value, content: drawLogo(value) }));
  openSheet("Your colors", (close) => [
    form([swatches("Color", "color", color, colors), swatches("Logo", "logo", logo, logos)], "Save", (look) =>
      post("/api/me/look", look).then(close),
    ),
    keepingLink(table),
  ]);
}
