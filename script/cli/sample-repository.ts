import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { pluginFile } from '../base/paths.ts';
import { temporaryDirectory } from '../base/temporary.ts';

export const SAMPLE_INTENT = 'POST /orders';

const GIT_CONFIG = [
  'user.name=Sample',
  'user.email=sample@example.invalid',
  'commit.gpgSign=false',
  'core.hooksPath=/dev/null',
];

/** A repository with the shop on `main`, and its change on a branch. */
export function createSample(folder = join(temporaryDirectory(), 'shop')): string {
  if (existsSync(folder)) throw new InputError(`${folder} exists already. Name a new folder.`);
  const git = (...args: string[]): unknown =>
    execFileSync('git', [...GIT_CONFIG.flatMap((setting) => ['-c', setting]), ...args], { cwd: folder, stdio: 'pipe' });
  const commit = (part: string, branch: string, message: string): void => {
    cpSync(pluginFile('sample', part), folder, { recursive: true });
    git('init');
    git('checkout', '-B', branch);
    git('add', '--all');
    git('commit', '--message', message);
  };
  commit('shop', 'main', 'Open the shop');
  commit('change', 'shipping-fee', 'Charge shipping on small orders at checkout');
  return folder;
}
