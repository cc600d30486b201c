import { randomUUID } from 'node:crypto';
import { fstatSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let parent: string | undefined;

/** A new folder that is removed when the process ends. */
export function temporaryDirectory(): string {
  if (!parent) {
    const created = mkdtempSync(join(tmpdir(), 'ripplegate-'));
    process.once('exit', () => rmSync(created, { recursive: true, force: true }));
    parent = created;
  }
  return mkdtempSync(join(parent, 'scratch-'));
}

/** The descriptor of a file that is gone once it is closed, even if the process is killed. */
export function namelessFile(): number {
  const path = join(tmpdir(), `ripplegate-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  rmSync(path);
  return descriptor;
}

/** From the start, wherever the process that shares the descriptor has left its position. */
export function contentsOf(descriptor: number): Buffer {
  const bytes = Buffer.allocUnsafe(fstatSync(descriptor).size);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, 0));
}
