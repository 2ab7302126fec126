// Checking, revealing, and the message about them.

let wasChecked = false;

function check() {
  for (const cell of cells.filter(isWrong)) cell.isMarkedWrong = true;
  wasChecked = true;
}

/** @param {Cell[]} wanted */
function reveal(wanted) {
  for (const cell of wanted) {
    if (cell.answer && !isRight(cell)) write(cell, cell.answer, { wasRevealed: true });
  }
}

function startAgain() {
  for (const cell of cells) write(cell, "", UNMARKED);
  enter(slots[0]);
}

/**
 * A full grid is checked without being asked.
 * @returns {[message: string, mood: "good" | "bad" | "plain"]}
 */
function verdict() {
  const empty = cells.filter(isEmpty).length;
  if (empty ? !wasChecked : cells.every((cell) => cell.given)) return ["", "plain"];
  const wrong = cells.filter(isWrong).length;
  const revealed = cells.filter((cell) => cell.wasRevealed).length;
  if (wrong) return [counted("mistakes", wrong), "bad"];
  if (cells.every((cell) => cell.given || isEmpty(cell))) return [puzzle.labels.untried, "plain"];
  if (empty) return [counted("right_so_far", empty), "plain"];
  return revealed ? [counted("revealed", revealed), "plain"] : [puzzle.labels.solved, "good"];
}

/**
 * @param {string} label
 * @param {number} count
 */
function counted(label, count) {
  return puzzle.labels[label].replace("{count}", String(count));
}
