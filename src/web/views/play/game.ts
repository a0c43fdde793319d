import { useStored } from "../../parts/storage";
import { isSame, puzzleOf, type Position } from "./position";
import { GAME, isHistory, type History } from "./saved";

const FIRST_GRID = "AAABBBBB/ACCDBEBB/CCCDDEBB/CCDDDEEE/CCCDEEEE/FDDDEEEE/FGGGEHHH/FFFFEEEH";
const FIRST: Position = {
  grid: FIRST_GRID.split("/").map((row) => [...row]),
  queens: [],
  blocked: [],
};

// A large board keeps fewer moves, so that the history fits the browser's storage.
const MOST_ENTRIES = 500;
const MOST_CELLS = 100_000;

export interface Game {
  position: Position;
  round: number;
  canUndo: boolean;
  canRedo: boolean;
  /** Makes a move. Those that give the same `stroke` in a row are undone as one. */
  change(edit: (position: Position) => Position, stroke?: Stroke): void;
  /** Opens another puzzle. Undo brings back the last. */
  start(position: Position): void;
  travel(offset: -1 | 1): void;
}

export interface Stroke {
  isInHistory?: boolean;
}

function added(history: History, position: Position, round: number): History {
  const room = Math.min(MOST_ENTRIES, Math.floor(MOST_CELLS / position.grid.length ** 2));
  const entries = [...history.entries.slice(0, history.now + 1), { position, round }].slice(-room);
  return { entries, now: entries.length - 1 };
}

export function useGame(): Game {
  const initial = { entries: [{ position: FIRST, round: 0 }], now: 0 };
  const [history, setHistory] = useStored<History>(GAME.name, GAME.version, initial, isHistory);
  return {
    ...history.entries[history.now],
    canUndo: history.now > 0,
    canRedo: history.now < history.entries.length - 1,
    change: (edit, stroke = {}) =>
      setHistory((old) => {
        const { position, round } = old.entries[old.now];
        const next = edit(position);
        if (isSame(next, position)) return old;
        const base = stroke.isInHistory ? { ...old, now: old.now - 1 } : old;
        stroke.isInHistory = true;
        return added(base, next, round);
      }),
    start: ({ queens, blocked, ...puzzle }) =>
      setHistory((old) => added(old, { ...puzzleOf(puzzle), queens, blocked }, Date.now())),
    travel: (offset) =>
      setHistory((old) =>
        old.entries[old.now + offset] ? { ...old, now: old.now + offset } : old,
      ),
  };
}
