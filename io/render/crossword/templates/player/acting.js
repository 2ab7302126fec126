// What every action of the player goes through, and the buttons.

let hasActed = false;

function act(action, { typing = false } = {}) {
  if (!typing) lastTyped = composition = null;
  wasChecked = false;
  hasActed = true;
  catchUp();
  action();
  save();
  show();
  if (!composition) focusCursor();
  panToCursor();
}

function focusCursor() {
  cursor.input.focus({ preventScroll: true });
}

const confirmed = (id, action) => () => confirm(`${byId(id).textContent}?`) && action();
const buttonActions = {
  check,
  reveal_letter: () => reveal([cursor]),
  reveal_word: () => reveal(currentSlot.cells),
  reveal_all: confirmed("reveal_all", () => reveal(cells)),
  clear: confirmed("clear", startAgain),
};
for (const [id, action] of Object.entries(buttonActions)) {
  byId(id).addEventListener("click", () => act(action));
}
