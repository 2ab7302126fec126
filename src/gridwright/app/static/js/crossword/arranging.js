// Moving and turning a word, by pointer or by keyboard. The search makes the others give way.

import { ARROW_STEPS, byId } from "../dom.js";
import { announce, toast } from "../messages.js";
import { search, searchWithMove, settle } from "../search.js";
import { crossword, refresh, watch } from "../store.js";
import { board, wordAt } from "./board.js";
import { stepped, turned } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").PlacedWord} PlacedWord
 * @typedef {import("./geometry.js").Position} Position
 */

/** A press that travels less far than this is a click. */
const DRAG_PIXELS = 6;

const sheet = byId("sheet");
/** @type {{word: PlacedWord, x: number, y: number, start: Position, isDrag: boolean} | null} */
let press = null;
/** The letter that was last pressed, about which its word turns. */
let pivot = { key: "", offset: 0 };

export const carrying = { byKeyboard: false };

/** On screen, columns run the other way in a right-to-left grid. */
const columnSign = () => (crossword()?.solution?.mirrored ? -1 : 1);

/** @param {PlacedWord} word */
const pivotOf = ({ key, letters }) => (key === pivot.key ? pivot.offset : Math.floor(letters.length / 2));

/** @param {PlacedWord} word Whether it may move. If not, the user is told why. */
function mayMove({ placement: { entry } }) {
  const isLocked = crossword()?.locks.includes(entry);
  if (isLocked) toast(`${entry} is locked. Unlock it to move it.`);
  return !isLocked;
}

/**
 * @param {string} key
 * @param {Position} position
 */
function lift(key, { row, col, direction }) {
  board.lifted = { key, position: { row, col, direction } };
  refresh();
}

function putBack() {
  [board.lifted, press, carrying.byKeyboard] = [null, null, false];
  refresh();
}

/** The word stays where it was dropped until the search answers. */
function drop() {
  const { lifted } = board;
  const from = board.words.get(lifted?.key ?? "")?.placement;
  if (!lifted || !from) return putBack();
  const { row, col, direction } = lifted.position;
  if (row === from.row && col === from.col && direction === from.direction) return putBack();
  [press, carrying.byKeyboard] = [null, false];
  searchWithMove(`${lifted.key}:${direction}@${row},${col}`);
}

/** @param {PlacedWord} word */
export function turn(word) {
  if (!mayMove(word)) return;
  lift(word.key, turned(word.placement, pivotOf(word)));
  drop();
}

/** @param {PlacedWord & {element: HTMLElement}} word */
export function carryByKeyboard(word) {
  if (!mayMove(word)) return;
  settle();
  carrying.byKeyboard = true;
  lift(word.key, word.placement);
  word.element.focus();
  announce(`Moving ${word.placement.entry}. Arrow keys move it, T turns it, Enter drops it, Escape puts it back.`);
}

/** @param {PointerEvent} event */
function onPress(event) {
  const word = wordAt(event.target);
  if (!word || event.button !== 0) return;
  settle();
  const offset = [...word.element.children].indexOf(/** @type {Element} */ (event.target));
  if (word.letters[offset]) pivot = { key: word.key, offset };
  press = { word, x: event.clientX, y: event.clientY, start: word.placement, isDrag: false };
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  if (!press) return;
  const [across, down] = [event.clientX - press.x, event.clientY - press.y];
  if (!press.isDrag) {
    if (Math.hypot(across, down) < DRAG_PIXELS) return;
    if (!mayMove(press.word)) return putBack();
    press.isDrag = true;
    sheet.setPointerCapture(event.pointerId); // The release is then no click on the word.
  }
  const { row, col, direction } = press.start;
  /** @param {number} pixels */
  const cells = (pixels) => Math.round(pixels / board.cellSize);
  lift(press.word.key, { row: row + cells(down), col: col + columnSign() * cells(across), direction });
}

/** @param {KeyboardEvent} event The keys while a word is in hand. */
function onCarryingKey(event) {
  const word = board.words.get(board.lifted?.key ?? "");
  if (!board.lifted || !word || !(press?.isDrag || carrying.byKeyboard)) return;
  const { key, position } = board.lifted;
  const step = ARROW_STEPS[event.key];
  if (event.key === "Escape") {
    putBack();
  } else if (event.key === "Enter" || event.key === " ") {
    drop();
  } else if (event.key.toLowerCase() === "t") {
    if (press) press.start = turned(press.start, pivotOf(word));
    lift(key, turned(position, pivotOf(word)));
  } else if (step) {
    lift(key, { ...position, row: position.row + step[0], col: position.col + columnSign() * step[1] });
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  const now = board.lifted?.position;
  announce(now ? `${now.direction} from row ${now.row}, column ${now.col}` : "Put back");
}

/** @param {KeyboardEvent} event An arrow key takes the focus to the nearest word on that side. */
function onArrowKey(event) {
  const [from, step] = [wordAt(event.target), ARROW_STEPS[event.key]];
  if (!from || !step) return;
  event.preventDefault();
  /** @param {PlacedWord} word */
  const middle = ({ placement, letters }) => stepped(placement, (letters.length - 1) / 2);
  // Words in order along that axis, so that repeating one key reaches every word.
  const order = [...board.words.values()].sort((a, b) => {
    const [down, across] = [middle(a).row - middle(b).row, columnSign() * (middle(a).col - middle(b).col)];
    return step[0] ? down || across : across || down;
  });
  const next = order[order.indexOf(from) + step[0] + step[1]];
  if (!next) return;
  [from.element.tabIndex, next.element.tabIndex] = [-1, 0];
  next.element.focus();
}

export function startArranging() {
  sheet.addEventListener("pointerdown", onPress);
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", () => (press?.isDrag ? drop() : (press = null)));
  addEventListener("pointercancel", () => press && putBack());
  addEventListener("keydown", onCarryingKey, { capture: true });
  sheet.addEventListener("keydown", onArrowKey);
  sheet.addEventListener("focusout", () => carrying.byKeyboard && putBack());

  // A new layout ends a drag on the old one.
  watch(
    () => [board.words],
    () => ([press, carrying.byKeyboard] = [null, false]),
  );
  // A move that failed or was stopped leaves its word where it was.
  watch(
    () => [search.running],
    () => board.lifted && !search.running?.options.move && !press && !carrying.byKeyboard && putBack(),
  );
}
