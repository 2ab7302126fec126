// The puzzles of a booklet: versions of the open one, its list split up, or several saved ones.

import { load } from "../autosave.js";
import { byId, fill, html } from "../dom.js";
import { listPuzzles } from "../library.js";
import { finishedResult } from "../question.js";
import { isSolved, usualOptions } from "../search.js";
import { RequestError, runJob } from "../server.js";
import { edit, store } from "../store.js";
import { withoutFlags } from "../text.js";

const SECONDS_FOR_EACH_PUZZLE = 1.5;

/** The last set that was searched for. The download must hold the puzzles of the preview. */
let made = { key: "", report: {} };

/** The keys of the saved puzzles that are ticked, in the order of their ticking. */
const chosenIds = () => String(store.work.print.puzzles ?? store.id).split(" ").filter(Boolean);

/** @param {AbortSignal} [signal] */
export async function bookletReport(signal) {
  const { document, print, seed } = store.work;
  if (print.source === "saved") return savedPuzzles();
  const [mode, count] = [print.source ?? "versions", Number(print.count ?? 2)];
  const key = JSON.stringify([document, seed, mode, count]);
  if (key !== made.key) {
    if (!byId("booklet-count", HTMLInputElement).validity.valid) {
      throw new RequestError({ message: "A booklet has from 2 to 26 puzzles." });
    }
    const job = { document, ...usualOptions(count * SECONDS_FOR_EACH_PUZZLE), mode, count };
    /** @type {{solutions: Solution[]}} */
    const { solutions } = await runJob("search", job, signal);
    const results = solutions.map(({ result }) => result);
    const failed = results.find((result) => !isSolved(result));
    if (failed) throw new RequestError({ message: withoutFlags(failed.reason ?? "no layout was found in time") });
    const binding = mode === "versions" ? { kind: "versions" } : { kind: "puzzles", title: document.title };
    made = { key, report: { ...binding, results } };
  }
  return made.report;
}

async function savedPuzzles() {
  const works = await Promise.all(chosenIds().map(async (id) => (id === store.id ? store.work : (await load(id))?.work)));
  const results = works.flatMap((work) => (work && finishedResult(work)) ?? []);
  if (!results.length) throw new RequestError({ message: "Tick the puzzles that the booklet should hold." });
  return { kind: "puzzles", results, title: store.work.print.booklet_title || null };
}

async function drawChoices() {
  const puzzles = await listPuzzles().catch(() => []);
  const choices = puzzles
    .filter(({ puzzle }) => puzzle === "crossword")
    .map(({ id, title }) => {
      const box = html("input", { type: "checkbox", checked: chosenIds().includes(id) });
      box.addEventListener("change", () => {
        const ids = [...chosenIds().filter((other) => other !== id), ...(box.checked ? [id] : [])];
        edit({ print: { ...store.work.print, puzzles: ids.join(" ") } }, "print puzzles");
      });
      return html("label", { class: "check" }, box, title);
    });
  fill(byId("booklet-puzzles"), ...choices);
}

export function startBooklet() {
  byId("show-finish").addEventListener("click", drawChoices);
}
