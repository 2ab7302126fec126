// The frame of a chart: two scales, their grid lines and their labels.

import { svg } from "./dom.js";

const MARGIN = { left: 48, right: 18, top: 14, bottom: 42 };

/**
 * Round numbers that span the values.
 * @param {number[]} values
 * @param {number} leastStep
 */
function ticksFor(values, leastStep) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((high - low) / 5, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(10)));
}

/**
 * @typedef {{label: string, values: number[], leastStep: number}} Axis
 * @param {number} width
 * @param {number} height
 * @param {Axis} across
 * @param {Axis} up
 */
export function chartFrame(width, height, across, up) {
  const [xTicks, yTicks] = [across, up].map((axis) => ticksFor(axis.values, axis.leastStep));
  /** @type {(ticks: number[], from: number, to: number) => (value: number) => number} */
  const scale = (ticks, from, to) => (value) =>
    from + ((to - from) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const x = scale(xTicks, MARGIN.left, right);
  const y = scale(yTicks, bottom, MARGIN.top);

  const axes = svg(
    "g",
    { class: "axes", "aria-hidden": "true" },
    ...yTicks.flatMap((tick) => [
      svg("line", { x1: MARGIN.left, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: MARGIN.left - 6, y: y(tick) + 4, class: "end" }, String(tick)),
    ]),
    ...xTicks.map((tick) => svg("text", { x: x(tick), y: bottom + 18 }, String(tick))),
    svg("text", { x: (MARGIN.left + right) / 2, y: height - 4 }, across.label),
    svg("text", { transform: `translate(11 ${(MARGIN.top + bottom) / 2}) rotate(-90)` }, up.label),
  );
  return { chart: svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}` }, axes), x, y };
}
