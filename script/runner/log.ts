import { closeSync, fstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { RUNNER_LIMITS } from '../../constants/runner.ts';
import { contentsOf, namelessFile } from '../base/temporary.ts';
import { maskOutput } from './output.ts';

/** A process writes to a file that has lost its name, so only masked text is left behind, however Ripplegate ends. */
export class Log {
  readonly descriptor: number;
  private savedSize = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.descriptor = namelessFile();
    writeFileSync(path, '');
    this.follow();
  }

  /** The last line waits for its end, since half a credential is not recognised. */
  private saveLines(): void {
    const { size } = fstatSync(this.descriptor);
    if (size === this.savedSize) return;
    const text = contentsOf(this.descriptor).toString();
    writeFileSync(this.path, maskOutput(text.slice(0, text.lastIndexOf('\n') + 1)));
    this.savedSize = size;
  }

  close(): void {
    clearTimeout(this.timer);
    const text = contentsOf(this.descriptor).toString();
    closeSync(this.descriptor);
    writeFileSync(this.path, maskOutput(text));
  }

  /** A credential may span lines, so the whole log is masked each time, and a long one less often. */
  private follow(): void {
    this.saveLines();
    const seconds = 1 + this.savedSize / RUNNER_LIMITS.logBytesPerSecond;
    this.timer = setTimeout(() => this.follow(), seconds * 1000).unref();
  }
}

export function readLog(log: string): string {
  return readFileSync(log, 'utf8');
}

export function logTail(log: string): string {
  return readLog(log).trimEnd().slice(-RUNNER_LIMITS.tailCharacters);
}
