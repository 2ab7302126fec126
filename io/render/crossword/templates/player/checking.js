// Checking, revealing, and what is said of them.

let wasChecked = false;

const counted = (label, count) => puzzle.labels[label].replace("{count}", count);

function check() {
  for (const cell of cells.filter(isWrong)) cell.state = "wrong";
  wasChecked = true;
}

function reveal(wanted) {
  for (const cell of wanted) if (!isRight(cell)) write(cell, cell.answer, "revealed");
}

function startAgain() {
  for (const cell of cells) write(cell, "");
  enter(slots[0]);
}

// A full grid is judged unasked. The mood is "good", "bad" or "plain".
function verdict() {
  const wrong = cells.filter(isWrong).length;
  const empty = cells.filter(isEmpty).length;
  const revealed = cells.filter((cell) => cell.state === "revealed").length;
  if (empty && !wasChecked) return ["", "plain"];
  if (wrong) return [counted("mistakes", wrong), "bad"];
  if (cells.every((cell) => cell.given || isEmpty(cell))) return [puzzle.labels.untried, "plain"];
  if (empty) return [counted("right_so_far", empty), "plain"];
  return revealed ? [counted("revealed", revealed), "plain"] : [puzzle.labels.solved, "good"];
}
