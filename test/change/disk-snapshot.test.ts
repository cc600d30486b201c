import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diskSnapshot } from '../../script/change/disk-snapshot.ts';
import { Repository } from '../../script/change/repository.ts';
import { createRepository } from '../support/repository.ts';

const git = ({ root }, ...args) => execFileSync('git', args, { cwd: root });
const open = async ({ root }) => diskSnapshot(await Repository.open(root));
const textsOf = (snapshot) => Object.fromEntries([...snapshot.blobs.keys()].map((path) => [path, snapshot.text(path)]));

test('holds edited, untracked and sparse files, and no deleted or ignored one', async () => {
  const repo = createRepository().write({ '.gitignore': 'out', 'a b.ts': 'old', 'gone.ts': '', 'far.ts': 'far' });
  git(repo, 'add', '.');
  git(repo, 'update-index', '--skip-worktree', 'far.ts');
  for (const path of ['gone.ts', 'far.ts']) rmSync(join(repo.root, path));
  repo.write({ 'a b.ts': 'new', '订单/c.ts': 'untracked', out: '' });
  expect(textsOf(await open(repo))).toEqual({
    '.gitignore': 'out',
    'a b.ts': 'new',
    'far.ts': 'far',
    '订单/c.ts': 'untracked',
  });
});

test('reads nothing through a link', async () => {
  const outside = createRepository().write({ 'a.ts': 'outside' });
  const repo = createRepository().write({ 'a.ts': '', 'src/a.ts': '' });
  git(repo, 'add', '.');
  for (const [path, target] of Object.entries({ 'a.ts': 'a.ts', src: '.', 'new.ts': 'a.ts' })) {
    rmSync(join(repo.root, path), { recursive: true, force: true });
    symlinkSync(join(outside.root, target), join(repo.root, path));
  }
  expect(Object.values(textsOf(await open(repo)))).not.toContain('outside');
});

test('files in memory leave the snapshot under them as it is', async () => {
  const snapshot = await open(createRepository().write({ a: 'a', b: 'b' }));
  const edited = snapshot.withFiles(new Map(['b', 'c'].map((path) => [path, Buffer.from('planned')])));
  edited.load(['a', 'b', 'c']);
  expect([textsOf(snapshot), textsOf(edited)]).toEqual([
    { a: 'a', b: 'b' },
    { a: 'a', b: 'planned', c: 'planned' },
  ]);
});
