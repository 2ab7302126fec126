// The bar at the top: the title, Undo and Redo. It also shows the parts for the open kind of puzzle.

import { byId } from "./dom.js";
import { announce, clearToast } from "./messages.js";
import { search, stop } from "./search.js";
import { editDocument, onChange, redo, store, undo, watch } from "./store.js";
import { titleOf } from "./text.js";

function undoLast() {
  // A move that has no answer yet is not in the history, but it is what the user did last.
  if (search.running?.delivery === "edit") return stop();
  if (store.past.length) announce("Undone");
  undo();
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // Text that is not part of the work yet has the browser's own undo.
  if (/** @type {Element} */ (event.target).closest("dialog, textarea, [data-uncommitted]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undoLast();
}

export function startHeader() {
  const title = byId("title", HTMLInputElement);
  title.addEventListener("input", () => editDocument({ title: title.value || null }, "title"));
  byId("undo").addEventListener("click", undoLast);
  byId("redo").addEventListener("click", redo);
  addEventListener("keydown", onShortcut);
  onChange((_, cause) => cause === "open" && clearToast());

  watch(
    () => [store.work],
    () => {
      const { work } = store;
      if (title.value !== (work.document.title ?? "")) title.value = work.document.title ?? "";
      title.placeholder = titleOf(work);
      document.title = `${titleOf(work)} – gridwright`;
      byId("undo").ariaDisabled = String(!store.past.length);
      byId("redo").ariaDisabled = String(!store.future.length);
      byId("show-finish", HTMLButtonElement).disabled = !work.solution;
      document.body.dataset.puzzle = work.document.puzzle;
    },
  );
}
