// Case files: changes to a public repository, each with the entry points that it affects.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const LAUNCHER = fileURLToPath(new URL('../../script/ripplegate.mjs', import.meta.url));

export function readSuite(path, corpus) {
  const suite = JSON.parse(readFileSync(path, 'utf8'));
  const clone = resolve(corpus, basename(suite.repo));
  if (!existsSync(clone)) throw new Error(`Clone ${suite.repo} into ${clone} first.`);
  return { ...suite, name: basename(path, '.json'), clone };
}

/** Latin-1 keeps every byte of a file, whatever its encoding. */
export function edited(bytes, edit) {
  const asBytes = (text) => Buffer.from(text).toString('latin1');
  const lines = bytes.toString('latin1').split('\n');
  if (edit.blank) lines.fill('', edit.blank[0] - 1, edit.blank[1]);
  else if (!lines[edit.line - 1].includes(asBytes(edit.find))) throw new Error(`No such text: ${JSON.stringify(edit)}`);
  else lines[edit.line - 1] = lines[edit.line - 1].replace(asBytes(edit.find), () => asBytes(edit.text));
  return Buffer.from(lines.join('\n'), 'latin1');
}

/** The case as two commits. Edits are committed without touching the clone's index or branches. */
export function rangeOf(suite, { edits, base, head }) {
  if (!edits) return ['--base', base, '--head', head];
  const scratch = mkdtempSync(join(tmpdir(), 'ripplegate-bench-'));
  const options = {
    cwd: suite.clone,
    env: { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') },
    maxBuffer: 2 ** 28,
  };
  const git = (args, input?) => execFileSync('git', args, { ...options, input });
  const idFrom = (args, input?) => git(args, input).toString().trim();
  git(['read-tree', suite.commit]);
  for (const edit of edits) {
    const blob = idFrom(['hash-object', '-w', '--stdin'], edited(git(['show', `:${edit.file}`]), edit));
    git(['update-index', '--cacheinfo', '100644', blob, edit.file]);
  }
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid'];
  const commit = idFrom([
    ...identity,
    'commit-tree',
    idFrom(['write-tree', '--missing-ok']),
    '-p',
    suite.commit,
    '-m',
    'Case',
  ]);
  rmSync(scratch, { recursive: true });
  return ['--base', suite.commit, '--head', commit];
}
