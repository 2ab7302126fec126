// From text to letters in cells.

let lastTyped = null;

function graphemes(text) {
  if (!Intl.Segmenter) return text.match(/\P{M}\p{M}*/gu) ?? [];
  return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

// Text as the grid spells it: in a French puzzle é is E, and in a German one ä is A and E.
function spell(text) {
  const keys = graphemes(text.normalize("NFC")).filter((key) => /^[\p{L}\p{N}]/u.test(key));
  return keys.flatMap((key) => puzzle.spellings[key] ?? graphemes(key.toUpperCase().normalize()));
}

function type(text) {
  // An accent or a vowel sign that is typed on its own belongs to the letter before it.
  if (text && lastTyped?.letter && graphemes(lastTyped.letter + text).length === 1) {
    write(lastTyped, spell(lastTyped.letter + text)[0]);
    return;
  }
  for (const letter of spell(text)) {
    if (completesDigraph(letter)) {
      write(lastTyped, lastTyped.answer);
    } else if (cursor !== lastTyped) { // Past a word's end, its last letter stays.
      write(cursor, letter);
      lastTyped = cursor;
      stepInWord(1);
    }
  }
}

// The Dutch Ĳ takes two keys and one cell. Where it is given, I has left no trace in it.
function completesDigraph(letter) {
  return lastTyped?.answer === "Ĳ" && letter === "J" && /[IĲ]/.test(lastTyped.letter);
}

function backspace() {
  if (isEmpty(cursor) || cursor.given) stepInWord(-1);
  write(cursor, "");
}
