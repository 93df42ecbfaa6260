// Every request to the host. One that fails throws a RequestError, whose message is fit to show.

import { connectionReporter, RETRY_MS } from "./connection.js";

/** @import { Method, Reply } from "./replies.js" */

const PATIENCE_MS = 8000;
const NO_REPLY = 0;

export class RequestError extends Error {
  /** @param {string} message @param {number} status @param {string} [needs] */
  constructor(message, status, needs) {
    super(message);
    this.status = status;
    this.needs = needs;
  }

  // The host said no, and would say it again.
  get isRefusal() {
    return this.status >= 400 && this.status < 500 && this.status !== 429;
  }
}

const noReply = () => new RequestError("Parlour is not answering. Check the Wi-Fi, and try again.", NO_REPLY);

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof RequestError && error.status === status;

// Whether the host would do it, if it were asked again with that.
/** @param {unknown} error @param {"pin" | "confirmation"} what */
export const needs = (error, what) => error instanceof RequestError && error.needs === what;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

// For a promise's `catch`: hands on the words of a refusal, and leaves any other failure to be tried again.
/** @param {(words: string) => unknown} show */
export const onRefusal = (show) => (/** @type {unknown} */ error) => {
  if (!(error instanceof RequestError && error.isRefusal)) throw error;
  show(error.message);
};

// The whole reply, as a file. A `body` that is not a file is sent as JSON.
/** @param {Method} method @param {string} path @param {object} [body] */
export async function requestFile(method, path, body, patienceMs = PATIENCE_MS) {
  const isJson = body && !(body instanceof Blob);
  const sent = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const { response, file } = await fetch(path, { method, ...sent, signal: AbortSignal.timeout(patienceMs) })
    .then(async (response) => ({ response, file: await response.blob() }))
    .catch(() => Promise.reject(noReply()));
  const { ok, status, headers } = response;
  if (ok) return { file, status, headers };
  const problem = await new Response(file).json().catch(() => null);
  const words = typeof problem?.detail === "string" ? problem.detail : `That did not work (error ${status}).`;
  throw new RequestError(words, status, problem?.needs);
}

/**
 * @template {Method} M
 * @template {string} P
 * @param {M} method @param {P} path @param {object} [body] @param {number} [patienceMs]
 * @returns {Promise<Reply<M, P>>}
 */
export async function request(method, path, body, patienceMs) {
  const { file, status } = await requestFile(method, path, body, patienceMs);
  // A reply that states no length can end early and seem whole, but then it is not JSON.
  return new Response(status === 204 ? "null" : file).json().catch(() => Promise.reject(noReply()));
}

/** @template {string} P @param {P} path */
export const get = (path) => request("GET", path);
/** @template {string} P @param {P} path @param {object} body */
export const post = (path, body = {}) => request("POST", path, body);
/** @param {string} path */
export const remove = (path) => request("DELETE", path);

// An address that an image can show. An image that fetched its own picture would never try again.
/** @param {string} path */
export const getPicture = async (path) => URL.createObjectURL((await requestFile("GET", path)).file);

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Tries `read` until the host answers it or refuses it. It must be safe to repeat.
/** @template T @param {() => Promise<T>} read */
export async function untilAnswered(read) {
  const report = connectionReporter();
  try {
    while (true) {
      try {
        return await read();
      } catch (error) {
        if (!(error instanceof RequestError) || error.isRefusal) throw error;
      }
      report(false);
      await pause(RETRY_MS);
    }
  } finally {
    report(true);
  }
}

// Runs `read` again and again whatever it throws, though not in a hidden tab, until the signal aborts.
// Returns a way to run it once more now.
/** @param {() => Promise<unknown>} read @param {number} pauseMs @param {AbortSignal} [signal] */
export function poll(read, pauseMs, signal) {
  const report = connectionReporter();

  async function attempt() {
    let isUp = true;
    try {
      await read();
    } catch (error) {
      isUp = !(error instanceof RequestError);
      if (isUp) reportError(error);
    }
    report(isUp);
    return isUp;
  }

  async function repeat() {
    while (!signal?.aborted) await pause(document.hidden || (await attempt()) ? pauseMs : RETRY_MS);
    report(true);
  }

  repeat();
  return attempt;
}
