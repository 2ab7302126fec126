// The cells and slots, and where the player is.

const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const byId = (id) => document.getElementById(id);

const cells = puzzle.cells.map((cell) => {
  const input = byId(cell.id);
  return { ...cell, input, letter: input.value, given: input.readOnly, state: "", slots: {} };
});
const cellsById = new Map(cells.map((cell) => [cell.id, cell]));
const slots = puzzle.slots.map((slot) => ({
  ...slot,
  cells: slot.cells.map((id) => cellsById.get(id)),
  clue: byId(slot.id),
}));
for (const slot of slots) for (const cell of slot.cells) cell.slots[slot.direction] = slot;

let cursor = slots[0].cells[0];
let currentSlot = slots[0];

const isEmpty = (cell) => cell.letter === "";
const isRight = (cell) => cell.letter === cell.answer;
const isWrong = (cell) => !isEmpty(cell) && !isRight(cell);
const isFilled = (slot) => !slot.cells.some(isEmpty);

// The state is "", "wrong" or "revealed".
function write(cell, letter, state = "") {
  if (!cell.given) Object.assign(cell, { letter, state });
}

const entries = () => cells.map((cell) => [cell.letter, cell.state]);

function writeEntries(all) {
  all.forEach(([letter, state], index) => write(cells[index], letter, state));
}
