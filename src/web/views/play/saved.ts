// The game as it is stored.
import type { Puzzle } from "../../engine/types";
import { isPosition, puzzleOf, type Position } from "./position";

export const GAME = { name: "play.game", version: 1 };

/** `round` tells one puzzle's positions from the next one's, so that each has its own time. */
export interface Entry {
  position: Position;
  round: number;
}

export interface History {
  entries: Entry[];
  /** The place in `entries`. The later ones can be redone. */
  now: number;
}

export function isHistory({ entries, now }: History): boolean {
  const isEntry = ({ position, round }: Entry) => isPosition(position) && Number.isInteger(round);
  return Number.isInteger(now) && now in entries && entries.every(isEntry);
}

/** The puzzle that Play has open, without the player's marks. */
export function savedPuzzle(): Puzzle | undefined {
  try {
    const history = JSON.parse(localStorage.getItem(`nqueens.${GAME.name}.v${GAME.version}`) ?? "");
    return isHistory(history) ? puzzleOf(history.entries[history.now].position) : undefined;
  } catch {
    return undefined;
  }
}
