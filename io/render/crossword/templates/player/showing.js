// Updating the page from the board.

/** @param {Cell} cell */
function showCell(cell) {
  const { input, box } = cell;
  // Changing the input would end a composition, so meanwhile the style sheet shows the letter.
  const isComposing = input === composition?.input;
  if (isComposing) box.dataset.letter = cell.letter;
  else if (input.value !== cell.letter) input.value = cell.letter;
  input.tabIndex = cell === cursor ? 0 : -1;
  input.ariaInvalid = String(cell.isMarkedWrong);
  box.classList.toggle("composing", isComposing);
  box.classList.toggle("cursor", cell === cursor);
  box.classList.toggle("in-word", cell.slots[currentSlot.direction] === currentSlot);
  box.classList.toggle("wrong", cell.isMarkedWrong);
  box.classList.toggle("revealed", cell.wasRevealed);
}

function showClues() {
  for (const slot of slots) {
    slot.clue?.classList.toggle("current", slot === currentSlot);
    slot.clue?.classList.toggle("filled", !slot.cells.some(isEmpty));
  }
}

const bank = Array.from(document.querySelectorAll("[data-letters]"), (item) => ({
  item,
  letters: item.getAttribute("data-letters")?.split(" ") ?? [],
}));

function showBank() {
  // A word that is listed twice is struck out once for each time that it is written.
  const written = slots.map((slot) => slot.cells.map((cell) => cell.letter).join(" "));
  for (const { item, letters } of bank) {
    const index = written.indexOf(letters.join(" "));
    item.classList.toggle("used", index >= 0);
    if (index >= 0) written.splice(index, 1);
  }
}

/**
 * A slot's clue, and the bank's words of its length: first those that agree with its letters.
 * @param {Slot} slot
 */
function showPrompt(slot) {
  const picture = slot.clue?.querySelector("img");
  byId("prompt").replaceChildren(...(picture ? [picture.cloneNode()] : []), slot.prompt);
  const wanted = slot.isInBank ? slot.cells : [];
  const candidates = bank.filter(({ letters }) => letters.length === wanted.length);
  const items = candidates.map(({ item, letters }) => {
    const copy = /** @type {Element} */ (item.cloneNode(true));
    const clashes = wanted.some((cell, index) => !isEmpty(cell) && cell.letter !== letters[index]);
    copy.classList.toggle("clashing", clashes);
    return copy;
  });
  byId("candidates").replaceChildren(...items);
  fitPrompt();
}

function showSolutionWord() {
  for (const box of document.querySelectorAll("[data-copies]")) {
    const cell = cells.find(({ id }) => id === box.getAttribute("data-copies"));
    box.textContent = cell?.letter ?? "";
    box.parentElement?.classList.toggle("given", cell?.given);
  }
}

function show() {
  cells.forEach(showCell);
  showClues();
  showBank();
  showSolutionWord();
  const [message, mood] = verdict();
  if (byId("message").textContent !== message) byId("message").textContent = message;
  byId("message").className = mood;
  showPrompt(currentSlot);
}
