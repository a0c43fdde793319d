import { useLayoutEffect, useState } from "preact/hooks";

/**
 * State that outlives a reload. The version is part of the key, so no release overwrites what
 * another has stored. `isSound` guards against a damaged value.
 */
export function useStored<T>(
  name: string,
  version: number,
  initial: T,
  isSound: (value: T) => boolean,
): [T, (value: T | ((old: T) => T)) => void] {
  const key = `nqueens.${name}.v${version}`;
  const [value, setValue] = useState<T>(() => {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "");
      return isSound(stored) ? stored : initial;
    } catch {
      return initial;
    }
  });
  // Stored before the next frame, so that leaving the view or the page loses no move.
  useLayoutEffect(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full or switched off, and the page works without it.
    }
  }, [key, value]);
  return [value, setValue];
}
