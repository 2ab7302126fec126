// The tab "Layout": the goal, the outline, the wishes, and how words are spelt in the grid.

import { byId, fill, html, icon, iconButton, setControls, showWhen } from "../dom.js";
import { wordsOf } from "../question.js";
import { search } from "../search.js";
import { crossword, edit, editDocument, store, watch } from "../store.js";
import { dropWish, eachWish, editWishes, isSameWish, toggleLock, wishForPair } from "./editing.js";
import { faultsOf } from "./faults.js";
import { paintShape, startShapePainter } from "./shape-painter.js";
import { describeWish } from "./wording.js";

const form = byId("layout-form", HTMLFormElement);
const LANGUAGES = "ar da de el en es fi fr he it ja nl no pt sv tr".split(" ");
const MOST_SUGGESTED_WORDS = 2500;
const KIND_WORDS =
  "love, home, joy, hug, fun, care, us, sun, smile, laugh, hope, dear, warm, kind, play, song, " +
  "nest, ours, ever, true, calm, glad, heart, dream, peace, share, story, happy, trust, always";

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {CrosswordWork} work */
function outlineOf({ document: { wishes }, page }) {
  if (wishes.shape) return typeof wishes.shape === "string" ? wishes.shape : "painted";
  return wishes.frame ? "frame" : page ? "page" : "free";
}

/**
 * @param {CrosswordWork} work
 * @param {string} outline
 */
function setOutline({ document, solution }, outline) {
  const isShape = ["heart", "circle", "star"].includes(outline);
  const { width = 15, height = 15 } = solution?.result ?? {};
  const frame = outline === "frame" ? `${width}x${height}` : null;
  const wishes = { ...document.wishes, frame, shape: isShape ? outline : null };
  edit({ document: { ...document, wishes }, page: outline !== "free" });
}

/** A built-in shape without a size takes the least that holds the words. */
function setSize() {
  const [width, height] = [control("width").value, control("height").value];
  if (width && height) editWishes({ frame: `${Number(width)}x${Number(height)}` });
  else if (!width && !height) editWishes({ frame: null });
}

/**
 * @param {CrosswordDocument} document
 * @param {string} text
 */
function setFillers(document, text) {
  const known = new Map(document.fill.map((entry) => [entry.word, entry]));
  const words = text.split(/[,;\n]/).map((word) => word.trim()).filter(Boolean);
  const fill = words.map((word) => known.get(word) ?? { word });
  // The smallest grid would use no filler, and "most words" without any would drop listed words.
  const [from, to] = fill.length ? ["area", "words"] : ["words", "area"];
  editDocument({ fill, objective: document.objective === from ? to : document.objective });
}

/** @param {Event} event */
function onChange(event) {
  const changed = /** @type {HTMLInputElement} */ (event.target);
  const { name, value, checked } = changed;
  const work = crossword();
  if (!work || !changed.reportValidity()) return;
  switch (name) {
    case "outline":
      return setOutline(work, value);
    case "width":
    case "height":
      return setSize();
    case "fill":
      return setFillers(work.document, value);
    case "best_effort":
      return editWishes({ best_effort: checked });
    case "min_crossings":
    case "pick":
      return editWishes({ [name]: Number(value) || null });
    case "objective":
      return editDocument({ objective: value });
    case "language":
      return editDocument(value ? { language: value } : { language: null, articles: "keep" });
    case "spaces":
      return editDocument({ spaces: checked ? "blank" : "drop" });
    case "remarks":
    case "articles":
      return editDocument({ [name]: checked ? "drop" : "keep" });
  }
}

function addPair() {
  const [first, second] = [control("first").value, control("second").value];
  wishForPair(control("relation").value === "cross" ? "cross" : "apart", [first, second]);
}

function drawForm() {
  const work = crossword();
  if (!work) return;
  const { objective, language, spaces, remarks, articles, wishes, fill: fillers } = work.document;
  const [width, height] = wishes.frame?.split("x") ?? [];
  const outline = outlineOf(work);
  for (const radio of form.querySelectorAll("input")) if (radio.name === "outline") radio.checked = false;
  byId("paint-shape").ariaPressed = String(outline === "painted");
  setControls(form, {
    objective,
    outline,
    width,
    height,
    language,
    spaces: spaces === "blank",
    remarks: remarks === "drop",
    articles: articles === "drop",
    best_effort: wishes.best_effort,
    min_crossings: wishes.min_crossings,
    pick: wishes.pick,
    fill: wordsOf(fillers).join(", "),
  });
  control("articles").disabled = !language;
  showWhen(form, outline, fillers.length ? "" : "no-fillers");
}

/** The size that was found stands in the empty fields, as a start for one's own. */
function drawShapeSize() {
  const shape = crossword()?.solution?.result.shape;
  control("width").placeholder = String(shape?.[0].length ?? "");
  control("height").placeholder = String(shape?.length ?? "");
}

function drawWordChoices() {
  const words = [...new Set(wordsOf(crossword()?.document.words ?? []))].slice(0, MOST_SUGGESTED_WORDS);
  for (const [index, name] of ["first", "second"].entries()) {
    const chosen = control(name).value;
    fill(control(name), ...words.map((word) => html("option", { value: word }, word)));
    control(name).value = words.includes(chosen) ? chosen : (words[index] ?? "");
  }
  byId("add-pair", HTMLButtonElement).disabled = words.length < 2;
}

function drawWishes() {
  const work = crossword();
  if (!work) return;
  const { wishes } = work.document;
  const faults = faultsOf().wishes;
  // The other wishes have controls of their own.
  const all = eachWish({ ...wishes, frame: null, shape: null, min_crossings: null, pick: null });

  /** @type {(symbol: string, text: string, drop: () => void, isAtFault?: boolean) => HTMLElement} */
  const item = (symbol, text, drop, isAtFault) => {
    const dropAndStay = () => {
      drop();
      control("first").focus();
    };
    const parts = [icon(symbol), html("span", {}, text), iconButton("close", `Drop “${text}”`, dropAndStay)];
    return html("li", { class: isAtFault && "at-fault" }, ...parts);
  };
  fill(
    byId("wish-list"),
    ...all.map((wish) => {
      const isAtFault = faults.some((fault) => isSameWish(fault, wish));
      return item(wish.name === "apart" ? "apart" : "cross", describeWish(wish), () => dropWish(wish), isAtFault);
    }),
    ...work.locks.map((word) => item("lock", `${word} is locked`, () => toggleLock(word))),
  );
  byId("wish-count").textContent = String(all.length + work.locks.length || "");

  const blamed = new Set([...faults.map((fault) => fault.name), ...(search.trouble?.failure?.path ?? [])]);
  const fields = { frame: ["width", "height"], min_crossings: ["min_crossings"], pick: ["pick"], fill: ["fill"] };
  for (const [wish, names] of Object.entries(fields)) {
    for (const name of names) control(name).ariaInvalid = String(blamed.has(wish));
  }
}

export function startSettings() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const languages = LANGUAGES.map((code) => html("option", { value: code }, names.of(code)));
  control("language").append(...languages.sort((a, b) => a.text.localeCompare(b.text)));

  form.addEventListener("change", onChange);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("add-pair").addEventListener("click", addPair);
  byId("paint-shape").addEventListener("click", paintShape);
  byId("kind-words").addEventListener("click", () => {
    const work = crossword();
    if (work) setFillers(work.document, KIND_WORDS);
    control("fill").focus();
  });
  startShapePainter();

  watch(() => [store.work.document, store.work.page], drawForm);
  watch(() => [store.work.solution], drawShapeSize);
  watch(() => [crossword()?.document.words], drawWordChoices);
  watch(() => [store.work.document, store.work.locks, search.trouble], drawWishes);
}
