// The panel for students of the model: its size, the search's progress, and the command.

import { chartFrame } from "./chart.js";
import { connection } from "./connection.js";
import { button, byId, download, fill, html, svg } from "./dom.js";
import { toast } from "./messages.js";
import { isAnswered, isEmpty } from "./question.js";
import { usualOptions } from "./search.js";
import { LatestTask, runJob } from "./server.js";
import { edit, refresh, store, watch } from "./store.js";

/** @typedef {{command: string, files: {name: string, text: string}[], script: string}} Recipe */

const panel = byId("model-panel");
const [sizing, describing] = [new LatestTask(), new LatestTask()];

/** @param {(string | null | undefined | false)[][]} facts Pairs of a name and a value. */
function definitions(facts) {
  const given = facts.filter(([, value]) => value);
  return given.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
}

function drawResult() {
  const { solution, run, seconds } = store.work;
  const result = solution?.result;
  byId("search-seconds", HTMLSelectElement).value = String(seconds);
  fill(
    byId("model-facts"),
    ...definitions([
      ["Objective", result?.objective],
      ["Status", result?.status ?? "not solved yet"],
      ["Value", result?.value?.toString()],
      ["Proved bound", result?.bound?.toString()],
      ["Found by", result?.found_by],
      ["Proved by", result?.proved_by],
      ["Your rules", connection.status.rules && `${connection.status.rules.name}, applied each time it is saved`],
    ]),
  );
  const trace = run?.trace.filter((point) => point.value !== null || point.bound !== null) ?? [];
  const hint = html("p", { class: "hint" }, "There is no record of how this result was found.");
  const forAPage = result && "limits" in result && /** @type {CrosswordResult} */ (result).limits.page;
  const caveat = forAPage && html("p", { class: "hint" }, "The chart's bound is for grids with the proportions of a page. The one above is for any grid.");
  fill(byId("model-chart"), ...(result && trace.length ? [traceChart(trace, result.objective), caveat] : [hint]));
}

/**
 * @param {TracePoint[]} trace
 * @param {string} objective
 */
function traceChart(trace, objective) {
  const last = trace[trace.length - 1];
  const values = trace.flatMap(({ value, bound }) => [value, bound]).filter((value) => value !== null);
  const { chart, x, y } = chartFrame(
    340,
    190,
    { label: "seconds", values: [0, last.seconds], leastStep: 0.01 },
    { label: objective, values, leastStep: 1 },
  );
  for (const series of /** @type {const} */ (["bound", "value"])) {
    const points = trace.filter((point) => point[series] !== null);
    const places = points.map((point) => [x(point.seconds), y(Number(point[series]))]);
    if (!places.length) continue;
    const steps = places.map(([left, top]) => `H${left}V${top}`).join("");
    const [cx, cy] = places[places.length - 1];
    chart.append(svg("path", { class: series, d: `M${places[0]}${steps}` }));
    chart.append(svg("circle", { class: series, cx, cy, r: 3 }));
  }
  chart.setAttribute("role", "img");
  chart.ariaLabel = `After ${last.seconds.toFixed(1)} seconds: value ${last.value}, bound ${last.bound}`;
  return chart;
}

function drawSizes() {
  const place = byId("model-sizes");
  if (isEmpty(store.work)) return fill(place);
  place.ariaBusy = "true";
  if (!place.firstChild) fill(place, html("p", { class: "hint" }, "Building the model…"));
  /** @param {...Node} content */
  const show = (...content) => {
    place.ariaBusy = null;
    fill(place, ...content);
  };
  sizing.run(
    async (signal) => {
      /** @type {{sizes: [string, number, number][], caveats: string[]}} */
      const { sizes, caveats } = await runJob("measure", { document: store.work.document }, signal);
      show(sizeTable(sizes), ...caveats.map((text) => html("p", { class: "hint" }, text)));
    },
    (failure) => show(html("p", { class: "hint" }, failure.message)),
  );
}

/** @param {[string, number, number][]} sizes */
function sizeTable(sizes) {
  /** @param {[string, number, number]} size */
  const row = ([rule, ...counts]) =>
    html("tr", {}, html("th", { scope: "row" }, rule), ...counts.map((n) => html("td", {}, n.toLocaleString("en"))));
  /** @param {1 | 2} column */
  const total = (column) => sizes.reduce((sum, size) => sum + size[column], 0);
  const headings = ["Rule", "Variables", "Constraints"].map((text) => html("th", { scope: "col" }, text));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...sizes.map(row)),
    html("tfoot", {}, row(["total", total(1), total(2)])),
  );
}

function drawRecipe() {
  const { work } = store;
  const place = byId("model-command");
  if (isEmpty(work)) return fill(place);
  // A layout that came from a file has no search to repeat, but the command can keep it.
  const keep = work.document.puzzle === "crossword" ? work.solution?.result : undefined;
  const options = (isAnswered(work) && work.run?.options) || { ...usualOptions(work.seconds), keep };
  describing.run(
    async (signal) => {
      /** @type {Recipe} */
      const recipe = await runJob("describe", { document: work.document, ...options }, signal);
      fill(place, ...recipeParts(recipe, options));
    },
    (failure) => fill(place, html("p", { class: "hint" }, failure.message)),
  );
}

/**
 * @param {Recipe} recipe
 * @param {SearchOptions} options
 */
function recipeParts({ command, files, script }, { repeatable }) {
  const copy = async () => {
    await navigator.clipboard.writeText(script);
    toast("Copied. Paste it into a shell: it writes the document, then runs the command.");
  };
  const downloads = files.map(({ name, text }) => button(name, () => download(name, text), "link"));
  const promise = repeatable
    ? "Run to its end, this gives the same result."
    : "This search was limited by time, so its result may differ.";
  return [
    html("pre", { id: "command" }, command),
    html("div", { class: "actions" }, button("Copy as command", copy), ...downloads),
    html("p", { class: "hint" }, promise),
    html("details", {}, html("summary", {}, "The document"), html("pre", { id: "document", tabindex: 0 }, files[0].text)),
  ];
}

/** @param {boolean} isShown */
function setShown(isShown) {
  panel.hidden = !isShown;
  byId("show-model").ariaExpanded = String(isShown);
  (isShown ? panel : byId("show-model")).focus();
  refresh();
}

export function startModelPanel() {
  byId("show-model").addEventListener("click", () => setShown(Boolean(panel.hidden)));
  byId("hide-model").addEventListener("click", () => setShown(false));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && setShown(false));
  const seconds = byId("search-seconds", HTMLSelectElement);
  seconds.addEventListener("change", () => edit({ seconds: Number(seconds.value) }));

  /** @type {(inputs: () => unknown[], draw: () => void) => void} */
  const whileShown = (inputs, draw) =>
    watch(
      () => [panel.hidden, ...inputs()],
      () => panel.hidden || draw(),
    );
  whileShown(() => [store.work], drawResult);
  whileShown(() => [store.id, JSON.stringify(store.work.answered)], drawSizes);
  whileShown(() => [store.work.document, store.work.run?.options], drawRecipe);
}
