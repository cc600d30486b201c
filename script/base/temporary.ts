import { randomUUID } from 'node:crypto';
import { mkdtempSync, openSync, rmSync } from 'node:fs';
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
