// Moving the cursor.

function moveTo(cell, direction = currentSlot.direction) {
  cursor = cell;
  currentSlot = cell.slots[direction] ?? Object.values(cell.slots)[0];
}

function enter(slot) {
  moveTo(slot.cells[0], slot.direction);
}

function stepInWord(step) {
  cursor = currentSlot.cells[currentSlot.cells.indexOf(cursor) + step] ?? cursor;
}

function turn() {
  moveTo(cursor, currentSlot.direction === "across" ? "down" : "across");
}

// To the nearest cell in line, over any gap.
function jump(direction, step) {
  const [fixed, moving] = direction === "across" ? ["row", "col"] : ["col", "row"];
  const ahead = cells.filter(
    (cell) => cell[fixed] === cursor[fixed] && (cell[moving] - cursor[moving]) * step > 0,
  );
  moveTo(ahead.at(step > 0 ? 0 : -1) ?? cursor, direction);
}
