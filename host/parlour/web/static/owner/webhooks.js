// Adding, changing and trying a webhook.

import { html } from "../lib/dom.js";
import {
  button,
  confirmSheet,
  entry,
  form,
  link,
  muted,
  name,
  nameEntry,
  numberEntry,
  openSheet,
  select,
  textEntry,
  tick,
} from "../lib/phone/widgets.js";
import { get, post, remove, request } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { dateAndTime, tableName } from "../lib/venue/words.js";
import { closeAndRefresh, refreshAll } from "./listing.js";

/** @import { WebhookView } from "../lib/protocol.js" */
/** @import { Choices, Fields } from "../lib/types.js" */

/** @typedef {Omit<WebhookView, "id" | "last">} Draft */

const PATH = "/api/owner/webhooks";
// A test may wait behind a highlight, and each may take its time to connect and again to be answered.
const TEST_MS = 25_000;
/** @type {Choices<WebhookView["events"][number]>} */
const EVENTS = [
  ["touchdown", "Touchdown"],
  ["field_goal", "Field goal"],
  ["safety", "Safety"],
  ["turnover", "Turnover"],
  ["game_over", "Game over"],
];
/** @type {Draft} */
const PLAIN = {
  name: "Webhook",
  site: "http://192.168.1.30:1880/parlour",
  events: EVENTS.map(([event]) => event),
  table_id: null,
  body: null,
  afterwards: null,
  after_s: 5,
};
/** @type {Draft} */
const WLED = {
  ...PLAIN,
  name: "Lights",
  site: "http://192.168.1.40/json/state",
  events: ["touchdown", "field_goal", "safety", "game_over"],
  body: '{"on": true, "seg": {"col": ["$rgb_color", [0, 0, 0]], "fx": 1, "pal": 0}}',
  afterwards: '{"ps": 1}',
};

export function openNewWebhook() {
  const wledNote = "Use the lights' own address, ending in /json/state. Save their usual look as preset 1 first.";
  openSheet("New webhook", () =>
    html(
      "div",
      { class: "menu" },
      link("WLED lights", "Blink in the scorer's color, and go back", () => openForm(PATH, WLED, wledNote)),
      link("Any other program", "It is posted each highlight as JSON", () => openForm(PATH, PLAIN)),
    ),
  );
}

/** @param {string} path @param {Draft} draft @param {string} [note] */
async function openForm(path, draft, note) {
  const isNew = path === PATH;
  const real = (await get("/api/tables")).filter((table) => table.real);
  /** @type {Choices<string | null>} */
  const tables = [[null, "Every table"]];
  for (const { table_id } of real) tables.push([table_id, tableName(table_id)]);
  let tableId = draft.table_id;

  /** @param {Fields} fields */
  async function save({ name, url, body, afterwards, after_s, ...ticked }) {
    const events = Object.keys(ticked);
    if (!events.length) throw new Error("Tick at least one highlight.");
    await post(path, { name, url, events, table_id: tableId, body, afterwards, after_s: Number(after_s) });
    await closeAndRefresh();
  }

  const address = { name: "url", inputmode: "url", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const fields = [
    nameEntry("Name", { value: draft.name }),
    entry("Address", { ...address, required: isNew, placeholder: isNew ? draft.site : `${draft.site}/…` }),
    (note || !isNew) && muted(note ?? "Leave it empty to keep the one that it has."),
    html(
      "div",
      { class: "ticks", role: "group", "aria-label": "Highlights" },
      EVENTS.map(([event, words]) => tick(words, draft.events.includes(event), event)),
    ),
    (real.length > 1 || tableId) && select("At", tables, tableId, (chosen) => (tableId = chosen)),
    html(
      "details",
      {},
      html("summary", {}, "What is sent"),
      html(
        "div",
        { class: "stack" },
        textEntry("Body", "body", draft.body),
        muted("JSON, in which “$name”, “$event_type”, “$rgb_color” and the like are filled in. Empty sends them all."),
        textEntry("Afterwards", "afterwards", draft.afterwards),
        numberEntry("Seconds until then", "after_s", draft.after_s, 0, 60),
      ),
    ),
  ];
  openSheet(isNew ? "New webhook" : "Change the webhook", () => form(fields, "Save", save));
}

/** @param {WebhookView} webhook */
function openWebhook(webhook) {
  const path = `${PATH}/${webhook.id}`;
  const { last } = webhook;
  const outcome = html("p", { role: "status" });
  /** @param {string} words @param {unknown} isBad */
  const say = (words, isBad) => Object.assign(outcome, { textContent: words, className: isBad ? "problem" : "muted" });
  say(
    last ? `${dateAndTime(last.at)}: ${last.problem ?? "It was delivered."}` : "It has not been called yet.",
    last?.problem,
  );

  async function test() {
    say("Calling it…", false);
    const { problem } = await request("POST", `/api/owner/webhooks/${webhook.id}/test`, {}, TEST_MS);
    say(problem ?? "It was delivered.", problem);
    await refreshAll();
  }
  const erase = () =>
    confirmSheet("Remove the webhook?", `${isolated(webhook.name)} is not called again.`, "Remove", () =>
      remove(path).then(closeAndRefresh),
    );
  openSheet(webhook.name, () => [
    muted(webhook.site),
    outcome,
    button("Send a test", test, "primary"),
    link("Change it", "", () => openForm(path, webhook)),
    link("Remove it", "", erase),
  ]);
}

/** @param {WebhookView} webhook */
export function drawWebhook(webhook) {
  const problem = webhook.last?.problem;
  const detail = problem ? html("span", { class: "failing" }, problem) : `Calls ${webhook.site}`;
  return link(name(webhook.name), detail, () => openWebhook(webhook));
}
