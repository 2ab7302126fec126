// The line under the grid: what is shown, how good it is, and what the search is doing.

import { connection } from "./connection.js";
import { describeLayout, isProved, sizeOf } from "./crossword/wording.js";
import { byId, html, fill } from "./dom.js";
import { announce } from "./messages.js";
import { isAnswered, isEmpty } from "./question.js";
import { describeLighting } from "./room/wording.js";
import { acceptOffer, search, searchAnother, stop } from "./search.js";
import { crossword, room, store, watch } from "./store.js";
import { listed } from "./text.js";

const isSearching = () => Boolean(search.running) && search.running?.delivery !== "offer";

/** @returns {{verdict: string, figures: string, tone: string}} */
function describe() {
  const { work } = store;
  const [words, plan] = [crossword(), room()];
  const { verdict, figures } = plan
    ? describeLighting(plan)
    : words?.solution
      ? describeLayout(words.solution.result, words.document)
      : { verdict: "", figures: "" };
  if (isSearching()) return { verdict: activity(), figures, tone: "busy" };
  if (isEmpty(work)) return { verdict: "No words yet", figures: "", tone: "plain" };
  if (!isAnswered(work)) {
    const stale = words?.solution ? "Showing the last layout that worked" : "No result yet";
    return { verdict: stale, figures, tone: "stale" };
  }
  const isBest = work.solution && work.solution.result.objective !== "dark" && isProved(work.solution.result);
  return { verdict, figures, tone: isBest ? "proved" : "plain" };
}

function activity() {
  if (search.running?.options.move) return "Making room…";
  if (room()) return room()?.document.objective === "dark" ? "Checking…" : "Placing candles…";
  const hasAnswer = isAnswered(store.work) && search.running?.delivery === "amend";
  return hasAnswer ? "Improving…" : "Arranging the words…";
}

function drawStatus() {
  const { verdict, figures, tone } = describe();
  byId("status").dataset.tone = tone;
  byId("verdict").textContent = verdict;
  byId("figures").textContent = figures;

  // One button, so that the keyboard's focus stays on it as its job changes.
  const action = byId("stop-or-another", HTMLButtonElement);
  action.textContent = isSearching() ? "Stop" : "Another";
  action.hidden = !isSearching() && (!crossword() || isEmpty(store.work));
}

function drawPreparing() {
  const isPreparing = connection.status.readiness === "compiling";
  const text = "Preparing for first use. In about a minute, results get quicker and tighter.";
  byId("preparing").textContent = isPreparing ? text : "";
}

function announceOutcome() {
  if (isSearching() || !isAnswered(store.work)) return;
  const { verdict, figures } = describe();
  const moved = crossword()?.solution?.result.moved ?? [];
  announce(`${verdict}. ${figures}.${moved.length ? ` Moved: ${listed(moved)}.` : ""}`);
}

function drawOffer() {
  const result = /** @type {CrosswordResult | undefined} */ (search.offer?.solution.result);
  byId("offer").hidden = !result;
  if (!result) return;
  const isTighter = result.objective === "area" || result.objective === "side";
  const figure = isTighter ? sizeOf(result) : `${result.value} ${result.objective.replace("intersections", "crossings")}`;
  const lead = `Rearranged, it could be ${isTighter ? "tighter" : "better"}: `;
  fill(byId("offer-text"), lead, html("strong", {}, figure));
}

export function startStatus() {
  byId("stop-or-another").addEventListener("click", () => (isSearching() ? stop() : searchAnother()));
  byId("accept-offer").addEventListener("click", () => {
    acceptOffer();
    byId("stop-or-another").focus();
  });
  watch(() => [store.work, isSearching(), search.running], drawStatus);
  watch(() => [connection.status.readiness], drawPreparing);
  watch(() => [isSearching(), store.work.solution], announceOutcome);
  watch(() => [search.offer], drawOffer);
}
