// Where the words of a layout lie.

/**
 * @typedef {{row: number, col: number, direction: Direction}} Position Of a word's first letter.
 *
 * @typedef {object} PlacedWord
 * @property {string} key The entry and the number of its copy, as `--move` names it.
 * @property {Placement} placement
 * @property {string[]} letters
 * @property {(PlacedWord | undefined)[]} crossedBy For each letter, the other word there.
 */

/**
 * @param {Position} position
 * @param {number} steps
 * @returns {Cell}
 */
export function stepped({ row, col, direction }, steps) {
  return direction === "across" ? { row, col: col + steps } : { row: row + steps, col };
}

/**
 * The position after turning about one letter, which stays in its cell.
 * @param {Position} position
 * @param {number} pivot
 * @returns {Position}
 */
export function turned(position, pivot) {
  const direction = position.direction === "across" ? "down" : "across";
  return { ...stepped({ ...stepped(position, pivot), direction }, -pivot), direction };
}

/** @param {Layout} layout */
export function placedWords({ result, letters }) {
  /** @type {Map<string, number>} */
  const copies = new Map();
  /** @type {Map<string, [PlacedWord, number]>} */
  const occupied = new Map();
  return result.placements.map((placement, index) => {
    const copy = (copies.get(placement.word) ?? 0) + 1;
    copies.set(placement.word, copy);
    /** @type {PlacedWord} */
    const word = { key: `${placement.entry}#${copy}`, placement, letters: letters[index], crossedBy: [] };
    for (const offset of word.letters.keys()) {
      const { row, col } = stepped(placement, offset);
      const [other, otherOffset] = occupied.get(`${row},${col}`) ?? [];
      if (other) [word.crossedBy[offset], other.crossedBy[Number(otherOffset)]] = [other, word];
      occupied.set(`${row},${col}`, [word, offset]);
    }
    return word;
  });
}

/**
 * The size to draw: that of the shape or the frame, if there is one.
 * @param {CrosswordResult} result
 */
export function extentOf({ shape, wishes, width, height }) {
  if (shape) return { cols: shape[0].length, rows: shape.length };
  const [cols, rows] = wishes.frame?.split("x").map(Number) ?? [width, height];
  return { cols, rows };
}
