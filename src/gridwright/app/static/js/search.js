// When to search, and what to do with the answers. A late answer never replaces a newer edit.

import { connection } from "./connection.js";
import { isAnswered, isEmpty, isSameQuestion, questionOf, wordsOf } from "./question.js";
import { LatestTask, runJob } from "./server.js";
import { amend, crossword, edit, onChange, refresh, store, watch } from "./store.js";

/**
 * What a search does with each solution. "amend" shows it. "edit" shows it as a new step of Undo.
 * "offer" leaves the grid alone, and offers the solution if it is better.
 * @typedef {"amend" | "edit" | "offer"} Delivery
 */

const KEEP_SECONDS = 3;
/** A move uses about a tenth of its limit, and more only in a tight frame or shape. */
const MOVE_SECONDS = 10;
const OFFER_SECONDS = 3;
/** With fewer of the list's words in the old layout, a new one is quicker and much tighter. */
const LEAST_SHARE_TO_KEEP = 0.5;

export const search = {
  /** @type {{options: SearchOptions, delivery: Delivery} | null} */
  running: null,
  /** @type {Trouble | null} */
  trouble: null,
  /** @type {{solution: Solution, run: Run} | null} */
  offer: null,
};

const task = new LatestTask();

/**
 * The options that every search of the open puzzle has.
 * @param {number} seconds
 * @returns {SearchOptions}
 */
export function usualOptions(seconds) {
  const { seed, page } = store.work;
  // Counted work can be repeated exactly, but has to wait for the compiled engines.
  return { seconds, seed, page, repeatable: connection.status.readiness === "ready" };
}

/** @param {number} seconds A new layout, in which only the locked words stay. */
function freshOptions(seconds) {
  const options = keepOptions(seconds);
  return options.lock?.length ? { ...options, rearrange: true } : usualOptions(seconds);
}

/**
 * @param {number} seconds
 * @returns {SearchOptions}
 */
function keepOptions(seconds) {
  const work = crossword();
  const keep = work?.solution?.result;
  const placed = new Set(keep?.placements.map((placement) => placement.entry));
  const lock = work?.locks.filter((word) => placed.has(word));
  return { ...usualOptions(seconds), keep, lock };
}

/** Whether the edits since the last layout are ones that it can be kept through. */
function canKeep() {
  const work = crossword();
  if (!work?.solution || work.answered?.basis !== questionOf(work).basis) return false;
  const before = new Set(JSON.parse(work.answered.words));
  const words = wordsOf(work.document.words);
  return words.filter((word) => before.has(word)).length >= words.length * LEAST_SHARE_TO_KEEP;
}

/** Search if the solution is out of date. */
export function searchIfNeeded() {
  cancel();
  if (isEmpty(store.work)) {
    if (store.work.solution) amend({ solution: null, answered: null, run: null });
  } else if (!isAnswered(store.work)) {
    start(canKeep() ? keepOptions(KEEP_SECONDS) : freshOptions(store.work.seconds), "amend");
  }
  refresh();
}

export function searchAnother() {
  start({ ...freshOptions(store.work.seconds), seed: store.work.seed + 1 }, "edit");
}

/** @param {string} move As `--move` takes it. */
export function searchWithMove(move) {
  // A move is limited by time and not by work, so that it feels the same on a slow computer.
  start({ ...keepOptions(MOVE_SECONDS), move, repeatable: false }, "edit");
}

/** End the search. The best layout so far stays. */
export function stop() {
  if (!search.running) return;
  task.cancel();
  search.running = null;
  if (!isAnswered(store.work)) {
    search.trouble = { failure: { message: "Stopped before anything was found.", retry: true } };
  }
  refresh();
}

/** Hold the grid still, because the user is about to use it as it is. */
export function settle() {
  if (search.running?.delivery === "amend" && isAnswered(store.work)) stop();
}

export function acceptOffer() {
  const { offer } = search;
  cancel();
  if (offer) edit({ ...offer, answered: questionOf(store.work) });
}

export function cancel() {
  task.cancel();
  Object.assign(search, { running: null, trouble: null, offer: null });
}

/**
 * @param {SearchOptions} options
 * @param {Delivery} delivery
 */
function start(options, delivery) {
  cancel();
  const running = (search.running = { options, delivery });
  const answered = questionOf(store.work);
  /** @type {TracePoint[]} */
  const trace = [];

  /** @param {Solution} solution */
  function deliver(solution) {
    const run = { options, trace: [...trace] };
    if (running.delivery === "offer") {
      if (isBetter(solution.result)) search.offer = { solution, run };
    } else if (running.delivery === "edit") {
      edit({ solution, answered, run, seed: options.seed });
      running.delivery = "amend";
    } else {
      amend({ solution, answered, run });
    }
    refresh();
  }

  /** @param {Trouble | null} trouble */
  function end(trouble) {
    search.running = null;
    if (running.delivery !== "offer") search.trouble = trouble;
    refresh();
  }

  task.run(
    async (signal) => {
      const job = { document: store.work.document, ...options };
      const { solutions } = await runJob("search", job, signal, (message) => {
        if (message.progress) trace.push(message.progress);
        // The first layouts of a move displace words that later ones put back.
        if (message.solution && !options.move) deliver(message.solution);
      });
      const { result } = solutions[0];
      if (!isSolved(result)) return end({ result, options });
      deliver(solutions[0]);
      const mayBeLoose = options.keep && !options.move && !options.rearrange;
      if (mayBeLoose) start(freshOptions(OFFER_SECONDS), "offer");
      else end(null);
    },
    (failure) => end({ failure, options }),
  );
  refresh();
}

/** @param {Result} result */
export function isSolved({ status }) {
  return status === "optimal" || status === "feasible";
}

/** @param {Result} other Whether it beats the crossword on screen. */
function isBetter(other) {
  const shown = crossword()?.solution?.result;
  if (!shown || shown.objective !== other.objective) return false;
  const fewerLeftOut = shown.left_out.length - /** @type {CrosswordResult} */ (other).left_out.length;
  if (shown.wishes.best_effort && fewerLeftOut) return fewerLeftOut > 0;
  const gain = Number(other.value) - Number(shown.value);
  return (other.maximised ?? !["area", "side"].includes(other.objective)) ? gain > 0 : gain < 0;
}

export function startSearching() {
  onChange((before, cause) => {
    const { work } = store;
    if (cause === "amend") return;
    if (cause !== "edit" || !isSameQuestion(questionOf(before), questionOf(work))) {
      searchIfNeeded();
    } else if (work.locks !== before.locks) {
      if (isAnswered(work)) cancel();
      else searchIfNeeded();
    } else if (crossword() && search.running?.delivery === "amend" && isAnswered(work)) {
      search.running.delivery = "offer"; // The grid must not change under an edit to a clue.
    }
  });
  watch(
    () => [store.id, connection.status.rules?.stamp],
    () => {
      const rules = connection.status.rules?.stamp;
      if (rules && rules !== store.work.rules) edit({ rules });
    },
  );
  watch(
    () => [connection.isLost],
    () => !connection.isLost && search.trouble?.failure?.retry && searchIfNeeded(),
  );
}
