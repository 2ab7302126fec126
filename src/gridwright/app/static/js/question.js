// What the work asks of a search, and how a solution is read together with later edits.

/**
 * Clues and the title are no part of it, so they can never change a grid.
 * @param {Work} work
 * @returns {Question}
 */
export function questionOf({ document, page, rules, seconds }) {
  if (document.puzzle === "lumen") {
    return { basis: canonical({ ...document, title: null, rules, seconds }), words: "", wishes: "" };
  }
  const { cross, apart, pin, require, min_crossings, ...outline } = document.wishes;
  const settings = { ...document, title: null, words: null, wishes: null, fill: wordsOf(document.fill) };
  return {
    basis: canonical({ ...settings, ...outline, page, rules, seconds }),
    words: JSON.stringify(wordsOf(document.words)),
    wishes: canonical({ cross, apart, pin, require, min_crossings }),
  };
}

/**
 * The same text for the same settings, whatever their order and however "none" is written.
 * @param {Record<string, unknown>} settings
 */
function canonical(settings) {
  const given = Object.entries(settings).filter(([, value]) => isSet(value));
  return JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** @param {unknown} value */
function isSet(value) {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** @param {Entry[]} entries */
export function wordsOf(entries) {
  return entries.map((entry) => entry.word).filter(Boolean);
}

/**
 * @param {Question | null} a
 * @param {Question} b
 */
export function isSameQuestion(a, b) {
  return a?.basis === b.basis && a.words === b.words && a.wishes === b.wishes;
}

/** @param {Work} work Whether its solution is up to date. */
export function isAnswered(work) {
  return isSameQuestion(work.answered, questionOf(work));
}

/** @param {Work} work */
export function isEmpty({ document }) {
  return document.puzzle === "crossword" && !document.words.some((entry) => entry.word);
}

/**
 * The work's result as it is printed and saved: with the title and clues as they are now.
 * @param {Work} work
 * @returns {Result | null}
 */
export function finishedResult({ document, solution }) {
  if (!solution) return null;
  const result = { ...solution.result, title: document.title || null };
  if (document.puzzle === "lumen") return result;
  const unused = Map.groupBy([...document.words, ...document.fill], (entry) => entry.word);
  const placements = /** @type {CrosswordResult} */ (result).placements.map((placement) => {
    const entry = unused.get(placement.entry)?.shift();
    return entry ? { ...placement, clue: entry.clue || null, picture: entry.picture } : placement;
  });
  return /** @type {CrosswordResult} */ ({ ...result, placements });
}
