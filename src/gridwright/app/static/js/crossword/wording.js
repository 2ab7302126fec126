// Layouts and wishes in plain words.

import { counted } from "../text.js";
import { eachWish } from "./editing.js";

/** @type {Record<string, string | undefined>} */
export const GOAL_NAMES = {
  area: "Smallest grid",
  intersections: "Most crossings",
  side: "Smallest square",
  words: "Most words",
  points: "Most points",
};
/** @type {Record<string, string | undefined>} */
const BEST_POSSIBLE = {
  area: "Smallest possible",
  intersections: "Most crossings possible",
  side: "Smallest square possible",
  words: "Most words possible",
  points: "Most points possible",
};

/** @param {Result & {limits?: CrosswordResult["limits"]}} result */
export function isProved({ status, limits }) {
  return status === "optimal" || Boolean(limits?.page?.is_best);
}

/** @param {CrosswordResult} result */
export function sizeOf({ width, height }) {
  return `${width} × ${height}`;
}

/**
 * @param {CrosswordResult} result
 * @param {CrosswordDocument} document
 */
export function describeLayout(result, document) {
  const leftOut = result.left_out.length;
  const figures = [
    counted(result.placements.length, "word"),
    sizeOf(result),
    counted(result.intersections, "crossing"),
    result.objective === "points" && counted(Number(result.value), "point"),
    leftOut && `${leftOut.toLocaleString("en")} left out`,
  ];
  const verdict =
    isProved(result)
      ? `${BEST_POSSIBLE[result.objective] ?? "Best possible"}${conditionOf(result, document)}, proved`
      : "Best found";
  return { verdict, figures: figures.filter(Boolean).join(" · ") };
}

/**
 * A proof holds only for what was asked, so the status names that.
 * @param {CrosswordResult} result
 * @param {CrosswordDocument} document
 */
function conditionOf({ status, limits, rules, wishes }, document) {
  // A comparison gives its layouts the proportions of a page through a wish of its own.
  const isPageShaped = status !== "optimal" || (wishes.max_aspect && !document.wishes.max_aspect);
  const conditions = [
    isPageShaped && " for a page",
    limits.kept && " with the other words in place",
    limits.min_intersections && " with this many crossings",
    rules ? " under your rules" : eachWish(document.wishes).length && " under your wishes",
  ];
  return conditions.filter(Boolean).join("");
}

/** @param {import("./editing.js").Wish} wish */
export function describeWish({ name, value }) {
  switch (name) {
    case "cross":
      return `${value[0]} crosses ${value[1]}`;
    case "apart":
      return `${value[0]} stays apart from ${value[1]}`;
    case "pin":
      return `${value.word} runs ${value.direction}${value.row == null ? "" : ` from row ${value.row}, column ${value.col}`}`;
    case "require":
      return `${value} is in the grid`;
    case "frame":
      return `The grid fits ${String(value).replace("x", " × ")}`;
    case "shape":
      return `The grid fits ${typeof value === "string" ? `a ${value}` : "your shape"}`;
    case "max_aspect":
      return `One side is at most ${Number(value.toFixed(2))} times the other`;
    case "min_crossings":
      return `Every word has ${counted(value, "crossing")} or more`;
    case "pick":
      return `${counted(value, "word")} are drawn`;
    default:
      return name;
  }
}
