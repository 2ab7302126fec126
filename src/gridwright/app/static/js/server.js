// Requests to the local server.

/** A request that failed, with a message for the user. */
export class RequestError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

const UNREACHABLE = { message: "gridwright is not running any more.", retry: true };

/**
 * The user's side of an error. A bug in the page is not hidden, but thrown on.
 * @param {unknown} error
 */
export function failureOf(error) {
  if (error instanceof RequestError) return error.failure;
  throw error;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  // After a restart on the same port, the new server refuses the old cookie.
  if (!response || response.status === 403) throw new RequestError(UNREACHABLE);
  if (!response.ok) throw new RequestError({ message: await response.text() });
  return response;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function requestJson(path, options) {
  const response = await request(path, options);
  return response.json().catch(() => Promise.reject(new RequestError(UNREACHABLE)));
}

/**
 * Run one of the jobs in app/jobs/, and give its answer.
 * @param {string} kind
 * @param {object} job
 * @param {AbortSignal} [signal] Stops the job. Nothing is heard of it afterwards.
 * @param {(message: any) => void} [onMessage] Hears what the job reports on the way.
 * @returns {Promise<any>}
 */
export async function runJob(kind, job, signal, onMessage) {
  const body = JSON.stringify(job);
  const response = await request(`/api/jobs/${kind}`, { method: "POST", body, signal });
  for await (const line of linesOf(response)) {
    if (signal?.aborted) break;
    const message = JSON.parse(line);
    if ("done" in message) return message.done;
    if ("error" in message) throw new RequestError(message.error);
    onMessage?.(message);
  }
  throw new RequestError(UNREACHABLE);
}

/** @param {Response} response Its lines end where the connection does. */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** Runs one task at a time. A new task stops the last one, whose answer is then never used. */
export class LatestTask {
  /** @type {AbortController | undefined} */
  #controller;

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(failure: Failure) => void} onFailure
   */
  async run(task, onFailure) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) onFailure(failureOf(error));
    }
  }

  cancel() {
    this.#controller?.abort();
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?(base64,|$)/, ""));
    reader.onerror = () => reject(new RequestError({ message: "This file cannot be read." }));
    reader.readAsDataURL(blob);
  });
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
