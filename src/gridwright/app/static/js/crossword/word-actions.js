// The bar of actions for the selected word, and their keys.

import { byId, showWhen } from "../dom.js";
import { announce } from "../messages.js";
import { settle } from "../search.js";
import { crossword, refresh, store, watch } from "../store.js";
import { carryByKeyboard, carrying, turn } from "./arranging.js";
import { board, select, selectedWord, wordAt } from "./board.js";
import { removeWord, toggleLock, wishForPair } from "./editing.js";

/** @typedef {NonNullable<ReturnType<typeof selectedWord>>} Word */

const bar = byId("word-actions");
/** @type {"cross" | "apart" | null} The wish that waits for its second word. */
let pairing = null;

/** @type {Record<string, (word: Word) => void>} By the `data-word-action` of their buttons. */
const ACTIONS = {
  move: carryByKeyboard,
  turn,
  lock: (word) => toggleLock(word.placement.entry),
  cross: (word) => askForPartner("cross", word),
  apart: (word) => askForPartner("apart", word),
  remove: (word) => {
    removeWord(word.placement.entry);
    select(null);
    byId("stage").focus();
  },
};
/** @type {Record<string, string | undefined>} */
const KEYS = { m: "move", t: "turn", l: "lock", c: "cross", a: "apart", delete: "remove", backspace: "remove" };

/**
 * @param {"cross" | "apart"} wish
 * @param {Word} word
 */
function askForPartner(wish, word) {
  pairing = wish;
  refresh();
  word.element.focus();
  announce(byId("board-hint").textContent ?? "");
}

/** @param {MouseEvent} event */
function onClick(event) {
  const [word, first, wish] = [wordAt(event.target), selectedWord(), pairing];
  pairing = null;
  settle();
  if (wish && first && word && word !== first) {
    select(null);
    wishForPair(wish, [first.placement.entry, word.placement.entry]);
  } else {
    select(word?.key ?? null);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const word = wordAt(event.target) ?? selectedWord();
  if (!word || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key.toLowerCase()];
  if (event.key === "Escape") {
    pairing = null;
    word.element.focus();
    select(null);
  } else if (action) {
    event.preventDefault();
    settle();
    select(word.key);
    ACTIONS[action](word);
  }
}

function hint() {
  const entry = selectedWord()?.placement.entry;
  if (carrying.byKeyboard) return "Arrow keys move the word, T turns it, Enter drops it, Escape puts it back.";
  if (entry && pairing === "cross") return `Now choose the word that should cross ${entry}.`;
  if (entry && pairing === "apart") return `Now choose the word to keep apart from ${entry}.`;
  return board.words.size && !entry ? "Drag a word and the others make room. Click one to turn it, lock it or make a wish." : "";
}

function draw() {
  const entry = selectedWord()?.placement.entry;
  byId("board-hint").textContent = hint();
  byId("board-hint").classList.toggle("prompt", Boolean(entry));
  bar.hidden = !entry || Boolean(hint());
  byId("selected-word").textContent = entry ?? "";
  showWhen(bar, crossword()?.locks.includes(entry ?? "") ? "locked" : "unlocked");
}

export function startWordActions() {
  byId("board").addEventListener("click", onClick);
  byId("board").addEventListener("dblclick", (event) => {
    const word = wordAt(event.target);
    if (word) turn(word);
  });
  byId("board").addEventListener("keydown", onKey);
  bar.addEventListener("keydown", onKey);
  for (const element of bar.querySelectorAll("button")) {
    element.addEventListener("click", () => {
      const word = selectedWord();
      if (word) ACTIONS[element.dataset.wordAction ?? ""](word);
    });
  }
  watch(() => [board.words, board.selected, pairing, carrying.byKeyboard, store.work.locks], draw);
}
