// The light in a room, worked out in the page so that it follows the brush at once.

export const [FLOOR, WALL, CANDLE, NO_CANDLE] = "X#CO";

const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const CORNERS = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

/**
 * The level of each cell. It falls by one with each step from the nearest candle.
 * @param {string[]} rows
 * @param {Cell[]} added Candles besides those in `rows`.
 * @param {RoomDocument} room
 */
export function lightLevels(rows, added, { strength, moves }) {
  const levels = rows.map((row) => new Int32Array(row.length));
  const steps = moves === 4 ? SIDES : [...SIDES, ...CORNERS];
  const queue = [...cellsOf(rows, CANDLE), ...added];
  for (const { row, col } of queue) levels[row][col] = strength;
  for (const cell of queue) {
    const level = levels[cell.row][cell.col] - 1;
    for (const [down, across] of steps) {
      const [row, col] = [cell.row + down, cell.col + across];
      if ((rows[row]?.[col] ?? WALL) === WALL || levels[row][col] >= level) continue;
      levels[row][col] = level;
      queue.push({ row, col });
    }
  }
  return levels;
}

/**
 * @param {string[]} rows
 * @param {string} symbols
 */
export function cellsOf(rows, symbols) {
  return rows.flatMap((line, row) => [...line].flatMap((symbol, col) => (symbols.includes(symbol) ? [{ row, col }] : [])));
}

/**
 * The last solution's candles, as far as the plan still has floor for them.
 * @param {RoomWork} work
 * @param {string[]} rows
 */
export function addedCandles({ document, solution }, rows = document.rows) {
  if (document.objective === "dark") return [];
  return solution?.result.added.filter(({ row, col }) => rows[row]?.[col] === FLOOR) ?? [];
}
