"use strict";

const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const byId = (id) => document.getElementById(id);

// The board

const cells = puzzle.cells.map((cell) => {
  const input = byId(cell.id);
  return { ...cell, input, letter: input.value, given: input.readOnly, state: "", slots: {} };
});
const cellsById = new Map(cells.map((cell) => [cell.id, cell]));
const slots = puzzle.slots.map((slot) => ({
  ...slot,
  cells: slot.cells.map((id) => cellsById.get(id)),
  clue: byId(slot.id),
}));
for (const slot of slots) for (const cell of slot.cells) cell.slots[slot.direction] = slot;

let cursor = slots[0].cells[0];
let currentSlot = slots[0];
let lastTyped = null;
let message = "";

const isRight = (cell) => cell.letter === cell.answer;
const isWrong = (cell) => cell.letter !== "" && !isRight(cell);
const isFilled = (slot) => slot.cells.every((cell) => cell.letter !== "");

// The state is "", "wrong" or "revealed".
function write(cell, letter, state = "") {
  if (!cell.given) Object.assign(cell, { letter, state });
}

// Moving

function moveTo(cell, direction = currentSlot.direction) {
  cursor = cell;
  currentSlot = cell.slots[direction] ?? Object.values(cell.slots)[0];
}

function enter(slot) {
  moveTo(slot.cells[0], slot.direction);
}

function stepInWord(step) {
  cursor = currentSlot.cells[currentSlot.cells.indexOf(cursor) + step] ?? cursor;
}

function turn() {
  moveTo(cursor, currentSlot.direction === "across" ? "down" : "across");
}

// To the nearest cell in line, over any gap.
function jump(direction, step) {
  const [fixed, moving] = direction === "across" ? ["row", "col"] : ["col", "row"];
  const ahead = cells.filter(
    (cell) => cell[fixed] === cursor[fixed] && (cell[moving] - cursor[moving]) * step > 0,
  );
  moveTo(ahead.at(step > 0 ? 0 : -1) ?? cursor, direction);
}

// Typing

function graphemes(text) {
  if (!Intl.Segmenter) return text.match(/\P{M}\p{M}*/gu) ?? [];
  return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

// Text as the grid spells it: in a French puzzle é is E, and in a German one ä is A and E.
function spell(text) {
  const keys = graphemes(text.normalize("NFC")).filter((key) => /^[\p{L}\p{N}]/u.test(key));
  return keys.flatMap((key) => puzzle.spellings[key] ?? graphemes(key.toUpperCase().normalize()));
}

function type(text) {
  // An accent or a vowel sign that is typed on its own belongs to the letter before it.
  if (lastTyped?.letter && graphemes(lastTyped.letter + text).length === 1) {
    write(lastTyped, spell(lastTyped.letter + text)[0]);
    return;
  }
  for (const letter of spell(text)) {
    write(cursor, letter);
    lastTyped = cursor;
    stepInWord(1);
  }
}

function backspace() {
  if (cursor.letter === "" || cursor.given) stepInWord(-1);
  write(cursor, "");
}

// Checking

function countMistakes() {
  message = puzzle.mistakes.replace("{count}", cells.filter(isWrong).length);
}

function check() {
  for (const cell of cells.filter(isWrong)) cell.state = "wrong";
  countMistakes();
}

function reveal(wanted) {
  for (const cell of wanted) if (!isRight(cell)) write(cell, cell.answer, "revealed");
}

function startAgain() {
  for (const cell of cells) write(cell, "");
  enter(slots[0]);
}

// Keeping progress. Storage may be forbidden or full, and the game goes on without it.

function save() {
  try {
    const progress = cells.map((cell) => [cell.letter, cell.state]);
    localStorage.setItem(puzzle.storageKey, JSON.stringify(progress));
  } catch {}
}

function restore() {
  try {
    const progress = JSON.parse(localStorage.getItem(puzzle.storageKey)) ?? [];
    progress.forEach(([letter, state], index) => write(cells[index], letter, state));
  } catch {}
}

// Showing

function showCell(cell) {
  const { input } = cell;
  const classes = input.parentElement.classList;
  if (input.value !== cell.letter) input.value = cell.letter;
  input.tabIndex = cell === cursor ? 0 : -1;
  input.ariaInvalid = cell.state === "wrong";
  classes.toggle("given", cell.given);
  classes.toggle("cursor", cell === cursor);
  classes.toggle("in-word", cell.slots[currentSlot.direction] === currentSlot);
  classes.toggle("wrong", cell.state === "wrong");
  classes.toggle("revealed", cell.state === "revealed");
}

function showLists() {
  for (const slot of slots) {
    slot.clue?.classList.toggle("current", slot === currentSlot);
    slot.clue?.classList.toggle("filled", isFilled(slot));
  }
  // A word that is listed twice is struck out once for each time that it is written.
  const written = slots.map((slot) => slot.cells.map((cell) => cell.letter || " ").join(""));
  for (const item of document.querySelectorAll("[data-word]")) {
    const index = written.indexOf(item.dataset.word);
    item.classList.toggle("used", index >= 0);
    if (index >= 0) written[index] = null;
  }
}

function show() {
  const solved = cells.every(isRight);
  cells.forEach(showCell);
  showLists();
  for (const box of document.querySelectorAll("[data-copies]")) {
    box.textContent = cellsById.get(box.dataset.copies).letter;
  }
  byId("prompt").textContent = currentSlot.prompt;
  byId("message").textContent = solved ? puzzle.solved : message;
  byId("message").classList.toggle("mistakes", cells.some(isWrong));
}

// Every action of the player goes through here.
function act(action, { typing = false } = {}) {
  const wasFull = slots.every(isFilled);
  if (!typing) lastTyped = null;
  message = "";
  action();
  if (!wasFull && slots.every(isFilled)) countMistakes();
  save();
  show();
  cursor.input.focus();
}

// The keyboard

const grid = byId("grid");
const rightwards = getComputedStyle(grid).direction === "rtl" ? -1 : 1;
const keyActions = {
  ArrowLeft: () => jump("across", -rightwards),
  ArrowRight: () => jump("across", rightwards),
  ArrowUp: () => jump("down", -1),
  ArrowDown: () => jump("down", 1),
  Home: () => enter(currentSlot),
  End: () => moveTo(currentSlot.cells.at(-1)),
  Enter: () => enter(slots[(slots.indexOf(currentSlot) + 1) % slots.length]),
  Backspace: backspace,
  Delete: () => write(cursor, ""),
};

function keyAction(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key !== "Tab") return keyActions[event.key];
  // Past either end of the clues, Tab leaves the grid as usual.
  const next = slots[slots.indexOf(currentSlot) + (event.shiftKey ? -1 : 1)];
  return next && (() => enter(next));
}

grid.addEventListener("keydown", (event) => {
  const action = keyAction(event);
  if (!action) return;
  event.preventDefault();
  act(action);
});

// Letters are read from input events, since dead keys and phones send no usable key events.
// A composition is awaited to its end, except that a phone composes whole words: so a finished
// letter is taken at once, unless the puzzle's script is one that is built from several keys.
const composedScripts = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const needsComposing = cells.some((cell) => composedScripts.test(cell.answer));
const isFinished = (text) => !needsComposing && /[\p{Lu}\p{Ll}\p{Lo}\p{N}]/u.test(text ?? "");
let composing = false;

function commit(text) {
  composing = false;
  act(() => type(text ?? ""), { typing: true });
}

grid.addEventListener("compositionstart", () => (composing = true));
grid.addEventListener("compositionend", (event) => (composing ? commit(event.data) : show()));
grid.addEventListener("input", (event) => {
  if (event.inputType.includes("Composition")) {
    if (!composing) show();
    else if (isFinished(event.data)) commit(event.data);
  } else if (event.inputType.startsWith("delete")) {
    act(backspace);
  } else {
    commit(event.data);
  }
});

// The mouse and the finger

for (const cell of cells) {
  let wasCursor = false;
  cell.input.autocomplete = "off";
  // A given letter is protected by `write`. Read-only, it would swallow keys and hide the keyboard.
  cell.input.readOnly = false;
  cell.input.setAttribute("aria-describedby", "prompt");
  cell.input.addEventListener("pointerdown", () => {
    wasCursor = document.activeElement === cell.input;
  });
  cell.input.addEventListener("click", () => wasCursor && act(turn));
  cell.input.addEventListener("focus", () => {
    if (cell !== cursor) act(() => moveTo(cell, directionOnArrival(cell)));
    cell.input.select();
  });
}

// Whoever picks the first cell of just one word means that word.
function directionOnArrival(cell) {
  const starting = Object.values(cell.slots).filter((slot) => slot.cells[0] === cell);
  const staysInWord = currentSlot.cells.includes(cell);
  return starting.length === 1 && !staysInWord ? starting[0].direction : currentSlot.direction;
}

for (const slot of slots) slot.clue?.addEventListener("click", () => act(() => enter(slot)));

const confirmed = (id, action) => () => confirm(`${byId(id).textContent}?`) && action();
const buttonActions = {
  check,
  reveal_letter: () => reveal([cursor]),
  reveal_word: () => reveal(currentSlot.cells),
  reveal_all: confirmed("reveal_all", () => reveal(cells)),
  clear: confirmed("clear", startAgain),
};
for (const [id, action] of Object.entries(buttonActions)) {
  byId(id).addEventListener("click", () => act(action));
}

restore();
show();
