// The parts that phone pages are built from. They are styled by controls.css.

import { html } from "../dom.js";
import { fitHeadings } from "../headings.js";
import { messageOf } from "../request.js";
import { icon } from "./icons.js";

/** @import { Action, Attributes, Child, Choices, Fields } from "../types.js" */

const TOAST_MS = 4500;
const ENABLING_MS = 500;
let groups = 0;

/** @param {Child} text */
export const name = (text) => html("bdi", { class: "name" }, text);
/** @param {Child[]} text */
export const muted = (...text) => html("p", { class: "muted" }, text);
/** @param {Child[]} children */
export const stack = (...children) => html("div", { class: "stack" }, children);
/** @param {Child[]} children */
export const row = (...children) => html("div", { class: "row" }, children);

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = html("p", { class: "toast", role: "alert" }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_MS);
  addEventListener("pointerdown", () => element.remove(), { once: true });
}

// A second tap while the first is under way does nothing.
/** @param {Action} action @param {(reason: string) => unknown} onFailure */
function once(action, onFailure = toast) {
  let busy = false;
  /** @param {Event} event */
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      onFailure(messageOf(error));
    }
    busy = false;
  };
}

/** @param {Child} label @param {Action} action @param {Attributes} attributes */
export const button = (label, action, kind = "", attributes = {}) =>
  html("button", { type: "button", class: `button ${kind}`, onclick: once(action), ...attributes }, label);

// For a button that appears unbidden: a tap that was meant for what was there before must not land on it.
/** @param {HTMLButtonElement} element */
export function enabledSoon(element) {
  element.disabled = true;
  setTimeout(() => (element.disabled = false), ENABLING_MS);
  return element;
}

// A row of a menu. It leads to `target` if that is an address, and otherwise calls it.
/** @param {Child} title @param {Child} detail @param {string | Action} target @param {Attributes} attributes */
export function link(title, detail, target, attributes = {}) {
  const words = html("span", {}, html("b", {}, title), detail && html("small", { class: "muted" }, detail));
  return typeof target === "string"
    ? html("a", { class: "link", href: target, ...attributes }, words)
    : html("button", { type: "button", class: "link", onclick: once(target), ...attributes }, words);
}

/** @param {Child} label @param {Child} control */
const labelled = (label, control) =>
  html("label", { class: "entry" }, html("span", { class: "label" }, label), control);

/** @param {Child} label @param {Attributes} attributes */
export const entry = (label, attributes) => labelled(label, html("input", { required: true, ...attributes }));

/** @param {Child} label @param {Attributes} attributes */
export const nameEntry = (label, attributes = {}) =>
  entry(label, { name: "name", maxlength: 24, dir: "auto", autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {Child} label @param {string} key @param {number} value @param {number} min @param {number} max */
export const numberEntry = (label, key, value, min, max) =>
  entry(label, { name: key, value, min, max, type: "number", inputmode: "numeric" });

/** @param {Child} label @param {string} key @param {string | null} text */
export const textEntry = (label, key, text) =>
  labelled(label, html("textarea", { name: key, rows: 3, autocapitalize: "off", spellcheck: "false" }, text));

// `target` is called at each change, or is its key among its form's fields, where it is only while it is ticked.
/** @param {Child} label @param {boolean | undefined} checked @param {string | ((checked: boolean) => unknown)} target */
export function tick(label, checked, target) {
  const box = html("input", { type: "checkbox", checked, name: typeof target === "string" && target });
  if (typeof target !== "string") box.addEventListener("change", () => target(box.checked));
  return html("label", { class: "tick" }, box, label);
}

// A choice's value may be any JSON.
/** @param {unknown} first @param {unknown} second */
const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/**
 * @template T
 * @param {Child} label
 * @param {Choices<T>} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onChange
 */
export function select(label, options, chosen, onChange) {
  /** @type {Choices<T>} */
  const all = options.some(([value]) => same(value, chosen)) ? options : [...options, [chosen, `${chosen}`]];

  const items = all.map(([value, words]) => html("option", { selected: same(value, chosen) }, words));
  return labelled(label, html("select", { onchange: ({ target }) => onChange(all[target.selectedIndex][0]) }, items));
}

/**
 * @template T
 * @param {string} label
 * @param {Choices<T>} options
 * @param {T | undefined} chosen
 * @param {(value: T) => unknown} onChange
 */
export function choices(label, options, chosen, onChange) {
  const group = `choices-${++groups}`;
  /** @param {T} value */
  const radio = (value) =>
    html("input", { type: "radio", name: group, checked: same(value, chosen), onchange: () => onChange(value) });
  return html(
    "div",
    { class: "entry", role: "radiogroup", "aria-label": label },
    html("span", { class: "label" }, label),
    html(
      "div",
      { class: "choices" },
      options.map(([value, words]) => html("label", {}, radio(value), words)),
    ),
  );
}

/** @param {HTMLFormElement} element @returns {Fields} */
export const fieldsOf = (element) =>
  Object.fromEntries([...new FormData(element)].map(([key, value]) => [key, `${value}`]));

// `submit` is given the named fields. If it throws, the reason is shown and nothing typed is lost.
/** @param {Child} fields @param {Child} label @param {(fields: Fields) => unknown} submit */
export function form(fields, label, submit, kind = "primary") {
  const problem = html("p", { class: "problem", role: "alert" });
  const send = () => {
    problem.textContent = "";
    return submit(fieldsOf(element));
  };
  const onsubmit = once(send, (reason) => (problem.textContent = reason));
  const element = html(
    "form",
    { class: "stack", onsubmit },
    fields,
    problem,
    html("button", { class: `button ${kind}` }, label),
  );
  return element;
}

// `draw` is given the way to close it. One sheet is open at a time.
/** @param {string} title @param {(close: () => void) => Child} draw */
export function openSheet(title, draw) {
  closeSheet();
  const sheet = html("dialog", { class: "sheet", "aria-label": title, onclose: ({ target }) => target.remove() });
  const close = () => sheet.close();
  sheet.addEventListener("pointerdown", ({ target }) => target === sheet && close());
  const heading = html("h2", { tabindex: -1, autofocus: true }, title);
  const dismiss = button(icon("close"), close, "quiet", { "aria-label": "Close" });
  sheet.append(stack(html("header", {}, heading, dismiss), draw(close)));
  document.body.append(sheet);
  sheet.showModal();
  fitHeadings(sheet);
  [...sheet.querySelectorAll("input")].find((input) => input.autofocus)?.focus();
}

export const closeSheet = () => [...document.querySelectorAll("dialog")].find((sheet) => sheet.open)?.close();

/** @param {string} title @param {Child} text @param {Child} label @param {Action} action */
export function confirmSheet(title, text, label, action) {
  openSheet(title, (close) => form(html("p", {}, text), label, () => Promise.resolve(action()).then(close)));
}
