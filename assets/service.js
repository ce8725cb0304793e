// Calls the service, and shows each call as a curl command with its reply.

import { say } from "./page.js";

/** Above the service's default deadline, so that its own reason arrives first. */
const TIMEOUT_MS = 12_000;
/** The request itself is at fault, so trying it again is of no use. */
const LASTING_STATUSES = [413, 422];

export class Failure extends Error {
  /**
   * @param {string} reason
   * @param {boolean} mayPass whether the same request could succeed later
   */
  constructor(reason, mayPass) {
    super(reason);
    this.mayPass = mayPass;
  }
}

/**
 * @param {string} route
 * @param {object} request
 * @param {string} field one that a real answer has
 * @param {AbortSignal} signal
 */
export async function ask(route, request, field, signal) {
  const url = new URL(`v1/knight/${route}`, location.href);
  const body = JSON.stringify(request);
  say(`${route}-curl`, `curl '${url.href.replaceAll("'", "%27")}' \\\n  -d '${body}'`);
  say(`${route}-reply`, "");
  let reply, text, json;
  try {
    const abortedOrLate = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    reply = await fetch(url, { method: "POST", body, signal: abortedOrLate });
    text = await reply.text();
  } catch {
    throw new Failure("The service didn't answer.", true);
  }
  if (!signal.aborted) say(`${route}-reply`, text);
  try {
    json = JSON.parse(text);
  } catch {
    // It is a gateway's own error page.
  }
  if (reply.ok && json?.[field]) return json;
  const status = `${reply.status} ${reply.statusText}`.trim();
  const reason = typeof json?.detail === "string" ? json.detail : `The reply was ${status}, with no answer in it.`;
  throw new Failure(reason, !LASTING_STATUSES.includes(reply.status));
}
