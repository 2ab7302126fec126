// The words and wishes that keep a crossword from being laid out, and the ways to drop one.

import { search } from "../search.js";
import { crossword, edit } from "../store.js";
import { listed } from "../text.js";
import { dropWish, eachWish, editWishes, isSameWord, removeWord } from "./editing.js";
import { describeWish } from "./wording.js";

const MOST_WORDS_TO_OFFER = 3;

/** Those of the last search, if it failed. */
export function faultsOf() {
  const result = /** @type {CrosswordResult | undefined} */ (search.trouble?.result);
  const words = result?.at_fault?.words ?? [];
  const wishes = eachWish(result?.at_fault?.wishes ?? {});
  /** @type {string[]} */
  const named = wishes.flatMap(({ name, value }) => {
    if (name === "pin") return value.word;
    return ["cross", "apart", "require"].includes(name) ? value : [];
  });
  const others = words.filter((word) => !named.some((name) => isSameWord(name, word)));
  const subject = others.length ? `With ${listed(others)} in the list, no` : "No";
  const demands = listed(wishes.map((wish) => `“${describeWish(wish)}”`));
  return {
    wishes,
    demands,
    words: others,
    /** @param {string} word */
    blames: (word) => [...words, ...named].some((other) => isSameWord(other, word)),
    summary: `${subject} layout can satisfy ${demands}${wishes.length > 1 ? " together" : ""}.`,
  };
}

/** @returns {{label: string, apply: () => void}[]} Edits that each take one obstacle away. */
export function remedies() {
  const work = crossword();
  if (!work) return [];
  const { words, wishes } = faultsOf();
  const { frame, best_effort } = work.document.wishes;
  const size = frame ? [{ name: /** @type {const} */ ("frame"), value: frame }] : [];
  // A search that ran out of time names nothing, but a frame is the usual cause.
  const suspects = search.trouble?.result?.status === "unknown" && !wishes.length ? size : wishes;
  const lacksRoom = wishes.some(({ name }) => name === "frame" || name === "shape");
  const mayLeaveOut = !best_effort && (words.length > 0 || !wishes.length || lacksRoom);
  return [
    ...suspects.map((wish) => ({ label: `Drop “${describeWish(wish)}”`, apply: () => dropWish(wish) })),
    ...(words.length > MOST_WORDS_TO_OFFER ? [] : words).map((word) => ({ label: `Remove ${word}`, apply: () => removeWord(word) })),
    ...(search.trouble?.options?.lock?.length ? [{ label: "Unlock all words", apply: () => edit({ locks: [] }) }] : []),
    ...(mayLeaveOut ? [{ label: "Leave out what does not fit", apply: () => editWishes({ best_effort: true }) }] : []),
  ];
}
