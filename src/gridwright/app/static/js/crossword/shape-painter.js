// The dialog in which the cells that may hold a letter are painted.

import { byId, setControls } from "../dom.js";
import { PaintSurface, resized } from "../paint-surface.js";
import { crossword } from "../store.js";
import { counted } from "../text.js";
import { editWishes } from "./editing.js";

const [OPEN, CLOSED] = "X.";
const dialog = byId("shape-dialog", HTMLDialogElement);
const form = byId("shape-form", HTMLFormElement);
/** A tight criss-cross has about one letter in every two cells. */
const CELLS_PER_LETTER = 2;

/** @type {string[]} */
let rows = [];
/** @type {PaintSurface} */
let surface;

function cellsNeeded() {
  const words = crossword()?.document.words ?? [];
  return CELLS_PER_LETTER * words.reduce((sum, entry) => sum + entry.word.length, 0);
}

/** @param {string[]} painted */
function setRows(painted) {
  rows = painted;
  const count = rows.join("").replaceAll(CLOSED, "").length;
  byId("shape-count").textContent = `${counted(count, "cell")} painted. Your words need about ${cellsNeeded()}.`;
  byId("use-shape", HTMLButtonElement).disabled = !count;
  setControls(form, { width: rows[0].length, height: rows.length });
  surface.redraw();
}

/** It starts from the shape on screen, if there is one. */
export function paintShape() {
  const work = crossword();
  const wished = work?.document.wishes.shape;
  const side = Math.min(Math.ceil(Math.sqrt(cellsNeeded() * 1.8)) + 2, 100);
  const blank = resized([], Math.max(side, 12), Math.max(side, 12), CLOSED);
  dialog.showModal();
  setRows((Array.isArray(wished) ? wished : work?.solution?.result.shape) ?? blank);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string[]} picture
 * @param {number} size
 */
function draw(context, picture, size) {
  for (const [row, line] of picture.entries()) {
    for (const [col, symbol] of [...line].entries()) {
      context.fillStyle = symbol === OPEN ? "#8fa6f2" : "#eeece6";
      context.fillRect(col * size, row * size, size - 1, size - 1);
    }
  }
}

export function startShapePainter() {
  surface = new PaintSurface(byId("shape-canvas", HTMLCanvasElement), {
    rows: () => rows,
    brush: () => ({ symbol: OPEN, stroke: "free", eraser: CLOSED }),
    describe: (picture, { row, col }) => (picture[row][col] === OPEN ? "Painted" : "Empty"),
    commit: setRows,
    draw,
  });
  form.addEventListener("change", () => {
    const size = new FormData(form);
    if (form.reportValidity()) setRows(resized(rows, Number(size.get("width")), Number(size.get("height")), CLOSED));
  });
  byId("clear-shape").addEventListener("click", () => setRows(rows.map((row) => row.replaceAll(OPEN, CLOSED))));
  byId("fill-shape").addEventListener("click", () => setRows(filledInside(rows)));
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("use-shape").addEventListener("click", () => {
    editWishes({ shape: rows, frame: null });
    dialog.close();
  });
}

/** @param {string[]} picture Every cell that painted ones cut off from the edge is painted too. */
function filledInside(picture) {
  const cells = picture.map((line) => [...line].fill(OPEN));
  const edge = picture.flatMap((line, row) =>
    [...line].flatMap((_, col) => (row % (picture.length - 1) && col % (line.length - 1) ? [] : [[row, col]])),
  );
  for (const [row, col] of edge) {
    if (picture[row]?.[col] !== CLOSED || cells[row][col] === CLOSED) continue;
    cells[row][col] = CLOSED;
    edge.push([row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]);
  }
  return cells.map((line) => line.join(""));
}
