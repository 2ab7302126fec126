// The dialog in which a click settles what a reader cannot tell, such as the column of the words.

import { button, byId, fill, html } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const COLUMN_HEADINGS = {
  word_column: "Which column holds the words for the grid?",
  clue_column: "Which column holds the clues?",
};

/**
 * @param {"word_column" | "clue_column"} option
 * @param {TablePreview} table
 * @returns {ReaderQuestion}
 */
export function columnQuestion(option, table) {
  return { text: "", option, choices: [], table };
}

/**
 * @param {ReaderQuestion} question
 * @returns {Promise<string | number | null>} Null if the dialog is closed without an answer.
 */
export function ask({ text, option, choices, table }) {
  const dialog = byId("question-dialog", HTMLDialogElement);
  /** @type {string | number | null} */
  let answer = null;
  /** @param {string | number} value */
  const choose = (value) => {
    answer = value;
    dialog.close();
  };

  const heading = table && COLUMN_HEADINGS[option];
  const buttons = heading
    ? [option === "clue_column" && button("No clues", () => choose("none"))]
    : choices.map(([value, label]) => button(label, () => choose(value), "choice"));
  byId("question-heading").textContent = heading || "How should this be read?";
  byId("question-text").textContent = heading ? "Click the column." : text;
  fill(byId("question-table"), heading && columnTable(table, choose));
  fill(byId("question-choices"), ...buttons);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answer), { once: true }));
}

/**
 * @param {TablePreview} table
 * @param {(column: number) => void} choose Columns count from 1.
 */
function columnTable({ header, rows }, choose) {
  const width = Math.max(header?.length ?? 0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, index) => {
    const cells = rows.map((row) => html("span", { dir: "auto" }, row[index] || " "));
    const name = html("strong", { dir: "auto" }, header?.[index] || `Column ${index + 1}`);
    const attributes = { type: "button", class: "column", onclick: () => choose(index + 1) };
    return html("button", attributes, name, ...cells);
  });
  return html("div", { class: "columns" }, ...columns);
}
