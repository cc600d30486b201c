import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '../../script/base/errors.ts';
import { openChange, reopenChange } from '../../script/change/change.ts';
import { Repository } from '../../script/change/repository.ts';
import { createRepository, scratchFolder } from '../support/repository.ts';

const changeIn = async (folder, request = {}) => openChange(await Repository.open(folder), request);
const pathsOf = ({ files }) => files.map(({ path }) => path);
const errorOf = async (pending) => {
  const error = await pending.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
};

/** `feature` has two commits, and `main` has moved on by one. */
function diverged() {
  const repo = createRepository({ start: '0' }).commit({ one: '1' }).commit({ two: '2' });
  repo.git('checkout', '--quiet', 'main');
  repo.commit({ later: '3' }).git('checkout', '--quiet', 'feature');
  return repo;
}

function cloneOf(repo, ...flags) {
  const folder = scratchFolder();
  repo.git('clone', '--quiet', ...flags, pathToFileURL(repo.root).href, folder);
  return folder;
}

afterEach(() => vi.unstubAllEnvs());

describe('the head', () => {
  test('is compared with the merge base, whatever the work tree holds', async () => {
    const change = await diverged().write({ loose: 'x' }).change({ base: 'main', head: 'feature' });
    expect(pathsOf(change)).toEqual(['one', 'two']);
    expect(change.summary).toMatchObject({ base: 'main', head: 'feature', commits: 2 });
  });

  test('is by default the work tree, and reading it leaves the repository as it was', async () => {
    const repo = createRepository({ '.gitignore': 'ignored\n', unstaged: 'a' }).commit({ committed: 'b' });
    repo.write({ staged: 'c' }).git('add', 'staged');
    repo.write({ unstaged: 'd', 'deep/untracked': 'e', ignored: 'f' });
    const state = () => [
      readFileSync(join(repo.root, '.git/index')),
      readdirSync(join(repo.root, '.git'), { recursive: true }),
    ];
    const before = state();
    const change = await changeIn(join(repo.root, 'deep'));
    expect(pathsOf(change)).toEqual(['committed', 'deep/untracked', 'staged', 'unstaged']);
    expect(state()).toEqual(before);
  });

  test('stays as it was pinned, after further edits and commits', async () => {
    const [repo, objects] = [createRepository({ a: 'old' }).write({ a: 'pinned' }), scratchFolder()];
    const open = async () => {
      const repository = await Repository.open(repo.root);
      repository.useScratchObjects(objects);
      return repository;
    };
    const { pin, summary } = await openChange(await open(), {});
    repo.commit({ a: 'newer', b: 'more' });
    const again = await reopenChange(await open(), JSON.parse(JSON.stringify(pin)));
    expect([pathsOf(again), again.head.text('a'), again.summary]).toEqual([['a'], 'pinned', summary]);
  });

  test('is read in a linked work tree and in a bare clone', async () => {
    const [repo, linked] = [diverged(), scratchFolder()];
    repo.git('worktree', 'add', '--quiet', '--detach', linked, 'feature~1');
    expect(pathsOf(await changeIn(linked))).toEqual(['one']);
    const bare = cloneOf(repo, '--bare');
    expect(pathsOf(await changeIn(bare, { head: 'feature' }))).toEqual(['one', 'two']);
    expect(await errorOf(changeIn(bare))).toMatch(/no work tree.*--head/);
  });

  test('is not redirected by the variables that git sets for a hook', async () => {
    const [repo, other] = [diverged(), createRepository({ other: 'x' })];
    vi.stubEnv('GIT_DIR', join(other.root, '.git'));
    vi.stubEnv('GIT_INDEX_FILE', join(other.root, '.git/index'));
    expect(pathsOf(await repo.change())).toEqual(['one', 'two']);
  });
});

describe('the base', () => {
  test("is CI's target, else the setting, else the default branch", async () => {
    const repo = diverged();
    for (const branch of ['develop', 'release']) repo.git('branch', branch, 'feature~1');
    const base = async () => (await repo.change()).summary.base;
    expect(await base()).toBe('main');
    repo.write({ '.ripplegate.yaml': 'base: develop' });
    expect(await base()).toBe('develop');
    vi.stubEnv('GITHUB_BASE_REF', 'release');
    expect(await base()).toBe('release');
  });

  test("is the remote's default branch before a local one, and never a tag", async () => {
    const repo = diverged();
    repo.git('tag', 'main', 'feature');
    expect(pathsOf(await repo.change())).toEqual(['one', 'two']);
    repo.git('update-ref', 'refs/remotes/origin/main', 'refs/heads/main');
    expect((await repo.change()).summary.base).toBe('origin/main');
    repo.git('update-ref', 'refs/remotes/origin/trunk', 'refs/heads/main');
    repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk');
    expect((await repo.change()).summary.base).toBe('origin/trunk');
  });

  test('cannot be the change itself, by its own setting', async () => {
    const repo = diverged().commit({ '.ripplegate.yaml': 'base: feature' });
    expect((await repo.write({ loose: 'x' }).change()).summary.base).toBe('main');
    repo.git('checkout', '--quiet', '--detach');
    expect((await repo.change({ head: 'feature' })).summary.base).toBe('main');
    expect((await repo.write({ loose: null }).change()).summary.base).toBe('main');
  });

  test('is the empty tree before the first commit', async () => {
    const change = await createRepository().write({ first: 'a\n' }).change();
    expect(change.files).toMatchObject([{ path: 'first', status: 'added' }]);
    expect(change.summary.commits).toBe(0);
  });

  test('comes with a suggestion when a nearer branch exists or the change is empty', async () => {
    const repo = diverged();
    repo.git('update-ref', 'refs/remotes/origin/feature', 'feature~1');
    expect((await repo.change()).summary.suggestedBase).toBeUndefined();
    repo.git('branch', 'develop', 'feature~1');
    expect((await repo.change()).summary.suggestedBase).toBe('develop');
    expect((await repo.change({ base: 'feature' })).summary.suggestedBase).toBe('HEAD~1');
  });
});

describe('bad input names its cause and cure', () => {
  test('no repository', async () => {
    expect(await errorOf(changeIn(scratchFolder()))).toMatch(/not in a git repository.*--repo/);
    expect(await errorOf(changeIn(join(scratchFolder(), 'absent')))).toMatch(/absent is not a folder.*--repo/);
  });

  test.each(['nope', '', '--output=written', 'main..feature', 'main:start'])('the revision %j', async (base) => {
    const repo = diverged();
    expect(await errorOf(repo.change({ base }))).toBe(`Unknown revision "${base}". Check its name, or fetch it.`);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a branch that only the remote has', async () => {
    expect(await errorOf(changeIn(cloneOf(diverged()), { base: 'main' }))).toContain('Pass origin/main');
  });

  test('no default branch, a missing target, and unrelated histories', async () => {
    const repo = diverged();
    repo.git('branch', '--move', 'main', 'trunk');
    expect(await errorOf(repo.change())).toMatch(/no main or master.*--base/);
    repo.git('checkout', '--quiet', '--orphan', 'island');
    expect(await errorOf(repo.commit().change({ base: 'trunk' }))).toMatch(/no merge base.*unrelated/);
    vi.stubEnv('CI_MERGE_REQUEST_TARGET_BRANCH_NAME', 'release');
    expect(await errorOf(repo.change())).toMatch(/"release" \(CI's target\).*git fetch origin release:/);
  });

  test.each([
    ['one branch', [], {}],
    ['one branch, with a named base', [], { base: 'origin/main' }],
    ['the tips of all branches', ['--no-single-branch'], { base: 'origin/main' }],
  ])('a shallow clone of %s, which the printed command mends', async (_, flags, request) => {
    const folder = cloneOf(diverged(), '--depth=1', ...flags);
    const [, command] = /shallow: run (git fetch .*?) \(/.exec(await errorOf(changeIn(folder, request)));
    execSync(command, { cwd: folder, stdio: 'pipe' });
    expect(pathsOf(await changeIn(folder, { base: 'origin/main' }))).toEqual(['one', 'two']);
  });

  test('a path that git cannot add', async () => {
    const repo = diverged();
    repo.git('init', '--quiet', 'nested');
    expect(await errorOf(repo.change())).toMatch(/nested.*ignore that path/s);
  });
});

describe('other repositories', () => {
  test('come from flags and settings, once each, at their HEAD', async () => {
    const other = createRepository({ api: 'committed' }).write({ api: 'loose' });
    const name = basename(other.root);
    const repo = createRepository({ '.ripplegate.yaml': `with: ../${name}` });
    const { others } = await repo.change({ with: [other.root, repo.root] });
    expect([...others].map(([key, snapshot]) => [key, snapshot.text('api')])).toEqual([[name, 'committed']]);
  });

  test('that are missing are traced to the setting', async () => {
    const repo = createRepository({ '.ripplegate.yaml': 'with: ../absent' });
    expect(await errorOf(repo.change())).toMatch(/absent .*Clone it there, or correct with: in \.ripplegate\.yaml/);
  });
});
