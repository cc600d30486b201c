import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ripplegate, scratchFolder } from '../support/repository.ts';

test('the sample names the endpoint that its author did not intend, and not the namesake', () => {
  const run = ripplegate(['sample', '--format', 'json']);
  expect(run.status).toBe(0);
  expect(run.json().entryPoints.map(({ labels, intended }) => [labels[0], intended])).toEqual([
    ['POST /orders', true],
    ['POST /refunds', false],
  ]);
});

test('it can be kept in a new folder, but overwrites none', () => {
  const folder = join(scratchFolder(), 'my shop');
  ripplegate(['sample', folder]);
  expect(ripplegate(['check', '--expect', 'POST /orders'], { cwd: folder }).status).toBe(1);
  expect(ripplegate(['sample', folder])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('exists already'),
  });
});
