// The table of words and clues, with each note beside its row.

import { byId, fill, html, iconButton } from "../dom.js";
import { showBanner } from "../messages.js";
import { usePastedList } from "../opening.js";
import { isAnswered, isEmpty, questionOf } from "../question.js";
import { search } from "../search.js";
import { failureOf, LatestTask, runJob } from "../server.js";
import { crossword, edit, onChange, refresh, store, watch } from "../store.js";
import { counted, withoutFlags } from "../text.js";
import { highlight } from "./board.js";
import { editEntry, removeEntry } from "./editing.js";
import { faultsOf } from "./faults.js";

/** A list may have many thousands of words, which is too many fields for a page. */
const ROWS_AT_A_TIME = 200;

/** @type {ReturnType<typeof makeRow>[]} */
const rows = [];
const checking = new LatestTask();
let rowLimit = ROWS_AT_A_TIME;
/** @type {Note[]} The reader's notes on the list as it is now. */
let checkedNotes = [];

/** @param {number} index */
function makeRow(index) {
  const noteId = `note-${index}`;
  const common = { type: "text", dir: "auto", autocomplete: "off" };
  const word = html("input", { ...common, "aria-label": `Word ${index + 1}`, "aria-describedby": noteId, maxlength: 1000, spellcheck: "false" });
  const clue = html("input", { ...common, "aria-label": `Clue ${index + 1}`, maxlength: 2000 });
  const note = html("p", { id: noteId, class: "note" });
  const remove = iconButton("close", "Remove", () => {
    removeEntry(index);
    rows[Math.min(index, rows.length - 1)].word.focus();
  });
  remove.tabIndex = -1; // The keyboard removes a row by emptying it, so Tab goes from row to row.
  const row = { element: html("li", {}, word, clue, remove, note), word, clue, note, remove, shown: "" };

  /** A word counts once it is typed whole, since each change moves the grid. */
  function commitWord() {
    word.toggleAttribute("data-uncommitted", false);
    const text = word.value.trim();
    if (text === row.shown) return;
    if (text || clue.value) editEntry(index, { word: text });
    else removeEntry(index);
  }
  word.addEventListener("input", () => word.toggleAttribute("data-uncommitted", true));
  word.addEventListener("change", commitWord);
  word.addEventListener("paste", pasteManyWords);
  clue.addEventListener("input", () => editEntry(index, { clue: clue.value || null }, `clue ${index}`));
  clue.addEventListener("change", () => !clue.value && !row.shown && removeEntry(index));

  row.element.addEventListener("focusin", () => highlight(row.shown));
  row.element.addEventListener("focusout", () => highlight(null));
  row.element.addEventListener("keydown", (event) => {
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    commitWord();
    const next = rows[index + step];
    // A new row starts with its word, also after the last clue.
    (event.target === clue && next?.shown ? next.clue : next?.word)?.focus();
  });
  return row;
}

/** @param {ClipboardEvent} event */
function pasteManyWords(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\n\t]/.test(text.trim())) return;
  event.preventDefault();
  usePastedList(text, "add").catch((error) => showBanner("file", failureOf(error).message));
}

function drawRows() {
  const work = crossword();
  if (!work) return;
  const entries = work.document.words;
  const count = Math.min(entries.length + 1, rowLimit); // The last row is for a new word.
  while (rows.length > count) rows.pop()?.element.remove();
  while (rows.length < count) {
    rows.push(makeRow(rows.length));
    byId("word-rows").append(rows[rows.length - 1].element);
  }

  const notes = Map.groupBy([...work.notes, ...checkedNotes], (note) => note.word);
  const leftOut = new Set(isAnswered(work) ? work.solution?.result.left_out : []);
  const { blames } = faultsOf();
  for (const [index, row] of rows.entries()) {
    const isNew = index === entries.length;
    const { word, clue } = entries[index] ?? { word: "" };
    if (row.shown !== word || !row.word.hasAttribute("data-uncommitted")) row.word.value = word;
    if (row.clue.value !== (clue ?? "")) row.clue.value = clue ?? "";
    row.shown = word;
    row.word.placeholder = isNew ? "Add a word" : "";
    row.clue.placeholder = isNew ? "and its clue, if you like" : "";
    row.remove.hidden = isNew;
    row.remove.ariaLabel = row.remove.title = `Remove ${word}`;

    const isAtFault = Boolean(word) && blames(word);
    const remarks = new Set(word ? notes.get(word)?.map((note) => withoutFlags(note.message)) : []);
    if (leftOut.has(word)) remarks.add("Not in the grid");
    if (!word && !isNew) remarks.add("This clue has no word yet");
    row.word.ariaInvalid = String(isAtFault);
    row.note.textContent = [...remarks].join(". ");
  }
  byId("more-rows").hidden = entries.length < rowLimit;
  byId("word-count").textContent = isEmpty(work) ? "" : String(entries.length);
  byId("more-rows").textContent = `Show more (${counted(entries.length, "word")} in all)`;
}

function drawListNotes() {
  const { notes, isExample } = store.work;
  const general = notes.filter((note) => !note.word);
  const dismiss = iconButton("close", "Dismiss these notes", () => edit({ notes: notes.filter((note) => note.word) }));
  const items = general.map((note) => html("li", {}, withoutFlags(note.message)));
  fill(byId("list-notes"), ...(items.length ? [html("ul", { tabindex: 0 }, ...items), dismiss] : []));
  byId("example-note").hidden = !isExample;
}

function checkWords() {
  const work = crossword();
  if (!work || isEmpty(work)) return checking.cancel();
  /** @param {Note[]} notes */
  const show = (notes) => {
    checkedNotes = notes;
    refresh();
  };
  checking.run(
    async (signal) => show(await runJob("check", { document: work.document }, signal)),
    () => show([]), // The search fails in the same way, and says why.
  );
}

export function startWordTable() {
  byId("more-rows").addEventListener("click", () => {
    const next = rows.length;
    rowLimit += ROWS_AT_A_TIME;
    drawRows();
    rows[next].word.focus();
  });
  onChange((_, cause) => {
    if (cause !== "open") return;
    [rowLimit, checkedNotes] = [ROWS_AT_A_TIME, []];
    fill(byId("other-columns"));
  });
  watch(() => [store.work.document, store.work.solution, search.trouble, checkedNotes], drawRows);
  watch(() => [store.work.notes, store.work.isExample], drawListNotes);
  watch(() => [store.id, ...Object.values(questionOf(store.work))], checkWords);
}
