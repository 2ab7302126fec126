// Edits to a crossword's words and wishes, which keep the two consistent.

import { crossword, edit, editDocument } from "../store.js";

/** @typedef {{name: keyof Wishes, value: any}} Wish One wish. Of a list of wishes, one item. */

const WORD_WISHES = /** @type {const} */ (["cross", "apart", "pin", "require"]);
const GRID_WISHES = /** @type {const} */ (["frame", "shape", "max_aspect", "min_crossings", "pick"]);

/**
 * Wishes may name a word in any letter case, with or without its spaces.
 * @param {string} a
 * @param {string} b
 */
export function isSameWord(a, b) {
  return a === b || COLLATOR.compare(a, b) === 0;
}
const COLLATOR = new Intl.Collator("en", { sensitivity: "accent", ignorePunctuation: true });

/**
 * The changes to the work for a new list. Wishes and locks follow a corrected word, and go with a
 * removed one.
 * @param {CrosswordWork} work
 * @param {Entry[]} words
 * @param {{from: string, to: string}} [correction] With an empty `to`, the word was removed.
 */
export function withWords({ document, locks }, words, correction) {
  const isGone = correction && !words.some((entry) => entry.word === correction.from);
  /** @param {string} name */
  const follow = (name) => (isGone && isSameWord(name, correction.from) ? correction.to : name);
  /** @param {Pair[]} pairs */
  const followPairs = (pairs = []) =>
    pairs.map((pair) => /** @type {Pair} */ (pair.map(follow))).filter((pair) => pair.every(Boolean));
  const { cross, apart, pin = [], require = [] } = document.wishes;
  const wishes = {
    ...document.wishes,
    cross: followPairs(cross),
    apart: followPairs(apart),
    pin: pin.map((one) => ({ ...one, word: follow(one.word) })).filter((one) => one.word),
    require: require.map(follow).filter(Boolean),
  };
  return { document: { ...document, words, wishes }, locks: locks.map(follow).filter(Boolean) };
}

/**
 * Change a row of the list, or add one at its end.
 * @param {number} index
 * @param {Partial<Entry>} changes
 * @param {string} [field]
 */
export function editEntry(index, changes, field) {
  const work = crossword();
  if (!work) return;
  const words = [...work.document.words];
  const before = words[index] ?? { word: "" };
  words[index] = { ...before, ...changes };
  if (changes.word === undefined) editDocument({ words }, field);
  else edit(withWords(work, words, { from: before.word, to: changes.word }));
}

/** @param {number} index */
export function removeEntry(index) {
  const work = crossword();
  const from = work?.document.words[index]?.word;
  if (!work || from === undefined) return;
  edit(withWords(work, work.document.words.toSpliced(index, 1), { from, to: "" }));
}

/** @param {string} word A word of the list, or a filler. */
export function removeWord(word) {
  const document = crossword()?.document;
  const index = document?.words.findLastIndex((entry) => isSameWord(entry.word, word)) ?? -1;
  if (index >= 0) removeEntry(index);
  else editDocument({ fill: document?.fill.filter((entry) => entry.word !== word) });
}

/** @param {Wishes} changes */
export function editWishes(changes) {
  editDocument({ wishes: { ...crossword()?.document.wishes, ...changes } });
}

/**
 * A pair has one wish at most, so this replaces any other.
 * @param {"cross" | "apart"} name
 * @param {Pair} pair
 */
export function wishForPair(name, pair) {
  const { cross = [], apart = [] } = crossword()?.document.wishes ?? {};
  /** @param {Pair[]} pairs */
  const others = (pairs) => pairs.filter((other) => !isSamePair(other, pair));
  const wishes = { cross: others(cross), apart: others(apart) };
  editWishes({ ...wishes, [name]: [...wishes[name], pair] });
}

/** @type {(a: Pair, b: Pair) => boolean} */
const isSamePair = ([a, b], [c, d]) =>
  (isSameWord(a, c) && isSameWord(b, d)) || (isSameWord(a, d) && isSameWord(b, c));

/** @type {(a: Wish, b: Wish) => boolean} */
export function isSameWish(a, b) {
  if (a.name !== b.name) return false;
  if (a.name === "cross" || a.name === "apart") return isSamePair(a.value, b.value);
  if (a.name === "pin") return isSameWord(a.value.word, b.value.word) && a.value.direction === b.value.direction;
  return a.name !== "require" || isSameWord(a.value, b.value);
}

/**
 * @param {Wishes} wishes
 * @returns {Wish[]} Those that restrict the layout.
 */
export function eachWish(wishes) {
  return [
    ...WORD_WISHES.flatMap((name) => (wishes[name] ?? []).map((value) => ({ name, value }))),
    ...GRID_WISHES.filter((name) => wishes[name]).map((name) => ({ name, value: wishes[name] })),
  ];
}

/** @param {Wish} wish */
export function dropWish(wish) {
  const { name } = wish;
  const values = name === "shape" ? null : crossword()?.document.wishes[name];
  const rest = Array.isArray(values) ? values.filter((value) => !isSameWish({ name, value }, wish)) : null;
  editWishes({ [name]: rest });
}

/** @param {string} word */
export function toggleLock(word) {
  const locks = crossword()?.locks ?? [];
  edit({ locks: locks.includes(word) ? locks.filter((other) => other !== word) : [...locks, word] });
}
