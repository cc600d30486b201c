import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** A variable that every descendant of a command inherits, also one that leaves its process group. */
export const MARK = 'RIPPLEGATE_PROCESS';

/** The live processes that carry the mark. Only Linux tells. */
export function straysOf(mark: string): number[] {
  const carries = (id: string): boolean => {
    try {
      return readFileSync(`/proc/${id}/environ`).includes(`${MARK}=${mark}`);
    } catch {
      return false;
    }
  };
  return (existsSync('/proc') ? readdirSync('/proc') : []).filter((id) => /^\d+$/.test(id) && carries(id)).map(Number);
}

/** A negative id names a process group. */
export function signal(id: number, name: NodeJS.Signals): void {
  try {
    process.kill(id, name);
  } catch {
    // It has already ended.
  }
}
