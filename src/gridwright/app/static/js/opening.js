// Getting a puzzle in: from a file, a drop, the clipboard or an example.

import { newId } from "./autosave.js";
import { button, byId } from "./dom.js";
import { hideBanner, showBanner, toast } from "./messages.js";
import { isEmpty, questionOf } from "./question.js";
import { ask, columnQuestion } from "./reader-question.js";
import { failureOf, request, RequestError, runJob, toBase64 } from "./server.js";
import { crossword, edit, newWork, open, store } from "./store.js";
import { counted } from "./text.js";

/** In base64, a larger file would be over the server's limit on a request. */
const MAX_FILE_BYTES = 20_000_000;

/**
 * What a file holds, after asking whatever the reader needs to know.
 * @param {Blob} blob
 * @param {string} name
 * @param {Record<string, string | number>} [answers]
 * @returns {Promise<Opened | null>} Null if the user declines to answer.
 */
async function read(blob, name, answers = {}) {
  if (blob.size > MAX_FILE_BYTES) {
    throw new RequestError({ message: `${name || "The list"} is too large for the app: the limit is ${counted(MAX_FILE_BYTES, "byte")}.` });
  }
  const data = await toBase64(blob);
  for (;;) {
    const { question, ...opened } = await runJob("open", { name, data, ...answers });
    if (!question) return opened;
    const isAboutColumns = question.option === "word_column" && question.table;
    const more = await (isAboutColumns ? askForColumns(question.table) : askOnce(question));
    if (!more) return null;
    answers = { ...answers, ...more };
  }
}

/** @param {ReaderQuestion} question */
async function askOnce(question) {
  const answer = await ask(question);
  return answer === null ? null : { [question.option]: answer };
}

/** @param {TablePreview} table */
async function askForColumns(table) {
  const words = await askOnce(columnQuestion("word_column", table));
  const clues = words && (await askOnce(columnQuestion("clue_column", table)));
  return clues && { ...words, ...clues };
}

/**
 * @param {Opened} opened
 * @param {Partial<Work>} [settings]
 */
function workOf({ document, solution, notes }, settings) {
  const work = { ...newWork(document), solution, notes, ...settings };
  return { ...work, answered: solution && questionOf(work) };
}

/**
 * Open a file as a new puzzle, and say whether that worked. An error is shown in a banner.
 * @param {Blob} blob
 * @param {string} name
 * @param {Record<string, string | number>} [answers]
 */
export async function openFile(blob, name, id = newId(), answers = {}) {
  hideBanner("file");
  try {
    const opened = await read(blob, name, answers);
    if (!opened) return false;
    open(id, workOf(opened));
    offerOtherColumns(opened.table, (columns) => openFile(blob, name, id, columns));
    return true;
  } catch (error) {
    showBanner("file", failureOf(error).message);
    return false;
  }
}

/**
 * @param {TablePreview | null} table
 * @param {(columns: Record<string, string | number>) => void} readAgain
 */
function offerOtherColumns(table, readAgain) {
  if (!table?.rows.some((row) => row.length > 1)) return;
  const choose = async () => {
    const columns = await askForColumns(table);
    if (columns) readAgain(columns);
  };
  byId("other-columns").replaceChildren(button("Wrong columns? Choose others", choose, "link"));
}

/** @param {string} name One of the files in examples/. */
export async function openExample(name) {
  const opened = await (await request(`/examples/${name}.json`)).blob().then((blob) => read(blob, name));
  if (opened) open(newId(), workOf(opened, { isExample: true }));
}

/**
 * @param {string} text
 * @param {"new" | "add"} where
 */
export async function usePastedList(text, where) {
  const blob = new Blob([text]);
  const { id } = store;
  const opened = await read(blob, "");
  if (!opened) return false;
  const work = crossword();
  if (where === "new" || !work || store.id !== id) {
    // An empty crossword is replaced, and passes on any title that it was given.
    const isBlank = isEmpty(store.work);
    const key = isBlank ? store.id : newId();
    if (isBlank) opened.document.title ??= store.work.document.title;
    open(key, workOf(opened));
    offerOtherColumns(opened.table, (columns) => openFile(blob, "", key, columns));
  } else if (opened.document.puzzle === "crossword") {
    const { words, remarks } = opened.document;
    const all = [...work.document.words, ...words];
    const document = { ...work.document, words: all, ...(remarks === "drop" && { remarks }) };
    edit({ document, notes: [...work.notes, ...opened.notes] });
    toast(`Added ${counted(words.length, "word")}.`);
  } else {
    throw new RequestError({ message: "This is a room, not a list of words." });
  }
  return true;
}

export function showPasteDialog(text = "") {
  const canAdd = Boolean(crossword()) && !store.work.isExample && !isEmpty(store.work);
  byId("paste-add").hidden = !canAdd;
  byId("paste-new").textContent = canAdd ? "Make a new crossword" : "Make the crossword";
  byId("paste-text", HTMLTextAreaElement).value = text;
  byId("paste-error").textContent = "";
  byId("paste-dialog", HTMLDialogElement).showModal();
}

/** @param {SubmitEvent} event */
async function submitPaste(event) {
  event.preventDefault();
  const where = /** @type {HTMLButtonElement} */ (event.submitter).value === "add" ? "add" : "new";
  const form = byId("paste-form");
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const isUsed = await usePastedList(byId("paste-text", HTMLTextAreaElement).value, where);
    if (isUsed) byId("paste-dialog", HTMLDialogElement).close();
  } catch (error) {
    byId("paste-error").textContent = failureOf(error).message;
  } finally {
    form.ariaBusy = null;
  }
}

/** @param {File | undefined} file */
function openChosen(file) {
  if (!file) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  openFile(file, file.name);
}

function listenForDrops() {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop-hint").hidden = false;
  });
  addEventListener("dragleave", (event) => (byId("drop-hint").hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop-hint").hidden = true;
    openChosen(event.dataTransfer?.files[0]);
  });
}

export function startOpening() {
  const chooser = byId("file-chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    openChosen(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const element of document.querySelectorAll("[data-action=open-file]")) {
    element.addEventListener("click", () => chooser.click());
  }
  for (const element of document.querySelectorAll("[data-action=paste]")) {
    element.addEventListener("click", () => showPasteDialog());
  }
  byId("paste-form").addEventListener("submit", submitPaste);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    const isTyping = /** @type {Element} */ (event.target).closest("input, textarea, dialog");
    if (!text || isTyping) return;
    event.preventDefault();
    showPasteDialog(text);
  });
  listenForDrops();
}
