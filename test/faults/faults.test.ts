// Small doses of test/bench/faults.ts.
import { chmodSync, openSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { largeChange } from '../support/large-review.ts';
import { requireProgram } from '../support/programs.ts';
import { ripplegate } from '../support/repository.ts';
import { Review } from './review.ts';
import { concurrentWriters, damage, fullDisk, kills, seeded, twoRuns } from './scenarios.ts';

test('a review survives kills at random moments', async () => {
  expect(await kills(3, seeded(1))).toMatchObject({ kills: 3 });
});

test('concurrent writers are each given other tasks', async () => {
  expect(await concurrentWriters(4, 10)).toMatchObject({ tasks: 11 });
});

test('a write that is cut short is refused plainly, and damages nothing', async (context) => {
  const [prlimit, sizes] = [requireProgram(context, 'prlimit'), [0, 300, 20_000, 300, 20_000, 0]];
  const squeeze = (review) => review.call(review.due, { wrapper: [prlimit, `--fsize=${sizes.shift()}`] });
  // The launcher needs room to build its bundle.
  ripplegate(['--help']);
  expect((await fullDisk(sizes.length, seeded(1), squeeze)).refused).toBeGreaterThan(3);
});

test('a folder that may not be written is refused plainly, and the run goes on later', async (context) => {
  const wrapper = process.getuid() === 0 ? [requireProgram(context, 'setpriv'), '--bounding-set=-dac_override'] : [];
  const review = new Review(largeChange(2), 2);
  const { run } = await review.advance();
  review.reply();
  for (const name of ['claims', 'tasks', '.']) {
    const folder = join(review.repo.root, '.ripplegate/runs', run, name);
    chmodSync(folder, 0o555);
    expect((await review.call(review.due, { wrapper })).refusal).toMatch(/permission denied/);
    chmodSync(folder, 0o755);
  }
  await review.finish();
});

test.runIf(process.platform === 'linux')('a report that cannot be written is no pass', () => {
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  expect(ripplegate(['check'], { cwd: largeChange(1).root, stdio })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^ripplegate: .*no space left.*\n$/),
  });
});

test('a review survives damage to its files', async () => {
  expect(await damage(6, seeded(1))).toMatchObject({ damaged: 6 });
});

test('pinned code that is cut short is never taken for the whole, and a new start mends it', async () => {
  const review = new Review(largeChange(2), 2);
  await review.advance();
  review.reply();
  const id = review.repo.git('hash-object', 'jobs/jobc.rb');
  const object = join(review.repo.root, '.ripplegate/objects', id.slice(0, 2), id.slice(2));
  chmodSync(object, 0o644);
  truncateSync(object, statSync(object).size - 20);
  review.allowedRestarts = 1;
  await review.finish();
  expect(review.restarts).toBe(1);
});

test('two runs in one repository leave each other alone', async () => {
  expect(await twoRuns(2)).toMatchObject({ runs: 2 });
});
