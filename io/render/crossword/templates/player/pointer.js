// The mouse and the finger.

const HOLD = /** @type {const} */ ({ scroll: "hold the cell" });

for (const cell of cells) {
  let wasCursor = false;
  cell.input.autocomplete = "off";
  // A given letter is protected by `write`. Read-only, it would swallow keys and hide the keyboard.
  cell.input.readOnly = false;
  cell.input.setAttribute("aria-describedby", "prompt");
  cell.input.addEventListener("pointerdown", () => {
    wasCursor = hasActed && document.activeElement === cell.input;
  });
  cell.input.addEventListener("click", () => act(() => wasCursor && turn(), HOLD));
  cell.input.addEventListener("focus", () => {
    if (cell !== cursor && cell.input !== composition?.input) {
      act(() => placeCursor(cell, directionOnArrival(cell)), HOLD);
    }
    cell.input.select();
  });
}

/**
 * Whoever picks the first cell of just one word means that word.
 * @param {Cell} cell
 */
function directionOnArrival(cell) {
  const starting = Object.values(cell.slots).filter((slot) => slot.cells[0] === cell);
  const staysInWord = currentSlot.cells.includes(cell);
  return starting.length === 1 && !staysInWord ? starting[0].direction : currentSlot.direction;
}

for (const slot of slots) slot.clue?.addEventListener("click", () => act(() => enter(slot)));

// A press elsewhere ends a composition, and Chromium then scrolls back to its input before the
// release. That is undone, so that the tap lands where it began.
addEventListener("mousedown", () => {
  if (!composition) return;
  const [top, left] = [scrollY, byId("scroller").scrollLeft];
  const stayPut = () => {
    scrollTo({ top });
    byId("scroller").scrollTo({ left });
  };
  addEventListener("compositionend", stayPut);
  setTimeout(() => removeEventListener("compositionend", stayPut));
});
