import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { has, nameOf, type Square } from "../engine/types";
import { range } from "./numbers";

export interface Cell {
  /** What a screen reader says after the square's name. */
  label: string;
  class?: string;
  style?: Record<string, string>;
  content?: ComponentChildren;
}

export interface GridActions {
  /** A tap, a click, Enter or Space. */
  onPress?: (square: Square) => void;
  /** Each square of a drag, from its first. With this set, a touch does not scroll the page. */
  onDrag?: (square: Square, isFirst: boolean) => void;
  /** Any other key. It returns true if it has used it. */
  onKey?: (square: Square, key: string) => boolean;
  selected?: Square;
}

interface Props extends GridActions {
  n: number;
  label: string;
  cell: (square: Square) => Cell;
  /** Drawn over the cells, in a box of n by n units. */
  overlay?: ComponentChildren;
}

// The click that ends a drag comes within this time of its release.
const CLICK_MILLISECONDS = 100;

const STEPS: Record<string, Square> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** A square board that takes the pointer and the keyboard, with one tab stop. */
export function Grid({ n, label, cell, overlay, onPress, onDrag, onKey, selected }: Props) {
  const board = useRef<HTMLDivElement>(null);
  const stroke = useRef<Square[]>([]);
  const draggedAt = useRef(-Infinity);
  const [focus, setFocus] = useState<Square>([1, 1]);
  const clamp = (line: number) => Math.min(Math.max(line, 1), n);
  const lines = range(1, n);

  function squareAt(event: PointerEvent): Square {
    const box = board.current!.getBoundingClientRect();
    const line = (offset: number) => clamp(Math.ceil((offset / box.width) * n));
    return [line(event.clientY - box.top), line(event.clientX - box.left)];
  }

  // A stroke may end anywhere in the window.
  useEffect(() => {
    function endStroke(event: PointerEvent): void {
      draggedAt.current = stroke.current.length > 1 ? event.timeStamp : -Infinity;
      stroke.current = [];
    }
    const listening = new AbortController();
    addEventListener("pointerup", endStroke, { signal: listening.signal });
    addEventListener("pointercancel", endStroke, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  function click(event: MouseEvent, square: Square): void {
    if (event.timeStamp - draggedAt.current > CLICK_MILLISECONDS) onPress?.(square);
  }

  function extendStroke(event: PointerEvent): void {
    const square = squareAt(event);
    if (onDrag && event.buttons === 1 && stroke.current[0] && !has(stroke.current, square)) {
      if (stroke.current.length === 1) onDrag(stroke.current[0], true);
      stroke.current.push(square);
      onDrag(square, false);
    }
  }

  function useKey(event: KeyboardEvent, square: Square): void {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (step) {
      const name = nameOf([clamp(square[0] + step[0]), clamp(square[1] + step[1])]);
      board.current?.querySelector<HTMLElement>(`[data-square=${name}]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      onPress?.(square);
    } else if (!onKey?.(square, event.key)) {
      return;
    }
    event.preventDefault();
  }

  return (
    <div class="board" style={{ "--n": String(n) }}>
      <div
        ref={board}
        role="grid"
        aria-label={label}
        class={onDrag ? "draggable" : onPress ? "pressable" : ""}
        onPointerDown={(event) => (stroke.current = event.button === 0 ? [squareAt(event)] : [])}
        onPointerMove={extendStroke}
      >
        {lines.map((row) => (
          <div role="row" key={row}>
            {lines.map((column) => {
              const square: Square = [row, column];
              const shown = cell(square);
              return (
                <div
                  role="gridcell"
                  key={column}
                  data-square={nameOf(square)}
                  class={shown.class}
                  style={shown.style}
                  aria-label={`${nameOf(square)}, ${shown.label}`}
                  aria-selected={selected && has([selected], square)}
                  tabIndex={row === clamp(focus[0]) && column === clamp(focus[1]) ? 0 : -1}
                  onFocus={() => setFocus(square)}
                  onClick={(event) => click(event, square)}
                  onKeyDown={(event) => useKey(event, square)}
                >
                  {shown.content}
                </div>
              );
            })}
          </div>
        ))}
      </div>
      {overlay && (
        <svg class="overlay" viewBox={`0 0 ${n} ${n}`} aria-hidden="true">
          {overlay}
        </svg>
      )}
    </div>
  );
}
