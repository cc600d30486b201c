// A store that is untrusted, read-only or full only costs speed, so no error of the cache is reported.
import { appendFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../constants/limits.ts';
import { BUILD } from '../base/paths.ts';
import type { Repository } from '../change/repository.ts';
import { parseThrough } from '../impact/grammar.ts';
import { TreeCache } from '../impact/tree-cache.ts';
import { createStore, trustedStore } from '../workflow/store.ts';

const FILE = 'trees';

/** Keeps parsed trees from one command to the next. */
export async function cacheTrees(repository: Repository): Promise<void> {
  if (BUILD && !repository.isBare) await trustedStore(repository).then(cacheTreesIn, () => {});
}

/** For a caller that already knows the store to be trusted. */
export function cacheTreesIn(store: string): void {
  if (!BUILD) return;
  try {
    const path = join(store, FILE);
    const trees = new TreeCache(existsSync(path) ? readFileSync(path) : Buffer.alloc(0), BUILD);
    parseThrough(trees);
    process.once('beforeExit', () => save(trees, store));
  } catch {}
}

function save(trees: TreeCache, store: string): void {
  const path = join(store, FILE);
  const added = trees.pack('new', LIMITS.cacheBytes);
  if (added.length === 0) return;
  try {
    createStore(store);
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const startsAgain = !trees.isIntact || size + added.length > LIMITS.cacheBytes;
    if (startsAgain) rmSync(path, { force: true });
    appendFileSync(path, startsAgain ? trees.pack('used', LIMITS.cacheBytes) : added);
  } catch {}
}
