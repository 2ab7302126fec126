// The crossword on screen. Each word is one element, so it can glide to a new place.

import { byId, fill, html, icon, svg } from "../dom.js";
import { isEmpty } from "../question.js";
import { search } from "../search.js";
import { crossword, refresh, store, watch } from "../store.js";
import { listed } from "../text.js";
import { faultsOf } from "./faults.js";
import { extentOf, placedWords } from "./geometry.js";

/** @typedef {import("./geometry.js").PlacedWord} PlacedWord */

const [SMALLEST_CELL, LARGEST_CELL] = [14, 54];
/** Empty cells on each side of the grid. */
const MARGIN_CELLS = 0.6;

const sheet = byId("sheet");

export const board = {
  /** @type {Map<string, PlacedWord & {element: HTMLElement}>} By key. */
  words: new Map(),
  cellSize: 0,
  /** @type {string | null} The key of the word that the actions apply to. */
  selected: null,
  /** @type {{key: string, position: import("./geometry.js").Position} | null} A word on its way. */
  lifted: null,
};
/** @type {string | null} */
let highlighted = null;

/** @param {string | null} entry The word whose row in the table has the focus. */
export function highlight(entry) {
  highlighted = entry;
  queueMicrotask(refresh); // The focus also moves while the table is being drawn.
}

/** @param {string | null} key */
export function select(key) {
  board.selected = key;
  refresh();
}

export function selectedWord() {
  return board.words.get(board.selected ?? "");
}

/** @param {EventTarget | null} target */
export function wordAt(target) {
  const element = target instanceof Element ? target.closest(".word") : null;
  return board.words.get(element?.getAttribute("data-key") ?? "");
}

function drawWords() {
  const layout = crossword()?.solution;
  const old = board.words;
  board.words = new Map();
  for (const word of layout ? placedWords(layout) : []) {
    const element = old.get(word.key)?.element ?? html("button", { type: "button", class: "word", "data-key": word.key });
    const tiles = word.letters.map((letter, offset) => html("span", { class: word.crossedBy[offset] && "crossed" }, letter));
    fill(element, ...tiles, icon("lock"));
    if (!element.isConnected) sheet.append(element);
    board.words.set(word.key, { ...word, element });
  }
  for (const [key, { element }] of old) if (!board.words.has(key)) element.remove();
  board.lifted = null;
  sheet.dir = layout?.mirrored ? "rtl" : "ltr";
  drawOutline(layout?.result);
  fit();
}

/** @param {CrosswordResult | undefined} result */
function drawOutline(result) {
  const outline = byId("outline", SVGSVGElement);
  if (!result?.shape && !result?.wishes.frame) return fill(outline);
  const { cols, rows } = extentOf(result);
  const cells = result.shape?.flatMap((line, row) =>
    [...line.matchAll(/X+/g)].map((run) => `M${run.index} ${row}h${run[0].length}v1h-${run[0].length}z`),
  );
  outline.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  fill(outline, svg("path", { d: cells?.join("") ?? `M0 0h${cols}v${rows}H0z` }));
}

function fit() {
  const result = crossword()?.solution?.result;
  const { cols, rows } = result ? extentOf(result) : { cols: 0, rows: 0 };
  const space = byId("board").getBoundingClientRect();
  const fitting = Math.min(space.width / (cols + 2 * MARGIN_CELLS), space.height / (rows + 2 * MARGIN_CELLS));
  board.cellSize = Math.floor(Math.max(SMALLEST_CELL, Math.min(fitting, LARGEST_CELL)));
  setProperties(sheet, { cell: `${board.cellSize}px`, cols, rows });
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} properties
 */
function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, String(value));
}

function drawStates() {
  const work = crossword();
  const { blames } = faultsOf();
  const moved = new Set(work?.run ? work.solution?.result.moved : []);
  const focusable = wordAt(document.activeElement) ?? selectedWord() ?? board.words.values().next().value;
  for (const word of board.words.values()) {
    const { element, placement, key } = word;
    const isLifted = board.lifted?.key === key;
    const { row, col, direction } = (isLifted && board.lifted?.position) || placement;
    const isLocked = Boolean(work?.locks.includes(placement.entry));
    setProperties(element, { row, col });
    element.dataset.direction = direction;
    element.tabIndex = word === focusable ? 0 : -1;
    element.ariaPressed = String(key === board.selected);
    const states = {
      lifted: isLifted,
      locked: isLocked,
      filler: placement.filler,
      moved: moved.has(placement.entry),
      highlighted: placement.entry === highlighted,
      "at-fault": blames(placement.entry),
    };
    for (const [name, isOn] of Object.entries(states)) element.classList.toggle(name, isOn);
    const crossing = word.crossedBy.flatMap((other) => other?.placement.entry ?? []);
    element.ariaLabel = [
      `${placement.entry}, ${placement.direction} from row ${placement.row}, column ${placement.col}`,
      crossing.length && `crosses ${listed(crossing)}`,
      isLocked && "locked",
    ].filter(Boolean).join(", ");
  }
}

export function startBoard() {
  new ResizeObserver(fit).observe(byId("board"));
  watch(() => [store.work.solution], drawWords);
  watch(() => [board.words, board.selected, board.lifted, highlighted, store.work.locks, search.trouble], drawStates);
  watch(
    () => [isEmpty(store.work)],
    () => (byId("empty-board").hidden = !isEmpty(store.work)),
  );
}
