// Showing a secret that is to be taken elsewhere: a token, or the link that moves a name to another phone.

import { html } from "../dom.js";
import { button, muted, toast } from "./widgets.js";

/** @import { MovingLink } from "../replies.js" */

/** @param {string} label @param {string} text */
export function copyable(label, text) {
  const field = html("input", {
    readonly: true,
    value: text,
    "aria-label": label,
    onfocus: ({ target }) => target.select(),
  });
  // Over plain HTTP there is no `navigator.clipboard`.
  function copy() {
    field.select();
    toast(document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.");
  }
  return html("div", { class: "copyable" }, html("div", { class: "entry" }, field), button("Copy", copy));
}

/** @param {MovingLink} link @param {string} words */
export const drawMovingLink = ({ url, qr, lasts_s }, words) => [
  html("p", {}, words),
  html("img", { class: "moving-code", src: qr, alt: "The link, as a QR code" }),
  copyable("The link", url),
  muted(`It works once, for ${lasts_s / 60} minutes, and for whoever opens it.`),
];
