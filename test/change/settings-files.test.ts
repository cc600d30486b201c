import { describe, expect, test } from 'vitest';
import { quotableSource } from '../../script/change/quotable.ts';
import { createRepository } from '../support/repository.ts';

const FILE = '.ripplegate.yaml';
const reasonsOf = ({ files }) => Object.fromEntries(files.map(({ path, filtered }) => [path, filtered]));

describe('settings that can change a verdict', () => {
  test('come from the tip of the base branch, and edits to them are named as pending', async () => {
    const repo = createRepository({ [FILE]: 'protected: [Old.*]' });
    repo.git('checkout', '--quiet', 'main');
    repo.commit({ [FILE]: 'protected: [Pay.*]\nfailOn: low' }).git('checkout', '--quiet', 'feature');
    expect((await repo.change()).summary.pendingSettings).toEqual([]);

    const own = 'exclude: src\nencoding: gbk\nentryPoints: Job\ndismissed: [{ id: a1, reason: mine }]\nlanguage: zh';
    const { settings, summary, files } = await repo.commit({ [FILE]: own, 'src/A.java': 'a' }).change();
    expect(settings.list('protected')).toEqual(['Pay.*']);
    expect([settings.list('dismissed'), settings.list('entryPoints')]).toEqual([[], []]);
    expect([settings.failOn, settings.encodingOf('src/A.java'), settings.language]).toEqual(['low', 'utf-8', 'zh']);
    expect(files.filter(({ filtered }) => filtered)).toEqual([]);
    expect(summary.pendingSettings).toEqual([
      { file: FILE, keys: ['encoding', 'exclude', 'entryPoints', 'protected', 'dismissed'] },
    ]);
  });

  test('outlast a change that deletes their file or adds a nearer one', async () => {
    const repo = createRepository({ [FILE]: 'protected: Pay.*' });
    const change = await repo
      .commit({ [FILE]: null, [`pay/${FILE}`]: 'exclude: "*.java"', 'pay/A.java': 'a' })
      .change();
    expect(change.settings.list('protected', 'pay/A.java')).toEqual(['Pay.*']);
    expect(reasonsOf(change)['pay/A.java']).toBeUndefined();
  });

  test('apply to every file below them, and the nearest encoding wins', async () => {
    const gbk = Buffer.from([0xb6, 0xa9, 0xb5, 0xa5]);
    const repo = createRepository({ [FILE]: 'protected: A', [`old/${FILE}`]: 'protected: B\nencoding: GBK' });
    const { settings, head } = await repo.commit({ 'old/x/A.java': gbk, 'older/B.java': '订单' }).change();
    expect(['old/x/A.java', 'older/B.java'].map((path) => [head.text(path), settings.list('protected', path)])).toEqual(
      [
        ['订单', ['A', 'B']],
        ['订单', ['A']],
      ],
    );
  });
});

test('invalid settings are named with their place, and a misspelt file is not passed over', async () => {
  const repo = createRepository({ [FILE]: 'protect: x' });
  await expect(repo.write({ [FILE]: '' }).change()).rejects.toThrow(/yaml on main is not valid.*Correct it there/);
  const fresh = createRepository({ a: 'a' });
  await expect(fresh.write({ '.ripplegate.yml': '' }).change()).rejects.toThrow('Rename it to .ripplegate.yaml');
});

describe('a filtered file', () => {
  test('is listed with its reason, by built-in rules and by the project', async () => {
    const settings = 'exclude: [gen/, { pattern: "*.snap", reason: snapshots }, /top.txt]\ninclude: [docs/api.md]';
    const expected = {
      'web/package-lock.json': 'lock file',
      'README.md': 'documentation',
      'target/classes/a.xml': 'build output',
      'a/gen/B.java': 'excluded by .ripplegate.yaml',
      'a/b.snap': 'snapshots',
      'top.txt': 'excluded by .ripplegate.yaml',
      'a/top.txt': undefined,
      'a/general/B.java': undefined,
      'docs/api.md': undefined,
      'src/main/java/build/tmp/A.java': undefined,
      'src/main/resources/prompt.md': undefined,
    };
    const contents = Object.fromEntries(Object.keys(expected).map((path) => [path, path]));
    const repo = createRepository({ [FILE]: settings }).commit(contents);
    expect(reasonsOf(await repo.change())).toStrictEqual(expected);
  });

  test('is not one that was moved out of the sources', async () => {
    const repo = createRepository({ 'A.java': 'class A {}' }).commit({ 'A.java': null, 'A.md': 'class A {}' });
    expect(reasonsOf(await repo.change())).toStrictEqual({ 'A.md': undefined });
  });
});

test('quotable text is masked, and a key file is never quoted, even under a new name', async () => {
  const repo = createRepository({ '.env': 'PLAIN=value\n' });
  repo.commit({ '.env': null, 'notes.txt': 'PLAIN=value\n', 'app.yml': 'a: 1\npassword: hunter2\n', blob: '\0' });
  const source = quotableSource(await repo.change());
  expect(source('head', 'app.yml')).toBe('a: 1\npassword: ***\n');
  expect([source('base', '.env'), source('head', 'notes.txt'), source('head', 'blob')]).toEqual(
    Array(3).fill(undefined),
  );
});
