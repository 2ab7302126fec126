// The dialog "Finish": a preview of the real pages, their options, and the downloads.

import { bookletReport, startBooklet } from "./crossword/booklet.js";
import { button, byId, download, fill, html, setControls, showWhen } from "./dom.js";
import { finishedResult, isAnswered } from "./question.js";
import { settle } from "./search.js";
import { failureOf, fromBase64, LatestTask, RequestError, requestJson, runJob } from "./server.js";
import { crossword, edit, room, store, watch } from "./store.js";
import { counted, fileStem } from "./text.js";

const dialog = byId("finish-dialog", HTMLDialogElement);
const form = byId("finish-form", HTMLFormElement);
const previewing = new LatestTask();
const TYPING_PAUSE_MILLISECONDS = 300;
let previewTimer = 0;

/** @type {Record<string, string>} */
const FORMAT_NAMES = {
  docx: "Word",
  png: "Picture (PNG)",
  svg: "Drawing (SVG)",
  html: "Web page",
  ipuz: "ipuz",
  puz: "Across Lite",
  csv: "Coordinates (CSV)",
  text: "Text",
  json: "JSON",
};
/** @type {Record<string, string[]>} The formats of each product, besides PDF. */
const FORMATS = {
  worksheet: ["docx", "png", "svg", "html", "ipuz", "puz", "text", "json"],
  poster: ["png", "svg"],
  booklet: ["docx", "json"],
  room: ["png", "svg", "csv", "text", "json"],
};

/** The controls that are render options. The rest choose the product and make a booklet. */
const optionControls = () =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-options] [name]")]);

function product() {
  if (room()) return "room";
  return String(store.work.print.product ?? (crossword()?.document.wishes.shape ? "poster" : "worksheet"));
}

/** The options of the controls in view. */
function renderOptions() {
  const given = optionControls()
    .filter((control) => !control.closest("[hidden]"))
    .map((control) => [control.name, control.type === "checkbox" ? control.checked : control.value.trim()]);
  const { poster_paper, poster_size, reveal, ...options } = Object.fromEntries(given.filter(([, value]) => value));
  if (reveal) options.reveal = reveal.split(",").map((/** @type {string} */ part) => part.trim()).filter(Boolean);
  if (product() === "poster") Object.assign(options, { style: "poster", paper: poster_size ?? poster_paper });
  return options;
}

/** @param {AbortSignal} [signal] */
async function printJob(signal) {
  const report = product() === "booklet" ? await bookletReport(signal) : finishedResult(store.work);
  return { report, options: renderOptions() };
}

/**
 * @param {string[]} notes
 * @param {string} [error]
 */
function showRemarks(notes, error) {
  const isStale = !isAnswered(store.work);
  fill(
    byId("finish-remarks"),
    error && html("p", { class: "error" }, error),
    isStale && html("p", {}, "This is the last result that worked. It lacks your latest changes."),
    ...notes.map((note) => html("p", {}, note)),
  );
}

function drawPreview() {
  const pages = byId("pages");
  pages.ariaBusy = "true";
  previewing.run(
    async (signal) => {
      /** @type {{pages: string[], count: number, notes: string[]}} */
      const preview = await runJob("preview", await printJob(signal), signal);
      const images = preview.pages.map((data, index) =>
        html("img", { src: `data:image/svg+xml;base64,${data}`, alt: `Page ${index + 1} of ${preview.count}` }),
      );
      const rest = preview.count - images.length;
      fill(pages, ...images, rest > 0 && html("p", { class: "hint" }, `and ${counted(rest, "more page")}`));
      pages.ariaBusy = null;
      showRemarks(preview.notes);
    },
    (failure) => {
      pages.ariaBusy = null;
      showRemarks([], failure.message);
    },
  );
}

/**
 * Do what a button says, and show that it is busy meanwhile.
 * @param {HTMLElement} pressed
 * @param {() => Promise<string[]>} action It gives the notes to show.
 */
async function working(pressed, action) {
  if (pressed.ariaBusy) return;
  pressed.ariaBusy = "true";
  try {
    showRemarks(await action());
  } catch (error) {
    showRemarks([], failureOf(error).message);
  } finally {
    pressed.ariaBusy = null;
  }
}

/** @param {string} format */
async function downloadAs(format) {
  const name = `${fileStem(store.work)}.${format === "text" ? "txt" : format}`;
  const { data, notes } = await runJob("download", { ...(await printJob()), format });
  download(name, fromBase64(data));
  return notes;
}

async function play() {
  const tab = open("", "_blank"); // Browsers allow a new tab only at the moment of the click.
  try {
    const answer = await requestJson("/play", { method: "POST", body: JSON.stringify(await printJob()) });
    if (answer.error) throw new RequestError(answer.error);
    tab?.location.assign(new URL(answer.done, location.href));
    return [];
  } catch (error) {
    tab?.close();
    throw error;
  }
}

function drawForm() {
  const { print } = store.work;
  const source = `booklet-${print.source ?? "versions"}`;
  const isOtherSize = product() === "poster" && print.poster_paper === "other";
  setControls(form, { ...print, product: product() });
  showWhen(dialog, product(), product() === "booklet" ? source : "", isOtherSize ? "other-size" : "");
}

function drawFormats() {
  const buttons = FORMATS[product()].map((format) => {
    const element = button(FORMAT_NAMES[format], () => working(element, () => downloadAs(format)));
    element.dataset.format = format;
    return element;
  });
  fill(byId("other-formats"), ...buttons);
}

async function listFonts() {
  const select = byId("font", HTMLSelectElement);
  if (select.length > 1) return;
  /** @type {string[]} */
  const families = await runJob("fonts", {}).catch(() => []);
  select.append(...families.map((family) => html("option", {}, family)));
  setControls(form, { font: store.work.print.font });
}

function show() {
  settle();
  form.reset();
  fill(byId("pages"));
  showRemarks([]);
  drawForm();
  drawFormats();
  dialog.showModal();
  drawPreview();
  listFonts();
}

/** @param {Event} event */
function onInput(event) {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const value = control.type === "checkbox" ? control.checked : control.value;
  if (control.name) edit({ print: { ...store.work.print, [control.name]: value } }, `print ${control.name}`);
}

export function startFinish() {
  startBooklet();
  byId("show-finish").addEventListener("click", show);
  dialog.addEventListener("close", () => previewing.cancel());
  form.addEventListener("input", onInput);
  form.addEventListener("submit", (event) => event.preventDefault());
  const [pdf, player] = [byId("download-pdf"), byId("play")];
  pdf.addEventListener("click", () => working(pdf, () => downloadAs("pdf")));
  player.addEventListener("click", () => working(player, play));

  watch(() => [product()], drawFormats);
  watch(
    () => [store.work.print, store.work.solution],
    () => {
      if (!dialog.open) return;
      drawForm();
      previewing.cancel();
      byId("pages").ariaBusy = "true";
      clearTimeout(previewTimer);
      previewTimer = setTimeout(drawPreview, TYPING_PAUSE_MILLISECONDS);
    },
  );
}
