// The side panel of a room: its size, its light, and which candles to add.

import { byId, setControls, showWhen } from "../dom.js";
import { painted, resized } from "../paint-surface.js";
import { editDocument, room, store, watch } from "../store.js";
import { addedCandles, CANDLE, cellsOf, FLOOR, NO_CANDLE, WALL } from "./light.js";

const form = byId("room-form", HTMLFormElement);

/**
 * A generous guess at how many candles light everything, as the end of the slider.
 * @param {RoomDocument} room
 */
function plentyOfCandles({ rows, strength, min_level, moves }) {
  const reach = Math.max(strength - min_level, 0);
  const litByOne = moves === 4 ? 2 * reach * (reach + 1) + 1 : (2 * reach + 1) ** 2;
  return Math.max(Math.ceil((3 * cellsOf(rows, FLOOR + NO_CANDLE).length) / litByOne), 10);
}

/**
 * A plan that has a wall all round keeps one.
 * @param {string[]} rows
 * @param {number} width
 * @param {number} height
 */
function resizedPlan(rows, width, height) {
  const edges = [rows[0], rows[rows.length - 1], ...rows.map((row) => row[0] + row.slice(-1))];
  const isWalled = [...edges.join("")].every((symbol) => symbol === WALL);
  if (!isWalled) return resized(rows, width, height, FLOOR);
  const inside = rows.slice(1, -1).map((row) => row.slice(1, -1));
  const inner = resized(inside, width - 2, height - 2, FLOOR).map((row) => WALL + row + WALL);
  return [WALL.repeat(width), ...inner, WALL.repeat(width)];
}

/** @param {Event} event */
function onChange(event) {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const work = room();
  if (!work || control.name === "tool" || !control.reportValidity()) return;
  const { rows, budget } = work.document;
  const number = Number(control.value);
  switch (control.name) {
    case "width":
      return editDocument({ rows: resizedPlan(rows, number, rows.length) });
    case "height":
      return editDocument({ rows: resizedPlan(rows, rows[0].length, number) });
    case "objective": {
      const firstBudget = budget ?? Math.ceil((addedCandles(work).length || 6) / 2);
      return editDocument({ objective: control.value, budget: control.value === "lit" ? firstBudget : null });
    }
    case "budget":
    case "budget_slider":
      return editDocument({ budget: number }, "budget");
    default:
      return editDocument({ [control.name]: number });
  }
}

function adoptCandles() {
  const work = room();
  if (!work) return;
  const rows = painted(work.document.rows, addedCandles(work), CANDLE);
  editDocument({ rows, objective: "dark", budget: null });
}

function draw() {
  const document = room()?.document;
  if (!document) return;
  const { rows, objective, budget, strength, moves, min_level } = document;
  byId("budget-slider", HTMLInputElement).max = String(Math.max(plentyOfCandles(document), budget ?? 0));
  const size = { width: rows[0].length, height: rows.length };
  setControls(form, { ...size, objective, budget, budget_slider: budget, strength, moves, min_level });
  showWhen(form, objective);
}

export function startRoomControls() {
  form.addEventListener("change", onChange);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("budget-slider").addEventListener("input", onChange);
  byId("adopt-candles").addEventListener("click", adoptCandles);
  watch(() => [store.work.document], draw);
}
