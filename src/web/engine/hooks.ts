import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "./ask";

export interface Task<T> {
  /** The latest answer. It stays while the next is worked out, and after an error. */
  value?: T;
  error?: string;
  isBusy: boolean;
  /** From 0 to 1, if the work can tell. */
  progress?: number;
  /** Cancels any earlier run. Gives undefined after an error, or if it is cancelled. */
  run(name: string, args: unknown, bytes?: Uint8Array): Promise<T | undefined>;
  cancel(): void;
}

type Status<T> = Omit<Task<T>, "run" | "cancel">;

/** Work that starts when the user asks for it. */
export function useTask<T>(): Task<T> {
  const [status, setStatus] = useState<Status<T>>({ isBusy: false });
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  async function run(name: string, args: unknown, bytes?: Uint8Array): Promise<T | undefined> {
    current.current?.abort();
    const { signal } = (current.current = new AbortController());
    const update = (change: Partial<Status<T>>) => {
      if (!signal.aborted) setStatus((old) => ({ value: old.value, isBusy: false, ...change }));
    };
    update({ isBusy: true });
    try {
      const onProgress = (progress: number) => update({ isBusy: true, progress });
      const value = await ask<T>(name, args, { signal, bytes, onProgress });
      update({ value });
      return value;
    } catch (error) {
      update({ error: (error as Error).message });
      return undefined;
    }
  }

  function cancel(): void {
    current.current?.abort();
    setStatus(({ value }) => ({ value, isBusy: false, error: "Cancelled." }));
  }

  return { ...status, run, cancel };
}

/** Work that runs again whenever its arguments change. With null for them, it does not run. */
export function useAnswer<T>(name: string, args: unknown): Task<T> {
  const task = useTask<T>();
  useEffect(() => {
    if (args !== null) void task.run(name, args);
  }, [name, JSON.stringify(args)]);
  return task;
}
