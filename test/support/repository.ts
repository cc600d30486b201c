import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openChange } from '../../script/change/change.ts';
import { Repository } from '../../script/change/repository.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const LAUNCHER = join(ROOT, 'script/ripplegate.mjs');

// When these tests run in a merge request, its target branch must not become the fixtures' base.
for (const name of ['GITHUB_BASE_REF', 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME']) delete process.env[name];

export const scratchFolder = (prefix = 'folder') => mkdtempSync(join(process.env.TEST_SCRATCH, `${prefix}-`));

export function ripplegate(args, options = {}) {
  const env = { ...process.env, ...options.env };
  const run = spawnSync(process.execPath, [LAUNCHER, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
    env,
  });
  return { status: run.status, stdout: run.stdout, stderr: run.stderr, json: () => JSON.parse(run.stdout) };
}

/** A real repository. With `files`, they are committed on main, and a branch `feature` is checked out. */
export function createRepository(files?) {
  const root = scratchFolder('repo');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgSign=false'];
  const repo = {
    root,
    git: (...args) =>
      execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim(),
    /** A content of null deletes the file. */
    write(contents) {
      for (const [path, content] of Object.entries(contents)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        if (content === null) rmSync(join(root, path));
        else writeFileSync(join(root, path), content);
      }
      return repo;
    },
    commit(contents = {}, message = 'Edit') {
      repo.write(contents).git('add', '--all');
      repo.git('commit', '--quiet', '--allow-empty', '--message', message);
      return repo;
    },
    change: async (request = {}) => openChange(await Repository.open(root), request),
    run: (...args) => ripplegate(args, { cwd: root }),
  };
  repo.git('init', '--quiet', '--initial-branch=main');
  if (files) repo.commit(files, 'Start').git('checkout', '--quiet', '-b', 'feature');
  return repo;
}
