import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shop, TEST_COMMAND, unattended } from '../support/delivery.ts';
import { scratchFolder } from '../support/repository.ts';

test('a command outlasts exec, is not started twice, and starts again after its worker is killed', {
  timeout: 300_000,
}, async () => {
  const [starts, go] = ['starts', 'go'].map((name) => join(scratchFolder(), name));
  const repo = shop(
    {},
    { commands: { test: `echo >> ${starts}; until test -e ${go}; do sleep 0.1; done; ${TEST_COMMAND}` } },
  );
  const driver = await unattended(repo);
  const { run } = await driver.play({}, ({ step }) => step === 'baseline');
  const exec = (seconds) => repo.run('exec', run, '--wait', seconds, '--format', 'json').json();
  const count = () => (existsSync(starts) ? readFileSync(starts, 'utf8').length : 0);

  expect(exec('0')).toMatchObject({ status: 'exec', next: expect.stringContaining('still running') });
  await expect.poll(count, { timeout: 100_000 }).toBe(1);
  const worker = readFileSync(driver.path('worker'), 'utf8');
  expect(exec('0').status).toBe('exec');
  expect(readFileSync(driver.path('worker'), 'utf8')).toBe(worker);

  process.kill(Number(worker), 'SIGKILL');
  writeFileSync(go, '');
  expect(exec('200')).toMatchObject({ status: 'dispatch', step: 'propose' });
  expect(count()).toBe(2);
});

test("a worker's error is reported even if nobody was waiting, and the step can then be tried again", async () => {
  const repo = shop({}, { commands: { test: 'exit 3' } });
  const driver = await unattended(repo);
  const { run } = await driver.play({}, ({ step }) => step === 'baseline');
  repo.run('exec', run, '--wait', '0');
  await expect.poll(() => existsSync(driver.path('worker')), { timeout: 100_000 }).toBe(false);
  expect(repo.run('exec', run, '--wait', '0')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No test could be run'),
  });
  repo.write({ '.ripplegate.yaml': `delivery:\n  commands:\n    test: ${TEST_COMMAND}\n` });
  expect(repo.run('exec', run).stdout).toContain('step propose: dispatch');
});
