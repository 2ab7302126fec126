// Progress, kept in the browser and shared by its tabs.

/** @typedef {{ entries: Entry[], cursor: number, direction: Direction }} Progress */

/** @type {string | null} */
let lastStored = null;

function save() {
  /** @type {Progress} */
  const progress = {
    entries: entries(),
    cursor: cells.indexOf(cursor),
    direction: currentSlot.direction,
  };
  try {
    const text = JSON.stringify(progress);
    localStorage.setItem(puzzle.storageKey, text);
    lastStored = text;
  } catch {
    // Storage may be forbidden or full. The game goes on without it.
  }
}

/** Take over what another tab or an earlier visit has saved. Each tab has its own cursor. */
function catchUp({ withCursor = false } = {}) {
  try {
    const text = localStorage.getItem(puzzle.storageKey);
    if (text && text !== lastStored) {
      /** @type {Progress} */
      const progress = JSON.parse(text);
      writeEntries(progress.entries);
      if (withCursor) placeCursor(cells[progress.cursor] ?? cursor, progress.direction);
    }
    lastStored = text;
  } catch {
    // As in save.
  }
}
