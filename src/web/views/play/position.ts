// A puzzle with the player's marks, and the moves that change it.
import { has, type Puzzle, type Square } from "../../engine/types";
import { range } from "../../parts/numbers";

export interface Position extends Puzzle {
  queens: Square[];
  blocked: Square[];
}

export type Mark = "queens" | "blocked" | "remove";
export type Move = Partial<Record<Mark, Square[]>>;

export const RULES = ["rows", "columns", "regions", "touching"] as const;
export const LARGEST = 64;
export const MOST_STARS = 16;

export function pieceOf({ stars = 1 }: Puzzle): string {
  return stars > 1 ? "star" : "queen";
}

/** The puzzle alone. It lists only the rules that are off, so equal puzzles have equal JSON. */
export function puzzleOf({ grid, stars, rules }: Puzzle): Puzzle {
  const off = RULES.filter((rule) => rules?.[rule] === false).map((rule) => [rule, false]);
  return { grid, ...(stars && { stars }), ...(off[0] && { rules: Object.fromEntries(off) }) };
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function markOn(position: Position, square: Square): Mark {
  if (has(position.queens, square)) return "queens";
  return has(position.blocked, square) ? "blocked" : "remove";
}

export function moved(position: Position, move: Move): Position {
  const touched = Object.values(move).flat();
  const after = (mark: "queens" | "blocked") =>
    [...position[mark].filter((square) => !has(touched, square)), ...(move[mark] ?? [])].sort(
      (a, b) => a[0] - b[0] || a[1] - b[1],
    );
  return { ...position, queens: after("queens"), blocked: after("blocked") };
}

export function painted(position: Position, squares: Square[], label: string): Position {
  const grid = position.grid.map((labels) => [...labels]);
  for (const [row, column] of squares) grid[row - 1][column - 1] = label;
  return { ...position, grid };
}

/** The squares of a straight line, with both ends. A quick drag reports only some of them. */
export function between(from: Square, to: Square): Square[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  const along = (axis: number, step: number) =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
  return range(0, length).map((step) => [along(0, step), along(1, step)]);
}

/** Whether a value from storage or a link can be drawn. */
export function isPosition(value: unknown): value is Position {
  const { grid, stars, queens, blocked } = (value ?? {}) as Position;
  const isUpTo = (most: number) => (x: number) => Number.isInteger(x) && x >= 1 && x <= most;
  if (!Array.isArray(grid) || !isUpTo(LARGEST)(grid.length)) return false;
  const isLabel = (label: string) => typeof label === "string" && label !== "";
  const isRow = (row: string[]) =>
    Array.isArray(row) && row.length === grid.length && row.every(isLabel);
  const isSquare = (square: Square) =>
    Array.isArray(square) && square.length === 2 && square.every(isUpTo(grid.length));
  return (
    grid.every(isRow) &&
    (stars === undefined || isUpTo(MOST_STARS)(stars)) &&
    [queens, blocked].every((squares) => Array.isArray(squares) && squares.every(isSquare))
  );
}
