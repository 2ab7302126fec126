// The dialog "Your puzzles": starting one, opening an earlier one, and saving to a file.

import { newId, openSaved } from "./autosave.js";
import { button, byId, download, fill, html, icon, iconButton } from "./dom.js";
import { showBanner } from "./messages.js";
import { openExample } from "./opening.js";
import { finishedResult, isAnswered, isEmpty } from "./question.js";
import { emptyRoom } from "./room/plan.js";
import { failureOf, fromBase64, requestJson, runJob } from "./server.js";
import { emptyCrossword, newWork, open, store } from "./store.js";
import { fileStem } from "./text.js";

/** @typedef {{id: string, title: string, puzzle: string, size: string, saved: number}} Summary */

const dialog = byId("library-dialog", HTMLDialogElement);
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @returns {Promise<Summary[]>} The most recently saved first. */
export function listPuzzles() {
  return requestJson("/api/puzzles");
}

/**
 * A listener that closes the dialog and does something, or else says why it could not.
 * @param {() => unknown} action
 */
function closingAction(action) {
  return async () => {
    dialog.close();
    try {
      await action();
    } catch (error) {
      showBanner("file", failureOf(error).message);
    }
  };
}

/** @param {Summary} summary */
function rowOf({ id, title, puzzle, size, saved }) {
  const opener = html(
    "button",
    { type: "button", class: "puzzle", onclick: closingAction(() => id === store.id || openSaved(id)) },
    icon(puzzle === "lumen" ? "candle" : "grid"),
    html("span", {}, html("strong", { dir: "auto" }, title), html("small", {}, size)),
    html("small", {}, id === store.id ? "Open now" : DATE.format(saved * 1000)),
  );
  const remove = iconButton("bin", `Delete ${title}`, () => {
    const sure = button("Delete for good", () => deletePuzzle(id), "danger");
    remove.replaceWith(sure);
    sure.focus();
    sure.addEventListener("blur", () => sure.replaceWith(remove));
  });
  return html("li", {}, opener, remove);
}

/** @param {string} id */
async function deletePuzzle(id) {
  if (id === store.id) open(newId(), newWork(emptyCrossword()));
  await requestJson(`/api/puzzles/${encodeURIComponent(id)}`, { method: "DELETE" }).catch(failureOf);
  await drawList();
  byId("new-crossword").focus();
}

async function drawList() {
  byId("save-result", HTMLButtonElement).disabled = !isAnswered(store.work);
  byId("save-document", HTMLButtonElement).disabled = isEmpty(store.work);
  try {
    const rows = (await listPuzzles()).map(rowOf);
    fill(byId("puzzle-list"), ...rows, !rows.length && html("li", { class: "hint" }, "None yet."));
  } catch (error) {
    fill(byId("puzzle-list"), html("li", { class: "error" }, failureOf(error).message));
  }
}

async function saveDocument() {
  const { work } = store;
  download(`${fileStem(work)}.toml`, await runJob("document", { document: work.document }));
}

async function saveResult() {
  const { work } = store;
  const { data } = await runJob("download", { report: finishedResult(work), format: "json" });
  download(`${fileStem(work)}.json`, fromBase64(data));
}

async function quit() {
  await requestJson("/api/quit", { method: "POST" });
}

export function startLibrary() {
  byId("show-library").addEventListener("click", () => {
    dialog.showModal();
    drawList();
  });
  const actions = {
    "new-crossword": () => open(newId(), newWork(emptyCrossword())),
    "new-room": () => open(newId(), newWork(emptyRoom())),
    "example-worksheet": () => openExample("worksheet"),
    "example-gift": () => openExample("gift"),
    "example-building": () => openExample("building"),
    "save-document": saveDocument,
    "save-result": saveResult,
    quit,
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", closingAction(action));
  }
}
