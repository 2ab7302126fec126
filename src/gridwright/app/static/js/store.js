// The open puzzle, its history, and who hears of changes.

/**
 * Why the work changed. An "edit" is the user's and can be undone. An "amend" completes the last
 * edit, as when its layout arrives. "history" is Undo or Redo.
 * @typedef {"open" | "edit" | "amend" | "history"} Cause
 */

const MOST_UNDO_STEPS = 500;

/**
 * @param {CrosswordDocument | RoomDocument} document
 * @returns {Work}
 */
export function newWork(document) {
  return {
    document,
    solution: null,
    answered: null,
    run: null,
    seed: 0,
    seconds: 8,
    page: true,
    locks: [],
    notes: [],
    print: {},
    rules: null,
    isExample: false,
  };
}

/** @returns {CrosswordDocument} */
export function emptyCrossword() {
  return { puzzle: "crossword", words: [], fill: [], objective: "area", remarks: "drop", wishes: {} };
}

export const store = {
  /** The puzzle's key in the library. */
  id: "",
  work: newWork(emptyCrossword()),
  /** @type {Work[]} */
  past: [],
  /** @type {Work[]} */
  future: [],
};

/** @type {((before: Work, cause: Cause) => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const views = [];
/** @type {string | undefined} */
let lastEditedField;

/**
 * @param {string} id
 * @param {Work} work
 */
export function open(id, work) {
  Object.assign(store, { id, past: [], future: [] });
  lastEditedField = undefined;
  replace(work, "open");
}

/**
 * @param {Partial<Work>} changes
 * @param {string} [field] Edits to one field in a row, such as keystrokes, are one step of Undo.
 */
export function edit(changes, field) {
  if (!field || field !== lastEditedField) {
    store.past = [...store.past.slice(-MOST_UNDO_STEPS), store.work];
  }
  store.future = [];
  lastEditedField = field;
  replace({ ...store.work, isExample: false, ...changes }, "edit");
}

/**
 * @param {Partial<CrosswordDocument> | Partial<RoomDocument>} changes
 * @param {string} [field]
 */
export function editDocument(changes, field) {
  const document = /** @type {Work["document"]} */ ({ ...store.work.document, ...changes });
  edit({ document }, field);
}

/** @param {Partial<Work>} changes */
export function amend(changes) {
  replace({ ...store.work, ...changes }, "amend");
}

export const undo = () => travel(store.past, store.future);
export const redo = () => travel(store.future, store.past);

/**
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const work = from.pop();
  if (!work) return;
  to.push(store.work);
  lastEditedField = undefined;
  replace(work, "history");
}

/**
 * @param {Work} work
 * @param {Cause} cause
 */
function replace(work, cause) {
  const before = store.work;
  store.work = work;
  for (const listener of listeners) listener(before, cause);
  refresh();
}

/** @param {(before: Work, cause: Cause) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Call `draw` at each refresh that finds one of its inputs changed.
 * @param {() => unknown[]} inputs
 * @param {() => void} draw
 */
export function watch(inputs, draw) {
  /** @type {unknown[] | undefined} */
  let drawn;
  views.push(() => {
    const now = inputs();
    if (drawn && now.every((input, index) => input === drawn?.[index])) return;
    drawn = now;
    draw();
  });
}

/** Bring the page up to date. State that is kept outside the work calls this when it changes. */
export function refresh() {
  for (const view of views) view();
}

/** The open puzzle, if it is a crossword. */
export function crossword() {
  const { work } = store;
  return work.document.puzzle === "crossword" ? /** @type {CrosswordWork} */ (work) : null;
}

/** The open puzzle, if it is a room. */
export function room() {
  return store.work.document.puzzle === "lumen" ? /** @type {RoomWork} */ (store.work) : null;
}
