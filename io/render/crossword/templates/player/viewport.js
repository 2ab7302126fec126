// Keeping the clue and the cursor in sight.

const bar = byId("bar");

// A sticky element holds to the layout viewport, but a zoom or a phone's keyboard shows only a
// part of that: the visual viewport.
function pinBar() {
  const { offsetLeft, offsetTop, scale } = visualViewport;
  const home = bar.parentElement.getBoundingClientRect();
  const right = offsetLeft + home.left / scale - home.left;
  const down = Math.max(0, offsetTop - home.top);
  bar.style.transform = `translate(${right}px, ${down}px) scale(${1 / scale})`;
  document.documentElement.style.scrollPaddingTop = `${bar.offsetHeight / scale}px`;
}

// A very long clue gets smaller type, and only then a scroll bar.
function fitPrompt() {
  const prompt = byId("prompt");
  prompt.style.maxHeight = `${0.6 * visualViewport.height * visualViewport.scale}px`;
  for (const size of ["1rem", "0.85rem", "0.7rem"]) {
    prompt.style.fontSize = size;
    if (prompt.scrollHeight <= prompt.clientHeight) break;
  }
  pinBar();
}

// As much of the word as there is room for, and the cursor in any case.
function panToCursor() {
  for (const cell of [currentSlot.cells.at(-1), currentSlot.cells[0], cursor]) {
    cell.input.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  pinBar();
}

visualViewport.addEventListener("resize", fitPrompt);
visualViewport.addEventListener("scroll", pinBar);
addEventListener("scroll", pinBar);
