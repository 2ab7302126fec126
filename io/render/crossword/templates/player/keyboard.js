// Keys other than letters.

const grid = byId("grid");
const rightwards = getComputedStyle(grid).direction === "rtl" ? -1 : 1;
/** @type {Record<string, () => unknown>} */
const keyActions = {
  ArrowLeft: () => jump("across", -rightwards),
  ArrowRight: () => jump("across", rightwards),
  ArrowUp: () => jump("down", -1),
  ArrowDown: () => jump("down", 1),
  Home: () => enter(currentSlot),
  End: () => placeCursor(currentSlot.cells[currentSlot.cells.length - 1]),
  Enter: () => enter(slots[(slots.indexOf(currentSlot) + 1) % slots.length]),
  "Shift+Enter": () => enter(slots[slots.indexOf(currentSlot) - 1] ?? slots[slots.length - 1]),
  Backspace: backspace,
  Delete: () => write(cursor, ""),
};
for (const button of document.querySelectorAll("button[aria-keyshortcuts]")) {
  keyActions[button.getAttribute("aria-keyshortcuts") ?? ""] = buttonActions[button.id];
}

/** @param {KeyboardEvent} event */
function keyAction(event) {
  if (event.key === "Tab" && !event.ctrlKey && !event.altKey) {
    // Past either end of the clues, Tab leaves the grid as usual.
    const next = slots[slots.indexOf(currentSlot) + (event.shiftKey ? -1 : 1)];
    return next && (() => enter(next));
  }
  const held = ["Control", "Meta", "Alt", "Shift"].filter((key) => event.getModifierState(key));
  const unshifted = held.join() === "Shift" ? keyActions[event.key] : null;
  return keyActions[[...held, event.key].join("+")] ?? unshifted;
}

// Safari ends a composition before it reports the key that did so, under this code.
const KEY_OF_AN_INPUT_METHOD = 229;

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === KEY_OF_AN_INPUT_METHOD) return;
  const isInGrid = grid.contains(document.activeElement);
  // Outside the grid, Tab moves the focus and Enter presses a button, as usual.
  const isPlainEnter = event.key === "Enter" && !event.ctrlKey && !event.altKey;
  const isForThePage = event.key === "Tab" || (isPlainEnter && event.target !== document.body);
  const action = (isInGrid || !isForThePage) && keyAction(event);
  if (action) {
    event.preventDefault();
    act(action);
  } else if (event.key === "Escape") {
    if (isInGrid) document.querySelector("button")?.focus();
    else act(() => {});
  } else if (!isInGrid && /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    focusCursor(); // The letter then arrives there.
  }
});
