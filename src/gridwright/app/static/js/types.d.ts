// The shapes of the data in the page. Documents and results are those of the command line.

/// <reference lib="es2024" />

type Direction = "across" | "down";
type Pair = [string, string];

interface Cell {
  row: number;
  col: number;
}

interface Entry {
  word: string;
  clue?: string | null;
  picture?: string | null;
}

interface Pin {
  word: string;
  direction: Direction;
  row?: number | null;
  col?: number | null;
}

interface Wishes {
  frame?: string | null;
  max_aspect?: number | null;
  shape?: string | string[] | null;
  cross?: Pair[];
  apart?: Pair[];
  min_crossings?: number | null;
  pin?: Pin[];
  require?: string[];
  pick?: number | null;
  best_effort?: boolean;
  tiles?: boolean;
}

interface CrosswordDocument {
  puzzle: "crossword";
  title?: string | null;
  words: Entry[];
  fill: Entry[];
  objective: string;
  language?: string | null;
  spaces?: string;
  remarks?: string;
  articles?: string;
  wishes: Wishes;
}

interface RoomDocument {
  puzzle: "lumen";
  title?: string | null;
  rows: string[];
  strength: number;
  moves: number;
  min_level: number;
  objective: string;
  budget?: number | null;
}

interface Result {
  title?: string | null;
  objective: string;
  status: "optimal" | "feasible" | "infeasible" | "unknown";
  value: number | null;
  bound: number | null;
  reason: string | null;
  rules: string | null;
  maximised: boolean | null;
  found_by: string | null;
  proved_by: string | null;
}

interface Placement extends Cell {
  entry: string;
  word: string;
  direction: Direction;
  length: number;
  clue?: string | null;
  picture?: string | null;
  filler: boolean;
}

interface CrosswordResult extends Result {
  width: number;
  height: number;
  intersections: number;
  placements: Placement[];
  left_out: string[];
  moved: string[];
  shape: string[] | null;
  wishes: Wishes;
  limits: { kept?: number | null; min_intersections?: number | null; page?: { is_best: boolean } | null };
  at_fault?: { words: string[]; wishes: Wishes } | null;
}

interface RoomResult extends Result {
  added: Cell[];
  dark: number | null;
}

/** A result, with what the page needs to draw it. */
interface Solution<R = Result> {
  result: R;
  /** The cells of each placement. */
  letters: string[][];
  /** Whether across runs from right to left. */
  mirrored: boolean;
}

type Layout = Solution<CrosswordResult>;

/** What a search depends on, in parts that can be compared as text. */
interface Question {
  /** A change here needs a new layout. */
  basis: string;
  /** After a change to these, as much of the layout as possible is kept. */
  words: string;
  wishes: string;
}

/** The fields of the job Search, in jobs/searching.py, without the document. */
interface SearchOptions {
  mode?: "solve" | "compare" | "front" | "versions" | "split";
  count?: number;
  seconds: number;
  repeatable?: boolean;
  seed?: number;
  page?: boolean;
  keep?: Result;
  move?: string;
  lock?: string[];
  rearrange?: boolean;
}

interface TracePoint {
  seconds: number;
  value: number | null;
  bound: number | null;
}

/** How a solution was found. */
interface Run {
  options: SearchOptions;
  trace: TracePoint[];
}

/** A reader's remark. It stands beside its word's row, or above the list if it has none. */
interface Note {
  message: string;
  word?: string | null;
}

/** All that is saved of a puzzle, and all that Undo restores. It is never changed in place. */
interface Work<D = CrosswordDocument | RoomDocument, R = Result> {
  document: D;
  /** The last good solution. It is up to date if `answered` is still the question. */
  solution: Solution<R> | null;
  answered: Question | null;
  run: Run | null;
  seed: number;
  seconds: number;
  /** Whether the grid should have the proportions of a page. */
  page: boolean;
  locks: string[];
  notes: Note[];
  /** The values of the Finish dialog's form. */
  print: Record<string, string | boolean>;
  /** Which save of the rules file applies. */
  rules: string | null;
  isExample: boolean;
}

type CrosswordWork = Work<CrosswordDocument, CrosswordResult>;
type RoomWork = Work<RoomDocument, RoomResult>;

interface Revision {
  tab: string;
  serial: number;
}

/** A job's error. */
interface Failure {
  message: string;
  /** The field of the document that is at fault. */
  path?: (string | number)[];
  /** For an error in the rules file, the line that raised it. */
  code?: { line: number; text: string };
  /** Whether the same request may succeed next time. */
  retry?: boolean;
}

/** Why a search gave no solution: an error, or a result without one. */
interface Trouble {
  failure?: Failure;
  result?: Result;
  options?: SearchOptions;
}

interface ServerStatus {
  readiness: "starting" | "compiling" | "ready";
  file: { name: string; id: string } | null;
  rules: { name: string; stamp: string } | null;
}

interface TablePreview {
  header: string[] | null;
  rows: string[][];
}

/** What a reader needs to know before it can go on. */
interface ReaderQuestion {
  text: string;
  option: string;
  choices: [string | number, string][];
  table: TablePreview | null;
}

/** What the job Open found in a file. */
interface Opened {
  document: CrosswordDocument | RoomDocument;
  solution: Solution | null;
  notes: Note[];
  table: TablePreview | null;
}
