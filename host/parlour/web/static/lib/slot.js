// Parts of a page that are redrawn only when what they show has changed, and text that shrinks to fit its box.

import { fill, html } from "./dom.js";
import { fitHeadings } from "./headings.js";
import { must } from "./values.js";

/** @import { Child } from "./types.js" */

// Below this a box is marked, so that its page can find it more room.
const SQUEEZED = 0.4;
// Each is nine tenths of the one before, down to a quarter.
const SCALES = Array.from({ length: 14 }, (_, step) => 0.9 ** step);

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) fitWithin(target);
});
document.fonts.addEventListener("loadingdone", () => fitWithin(document));

// Returns a function of plain data. The element is hidden while that data is null.
/** @template T @param {HTMLElement} element @param {(data: T) => Child} draw */
export function slot(element, draw) {
  let shown = "";
  resizes.observe(element);
  /** @param {T | null | undefined} data */
  return (data) => {
    const key = JSON.stringify(data ?? null);
    if (key === shown) return;
    shown = key;
    element.hidden = data == null;
    fill(element, data != null && draw(data));
    // Once every slot has been drawn, since each measurement after a change lays the page out again.
    queueMicrotask(() => fitWithin(element));
  };
}

/** @param {HTMLElement} element */
export const textSlot = (element) => slot(element, (/** @type {string} */ text) => text);

// Text that shrinks to fit its box, once a slot has drawn it.
/** @param {string} name @param {Child[]} text */
export const fitted = (name, ...text) => html("div", { class: `fit ${name}` }, html("span", {}, text));

// A `.fit` box has a bounded size, and its child's type is scaled by `--fit`. Words break only as a last resort.
/** @param {HTMLElement} box */
function fit(box) {
  const text = must(box.querySelector("span"));
  const padding = 2 * parseFloat(getComputedStyle(box).paddingLeft);
  const overflows = () => text.offsetWidth > box.clientWidth - padding + 1 || text.offsetHeight > box.clientHeight + 1;
  // Most text fits as it is, or nearly, so the search strides out from full size and then halves the gap.
  let [tooLarge, fits] = [-1, SCALES.length - 1];
  while (fits - tooLarge > 1) {
    const step = Math.min(Math.max(2 * tooLarge, tooLarge + 1), (tooLarge + fits) >> 1);
    scale(box, SCALES[step]);
    if (overflows()) tooLarge = step;
    else fits = step;
  }
  scale(box, SCALES[fits]);
}

/** @param {HTMLElement} box @param {number} factor */
function scale(box, factor) {
  if (Number(box.style.getPropertyValue("--fit") || 1) === factor) return;
  box.style.setProperty("--fit", `${factor}`);
  box.classList.toggle("squeezed", factor < SQUEEZED);
  box.classList.toggle("smallest", factor === SCALES.at(-1));
}

/** @param {ParentNode} element */
function fitWithin(element) {
  for (const box of element.querySelectorAll("div.fit")) if (box instanceof HTMLElement) fit(box);
}

// Returns show(key, draw). It redraws only when the key changes, so that no button is replaced under a finger.
/** @param {HTMLElement} element */
export function region(element) {
  let shown = "";
  /** @param {unknown} key @param {() => Child} draw */
  return (key, draw) => {
    const next = JSON.stringify(key ?? null);
    if (next === shown) return;
    shown = next;
    fill(element, draw());
    fitHeadings(element);
  };
}
