import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TreeCache } from '../../script/impact/tree-cache.ts';
import { controller, javaFiles } from '../support/java.ts';
import { repositoryWith } from '../support/reach.ts';
import { scratchFolder } from '../support/repository.ts';

const shop = () =>
  repositoryWith(
    javaFiles({
      Fees: 'class Fees { static int due() { return «1→2»; } }',
      Api: controller({ pay: 'Fees.due();', list: '' }),
    }),
  );
const answerOf = (repo) => {
  const { status, stdout, stderr } = repo.run('impact', '--format', 'json');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
};

test('an answer is the same from an empty, a full and a damaged cache, which git does not see', () => {
  const repo = shop();
  const path = join(repo.root, '.ripplegate/trees');
  const first = answerOf(repo);
  expect(first.entryPoints.map(({ handler }) => handler)).toEqual(['Api.pay']);
  const full = readFileSync(path);
  expect(full.includes('Fees')).toBe(false);
  expect(answerOf(repo)).toEqual(first);
  expect(readFileSync(path), 'nothing was parsed again').toEqual(full);
  for (const damaged of [full.subarray(0, full.length - 5), full.map((byte, at) => (at === 60 ? byte + 1 : byte))]) {
    writeFileSync(path, damaged);
    expect(answerOf(repo)).toEqual(first);
    expect(readFileSync(path), 'it is written anew').toEqual(full);
  }
  writeFileSync(path, Buffer.concat(Array(Math.ceil(2 ** 23 / full.length)).fill(full)));
  writeFileSync(join(repo.root, 'More.java'), 'class More {}');
  answerOf(repo);
  expect(statSync(path).size, 'past its limit, it starts again').toBeLessThan(2 * full.length);
});

test('a store that is a link, or holds one, is not written to', () => {
  const [linked, holding, outside] = [shop(), shop(), scratchFolder()];
  symlinkSync(outside, join(linked.root, '.ripplegate'));
  mkdirSync(join(holding.root, '.ripplegate'));
  symlinkSync(join(outside, 'trees'), join(holding.root, '.ripplegate/trees'));
  for (const repo of [linked, holding]) expect(answerOf(repo).entryPoints).toHaveLength(1);
  expect(readdirSync(outside)).toEqual([]);
  expect(existsSync(join(holding.root, '.ripplegate/.gitignore'))).toBe(false);
});

test('whatever happens to the bytes, a shape is the right one or is parsed again', () => {
  const shapeFor = (text) => Int32Array.from([...text], (character) => character.charCodeAt(0));
  const damage = fc.record({ at: fc.nat(), by: fc.integer({ min: 0, max: 255 }), cut: fc.nat(40) });
  fc.assert(
    fc.property(fc.array(fc.array(fc.string()), { minLength: 1 }), damage, (runs, { at, by, cut }) => {
      let stored = Buffer.alloc(0);
      for (const texts of runs) {
        const trees = new TreeCache(stored, 'build');
        for (const text of texts) trees.shapeOf(text, () => shapeFor(text));
        stored = Buffer.concat([stored, trees.pack('new', Infinity)]);
      }
      const parsesIn = (trees) => {
        const parsed = new Set();
        for (const text of runs.flat()) {
          expect(trees.shapeOf(text, () => parsed.add(text) && shapeFor(text))).toEqual(shapeFor(text));
        }
        return parsed.size;
      };
      expect(parsesIn(new TreeCache(stored, 'build'))).toBe(0);
      expect(parsesIn(new TreeCache(stored, 'another build'))).toBe(new Set(runs.flat()).size);
      stored[at % stored.length] ^= by;
      parsesIn(new TreeCache(stored.subarray(0, Math.max(0, stored.length - cut)), 'build'));
    }),
    { seed: 9, numRuns: 60 },
  );
});
