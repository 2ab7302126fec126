// Asking the server how it is: alive, prepared, and with which save of the rules file.

import { failureOf, requestJson } from "./server.js";
import { refresh } from "./store.js";

const POLL_MILLISECONDS = 700;

export const connection = {
  isLost: false,
  /** @type {ServerStatus} */
  status: { readiness: "starting", file: null, rules: null },
};

/** Resolves after the first answer. A held connection would use up one of the browser's six. */
export async function keepPolling() {
  try {
    connection.status = await requestJson("/api/status");
    connection.isLost = false;
  } catch (error) {
    failureOf(error);
    connection.isLost = true;
  }
  setTimeout(() => keepPolling().then(refresh), POLL_MILLISECONDS);
}
