// What every action of the player goes through, and the buttons.

let hasActed = false;

/**
 * @param {() => unknown} action
 * @param {{ typing?: boolean, scroll?: "to the cursor" | "hold the cell" | "never" }} options
 */
function act(action, { typing = false, scroll = "to the cursor" } = {}) {
  if (!typing) run = composition = null;
  wasChecked = false;
  hasActed = true;
  catchUp();
  action();
  if (scroll === "hold the cell") showInPlace();
  else show();
  if (scroll === "to the cursor") panToCursor();
  if (wasChecked) goToUnseenMistake();
  if (!composition) focusCursor();
  save();
}

function goToUnseenMistake() {
  const wrong = cells.filter(isWrong);
  if (!wrong.length || wrong.some(isInSight)) return;
  placeCursor(wrong[0]);
  show();
  panToCursor();
}

function focusCursor() {
  cursor.input.focus({ preventScroll: true });
}

const isConfirmed = (/** @type {string} */ id) => confirm(`${byId(id).textContent}?`);
/** @type {Record<string, () => unknown>} */
const buttonActions = {
  check,
  reveal_letter: () => reveal([cursor]),
  reveal_word: () => reveal(currentSlot.cells),
  reveal_all: () => isConfirmed("reveal_all") && reveal(cells),
  clear: () => isConfirmed("clear") && startAgain(),
};
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => act(buttonActions[button.id]));
}
