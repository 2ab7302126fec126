// From text to letters in cells.

/**
 * The letters typed since the cursor was last placed.
 * @typedef {object} Run
 * @property {Cell[]} ahead the cells from that place to the end of the word
 * @property {string[]} letters
 * @property {boolean} skipsGiven
 * @property {Cell} last where the last letter went
 */

/** @type {Run | null} */
let run = null;

/** @param {string} text */
function graphemes(text) {
  if (!Intl.Segmenter) return text.match(/\P{M}\p{M}*/gu) ?? [];
  return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

/**
 * Text as the grid spells it: in a French puzzle é is E, and in a German one ä is A and E.
 * @param {string} text
 */
function spell(text) {
  const keys = graphemes(text.normalize("NFC")).filter((key) => /^[\p{L}\p{N}]/u.test(key));
  return keys.flatMap((key) => puzzle.spellings[key] ?? graphemes(key.toUpperCase().normalize()));
}

/** @param {string} text */
function type(text) {
  // An accent or a vowel sign that is typed on its own belongs to the letter before it.
  const before = run?.letters.at(-1);
  if (run && before && text && graphemes(graphemes(before).at(-1) + text).length === 1) {
    writeRun([...run.letters.slice(0, -1), spell(before + text).join("")]);
    return;
  }
  for (const letter of spell(text)) {
    // The Dutch Ĳ, and the syllables of some scripts, take several keys and one cell.
    const letters = run?.letters ?? [];
    const joined = (letters.at(-1) + letter).replace(/^IJ$/, "Ĳ");
    const isSameCell = run?.last.digests.includes(digest(run.last, joined));
    writeRun(isSameCell ? [...letters.slice(0, -1), joined] : [...letters, letter]);
  }
}

/** @param {string[]} letters */
function writeRun(letters, skipsGiven = run?.skipsGiven ?? true) {
  const ahead = run?.ahead ?? currentSlot.cells.slice(currentSlot.cells.indexOf(cursor));
  const places = skipsGiven ? skippingGiven(letters, ahead) : ahead.slice(0, letters.length);
  if (places.length === letters.length) {
    places.forEach((cell, index) => write(cell, letters[index]));
    run = { ahead, letters, skipsGiven, last: places[places.length - 1] };
    cursor = ahead[ahead.indexOf(run.last) + 1] ?? run.last;
  } else if (run && isWrong(run.last)) {
    // A key too many. Either a given letter was mistyped and not skipped, or this corrects a slip.
    if (letters.length <= ahead.length && places[0] === ahead[0]) writeRun(letters, false);
    else writeRun([...letters.slice(0, -2), ...letters.slice(-1)]);
  }
}

/**
 * The cells for these letters. A given letter may be typed or skipped.
 * @param {string[]} letters
 * @param {Cell[]} ahead
 */
function skippingGiven(letters, ahead) {
  /** @type {Cell[]} */
  const places = [];
  for (const cell of ahead) {
    const key = letters[places.length]?.normalize("NFKD");
    if (key && (!cell.given || cell.letter.normalize("NFKD").startsWith(key))) places.push(cell);
  }
  return places;
}

function backspace() {
  if (isEmpty(cursor) || cursor.given) stepInWord(-1);
  write(cursor, "");
}
