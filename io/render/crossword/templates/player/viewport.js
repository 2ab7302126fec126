// Keeping the clue and the cursor in sight, and the grid still under a finger.

const bar = byId("bar");
const view = /** @type {VisualViewport} */ (visualViewport);
/** Shares of the screen's height. */
const TALLEST_PROMPT = 0.6;
const TALLEST_RESERVE = 0.35;

// A sticky element holds to the layout viewport, but a zoom or a phone's keyboard shows only a
// part of that: the visual viewport.
function pinBar() {
  const { offsetLeft, offsetTop, scale } = view;
  const home = byId("bar-holder").getBoundingClientRect();
  const right = offsetLeft + home.left / scale - home.left;
  const down = Math.max(0, offsetTop - home.top);
  bar.style.transform = `translate(${right}px, ${down}px) scale(${1 / scale})`;
  document.documentElement.style.scrollPaddingTop = `${bar.offsetHeight / scale}px`;
}

// A very long clue gets smaller type, and only then a scroll bar.
function fitPrompt() {
  const prompt = byId("prompt");
  prompt.style.maxHeight = `${TALLEST_PROMPT * view.height * view.scale}px`;
  for (const size of ["1rem", "0.85rem", "0.7rem"]) {
    prompt.style.fontSize = size;
    if (prompt.scrollHeight <= prompt.clientHeight) break;
  }
  pinBar();
}

// The bar is as tall as its tallest clue needs, so that choosing a word does not move the grid.
function reserveBarHeight() {
  // Measuring is slow, so the longest clue of each kind stands for the others.
  const longest = new Map();
  for (const slot of [...slots].sort((a, b) => a.prompt.length - b.prompt.length)) {
    longest.set(`${slot.isInBank && slot.cells.length} ${!slot.clue?.querySelector("img")}`, slot);
  }
  bar.style.removeProperty("--reserved");
  const heights = Array.from(longest.values(), (slot) => {
    showPrompt(slot);
    return bar.getBoundingClientRect().height * view.scale;
  });
  const reserved = Math.min(Math.max(...heights), TALLEST_RESERVE * innerHeight);
  bar.style.setProperty("--reserved", `${reserved}px`);
  showPrompt(currentSlot);
}

// Update the page with the cursor's cell held still, even if the bar outgrows its reserve.
function showInPlace() {
  const top = cursor.box.getBoundingClientRect().top;
  bar.style.setProperty("--held", `${bar.getBoundingClientRect().height * view.scale}px`);
  show();
  scrollBy(0, cursor.box.getBoundingClientRect().top - top);
  if (cursor.box.getBoundingClientRect().bottom <= bar.getBoundingClientRect().bottom) panToCursor();
}

// As much of the word as there is room for, and the cursor in any case.
function panToCursor() {
  bar.style.removeProperty("--held");
  pinBar();
  for (const cell of [...currentSlot.cells.slice(-1), currentSlot.cells[0], cursor]) {
    cell.box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  pinBar();
}

/** @param {Cell} cell */
function isInSight(cell) {
  const { left, right, top, bottom } = cell.box.getBoundingClientRect();
  const shown = byId("scroller").getBoundingClientRect();
  return (
    left >= Math.max(shown.left, view.offsetLeft) &&
    right <= Math.min(shown.right, view.offsetLeft + view.width) &&
    top >= bar.getBoundingClientRect().bottom &&
    bottom <= view.offsetTop + view.height
  );
}

view.addEventListener("resize", fitPrompt);
view.addEventListener("scroll", pinBar);
addEventListener("scroll", pinBar);
addEventListener("resize", reserveBarHeight);
