import { utimes } from 'node:fs';

const INTERVAL = 500;

export function isAlive(processId: number): boolean {
  try {
    return processId > 0 && process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Touches a file until the timer is cleared. One that has been removed meanwhile is no reason to fail. */
export function keepFresh(file: string): NodeJS.Timeout {
  return setInterval(() => utimes(file, new Date(), new Date(), () => {}), INTERVAL);
}
