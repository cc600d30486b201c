// npx tsx test/bench/install.ts   Needs an npm registry, and the host that `npm test` installs.
// Installs the last commit in each way, outside the checkout, and has it check and review a change.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { claude } from '../host/host.ts';
import { START, writeResult } from '../support/large-review.ts';
import { ROOT, scratchFolder } from '../support/repository.ts';
import { setup } from '../support/scratch.ts';
import { shopRepository } from '../support/shop.ts';

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

function withNpm(source) {
  const prefix = scratchFolder('my tools');
  run(prefix, 'npm', 'install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', source);
  return [join(prefix, 'bin/ripplegate')];
}

const WAYS = {
  'npm pack': (clone) => {
    const folder = scratchFolder();
    return withNpm(join(folder, run(clone, 'npm', 'pack', '--silent', '--pack-destination', folder)));
  },
  'git URL': (clone) => withNpm(`git+${pathToFileURL(clone)}`),
  marketplace: async (clone) => {
    const home = scratchFolder('home');
    await claude(['plugin', 'marketplace', 'add', clone], { home });
    await claude(['plugin', 'install', 'ripplegate@ripplegate'], { home });
    const [{ installPath }] = JSON.parse((await claude(['plugin', 'list', '--json'], { home })).stdout);
    return [process.execPath, join(installPath, 'script/ripplegate.mjs')];
  },
};

function doMainJob([program, ...start]) {
  const { root } = shopRepository();
  const ripplegate = (...args) => {
    const { stdout, stderr } = spawnSync(program, [...start, ...args, '--format', 'json'], {
      cwd: root,
      encoding: 'utf8',
    });
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  };
  const { verdict, entryPoints } = ripplegate('check', '--expect', 'POST /order');
  assert.deepEqual([verdict, entryPoints.flatMap((entry) => entry.labels)], ['block', ['POST /order', 'POST /refund']]);
  for (const task of ripplegate(...START).dispatch) writeResult(task);
  assert.equal(ripplegate('next').passed, true);
}

const removeScratch = setup();
try {
  const clone = scratchFolder('clone');
  run(ROOT, 'git', 'clone', '--quiet', '.', clone);
  for (const [name, install] of Object.entries(WAYS)) {
    doMainJob(await install(clone));
    console.log(`${name}: checks and reviews a change`);
  }
} finally {
  await removeScratch();
}
