// Letters are read from input events, since dead keys and phones send no usable key events.
//
// An input method, or a phone that guesses words, composes text and may rewrite all of it at each
// key. So each stage is typed afresh on the board as it was before, and nothing is entered twice.

let composition = null;
let justComposed = null;

function typeStage(text) {
  writeEntries(composition.entries);
  ({ cursor, currentSlot, lastTyped } = composition);
  type(text ?? "");
}

grid.addEventListener("compositionstart", ({ target }) => {
  catchUp();
  composition = { input: target, entries: entries(), cursor, currentSlot, lastTyped };
});

grid.addEventListener("compositionend", ({ data }) => {
  // A phone may open a composition on the letter that is there, and close it untouched.
  if (composition?.hasStages) {
    act(() => typeStage(data), { typing: true });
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

grid.addEventListener("input", ({ inputType, data }) => {
  if (composition) {
    composition.hasStages = true;
    act(() => typeStage(data), { typing: true });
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
