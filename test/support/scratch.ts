import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds all that the tests or a benchmark write, and is removed after the run. */
export function setup() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ripplegate-test-')));
  process.env.TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
