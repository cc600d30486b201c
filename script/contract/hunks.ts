import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import parseDiff from 'parse-diff';
import { temporaryDirectory } from '../base/temporary.ts';
import { PATCH } from '../change/slices.ts';

const SIDES = ['before', 'after'] as const;

/** How each pair of texts differs. Git sees no repository and no settings, which could start a filter. */
export async function hunksBetween(pairs: { before?: Buffer; after: Buffer }[]): Promise<parseDiff.Chunk[][]> {
  const cwd = temporaryDirectory();
  for (const side of SIDES) {
    mkdirSync(join(cwd, side));
    for (const [at, pair] of pairs.entries()) writeFileSync(join(cwd, side, `${at}`), pair[side] ?? '');
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: dirname(cwd) };
  const args = ['diff', '--no-index', '--text', ...PATCH, ...SIDES];
  const patch = await new Promise<string>((resolve, reject) => {
    // Status 1 says that the texts differ.
    execFile('git', args, { cwd, env, maxBuffer: Infinity }, (error, stdout) =>
      error && !(error.code === 1 && stdout) ? reject(error) : resolve(stdout),
    );
  });
  const files = parseDiff(patch);
  return pairs.map((_, at) => files.find(({ to = '' }) => basename(to) === `${at}`)?.chunks ?? []);
}
