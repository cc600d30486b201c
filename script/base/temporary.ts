import { mkdtempSync, rmSync } from 'node:fs';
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
