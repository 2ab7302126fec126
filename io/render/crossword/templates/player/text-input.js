// Letters are read from input events, since dead keys and phones send no usable key events.
//
// An input method, or a phone that guesses words, composes text and may rewrite all of it at each
// key. So each stage is typed afresh on the board as it was before, and nothing is entered twice.

/**
 * The board as it was before the composition, and the text of its latest stage.
 * @type {{
 *   input: EventTarget | null, entries: Entry[], cursor: Cell, currentSlot: Slot,
 *   run: Run | null, text?: string
 * } | null}
 */
let composition = null;
/** @type {string | null} */
let justComposed = null;

/** @param {string} text */
function typeStage(text) {
  if (!composition) return;
  writeEntries(composition.entries);
  ({ cursor, currentSlot, run } = composition);
  composition.text = text;
  type(text);
}

grid.addEventListener("compositionstart", ({ target }) => {
  catchUp();
  composition = { input: target, entries: entries(), cursor, currentSlot, run };
});

grid.addEventListener("compositionend", ({ data }) => {
  // A phone may open a composition on the letter that is there, and close it untouched.
  if (composition?.text !== undefined) {
    // A tap elsewhere may be what ends it. Scrolling now would make that tap miss.
    act(() => typeStage(data), { typing: true, scroll: "never" });
    justComposed = data;
  }
  composition = null;
  // Korean starts its next syllable at once, in the same input, which must then keep the focus.
  setTimeout(() => {
    justComposed = null;
    if (composition) return;
    show();
    if (grid.contains(document.activeElement)) focusCursor();
  });
});

grid.addEventListener("input", (event) => {
  const { inputType, data } = /** @type {InputEvent} */ (event);
  if (composition) {
    act(() => typeStage(data ?? ""), { typing: true });
  } else if (inputType.includes("Composition") || (data && data === justComposed)) {
    show(); // Some browsers report the composed text once more.
  } else if (inputType.startsWith("delete")) {
    act(backspace);
  } else {
    act(() => type(data ?? ""), { typing: true });
  }
});

// A key that is pressed after a composition is a new letter, whichever it is.
grid.addEventListener("keydown", () => (justComposed = null));
