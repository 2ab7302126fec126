// The page brought into line with the board.

function showCell(cell) {
  const { input } = cell;
  const classes = input.parentElement.classList;
  // Touching the input would end a composition, so meanwhile the style shows the letter.
  const isComposing = input === composition?.input;
  if (isComposing) input.parentElement.dataset.letter = cell.letter;
  else if (input.value !== cell.letter) input.value = cell.letter;
  classes.toggle("composing", isComposing);
  input.tabIndex = cell === cursor ? 0 : -1;
  input.ariaInvalid = cell.state === "wrong";
  classes.toggle("cursor", cell === cursor);
  classes.toggle("in-word", cell.slots[currentSlot.direction] === currentSlot);
  classes.toggle("wrong", cell.state === "wrong");
  classes.toggle("revealed", cell.state === "revealed");
}

function showClues() {
  for (const slot of slots) {
    slot.clue?.classList.toggle("current", slot === currentSlot);
    slot.clue?.classList.toggle("filled", isFilled(slot));
  }
}

const bank = Array.from(document.querySelectorAll("[data-word]"), (item) => ({
  item,
  letters: graphemes(item.dataset.word),
}));

function showBank() {
  // A word that is listed twice is struck out once for each time that it is written.
  const written = slots.map((slot) => slot.cells.map((cell) => cell.letter || " ").join(""));
  for (const { item } of bank) {
    const index = written.indexOf(item.dataset.word);
    item.classList.toggle("used", index >= 0);
    if (index >= 0) written[index] = null;
  }
}

// The bank's words of the current slot's length, and first those that agree with its letters.
function showCandidates() {
  const wanted = currentSlot.isInBank ? currentSlot.cells : [];
  const candidates = bank.filter(({ letters }) => letters.length === wanted.length);
  const items = candidates.map(({ item, letters }) => {
    const copy = item.cloneNode(true);
    const clashes = wanted.some((cell, index) => !isEmpty(cell) && cell.letter !== letters[index]);
    copy.classList.toggle("clashing", clashes);
    return copy;
  });
  byId("candidates").replaceChildren(...items);
}

function show() {
  cells.forEach(showCell);
  showClues();
  showBank();
  showCandidates();
  for (const box of document.querySelectorAll("[data-copies]")) {
    const cell = cellsById.get(box.dataset.copies);
    box.textContent = cell.letter;
    box.parentElement.classList.toggle("given", cell.given);
  }
  const [message, mood] = verdict();
  byId("prompt").textContent = currentSlot.prompt;
  if (byId("message").textContent !== message) byId("message").textContent = message;
  byId("message").className = mood;
  fitPrompt();
}
