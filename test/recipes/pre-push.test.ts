import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/repository.ts';
import { bash, incident, RECIPES } from './shop.ts';

function withHook() {
  const [repo, remote] = [incident(), scratchFolder()];
  repo.git('init', '--quiet', '--bare', remote);
  repo.git('remote', 'add', 'origin', remote);
  repo.git('push', '--quiet', 'origin', 'main');
  cpSync(join(RECIPES, 'pre-push'), join(repo.root, '.git/hooks/pre-push'));
  repo.git('config', 'ripplegate.home', ROOT);
  return { repo, push: (refs) => bash(['-c', `git push origin ${refs}`], repo.root) };
}

test('a push that reaches a protected entry point is stopped, until its branch expects that', () => {
  const { repo, push } = withHook();
  expect(push('HEAD')).toMatchObject({ status: 1, output: expect.stringContaining('POST /refund') });
  expect(repo.git('ls-remote', 'origin', 'feature')).toBe('');
  for (const route of ['POST /order', 'POST /refund'])
    repo.git('config', '--add', 'branch.feature.ripplegate-expect', route);
  expect(push('HEAD').status).toBe(0);
  expect(push(':feature').status).toBe(0);
});

test('what is pushed is checked, whatever is checked out', () => {
  const { repo, push } = withHook();
  repo.git('tag', 'v1');
  repo.git('checkout', '--quiet', '-b', 'notes', 'main');
  repo.commit({ 'README.md': 'Shop\n' }).write({ 'src/Prices.java': 'class Prices { int total() { return 0; } }' });
  expect(push('feature notes').status).toBe(1);
  expect(push('notes v1').status).toBe(0);
});

test('a hook that does not know where Ripplegate is says so', () => {
  const { repo, push } = withHook();
  repo.git('config', '--unset', 'ripplegate.home');
  expect(push('feature')).toMatchObject({ status: 1, output: expect.stringContaining('git config ripplegate.home') });
});
