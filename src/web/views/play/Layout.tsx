import type { ComponentChildren } from "preact";
import { counted } from "../../parts/numbers";
import type { Game } from "./game";
import { pieceOf, RULES, type Position } from "./position";

const UNITS = { rows: "row", columns: "column", regions: "region" };

function goalOf(position: Position): string {
  const on = RULES.filter((rule) => position.rules?.[rule] !== false);
  const units = on.flatMap((rule) => (rule === "touching" ? [] : [UNITS[rule]]));
  const pieces = counted(position.stars ?? 1, pieceOf(position));
  const list = new Intl.ListFormat("en-GB").format(units);
  return [
    units[0] ? `Put ${pieces} in each ${list}.` : "",
    on.includes("touching") ? "No two may touch, even at a corner." : "They may touch.",
  ].join(" ");
}

interface Props {
  game: Game;
  heading: ComponentChildren;
  board: ComponentChildren;
  /** Buttons beside Undo and Redo. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** The board with its buttons, and then the panels. */
export function Layout({ game, heading, board, tools, children }: Props) {
  return (
    <div class="split">
      <div class="stack play-table">
        <div class="play-heading">{heading}</div>
        {board}
        <div class="play-tools">
          <button disabled={!game.canUndo} onClick={() => game.travel(-1)}>
            Undo
          </button>
          <button disabled={!game.canRedo} onClick={() => game.travel(1)}>
            Redo
          </button>
          {tools}
        </div>
        <p class="muted">{goalOf(game.position)}</p>
      </div>
      <div class="stack screen-only">{children}</div>
    </div>
  );
}
