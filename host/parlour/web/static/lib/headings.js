// Headings that name a player, on pages whose layout is left to flow.

import { hasName } from "./teams.js";

const SMALLEST = 0.4;
const AS_WIDE_AS_ITS_LONGEST_WORD = { minWidth: "min-content", maxWidth: "0", overflowWrap: "normal" };

// Each shrinks until its longest word fits on a line. The element has to be on the page by the end of this task.
/** @param {HTMLElement} element */
export function fitHeadings(element) {
  const named = [...element.querySelectorAll("h2")].filter((heading) => hasName(heading.textContent ?? ""));
  queueMicrotask(() => named.forEach(fit));
}

/** @param {HTMLElement} heading */
function fit(heading) {
  const room = heading.offsetWidth;
  Object.assign(heading.style, AS_WIDE_AS_ITS_LONGEST_WORD);
  const needed = heading.offsetWidth;
  heading.removeAttribute("style");
  if (needed <= room) return;
  const size = parseFloat(getComputedStyle(heading).fontSize);
  heading.style.fontSize = `${Math.floor(size * Math.max(room / (needed + 1), SMALLEST))}px`;
}
