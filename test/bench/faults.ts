// npx tsx test/bench/faults.ts [--seed N] [SCENARIO…]   The full disk is a tmpfs, so that scenario needs root on Linux.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { concurrentWriters, damage, fullDisk, kills, seeded, twoRuns } from '../faults/scenarios.ts';
import { largeChange } from '../support/large-review.ts';
import { setup } from '../support/scratch.ts';

const { values, positionals } = parseArgs({ options: { seed: { type: 'string' } }, allowPositionals: true });
const mounts = [];

function changeOnSmallDisk(files) {
  const repo = largeChange(files);
  const store = join(repo.root, '.ripplegate');
  mkdirSync(store);
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', store]);
  mounts.push(store);
  return repo;
}

/** Mostly a few blocks are left, since most files take one. */
async function withLittleRoom(review, random) {
  const store = join(review.repo.root, '.ripplegate');
  const { bavail, bsize } = statfsSync(store);
  writeFileSync(join(store, 'ballast'), Buffer.alloc((bavail - random(2 ** random(9))) * bsize));
  try {
    return await review.call();
  } finally {
    rmSync(join(store, 'ballast'));
  }
}

const SCENARIOS = {
  kills: (random) => kills(200, random),
  writers: () => concurrentWriters(16, 60),
  disk: (random) => fullDisk(100, random, (review) => withLittleRoom(review, random), changeOnSmallDisk),
  damage: (random) => damage(100, random),
  runs: () => twoRuns(16),
};

const removeScratch = setup();
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(SCENARIOS)) {
    console.log(name, await SCENARIOS[name](seeded(Number(values.seed ?? 1))));
  }
} finally {
  for (const mount of mounts) execFileSync('umount', [mount]);
  await removeScratch();
}
