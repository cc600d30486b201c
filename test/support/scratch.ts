import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds all that the tests write, and is removed after the run. */
export function setup({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ripplegate-test-')));
  provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
