// A canvas of cells that can be painted by pointer or keyboard. Rooms and shapes both use it.

import { ARROW_STEPS } from "./dom.js";
import { announce } from "./messages.js";

/**
 * @typedef {object} Brush
 * @property {string} symbol What it paints.
 * @property {"free" | "outline"} stroke An outline is the border of the rectangle dragged out.
 * @property {string} [eraser] What it paints instead, if the stroke starts on its own symbol.
 *
 * @typedef {object} Subject
 * @property {() => string[]} rows The picture, a symbol for each cell.
 * @property {() => Brush} brush
 * @property {(context: CanvasRenderingContext2D, rows: string[], size: number) => void} draw
 * @property {(rows: string[], cell: Cell) => string} describe For screen readers.
 * @property {(rows: string[]) => void} commit Called at the end of a stroke that changed something.
 */

const LARGEST_CELL = 40;
const CURSOR_COLOUR = "#2f55d4";

export class PaintSurface {
  /** @type {{brush: Brush, cells: Cell[], rows: string[]} | null} */
  #stroke = null;
  #cursor = { row: 0, col: 0 };
  #showsCursor = false;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas It grows to fit its parent.
   * @param {Subject} subject
   */
  constructor(canvas, subject) {
    this.canvas = canvas;
    this.subject = subject;
    new ResizeObserver(() => this.redraw()).observe(/** @type {Element} */ (canvas.parentElement));
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#showsCursor = false;
      this.#moveTo(this.#cellAt(event));
      this.#begin();
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#stroke && canvas.hasPointerCapture(event.pointerId)) this.#moveTo(this.#cellAt(event));
    });
    canvas.addEventListener("lostpointercapture", () => this.#end());
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
    canvas.addEventListener("keyup", (event) => event.key === "Shift" && this.#end());
    canvas.addEventListener("focus", () => this.#setCursorShown(canvas.matches(":focus-visible")));
    canvas.addEventListener("blur", () => {
      this.#end();
      this.#setCursorShown(false);
    });
  }

  /** The picture as it is shown, with the stroke in progress. */
  get rows() {
    return this.#stroke?.rows ?? this.subject.rows();
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { canvas, rows } = this;
    const space = canvas.parentElement;
    const context = canvas.getContext("2d");
    if (!rows.length || !space?.clientWidth || !context) return;
    const fitting = Math.min(space.clientWidth / rows[0].length, space.clientHeight / rows.length);
    // A whole number of device pixels keeps the edges sharp.
    const size = Math.max(Math.floor(Math.min(fitting, LARGEST_CELL) * devicePixelRatio), 1);
    [canvas.width, canvas.height] = [size * rows[0].length, size * rows.length];
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    this.subject.draw(context, rows, size);
    if (this.#showsCursor) {
      context.strokeStyle = CURSOR_COLOUR;
      context.lineWidth = 3 * devicePixelRatio;
      context.strokeRect(this.#cursor.col * size, this.#cursor.row * size, size, size);
    }
  }

  /** @param {boolean} isShown */
  #setCursorShown(isShown) {
    this.#showsCursor = isShown;
    this.redraw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = ARROW_STEPS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    this.#showsCursor = true;
    this.#moveTo(this.#cursor); // The picture may have shrunk.
    if (step) {
      if (event.shiftKey && !this.#stroke) this.#begin();
      this.#moveTo({ row: this.#cursor.row + step[0], col: this.#cursor.col + step[1] });
    } else {
      this.#begin();
      this.#end();
    }
    const { row, col } = this.#cursor;
    announce(`${this.subject.describe(this.rows, this.#cursor)}. Row ${row}, column ${col}`);
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const size = box.height / this.rows.length;
    return { row: Math.floor((clientY - box.top) / size), col: Math.floor((clientX - box.left) / size) };
  }

  /** @param {Cell} cell */
  #moveTo({ row, col }) {
    /** @type {(index: number, count: number) => number} */
    const within = (index, count) => Math.max(0, Math.min(index, count - 1));
    const from = this.#cursor;
    this.#cursor = { row: within(row, this.rows.length), col: within(col, this.rows[0].length) };
    const stroke = this.#stroke;
    if (stroke) {
      stroke.cells.push(...line(from, this.#cursor));
      const cells = stroke.brush.stroke === "outline" ? outline(stroke.cells[0], this.#cursor) : stroke.cells;
      stroke.rows = painted(this.subject.rows(), cells, stroke.brush.symbol);
    }
    this.redraw();
  }

  #begin() {
    const rows = this.subject.rows();
    const brush = this.subject.brush();
    const isOnItsOwn = rows[this.#cursor.row][this.#cursor.col] === brush.symbol;
    const symbol = (isOnItsOwn && brush.eraser) || brush.symbol;
    this.#stroke = { brush: { ...brush, symbol }, cells: [this.#cursor], rows };
    this.#moveTo(this.#cursor);
  }

  #end() {
    const rows = this.#stroke?.rows;
    this.#stroke = null;
    if (rows && rows.join() !== this.subject.rows().join()) this.subject.commit(rows);
    this.redraw();
  }
}

/**
 * The cells after `from`, up to `to`. Each shares a side with the last, so no light slips through.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [height, width] = [Math.abs(to.row - from.row), Math.abs(to.col - from.col)];
  const [rowStep, colStep] = [Math.sign(to.row - from.row), Math.sign(to.col - from.col)];
  const cells = [];
  for (let down = 0, across = 0; down < height || across < width; ) {
    if ((across + 0.5) * height < (down + 0.5) * width) across++;
    else down++;
    cells.push({ row: from.row + down * rowStep, col: from.col + across * colStep });
  }
  return cells;
}

/**
 * @param {Cell} a
 * @param {Cell} b The opposite corner.
 */
function outline(a, b) {
  const corners = [a, { row: a.row, col: b.col }, b, { row: b.row, col: a.col }];
  return [a, ...corners.flatMap((corner, index) => line(corner, corners[(index + 1) % 4]))];
}

/**
 * @param {string[]} rows
 * @param {Cell[]} cells
 * @param {string} symbol
 */
export function painted(rows, cells, symbol) {
  const changed = [...rows];
  for (const { row, col } of cells) {
    if (changed[row]?.[col]) changed[row] = changed[row].slice(0, col) + symbol + changed[row].slice(col + 1);
  }
  return changed;
}

/**
 * The picture cut or extended at its right and bottom.
 * @param {string[]} rows
 * @param {number} width
 * @param {number} height
 * @param {string} symbol For the new cells.
 */
export function resized(rows, width, height, symbol) {
  return Array.from({ length: height }, (_, row) => (rows[row] ?? "").slice(0, width).padEnd(width, symbol));
}
