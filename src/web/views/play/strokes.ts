import { useRef } from "preact/hooks";
import type { Square } from "../../engine/types";
import type { Game, Stroke } from "./game";
import { between, type Position } from "./position";

type Edit = (position: Position, squares: Square[]) => Position;

/** A board's `onDrag`, whose whole stroke is one move. Its first square chooses the edit. */
export function useStrokes(game: Game, editFrom: (first: Square) => Edit) {
  const current = useRef<(Stroke & { edit: Edit; last: Square }) | undefined>(undefined);
  return (square: Square, isFirst: boolean) => {
    if (isFirst || !current.current) current.current = { edit: editFrom(square), last: square };
    const stroke = current.current;
    // Only a straight stroke is filled in, as the board does not report a square twice.
    const isStraight = stroke.last[0] === square[0] || stroke.last[1] === square[1];
    const squares = isStraight ? between(stroke.last, square) : [square];
    stroke.last = square;
    game.change((position) => stroke.edit(position, squares), stroke);
  };
}
