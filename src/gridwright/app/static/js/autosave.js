// Saving every change to the library, without ever overwriting another tab's.

import { connection } from "./connection.js";
import { button, byId, download } from "./dom.js";
import { hideBanner, showBanner, toast } from "./messages.js";
import { finishedResult, isAnswered, isEmpty } from "./question.js";
import { failureOf, requestJson } from "./server.js";
import { newWork, onChange, open, refresh, store, watch } from "./store.js";
import { counted, fileStem, titleOf } from "./text.js";

/** @typedef {{id: string, base: Revision | null, work: Work}} Draft A change not yet saved. */

const TAB = crypto.randomUUID();
const DRAFT_PREFIX = "gridwright-draft-";
/** Browsers let a request outlive its page only up to 64 KiB. */
const MOST_KEEPALIVE_BYTES = 60_000;

/** @type {Map<string, Revision>} The last revision seen of each puzzle. */
const revisions = new Map();
/** @type {Map<string, Work>} */
const unsaved = new Map();
let serial = 0;
let isSaving = false;
let hasFailed = false;
let isLoading = false;

export const newId = () => crypto.randomUUID().slice(0, 18);

/**
 * Open a puzzle of the library, and say whether there is one with this key.
 * @param {string} id
 */
export async function openSaved(id) {
  const saved = await load(id);
  if (saved) show(id, saved);
  return Boolean(saved);
}

/**
 * @param {string} id
 * @returns {Promise<{revision: Revision, work: Work} | null>}
 */
export function load(id) {
  return requestJson(`/api/puzzles/${encodeURIComponent(id)}`);
}

/**
 * @param {string} id
 * @param {{revision: Revision, work: Work}} saved
 */
function show(id, { revision, work }) {
  revisions.set(id, revision);
  isLoading = true;
  open(id, unsaved.get(id) ?? { ...newWork(work.document), ...work });
  isLoading = false;
}

/**
 * @param {Draft} draft
 * @returns {Promise<boolean>} False if another tab has saved the puzzle meanwhile.
 */
async function send({ id, base, work }) {
  const revision = { tab: TAB, serial: ++serial };
  const body = new Blob([JSON.stringify({ base, revision, summary: summaryOf(work), work })]);
  const keepalive = body.size < MOST_KEEPALIVE_BYTES && document.hidden;
  const path = `/api/puzzles/${encodeURIComponent(id)}`;
  const { conflict } = await requestJson(path, { method: "PUT", body, keepalive });
  if (!conflict) revisions.set(id, revision);
  return !conflict;
}

/** @param {Work} work */
function summaryOf(work) {
  const { document } = work;
  const size =
    document.puzzle === "lumen"
      ? `${document.rows[0].length} × ${document.rows.length} cells`
      : `${counted(document.words.length, "word")}: ${document.words.slice(0, 4).map((entry) => entry.word).join(", ")}`;
  return { title: titleOf(work), puzzle: document.puzzle, size: size.toWellFormed() };
}

/** @returns {Draft[]} */
function drafts() {
  return [...unsaved].map(([id, work]) => ({ id, base: revisions.get(id) ?? null, work }));
}

async function saveAll() {
  if (isSaving) return;
  isSaving = true;
  try {
    for (let draft; (draft = drafts()[0]); ) {
      if (!(await send(draft))) continueInACopy(draft.id);
      else if (unsaved.get(draft.id) === draft.work) unsaved.delete(draft.id);
    }
    hasFailed = false;
    localStorage.removeItem(DRAFT_PREFIX + TAB);
  } catch (error) {
    failureOf(error);
    hasFailed = true;
    keepDraftsInTheBrowser();
  }
  isSaving = false;
  refresh();
}

/** @param {string} id Both tabs' work is kept: the other's under this key, and ours under a new one. */
function continueInACopy(id) {
  const copy = newId();
  unsaved.set(copy, /** @type {Work} */ (unsaved.get(id)));
  unsaved.delete(id);
  if (store.id === id) store.id = copy;
  const openOther = () => openSaved(id).then(() => hideBanner("conflict"));
  showBanner(
    "conflict",
    "This puzzle was changed in another tab. Both versions are kept: yours is now a separate copy.",
    button("Open the other version", openOther),
  );
}

function keepDraftsInTheBrowser() {
  try {
    localStorage.setItem(DRAFT_PREFIX + TAB, JSON.stringify(drafts()));
  } catch {
    // They are too large. The page still holds them, and warns before it closes.
  }
}

/** Save what an earlier page could not, because the server was down when that page closed. */
export async function recoverDrafts() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX))) {
    for (const draft of /** @type {Draft[]} */ (JSON.parse(localStorage.getItem(key) ?? "[]"))) {
      const saved = await load(draft.id);
      if (JSON.stringify(saved?.work) === JSON.stringify(draft.work)) continue;
      const isByThatPage = DRAFT_PREFIX + saved?.revision.tab === key;
      const base = saved && isByThatPage ? saved.revision : draft.base;
      if (!(await send({ ...draft, base }))) await send({ ...draft, id: newId() });
    }
    localStorage.removeItem(key);
  }
}

/** Show what another tab has saved since this one was last in front. */
async function catchUp() {
  const { id, work } = store;
  const saved = await load(id).catch(() => null);
  const known = revisions.get(id);
  const isNewer = saved && (saved.revision.tab !== known?.tab || saved.revision.serial > known.serial);
  if (!isNewer || store.work !== work || unsaved.has(id)) return;
  show(id, saved);
  toast("This puzzle was changed in another tab. You now see those changes.");
}

/** A file that the command line and this page can open, made without the server. */
function downloadWork() {
  const { work } = store;
  const content = isAnswered(work) ? finishedResult(work) : work.document;
  download(`${fileStem(work)}.json`, JSON.stringify(content, null, 2));
}

export function startAutosave() {
  onChange((_, cause) => {
    if (cause === "open" && (isLoading || isEmpty(store.work))) return;
    unsaved.set(store.id, store.work);
    saveAll();
  });
  watch(
    () => [store.id],
    () => history.replaceState(null, "", `/#${store.id}`),
  );
  watch(
    () => [unsaved.size > 0, hasFailed],
    () => (byId("saved").textContent = hasFailed ? "Not saved" : unsaved.size ? "Saving…" : "Saved"),
  );
  watch(
    () => [connection.isLost, hasFailed],
    () => {
      const download = button("Download this puzzle", downloadWork);
      if (connection.isLost) {
        const text = "gridwright is not running any more. Your work is kept. Start gridwright again to go on.";
        showBanner("unsaved", text, download);
      } else if (hasFailed) {
        showBanner("unsaved", "Your latest changes could not be saved.", button("Try again", saveAll), download);
        saveAll();
      } else {
        hideBanner("unsaved");
      }
    },
  );
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", (event) => hasFailed && event.preventDefault());
  addEventListener("pagehide", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // Ends an edit.
    if (!unsaved.size) return;
    keepDraftsInTheBrowser();
    for (const draft of drafts()) send(draft).catch(failureOf);
  });
}
