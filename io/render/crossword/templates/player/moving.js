// Moving the cursor.

/** @param {Cell} cell */
function placeCursor(cell, direction = currentSlot.direction) {
  cursor = cell;
  currentSlot = cell.slots[direction] ?? Object.values(cell.slots)[0];
}

/** @param {Slot} slot */
function enter(slot) {
  placeCursor(slot.cells[0], slot.direction);
}

/** @param {number} step */
function stepInWord(step) {
  cursor = currentSlot.cells[currentSlot.cells.indexOf(cursor) + step] ?? cursor;
}

function turn() {
  placeCursor(cursor, currentSlot.direction === "across" ? "down" : "across");
}

/**
 * To the nearest cell in line, over any gap.
 * @param {Direction} direction
 * @param {number} step
 */
function jump(direction, step) {
  /** @type {("row" | "col")[]} */
  const [fixed, moving] = direction === "across" ? ["row", "col"] : ["col", "row"];
  const ahead = cells.filter(
    (cell) => cell[fixed] === cursor[fixed] && (cell[moving] - cursor[moving]) * step > 0,
  );
  placeCursor(ahead.at(step > 0 ? 0 : -1) ?? cursor, direction);
}
