// The dialog "Compare": other goals, the trade-off between size and crossings, and other versions.

import { chartFrame } from "../chart.js";
import { button, byId, fill, html, svg } from "../dom.js";
import { isEmpty, questionOf } from "../question.js";
import { cancel, isSolved, settle, usualOptions } from "../search.js";
import { LatestTask, runJob } from "../server.js";
import { crossword, edit, store, watch } from "../store.js";
import { makeTabs } from "../tabs.js";
import { capitalised, counted, withoutFlags } from "../text.js";
import { extentOf, placedWords, stepped } from "./geometry.js";
import { describeLayout, GOAL_NAMES, sizeOf } from "./wording.js";

/** @typedef {"compare" | "front" | "versions"} Mode */

const VERSIONS = 6;
const INTRODUCTIONS = {
  compare: "The same words under each goal. Click one to use it.",
  front: "More crossings take more room. Click a point to use its layout.",
  versions: "Layouts that share few crossings with each other. Click one to use it.",
};

const dialog = byId("compare-dialog", HTMLDialogElement);
const panel = byId("compare-results");
const task = new LatestTask();
/** @type {Map<Mode, {layouts: Layout[], options: SearchOptions}>} Since the dialog was opened. */
const found = new Map();
/** @type {Mode} */
let mode = "compare";

/** @param {Layout} layout */
function thumbnail(layout) {
  const { cols, rows } = extentOf(layout.result);
  const tiles = placedWords(layout).flatMap(({ placement, letters, crossedBy }) =>
    letters.flatMap((letter, offset) => {
      const { row: y, col } = stepped(placement, offset);
      const x = layout.mirrored ? cols - 1 - col : col;
      return [
        svg("rect", { x, y, width: 1, height: 1, class: crossedBy[offset] && "crossed" }),
        svg("text", { x: x + 0.5, y: y + 0.72 }, letter),
      ];
    }),
  );
  return svg("svg", { class: "thumbnail", viewBox: `-0.1 -0.1 ${cols + 0.2} ${rows + 0.2}`, "aria-hidden": "true" }, ...tiles);
}

/**
 * @param {Layout} layout
 * @param {SearchOptions} options
 */
function take(layout, options) {
  const work = crossword();
  if (!work) return;
  const { objective } = layout.result;
  const isBuiltIn = mode === "compare" && objective in GOAL_NAMES;
  const document = isBuiltIn ? { ...work.document, objective } : work.document;
  cancel();
  // Every word has a new place, so the locks no longer mean anything.
  const changes = { document, solution: layout, run: { options, trace: [] }, locks: [] };
  edit({ ...changes, answered: questionOf({ ...work, document }) });
  dialog.close();
}

/**
 * @param {Layout} layout
 * @param {string} name
 * @param {() => void} onclick
 */
function card(layout, name, onclick) {
  const { verdict, figures } = describeLayout(layout.result, /** @type {CrosswordDocument} */ (store.work.document));
  const caption = [html("strong", {}, name), html("span", {}, figures), html("small", {}, verdict)];
  return html("button", { type: "button", class: "card", onclick }, thumbnail(layout), ...caption);
}

/**
 * @param {Layout[]} layouts
 * @param {(layout: Layout) => void} choose
 */
function tradeOff(layouts, choose) {
  const areas = layouts.map(({ result }) => result.width * result.height);
  const crossings = layouts.map(({ result }) => result.intersections);
  const { chart, x, y } = chartFrame(
    480,
    340,
    { label: "size of the grid, in cells", values: areas, leastStep: 1 },
    { label: "crossings", values: crossings, leastStep: 1 },
  );
  const preview = html("div", {});
  chart.append(svg("polyline", { points: areas.map((area, index) => `${x(area)},${y(crossings[index])}`).join(" ") }));
  const points = layouts.map((layout, index) => {
    const name = `${sizeOf(layout.result)}, ${counted(crossings[index], "crossing")}`;
    const show = () => {
      for (const other of points) other.classList.toggle("shown", other === points[index]);
      fill(preview, card(layout, name, () => choose(layout)));
    };
    return svg("circle", {
      class: "point",
      cx: x(areas[index]),
      cy: y(crossings[index]),
      r: 8,
      role: "button",
      tabindex: 0,
      "aria-label": name,
      onpointerenter: show,
      onfocus: show,
      onclick: () => choose(layout),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose(layout);
      },
    });
  });
  chart.append(...points);
  points[0].dispatchEvent(new Event("pointerenter"));
  return html("div", { class: "trade-off" }, chart, preview);
}

/** @param {{layouts: Layout[], options: SearchOptions}} outcome */
function draw({ layouts, options }) {
  const solved = layouts.filter(({ result }) => isSolved(result));
  if (!solved.length) return showProblem(withoutFlags(layouts[0].result.reason ?? "nothing was found in time"));
  /** @param {Layout} layout */
  const choose = (layout) => take(layout, options);
  if (mode === "front") return fill(panel, tradeOff(solved, choose));
  const cards = solved.map((layout, index) => {
    const { objective } = layout.result;
    const name = mode === "versions" ? `Version ${index + 1}` : (GOAL_NAMES[objective] ?? capitalised(objective));
    return card(layout, name, () => choose(layout));
  });
  const areFew = mode === "versions" && cards.length < VERSIONS;
  fill(panel, html("div", { class: "cards" }, ...cards), areFew && html("p", { class: "hint" }, "No further layout was found that differs enough from these."));
}

/** @param {string} message */
function showProblem(message) {
  fill(panel, html("div", { class: "waiting" }, html("p", { role: "alert" }, message), button("Try again", show)));
}

function show() {
  task.cancel();
  byId("compare-introduction").textContent = INTRODUCTIONS[mode];
  const known = found.get(mode);
  if (known) return draw(known);
  fill(panel, html("p", { class: "waiting busy", role: "status" }, "Searching. This takes a few seconds."));
  const options = { ...usualOptions(store.work.seconds), mode, count: VERSIONS };
  task.run(
    async (signal) => {
      const { solutions } = await runJob("search", { document: store.work.document, ...options }, signal);
      const outcome = { layouts: solutions, options };
      if (isSolved(solutions[0].result)) found.set(mode, outcome);
      draw(outcome);
    },
    (failure) => showProblem(failure.message),
  );
}

export function startCompare() {
  makeTabs(byId("compare-tabs"), (tab) => {
    mode = /** @type {Mode} */ (tab.dataset.mode);
    show();
  });
  byId("show-compare").addEventListener("click", () => {
    settle();
    dialog.showModal();
    show();
  });
  dialog.addEventListener("close", () => task.cancel());
  watch(
    () => [store.id, store.work.seed, ...Object.values(questionOf(store.work))],
    () => {
      found.clear();
      byId("show-compare").hidden = !crossword() || isEmpty(store.work);
    },
  );
}
