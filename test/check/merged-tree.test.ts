import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkChange } from '../../script/check/check.ts';
import { summaryOf } from '../support/check.ts';
import { repositoryWith } from '../support/reach.ts';
import { SHOP } from './shop.ts';

const REFUNDS = {
  'src/RefundController.java': `@RestController class RefundController {
  Prices prices;
  @PostMapping("/refund") long refund() { return prices.round(3); }
}`,
};

function withLaterBase(files, later) {
  const repo = repositoryWith(files);
  repo.git('checkout', '--quiet', 'main');
  repo.commit(later).git('checkout', '--quiet', 'feature');
  return repo;
}

const check = async (repo, request = {}, range = { head: 'feature' }) =>
  checkChange(await repo.change({ base: 'main', ...range }), request);

describe('a base that has moved on', () => {
  it('blocks for a caller that was added there', async () => {
    const result = await check(withLaterBase(SHOP, REFUNDS), { expect: ['/cart/*', '/pay/*'] });
    expect(summaryOf(result)).toEqual(['high unexpected-entry-point RefundController.java:3']);
    expect(result.findings[0].message).toMatch(/^Once merged with main: POST \/refund/);
    expect(result.entryPoints.map((entry) => entry.afterMerge)).toEqual([undefined, undefined, true]);
  });

  it('finds a caller there that the change leaves dangling', async () => {
    const repo = withLaterBase({ 'src/Prices.java': 'class Prices { «long round(long c) { return c; }→» }' }, REFUNDS);
    expect(summaryOf(await check(repo))).toEqual(['high dangling-caller RefundController.java:3']);
  });

  it('merges uncommitted edits too, and writes nothing to the repository', async () => {
    const repo = withLaterBase(
      { ...SHOP, 'src/Prices.java': 'class Prices { long round(long c) { return c; } }' },
      REFUNDS,
    );
    repo.write({ 'src/Prices.java': 'class Prices { long round(long c) { return 0; } }' });
    const objects = repo.git('count-objects');
    const { entryPoints } = await check(repo, {}, {});
    expect(entryPoints.filter((entry) => entry.afterMerge).map((entry) => entry.handler)).toEqual([
      'RefundController.refund',
    ]);
    expect(repo.git('count-objects')).toBe(objects);
  });

  it('names a conflict as a blind spot, and runs no merge driver', async () => {
    const repo = withLaterBase(
      { ...SHOP, '.gitattributes': '*.java merge=own' },
      { 'src/Prices.java': 'class Prices {\n  long round(long cents) { return -cents; }\n}' },
    );
    const trace = join(repo.root, 'driver-ran');
    repo.git('config', 'merge.own.driver', `touch ${trace}`);
    const { blindSpots, findings } = await check(repo);
    expect(blindSpots).toMatchObject([{ file: 'src/Prices.java', kind: 'conflict' }]);
    expect(findings).toEqual([]);
    expect(existsSync(trace)).toBe(false);
  });

  it('does not count what the base itself changed', async () => {
    const other = { 'src/Ping.java': '@RestController class Ping { @GetMapping("/ping") int ping() { return 1; } }' };
    const result = await check(withLaterBase({ ...SHOP, ...other }, { 'src/Ping.java': null }));
    expect(result.entryPoints).toHaveLength(2);
    expect(result.findings).toEqual([]);
  });
});
