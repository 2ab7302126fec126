// The mouse and the finger.

for (const cell of cells) {
  let wasCursor = false;
  cell.input.autocomplete = "off";
  // A given letter is protected by `write`. Read-only, it would swallow keys and hide the keyboard.
  cell.input.readOnly = false;
  cell.input.setAttribute("aria-describedby", "prompt");
  cell.input.addEventListener("pointerdown", () => {
    wasCursor = hasActed && document.activeElement === cell.input;
  });
  cell.input.addEventListener("click", () => act(() => wasCursor && turn()));
  cell.input.addEventListener("focus", () => {
    if (cell !== cursor && cell.input !== composition?.input) {
      act(() => moveTo(cell, directionOnArrival(cell)));
    }
    cell.input.select();
  });
}

// Whoever picks the first cell of just one word means that word.
function directionOnArrival(cell) {
  const starting = Object.values(cell.slots).filter((slot) => slot.cells[0] === cell);
  const staysInWord = currentSlot.cells.includes(cell);
  return starting.length === 1 && !staysInWord ? starting[0].direction : currentSlot.direction;
}

for (const slot of slots) slot.clue?.addEventListener("click", () => act(() => enter(slot)));
