// How well a room is lit, in plain words.

import { counted } from "../text.js";
import { addedCandles, CANDLE, cellsOf, FLOOR, lightLevels, NO_CANDLE } from "./light.js";

/** @param {RoomWork} work */
export function describeLighting(work) {
  const { document } = work;
  const added = addedCandles(work);
  const levels = lightLevels(document.rows, added, document);
  const floor = cellsOf(document.rows, FLOOR + CANDLE + NO_CANDLE);
  const dark = floor.filter(({ row, col }) => levels[row][col] < document.min_level).length;
  const own = cellsOf(document.rows, CANDLE).length;
  const figures = [
    dark ? `${dark.toLocaleString("en")} of ${counted(floor.length, "cell")} dark` : "Every cell is lit",
    (own || !added.length) && `${counted(own, "candle")} of yours`,
    added.length && `${counted(added.length, "candle")} added`,
  ];
  return { verdict: verdictOn(work.solution?.result), figures: figures.filter(Boolean).join(" · ") };
}

/** @param {RoomResult | undefined} result */
function verdictOn(result) {
  if (!result || result.objective === "dark") return "Your own candles";
  const rules = result.rules ? " under your rules" : "";
  if (result.status === "optimal") {
    const best = { candles: "Fewest possible", lit: "Most light for this budget" }[result.objective];
    return `${best ?? "Best possible"}${rules}, proved`;
  }
  const needed = result.objective === "candles" && result.bound;
  return needed ? `Best found${rules}; at least ${needed} are needed` : `Best found${rules}`;
}
