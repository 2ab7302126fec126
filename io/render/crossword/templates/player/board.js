// The cells and slots, and where the player is. All the page's scripts share one scope.

/**
 * @typedef {"across" | "down"} Direction
 *
 * @typedef {object} CellData
 * @property {string} id
 * @property {number} row
 * @property {number} col
 * @property {number[]} digests of each beginning of the answer, the whole of it last
 * @property {string} [answer] only on a page that can reveal it
 *
 * @typedef {object} Entry
 * @property {string} letter
 * @property {boolean} isMarkedWrong
 * @property {boolean} wasRevealed which typing over it does not undo
 *
 * @typedef {object} CellView
 * @property {HTMLInputElement} input
 * @property {HTMLElement} box
 * @property {boolean} given
 * @property {Partial<Record<Direction, Slot>>} slots
 *
 * @typedef {CellData & Entry & CellView} Cell
 *
 * @typedef {{ id: string, direction: Direction, prompt: string, isInBank: boolean }} SlotData
 * @typedef {SlotData & { cells: Cell[], clue: HTMLElement | null }} Slot
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * What player_data.py writes.
 * @type {{
 *   storageKey: string, cells: CellData[], slots: (SlotData & { cells: number[] })[],
 *   spellings: Record<string, string[]>, labels: Record<string, string>
 * }}
 */
const puzzle = JSON.parse(byId("puzzle").textContent);
const UNMARKED = { isMarkedWrong: false, wasRevealed: false };

/** @type {Cell[]} */
const cells = puzzle.cells.map((cell) => {
  const input = /** @type {HTMLInputElement} */ (byId(cell.id));
  const box = /** @type {HTMLElement} */ (input.parentElement);
  const { defaultValue: letter, readOnly: given } = input;
  return { ...cell, ...UNMARKED, input, box, letter, given, slots: {} };
});
/** @type {Slot[]} */
const slots = puzzle.slots.map((slot) => ({
  ...slot,
  cells: slot.cells.map((index) => cells[index]),
  clue: document.getElementById(slot.id),
}));
for (const slot of slots) for (const cell of slot.cells) cell.slots[slot.direction] = slot;

let cursor = slots[0].cells[0];
let currentSlot = slots[0];

/**
 * FNV-1a, as in player_data.py. It lets a page check letters without showing them in its source.
 * @param {Cell} cell
 * @param {string} letter
 */
function digest(cell, letter) {
  const bytes = new TextEncoder().encode(puzzle.storageKey + cell.id + letter);
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

const isEmpty = (/** @type {Cell} */ cell) => cell.letter === "";
const isRight = (/** @type {Cell} */ cell) => digest(cell, cell.letter) === cell.digests.at(-1);
const isWrong = (/** @type {Cell} */ cell) => !isEmpty(cell) && !isRight(cell);

/**
 * @param {Cell} cell
 * @param {string} letter
 * @param {Partial<Entry>} marks
 */
function write(cell, letter, marks = {}) {
  if (!cell.given) Object.assign(cell, { letter, isMarkedWrong: false }, marks);
}

/** @returns {Entry[]} */
function entries() {
  return cells.map(({ letter, isMarkedWrong, wasRevealed }) => ({
    letter,
    isMarkedWrong,
    wasRevealed,
  }));
}

/** @param {Entry[]} all */
function writeEntries(all) {
  all.forEach((entry, index) => write(cells[index], entry.letter, entry));
}
