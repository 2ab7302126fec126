// The floor plan on screen: drawing it with its light, and painting on it.

import { byId } from "../dom.js";
import { PaintSurface } from "../paint-surface.js";
import { editDocument, room, store, watch } from "../store.js";
import { addedCandles, CANDLE, cellsOf, FLOOR, lightLevels, NO_CANDLE, WALL } from "./light.js";

/** @type {Record<string, import("../paint-surface.js").Brush>} */
const BRUSHES = {
  wall: { symbol: WALL, stroke: "free" },
  room: { symbol: WALL, stroke: "outline" },
  floor: { symbol: FLOOR, stroke: "free" },
  candle: { symbol: CANDLE, stroke: "free", eraser: FLOOR },
  furniture: { symbol: NO_CANDLE, stroke: "free" },
};
const NAMES = { [FLOOR]: "Floor", [WALL]: "Wall", [CANDLE]: "Your candle", [NO_CANDLE]: "No candle here" };
/** The legend in room.css has the same colours. */
const COLOURS = { wall: "#262a36", dark: "#8b92ab", own: "#c2410c", added: "#2f55d4" };
const SMALLEST_CELL_WITH_LINES = 8;

/** @returns {RoomDocument} */
export function emptyRoom(width = 30, height = 20) {
  const inner = WALL + FLOOR.repeat(width - 2) + WALL;
  const rows = [WALL.repeat(width), ...Array(height - 2).fill(inner), WALL.repeat(width)];
  return { puzzle: "lumen", rows, strength: 5, moves: 8, min_level: 1, objective: "dark" };
}

/** @param {number} brightness From 0 to 1. */
function lightColour(brightness) {
  return `hsl(${36 + 14 * brightness} ${62 + 38 * brightness}% ${74 + 20 * brightness}%)`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string[]} rows
 * @param {number} size
 */
function draw(context, rows, size) {
  const work = room();
  if (!work) return;
  const { strength, min_level } = work.document;
  const added = addedCandles(work, rows);
  const levels = lightLevels(rows, added, work.document);
  const gap = size >= SMALLEST_CELL_WITH_LINES ? 1 : 0;
  for (const [row, line] of rows.entries()) {
    for (const [col, level] of levels[row].entries()) {
      const floor = level < min_level ? COLOURS.dark : lightColour(level / strength);
      context.fillStyle = line[col] === WALL ? COLOURS.wall : floor;
      context.fillRect(col * size, row * size, size, size);
    }
  }
  context.fillStyle = "#262a3614";
  for (let row = 1; row < rows.length; row++) context.fillRect(0, row * size, rows[0].length * size, gap);
  for (let col = 1; col < rows[0].length; col++) context.fillRect(col * size, 0, gap, rows.length * size);

  /**
   * Draw a mark in each cell, in units of a cell and from its middle.
   * @param {Cell[]} cells
   * @param {string} path
   * @param {string} colour
   */
  function mark(cells, path, colour) {
    const shape = new Path2D(path);
    context.fillStyle = colour;
    for (const { row, col } of cells) {
      context.setTransform(size, 0, 0, size, (col + 0.5) * size, (row + 0.5) * size);
      context.fill(shape);
    }
    context.resetTransform();
  }
  mark(cellsOf(rows, NO_CANDLE), "M-.5 .5V.38L.38-.5H.5V-.38L-.38 .5ZM-.5 0V-.14L-.14-.5H0ZM0 .5L.5 0V.14L.14 .5Z", "#262a3655");
  mark(cellsOf(rows, CANDLE), "M-.32 0A.32 .32 0 1 0 .32 0A.32 .32 0 1 0-.32 0", COLOURS.own);
  mark(added, "M0-.44L.44 0L0 .44L-.44 0Z", COLOURS.added);
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 */
function describe(rows, { row, col }) {
  const work = room();
  if (!work || rows[row][col] === WALL) return NAMES[WALL];
  const added = addedCandles(work, rows);
  if (added.some((candle) => candle.row === row && candle.col === col)) return "Added candle";
  const level = lightLevels(rows, added, work.document)[row][col];
  return `${NAMES[rows[row][col]]}, ${level < work.document.min_level ? "dark" : `light ${level}`}`;
}

export function startPlan() {
  const tools = /** @type {RadioNodeList} */ (byId("room-form", HTMLFormElement).elements.namedItem("tool"));
  const surface = new PaintSurface(byId("plan", HTMLCanvasElement), {
    rows: () => room()?.document.rows ?? [],
    brush: () => BRUSHES[tools.value],
    commit: (rows) => editDocument({ rows }),
    draw,
    describe,
  });
  watch(
    () => [store.work.document, store.work.solution],
    () => surface.redraw(),
  );
}
