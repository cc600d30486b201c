import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds all that the tests or a benchmark write, and is removed after the run. */
export function setup() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ripplegate-test-')));
  process.env.TEST_SCRATCH = scratch;
  // Removing it takes long, and Vitest cannot stop its workers while this process is blocked.
  return () => rm(scratch, { recursive: true, force: true });
}
